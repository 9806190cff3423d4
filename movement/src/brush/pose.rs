//! Where a brush is in the world.

use glam::{Mat3, Vec3};

use super::{Keyframe, MovingBrush};
use crate::Bounds;
use crate::collision::obstacles::Obstacles;

/// Takes a point from where the map file places it to where it is now. It has no SIMD types, whose order of
/// operations depends on the target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BrushPose {
    pub pivot: Vec3,
    pub offset: Vec3,
    /// About the pivot, before the offset. Without one, a brush at rest keeps its vertices to the bit.
    pub rotation: Option<Mat3>,
    /// In degrees: how far it has turned the view of one who stands on it.
    pub yaw: f32,
}

/// The axes forward, left and up of pitch, yaw and roll in degrees.
fn axes(angles: Vec3) -> Mat3 {
    let [(sp, cp), (sy, cy), (sr, cr)] = angles.to_array().map(|degrees| match libm::fmodf(degrees, 360.0) {
        0.0 => (0.0, 1.0),
        degrees => libm::sincosf(degrees.to_radians()),
    });
    let (forward, left, up) = (Vec3::new(cy, sy, 0.0), Vec3::new(-sy, cy, 0.0), Vec3::Z);
    let (forward, up) = (forward * cp - up * sp, forward * sp + up * cp);
    Mat3::from_cols(forward, left * cr + up * sr, up * cr - left * sr)
}

impl BrushPose {
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.rotation.map_or(point, |rotation| self.pivot + rotation * (point - self.pivot)) + self.offset
    }

    pub fn turn(&self, direction: Vec3) -> Vec3 {
        self.rotation.map_or(direction, |rotation| rotation * direction)
    }

    pub(crate) fn inverse(&self) -> Self {
        let rotation = self.rotation.map(|rotation| rotation.transpose());
        Self { pivot: self.pivot + self.offset, offset: -self.offset, rotation, yaw: -self.yaw }
    }

    /// The box around `bounds` as they are placed.
    pub fn around(&self, bounds: Bounds) -> Bounds {
        let half = (bounds.max - bounds.min) / 2.0;
        let half = self.rotation.map_or(half, |rotation| rotation.abs() * half);
        Bounds::swept(self.place(bounds.centre()), half, Vec3::ZERO)
    }

    /// How far a change from this pose `to` another takes a point of the world. It is worked out near the pivot,
    /// so that rounding does not grow with the distance from the origin.
    pub(super) fn displacement(&self, to: &Self, point: Vec3) -> Vec3 {
        let arm = point - self.pivot - self.offset;
        let swing =
            if self.rotation == to.rotation { Vec3::ZERO } else { to.turn(self.inverse().turn(arm)) - arm };
        to.offset - self.offset + swing
    }

    /// This pose, taken along by a parent's.
    fn under(self, parent: &Self) -> Self {
        let origin = self.pivot + self.offset;
        let swing =
            parent.rotation.map_or(Vec3::ZERO, |it| it * (origin - parent.pivot) - (origin - parent.pivot));
        let rotation = match (parent.rotation, self.rotation) {
            (Some(outer), Some(inner)) => Some(outer * inner),
            (outer, inner) => outer.or(inner),
        };
        Self { offset: self.offset + parent.offset + swing, rotation, yaw: self.yaw + parent.yaw, ..self }
    }
}

impl MovingBrush {
    /// The keys on either side of a time, or the last one twice.
    fn span(&self, time: u32) -> [&Keyframe; 2] {
        let next = self.keys.partition_point(|key| key.time <= time);
        [&self.keys[next - 1], &self.keys[next.min(self.keys.len() - 1)]]
    }

    fn pose_at(&self, time: u32) -> BrushPose {
        let [from, to] = self.span(time);
        let share = (time - from.time) as f32 / (to.time - from.time).max(1) as f32;
        let turn = from.turn + (to.turn - from.turn) * share;
        let rotation = (turn != Vec3::ZERO).then(|| match self.angles {
            Vec3::ZERO => axes(turn),
            angles => axes(angles + turn) * axes(angles).transpose(),
        });
        let offset = from.offset + (to.offset - from.offset) * share;
        BrushPose { pivot: self.pivot, offset, rotation, yaw: turn.y }
    }

    /// In units a second. At a key, that of the stretch just covered.
    fn velocity_at(&self, time: u32, rate: i16) -> Vec3 {
        let [from, to] = self.span(time.saturating_sub(u32::from(rate > 0)));
        let per_second = f32::from(rate) / f32::from(Self::FULL_RATE) * 1e6;
        (to.offset - from.offset) * (per_second / (to.time - from.time).max(1) as f32)
    }
}

impl Obstacles<'_> {
    /// A brush, and then its parents. A number that the map does not have gives none.
    pub fn chain(&self, brush: u16) -> impl Iterator<Item = (&MovingBrush, super::playhead::Playhead)> {
        let at = |brush: u16| {
            let found = self.world.extras.brushes.get(usize::from(brush))?;
            Some((found, found.playhead(brush, self.switches, self.map)))
        };
        std::iter::successors(at(brush), move |(child, _)| at(child.parent?))
    }

    pub fn pose(&self, brush: u16) -> BrushPose {
        let poses = self.chain(brush).map(|(brush, playhead)| brush.pose_at(playhead.time));
        poses.reduce(|child, parent| child.under(&parent)).unwrap_or_default()
    }

    /// Without what spin adds, as in the engines.
    pub fn velocity(&self, brush: u16) -> Vec3 {
        self.chain(brush).fold(Vec3::ZERO, |inner, (brush, playhead)| {
            brush.pose_at(playhead.time).turn(inner) + brush.velocity_at(playhead.time, playhead.rate)
        })
    }

    pub fn is_moving(&self, brush: u16) -> bool {
        self.chain(brush).any(|(_, playhead)| playhead.rate != 0)
    }
}
