//! The other players, shown a little in the past so that there is a pose on either side to blend.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec3;
use surfd_protocol::{Pose, Watched};

/// In seconds: a send interval each for the other player's commands and for our snapshots, one more for a
/// lost datagram, and two ticks.
pub(crate) const DELAY: f64 = 0.125;
/// In seconds. Past this a player with no update stops, rather than sail through walls.
const MAX_EXTRAPOLATION: f64 = 0.1;
/// In seconds. A player whose pose is older is behind, and would not be blended. Until they have caught up, each of
/// their poses is shown as if it were only [`USUAL_AGE`] old.
const STALLED_AGE: f64 = DELAY + MAX_EXTRAPOLATION;
const USUAL_AGE: f64 = 0.05;
/// Twice what [`DELAY`] spans.
const POSES_KEPT: usize = 8;

/// Another player, as it should be drawn now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "RemotePlayer")]
pub struct OtherPlayer<'a> {
    pub slot: u16,
    pub name: &'a str,
    pub bot: bool,
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: u16,
    pub pitch: i16,
    pub ducked: bool,
}

struct Track {
    name: String,
    bot: bool,
    generation: u8,
    is_spectating: bool,
    poses: Poses,
}

/// Where one other player has been.
pub struct Poses {
    /// Each with the room time at which it is shown, oldest first.
    timed: VecDeque<(f64, Watched)>,
    kept: usize,
    is_catching_up: bool,
}

impl Default for Poses {
    fn default() -> Self {
        Self::keeping(POSES_KEPT)
    }
}

/// Whom the player is spectating.
#[derive(Default)]
struct Watch {
    slot: Option<u16>,
    poses: Poses,
}

#[derive(Default)]
pub(crate) struct Remote {
    tracks: BTreeMap<u16, Track>,
    watch: Option<Watch>,
    /// A spectator is sent their own pose too, among the surroundings of whom they watch.
    pub own_slot: Option<u16>,
}

impl Remote {
    pub fn join(&mut self, slot: u16, generation: u8, name: String, bot: bool) {
        let generation = generation % Pose::GENERATIONS;
        self.tracks
            .insert(slot, Track { name, bot, generation, is_spectating: false, poses: Poses::default() });
    }

    pub fn hide(&mut self, slot: u16, is_spectating: bool) {
        self.tracks.entry(slot).and_modify(|track| track.is_spectating = is_spectating);
    }

    pub fn watch(&mut self, is_watching: bool, slot: Option<u16>) {
        self.watch = is_watching.then(|| Watch { slot, ..Watch::default() });
    }

    pub fn is_watching(&self) -> bool {
        self.watch.is_some()
    }

    pub fn leave(&mut self, slot: u16) {
        self.tracks.remove(&slot);
    }

    pub fn forget_poses(&mut self) {
        self.tracks.values_mut().for_each(|track| track.poses.timed.clear());
        self.watch.iter_mut().for_each(|watch| watch.poses.timed.clear());
    }

    /// Takes a pose from a snapshot sent at `room_time`.
    pub fn record(&mut self, room_time: f64, pose: Pose) {
        if let Some(track) =
            self.tracks.get_mut(&pose.slot).filter(|track| track.generation == pose.generation)
        {
            track.poses.record(room_time, Watched { pose, ..Watched::default() });
        }
    }

    pub fn record_watched(&mut self, room_time: f64, watched: &Watched) {
        self.watch.iter_mut().for_each(|watch| watch.poses.record(room_time, *watched));
    }

    pub fn watched(&self, room_time: f64) -> Option<Watched> {
        self.watch.as_ref()?.poses.at(room_time - DELAY)
    }

    /// Leaves out spectators, the player, and whoever's eyes the player is looking through.
    pub fn view(&self, room_time: f64) -> impl Iterator<Item = OtherPlayer<'_>> {
        let watched = self.watch.as_ref().and_then(|watch| watch.slot);
        let unseen = [self.own_slot, watched];
        let shown = self
            .tracks
            .iter()
            .filter(move |&(&slot, track)| !track.is_spectating && !unseen.contains(&Some(slot)));
        shown.filter_map(move |(&slot, track)| {
            let Pose { position, velocity, yaw, pitch, ducked, .. } = track.poses.at(room_time - DELAY)?.pose;
            Some(OtherPlayer {
                slot,
                name: &track.name,
                bot: track.bot,
                position,
                velocity,
                yaw,
                pitch,
                ducked,
            })
        })
    }
}

impl Poses {
    pub fn keeping(kept: usize) -> Self {
        Self { timed: VecDeque::new(), kept, is_catching_up: false }
    }

    pub fn record(&mut self, room_time: f64, seen: Watched) {
        let age = seen.pose.age.as_secs_f64();
        if age > STALLED_AGE
            && let Some(&(due, Watched { pose: last, .. })) = self.timed.back()
        {
            if last.position == seen.pose.position {
                return;
            }
            // They move on from where they have been drawn waiting, which is as far as they were extrapolated.
            if due < room_time - STALLED_AGE
                && let Some(waiting) = self.at(room_time - DELAY)
            {
                if last.position.distance(seen.pose.position) < last.position.distance(waiting.pose.position)
                {
                    return;
                }
                self.push(room_time - DELAY, waiting);
            }
        }
        self.is_catching_up = age > if self.is_catching_up { USUAL_AGE } else { STALLED_AGE };
        self.push(room_time - if self.is_catching_up { USUAL_AGE } else { age }, seen);
    }

    fn push(&mut self, due: f64, seen: Watched) {
        // A repeat of the last pose differs in time only by rounding, and no tick is as short as this.
        if self.timed.back().is_some_and(|(last, _)| due < last + 0.0005) {
            return;
        }
        if self.timed.len() == self.kept {
            self.timed.pop_front();
        }
        self.timed.push_back((due, seen));
    }

    pub fn at(&self, time: f64) -> Option<Watched> {
        let next = self.timed.partition_point(|(due, _)| *due <= time);
        let &(start, seen) = self.timed.get(next.saturating_sub(1))?;
        let (from, since) = (seen.pose, (time - start).max(0.0));
        let pose = match self.timed.get(next) {
            Some((end, to)) if next > 0 && to.pose.teleports == from.teleports => {
                blend(from, to.pose, (since / (end - start)) as f32)
            }
            _ => {
                Pose { position: from.position + from.velocity * since.min(MAX_EXTRAPOLATION) as f32, ..from }
            }
        };
        Some(Watched { pose, ..seen })
    }
}

fn blend(from: Pose, to: Pose, share: f32) -> Pose {
    let turn = |change: i16| (f32::from(change) * share) as i16;
    Pose {
        position: from.position.lerp(to.position, share),
        velocity: from.velocity.lerp(to.velocity, share),
        yaw: from.yaw.wrapping_add_signed(turn(to.yaw.wrapping_sub(from.yaw).cast_signed())),
        pitch: from.pitch.saturating_add(turn(to.pitch.saturating_sub(from.pitch))),
        ..from
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn watching(poses: &[(f64, Pose)]) -> Remote {
        let mut remote = Remote::default();
        remote.join(0, 4, "other".into(), true);
        poses.iter().for_each(|&(time, pose)| remote.record(time, pose));
        remote
    }

    fn at_x(x: f32) -> Pose {
        Pose { position: Vec3::X * x, ..Pose::default() }
    }

    fn shown(remote: &Remote, time: f64) -> OtherPlayer<'_> {
        remote.view(time + DELAY).next().unwrap()
    }

    #[test]
    fn a_turn_through_north_takes_the_short_way() {
        let remote =
            watching(&[(0.0, Pose { yaw: 65_000, ..at_x(0.0) }), (1.0, Pose { yaw: 1464, ..at_x(8.0) })]);
        let halfway = shown(&remote, 0.5);
        assert_eq!((halfway.position.x, halfway.yaw), (4.0, 464));
    }

    #[test]
    fn a_teleport_is_not_blended() {
        let remote = watching(&[(0.0, at_x(0.0)), (1.0, Pose { teleports: 1, ..at_x(9000.0) })]);
        assert_eq!([0.5, 1.0].map(|time| shown(&remote, time).position.x), [0.0, 9000.0]);
    }

    #[test]
    fn a_player_with_no_update_coasts_briefly_and_stops() {
        let remote = watching(&[(0.0, Pose { velocity: Vec3::X * 1000.0, ..at_x(0.0) })]);
        assert_eq!([0.0625, 60.0].map(|time| shown(&remote, time).position.x), [62.5, 100.0]);
    }

    #[test]
    fn a_pose_of_the_slots_last_holder_is_ignored() {
        assert_eq!(watching(&[(0.0, Pose { generation: 3, ..at_x(1.0) })]).view(1.0).count(), 0);
    }
}
