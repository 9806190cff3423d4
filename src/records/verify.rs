//! `surfd records verify`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use serde_json::json;
use surfd_lab::args::MapFiles;
use surfd_lab::report;
use surfd_maps::{Map, MapHash};
use surfd_movement::Revision;
use surfd_protocol::control::printable;
use surfd_protocol::replay::{Label, Replay, zones_of};
use surfd_records::{Store, Verdict, Verified};

use super::Args;
use super::list::print_csv;

pub async fn stored(args: &Args, store: Option<&Store>) -> anyhow::Result<ExitCode> {
    let bar = report::progress("Verifying", 0);
    let show = |done: usize, total: usize| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    };
    let runs = if let Some(store) = store { store.verify(&args.filter(), show).await? } else { Vec::new() };
    drop(bar);
    let same = runs.iter().filter(|run| run.verdict == Verdict::Same).count();
    let differing = runs.iter().filter(|run| matches!(run.verdict, Verdict::Differs { .. })).count();
    let other_physics = runs.len() - same - differing;
    if args.json {
        report::print_json(
            &json!({"verified": same, "differing": differing, "other_physics": other_physics, "runs": runs}),
        )?;
    } else if args.csv {
        print_csv(&runs, "id map mode player seconds verdict cause revision")?;
    } else {
        for Verified { id, map, mode, player, seconds, verdict } in
            runs.iter().filter(|run| run.verdict != Verdict::Same)
        {
            report::print(printable(&format!(
                "Record {id}, {seconds:.3} s by {player} on {map} in {mode}, {}",
                describe(verdict)
            )))?;
        }
        report::print(format_args!("{same} verified, {differing} differing, {other_physics} not checked."))?;
    }
    Ok(if same == runs.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub async fn file(
    args: &Args,
    store: Option<&Store>,
    path: &Path,
    files: &MapFiles,
) -> anyhow::Result<ExitCode> {
    let (bytes, name) = (surfd_lab::replay_files::read_bytes(path)?, || path.display().to_string());
    let (revision, Label { map, mode, outcome, .. }) = Label::read(&bytes).with_context(name)?;
    let verdict = if Revision::try_from(revision).is_ok() {
        let replay = Replay::from_bytes(&bytes).with_context(name)?;
        let world = map_for(args, store, &replay, files).await.with_context(name)?.to_world();
        replay
            .simulate(&world)
            .map_or_else(|cause| Verdict::Differs { cause: cause.to_string() }, |_| Verdict::Same)
    } else {
        Verdict::OtherPhysics { revision }
    };
    let mut value = serde_json::to_value(&verdict)?;
    (value["map"], value["mode"], value["seconds"]) = (json!(map), json!(mode), json!(outcome.seconds));
    args.done(
        value,
        printable(&format!(
            "{}, {:.3} s on {map} in {mode}, {}",
            name(),
            outcome.seconds,
            describe(&verdict)
        )),
    )?;
    Ok(if verdict == Verdict::Same { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// `--map`, or else the stored map of that hash, or else the built-in one of that name.
async fn map_for(
    args: &Args,
    store: Option<&Store>,
    replay: &Replay,
    files: &MapFiles,
) -> anyhow::Result<Map> {
    let (label, zones) = (&replay.header.label, &replay.header.zones);
    let hash = MapHash(label.map_hash);
    if let (None, Some(store)) = (&args.map, store)
        && let Some(map) = store.map(hash).await?
    {
        return Ok(map);
    }
    let mut map = match &args.map {
        Some(map) => files.open(map)?,
        None => surfd_maps::built_in(&label.map).with_context(|| {
            format!("its map, {:?}, is not in {}; give it with --map", label.map, args.database())
        })?,
    };
    if zones_of(&map.to_world()) != *zones {
        tracing::warn!("the replay has other zones than the map, and its own are used");
        map = surfd_maps::with_zone_triggers(map, zones.to_vec())?;
    }
    if MapHash::of(&map.to_bytes()) != hash {
        tracing::warn!("the map is not, byte for byte, the one that the run was made on");
    }
    Ok(map)
}

fn describe(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Same => "is verified.".into(),
        Verdict::Differs { cause } => format!("differs: {cause}"),
        Verdict::OtherPhysics { revision } => {
            let [oldest, newest] = [Revision::OLDEST, Revision::NEWEST].map(Revision::number);
            format!(
                "was not checked: it has physics revision {revision}, and this surfd runs {oldest} to {newest}."
            )
        }
    }
}
