//! A real server process, as its host and its players meet it.

mod administration;
mod course;
mod guest;
mod page;
mod storage;
