//! `surfd records import`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::json;
use surfd_records::{Imported, Spool, Store, StoreError};

use super::Args;

pub async fn run(args: &Args, store: &Store, sources: &[PathBuf]) -> anyhow::Result<()> {
    let (own, mut total) = (args.storage.data_folder().join(Store::FILE_NAME), Imported::default());
    // A file that is its own source would get each of its bans a second time.
    let own = own.canonicalize().ok().filter(|_| args.storage.database_url().is_none());
    for source in sources {
        let name = || format!("cannot import {}", source.display());
        let file = if source.is_dir() { source.join(Store::FILE_NAME) } else { source.clone() };
        ensure!(
            own.is_none() || file.canonicalize().ok() != own,
            "{} is the database itself: name another with --database",
            file.display()
        );
        // A server on PostgreSQL has no file, but may have left finishes.
        let has_only_spool = !file.exists() && source.join(Spool::FOLDER).is_dir();
        if !has_only_spool {
            let Imported { finishes, sanctions, skipped } = store.import(&file).await.with_context(name)?;
            total.finishes += finishes;
            total.sanctions += sanctions;
            total.skipped += skipped;
        }
        if source.is_dir() {
            total.finishes += empty_spool(store, source).await.with_context(name)?;
        }
    }
    let Imported { finishes, sanctions, skipped } = total;
    args.done(
        json!(total),
        format!(
            "Added {finishes} finishes and {sanctions} bans and mutes to {}, and skipped {skipped} that it has had.",
            args.database()
        ),
    )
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
