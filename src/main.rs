//! The `surfd` command line.

fn main() {}
