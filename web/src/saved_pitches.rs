//! How far up or down the player looked at the places that they can go back to. The step restores only yaw.

use glam::Vec3;
use surfd_movement::{Action, Event, Step};

/// In units. An arrival may be moved a little, to be clear of the floor.
const SAME_PLACE: f32 = 2.0;

#[derive(Default)]
pub struct SavedPitches {
    pub checkpoint: i16,
    undo: i16,
    start: Option<(Vec3, i16)>,
    orders_applied: u16,
}

impl SavedPitches {
    /// Gives the pitch to turn to, if the step went back to such a place.
    pub fn follow(&mut self, &Step { before, after, command, events, .. }: &Step) -> Option<i16> {
        let is_ordered =
            std::mem::replace(&mut self.orders_applied, after.orders_applied) != before.orders_applied;
        let is_at = |place: Vec3| place.distance(after.position) < SAME_PLACE;
        if events.contains(&Event::CheckpointSet) {
            self.checkpoint = command.pitch;
        }
        if events.contains(&Event::StartSet) {
            self.start = Some((after.position, command.pitch));
        }
        if events.contains(&Event::StartCleared) {
            self.start = None;
        }
        if before.teleports == after.teleports || events.iter().any(|it| matches!(it, Event::Refused { .. }))
        {
            return None;
        }
        let pitch = match command.action {
            Action::Undo => self.undo,
            Action::Teleport => self.checkpoint,
            _ if is_ordered && after.checkpoint().is_some_and(|it| is_at(it.position())) => self.checkpoint,
            Action::None => return None,
            _ => return self.start.filter(|&(place, _)| is_at(place)).map(|(_, pitch)| pitch),
        };
        self.undo = command.pitch;
        Some(pitch)
    }
}
