//! Replays and the database, tried with runs that are really played.

mod boards;
mod failures;
mod replays;
mod support;
