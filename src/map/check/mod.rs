//! `surfd map check`.

mod course;
mod finding;
mod lips;
mod page;
mod remarks;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::ensure;
use serde::Serialize;
use surfd_lab::args::{self, MapFiles};
use surfd_lab::report::{self, OutputFile};
use surfd_maps::{HostFiles, Map, Opened, name_of_file};
use surfd_movement::{Rules, World};

use self::finding::{Finding, Kind, Severity, Verdict};
use crate::library;

/// The rest share one finding, unless all are asked for.
const LIPS_LISTED: usize = 3;
/// Maps checked at once. Each takes as much memory as a server does.
const MAX_THREADS: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    /// Map files, folders of them, or the names of built-in maps
    #[arg(value_name = "MAP", default_value = surfd_maps::DEFAULT_MAP)]
    maps: Vec<PathBuf>,
    #[command(flatten)]
    files: MapFiles,
    /// List every finding on its own, where like ones would share a line
    #[arg(long)]
    all: bool,
    /// Exit with status 1 if any finding is an error
    #[arg(long)]
    strict: bool,
    /// Print one JSON object, or for a folder or several maps a list of them
    #[arg(long)]
    json: bool,
    /// Also write a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

#[derive(Serialize)]
struct Check {
    name: String,
    file: String,
    verdict: Verdict,
    tier: Option<u8>,
    findings: Vec<Finding>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let page = args.html.as_deref().map(OutputFile::reserve).transpose()?;
    let files = args.files.host_files();
    let (checks, map) = match &args.maps[..] {
        [path] if !path.is_dir() => {
            let opened = files.open(path)?;
            (vec![Check::of(path, &opened, args.all)?], Some(opened.map))
        }
        paths => (check_each(&map_files(paths)?, &for_every_map(files)?, args.all), None),
    };
    let printed = match (args.json, &map) {
        (true, Some(_)) => report::print_json(&checks[0]),
        (true, None) => report::print_json(&checks),
        (false, Some(_)) => report::print(page::text_of_one(&checks[0])).map_err(Into::into),
        (false, None) => report::print(page::of_many(&checks, args.all)).map_err(Into::into),
    };
    if let Some(page) = page {
        let document = map.map_or_else(|| page::of_many(&checks, true), |map| page::of_one(&checks[0], &map));
        page.write(document.html()?)?;
    }
    let fails = args.strict && checks.iter().any(|check| check.count(Severity::Error) > 0);
    // A reader that has gone must not turn a failure into success.
    if fails { Ok(ExitCode::FAILURE) } else { printed.map(|()| ExitCode::SUCCESS) }
}

/// Of a folder's files that lie together under one name, only the one that a server would take.
fn map_files(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut all = Vec::new();
    for path in paths {
        let mut files = if path.is_dir() { library::files_in(path)? } else { vec![path.clone()] };
        ensure!(!files.is_empty(), "there is no map in {}", path.display());
        let mut seen = BTreeSet::new();
        files.retain(|file| seen.insert(file.with_file_name(name_of_file(file))));
        all.extend(files);
    }
    Ok(all)
}

fn for_every_map(files: HostFiles) -> anyhow::Result<HostFiles> {
    let shared = files.clone().sharing_zones()?.for_other_maps()?;
    let unused = files.zones.iter().find(|path| !shared.shared_zones.contains(path));
    if let Some(path) = unused.or(files.stripper.as_ref().filter(|_| shared.stripper.is_none())) {
        anyhow::bail!("{} is for one map; for several, give the folder that holds it", path.display());
    }
    // Or one mistyped flag would pass for a fault of every map.
    for folder in shared.game_folders.iter().chain(&shared.stripper) {
        ensure!(folder.exists(), "{} does not exist", folder.display());
    }
    Ok(shared)
}

/// The worst come first.
fn check_each(paths: &[PathBuf], files: &HostFiles, all: bool) -> Vec<Check> {
    let (progress, waiting) = (report::progress("Checking", paths.len() as u64), Mutex::new(paths.iter()));
    let work = || {
        let check = |path: &PathBuf| {
            let checked =
                files.open(path).map_err(Into::into).and_then(|opened| Check::of(path, &opened, all));
            progress.inc(1);
            checked.unwrap_or_else(|error| Check::unreadable(path, &error))
        };
        std::iter::from_fn(|| waiting.lock().ok()?.next()).map(check).collect::<Vec<_>>()
    };
    let count = std::thread::available_parallelism().map_or(1, |count| count.get().min(MAX_THREADS));
    let mut checks: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|_| scope.spawn(work)).collect();
        threads
            .into_iter()
            .flat_map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    checks.sort_by(|a, b| (a.verdict, &a.name, &a.file).cmp(&(b.verdict, &b.name, &b.file)));
    checks
}

impl Check {
    fn of(path: &Path, Opened { map, remarks, rating, .. }: &Opened, all: bool) -> anyhow::Result<Self> {
        let (rules, world) = (args::rules_on(map, map.default_mode())?, map.to_world());
        let mut findings = course::spawns(map, &world, &rules);
        findings.extend(course::drop_loops(map, &world, &rules));
        findings.extend(course::missing_zones(map));
        findings.extend(lips(map, &world, &rules, all));
        findings.extend(remarks::findings(map, remarks));
        Ok(Self {
            name: map.name.clone(),
            file: path.display().to_string(),
            verdict: finding::verdict(&findings, world.tracks().any(|track| track == 0)),
            tier: rating.tier,
            findings: finding::ranked(findings, all),
        })
    }

    fn unreadable(path: &Path, error: &anyhow::Error) -> Self {
        let findings = vec![Finding::new(Severity::Error, Kind::Unreadable, None, format!("{error:#}"))];
        let (name, file) = (name_of_file(path), path.display().to_string());
        Self { name, file, verdict: Verdict::Broken, tier: None, findings }
    }

    fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

/// The tallest first.
fn lips(map: &Map, world: &World, rules: &Rules, all: bool) -> impl Iterator<Item = Finding> {
    let mut lips = lips::find(map, world, rules);
    lips.sort_by(|a, b| b.height.total_cmp(&a.height));
    let next_height = lips.get(LIPS_LISTED).map_or(0.0, |lip| lip.height);
    lips.into_iter().enumerate().map(move |(rank, lip)| {
        let detail = match all || rank < LIPS_LISTED {
            true => format!("{:.2} units high", lip.height),
            false => format!("up to {next_height:.2} units high"),
        };
        Finding::new(Severity::Warning, Kind::Lip, Some(lip.position), detail)
    })
}
