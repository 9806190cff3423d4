//! The tables of bhoptimer, SurfTimer, gokz and SharpTimer, read by the names of their columns.

use std::borrow::Cow;
use std::time::UNIX_EPOCH;

use surfd_lab::recording::Timer;
use surfd_maps::TableKind;
use surfd_protocol::control::{MAX_NAME_BYTES, printable, shortened};
use surfd_records::SteamId;

/// A week. Timers write far larger numbers for no time at all.
const MAX_SECONDS: f64 = 604_800.0;
const MAX_MAP_NAME_BYTES: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Bhoptimer,
    SurfTimer,
    Gokz,
    SharpTimer,
}

impl Source {
    /// It is stored with each time.
    pub fn name(self) -> &'static str {
        ["bhoptimer", "SurfTimer", "gokz", "SharpTimer"][self as usize]
    }

    pub fn of_replay(timer: Timer) -> Option<Self> {
        match timer {
            Timer::Bhoptimer => Some(Self::Bhoptimer),
            Timer::CkSurf | Timer::SurfTimer => Some(Self::SurfTimer),
            Timer::Gokz => Some(Self::Gokz),
            Timer::Momentum => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Players,
    Times,
    Bonuses,
    Stages,
    Tiers,
    Maps,
    Courses,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table {
    pub name: &'static str,
    pub source: Source,
    pub holds: Holds,
}

/// Where one name ends in another, the longer comes first.
const TABLES: [(&str, Source, Holds); 16] = [
    ("ck_playerrank", Source::SurfTimer, Holds::Players),
    ("ck_playertimes", Source::SurfTimer, Holds::Times),
    ("ck_bonus", Source::SurfTimer, Holds::Bonuses),
    ("ck_wrcps", Source::SurfTimer, Holds::Stages),
    ("ck_maptier", Source::SurfTimer, Holds::Tiers),
    ("PlayerStats", Source::SharpTimer, Holds::Players),
    ("PlayerRecords", Source::SharpTimer, Holds::Times),
    ("PlayerStageTimes", Source::SharpTimer, Holds::Stages),
    ("users", Source::Bhoptimer, Holds::Players),
    ("playertimes", Source::Bhoptimer, Holds::Times),
    ("stagetimespb", Source::Bhoptimer, Holds::Stages),
    ("maptiers", Source::Bhoptimer, Holds::Tiers),
    ("Players", Source::Gokz, Holds::Players),
    ("Times", Source::Gokz, Holds::Times),
    ("Maps", Source::Gokz, Holds::Maps),
    ("MapCourses", Source::Gokz, Holds::Courses),
];

impl TableKind for Table {
    const MAX_ROWS: usize = 50_000_000;

    /// A name may begin with that of its database, and bhoptimer's with any prefix.
    fn named(name: &str) -> Option<Self> {
        let own = name.rsplit('.').next()?.to_ascii_lowercase();
        let is_it = |(name, source, _): &(&str, Source, Holds)| {
            own.eq_ignore_ascii_case(name) || (*source == Source::Bhoptimer && own.ends_with(name))
        };
        TABLES.into_iter().find(is_it).map(|(name, source, holds)| Self { name, source, holds })
    }
}

/// Why a row is left out.
pub type Flaw = Cow<'static, str>;

pub struct Row<'a> {
    pub columns: &'a [String],
    pub values: &'a [Cow<'a, str>],
}

impl Row<'_> {
    pub fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|name| name == column)
    }

    /// Of the first of these columns that has a value.
    pub fn get(&self, columns: &[&str]) -> Option<&str> {
        let value = |column: &&str| self.values.get(self.columns.iter().position(|name| name == column)?);
        columns.iter().filter_map(value).map(|value| value.trim()).find(|value| !["", "NULL"].contains(value))
    }

    fn text(&self, columns: &[&str]) -> Result<&str, Flaw> {
        self.get(columns).ok_or_else(|| match self.columns {
            [] => "the dump does not name the table's columns".into(),
            _ => format!("it has no {}", columns[0]).into(),
        })
    }

    pub fn id(&self, column: &str) -> Result<u32, Flaw> {
        self.text(&[column])?.parse().map_err(|_| format!("its {column} is not a whole number").into())
    }

    /// 0 if the table is older than the column.
    pub fn small(&self, column: &str) -> Result<u8, Flaw> {
        self.get(&[column])
            .map_or(Ok(0), str::parse)
            .map_err(|_| format!("its {column} is not from 0 to 255").into())
    }

    pub fn steam_id(&self) -> Result<SteamId, Flaw> {
        let text = self.text(&["steamid", "auth", "steamid32"])?;
        let id = text.parse().ok().and_then(SteamId::of_account).or_else(|| text.parse().ok());
        id.ok_or("its player has no Steam id".into())
    }

    pub fn map(&self) -> Result<String, Flaw> {
        // In a table of times, `name` is the player's.
        let column = ["map", "mapname"].into_iter().find(|column| self.has(column)).unwrap_or("name");
        map_name(self.text(&[column])?).ok_or("its map's name is not one".into())
    }

    pub fn seconds(&self, source: Source) -> Result<f64, Flaw> {
        let (columns, unit): (&[&str], f64) = match source {
            Source::Bhoptimer => (&["time"], 1.0),
            Source::SurfTimer => (&["runtimepro", "runtime"], 1.0),
            Source::Gokz => (&["runtime"], 1000.0),
            Source::SharpTimer => (&["timerticks"], 64.0),
        };
        let seconds = self.text(columns)?.parse::<f64>().map_err(|_| "its time is not a number")? / unit;
        let exact = self.get(&["exact_time_int"]).and_then(|bits| bits.parse().ok()).map(f32::from_bits);
        let seconds = exact
            .filter(|&exact| exact > 0.0 && seconds > 0.0)
            .map_or(seconds, |exact| seconds.min(exact.into()));
        (0.001..=MAX_SECONDS)
            .contains(&seconds)
            .then_some(seconds)
            .ok_or("it has no time, or one of over a week".into())
    }

    /// In Unix seconds, or 0. One in words is taken as UTC.
    pub fn date(&self) -> i64 {
        let in_words = |text| {
            humantime::parse_rfc3339_weak(text)
                .ok()?
                .duration_since(UNIX_EPOCH)
                .ok()?
                .as_secs()
                .try_into()
                .ok()
        };
        let text = self.get(&["date", "timestamp", "created", "unixstamp"]);
        text.and_then(|text| text.parse::<u32>().ok().or_else(|| in_words(text))).unwrap_or(0).into()
    }

    pub fn player_name(&self) -> Option<String> {
        let name = self.get(&["name", "alias", "playername"])?;
        let name = printable(&undo_double_encoding(name).map_or(Cow::from(name), Cow::from));
        Some(shortened(name.trim(), MAX_NAME_BYTES).to_string()).filter(|name| !name.is_empty())
    }
}

/// In lower case, and without a workshop's folder.
pub fn map_name(text: &str) -> Option<String> {
    let name = text.rsplit(['/', '\\']).next()?.trim().to_lowercase();
    ((1..=MAX_MAP_NAME_BYTES).contains(&name.len()) && printable(&name) == name).then_some(name)
}

/// A plugin that sends UTF-8 over MySQL's `latin1` has each byte stored as a character of Windows-1252.
fn undo_double_encoding(name: &str) -> Option<String> {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let byte =
        |c| u8::try_from(c).ok().or_else(|| FROM_128.chars().position(|it| it == c).map(|at| 128 + at as u8));
    String::from_utf8(name.chars().map(byte).collect::<Option<_>>()?).ok()
}
