//! Where the eyes are between two ticks. Smoothing is for the view alone, and never feeds back.

use glam::Vec3;
use surfd_movement::{Buttons, Event, Rules, Stance, Step};

/// In seconds: the time in which a stair, a duck or a correction fades to a third.
const SETTLING: f32 = 0.06;
/// In units. A larger correction is shown as it is.
const MAX_SMOOTHED: f32 = 128.0;
/// In degrees, at the middle of a ledge-up.
const NOD: f32 = 9.0;
const LEAN: f32 = 3.0;

#[derive(Default)]
pub struct Camera {
    /// The eyes as drawn at either end of the newest tick.
    from: Vec3,
    to: Vec3,
    /// The true feet after that tick, and the count of teleports.
    last: Option<(Vec3, u8)>,
    /// How far a floor turned the view in that tick.
    turned: u16,
    /// The hands, and the seconds spent climbing.
    climb: Option<([Vec3; 2], f32)>,
}

impl Camera {
    pub fn follow(&mut self, step: &Step) {
        let Step { before, after, rules, command, .. } = *step;
        let dt = rules.tick_seconds();
        // On the ground the box shrinks late, and the view should answer the key.
        let is_low = after.ducked || (after.on_ground && command.buttons.contains(Buttons::DUCK));
        let eyes =
            after.position + Vec3::Z * rules.eyes(if is_low { Stance::Ducked } else { Stance::Standing });
        let is_walk = before.teleports == after.teleports;
        self.turned = if is_walk { after.yaw_offset.wrapping_sub(before.yaw_offset) } else { 0 };
        match self.last.replace((after.position, after.teleports)) {
            Some((feet, teleports))
                if teleports == after.teleports && feet.distance(before.position) < MAX_SMOOTHED =>
            {
                // A lift is no stair.
                let carried = carried(step);
                let mut moved = after.position - before.position - carried;
                let is_stair =
                    before.on_ground && after.on_ground && moved.z.abs() > moved.truncate().length();
                if is_stair || before.ducked != after.ducked {
                    moved.z = after.velocity.z * dt;
                }
                let behind = self.to + moved + carried - eyes;
                (self.from, self.to) = (self.to, eyes + behind * (-dt / SETTLING).exp());
            }
            _ => (self.from, self.to) = (eyes, eyes),
        }
        let grabbed = step.events.iter().find_map(|event| match event {
            Event::LedgeUp { hands, .. } => Some((*hands, 0.0)),
            _ => None,
        });
        let climb = grabbed.or(self.climb.map(|(hands, seconds)| (hands, seconds + dt)));
        self.climb = climb.filter(|_| after.is_climbing_ledge());
    }

    /// `share` runs from 0 to 1 through the newest tick.
    pub fn eyes(&self, share: f32) -> Option<Vec3> {
        self.last.map(|_| self.from.lerp(self.to, share))
    }

    /// In degrees: the part of a floor's turn in the newest tick that is not to be shown yet.
    pub fn turn_to_come(&self, share: f32) -> f64 {
        f64::from(self.turned.cast_signed()) * 360.0 / 65536.0 * f64::from(1.0 - share)
    }

    pub fn hands(&self) -> Option<[Vec3; 2]> {
        self.climb.map(|(hands, _)| hands)
    }

    /// Pitch and roll to add, in degrees: the head looks down at the hands as the body passes over them.
    pub fn sway(&self, rules: &Rules, share: f32) -> (f32, f32) {
        let seconds = self.climb.map_or(0.0, |(_, seconds)| seconds + share * rules.tick_seconds());
        let swing = (std::f32::consts::PI * (seconds / rules.ledge.seconds).min(1.0)).sin().powi(2);
        (NOD * swing, LEAN * swing)
    }
}

/// How far the floor took the player.
fn carried(&Step { world, before, after, .. }: &Step) -> Vec3 {
    before.ground_brush().map_or(Vec3::ZERO, |brush| {
        let [from, to] = [before, after].map(|state| world.brush_pose(state, brush));
        let arm = before.position - from.pivot - from.offset;
        to.place(from.pivot + from.rotation.map_or(arm, |it| it.transpose() * arm)) - before.position
    })
}

#[cfg(test)]
mod tests {
    use surfd_movement::{Command, State, World, WorldData};

    use super::*;

    /// The height of the feet as drawn, for a player who walks through these heights and counts of teleports.
    fn drawn(path: &[(f32, u8)]) -> Vec<f32> {
        let (world, rules) = (&World::new(&WorldData::default()), &Rules::preset("surf").unwrap());
        let (mut camera, mut state) = (Camera::default(), State::default());
        state.on_ground = true;
        let walk = |&(z, teleports): &(f32, u8)| {
            let before = &{ state };
            (state.position, state.teleports) = (Vec3::new(state.position.x + 4.0, 0.0, z), teleports);
            camera.follow(&Step {
                world,
                rules,
                before,
                command: &Command::default(),
                after: &state,
                events: &[],
            });
            camera.eyes(1.0).unwrap().z - rules.standing_eyes
        };
        path.iter().map(walk).collect()
    }

    #[test]
    fn a_stair_is_eased_but_a_slope_and_a_teleport_are_not() {
        let stair = drawn(&[[(0.0, 0)].as_slice(), &[(18.0, 0); 30]].concat());
        assert!(stair[1] < 6.0 && stair.is_sorted() && stair[30] > 17.9, "{stair:?}");
        assert_eq!(drawn(&[(0.0, 0), (2.0, 0), (4.0, 0), (22.0, 1)]), [0.0, 2.0, 4.0, 22.0]);
    }
}
