//! `serve`, `load`, `lag` and `relay`, run as a user runs them.

mod designs;
mod lag;
mod links;
mod load;
mod load_plans;
mod ping_output;
mod relay;
mod reports;
mod serve;
mod thresholds;
