//! One player's timeline on the server.

use std::fmt;
use std::time::Duration;

use glam::Vec3;
use surfd_movement::{Checkpoint, Event, Mover, Order, Rules, StageTime, State, Step, Timer, World};
use surfd_protocol::input::{self, Input};
use surfd_protocol::replay::{Outcome, Recorder};
use surfd_protocol::{Pose, Stamp, Watched, snapshot};

use super::budget::Budget;
use super::interest::ViewerInterest;
use super::orders::{Orders, void_of};
use super::pose_coder::SentPoses;
use super::run::Run;
use super::saved_positions::{Pick, SavedPositions};
use super::schedule::{Schedule, Turn};
use super::{Counters, ViewAngles};
use crate::rate_limiter::RateLimiter;

/// Commands that may run in the time of one. A backlog clears quickly, yet cannot swamp a tick.
pub const CATCH_UP_RATE: u32 = 4;
/// Each copies the run's recording.
const RESUME_POINTS: RateLimiter = RateLimiter::new(4, Duration::from_secs(1));

pub(crate) struct Player {
    pub(super) mode: String,
    pub(super) rules: Rules,
    pub(super) state: State,
    pub(super) run: Run,
    pub(super) locations: SavedPositions<(State, ViewAngles)>,
    pub(super) view: ViewAngles,
    pub(super) budget: Budget,
    pub(super) interest: ViewerInterest,
    pub(super) sent_poses: SentPoses,
    mover: Mover,
    schedule: Schedule,
    orders: Orders,
    /// The run as it was before the fills that are now running. If the connection turns out to be dead,
    /// this is what the player comes back to, and not ten seconds of a held key.
    resume_point: Option<Box<(State, Run)>>,
    resume_point_limit: RateLimiter,
    is_filling: bool,
    fills: u16,
    snapshots_sent: u16,
}

/// When a room tick happens, as its players need to know it.
pub(super) struct RoomTick {
    pub time: Duration,
    pub length_ns: u32,
    /// Added to the window after an overrun.
    pub grace: Duration,
}

/// Where on a course a time is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplitPoint {
    Stage(u8),
    Checkpoint(u8),
    Finish,
}

impl fmt::Display for SplitPoint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stage(number) => write!(f, "stage {number}"),
            Self::Checkpoint(number) => write!(f, "checkpoint {number}"),
            Self::Finish => f.write_str("finish"),
        }
    }
}

/// What a command did that the game must know of.
pub(crate) enum PlayerEvent {
    Split {
        track: u8,
        point: SplitPoint,
        seconds: f64,
    },
    /// With its recording, or why it does not count.
    Finish {
        outcome: Outcome,
        verdict: Result<Box<Recorder>, String>,
    },
    Stage {
        time: StageTime,
        recorder: Box<Recorder>,
    },
    LocationSaved {
        number: usize,
    },
}

impl Player {
    pub(super) fn spawn(world: &World, mode: &str, rules: &Rules, spawn_index: usize) -> Self {
        let state = State::spawn(world, rules, spawn_index);
        Self {
            interest: ViewerInterest::new(spawn_index),
            ..Self::starting_from(mode.into(), rules.clone(), state)
        }
    }

    /// The same, but where an earlier timeline's player stood. No run counts from there.
    pub(super) fn moved_to(mut self, world: &World, (old, view): (State, ViewAngles)) -> Self {
        (self.state.yaw_offset, self.state.noclip) = (old.yaw_offset, old.noclip);
        Order::Teleport { position: old.position, velocity: Vec3::ZERO }.apply(
            world,
            &self.rules,
            &mut self.state,
        );
        if old.noclip {
            // It may be inside a wall.
            self.state.position = old.position;
        }
        Self { view, interest: self.interest, ..Self::starting_from(self.mode, self.rules, self.state) }
    }

    fn starting_from(mode: String, rules: Rules, state: State) -> Self {
        Self {
            schedule: Schedule::new(rules.tick_ns, state.orders_applied),
            orders: Orders::new(state.orders_applied),
            mode,
            rules,
            state,
            run: Run::default(),
            locations: SavedPositions::default(),
            view: ViewAngles::default(),
            budget: Budget::new(),
            interest: ViewerInterest::new(0),
            sent_poses: SentPoses::default(),
            mover: Mover::new(),
            resume_point: None,
            resume_point_limit: RESUME_POINTS,
            is_filling: false,
            fills: 0,
            snapshots_sent: 0,
        }
    }

    /// A new timeline whose counters wrap within a few counts more than `margin`.
    #[cfg(test)]
    pub(super) fn into_near_wraps(self, margin: u8) -> Self {
        let (byte, word) = (u8::MAX - margin, u16::MAX - u16::from(margin));
        let mut state = self.state;
        (state.orders_applied, state.teleports) = (word, byte);
        let mut player = Self::starting_from(self.mode, self.rules, state);
        (player.run, player.fills, player.snapshots_sent) = (self.run, word, word - 30);
        player.orders.forced = byte;
        player
    }

    /// A new timeline that goes on with this one's run, if it has one.
    pub(super) fn into_suspended(self) -> Option<Self> {
        let (state, run) = self.resume_point.map_or((self.state, self.run), |resume_point| *resume_point);
        let (locations, view) = (self.locations, self.view);
        state.timer.running.then(|| Self {
            run,
            locations,
            view,
            ..Self::starting_from(self.mode, self.rules, state)
        })
    }

    pub(super) fn set_max_lateness(&mut self, max_lateness: Duration) {
        self.schedule.max_lateness = max_lateness;
    }

    pub(super) fn max_lateness(&self) -> Duration {
        self.schedule.max_lateness
    }

    pub(super) fn receive(&mut self, now: Duration, header: &input::Header, newest_first: &[Input]) {
        self.schedule.receive(now, header.newest, newest_first);
        self.budget.observe(now, header);
        self.sent_poses.acknowledged = header.echo;
    }

    pub(super) fn issue(&mut self, order: Order, deadline: Duration) -> Option<u16> {
        let void = void_of(&order);
        let number = self.orders.issue(order, deadline)?;
        if void.is_some() {
            (self.run.void, self.resume_point) = (void, None);
        }
        Some(number)
    }

    /// Runs the commands that are due.
    pub(super) fn advance(
        &mut self,
        world: &World,
        tick: &RoomTick,
        counters: &mut Counters,
        mut emit: impl FnMut(PlayerEvent),
        mut stepped: impl FnMut(&Self, &Turn),
    ) {
        for _ in 0..CATCH_UP_RATE * tick.length_ns.div_ceil(self.rules.tick_ns) {
            let Some(turn) = self.schedule.next(tick.time, tick.grace) else { break };
            self.update_resume_point(tick.time, turn.is_fill);
            let forced_before = self.orders.forced;
            while let Some(order) = self.orders.next(tick.time, turn.input.orders) {
                self.run.record_order(&self.state, &order);
                order.apply(world, &self.rules, &mut self.state);
            }
            counters.forced_orders += u64::from(self.orders.forced.wrapping_sub(forced_before));
            self.fills = self.fills.wrapping_add(turn.is_fill.into());
            // A stall of the server is not the player's doing.
            let lateness = self.lateness(tick.time).saturating_sub(tick.grace);
            self.run.note_lateness(&self.state, lateness);
            self.step(world, &turn.input, counters, &mut emit);
            stepped(self, &turn);
            counters.count_command(turn.is_fill, &self.state);
        }
    }

    fn update_resume_point(&mut self, now: Duration, is_fill: bool) {
        if std::mem::replace(&mut self.is_filling, is_fill) != is_fill {
            let is_wanted = is_fill && self.state.timer.running && self.resume_point_limit.take(now);
            self.resume_point = is_wanted.then(|| Box::new((self.state, self.run.clone())));
        }
    }

    fn step(
        &mut self,
        world: &World,
        input: &Input,
        counters: &mut Counters,
        emit: &mut impl FnMut(PlayerEvent),
    ) {
        let (before, command, run) = (self.state, &input.command, &mut self.run);
        self.mover.step(world, &self.rules, &mut self.state, command);
        let events = self.mover.events();
        let step = Step { world, rules: &self.rules, before: &before, command, after: &self.state, events };
        if let Some((time, recorder)) = run.time_stage(&step, &self.mover) {
            emit(PlayerEvent::Stage { time, recorder });
        }
        run.record_command(&self.rules, &before, command, events);
        (self.view.yaw, self.view.pitch) = (command.yaw, command.pitch);
        let split = |point, seconds| PlayerEvent::Split { track: before.timer.track, point, seconds };
        for &event in events {
            match event {
                Event::Nudge { .. } => counters.nudges += 1,
                Event::LedgeUp { .. } => counters.ledge_ups += 1,
                Event::TimerStart { .. } => {
                    run.checkpoints.clear();
                    run.void = self.orders.pending_void();
                }
                Event::Stage { number, seconds } => emit(split(SplitPoint::Stage(number), seconds)),
                Event::Split { number, seconds } => emit(split(SplitPoint::Checkpoint(number), seconds)),
                Event::TimerFinish { seconds, track, teleports, reason, .. } => {
                    self.resume_point = None;
                    counters.finishes += 1;
                    let verdict = match reason.or(run.void) {
                        Some(reason) => Err(reason.to_string()),
                        None if run.recorder.is_full() => Err("The run is too long to record.".into()),
                        None => Ok(run.take_recording(&self.state)),
                    };
                    emit(PlayerEvent::Finish { outcome: Outcome { seconds, track, teleports }, verdict });
                }
                Event::CheckpointSet => {
                    if let Some(checkpoint) = self.state.checkpoint() {
                        run.checkpoints.add((checkpoint, command.pitch));
                        self.view.checkpoint_pitch = command.pitch;
                    }
                }
                Event::LocationSaved => {
                    emit(PlayerEvent::LocationSaved { number: self.locations.add((self.state, self.view)) })
                }
                _ => {}
            }
        }
    }

    pub fn mode(&self) -> &str {
        &self.mode
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// With the server's own reason to void the run, if it has one.
    pub fn timer(&self) -> Timer {
        let mut timer = self.state.timer;
        timer.void = timer.void.or(self.run.void).filter(|_| timer.running);
        timer
    }

    pub fn round_trip(&self) -> Duration {
        self.budget.round_trip()
    }

    /// One of this run's checkpoints and its pitch, with its number.
    pub fn pick_checkpoint(&mut self, pick: Pick) -> Option<(usize, (Checkpoint, i16))> {
        self.run.checkpoints.pick(pick)
    }

    pub(crate) fn view(&self) -> ViewAngles {
        self.view
    }

    /// For when an order has made another checkpoint the present one.
    pub fn set_checkpoint_pitch(&mut self, pitch: i16) {
        self.view.checkpoint_pitch = pitch;
    }

    /// One of the saved locations, with its number.
    pub fn pick_location(&mut self, pick: Pick) -> Option<(usize, (State, ViewAngles))> {
        self.locations.pick(pick)
    }

    pub fn commands_run(&self) -> u32 {
        self.schedule.last_run()
    }

    /// Since the last command that was run was due.
    pub(super) fn lateness(&self, now: Duration) -> Duration {
        self.schedule.lateness(now)
    }

    /// What others see, but for the slot and its generation.
    pub fn seen(&self, now: Duration) -> Watched {
        let (state, command) = (&self.state, &self.schedule.last_input().command);
        let pose = Pose {
            position: state.position,
            velocity: state.velocity,
            yaw: command.yaw.wrapping_add(state.yaw_offset),
            pitch: command.pitch,
            ducked: state.ducked,
            teleports: state.teleports,
            age: self.lateness(now),
            ..Pose::default()
        };
        let seconds = state.timer.running.then(|| state.timer.seconds(&self.rules) as f32);
        Watched { pose, buttons: command.buttons, seconds }
    }

    pub(super) fn next_snapshot_header(&mut self, now: Duration, epoch: u8) -> snapshot::Header {
        self.snapshots_sent = self.snapshots_sent.wrapping_add(1);
        let (newest_seen, slack) = self.schedule.slack();
        snapshot::Header {
            epoch,
            sequence: self.snapshots_sent,
            stamp: Stamp::at(now),
            last_run: self.schedule.last_run(),
            queued: self.schedule.queued(),
            newest_seen,
            slack,
            fills: self.fills,
            forced_orders: self.orders.forced,
        }
    }
}
