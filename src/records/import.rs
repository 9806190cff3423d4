//! `surfd records import`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde_json::json;
use surfd_maps::TableKind;
use surfd_records::{Imported, Spool, Store, StoreError};

use super::Args;
use super::history::{Importer, Report, Styles, replays_in};

#[derive(clap::Args)]
pub struct Options {
    /// SQLite files, MySQL dumps, surfd's data folders, and folders of other timers' replays
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Say what would come of other timers' files, and store nothing
    #[arg(long)]
    pub dry_run: bool,
    /// What the other timer's style numbers are here, where they are not as it comes; `none` leaves one out
    #[arg(long, value_name = "N=NAME,..", value_delimiter = ',', value_parser = Styles::parse_pair)]
    styles: Vec<(u8, String)>,
    /// The maps, whose formats choose the modes [default: the config file's]
    #[arg(long, env = "SURFD_MAP_FOLDER", value_name = "DIR")]
    map_folder: Option<PathBuf>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Own,
    OtherTimer,
    /// Last, since they are matched to times.
    Replays,
}

/// The table by which surfd's own databases are known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Migrations;

impl TableKind for Migrations {
    const MAX_ROWS: usize = 10_000;

    fn named(name: &str) -> Option<Self> {
        (name == "_sqlx_migrations").then_some(Self)
    }
}

fn is_own(file: &Path) -> anyhow::Result<bool> {
    let (mut head, mut is_own) = ([0; 6], false);
    // Opening a named pipe would wait for its writer.
    if file.metadata()?.is_file() && File::open(file)?.read_exact(&mut head).is_ok() && head == *b"SQLite" {
        surfd_maps::read_tables(file, &mut |Migrations, _, _, _| {
            is_own = true;
            Ok(())
        })?;
    }
    Ok(is_own)
}

fn kind_of(source: &Path) -> anyhow::Result<Kind> {
    if !source.is_dir() {
        return Ok(if is_own(source)? { Kind::Own } else { Kind::OtherTimer });
    }
    if source.join(Store::FILE_NAME).exists() || source.join(Spool::FOLDER).is_dir() {
        return Ok(Kind::Own);
    }
    ensure!(!replays_in(source)?.is_empty(), "it has no {}, and no replays", Store::FILE_NAME);
    Ok(Kind::Replays)
}

/// `store` is `None` only in a dry run.
pub async fn run(args: &Args, store: Option<&Store>, options: &Options) -> anyhow::Result<()> {
    let name = |source: &Path| format!("cannot import {}", source.display());
    let mut sources = Vec::new();
    for source in &options.sources {
        sources.push((kind_of(source).with_context(|| name(source))?, source));
    }
    sources.sort_by(|a, b| a.0.cmp(&b.0));
    // The settings say only which modes other timers' times go to.
    let mut config = if sources.iter().any(|it| it.0 == Kind::OtherTimer) {
        args.place.settings()?
    } else {
        Default::default()
    };
    config.map_folder = options.map_folder.clone().or(config.map_folder);
    let styles = Styles(options.styles.iter().cloned().collect());
    let mut importer = Importer::new(store, styles, args.filter().mode, config, options.dry_run)?;
    for (kind, source) in sources {
        match (kind, store.filter(|_| !options.dry_run)) {
            (Kind::Own, Some(store)) => add_own(args, store, source, &mut importer.report).await,
            (Kind::Own, None) => {
                bail!("{} is surfd's own, and --dry-run is for other timers' files", source.display())
            }
            (Kind::OtherTimer, _) => importer.add_database(source).await,
            (Kind::Replays, _) => importer.add_replays(source).await,
        }
        .with_context(|| name(source))?;
    }
    args.done(json!(importer.report), importer.report.in_words(&args.database()))
}

async fn add_own(args: &Args, store: &Store, source: &Path, total: &mut Report) -> anyhow::Result<()> {
    let own = args.storage.data_folder().join(Store::FILE_NAME);
    // A file that is its own source would get each of its bans a second time.
    let own = own.canonicalize().ok().filter(|_| args.storage.database_url().is_none());
    let file = if source.is_dir() { source.join(Store::FILE_NAME) } else { source.to_owned() };
    ensure!(
        own.is_none() || file.canonicalize().ok() != own,
        "{} is the database itself: name another with --database",
        file.display()
    );
    // A server on PostgreSQL has no file, but may have left finishes.
    if file.exists() {
        let Imported { finishes, sanctions, skipped } = store.import(&file).await?;
        total.finishes += finishes;
        total.sanctions += sanctions;
        total.skipped += skipped;
    }
    if source.is_dir() {
        total.finishes += empty_spool(store, source).await?;
    }
    Ok(())
}

async fn empty_spool(store: &Store, data: &Path) -> anyhow::Result<u64> {
    let mut saved = 0;
    for mut spool in (0..Spool::MAX_SERVERS).map(|number| Spool::of_server(data, number)) {
        for spooled in spool.scan()? {
            let outcome = match spool.read(&spooled) {
                Ok(Some(finish)) => store.save(&finish).await.map(|_| 1),
                read => read.map(|_| 0),
            };
            match outcome {
                Err(error) if !error.is_transient() && !matches!(error, StoreError::Full) => {
                    tracing::warn!("{spooled} cannot be saved, and stays where it is: {error}");
                }
                outcome => {
                    saved += outcome?;
                    spool.remove(&spooled);
                }
            }
        }
    }
    Ok(saved)
}
