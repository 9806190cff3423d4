//! `surfd init`: write a commented config file.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use surfd_lab::report;

use crate::config::{DEFAULT_FILE, TEMPLATE};

#[derive(clap::Args)]
pub struct Args {
    /// Where to write it; a file that exists is left alone
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let path = args.file.display();
    (File::create_new(&args.file).and_then(|mut file| file.write_all(TEMPLATE.as_bytes())))
        .with_context(|| format!("cannot write {path}"))?;
    Ok(report::print(format_args!("Wrote {path}. Edit it, then run: surfd serve --config {path}"))?)
}
