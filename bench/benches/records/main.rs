//! What the records cost at 100,000 and at 1,000,000 finishes on 500 maps, in CPU time. It needs Linux.
//!
//! With `BENCH_POSTGRES`, the URL of a server on this machine, it measures that and not SQLite. Two arguments
//! give other sizes.

mod chat;
mod host;

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::ensure;
use sqlx::Executor;

use self::chat::{Typist, secret};
use self::host::{Database, Host, side_threads_seconds};

const MAPS: usize = 500;
/// So there are ten times as many players, and boards are ten times as long.
const FINISHES_EACH: usize = 20;
/// The player who types, and the one who is asked about.
const STEAM_ID: &str = "STEAM_1:0:2";
const ROUNDS: usize = 5;
/// A player may type six at once.
const IN_A_ROUND: usize = 6;

/// Each with a part of its answer that only one line has.
const COMMANDS: [(&str, &str); 14] = [
    ("!pb", "imported"),
    ("!pb player 3", "imported"),
    ("!wr", "imported"),
    ("!wr surf_250", "imported"),
    ("!maptop", "10. "),
    ("!protop", "10. "),
    ("!splits", "splits"),
    ("!stagetop", "Stage 2"),
    ("!stagetop 2", "10. "),
    ("!rank", "You are"),
    ("!top", "Players in"),
    ("!profile", "The points"),
    ("!mapsleft", "maps left"),
    ("!recent", "The latest"),
];
/// `KEY` is the typist's.
const ROUTES: [&str; 15] = [
    "/records",
    "/records?key=KEY",
    "/records?stage=2",
    "/ranks",
    "/replays/1/record",
    "/recent",
    "/maps",
    "/maps/surf_intro",
    "/players/KEY",
    "/site/",
    "/site/maps",
    "/site/board",
    "/site/ranks",
    "/site/recent",
    "/site/player?key=KEY",
];

/// How `/ranks` was worked out before standings were kept: from every best, for each request.
const RANKING_EVERY_BEST: &str = "
    WITH places AS (SELECT player, track, seconds,
            ROW_NUMBER() OVER (PARTITION BY board ORDER BY seconds, finish) AS place,
            COUNT(*) OVER by_board AS size, MIN(seconds) OVER by_board AS record
        FROM bests JOIN named_boards ON id = board WHERE pro = 0 AND stage = 0 WINDOW by_board AS (PARTITION BY board)),
    totals AS (SELECT player, COUNT(*) AS boards, COUNT(CASE WHEN place = 1 THEN 1 END) AS records,
            CAST(SUM(CASE WHEN track = 0 THEN 100 ELSE 25 END * (record / seconds + 1.0 / place)) AS BIGINT) AS points
        FROM places GROUP BY player)
    SELECT totals.*, name, RANK() OVER (ORDER BY points DESC) AS place, COUNT(*) OVER () AS size
    FROM totals JOIN players ON players.player = totals.player ORDER BY place, totals.player LIMIT 100";

/// As SurfTimer's. The first board is of `surf_intro`, and the second of its stage 2.
fn write_dump(path: &Path, finishes: usize) -> anyhow::Result<()> {
    let (mut file, mut random) = (BufWriter::new(std::fs::File::create(path)?), fastrand::Rng::with_seed(1));
    for board in 0..MAPS {
        let (table, stage) = if board == 1 { ("ck_wrcps", 2) } else { ("ck_playertimes", 0) };
        let map = if board < 2 { "surf_intro".into() } else { format!("surf_{board}") };
        // Two players have been on every fifth map, at either size.
        let regulars = if board % 5 == 0 { 2..4 } else { 0..0 };
        let others =
            random.choose_multiple(4..finishes / FINISHES_EACH + 2, finishes / MAPS - regulars.len());
        write!(file, "INSERT INTO {table} (steamid, name, mapname, runtimepro, stage, timestamp) VALUES")?;
        for (index, player) in regulars.chain(others).enumerate() {
            let (seconds, date) = (30.0 + 200.0 * random.f64(), random.u32(1_500_000_000..1_700_000_000));
            let comma = if index == 0 { ' ' } else { ',' };
            write!(
                file,
                "{comma}('STEAM_1:0:{player}','player {player}','{map}',{seconds:.3},{stage},{date})"
            )?;
        }
        writeln!(file, ";")?;
    }
    Ok(file.flush()?)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// One database, filled.
async fn prepare(postgres: Option<&str>, finishes: usize) -> anyhow::Result<(Database, Vec<(String, f64)>)> {
    let database = Database::new(postgres, finishes).await?;
    write_dump(&database.folder.path().join("dump.sql"), finishes)?;
    let (import, list) = (database.run("records import dump.sql")?, database.run("records --json")?);
    ensure!(list.lines > 20 * (finishes - finishes / MAPS), "the listing has {} lines", list.lines);
    let mut rows = vec![
        ("`records import`, s".into(), import.cpu_seconds),
        ("`records import`, MB".into(), import.peak_bytes / 1e6),
        ("`records --json`, s".into(), list.cpu_seconds),
        ("`records --json`, MB".into(), list.peak_bytes / 1e6),
    ];
    for line in ["records", "records ranks"] {
        rows.push((format!("`{line}`, MB"), database.run(line)?.peak_bytes / 1e6));
    }
    let mut connection = database.connect().await?;
    let seconds = || side_threads_seconds(std::process::id()) + database.seconds();
    if postgres.is_some() {
        // Helper processes would not be counted.
        connection.execute("SET max_parallel_workers_per_gather = 0").await?;
    }
    let before = seconds();
    connection.fetch_all(RANKING_EVERY_BEST).await?;
    rows.push(("Ranking every best, ms".into(), 1e3 * (seconds() - before)));
    Ok((database, rows))
}

/// In ms, for one. Without `expected`, `request` is a route.
async fn cost(
    database: &Database,
    host: &Host,
    request: &str,
    expected: Option<&str>,
) -> anyhow::Result<f64> {
    let mut typist = Typist::join(host).await?;
    let before = host.seconds() + database.seconds();
    for _ in 0..IN_A_ROUND {
        match expected {
            Some(expected) => typist.ask(request, expected).await?,
            None => drop(host.get(&request.replace("KEY", &secret().public().to_string()))?),
        }
    }
    Ok(1e3 * (host.seconds() + database.seconds() - before) / IN_A_ROUND as f64)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    sqlx::any::install_default_drivers();
    let given = Vec::from_iter(std::env::args().filter_map(|argument| argument.parse().ok()));
    let (sizes, postgres) =
        (given.try_into().unwrap_or([100_000, 1_000_000]), std::env::var("BENCH_POSTGRES").ok());
    println!(
        "| {} | {} | {} | Ratio |\n| --- | --: | --: | --: |",
        if postgres.is_some() { "PostgreSQL" } else { "SQLite" },
        sizes[0],
        sizes[1]
    );
    let print = |name: &str, [small, large]: [f64; 2]| {
        println!("| {name} | {small:.2} | {large:.2} | {:.2} |", large / small)
    };

    let (small, large) =
        (prepare(postgres.as_deref(), sizes[0]).await?, prepare(postgres.as_deref(), sizes[1]).await?);
    small.1.iter().zip(&large.1).for_each(|(small, large)| print(&small.0, [small.1, large.1]));
    let (databases, mut hosts) = ([small.0, large.0], Vec::new());
    for database in &databases {
        hosts.push(Host::start(database)?);
        database.run(&format!("admin link {} {STEAM_ID}", secret().public()))?;
    }
    let commands = COMMANDS.map(|(line, expected)| (line, Some(expected)));
    for (request, expected) in commands.into_iter().chain(ROUTES.map(|route| (route, None))) {
        // The sizes take turns, so that both meet the same machine.
        let mut costs = [Vec::new(), Vec::new()];
        for size in (0..2 * ROUNDS).map(|turn| turn % 2) {
            costs[size].push(cost(&databases[size], &hosts[size], request, expected).await?);
        }
        print(&format!("`{request}`, ms"), costs.map(median));
    }
    // Every place on a board and on its pro board changes, as when a new record is stored.
    let mut costs = [0.0; 2];
    for size in 0..2 {
        let record: serde_json::Value = serde_json::from_str(&hosts[size].get("/records?limit=1")?)?;
        let before = hosts[size].seconds() + databases[size].seconds();
        let mut admin = databases[size].surfd(&format!("admin delete {}", record[0]["id"]))?;
        ensure!(admin.wait()?.success(), "the record was not deleted");
        costs[size] = 1e3 * (hosts[size].seconds() + databases[size].seconds() - before);
    }
    print("Replacing a record, ms", costs);
    Ok(())
}
