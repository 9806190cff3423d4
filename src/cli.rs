//! The subcommands, and how one is run.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use surfd_lab::{lag, load, rampbugs, relay, report, route, simulate};

use crate::{admin, init, logging, map, modes, records, replay, serve};

#[derive(Parser)]
#[command(version, about)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// How logs are written to standard error; SURFD_LOG sets their level
    #[arg(long, global = true, env = "SURFD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: logging::Format,
}

#[derive(Subcommand)]
enum Command {
    /// Host a map (the default)
    Serve(Box<serve::Args>),
    /// Write a commented config file
    Init(init::Args),
    /// Give a running server a command
    Admin(admin::Args),
    /// Put bots on a server, and report how it holds them
    Load(Box<load::Args>),
    /// Measure prediction error against ping, on virtual time
    Lag(Box<lag::Args>),
    /// Put a simulated link in front of any UDP server
    Relay(Box<relay::Args>),
    /// Ride ramps with each fix, and count the rampbugs
    Rampbugs(rampbugs::Args),
    /// Search for a way through a map, for bots to play
    Route(route::Args),
    /// Run one player offline from a scenario file
    Simulate(simulate::Args),
    /// Inspect or export a map
    Map(map::Args),
    /// List, verify, export, import, delete or back up records
    Records(records::Args),
    /// Compare surfd with another timer's replay
    Replay(Box<replay::Args>),
    /// List the modes, or print one's cvars
    Modes(modes::Args),
    /// Print a script that completes surfd's commands in a shell
    Completions { shell: clap_complete::Shell },
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "surfd", &mut script);
    Ok(report::print(String::from_utf8(script)?.trim_end())?)
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command.unwrap_or_else(|| Command::Serve(serve::Args::from_variables().into())) {
        Command::Serve(args) => serve::run(*args),
        Command::Init(args) => init::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Admin(args) => admin::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Load(args) => load::run(&args),
        Command::Lag(args) => lag::run(&args),
        Command::Relay(args) => relay::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Rampbugs(args) => rampbugs::run(&args),
        Command::Route(args) => route::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Simulate(args) => simulate::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Map(args) => map::run(args),
        Command::Records(args) => records::run(args),
        Command::Replay(args) => replay::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Modes(args) => modes::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Completions { shell } => print_completions(shell).map(|()| ExitCode::SUCCESS),
    }
}

/// A service manager that started the server again at once would have a certificate authority lock it out.
const DO_NOT_RESTART: u8 = 78;

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let is_serving = matches!(cli.command, None | Some(Command::Serve(_)));
    let last_lines = logging::start(cli.log_format, is_serving);
    let outcome = run(cli);
    drop(last_lines);
    outcome.unwrap_or_else(|error| {
        if report::is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        let is_refused = matches!(error.downcast_ref(), Some(surfd_server::http::AcmeError::Refused(_)));
        if is_refused { ExitCode::from(DO_NOT_RESTART) } else { ExitCode::FAILURE }
    })
}
