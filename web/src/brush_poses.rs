//! Where the moving brushes are drawn. They are blended between two ticks as the camera is, so that a floor stays
//! still under its rider.

use glam::{Mat3, Vec3};
use surfd_movement::{BrushPose, State, Step, World};

/// In units, and as a sine. A brush that changes by more in a tick has jumped.
const MAX_MOVE: f32 = 128.0;
const MAX_TURN: f32 = 0.7;

/// The rows of a matrix that takes a vertex from its place in the map file.
pub type Rows = [[f32; 4]; 3];
pub const STILL: Rows = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];

/// The player at either end of the newest tick.
#[derive(Default)]
pub struct BrushPoses([State; 2]);

impl BrushPoses {
    pub fn at(state: State) -> Self {
        Self([state; 2])
    }

    pub fn follow(&mut self, step: &Step) {
        self.0 = [*step.before, *step.after];
    }

    /// Fills `rows`, of which the first is for all that stays still. `share` runs from 0 to 1 through the tick.
    pub fn write(&self, world: &World, share: f32, rows: &mut [Rows]) {
        let poses = (0..).map(|brush| self.0.each_ref().map(|it| world.brush_pose(it, brush)));
        for (rows, poses) in rows.iter_mut().skip(1).zip(poses) {
            *rows = blend(poses, share);
        }
    }
}

fn blend([from, to]: [BrushPose; 2], share: f32) -> Rows {
    let [turned, turning] = [from, to].map(|pose| pose.rotation.unwrap_or(Mat3::IDENTITY));
    let has_jumped = from.offset.distance(to.offset) > MAX_MOVE || !turned.abs_diff_eq(turning, MAX_TURN);
    let share = if has_jumped { 1.0 } else { share };
    let rotation = turned + (turning - turned) * share;
    let shift: Vec3 = to.pivot - rotation * to.pivot + from.offset.lerp(to.offset, share);
    [0, 1, 2].map(|row| rotation.row(row).extend(shift[row]).to_array())
}

#[cfg(test)]
mod tests {
    use glam::Vec4;
    use surfd_movement::*;

    use super::*;
    use crate::camera::Camera;

    #[test]
    fn a_floor_that_rises_and_turns_stays_still_in_its_riders_view() {
        let mut deck = MeshData::default();
        let shape = Polyhedron::cuboid([-200.0, -200.0, -16.0].into(), [200.0, 200.0, 0.0].into()).unwrap();
        deck.push_solid(&shape, Owner::WORLD, Surface::empty());
        let last = Keyframe { time: 4_000_000, offset: Vec3::Z * 1200.0, turn: Vec3::Y * 240.0 };
        let mut extras = WorldExtras::default();
        extras.brushes.push(MovingBrush {
            geometry: Geometry::Mesh(deck),
            keys: vec![Keyframe::default(), last],
            start_rate: MovingBrush::FULL_RATE,
            ..MovingBrush::default()
        });
        let (world, rules) =
            (&World::with_extras(&WorldData::default(), &extras), &Rules::preset("surf").unwrap());
        let (mut camera, mut poses, mut mover) = (Camera::default(), BrushPoses::default(), Mover::new());
        let (mut state, mut seen) = (State::new(Vec3::new(100.0, 0.0, 8.0), Vec3::ZERO, false), Vec::new());
        for _ in 0..128 {
            let (before, command) = (&{ state }, &Command::default());
            let events = mover.step(world, rules, &mut state, command);
            let step = Step { world, rules, before, command, after: &state, events };
            camera.follow(&step);
            poses.follow(&step);
            seen.extend([0.0, 0.4, 0.8].map(|share| {
                let mut rows = [Rows::default(); 2];
                poses.write(world, share, &mut rows);
                let corner = rows[1].map(|row| Vec4::from(row).dot(Vec4::new(200.0, 200.0, 0.0, 1.0)));
                let yaw = angle_to_degrees(state.yaw_offset) - camera.turn_to_come(share);
                Mat3::from_rotation_z(-yaw.to_radians() as f32)
                    * (Vec3::from(corner) - camera.eyes(share).unwrap())
            }));
        }
        let (settled, last) = (&seen[200..], seen[seen.len() - 1]);
        assert!(state.position.z > 500.0 && (last.z + rules.standing_eyes).abs() < 0.5, "{last}");
        assert!(settled.iter().all(|corner| corner.distance(last) < 0.1), "{settled:?}");
    }
}
