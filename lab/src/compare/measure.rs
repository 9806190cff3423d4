//! Windows, each started from the recorded player, and the free run, which is never corrected.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::Vec3;
use serde::Serialize;
use surfd_movement::{Event, Rules, State, World};

use super::kind::Kind;
use super::player::{Player, error};
use crate::recording::{Frame, Recording};

// In units.
pub const TENTH: f32 = 0.1;
pub const DEPARTED: f32 = 1.0;
const ASTRAY: f32 = 8.0;
pub const LOST: f32 = 32.0;

/// The first tick is the one after which the player is put in place.
pub type Span = RangeInclusive<usize>;

#[derive(Serialize)]
pub struct Window {
    pub first_tick: usize,
    pub last_tick: usize,
    pub kinds: BTreeSet<Kind>,
    /// The greatest, in units.
    pub error: f32,
    pub velocity_error: f32,
    pub nudges: usize,
    pub departure_tick: Option<usize>,
    /// Where the recorded player was at the start.
    pub position: Vec3,
}

#[derive(Serialize)]
pub struct FreeRun {
    pub first_tick: usize,
    pub last_tick: usize,
    pub over_1_tick: Option<usize>,
    pub over_8_tick: Option<usize>,
    /// The run is given up there.
    pub over_32_tick: Option<usize>,
    pub error: f32,
    /// Each tick, and surfd's position.
    #[serde(skip)]
    pub path: Vec<(usize, Vec3)>,
}

pub struct Comparison {
    pub windows: Vec<Window>,
    pub free_run: FreeRun,
    /// On every tick. Where the file has few positions, the corrected player fills in between them.
    pub recorded: Vec<Vec3>,
}

impl Comparison {
    /// `None` if the recording has no window of at least `least_ticks`.
    pub fn new(world: &World, rules: &Rules, recording: &Recording, least_ticks: usize) -> Option<Self> {
        let spans = spans(&recording.frames, least_ticks);
        let free_span = longest_unbroken(&recording.frames, &spans)?;
        let mut recorded = Vec::with_capacity(recording.frames.len());
        let states = Player::new(world, rules, recording).recorded_states();
        let mut states = states.inspect(|state| recorded.push(state.position)).enumerate();
        let (mut player, mut windows, mut free) = (Player::new(world, rules, recording), Vec::new(), None);
        for span in spans {
            let (first, start) = states.find(|(tick, _)| tick == span.start())?;
            if first == *free_span.start() {
                free = Some(free_run(&mut player, start, free_span.clone()));
            }
            windows.push(window(&mut player, start, span));
        }
        states.for_each(drop);
        Some(Self { windows, free_run: free?, recorded })
    }

    pub fn first_departure(&self) -> Option<usize> {
        self.windows.iter().filter_map(|window| window.departure_tick).chain(self.free_run.over_1_tick).min()
    }
}

/// From one anchor to the first that is far enough on, leaving out those with a gap or without motion.
fn spans(frames: &[Frame], least_ticks: usize) -> Vec<Span> {
    let (mut spans, mut open) = (Vec::new(), None::<usize>);
    for (tick, frame) in frames.iter().enumerate() {
        open = open.filter(|_| !frame.gap);
        if frame.anchor && open.is_none_or(|first| tick - first >= least_ticks) {
            let moves = |span: &Span| frames[span.clone()].iter().any(|frame| frame.velocity != Vec3::ZERO);
            spans.extend(open.replace(tick).map(|first| first..=tick).filter(moves));
        }
    }
    spans
}

/// From the start of a window to the next gap.
fn longest_unbroken(frames: &[Frame], spans: &[Span]) -> Option<Span> {
    let gaps = Vec::from_iter((0..frames.len()).filter(|&tick| frames[tick].gap).chain([frames.len()]));
    let stretch = |first: usize| first..=gaps[gaps.partition_point(|&gap| gap <= first)] - 1;
    spans.iter().map(|span| stretch(*span.start())).max_by_key(|span| span.end() - span.start())
}

fn window(player: &mut Player, mut state: State, span: Span) -> Window {
    let ((first_tick, last_tick), frames) = (span.into_inner(), &player.recording.frames);
    let mut window = Window {
        first_tick,
        last_tick,
        kinds: BTreeSet::new(),
        error: 0.0,
        velocity_error: 0.0,
        nudges: 0,
        departure_tick: None,
        position: state.position,
    };
    for tick in first_tick + 1..=last_tick {
        player.step(&mut state, tick, |step| {
            window.nudges += step.events.iter().filter(|event| matches!(event, Event::Nudge { .. })).count();
        });
        let frame = &frames[tick];
        window.kinds.extend(Kind::of(&frames[tick - 1], frame, state.on_ladder, player.rules));
        window.error = window.error.max(error(&state, frame).unwrap_or(0.0));
        window.departure_tick = window.departure_tick.or((window.error > DEPARTED).then_some(tick));
        if player.recording.holds.velocity || frame.anchor {
            window.velocity_error = window.velocity_error.max(state.velocity.distance(frame.velocity));
        }
    }
    if window.kinds.is_empty() {
        window.kinds.insert(Kind::Air);
    }
    window
}

fn free_run(player: &mut Player, mut state: State, span: Span) -> FreeRun {
    let ((first_tick, last_tick), mut errors) = (span.into_inner(), Vec::new());
    let mut path = vec![(first_tick, state.position)];
    for tick in first_tick + 1..=last_tick {
        player.step(&mut state, tick, |_| {});
        path.push((tick, state.position));
        let Some(error) = error(&state, &player.recording.frames[tick]) else { continue };
        errors.push((tick, error));
        if error > LOST {
            break;
        }
    }
    let [over_1_tick, over_8_tick, over_32_tick] =
        [DEPARTED, ASTRAY, LOST].map(|limit| errors.iter().find(|each| each.1 > limit).map(|each| each.0));
    let error = errors.iter().map(|each| each.1).fold(0.0, f32::max);
    FreeRun { first_tick, last_tick, over_1_tick, over_8_tick, over_32_tick, error, path }
}
