//! `surfd replay compare`: runs the commands of another timer's replay, and reports where surfd departs from it.

mod kind;
mod measure;
mod page;
mod player;
mod ticks;

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use serde_json::json;
use surfd_maps::Map;
use surfd_movement::{Fix, State};
use surfd_protocol::replay::Replay;

pub use self::measure::Comparison;
use self::measure::{Span, TENTH};
use self::page::Summary;
use self::player::Player;
use crate::cvars::Cvars;
use crate::recording::Recording;
use crate::report::{self, OutputArgs, OutputFile};
use crate::simulate::drawing::{self, Track};
use crate::{args, replay_files};

/// For `--show`, whose table is built in memory.
const MAX_SHOWN: usize = 100_000;

#[derive(clap::Args)]
pub struct Args {
    /// A replay of bhoptimer, ckSurf, gokz or Momentum (.momrec), or of SurfTimer, which is untried
    file: PathBuf,
    /// The map that it was made on: a file, or the name of a built-in map
    #[arg(long)]
    map: PathBuf,
    #[command(flatten)]
    files: args::MapFiles,
    /// The rules to play by [default: the nearest to the game that made the file]
    #[arg(long, value_name = "NAME", value_parser = args::mode_parser())]
    mode: Option<String>,
    /// Change a cvar, as the server that made the file did
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = Cvars::from_flag)]
    cvar: Vec<Cvars>,
    /// The rampbug fix
    #[arg(long, default_value = "on", value_parser = args::fix_parser())]
    fix: Fix,
    /// The least length of a window
    #[arg(long, value_name = "TICKS", default_value_t = 25, value_parser = clap::value_parser!(u32).range(1..))]
    window: u32,
    /// Start after tick FIRST, and print both players on each tick up to LAST
    #[arg(long, value_name = "FIRST:LAST", value_parser = span, conflicts_with_all = ["html", "baseline"])]
    show: Option<Span>,
    /// Draw both paths from above and from the side: those of --show, or else of the free run
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

fn span(text: &str) -> Result<Span, String> {
    let ticks = text.split_once(':').and_then(|(first, last)| first.parse().ok().zip(last.parse().ok()));
    match ticks {
        Some((first, last)) if first < last && last - first <= MAX_SHOWN => Ok(first..=last),
        _ => Err(format!("expected two ticks in order and at most {MAX_SHOWN} apart, such as 100:125")),
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let file = args.file.display().to_string();
    let bytes = replay_files::read_bytes(&args.file)?;
    let mut recording = read(args, &bytes).context(file.clone())?;
    let output = args.output.open(&page::COMPARABLE)?;
    let drawing = args.svg.as_deref().map(OutputFile::reserve).transpose()?;
    let map = args.files.open(&args.map)?;
    report::warn_of(&map);
    if !recording.map.eq_ignore_ascii_case(&map.name) {
        recording.notes.push(format!("it names the map {:?}, not {:?}", recording.map, map.name));
    }
    let (world, mode) = (map.to_world(), args.mode.as_deref().unwrap_or(recording.mode));
    let mut rules = recording.rules(Some(&map), Some(mode)).context(file.clone())?;
    rules.fix = args.fix;
    args.cvar.iter().try_for_each(|cvars| cvars.apply(&mut rules)).and_then(|()| rules.validate())?;
    recording.complete(&rules);

    let player = || Player::new(&world, &rules, &recording);
    let state_after = |tick| player().recorded_states().nth(tick).context("the recording is too short");
    let title = args.file.file_name().unwrap_or_default().to_string_lossy();
    if let Some(span) = &args.show {
        let last = recording.frames.len() - 1;
        ensure!(*span.end() <= last, "{file} ends at tick {last}");
        recording.notes.iter().for_each(|note| tracing::warn!("{file}: {note}"));
        let start = state_after(*span.start())?;
        drawing
            .map(|file| file.write(draw(&title, &map, player(), start, span.clone(), None)))
            .transpose()?;
        let ticks = ticks::play(&mut player(), start, span.clone());
        return match output.is_json() {
            true => report::print_json(&json!({ "ticks": ticks })),
            false => Ok(report::print(ticks::table(&ticks))?),
        };
    }
    let comparison =
        Comparison::new(&world, &rules, &recording, args.window as usize).with_context(|| {
            format!(
                "{file}: nothing to compare: it has no window of {} ticks in which the player moves",
                args.window
            )
        })?;
    if let Some(file) = drawing {
        let free = &comparison.free_run;
        let span = free.first_tick..=free.over_32_tick.unwrap_or(free.last_tick);
        file.write(draw(&title, &map, player(), state_after(free.first_tick)?, span, Some(&comparison)))?;
    }
    let summary = Summary::new(&recording, &map, mode, &rules, &comparison);
    output.finish(&summary, summary.document(&title, &recording, output.has_page().then_some(&map)))
}

fn read(args: &Args, bytes: &[u8]) -> anyhow::Result<Recording> {
    match Recording::read(&args.file, bytes)? {
        Some(recording) => Ok(recording),
        None if Replay::from_bytes(bytes).is_ok() => {
            bail!("it is surfd's own replay, which `surfd records verify` checks")
        }
        None => bail!("it does not begin as a replay of bhoptimer, ckSurf, SurfTimer, gokz or Momentum does"),
    }
}

/// With a comparison, the whole recording is drawn, and its windows that are out are marked.
fn draw(
    title: &str,
    map: &Map,
    mut player: Player,
    mut state: State,
    span: Span,
    all: Option<&Comparison>,
) -> String {
    let (mut track, frames) = (Track::new(player.rules, &state), &player.recording.frames);
    for tick in span.clone().skip(1) {
        player.step(&mut state, tick, |step| track.record(step));
    }
    // Where the file has few positions, the corrected player fills in between them.
    let shown = if all.is_some() { 0..=frames.len() - 1 } else { span.clone() };
    let recorded = Player::new(player.world, player.rules, player.recording).recorded_states();
    let recorded = recorded.zip(frames).map(|(state, frame)| (state.position, frame.teleported));
    let recorded = Vec::from_iter(recorded.take(shown.end() + 1).skip(*shown.start()));
    let out = all.iter().flat_map(|all| &all.windows).filter(|window| window.error > TENTH);
    track.compare_with(&recorded, out.map(|window| window.position).collect());
    let rings = if all.is_some() { " Rings begin the windows that are out." } else { "" };
    let subtitle = format!(
        "The line is surfd, over ticks {}:{}. The pink band is the recording.{rings}",
        span.start(),
        span.end()
    );
    drawing::draw(title, &subtitle, map, &track).to_string()
}
