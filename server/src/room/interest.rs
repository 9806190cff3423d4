//! Whom each viewer sees when not everyone fits in a snapshot.
//!
//! Players are sorted once a tick along the axis on which they are most spread out. A viewer spends three
//! quarters of its capacity on the nearest of its neighbours in that order, and the rest on everyone in turn. So
//! a viewer costs as much as its snapshot holds, however many play.

use glam::Vec3;
use surfd_movement::Bounds;
use surfd_protocol::{PackedPose, Pose};

/// Neighbours considered for each one chosen. More finds the truly nearest more often, and costs more.
const CANDIDATES_PER_CHOICE: usize = 3;
/// A viewer's nearest are chosen afresh for one snapshot in this many, a quarter of a second.
const SNAPSHOTS_PER_CHOICE: u8 = 8;
const ABSENT: u16 = u16::MAX;

struct Entry {
    pose: PackedPose,
    /// The last call of `choose` that took this player.
    chosen_in: u32,
}

/// What is remembered of one viewer.
pub struct ViewerInterest {
    /// Slots, and the snapshots that they are still good for.
    near: Vec<u16>,
    good_for: u8,
    /// Who is next among the far players.
    turn: usize,
}

#[derive(Default)]
pub struct Interest {
    /// In slot order, which keeps the turns fair from tick to tick.
    entries: Vec<Entry>,
    /// By slot, an index of `entries`.
    entry_of: Vec<u16>,
    /// Each player's position and slot, along `axis` once that is chosen.
    sorted: Vec<(Vec3, u16)>,
    axis: Option<usize>,
    positions: Vec<Vec3>,
    candidates: Vec<(u32, u16)>,
    chosen: Vec<PackedPose>,
    calls: u32,
}

impl ViewerInterest {
    /// Viewers then take their turns at different places.
    pub fn new(slot: usize) -> Self {
        Self { near: Vec::new(), good_for: 0, turn: slot }
    }
}

impl Interest {
    /// `poses` come in slot order.
    pub fn update(&mut self, poses: impl Iterator<Item = Pose>) {
        (self.calls, self.axis) = (0, None);
        self.entries.clear();
        self.positions.clear();
        self.sorted.clear();
        self.entry_of.clear();
        for pose in poses {
            self.entry_of.resize(pose.slot.into(), ABSENT);
            self.entry_of.push(self.entries.len() as u16);
            self.entries.push(Entry { pose: pose.pack(), chosen_in: 0 });
            self.positions.push(pose.position);
            self.sorted.push((pose.position, pose.slot));
        }
    }

    pub fn poses(&self) -> impl Iterator<Item = PackedPose> {
        self.entries.iter().map(|entry| entry.pose)
    }

    fn entry_of(&self, slot: u16) -> Option<usize> {
        self.entry_of.get(usize::from(slot)).filter(|&&entry| entry != ABSENT).map(|&entry| entry.into())
    }

    /// Up to `capacity` players other than the one in `slot`.
    pub fn choose(&mut self, slot: u16, capacity: usize, memory: &mut ViewerInterest) -> &[PackedPose] {
        let (Some(viewer), players) = (self.entry_of(slot), self.entries.len()) else { return &[] };
        self.calls += 1;
        self.entries[viewer].chosen_in = self.calls;
        self.chosen.clear();
        if capacity < players - 1 {
            let count = capacity * 3 / 4;
            if memory.good_for == 0 {
                self.find_nearest(slot, self.positions[viewer], count, &mut memory.near);
                memory.good_for = SNAPSHOTS_PER_CHOICE;
            }
            memory.good_for -= 1;
            for &near in memory.near.iter().take(count) {
                self.entry_of(near).into_iter().for_each(|entry| self.take(entry));
            }
        }
        while self.chosen.len() < capacity.min(players - 1) {
            memory.turn = if memory.turn + 1 < players { memory.turn + 1 } else { 0 };
            self.take(memory.turn);
        }
        &self.chosen
    }

    /// The axis on which players are most spread out, having sorted them along it.
    fn sort_along_axis(&mut self) -> usize {
        *self.axis.get_or_insert_with(|| {
            let Bounds { min, max } = Bounds::of(self.positions.iter().copied());
            let axis = (max - min).max_position();
            self.sorted.sort_unstable_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
            axis
        })
    }

    fn find_nearest(&mut self, viewer: u16, eye: Vec3, count: usize, nearest: &mut Vec<u16>) {
        let (axis, span) =
            (self.sort_along_axis(), (count * CANDIDATES_PER_CHOICE + 1).min(self.sorted.len()));
        let place = self.sorted.partition_point(|(position, _)| position[axis] < eye[axis]);
        let first = place.saturating_sub(span / 2).min(self.sorted.len() - span);
        let others = self.sorted[first..first + span].iter().filter(|(_, slot)| *slot != viewer);
        self.candidates.clear();
        // The bits of a float that is not negative sort as the float does.
        self.candidates
            .extend(others.map(|(position, slot)| (position.distance_squared(eye).to_bits(), *slot)));
        if count < self.candidates.len() {
            self.candidates.select_nth_unstable(count);
        }
        nearest.clear();
        nearest.extend(self.candidates.iter().take(count).map(|(_, slot)| slot));
    }

    fn take(&mut self, index: usize) {
        let entry = &mut self.entries[index];
        if std::mem::replace(&mut entry.chosen_in, self.calls) != self.calls {
            self.chosen.push(entry.pose);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Slot `n` stands at y = 100 (7n mod players), so that slot order is not map order.
    fn line_of(players: u16) -> Interest {
        let mut interest = Interest::default();
        let position = |slot: u16| Vec3::new(0.0, 100.0 * f32::from(slot * 7 % players), 0.0);
        interest.update((0..players).map(|slot| Pose { slot, position: position(slot), ..Pose::default() }));
        interest
    }

    fn slots(poses: &[PackedPose]) -> BTreeSet<u16> {
        poses.iter().map(|pose| pose.unpack().slot).collect()
    }

    #[test]
    fn a_small_room_shows_everyone_but_the_viewer() {
        assert_eq!(slots(line_of(4).choose(2, 50, &mut ViewerInterest::new(0))), [0, 1, 3].into());
        assert!(line_of(1).choose(0, 50, &mut ViewerInterest::new(0)).is_empty());
        assert!(line_of(4).choose(0, 0, &mut ViewerInterest::new(0)).is_empty());
    }

    #[test]
    fn among_a_thousand_the_nearest_are_always_shown_and_the_rest_in_turn() {
        let mut interest = line_of(1000);
        let (viewer, eye, mut memory) = (500, 50_000.0, ViewerInterest::new(0));
        let near: BTreeSet<u16> = (0..1000u16)
            .filter(|&slot| slot != viewer && (100.0 * f32::from(slot * 7 % 1000) - eye).abs() <= 1500.0)
            .collect();
        assert_eq!(near.len(), 30);
        let mut seen = BTreeSet::new();
        // The other 969 share ten places a snapshot.
        for _ in 0..97 {
            let shown = slots(interest.choose(viewer, 40, &mut memory));
            assert_eq!(shown.len(), 40);
            assert!(shown.is_superset(&near));
            assert!(interest.candidates.len() <= 90);
            seen.extend(shown);
        }
        assert_eq!(seen.len(), 999);
    }
}
