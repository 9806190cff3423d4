//! The rampbug fixes. A rampbug is a tiny false plane, at a seam between triangles, that stops or deflects
//! a surfer. Both fixes step a little away from the ramp and look again: a real obstacle is still there.

mod classic;
mod lift;

use glam::Vec3;

use crate::Event;
use crate::tick::Tick;

/// The cosine above which a normal continues the same ramp: 11.5°.
const SIMILAR_PLANE: f32 = 0.98;
/// A normal with less of a vertical part is a wall's, which nobody rides.
const WALL: f32 = 1.0 / 32.0;
/// In units. It must clear the slivers at seams, which reach about 0.06.
const NUDGE: f32 = 1.0 / 16.0;

impl Tick<'_> {
    fn report_nudge(&mut self, plane: Vec3, false_plane: Vec3) {
        self.scratch.events.push(Event::Nudge { position: self.state.position, plane, false_plane });
    }
}
