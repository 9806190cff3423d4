//! `surfd map`: tools for hosts and mappers.

mod export;
mod info;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use surfd_maps::{Map, OpenOptions};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    tool: Tool,
}

#[derive(Subcommand)]
enum Tool {
    /// Show a map's size, spawns and zones, and what was left out of it
    Info(info::Args),
    /// Write a map's collision mesh as binary glTF
    Export(export::Args),
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.tool {
        Tool::Info(args) => info::run(&args)?,
        Tool::Export(args) => export::run(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Which map a tool works on.
#[derive(clap::Args)]
struct Choice {
    /// A map file, or the name of a built-in map
    #[arg(default_value = surfd_maps::DEFAULT_MAP)]
    map: PathBuf,
    /// Take the zones from a bhoptimer, SurfTimer, SharpTimer or Momentum file
    #[arg(long, value_name = "FILE")]
    zones: Option<PathBuf>,
}

impl Choice {
    fn open(&self) -> anyhow::Result<Map> {
        Ok(surfd_maps::open_with(&self.map, &OpenOptions { zones: self.zones.clone(), cache: None })?)
    }
}
