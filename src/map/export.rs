//! `surfd map export`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use surfd_lab::{args, report};
use surfd_maps::HostFiles;

use super::Choice;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// The .glb file to write [default: NAME_collision.glb, NAME_visible.glb or NAME_appearance.glb]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write what players see, by material, instead of what they collide with
    #[arg(long)]
    visible: bool,
    /// Write what the browser draws, with its textures, light and sky
    #[arg(long, conflicts_with = "visible")]
    appearance: bool,
    /// With --appearance, also take textures and models from the game folders
    #[arg(long, requires_all = ["appearance", "game_folder"])]
    stock_textures: bool,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

/// With the name that it has by default.
fn export(args: &Args) -> anyhow::Result<(Vec<u8>, String)> {
    if args.appearance {
        let files = HostFiles { stock_textures: args.stock_textures, ..args.choice.files.host_files() };
        let appearance = files.appearance(&args.choice.map)?;
        appearance.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        return Ok((
            appearance.glb,
            format!("{}_appearance.glb", surfd_maps::name_of_file(&args.choice.map)),
        ));
    }
    let map = args.choice.open()?.map;
    ensure!(!args.visible || !map.visible.is_empty(), "{} has no visible mesh", map.name);
    let (kind, bytes) =
        if args.visible { ("visible", map.visible_glb()) } else { ("collision", map.collision_glb()) };
    Ok((bytes, format!("{}_{kind}.glb", args::file_stem(&map))))
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (bytes, name) = export(args)?;
    let path = args.output.clone().unwrap_or_else(|| name.into());
    let file = if args.force { File::create(&path) } else { File::create_new(&path) };
    if file.as_ref().is_err_and(|error| error.kind() == ErrorKind::AlreadyExists) {
        bail!("{} exists; pass --force to replace it", path.display());
    }
    file.and_then(|mut file| file.write_all(&bytes))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(report::print(format_args!("wrote {} ({} kB)", path.display(), bytes.len().div_ceil(1000)))?)
}
