//! The deterministic movement step that surfd's server and clients share.
