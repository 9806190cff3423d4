//! Finds which frame a command was written with. Timers have moved their recording from before the player's move
//! to after it without changing their files' version.

use glam::Vec2;
use surfd_movement::{Command, Rules};

use super::Frame;

/// In units a second: what rounding does to a velocity that comes from positions.
const TOLERANCE: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum InputOrder {
    /// With the position that it led to.
    Together,
    /// Its keys are a frame before that, and its view is not.
    KeysEarly,
    AllEarly,
}

impl InputOrder {
    fn command(self, before: &Frame, frame: &Frame) -> Command {
        let Command { pitch, yaw, fine_yaw, .. } = frame.command;
        match self {
            Self::Together => frame.command,
            Self::KeysEarly => Command { pitch, yaw, fine_yaw, ..before.command },
            Self::AllEarly => before.command,
        }
    }

    /// A strafe leaves the speed along the wish at exactly the cap, but only for the command that was run.
    fn strafes(self, frames: &[Frame], rules: &Rules) -> usize {
        let fits = |[before, frame]: &[Frame; 2]| {
            let command = self.command(before, frame);
            let keys = Vec2::new(command.forward.into(), -f32::from(command.side)).try_normalize()?;
            let wish = Vec2::from_angle(command.yaw_degrees().to_radians() as f32).rotate(keys);
            let velocity = (frame.position? - before.position?).truncate() / rules.tick_seconds();
            ((velocity.dot(wish) - rules.air_wish_speed).abs() < TOLERANCE).then_some(())
        };
        frames.array_windows().filter_map(fits).count()
    }
}

/// Gives each frame the command that led to it, and says so if any had to move.
pub fn align(frames: &mut [Frame], likeliest: InputOrder, rules: &Rules) -> Option<String> {
    // The last wins a tie.
    let orders = [InputOrder::AllEarly, InputOrder::KeysEarly, InputOrder::Together, likeliest];
    let order = orders.into_iter().max_by_key(|order| order.strafes(frames, rules))?;
    for number in (1..frames.len()).rev() {
        frames[number].command = order.command(&frames[number - 1], &frames[number]);
    }
    match order {
        InputOrder::Together => None,
        InputOrder::KeysEarly => {
            Some("by its strafes, each frame has the next tick's keys, and is read so".into())
        }
        InputOrder::AllEarly => {
            Some("by its strafes, each frame has the next tick's command, and is read so".into())
        }
    }
}
