//! A model's server.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use surfd_client_sim::Motion;
use surfd_movement::{Event, Mover, Rules, State, World};
use surfd_protocol::input::{self, Input};
use surfd_protocol::{Pose, SEND_INTERVAL, Stamp, snapshot};
use surfd_server::room::{
    CATCH_UP_RATE, Counters, Interest, PoseCoder, Schedule, SentPoses, StepWatcher, Stepped, Turn,
    ViewerInterest,
};

use super::Design;
use super::design::Scheduling;
use crate::lag::trial::Trial;

/// Of each player's latest commands: more than a snapshot can be on its way.
const MOTIONS_KEPT: usize = 8192;

struct Player {
    state: State,
    mover: Mover,
    /// It says when commands are due even where they run on arrival.
    schedule: Schedule,
    /// For [`Scheduling::OnArrival`].
    arrived: Vec<Turn>,
    last_run: u32,
    last_input: Input,
    fills: u16,
    /// Of the latest commands, the last being `last_run`.
    motions: VecDeque<Motion>,
    snapshots: u16,
    interest: ViewerInterest,
    sent_poses: SentPoses,
}

impl Player {
    /// Since the last command that was run was due.
    fn lateness(&self, now: Duration, tick: Duration) -> Duration {
        (self.schedule.lateness(now) + tick * self.schedule.last_run()).saturating_sub(tick * self.last_run)
    }
}

pub struct Server {
    pub counters: Counters,
    design: Design,
    world: Arc<World>,
    rules: Rules,
    whole_poses: bool,
    players: Vec<Player>,
    interest: Interest,
    coder: PoseCoder,
    watcher: StepWatcher,
}

impl Server {
    pub fn new(
        design: &Design,
        world: Arc<World>,
        trial: &Trial,
        spawns: &[State],
        watcher: StepWatcher,
    ) -> Self {
        let rules = trial.settings.rules.clone();
        let player = |(slot, &state)| {
            let mut schedule = Schedule::new(rules.tick_ns, 0);
            schedule.max_lateness = match (design.commands, design.wait_ticks) {
                (Scheduling::TickLocked, _) => Duration::ZERO,
                (_, Some(ticks)) => Duration::from_nanos(rules.tick_ns.into()) * ticks,
                (_, None) => trial.settings.server.max_lateness,
            };
            Player {
                state,
                mover: Mover::new(),
                schedule,
                arrived: Vec::new(),
                last_run: 0,
                last_input: Input::default(),
                fills: 0,
                motions: VecDeque::new(),
                snapshots: 0,
                interest: ViewerInterest::new(slot),
                sent_poses: SentPoses::default(),
            }
        };
        Self {
            counters: Counters::default(),
            design: *design,
            world,
            players: spawns.iter().enumerate().map(player).collect(),
            rules,
            whole_poses: trial.whole_poses,
            interest: Interest::default(),
            coder: PoseCoder::default(),
            watcher,
        }
    }

    pub fn motion_after(&self, slot: usize, number: u32) -> Option<Motion> {
        let player = &self.players[slot];
        player.motions.iter().rev().nth(player.last_run.checked_sub(number)? as usize).copied()
    }

    pub fn receive(&mut self, now: Duration, slot: usize, datagram: &[u8]) -> anyhow::Result<()> {
        let (player, mut newest_first) = (&mut self.players[slot], Vec::new());
        let Some(header) = input::decode(datagram, &mut newest_first)? else { return Ok(()) };
        player.sent_poses.acknowledged = header.echo;
        match self.design.commands {
            Scheduling::Wait => player.schedule.receive(now, header.newest, &newest_first),
            Scheduling::TickLocked => {
                player.schedule.receive(now + SEND_INTERVAL, header.newest, &newest_first)
            }
            Scheduling::OnArrival => {
                player.schedule.receive(now, header.newest, &[]);
                for number in player.last_run + player.arrived.len() as u32 + 1..=header.newest {
                    let own = newest_first.get((header.newest - number) as usize).copied();
                    let input = own.or(newest_first.last().map(|next| next.fill()));
                    player.arrived.extend(input.map(|input| Turn { input, is_fill: own.is_none() }));
                }
            }
        }
        Ok(())
    }

    pub fn tick(&mut self, now: Duration, send: impl FnMut(usize, &[u8])) {
        let tick = Duration::from_nanos(self.rules.tick_ns.into());
        for (slot, player) in (0..).zip(&mut self.players) {
            let turns = match self.design.commands {
                Scheduling::OnArrival => std::mem::take(&mut player.arrived),
                _ => std::iter::from_fn(|| player.schedule.next(now, Duration::ZERO))
                    .take(CATCH_UP_RATE as usize)
                    .collect(),
            };
            for turn in &turns {
                for event in
                    player.mover.step(&self.world, &self.rules, &mut player.state, &turn.input.command)
                {
                    self.counters.nudges += u64::from(matches!(event, Event::Nudge { .. }));
                    self.counters.ledge_ups += u64::from(matches!(event, Event::LedgeUp { .. }));
                    self.counters.finishes += u64::from(matches!(event, Event::TimerFinish { .. }));
                }
                (player.last_run, player.last_input) = (player.last_run + 1, turn.input);
                player.fills = player.fills.wrapping_add(turn.is_fill.into());
                self.counters.count_command(turn.is_fill, &player.state);
                player
                    .motions
                    .push_back(Motion { position: player.state.position, velocity: player.state.velocity });
                if player.motions.len() > MOTIONS_KEPT {
                    player.motions.pop_front();
                }
                let due = now.saturating_sub(player.lateness(now, tick));
                (self.watcher)(&Stepped { slot, number: player.last_run, due, turn, state: &player.state });
            }
        }
        self.send_snapshots(now, tick, send);
    }

    fn send_snapshots(&mut self, now: Duration, tick: Duration, mut send: impl FnMut(usize, &[u8])) {
        self.interest.update((0..).zip(&self.players).map(|(slot, player)| {
            let (state, command) = (&player.state, &player.last_input.command);
            let (position, velocity, ducked, teleports) =
                (state.position, state.velocity, state.ducked, state.teleports);
            let (yaw, pitch, age) =
                (command.yaw.wrapping_add(state.yaw_offset), command.pitch, player.lateness(now, tick));
            Pose { slot, generation: 0, position, velocity, yaw, pitch, ducked, teleports, age }
        }));
        self.coder.update(self.interest.poses());
        for (slot, player) in self.players.iter_mut().enumerate() {
            let due_by = |time: Duration| {
                ((time + tick * slot as u32).as_secs_f64() * self.design.snapshot_rate + 1e-6) as u64
            };
            if due_by(now) == due_by(now - tick) {
                continue;
            }
            player.snapshots = player.snapshots.wrapping_add(1);
            let header = snapshot::Header {
                sequence: player.snapshots,
                stamp: Stamp::at(now),
                last_run: player.last_run,
                queued: player.schedule.queued(),
                fills: player.fills,
                ..Default::default()
            };
            let (mut told, mut datagram, step) = (player.state, Vec::new(), self.design.round_state);
            if step > 0.0 {
                [told.position, told.velocity] =
                    [told.position, told.velocity].map(|it| (it / step).round() * step);
            }
            snapshot::encode(&header, &told, &mut datagram);
            let capacity = snapshot::room_for_poses(&datagram, snapshot::MAX_BYTES);
            let poses = self.interest.choose(slot as u16, capacity, &mut player.interest);
            if self.whole_poses {
                snapshot::append_poses(poses.iter().copied(), &mut datagram);
            } else {
                let header = (&header, self.rules.tick_ns);
                self.coder.append(header, poses, &mut player.sent_poses, snapshot::MAX_BYTES, &mut datagram);
            }
            send(slot, &datagram);
        }
    }
}
