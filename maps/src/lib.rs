//! surfd's baked map format, built-in maps and importers.
