//! `surfd admin`: give a running server one command.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use hyper::{Request, header};
use serde::{Deserialize, Serialize};
use surfd_lab::{report, text_file};
use surfd_server::commands::COMMANDS;
use surfd_server::http::{ADDRESS_FILE, TOKEN_FILE};
use surfd_server::services::RunningServer;
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::config::{self, DataArgs, TOKEN_VARIABLE};
use crate::http_client;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// After this, the user is told that the answer is still to come.
const SLOW_ANSWER: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(after_help = commands())]
pub struct Args {
    #[command(flatten)]
    data: DataArgs,
    /// The server's admin API [default: of the server that runs on the data folder]
    #[arg(long, value_name = "ADDR", value_parser = config::address)]
    address: Option<SocketAddr>,
    /// The file with the token, unless SURFD_ADMIN_TOKEN has it [default: admin.token in the data folder]
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// The room that the command is for [default: the first, or that of the player whom it names]
    #[arg(long, value_name = "NAME")]
    room: Option<String>,
    /// How long to wait for the answer. The server carries the command out even so
    #[arg(long, value_name = "TIME", default_value = "1h", value_parser = humantime::parse_duration)]
    timeout: Duration,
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
    let address = args.address.map_or_else(|| find_server(&data), Ok)?;
    let token = match (&args.token_file, std::env::var(TOKEN_VARIABLE)) {
        (None, Ok(token)) => token,
        (file, _) => read(&file.clone().unwrap_or(data.join(TOKEN_FILE)))?,
    };
    // The whole line may have been given as one argument.
    let line = format!("{} {}", args.command.trim(), args.arguments.join(" "));
    let (command, arguments) = line.split_once(' ').unwrap_or((&line, ""));
    let room = args.room.iter().map(|room| ("room", room));
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(room).finish();
    let request = Request::post(format!("/admin/{command}?{query}").trim_end_matches('?'))
        .header(header::AUTHORIZATION, format!("Bearer {token}"))
        .body(arguments.to_owned())
        .with_context(|| format!("{command:?} is no command"))?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let body = runtime.block_on(ask(address, request, args.timeout))?;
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

fn read(path: &Path) -> anyhow::Result<String> {
    let advice =
        || format!("cannot read {}, which a server writes as it starts (see --data)", path.display());
    text_file::read(path).map(|text| text.trim().to_owned()).with_context(advice)
}

fn find_server(data: &Path) -> anyhow::Result<SocketAddr> {
    match &RunningServer::all_on(data).map_err(anyhow::Error::msg)?[..] {
        // An older server leaves only this file.
        [] => read(&data.join(ADDRESS_FILE))?.parse().with_context(|| format!("{ADDRESS_FILE} is damaged")),
        [only] => Ok(only.admin),
        several => {
            let line = |RunningServer { admin, players, process, .. }: &RunningServer| {
                format!("\n  --address {admin}  for the one with players on {players} (process {process})")
            };
            let lines: String = several.iter().map(line).collect();
            bail!("{} servers are running on {}. Say which:{lines}", several.len(), data.display())
        }
    }
}

/// Once the request is on its way, no error may suggest that the command was not carried out.
async fn ask(address: SocketAddr, request: Request<String>, patience: Duration) -> anyhow::Result<Vec<u8>> {
    let connect = async { anyhow::Ok(timeout(CONNECT_TIMEOUT, TcpStream::connect(address)).await??) };
    let stream =
        connect.await.with_context(|| format!("cannot reach the server at {address}; is it running?"))?;
    let answer = async {
        let mut exchange = pin!(http_client::exchange(stream, request));
        if let Ok(answer) = timeout(SLOW_ANSWER, &mut exchange).await {
            return answer;
        }
        tracing::warn!("still waiting for the server's answer; Ctrl-C would not take the command back");
        exchange.await
    };
    let Ok(answer) = timeout(patience, answer).await else {
        let patience = humantime::format_duration(patience);
        bail!("the server at {address} has not answered in {patience}, and may still carry the command out");
    };
    let cut_off = || format!("the server at {address} gave no answer, and may have carried the command out");
    Ok(answer.with_context(cut_off)?.1)
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpListener;

    use super::*;

    /// Asks a server that works for `minutes`, and then sends `response` or else keeps silent.
    async fn outcome(minutes: u64, response: Option<&'static str>) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        tokio::spawn(async move {
            let (mut stream, _) = listener.accept().await.unwrap();
            assert!(stream.read(&mut [0; 1024]).await.unwrap() > 0);
            tokio::time::pause();
            tokio::time::sleep(Duration::from_secs(60 * minutes)).await;
            tokio::time::resume();
            let Some(response) = response else { return std::future::pending().await };
            stream.write_all(response.as_bytes()).await.unwrap();
        });
        let answer = ask(address, Request::new(String::new()), Duration::from_secs(3600)).await;
        answer.map_or_else(|error| error.to_string(), |body| String::from_utf8(body).unwrap())
    }

    #[tokio::test]
    async fn a_slow_command_is_waited_for_and_one_without_an_answer_is_not_called_failed() {
        assert_eq!(outcome(30, Some("HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\ndone")).await, "done");
        assert!(outcome(0, Some("")).await.ends_with("may have carried the command out"));
        assert!(outcome(61, None).await.ends_with("not answered in 1h, and may still carry the command out"));
    }
}
