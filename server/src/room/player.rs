//! One player's timeline on the server.

use std::time::Duration;

use glam::Vec3;
use surfd_movement::{Event, Mover, Order, Rules, State, World};
use surfd_protocol::input::{self, Input};
use surfd_protocol::replay::{Outcome, Recorder};
use surfd_protocol::{Pose, Stamp, Watched, snapshot};

use super::Counters;
use super::budget::Budget;
use super::interest::Gaze;
use super::orders::{Orders, void_of};
use super::run::Run;
use super::schedule::Schedule;
use super::shelf::Shelf;
use crate::allowance::Allowance;

/// Commands that may run in the time of one. A backlog clears quickly, yet cannot swamp a tick.
const CATCH_UP_RATE: u32 = 4;
/// Each copies the run's recording.
const LIFELINES: Allowance = Allowance::new(4, Duration::from_secs(1));

pub(super) struct Player {
    pub mode: String,
    pub rules: Rules,
    pub state: State,
    pub run: Run,
    pub locations: Shelf<State>,
    /// The first point of `!measure`.
    pub measured_from: Option<Vec3>,
    pub budget: Budget,
    pub gaze: Gaze,
    mover: Mover,
    schedule: Schedule,
    orders: Orders,
    /// The run as it was before the fills that are now running. If the connection turns out to be dead,
    /// this is what the player comes back to, and not ten seconds of a held key.
    lifeline: Option<Box<(State, Run)>>,
    lifelines: Allowance,
    is_filling: bool,
    fills: u16,
    snapshots_sent: u16,
}

/// When a room tick happens, as its players need to know it.
pub(super) struct Tick {
    pub time: Duration,
    pub length_ns: u32,
    /// Added to the window after an overrun.
    pub grace: Duration,
}

/// What a command did that the rest of the room must hear of.
pub(super) enum Happening {
    /// At a stage, or else at a checkpoint zone.
    Split {
        track: u8,
        is_stage: bool,
        number: u8,
        seconds: f64,
    },
    /// With its recording, or why it does not count.
    Finish {
        outcome: Outcome,
        verdict: Result<Box<Recorder>, String>,
    },
    LocationSaved {
        number: usize,
    },
}

impl Player {
    pub fn spawn(world: &World, mode: &str, rules: &Rules, spawn_index: usize) -> Self {
        let state = State::spawn(world, rules, spawn_index);
        Self { gaze: Gaze::new(spawn_index), ..Self::starting_from(mode.into(), rules.clone(), state) }
    }

    fn starting_from(mode: String, rules: Rules, state: State) -> Self {
        Self {
            schedule: Schedule::new(rules.tick_ns, state.orders_applied),
            orders: Orders::new(state.orders_applied),
            mode,
            rules,
            state,
            run: Run::default(),
            locations: Shelf::default(),
            measured_from: None,
            budget: Budget::new(),
            gaze: Gaze::new(0),
            mover: Mover::new(),
            lifeline: None,
            lifelines: LIFELINES,
            is_filling: false,
            fills: 0,
            snapshots_sent: 0,
        }
    }

    /// A new timeline whose counters wrap within a few counts more than `margin`.
    #[cfg(test)]
    pub fn into_near_wraps(self, margin: u8) -> Self {
        let (byte, word) = (u8::MAX - margin, u16::MAX - u16::from(margin));
        let mut state = self.state;
        (state.orders_applied, state.teleports) = (word, byte);
        let mut player = Self::starting_from(self.mode, self.rules, state);
        (player.run, player.fills, player.snapshots_sent) = (self.run, word, word - 30);
        player.orders.forced = byte;
        player
    }

    /// A new timeline that goes on with this one's run, if it has one.
    pub fn into_parked(self) -> Option<Self> {
        let (state, run) = self.lifeline.map_or((self.state, self.run), |lifeline| *lifeline);
        let locations = self.locations;
        state.timer.running.then(|| Self {
            run,
            locations,
            ..Self::starting_from(self.mode, self.rules, state)
        })
    }

    pub fn receive(&mut self, now: Duration, header: &input::Header, newest_first: &[Input]) {
        self.schedule.receive(now, header.newest, newest_first);
        self.budget.observe(now, header);
    }

    pub fn issue(&mut self, order: Order, deadline: Duration) -> Option<u16> {
        let void = void_of(&order);
        let number = self.orders.issue(order, deadline)?;
        if void.is_some() {
            (self.run.void, self.lifeline) = (void, None);
        }
        Some(number)
    }

    /// Runs the commands that are due.
    pub fn advance(
        &mut self,
        world: &World,
        tick: &Tick,
        counters: &mut Counters,
        mut tell: impl FnMut(Happening),
    ) {
        for _ in 0..CATCH_UP_RATE * tick.length_ns.div_ceil(self.rules.tick_ns) {
            let Some(turn) = self.schedule.next(tick.time, tick.grace) else { break };
            self.tend_lifeline(tick.time, turn.is_fill);
            let forced_before = self.orders.forced;
            while let Some(order) = self.orders.next(tick.time, turn.input.orders) {
                self.run.record_order(&self.state, &order);
                order.apply(world, &self.rules, &mut self.state);
            }
            counters.forced_orders += u64::from(self.orders.forced.wrapping_sub(forced_before));
            counters.commands += 1;
            counters.fills += u64::from(turn.is_fill);
            self.fills = self.fills.wrapping_add(turn.is_fill.into());
            self.step(world, &turn.input, counters, &mut tell);
            counters.ladder_ticks += u64::from(self.state.on_ladder);
            counters.swim_ticks += u64::from(self.state.water_level >= 2);
        }
    }

    fn tend_lifeline(&mut self, now: Duration, is_fill: bool) {
        if std::mem::replace(&mut self.is_filling, is_fill) != is_fill {
            let is_wanted = is_fill && self.state.timer.running && self.lifelines.take(now);
            self.lifeline = is_wanted.then(|| Box::new((self.state, self.run.clone())));
        }
    }

    fn step(
        &mut self,
        world: &World,
        input: &Input,
        counters: &mut Counters,
        tell: &mut impl FnMut(Happening),
    ) {
        let (before, command, run) = (self.state, &input.command, &mut self.run);
        let events = self.mover.step(world, &self.rules, &mut self.state, command);
        run.record_command(&self.rules, &before, command, events);
        for &event in events {
            match event {
                Event::Nudge { .. } => counters.nudges += 1,
                Event::LedgeUp { .. } => counters.ledge_ups += 1,
                Event::TimerStart { .. } => {
                    run.checkpoints.clear();
                    run.void = self.orders.pending_void();
                }
                Event::Stage { number, seconds } | Event::Split { number, seconds } => {
                    let is_stage = matches!(event, Event::Stage { .. });
                    tell(Happening::Split { track: before.timer.track, is_stage, number, seconds });
                }
                Event::TimerFinish { seconds, track, teleports, reason, .. } => {
                    self.lifeline = None;
                    let verdict = match reason.or(run.void) {
                        Some(reason) => Err(reason.to_string()),
                        None if run.recorder.is_full() => Err("The run is too long to record.".into()),
                        None => Ok(Box::new(run.recorder.clone())),
                    };
                    tell(Happening::Finish { outcome: Outcome { seconds, track, teleports }, verdict });
                }
                Event::CheckpointSet => {
                    if let Some(checkpoint) = self.state.checkpoint() {
                        run.checkpoints.add(checkpoint);
                    }
                }
                Event::LocationSaved => {
                    tell(Happening::LocationSaved { number: self.locations.add(self.state) })
                }
                _ => {}
            }
        }
    }

    pub fn commands_run(&self) -> u32 {
        self.schedule.last_run()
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
            age: self.schedule.lateness(now),
            ..Pose::default()
        };
        let seconds = state.timer.running.then(|| state.timer.seconds(&self.rules) as f32);
        Watched { pose, buttons: command.buttons, seconds }
    }

    pub fn next_snapshot_header(&mut self, now: Duration, epoch: u8) -> snapshot::Header {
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
