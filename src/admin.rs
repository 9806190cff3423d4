//! `surfd admin`: give a running server one command.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use hyper::{Request, header};
use serde::{Deserialize, Serialize};
use surfd_lab::{report, text_file};
use surfd_server::commands::COMMANDS;
use surfd_server::http::{ADDRESS_FILE, TOKEN_FILE};

use crate::config::{self, DataArgs, TOKEN_VARIABLE};
use crate::http_client;

#[derive(clap::Args)]
#[command(after_help = commands())]
pub struct Args {
    #[command(flatten)]
    data: DataArgs,
    /// The server's admin API [default: as noted in the data folder]
    #[arg(long, value_name = "ADDR", value_parser = config::address)]
    address: Option<SocketAddr>,
    /// The file with the token, unless SURFD_ADMIN_TOKEN has it [default: admin.token in the data folder]
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    command: String,
    #[arg(allow_negative_numbers = true)]
    arguments: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    ok: bool,
    message: String,
}

fn commands() -> String {
    let commands = COMMANDS.iter().filter(|spec| spec.is_for_admins());
    let rows = commands.map(|spec| vec![format!("  {} {}", spec.name, spec.arguments), spec.help.into()]);
    report::table(&["Commands:", ""], 2, rows)
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let data = args.data.folder()?;
    let read = |path: PathBuf| {
        let advice =
            || format!("cannot read {}, which a server writes as it starts (see --data)", path.display());
        text_file::read(&path).map(|text| text.trim().to_owned()).with_context(advice)
    };
    let address = match args.address {
        Some(address) => address,
        None => {
            read(data.join(ADDRESS_FILE))?.parse().with_context(|| format!("{ADDRESS_FILE} is damaged"))?
        }
    };
    let token = match (&args.token_file, std::env::var(TOKEN_VARIABLE)) {
        (None, Ok(token)) => token,
        (file, _) => read(file.clone().unwrap_or(data.join(TOKEN_FILE)))?,
    };
    // The whole line may have been given as one argument.
    let line = format!("{} {}", args.command.trim(), args.arguments.join(" "));
    let (command, arguments) = line.split_once(' ').unwrap_or((&line, ""));
    let request = Request::post(format!("/admin/{command}"))
        .header(header::AUTHORIZATION, format!("Bearer {token}"))
        .body(arguments.to_owned())
        .with_context(|| format!("{command:?} is no command"))?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (_, body) = (runtime.block_on(http_client::send(address, request)))
        .with_context(|| format!("cannot reach the server at {address}; is it running?"))?;
    let answer: Answer =
        serde_json::from_slice(&body).with_context(|| format!("{address} is not surfd's admin API"))?;
    if args.json {
        report::print_json(&answer)?;
    } else if answer.ok {
        report::print(&answer.message)?;
    }
    ensure!(answer.ok, answer.message);
    Ok(())
}
