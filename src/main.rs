//! The `surfd` command line.

mod args;
mod lab;
mod lag;
mod load;
mod map;
mod modes;
mod net_args;
mod rampbugs;
mod records;
mod report;
mod scenario;
mod serve;
mod simulate;
mod text_file;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing_subscriber::EnvFilter;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Host a map (the default)
    Serve(serve::Args),
    /// Put bots on a server, and report how it holds them
    Load(load::Args),
    /// Measure prediction error against ping, on virtual time
    Lag(lag::Args),
    /// Ride ramps with each fix, and count the rampbugs
    Rampbugs(rampbugs::Args),
    /// Run one player offline from a scenario file
    Simulate(simulate::Args),
    /// Inspect or export a map
    Map(map::Args),
    /// List, verify, export, delete or back up records
    Records(records::Args),
    /// List the modes, or print one's cvars
    Modes(modes::Args),
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command.unwrap_or_else(|| Command::Serve(serve::Args::default())) {
        Command::Serve(args) => serve::run(args),
        Command::Load(args) => load::run(args),
        Command::Lag(args) => lag::run(args),
        Command::Rampbugs(args) => rampbugs::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Simulate(args) => simulate::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Map(args) => map::run(args),
        Command::Records(args) => records::run(args),
        Command::Modes(args) => modes::run(&args).map(|()| ExitCode::SUCCESS),
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_env("SURFD_LOG").unwrap_or_else(|_| EnvFilter::new("info")))
        .with_writer(std::io::stderr)
        .with_ansi(std::io::IsTerminal::is_terminal(&std::io::stderr()))
        .with_target(false)
        .init();
    run(cli).unwrap_or_else(|error| {
        if report::is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
