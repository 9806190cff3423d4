//! One player's timeline on the server.

use std::time::Duration;

use surfd_movement::{Event, Mover, Order, Rules, State, World};
use surfd_protocol::input::{self, Input};
use surfd_protocol::{Pose, Stamp, snapshot};

use super::Counters;
use super::budget::Budget;
use super::orders::Orders;
use super::schedule::Schedule;

/// Commands that may run in the time of one. A backlog clears quickly, yet cannot swamp a tick.
const CATCH_UP_RATE: u32 = 4;

pub(super) struct Player {
    pub rules: Rules,
    pub state: State,
    pub budget: Budget,
    /// Who is next among the far players that this one sees.
    pub interest_turn: usize,
    mover: Mover,
    schedule: Schedule,
    orders: Orders,
    /// An order was issued during this run. Kept out of the state, so that stalling the order buys nothing.
    run_is_void: bool,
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

impl Player {
    pub fn spawn(world: &World, rules: Rules, spawn_index: usize) -> Self {
        Self {
            state: State::spawn(world, &rules, spawn_index),
            schedule: Schedule::new(rules.tick_ns),
            rules,
            budget: Budget::new(),
            interest_turn: spawn_index,
            mover: Mover::new(),
            orders: Orders::default(),
            run_is_void: false,
            fills: 0,
            snapshots_sent: 0,
        }
    }

    pub fn receive(&mut self, now: Duration, header: &input::Header, newest_first: &[Input]) {
        self.schedule.receive(now, header.newest, newest_first);
        self.budget.observe(now, header);
    }

    pub fn issue(&mut self, order: Order, deadline: Duration) -> Option<u16> {
        let number = self.orders.issue(order, deadline)?;
        self.run_is_void = true;
        Some(number)
    }

    /// Runs the commands that are due. `finished` gets the seconds of each run, and whether it ranks.
    pub fn run(
        &mut self,
        world: &World,
        tick: &Tick,
        counters: &mut Counters,
        mut finished: impl FnMut(f64, bool),
    ) {
        for _ in 0..CATCH_UP_RATE * tick.length_ns.div_ceil(self.rules.tick_ns) {
            let Some(turn) = self.schedule.next(tick.time, tick.grace) else { break };
            let forced_before = self.orders.forced;
            while let Some(order) = self.orders.next(tick.time, turn.input.orders) {
                order.apply(world, &self.rules, &mut self.state);
            }
            counters.forced_orders += u64::from(self.orders.forced.wrapping_sub(forced_before));
            counters.commands += 1;
            counters.fills += u64::from(turn.is_fill);
            self.fills = self.fills.wrapping_add(turn.is_fill.into());
            for event in self.mover.step(world, &self.rules, &mut self.state, &turn.input.command) {
                match *event {
                    Event::Nudge { .. } => counters.nudges += 1,
                    Event::LedgeUp { .. } => counters.ledge_ups += 1,
                    Event::TimerStart { .. } => self.run_is_void = !self.orders.is_empty(),
                    Event::TimerFinish { seconds, ranked, .. } => {
                        finished(seconds, ranked && !self.run_is_void)
                    }
                    _ => {}
                }
            }
            counters.ladder_ticks += u64::from(self.state.on_ladder);
            counters.swim_ticks += u64::from(self.state.water_level >= 2);
        }
    }

    pub fn commands_run(&self) -> u32 {
        self.schedule.last_run()
    }

    pub fn pose(&self, now: Duration, slot: u16, generation: u8) -> Pose {
        let command = &self.schedule.last_input().command;
        Pose {
            slot,
            generation,
            position: self.state.position,
            velocity: self.state.velocity,
            yaw: command.yaw.wrapping_add(self.state.yaw_offset),
            pitch: command.pitch,
            ducked: self.state.ducked,
            teleports: self.state.teleports,
            age: self.schedule.lateness(now),
        }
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
