//! What can go wrong, and everything else that disturbs a game.

use std::time::Duration;

use glam::Vec3;
use surfd_movement::Order;

use super::course::{self, FINISH_X, MAPS};
use super::disk::DiskFault;
use super::ms;
use super::simulation::{KICKED, Simulation};

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Leave,
    /// The client dies without a word, and the server takes a while to notice.
    Vanish,
    Kick,
    ChangeMap,
    ChangeRules,
    Order,
    Type,
    BadLink,
    Outage,
    ShrinkMtu,
    StallServer,
    StallClient,
    Drift,
    NearWraps,
    Disk(DiskFault),
    /// The data folder is deleted.
    LoseFolder,
    /// The server stops as on a signal, and starts again.
    Stop,
    /// The server ends in an instant, and starts again.
    Kill,
}

impl Fault {
    /// With how often each strikes, against the others.
    pub const ALL: [(Self, usize); 23] = [
        (Self::Leave, 2),
        (Self::Vanish, 2),
        (Self::Kick, 1),
        (Self::ChangeMap, 1),
        (Self::ChangeRules, 1),
        (Self::Order, 8),
        (Self::Type, 8),
        (Self::BadLink, 4),
        (Self::Outage, 6),
        (Self::ShrinkMtu, 3),
        (Self::StallServer, 2),
        (Self::StallClient, 4),
        (Self::Drift, 2),
        (Self::NearWraps, 4),
        (Self::Disk(DiskFault::Slow), 1),
        (Self::Disk(DiskFault::Locked), 2),
        (Self::Disk(DiskFault::Full), 2),
        (Self::Disk(DiskFault::Broken), 1),
        (Self::Disk(DiskFault::Lying), 2),
        (Self::Disk(DiskFault::Objecting), 1),
        (Self::LoseFolder, 2),
        (Self::Stop, 1),
        (Self::Kill, 1),
    ];
}

const LINES: [&str; 13] = [
    "!mode kz",
    "!mode surf",
    "!mode cs16",
    "!spec p0",
    "!spec p1",
    "!unspec",
    "!goto p1",
    "!loadloc",
    "!prev",
    "!next",
    "!r",
    "!pause",
    "hello",
];

impl Simulation {
    /// As often near `shortest` as near `longest`, on a logarithmic scale.
    fn some_time(&mut self, shortest: u64, longest: u64) -> Duration {
        let octaves = (longest / shortest).ilog2();
        let least = shortest << self.rng.u32(..=octaves);
        ms(self.rng.u64(least..=longest.min(2 * least)))
    }

    pub(super) fn strike(&mut self, fault: Fault) {
        let (now, room_time, span) = (self.now, self.room_time(), self.some_time(50, 6000));
        let (rng, game, counts) = (&mut self.rng, &mut self.game, &mut self.counts);
        let victim = rng.usize(..self.seats.len());
        let seat = &mut self.seats[victim];
        self.story.push(format!("{now:?}: {fault:?}, {}, {span:?}", seat.name));
        match (fault, &mut seat.connection) {
            (Fault::Disk(disk_fault), _) => self.disk.fault = Some((disk_fault, now + 2 * span + ms(1000))),
            (Fault::LoseFolder, _) => {
                self.disk.lose_folder();
                self.ledger.folder_was_lost(now);
                counts.add("lost folders", true);
            }
            (Fault::StallClient, _) => seat.stall_ends = seat.stall_ends.max(now + span),
            (Fault::Drift, _) => {
                seat.clock_rate = 1.0 + rng.choice([1e-4, 1e-2, 0.2]).unwrap() * (2.0 * rng.f64() - 1.0);
                counts.add("drifting clocks", true);
            }
            (Fault::BadLink, _) => {
                let quality = if rng.bool() { &mut seat.up } else { &mut seat.down };
                (quality.delay, quality.jitter) = (ms(rng.u64(..400)), ms(rng.u64(..150)));
                (quality.loss, quality.duplication) = (0.4 * rng.f32(), 0.2 * rng.f32());
            }
            (Fault::Outage, _) => {
                let ways = rng.u8(1..4);
                for (bit, quality) in [(1, &mut seat.up), (2, &mut seat.down)] {
                    if ways & bit != 0 {
                        quality.outage_ends = quality.outage_ends.max(now + span);
                    }
                }
            }
            // The rest need a server that is running.
            _ if now < self.stall_ends || self.disk.is_stopping() => {}
            (Fault::Stop | Fault::Kill, _) => self.end_server(matches!(fault, Fault::Kill)),
            (Fault::StallServer, _) => self.stall_ends = now + span / 2,
            (Fault::ChangeMap, _) => {
                game.change_map(room_time, rng.choice(&*MAPS).unwrap().clone(), course::settings(rng));
                counts.add("changes of map", true);
            }
            (Fault::ChangeRules, _) => {
                counts.add("players whose rules changed", game.reconfigure(course::settings(rng)) as u64);
            }
            (_, None) => {}
            (Fault::Leave | Fault::Vanish, Some(connection)) => {
                let notice = if matches!(fault, Fault::Leave) { seat.up.delay } else { span };
                self.departures.push((now + notice, connection.id));
                seat.hang_up(now, counts);
            }
            (Fault::Kick, Some(connection)) => game.kick(room_time, connection.id, KICKED),
            (Fault::Type, Some(connection)) => connection.client.say(rng.choice(LINES).unwrap()),
            (Fault::Order, Some(connection)) => {
                // Just short of the finish, so that a run which still counted would be a record.
                let position = Vec3::new(FINISH_X - 24.0, 0.0, 1.0);
                for _ in 0..rng.u8(1..5) {
                    let (id, order) =
                        (connection.id, Order::Teleport { position, velocity: Vec3::X * 250.0 });
                    let is_forced = rng.u8(..3) == 0;
                    let is_taken = if is_forced {
                        game.force_order(id, order)
                    } else {
                        game.order(room_time, id, order)
                    };
                    counts.add("orders", is_taken);
                }
            }
            // Far below what QUIC allows, since a few players' snapshots are small.
            (Fault::ShrinkMtu, Some(connection)) => {
                let mtu = rng.usize(100..300);
                match rng.u8(..3) {
                    0 => seat.up.mtu = mtu,
                    1 => seat.down.mtu = mtu,
                    _ => {
                        (seat.down.mtu, connection.snapshot_limit) = (mtu, mtu);
                        game.limit_datagrams(connection.id, mtu);
                    }
                }
            }
            (Fault::NearWraps, Some(connection)) => {
                game.room_mut().spawn_near_wraps(connection.id, rng.u8(..4))
            }
        }
    }
}
