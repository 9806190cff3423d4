//! Reads the replays of other timers: a person's commands in a retail game, and where they led.

mod bhoptimer;
mod bytes;
mod cksurf;
mod frame;
mod gokz;
mod human_run;
mod input_order;
mod momentum;
mod motion;
mod surftimer;
mod tick_length;
mod watch;

use std::fmt;
use std::path::Path;

use anyhow::{bail, ensure};
use surfd_maps::Map;
use surfd_movement::Rules;

pub use self::frame::Frame;
use self::input_order::InputOrder;
pub use self::watch::Claim;
use crate::args;

/// Over two hours at 128 ticks a second.
const MAX_FRAMES: usize = 1_000_000;
/// Velocity is worked out from three positions.
const MIN_FRAMES: usize = 3;

/// Servers run at 64 ticks a second or more.
pub const LONGEST_TICK_NS: u32 = 15_625_000;

/// Those of the files that [`Recording::read`] takes.
pub const EXTENSIONS: [&str; 4] = ["replay", "rec", "momrec", "mrf"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {
    Bhoptimer,
    CkSurf,
    SurfTimer,
    Gokz,
    Momentum,
}

/// What a format's frames hold besides keys, view and some positions. The rest is worked out.
#[derive(Clone, Copy)]
pub(crate) struct Holds {
    pub velocity: bool,
    pub ground: bool,
    pub ducked: bool,
    /// The move type.
    pub ladder: bool,
}

pub struct Recording {
    pub timer: Timer,
    pub claim: Claim,
    pub(crate) version: String,
    /// The reader follows the timer's source, and has met no real file of this version.
    pub(crate) untried: bool,
    /// Untrusted. From the file's name if the format has none.
    pub(crate) map: String,
    pub(crate) track: u8,
    /// The one nearest to the game that made the file.
    pub(crate) mode: &'static str,
    /// What that timer's servers change in it.
    cvars: Vec<(&'static str, f64)>,
    tick_seconds: Option<f64>,
    /// Absent if the format leaves no doubt. Otherwise the likeliest.
    input_order: Option<InputOrder>,
    pub(crate) holds: Holds,
    pub(crate) frames: Vec<Frame>,
    /// What was guessed or left out.
    pub(crate) notes: Vec<String>,
}

impl Recording {
    fn new(timer: Timer, version: impl ToString, holds: Holds, frames: Vec<Frame>) -> Self {
        Self {
            timer,
            claim: Claim::default(),
            version: version.to_string(),
            untried: false,
            map: String::new(),
            track: 0,
            mode: "surf",
            cvars: Vec::new(),
            tick_seconds: None,
            input_order: None,
            holds,
            frames,
            notes: Vec::new(),
        }
    }

    /// `None` if no timer's replay begins so. `path` is not opened: some formats name their map only there.
    pub fn read(path: &Path, bytes: &[u8]) -> anyhow::Result<Option<Self>> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_mtv = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mtv"));
        let mut recording = match bytes {
            _ if is_mtv || bytes.starts_with(b"MMTV") => bail!(
                "Momentum's .mtv replays cannot be read, since their layout is not published; its older .momrec can"
            ),
            _ if bytes.starts_with(b"HLDEMO") || bytes.starts_with(b"HL2DEMO") => {
                bail!("it is a game's demo, and only timers' replays can be read")
            }
            _ if bytes.starts_with(&cksurf::MAGIC) => cksurf::read(&stem, bytes)?,
            _ if bytes.starts_with(gokz::MAGIC) => gokz::read(bytes)?,
            _ if bytes.starts_with(momentum::MAGIC) => momentum::read(bytes)?,
            _ if bhoptimer::is_its(bytes) => bhoptimer::read(&stem, bytes)?,
            _ => return Ok(None),
        };
        let count = recording.frames.len();
        ensure!(count >= MIN_FRAMES, "it has {count} frames, and a run needs at least {MIN_FRAMES}");
        recording.add_notes();
        Ok(Some(recording))
    }

    fn add_notes(&mut self) {
        if self.untried {
            self.notes.insert(0, format!("the reader is untried: it has met no real file of {self}"));
        }
        let count = |has: fn(&Frame) -> bool| self.frames.iter().filter(|frame| has(frame)).count();
        for (ticks, what) in [
            (count(|frame| frame.walks), "hold the walk key, which surfd lacks"),
            (count(|frame| frame.gap), "do not follow from the tick before, and are in no window"),
        ] {
            self.notes.extend((ticks > 0).then(|| format!("{ticks} ticks {what}")));
        }
    }

    /// The rules that it was most likely made under, on the base of `mode`.
    pub fn rules(&mut self, map: Option<&Map>, mode: Option<&str>) -> anyhow::Result<Rules> {
        let name = mode.unwrap_or(self.mode);
        let mut rules = map.map_or_else(|| args::rules(name), |map| args::rules_on(map, name))?;
        if name == self.mode && !self.cvars.is_empty() {
            let cvars = Vec::from_iter(self.cvars.iter().map(|(name, value)| format!("{name}={value}")));
            self.notes.push(format!(
                "the file has no cvars; unless --cvar differs, it is run with {}",
                cvars.join(", ")
            ));
            self.cvars.iter().try_for_each(|&(name, value)| rules.set(name, value))?;
        }
        // The other timer has limited the start already, by its own rule.
        rules.set("timer_start_speed", 0.0)?;
        let seconds = self.tick_seconds.or_else(|| {
            let seconds = tick_length::from_falls(&self.frames, self.holds.velocity);
            self.notes.push(match seconds {
                Some(seconds) => format!(
                    "the file has no tick rate; its falls give ticks of {:.3} ms at a gravity of {}",
                    seconds * 1e3,
                    tick_length::GRAVITY
                ),
                None => "the file has no tick rate, and no fall to tell it by, so the mode's stands".into(),
            });
            seconds
        });
        seconds.map(|seconds| rules.set("tick_ms", seconds * 1e3)).transpose()?;
        Ok(rules)
    }

    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Falls that give longer ticks than any server's were made with a speed factor, such as `player_speedmod` sets.
    pub fn speed_factor(&self, rules: &Rules) -> Option<f32> {
        let factor = rules.tick_ns as f32 / LONGEST_TICK_NS as f32;
        (self.tick_seconds.is_none() && factor > 1.01).then_some(factor)
    }

    /// Works out what the format lacks. Call it once, with the final rules.
    pub fn complete(&mut self, rules: &Rules) {
        if let Some(factor) = self.speed_factor(rules) {
            self.notes.push(format!(
                "such long ticks are taken for 64 a second, with a speed factor of {factor:.2}"
            ));
        }
        if let Some(likeliest) = self.input_order.take() {
            self.notes.extend(input_order::align(&mut self.frames, likeliest, rules));
        }
        motion::complete(&mut self.frames, self.holds, rules);
    }
}

impl fmt::Display for Timer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Bhoptimer => "bhoptimer",
            Self::CkSurf => "ckSurf",
            Self::SurfTimer => "SurfTimer",
            Self::Gokz => "gokz",
            Self::Momentum => "Momentum",
        })
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} version {}", self.timer, self.version)
    }
}
