//! The whole product, as its users meet it.

mod formats;
mod history;
mod hosting;
mod kz_intro;
mod ledges_and_jumps;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod map_check;
mod map_names;
mod map_text;
mod map_tools;
mod netcode;
mod network_commands;
mod pilot;
mod process;
mod rampbugs;
mod recordings;
mod records;
mod reviews;
mod routes;
mod secrets;
mod simulate;
mod timer;
mod timer_replays;
