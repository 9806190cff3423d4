//! `surfd replay`: tools for other timers' replays.

use clap::Subcommand;
use surfd_lab::compare;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    tool: Tool,
}

#[derive(Subcommand)]
enum Tool {
    /// Run a replay's commands on its map, and report where surfd departs from the game
    Compare(compare::Args),
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    match &args.tool {
        Tool::Compare(args) => compare::run(args),
    }
}
