//! Codes each viewer's poses against the last snapshot that they acknowledged.
//!
//! Viewers with like pings have the same baseline, so a change is worked out once a tick and copied to all of them.

use surfd_protocol::pose_changes::{self, Change, HISTORY, MAX_POSES, MIN_POSES, Span};
use surfd_protocol::{PackedPose, Pose, Stamp, snapshot, ticks_per_send};

/// Ticks for which poses are kept: the oldest baseline at 128 ticks a second.
const FRAMES: usize = 128;
/// Baselines for which changes are kept at once.
const CACHED_BASELINES: usize = 8;

/// What one viewer has been sent, by sequence number.
pub struct SentPoses {
    /// Of the latest snapshot that the viewer has had. Zero stands for none, here and in `stamps`.
    pub acknowledged: Stamp,
    stamps: [Stamp; HISTORY],
    latest: Stamp,
    snapshots: Box<[Sent; HISTORY]>,
}

#[derive(Clone, Copy)]
struct Sent {
    frame: u64,
    count: u8,
    slots: [u16; MAX_POSES],
}

impl Default for SentPoses {
    fn default() -> Self {
        let snapshots = Box::new([Sent { frame: 0, count: 0, slots: [0; MAX_POSES] }; HISTORY]);
        Self { acknowledged: Stamp(0), stamps: [Stamp(0); HISTORY], latest: Stamp(0), snapshots }
    }
}

#[derive(Clone, Copy, Default)]
struct Cached {
    /// Of the snapshot and of its baseline.
    frames: (u32, u32),
    change: Option<Change>,
}

/// Its lists are by [`index_of`].
#[derive(Default)]
pub struct PoseCoder {
    /// Counts the calls of `update`.
    frame: u64,
    history: Vec<[PackedPose; FRAMES]>,
    cached: [Vec<Cached>; CACHED_BASELINES],
    /// The call of `append` that has yet to send this pose.
    wanted_in: Vec<u32>,
    calls: u32,
}

/// The replay bot has the last slot, which must not make the lists that long.
fn index_of(slot: u16) -> usize {
    (usize::from(slot) + 1) % Pose::SLOTS
}

impl PoseCoder {
    pub fn update(&mut self, poses: impl Iterator<Item = PackedPose>) {
        self.frame += 1;
        for pose in poses {
            let index = index_of(pose.slot());
            if index >= self.history.len() {
                self.history.resize(index + 1, [PackedPose::default(); FRAMES]);
                self.wanted_in.resize(index + 1, 0);
                self.cached.iter_mut().for_each(|cached| cached.resize(index + 1, Cached::default()));
            }
            self.history[index][self.frame as usize % FRAMES] = pose;
        }
    }

    /// `poses` are of the last update, and would fit in `budget` bytes if they all came whole.
    pub fn append(
        &mut self,
        (header, tick_ns): (&snapshot::Header, u32),
        poses: &[PackedPose],
        viewer: &mut SentPoses,
        budget: usize,
        out: &mut Vec<u8>,
    ) {
        self.calls = self.calls.wrapping_add(1).max(1);
        poses.iter().for_each(|pose| self.wanted_in[index_of(pose.slot())] = self.calls);
        let mut sent = Sent { frame: self.frame, count: 0, slots: [0; MAX_POSES] };
        let mut note = |slot| {
            sent.slots[usize::from(sent.count)] = slot;
            sent.count += 1;
        };
        let place = |distance: u8| usize::from(header.sequence.wrapping_sub(distance.into())) % HISTORY;
        let distance =
            (1..HISTORY as u8).find(|&distance| viewer.stamps[place(distance)] == viewer.acknowledged);
        let has_room = snapshot::room_for_poses(out, budget) >= MIN_POSES;
        if let Some(distance) =
            distance.filter(|_| viewer.acknowledged != Stamp(0) && has_room && !poses.is_empty())
            && let Sent { frame: then, count, slots } = &viewer.snapshots[place(distance)]
            && self.frame - then < FRAMES as u64
        {
            let span =
                Span::new(viewer.acknowledged, header.stamp, (tick_ns / 1000).try_into().unwrap_or(u16::MAX));
            let cached = &mut self.cached
                [((self.frame - then) / u64::from(ticks_per_send(tick_ns))) as usize % CACHED_BASELINES];
            let frames = (self.frame as u32, *then as u32);
            let changes = slots[..usize::from(*count)].iter().map(|&slot| {
                let index = index_of(slot);
                if self.wanted_in[index] != self.calls {
                    return None;
                }
                if cached[index].frames != frames {
                    let [old, new] =
                        [*then, self.frame].map(|frame| self.history[index][frame as usize % FRAMES]);
                    cached[index] = Cached { frames, change: Change::between(old, new, span) };
                }
                cached[index].change.inspect(|_| {
                    self.wanted_in[index] = 0;
                    note(slot);
                })
            });
            pose_changes::append(distance, span, changes, out);
        }
        let whole = poses.iter().filter(|pose| self.wanted_in[index_of(pose.slot())] == self.calls);
        let whole = whole.take(snapshot::room_for_poses(out, budget)).inspect(|pose| note(pose.slot()));
        snapshot::append_poses(whole.copied(), out);

        // An acknowledgement could not tell two snapshots with one stamp apart.
        let is_repeat = std::mem::replace(&mut viewer.latest, header.stamp) == header.stamp;
        viewer.stamps[place(0)] = if is_repeat { Stamp(0) } else { header.stamp };
        if is_repeat {
            viewer.stamps[place(1)] = Stamp(0);
        }
        viewer.snapshots[place(0)] = sent;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;
    use std::time::Duration;

    use glam::Vec3;
    use surfd_movement::State;
    use surfd_protocol::pose_changes::PoseHistory;
    use surfd_protocol::snapshot::{Header, Snapshot};

    use super::*;

    const TICK: Duration = Duration::from_micros(15_625);

    /// Players fall, turn, teleport and are replaced, and some are noise. Gives the bytes for each pose sent.
    fn play(seed: u64, wildness: f32, budget: usize) -> f64 {
        let mut random = fastrand::Rng::with_seed(seed);
        let slots = (0..80).chain([Pose::SLOTS as u16 - 1]);
        let mut players = Vec::from_iter(slots.map(|slot| Pose { slot, ..Pose::default() }));
        let (mut coder, mut bytes, mut count) = (PoseCoder::default(), 0, 0);
        let mut viewers =
            [0, 1, 6, 40].map(|lag| (lag, SentPoses::default(), PoseHistory::default(), VecDeque::new()));
        for round in 1..200u16 {
            for pose in &mut players {
                pose.velocity += Vec3::new(random.f32() * 20.0, 5.0, -25.0);
                pose.position += pose.velocity * 2.0 * TICK.as_secs_f32();
                (pose.yaw, pose.age) = (pose.yaw.wrapping_add(random.u16(..900)), TICK * random.u32(..3));
                if random.f32() < wildness {
                    let noise = PackedPose(random.u128(..).to_le_bytes()).unpack();
                    *pose = Pose { slot: pose.slot, ..noise };
                }
            }
            coder.update(players.iter().map(Pose::pack));
            let stamp = Stamp((u32::MAX - 9000).wrapping_add(250 * u32::from(round) + random.u32(..8)));
            let header = Header { sequence: round.wrapping_sub(50), stamp, ..Header::default() };
            for (lag, sent, history, on_the_way) in &mut viewers {
                let mut datagram = Vec::new();
                snapshot::encode(&header, &State::default(), &mut datagram);
                let before = datagram.len();
                let chosen = players.iter().rev().filter(|_| random.f32() >= wildness).map(Pose::pack);
                let mut chosen = Vec::from_iter(chosen.take(snapshot::room_for_poses(&datagram, budget)));
                coder.append((&header, TICK.as_nanos() as u32), &chosen, sent, budget, &mut datagram);
                assert!(datagram.len() <= budget);
                if *lag < 2 {
                    (bytes, count) = (bytes + datagram.len() - before, count + chosen.len());
                }
                if random.f32() >= 0.2 {
                    let mut read =
                        history.read(&Snapshot::decode(&datagram).unwrap().unwrap()).unwrap().to_vec();
                    // The section's own bytes may crowd out the last of a full snapshot.
                    assert!(read.len() + usize::from(wildness > 0.0 || round < 60) >= chosen.len());
                    chosen.retain(|pose| read.iter().any(|other| other.slot() == pose.slot()));
                    [&mut read, &mut chosen]
                        .into_iter()
                        .for_each(|poses| poses.sort_by_key(PackedPose::slot));
                    assert_eq!(read, chosen, "seed {seed}, round {round}");
                    on_the_way.push_back(stamp);
                }
                if on_the_way.len() > *lag {
                    sent.acknowledged = on_the_way.pop_front().unwrap();
                }
            }
        }
        bytes as f64 / count as f64
    }

    #[test]
    fn no_snapshot_that_shares_its_stamp_is_a_baseline() {
        for repeats in 2..6 {
            let (mut coder, mut sent, mut history) =
                (PoseCoder::default(), SentPoses::default(), PoseHistory::default());
            for sequence in 0..=repeats {
                let poses = [Pose { yaw: sequence << 12, ..Pose::default() }.pack()];
                coder.update(poses.into_iter());
                let stamp = Stamp(if sequence < repeats { 100 } else { 350 });
                let (header, mut datagram) = (Header { sequence, stamp, ..Header::default() }, Vec::new());
                snapshot::encode(&header, &State::default(), &mut datagram);
                sent.acknowledged = Stamp(if sequence < repeats { 0 } else { 100 });
                coder.append((&header, TICK.as_nanos() as u32), &poses, &mut sent, 1100, &mut datagram);
                // Of those with one stamp, only the first arrives.
                if sequence % repeats == 0 {
                    assert_eq!(history.read(&Snapshot::decode(&datagram).unwrap().unwrap()).unwrap(), poses);
                }
            }
        }
    }

    #[test]
    fn changes_give_the_same_bits_as_whole_poses_through_loss_and_lag_in_under_half_the_bytes() {
        assert!(play(1, 0.0, snapshot::MAX_BYTES) < 8.0);
        for (seed, wildness, budget) in
            [(2, 0.02, 1100), (3, 0.3, 1100), (4, 0.9, 400), (5, 0.1, 256), (6, 0.5, 200)]
        {
            play(seed, wildness, budget);
        }
    }
}
