//! Replays and the database, tried with runs that are really played.

mod boards;
mod database;
mod failures;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod postgres;
mod replays;
mod rules;
mod sharing;
mod standings;
mod support;
