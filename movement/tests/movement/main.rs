//! The step, tried on geometry built in each test. Expected figures come from mechanics, or from how the
//! original games are known to behave.

// The bans on platform arithmetic are for the step, not for what measures it.
#![allow(clippy::disallowed_methods)]

mod checkpoints;
mod contact;
mod course;
mod determinism;
mod ducked_hull;
mod edge_friction;
mod gokz;
mod ground;
mod hulls;
mod jump_stats;
mod kz;
mod ladders;
mod ledges;
mod moving;
mod rampbugs;
mod random_play;
mod rngfix;
mod scene;
mod shortcuts;
mod styles;
mod timer;
mod water;
