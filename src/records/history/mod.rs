//! Imports the databases and replays of other timers.

mod read;
mod replays;
pub mod report;
mod rows;
mod styles;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use surfd_maps::{BUILT_IN, Format};
use surfd_records::{Board, HistoryBoard, HistoryTime, Store, TierOrigin, Variant};

use self::read::Course;
pub use self::read::History;
pub use self::replays::files_in as replays_in;
pub use self::report::Report;
use self::rows::Source;
pub use self::styles::Styles;
use crate::config::Config;
use crate::library::{self, Library};

pub struct Importer<'a> {
    /// `None` in a dry run, where there is no database yet.
    store: Option<&'a Store>,
    styles: Styles,
    /// The flag's.
    mode: Option<String>,
    config: Config,
    library: Library,
    /// By map. Unpacking a file's first bytes takes too long to do for each of its boards.
    formats: RefCell<BTreeMap<String, Option<Format>>>,
    /// What a dry run would have stored.
    planned: Vec<(HistoryBoard, Vec<HistoryTime>)>,
    pub report: Report,
}

impl<'a> Importer<'a> {
    pub fn new(
        store: Option<&'a Store>,
        styles: Styles,
        mode: Option<String>,
        config: Config,
        dry_run: bool,
    ) -> anyhow::Result<Self> {
        let beside_first = config.map.as_deref().filter(|map| map.is_file()).and_then(Path::parent);
        let folder = config.map_folder.clone().or(beside_first.map(|folder| Path::new(".").join(folder)));
        let (library, report) = (library::scan(folder.as_deref())?, Report { dry_run, ..Report::default() });
        Ok(Self {
            store,
            styles,
            mode,
            config,
            library,
            formats: RefCell::default(),
            planned: Vec::new(),
            report,
        })
    }

    /// The file is read whole first, so nothing is stored of one that is cut short or damaged.
    pub async fn add_database(&mut self, path: &Path) -> anyhow::Result<()> {
        let History { times, mut names, tiers, warnings } =
            History::read(path, self.mode.is_some(), &mut self.report.left_out)?;
        warnings.iter().for_each(|warning| tracing::warn!("{}: {warning}", path.display()));
        for time in times.values().flatten() {
            names.entry(time.steam_id).or_insert_with(|| time.steam_id.to_string());
        }
        let writer = self.store.filter(|_| !self.report.dry_run);
        // First, since they may weigh the points.
        self.report.tiers += match writer {
            Some(store) => store.set_tiers(&tiers, TierOrigin::Import).await?,
            None => self.count_new(&tiers).await?,
        };
        let bar =
            surfd_lab::report::progress("Importing", times.values().map(|times| times.len() as u64).sum());
        for (course, times) in times {
            bar.inc(times.len() as u64);
            let to = match self.styles.name(course.source, course.style) {
                Ok(style) => self.board_of(&course, style),
                Err(flaw) => {
                    self.report.left_out.add(flaw, times.len(), || course.map);
                    continue;
                }
            };
            let added = match (writer, self.store) {
                (Some(store), _) => store.import_history(&to, &times, &mut names).await?,
                (None, Some(store)) => store.count_new_history(&to, &times).await?,
                (None, None) => times.len() as u64,
            };
            self.report.finishes += added;
            self.report.skipped += times.len() as u64 - added;
            if added > 0 {
                *self
                    .report
                    .modes
                    .entry(to.board.mode.clone())
                    .or_default()
                    .entry(to.variant.style.clone())
                    .or_default() += added;
                self.planned.extend(writer.is_none().then_some((to, times)));
            }
        }
        if let Some(store) = writer {
            store.analyze().await?;
        }
        Ok(())
    }

    async fn count_new(&self, tiers: &BTreeMap<String, u8>) -> anyhow::Result<u64> {
        let stored = if let Some(store) = self.store { store.tiers().await? } else { BTreeMap::new() };
        Ok(tiers.keys().filter(|map| !stored.contains_key(*map)).count() as u64)
    }

    fn board_of(&self, course: &Course, style: &str) -> HistoryBoard {
        let chosen = course.mode.map(String::from).or(self.mode.clone());
        let configured = || self.config.of_map(&course.map).mode.or(self.config.mode.clone());
        let mode = chosen
            .or_else(configured)
            .unwrap_or_else(|| self.format_of(course).default_mode(&course.map).into());
        HistoryBoard {
            timer: course.source.name().into(),
            board: Board { map: course.map.clone(), mode, track: course.track, ..Board::default() },
            variant: Variant { style: style.into(), stage: Some(course.stage).filter(|&stage| stage > 0) },
        }
    }

    /// As the map's file says, or else that of the game where the timer is most used.
    fn format_of(&self, course: &Course) -> Format {
        let mut formats = self.formats.borrow_mut();
        let own = formats.entry(course.map.clone()).or_insert_with(|| match &*course.map {
            map if BUILT_IN.contains(&map) => Some(Format::BuiltIn),
            map => format_of_bsp(self.library.get(map)?),
        });
        own.unwrap_or(Format::SourceBsp { version: if course.source == Source::Bhoptimer { 20 } else { 21 } })
    }
}

/// By its first bytes, since loading every map of a server takes many minutes.
fn format_of_bsp(path: &Path) -> Option<Format> {
    let (mut file, mut head) = (File::open(path).ok()?, [0; 5]);
    file.read_exact(&mut head).ok()?;
    if head.starts_with(b"BZh") {
        file.rewind().ok()?;
        bzip2::read::BzDecoder::new(file).read_exact(&mut head).ok()?;
    }
    match head {
        [b'V', b'B', b'S', b'P', version] => Some(Format::SourceBsp { version }),
        [30, 0, 0, 0, _] => Some(Format::GoldSrcBsp),
        _ => None,
    }
}
