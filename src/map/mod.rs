//! `surfd map`: tools for hosts and mappers.

mod check;
mod export;
mod info;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use glam::Vec3;
use surfd_lab::args::MapFiles;
use surfd_maps::Opened;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    tool: Tool,
}

#[derive(Subcommand)]
enum Tool {
    /// Show a map's size, spawns and zones, and what was left out of it
    Info(Query),
    /// Give a verdict on a map or on each in a folder, and list its faults with their coordinates
    Check(check::Args),
    /// Write a map's collision mesh or its appearance as binary glTF
    Export(export::Args),
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.tool {
        Tool::Info(args) => info::run(&args)?,
        Tool::Check(args) => return check::run(&args),
        Tool::Export(args) => export::run(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn point(point: Vec3) -> String {
    let Vec3 { x, y, z } = point.round() + 0.0;
    format!("{x} {y} {z}")
}

#[derive(clap::Args)]
struct Query {
    #[command(flatten)]
    choice: Choice,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Which map a tool works on.
#[derive(clap::Args)]
struct Choice {
    /// A map file, or the name of a built-in map
    #[arg(default_value = surfd_maps::DEFAULT_MAP)]
    map: PathBuf,
    #[command(flatten)]
    files: MapFiles,
}

impl Choice {
    fn open(&self) -> anyhow::Result<Opened> {
        Ok(self.files.host_files().open(&self.map)?)
    }
}
