//! Whom each viewer sees when not everyone fits in a snapshot.
//!
//! Players are sorted once a tick along the axis on which they are most spread out. A viewer spends three
//! quarters of its room on the nearest of its neighbours in that order, and the rest on everyone in turn. So
//! a viewer costs as much as its snapshot holds, however many play, and nothing is kept per pair.

use glam::Vec3;
use surfd_protocol::{PackedPose, Pose};

/// Neighbours considered for each one chosen. More finds the truly nearest more often, and costs more.
const CANDIDATES_PER_CHOICE: usize = 3;

struct Entry {
    slot: u16,
    position: Vec3,
    pose: PackedPose,
    /// The last call of `choose` that took this player.
    chosen_in: u32,
}

#[derive(Default)]
pub(super) struct Interest {
    /// In slot order, which keeps the turns fair from tick to tick.
    entries: Vec<Entry>,
    /// Indices of `entries` along the axis, and each entry's place in that order.
    sorted: Vec<usize>,
    places: Vec<usize>,
    candidates: Vec<(u32, usize)>,
    chosen: Vec<PackedPose>,
    calls: u32,
}

impl Interest {
    /// `poses` come in slot order.
    pub fn update(&mut self, poses: impl Iterator<Item = Pose>) {
        self.calls = 0;
        self.entries.clear();
        self.entries.extend(poses.map(|pose| Entry {
            slot: pose.slot,
            position: pose.position,
            pose: pose.pack(),
            chosen_in: 0,
        }));
        let entries = &self.entries;
        let (low, high) = (entries.iter()).fold((Vec3::MAX, Vec3::MIN), |(low, high), entry| {
            (low.min(entry.position), high.max(entry.position))
        });
        let axis = (high - low).max_position();
        self.sorted.clear();
        self.sorted.extend(0..entries.len());
        self.sorted
            .sort_unstable_by(|&a, &b| entries[a].position[axis].total_cmp(&entries[b].position[axis]));
        self.places.resize(entries.len(), 0);
        for (place, &index) in self.sorted.iter().enumerate() {
            self.places[index] = place;
        }
    }

    /// Up to `room` other players. `turn` is the viewer's own, and remembers who is next.
    pub fn choose(&mut self, slot: u16, room: usize, turn: &mut usize) -> &[PackedPose] {
        let Ok(viewer) = self.entries.binary_search_by_key(&slot, |entry| entry.slot) else { return &[] };
        let players = self.entries.len();
        self.calls += 1;
        self.entries[viewer].chosen_in = self.calls;
        self.chosen.clear();
        if room < players - 1 {
            self.choose_nearest(viewer, room * 3 / 4);
        }
        while self.chosen.len() < room.min(players - 1) {
            *turn = (*turn + 1) % players;
            self.take(*turn);
        }
        &self.chosen
    }

    fn choose_nearest(&mut self, viewer: usize, count: usize) {
        let span = (count * CANDIDATES_PER_CHOICE + 1).min(self.sorted.len());
        let first = self.places[viewer].saturating_sub(span / 2).min(self.sorted.len() - span);
        let eye = self.entries[viewer].position;
        let others = self.sorted[first..first + span].iter().filter(|&&index| index != viewer);
        self.candidates.clear();
        // The bits of a float that is not negative sort as the float does.
        self.candidates.extend(
            others.map(|&index| (self.entries[index].position.distance_squared(eye).to_bits(), index)),
        );
        if count < self.candidates.len() {
            self.candidates.select_nth_unstable(count);
        }
        for at in 0..count.min(self.candidates.len()) {
            self.take(self.candidates[at].1);
        }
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
        assert_eq!(slots(line_of(4).choose(2, 50, &mut 0)), [0, 1, 3].into());
        assert!(line_of(1).choose(0, 50, &mut 0).is_empty());
        assert!(line_of(4).choose(0, 0, &mut 0).is_empty());
    }

    #[test]
    fn among_a_thousand_the_nearest_are_always_shown_and_the_rest_in_turn() {
        let mut interest = line_of(1000);
        let (viewer, eye, mut turn) = (500, 50_000.0, 0);
        let near: BTreeSet<u16> = (0..1000u16)
            .filter(|&slot| slot != viewer && (100.0 * f32::from(slot * 7 % 1000) - eye).abs() <= 1500.0)
            .collect();
        assert_eq!(near.len(), 30);
        let mut seen = BTreeSet::new();
        // The other 969 share ten places a snapshot.
        for _ in 0..97 {
            let shown = slots(interest.choose(viewer, 40, &mut turn));
            assert_eq!(shown.len(), 40);
            assert!(shown.is_superset(&near));
            assert!(interest.candidates.len() <= 90);
            seen.extend(shown);
        }
        assert_eq!(seen.len(), 999);
    }
}
