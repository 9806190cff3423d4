//! When one player's commands run. This never changes what they do.
//!
//! The first datagram anchors the player: its newest command is due then, and one more each tick after.
//! Commands run in order and never before they are due. Players never touch, so a late one runs when it comes.
//! Only one that is still missing at the limit of lateness is replaced by a fill, so a player's time stays within
//! that limit of the wall clock.

use std::collections::VecDeque;
use std::time::Duration;

use surfd_protocol::input::Input;
use surfd_protocol::{WINDOW, ticks_in};

/// Commands held for one player. Only after an outage, or a stall of the server, do many pile up.
const MAX_QUEUE: u32 = 4096;

#[derive(Clone, Copy)]
struct Anchor {
    time: Duration,
    number: u32,
}

pub struct Schedule {
    tick_ns: u32,
    window_ticks: u32,
    pub max_lateness: Duration,
    anchor: Option<Anchor>,
    last_run: u32,
    last_input: Input,
    /// Starts at the command after `last_run`.
    queue: VecDeque<Option<Input>>,
    newest_seen: u32,
    slack: i16,
}

/// A command to run now.
pub struct Turn {
    pub input: Input,
    pub is_fill: bool,
}

impl Schedule {
    pub fn new(tick_ns: u32, orders_applied: u16) -> Self {
        Self {
            tick_ns,
            window_ticks: ticks_in(WINDOW, tick_ns),
            max_lateness: WINDOW,
            anchor: None,
            last_run: 0,
            last_input: Input { orders: orders_applied, ..Input::default() },
            queue: VecDeque::new(),
            newest_seen: 0,
            slack: 0,
        }
    }

    /// Takes a datagram's commands, the first of which is number `newest`.
    pub fn receive(&mut self, now: Duration, newest: u32, newest_first: &[Input]) {
        // Capped, or a huge first number would buy speed.
        self.anchor.get_or_insert(Anchor { time: now, number: newest.min(self.window_ticks) });
        let due = self.due(now);
        if newest > self.newest_seen {
            self.newest_seen = newest;
            self.slack = (i64::from(newest) - i64::from(due)).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        let furthest = due.saturating_add(self.window_ticks).min(self.last_run.saturating_add(MAX_QUEUE));
        for (number, input) in (0..=newest).rev().zip(newest_first) {
            if number <= self.last_run {
                break;
            }
            if number <= furthest {
                let at = (number - self.last_run - 1) as usize;
                if at >= self.queue.len() {
                    self.queue.resize(at + 1, None);
                }
                self.queue[at].get_or_insert(*input);
            }
        }
    }

    /// A fill waits `grace` beyond the limit.
    pub fn next(&mut self, now: Duration, grace: Duration) -> Option<Turn> {
        let overdue = self.due(now).checked_sub(self.last_run.checked_add(1)?)?;
        let turn = match self.queue.front() {
            Some(&Some(input)) => Turn { input, is_fill: false },
            _ if overdue > ticks_in(self.max_lateness + grace, self.tick_ns) => {
                Turn { input: self.last_input.fill(), is_fill: true }
            }
            _ => return None,
        };
        self.queue.pop_front();
        self.last_run += 1;
        self.last_input = turn.input;
        Some(turn)
    }

    fn due(&self, now: Duration) -> u32 {
        self.anchor.map_or(0, |Anchor { time, number }| {
            number.saturating_add(ticks_in(now.saturating_sub(time), self.tick_ns))
        })
    }

    /// How long ago the last command run was due.
    pub fn lateness(&self, now: Duration) -> Duration {
        let Some(anchor) = self.anchor else { return Duration::ZERO };
        let tick = Duration::from_nanos(self.tick_ns.into());
        (now + tick * anchor.number).saturating_sub(anchor.time + tick * self.last_run)
    }

    pub fn last_run(&self) -> u32 {
        self.last_run
    }

    pub fn last_input(&self) -> &Input {
        &self.last_input
    }

    /// Commands waiting, up to the first gap.
    pub fn queued(&self) -> u16 {
        self.queue.iter().take_while(|input| input.is_some()).count() as u16
    }

    /// The highest number that has arrived, and how many ticks early it was.
    pub fn slack(&self) -> (u32, i16) {
        (self.newest_seen, self.slack)
    }
}

#[cfg(test)]
mod tests {
    use surfd_movement::{Action, Command};

    use super::*;

    const TICK_NS: u32 = 10_000_000;

    fn ms(ms: u64) -> Duration {
        Duration::from_millis(ms)
    }

    fn walking(forward: i16) -> Input {
        Input { command: Command { forward, ..Command::default() }, orders: 0 }
    }

    fn drain(schedule: &mut Schedule, now: Duration) -> Vec<Turn> {
        std::iter::from_fn(|| schedule.next(now, Duration::ZERO)).collect()
    }

    #[test]
    fn a_missing_command_is_filled_only_after_the_window_and_without_its_action() {
        let mut schedule = Schedule::new(TICK_NS, 0);
        let mut restart = walking(7);
        restart.command.action = Action::Restart;
        schedule.receive(ms(0), 1, &[restart]);
        // Command 2 is due at 10 ms, so it may come until 510.
        assert_eq!(drain(&mut schedule, ms(510)).len(), 1);
        let fills = drain(&mut schedule, ms(520));
        assert!(matches!(fills[..], [Turn { input, is_fill: true }] if input == walking(7)));

        schedule.receive(ms(520), 3, &[walking(3), walking(2)]);
        let late = drain(&mut schedule, ms(520));
        assert!(matches!(late[..], [Turn { input, is_fill: false }] if input == walking(3)));
    }

    #[test]
    fn a_huge_first_number_buys_one_window_at_most() {
        let mut schedule = Schedule::new(TICK_NS, 0);
        schedule.receive(ms(0), u32::MAX, &[walking(1); 100]);
        assert!(schedule.queue.is_empty());
        schedule.receive(ms(0), 500, &[walking(1); 500]);
        assert_eq!(schedule.queue.len(), 100);
        assert_eq!(drain(&mut schedule, ms(0)).len(), 50);
    }

    #[test]
    fn a_resent_command_cannot_be_changed_and_a_gap_holds_back_what_follows() {
        let mut schedule = Schedule::new(TICK_NS, 0);
        schedule.receive(ms(0), 3, &[walking(3)]);
        assert!(drain(&mut schedule, ms(0)).is_empty());
        assert_eq!(schedule.queued(), 0);
        schedule.receive(ms(0), 3, &[walking(-3), walking(2), walking(1)]);
        let run: Vec<_> = drain(&mut schedule, ms(0)).iter().map(|turn| turn.input.command.forward).collect();
        assert_eq!(run, [1, 2, 3]);
    }
}
