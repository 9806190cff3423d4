//! A real server process, as its host and its players meet it.

mod admin_commands;
mod administration;
mod check;
mod course;
#[cfg(unix)]
mod disk_faults;
mod fleets;
mod guest;
mod http_limits;
mod links;
mod map_files;
mod own_bots;
mod page;
#[cfg(unix)]
mod postgres;
mod public;
mod rooms;
#[cfg(unix)]
mod shared_folder;
mod site;
mod staff;
mod storage;
mod styles;
