//! `surfd records`: the database, with or without a running server.

pub mod history;
mod import;
mod list;
mod verify;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use serde_json::json;
use surfd_lab::args::MapFiles;
use surfd_lab::report;
use surfd_protocol::PlayerKey;
use surfd_records::{DatabaseUrl, Filter, Page, RecordId, Store, Variant};

use crate::config::{Config, DataArgs};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    tool: Option<Tool>,
    #[command(flatten)]
    place: DataArgs,
    /// The servers' PostgreSQL database [default: the config file's, or SQLite in the data folder]
    #[arg(long, global = true, env = "SURFD_DATABASE", hide_env_values = true, value_name = "URL")]
    database: Option<DatabaseUrl>,
    /// Where those lead.
    #[arg(skip)]
    storage: Box<Config>,
    /// The bots' boards
    #[arg(long, global = true)]
    bots: bool,
    /// The boards of runs without teleports
    #[arg(long, global = true)]
    pro: bool,
    /// Only this map, by name. For `verify FILE`, the map file or built-in map to run it on
    #[arg(long, global = true)]
    map: Option<String>,
    /// Only this mode. For `import`, the mode that another timer's times go to
    #[arg(long, global = true, ignore_case = true, value_parser = surfd_lab::args::mode_parser())]
    mode: Option<String>,
    /// The boards of this style [default: normal]
    #[arg(long, global = true, value_name = "NAME")]
    style: Option<String>,
    /// The boards of this stage, rather than of full runs
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    stage: Option<u8>,
    /// Print one JSON value
    #[arg(long, global = true)]
    json: bool,
    /// Print CSV
    #[arg(long, global = true, conflicts_with = "json")]
    csv: bool,
}

#[derive(clap::Subcommand)]
enum Tool {
    /// List players by points
    Ranks,
    /// Re-simulate every stored run, or one replay file, and fail if a time differs
    Verify {
        file: Option<PathBuf>,
        #[command(flatten)]
        files: MapFiles,
    },
    /// Write a record's replay to a new file
    Export { id: RecordId, file: PathBuf },
    /// Delete a record; the player's earlier best takes its place
    Delete { id: RecordId },
    /// List the runs whose figures are unlike a person's, newest first
    Flagged,
    /// Take a run off that list
    Unflag { id: RecordId },
    /// Delete every finish of the player with this key or Steam id
    Wipe {
        #[arg(value_parser = crate::config::player)]
        key: PlayerKey,
    },
    /// Copy the database to a new file, even while a server runs
    Backup { file: PathBuf },
    /// Add the records of surfd, bhoptimer, SurfTimer, gokz or SharpTimer; repeating it adds nothing twice
    Import(import::Options),
}

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    *args.storage = args.place.with_file(args.database.clone())?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let store = args.open().await?.map(|store| store.of(args.variant()));
        let result = args.run(store.as_ref()).await;
        if let Some(store) = store {
            store.close().await;
        }
        result
    })
}

impl Args {
    /// Only an import makes a file.
    async fn open(&self) -> anyhow::Result<Option<Store>> {
        let folder = self.storage.data_folder();
        match (self.storage.postgres()?, &self.tool) {
            (Some(store), _) => store.stamp("").await.map(|_| Some(store)),
            (None, Some(Tool::Import(options))) if !options.dry_run => Store::open(&folder).await.map(Some),
            (None, _) => Store::open_existing(&folder).await,
        }
        .with_context(|| self.database())
    }

    async fn run(&self, store: Option<&Store>) -> anyhow::Result<ExitCode> {
        let existing = || store.with_context(|| format!("there is no {}", self.database()));
        // An import that was broken off may have left boards without places.
        if let Some(store) = store
            && matches!(self.tool, None | Some(Tool::Ranks))
            && let Err(error) = store.settle().await
        {
            tracing::warn!("some boards may be out of date: {error}");
        }
        let missing = |id| format!("{} has no record {id}", self.database());
        if store.is_none() && matches!(self.tool, None | Some(Tool::Ranks | Tool::Verify { file: None, .. }))
        {
            tracing::info!("there is no {} yet", self.database());
        }
        match (&self.tool, store) {
            (None, _) => list::records(self, store).await?,
            (Some(Tool::Ranks), None) => list::ranks(self, Vec::new())?,
            (Some(Tool::Ranks), Some(store)) => {
                list::ranks(self, store.ranking(&self.filter(), Page::ALL).await?)?
            }
            (Some(Tool::Verify { file: None, .. }), _) => return verify::stored(self, store).await,
            (Some(Tool::Verify { file: Some(file), files }), _) => {
                return verify::file(self, store, file, files).await;
            }
            (Some(Tool::Export { id, file }), _) => {
                existing()?.record(*id).await?.with_context(|| missing(id))?;
                let replay = existing()?.replay(*id).await?.with_context(|| {
                    format!("record {id} has no replay: it is imported, or was no personal best")
                })?;
                write_new(file, &replay).with_context(|| format!("cannot write {}", file.display()))?;
                self.done(json!({"file": file.to_string_lossy()}), format!("Wrote {}.", file.display()))?;
            }
            (Some(Tool::Delete { id }), _) => {
                let board = existing()?.delete(*id).await?.with_context(|| missing(id))?;
                self.done(
                    json!({"deleted": 1}),
                    format!("Deleted record {id}, on {} in {}.", board.map, board.mode),
                )?;
            }
            (Some(Tool::Flagged), None) => list::flagged(self, Vec::new())?,
            (Some(Tool::Flagged), Some(store)) => {
                list::flagged(self, store.flagged(self.bots, Page::ALL).await?)?
            }
            (Some(Tool::Unflag { id }), _) => {
                anyhow::ensure!(
                    existing()?.clear_flag(*id).await?,
                    "{} has no flagged run {id}",
                    self.database()
                );
                self.done(json!({"unflagged": 1}), format!("Run {id} is no longer flagged."))?;
            }
            (Some(Tool::Wipe { key }), _) => {
                let count = existing()?.wipe(*key).await?;
                self.done(json!({"deleted": count}), format!("Deleted {count} finishes."))?;
            }
            (Some(Tool::Import(options)), _) => import::run(self, store, options).await?,
            (Some(Tool::Backup { file }), _) => {
                existing()?.back_up(file).await.context("no backup was made")?;
                self.done(json!({"file": file.to_string_lossy()}), format!("Wrote {}.", file.display()))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn done(&self, value: serde_json::Value, text: String) -> anyhow::Result<()> {
        if self.json { report::print_json(&value) } else { Ok(report::print(text)?) }
    }

    fn database(&self) -> String {
        self.storage.database_name()
    }

    fn variant(&self) -> Variant {
        Variant { style: self.style.as_deref().unwrap_or(Variant::NORMAL).to_lowercase(), stage: self.stage }
    }

    fn filter(&self) -> Filter {
        let mode = self.mode.as_deref().map(str::to_ascii_lowercase);
        Filter {
            map: self.map.as_deref().map(str::to_lowercase),
            mode,
            track: None,
            bots: self.bots,
            pro: self.pro,
        }
    }
}

fn write_new(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let mut file = std::fs::File::create_new(path)?;
    file.write_all(bytes).inspect_err(|_| drop(std::fs::remove_file(path)))
}
