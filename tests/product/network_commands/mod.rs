//! `serve`, `load` and `lag`, run as a user runs them.

mod lag;
mod load;
mod serve;
