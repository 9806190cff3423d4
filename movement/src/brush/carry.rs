//! Takes the player along with the brushes that have just moved: the one stood on, and any that runs into them.
//! Velocity is left alone, as in both engines.

use glam::Vec3;
use tinyvec::ArrayVec;

use super::pose::BrushPose;
use super::run::Due;
use super::shape_and_triangle;
use crate::collision::obstacles::Obstacles;
use crate::collision::region::Region;
use crate::collision::sweep::{Motion, REST_GAP};
use crate::course::map_state::MapState;
use crate::ground::GROUND_REACH;
use crate::math::max;
use crate::slide::clip;
use crate::tick::Tick;
use crate::{Bounds, angle_from_degrees};

/// Enough to get clear of a corner between three faces.
const TRIES: usize = 4;

/// One shape's change of pose in this tick.
#[derive(Clone, Copy, Default)]
struct Move {
    shape: usize,
    from: BrushPose,
    to: BrushPose,
    /// It vanished and appeared, and so takes nobody along.
    is_jump: bool,
    is_ground: bool,
    has_pushed: bool,
}

/// Any more that are near the player block, rather than push.
type Moves = ArrayVec<[Move; 8]>;

impl Tick<'_> {
    #[inline]
    pub(super) fn is_near_a_brush(&mut self) -> bool {
        let around = self.surroundings(Region::at(self.state.position));
        self.scratch.shapes.any(&self.world.shapes.index, around, || self.state.velocity * self.dt)
    }

    /// False, with the player left in place and the blocked brushes' routines `due`, if there is no room.
    #[inline(never)]
    pub(super) fn carry(&mut self, before: &MapState, due: &mut Due) -> bool {
        let hull = self.hull();
        let around = Bounds::swept(self.state.position + hull.offset, hull.half + GROUND_REACH, Vec3::ZERO);
        let (start, mut moves) = (self.state.position, self.find_moves(around, before));
        if moves.is_empty() {
            return true;
        }
        let ground = moves.iter().copied().find(|it| it.is_ground && !it.is_jump);
        if let Some(ground) = ground {
            // A GoldSrc hull turns as a whole, with the player a point in it.
            let anchor = if self.world.is_expanded() { start + self.hull().offset } else { start };
            self.shift(&moves, ground.from.displacement(&ground.to, anchor));
        }
        for _ in 0..TRIES {
            if !self.give_way(start, &mut moves) {
                break;
            }
        }
        self.restore_gaps(&mut moves);

        let (stance, end) = (self.state.stance(), self.state.position);
        if self.is_solid(stance, end) || moves.iter().any(|it| self.has_crossed(it, start)) {
            let earlier = Obstacles { map: before, ..self.obstacles() };
            // One who was stuck already would hold the map up for good.
            if !earlier.is_solid(start + hull.offset, hull.half) {
                self.state.position = start;
                let blocked = moves.iter().filter(|it| it.has_pushed || it.is_ground);
                let brushes = blocked.map(|it| usize::from(self.world.shapes.items[it.shape].brush));
                due.extend(brushes.filter_map(|at| self.world.extras.brushes[at].blocked));
                return false;
            }
        }
        if let Some(Move { from, to, .. }) = ground {
            let [from, to] = [from, to].map(|pose| angle_from_degrees(pose.yaw.into()));
            self.state.yaw_offset = self.state.yaw_offset.wrapping_add(to.wrapping_sub(from));
        }
        true
    }

    /// In the order of their shapes, whatever the index's is.
    fn find_moves(&self, around: Bounds, before: &MapState) -> Moves {
        let (now, mut moves) = (self.obstacles(), Moves::new());
        let earlier = Obstacles { map: before, ..now };
        self.world.shapes.index.for_each(around, |shape| {
            let (brush, bounds) =
                (self.world.shapes.items[shape].brush, self.world.shapes.items[shape].bounds);
            let (from, to) = (earlier.pose(brush), now.pose(brush));
            let place = moves.partition_point(|other| other.shape < shape);
            if from == to
                || place == moves.capacity()
                || !from.around(bounds).union(to.around(bounds)).overlaps(around)
            {
                return;
            }
            let is_jump = earlier.chain(brush).zip(now.chain(brush)).any(|((brush, from), (_, to))| {
                let mut jumps = brush.keys.windows(2).filter(|pair| pair[0].time == pair[1].time);
                jumps.any(|pair| brush.has_passed(from, to.time, pair[0].time))
            });
            let is_ground = self.state.ground_brush() == Some(brush);
            moves.truncate(moves.capacity() - 1);
            moves.insert(place, Move { shape, from, to, is_jump, is_ground, has_pushed: false });
        });
        moves
    }

    /// Sweeps the player as each brush sees them move, so that no speed takes a brush through them. False if none
    /// was met.
    fn give_way(&mut self, start: Vec3, moves: &mut Moves) -> bool {
        let (hull, mut was_met) = (self.hull(), false);
        let first = start + hull.offset;
        for index in 0..moves.len() {
            let Move { shape, from, to, is_jump, .. } = moves[index];
            let moved = self.state.position - start;
            let delta = moved + to.displacement(&from, first + moved);
            let motion = Motion::new(first, hull.half, delta, hull.revision);
            let Some(hit) = self.obstacles().sweep_shape(shape, &from, &motion).filter(|_| !is_jump) else {
                continue;
            };
            let lack = |share: f32| max(0.0, REST_GAP - hit.gap - hit.normal.dot(delta) * share);
            let normal = to.turn(from.inverse().turn(hit.normal));
            // The engines drag a player along with what pushes them. A second push must not undo the first.
            let push = if moved == Vec3::ZERO {
                let contact = delta * hit.fraction;
                contact + from.displacement(&to, first + contact) + normal * lack(hit.fraction)
            } else {
                normal * lack(1.0)
            };
            (moves[index].has_pushed, was_met) = (true, true);
            self.shift(moves, push);
        }
        was_met
    }

    /// A box does not turn with a brush, so its corners dig in. Rounding also wears the gap away.
    fn restore_gaps(&mut self, moves: &mut Moves) {
        for _ in 0..TRIES {
            let mut deepest: Option<(f32, u32, Vec3, usize)> = None;
            self.for_each_near(self.state.stance(), self.state.position, REST_GAP / 2.0, |triangle, near| {
                if let Some(index) = move_of(moves, triangle).filter(|&index| !moves[index].is_jump)
                    && deepest.is_none_or(|(gap, other, ..)| (near.gap, triangle) < (gap, other))
                {
                    deepest = Some((near.gap, triangle, near.axis, index));
                }
            });
            let Some((gap, _, axis, index)) = deepest else { return };
            moves[index].has_pushed = true;
            self.shift(moves, axis * (REST_GAP - gap));
        }
    }

    /// Slides the player along all that stood still.
    fn shift(&mut self, moves: &Moves, mut delta: Vec3) {
        for _ in 0..TRIES {
            self.scratch.sweeps += 1;
            let first =
                self.first_where(self.state.position, delta, |hit| move_of(moves, hit.triangle).is_none());
            self.state.position += delta * first.map_or(1.0, |hit| hit.fraction);
            let Some(hit) = first else { return };
            delta = clip(delta * (1.0 - hit.fraction), hit.normal);
        }
    }

    /// Whether the middle of the player has gone through one of the brush's faces.
    fn has_crossed(&self, moved: &Move, start: Vec3) -> bool {
        let offset = self.hull().offset;
        let from = start + offset + moved.from.displacement(&moved.to, start + offset);
        let ray = Motion::ray(from, self.state.position + offset - from);
        !moved.is_jump && self.obstacles().sweep_shape(moved.shape, &moved.to, &ray).is_some()
    }
}

fn move_of(moves: &Moves, triangle: u32) -> Option<usize> {
    let (shape, _) = shape_and_triangle(triangle)?;
    moves.iter().position(|it| it.shape == shape)
}
