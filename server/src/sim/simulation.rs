//! One seed: faults, healing, and then proof of recovery.

use std::time::Duration;

use fastrand::Rng;
use surfd_protocol::{WINDOW, snapshot, ticks_in};

use super::course::{self, MAPS};
use super::disk::Disk;
use super::fault::Fault;
use super::ledger::Ledger;
use super::link::LinkQuality;
use super::seat::Seat;
use super::{Bug, Checked, Counts, check, ms};
use crate::game::{Game, GameEvent};
use crate::room::{ClientId, ConnectionInfo};

const STEP: Duration = Duration::from_millis(4);
const FAULTY_TIME: Duration = Duration::from_secs(10);
/// From the healing to exact play: time to join again and load the map at the highest ping.
const RECOVERY_TIME: Duration = Duration::from_secs(5);
/// From then, for everyone to finish a run and hear that it is stored.
const PROOF_TIME: Duration = Duration::from_secs(6);
/// From the last finish, for those that were set aside to be tried again.
const RETRY_TIME: Duration = Duration::from_secs(40);
/// When the stamps of snapshots wrap.
const STAMP_PERIOD: Duration = Duration::from_micros(125 << 32);
/// Pieces of control messages that a healthy link has in flight, at most.
const MAX_BACKLOG: usize = 32;

pub const KICKED: &str = "kicked for no reason";
const LEFT: &str = "left";
const REPLACED: &str = "the same key joined from elsewhere";

pub struct Simulation {
    pub rng: Rng,
    pub now: Duration,
    pub game: Game,
    pub seats: Vec<Seat>,
    pub disk: Disk,
    pub counts: Counts,
    /// Of the server's tick.
    pub stall_ends: Duration,
    /// When the server learns that a connection has ended.
    pub departures: Vec<(Duration, ClientId)>,
    /// The faults so far.
    pub story: Vec<String>,
    /// The room's age at the start.
    age: Duration,
    pub ledger: Ledger,
    bug: Option<Bug>,
}

fn new_game(rng: &mut Rng, age: Duration) -> Game {
    let mut game = Game::new(MAPS[0].clone(), course::settings(rng));
    game.advance(age);
    while game.poll_event().is_some() {}
    game
}

impl Simulation {
    pub fn new(seed: u64, bug: Option<Bug>) -> Self {
        let mut rng = Rng::with_seed(seed);
        let age = if rng.bool() { STAMP_PERIOD - ms(rng.u64(..12_000)) } else { Duration::ZERO };
        let game = new_game(&mut rng, age);
        Self {
            seats: (0..rng.u8(2..5)).map(|number| Seat::new(number, rng.fork(), bug)).collect(),
            disk: Disk::new(rng.fork(), bug),
            now: Duration::ZERO,
            counts: Counts::default(),
            stall_ends: Duration::ZERO,
            departures: Vec::new(),
            story: Vec::new(),
            ledger: Ledger::default(),
            rng,
            game,
            age,
            bug,
        }
    }

    pub fn room_time(&self) -> Duration {
        self.age + self.now
    }

    pub fn run(mut self) -> Checked<Counts> {
        let played = self.suffer().and_then(|()| self.heal()).and_then(|()| self.prove_recovery());
        played.map_err(|failure| {
            format!("{failure}, at {:?}, after\n    {}", self.now, self.story.join("\n    "))
        })?;
        self.count_game();
        let present: Vec<_> = self.seats.iter().filter_map(Seat::id).collect();
        self.ledger.settle(self.disk.rows(), &present, &mut self.counts)?;
        Ok(self.counts)
    }

    fn count_game(&mut self) {
        let counters = self.game.counters();
        self.counts.add("joins", counters.joins);
        self.counts.add("fills", counters.fills);
        self.counts.add("orders forced", counters.forced_orders);
    }

    /// The next one starts once this one's services have ended.
    pub fn end_server(&mut self, is_killed: bool) {
        self.count_game();
        self.seats.iter_mut().for_each(|seat| seat.hang_up(self.now, &mut self.counts));
        self.departures.clear();
        // Only a running server can write a deleted database again.
        if is_killed && self.disk.has_database() {
            self.counts.add("kills", true);
            self.restart(true);
        } else {
            self.counts.add("stops", true);
            self.disk.stop();
        }
    }

    fn restart(&mut self, is_killed: bool) {
        self.ledger.server_ended(self.now, is_killed);
        self.disk.restart(is_killed);
        let age = self.room_time();
        self.game = new_game(&mut self.rng, age);
    }

    /// Each seed has only some kinds of fault, so that the harsh ones do not hide the subtle.
    fn suffer(&mut self) -> Checked {
        let kinds = Fault::ALL.into_iter().filter(|_| self.rng.bool());
        let faults: Vec<_> = kinds.flat_map(|(fault, weight)| vec![fault; weight]).collect();
        let steps_between = self.rng.u32(25..200);
        while self.now < FAULTY_TIME {
            if self.rng.u32(..steps_between) == 0
                && let Some(&fault) = self.rng.choice(&faults)
            {
                self.strike(fault);
            }
            self.step()?;
        }
        Ok(())
    }

    fn heal(&mut self) -> Checked {
        // Outages have decided already when their streams' bytes arrive, and stalls may as well run out too.
        let ends =
            self.seats.iter().flat_map(|seat| [seat.up.outage_ends, seat.down.outage_ends, seat.stall_ends]);
        let healed_at = ends.fold(self.stall_ends, Duration::max);
        self.run_until(healed_at)?;
        while self.disk.is_stopping() {
            self.step()?;
        }
        self.disk.fault = None;
        for seat in &mut self.seats {
            [seat.up, seat.down] = [LinkQuality::fair(ms(self.rng.u64(..200))); 2];
            (seat.clock_rate, seat.pilot.is_playful) = (1.0 + 2e-4 * (self.rng.f64() - 0.5), false);
            if let Some(connection) = &mut seat.connection {
                connection.client.say("!unspec");
                connection.snapshot_limit = snapshot::MAX_BYTES;
                self.game.limit_datagrams(connection.id, snapshot::MAX_BYTES);
            }
        }
        // What was sent before may still be waiting to be sent again.
        let backlog_ends = self.seats.iter().map(Seat::streams_clear_at).fold(self.now, Duration::max);
        self.run_until(backlog_ends + RECOVERY_TIME)
    }

    fn prove_recovery(&mut self) -> Checked {
        let heard = |this: &Self| this.seats.iter().map(|seat| this.ledger.saves_heard(seat.key)).collect();
        let (before, deadline): (Vec<_>, _) = (heard(self), self.now + PROOF_TIME);
        for seat in &mut self.seats {
            seat.take_accuracy(&mut self.counts);
            if self.bug == Some(Bug::OutageComesBack) {
                seat.up.outage_ends = self.now + ms(900);
            }
        }
        while heard(self).iter().zip(&before).any(|(now, before)| now == before) {
            (0..self.seats.len()).try_for_each(|seat| self.check_queues(seat))?;
            check!(
                self.now < deadline,
                "no recovery: times stored went from {before:?} to {:?}",
                heard(self)
            );
            self.run_until(self.now + ms(500))?;
        }
        // The last finishes, and the answers to them, get time to land.
        self.seats.iter_mut().for_each(|seat| seat.pilot.retire());
        self.run_until(self.now + ms(1500))?;
        let deadline = self.now + RETRY_TIME;
        while self.disk.storage().set_aside > 0 {
            check!(self.now < deadline, "lost record: finishes that were set aside are not taken up");
            self.run_until(self.now + ms(1000))?;
        }
        check!(!self.disk.storage().is_failing(), "false answer: a sound disk is said to fail");
        check!(self.disk.storage().waiting == 0, "unbounded queue: finishes still wait for a sound disk");
        check!(self.game.player_count() == self.seats.len(), "no recovery: the room has other players");
        (0..self.seats.len()).try_for_each(|seat| self.check_play(seat))
    }

    fn check_queues(&self, seat: usize) -> Checked {
        let seat = &self.seats[seat];
        let playing = seat.connection.as_ref().and_then(|connection| {
            Some((
                connection.last_sent?.0,
                connection.client.present()?.0,
                connection.client.rules()?.tick_ns,
            ))
        });
        let backlog = seat.backlog();
        check!(backlog <= MAX_BACKLOG, "unbounded queue: {backlog} messages wait for {}", seat.name);
        let (header, newest, tick_ns) =
            playing.ok_or(format!("no recovery: {} is not playing", seat.name))?;
        let (queued, unconfirmed) = (u32::from(header.queued), newest.saturating_sub(header.last_run));
        let window = ticks_in(WINDOW, tick_ns);
        check!(queued <= window, "unbounded queue: the room holds {queued} commands of {}", seat.name);
        check!(unconfirmed <= 3 * window, "unbounded queue: {} holds {unconfirmed} commands", seat.name);
        Ok(())
    }

    fn check_play(&mut self, seat: usize) -> Checked {
        let others: Vec<_> = self.seats.iter().map(|seat| seat.name.clone()).collect();
        let seat = &mut self.seats[seat];
        let accuracy = seat.take_accuracy(&mut self.counts);
        let faults =
            (accuracy.corrections, accuracy.resyncs, accuracy.fills, accuracy.error.percentiles().max);
        check!(
            faults == (0, 0, 0, 0.0) && accuracy.snapshots_compared > 30,
            "no recovery: {} has (corrections, resyncs, fills, error) of {faults:?} in {} snapshots",
            seat.name,
            accuracy.snapshots_compared
        );
        let seen = seat.others();
        check!(
            seen.iter().eq(others.iter().filter(|name| **name != seat.name)),
            "no recovery: {} sees {seen:?}",
            seat.name
        );
        Ok(())
    }

    fn run_until(&mut self, end: Duration) -> Checked {
        while self.now < end {
            self.step()?;
        }
        Ok(())
    }

    fn step(&mut self) -> Checked {
        self.now += STEP;
        if self.disk.has_stopped() {
            self.restart(false);
        }
        if self.now >= self.stall_ends
            && !self.disk.is_stopping()
            && self.room_time() >= self.game.next_tick()
        {
            self.tick()?;
        }
        self.disk.step(self.now, STEP, &mut self.ledger, &mut self.counts);
        for seat in &mut self.seats {
            seat.step(self.now, STEP, &mut self.ledger, &mut self.counts)?;
        }
        self.ledger.check_so_far(self.disk.has_spool)
    }

    /// What the server's shell does.
    fn tick(&mut self) -> Checked {
        let (now, room_time) = (self.now, self.room_time());
        for (_, id) in self.departures.extract_if(.., |(when, _)| *when <= now) {
            self.game.disconnect(room_time, id, LEFT);
        }
        for seat in &mut self.seats {
            if seat.connection.is_none() && now >= seat.returns_at {
                let id = self.game.connect(room_time, ConnectionInfo::default()).unwrap();
                self.game.room_mut().start_epochs_near_wrap(id);
                seat.connect(id);
            }
            seat.deliver(now, room_time, &mut self.game);
        }
        self.game.advance(room_time);
        while let Some(event) = self.game.poll_event() {
            self.note(event)?;
        }
        self.disk.serve(now, room_time, &mut self.game, &mut self.ledger, &mut self.counts);
        while let Some((id, transmit)) = self.game.poll_transmit() {
            let mut seats = self.seats.iter_mut().filter(|seat| seat.id() == Some(id));
            seats.try_for_each(|seat| seat.carry(now, transmit.clone(), &mut self.counts))?;
        }
        Ok(())
    }

    fn note(&mut self, event: GameEvent) -> Checked {
        match event {
            GameEvent::Finished { id, seconds, ranked: true } => {
                self.ledger.ranked(self.game.player(id).unwrap().key, id, seconds)?;
            }
            GameEvent::Finished { .. } => self.counts.add("finishes voided", true),
            GameEvent::Overrun { .. } => self.counts.add("server overruns", true),
            // Faults can hold up a greeting for longer than the room waits.
            GameEvent::Left { name: None, reason, .. } if reason == "took too long to join" => {}
            GameEvent::Left { reason, .. } => {
                check!([LEFT, KICKED, REPLACED].contains(&&*reason), "honest client removed: {reason}");
                self.counts.add("rejoins over a dead connection", reason == REPLACED);
            }
            _ => {}
        }
        Ok(())
    }
}
