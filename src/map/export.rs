//! `surfd map export`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use surfd_lab::{args, report};

use super::Choice;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// The .glb file to write [default: NAME_collision.glb or NAME_visible.glb]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write what players see, by material, instead of what they collide with
    #[arg(long)]
    visible: bool,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let map = args.choice.open()?.map;
    ensure!(!args.visible || !map.visible.is_empty(), "{} has no visible mesh", map.name);
    let (kind, bytes) =
        if args.visible { ("visible", map.visible_glb()) } else { ("collision", map.collision_glb()) };
    let path = args.output.clone().unwrap_or_else(|| format!("{}_{kind}.glb", args::file_stem(&map)).into());
    let file = if args.force { File::create(&path) } else { File::create_new(&path) };
    if file.as_ref().is_err_and(|error| error.kind() == ErrorKind::AlreadyExists) {
        bail!("{} exists; pass --force to replace it", path.display());
    }
    file.and_then(|mut file| file.write_all(&bytes))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(report::print(format_args!("wrote {} ({} kB)", path.display(), bytes.len().div_ceil(1000)))?)
}
