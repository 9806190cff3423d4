//! What the hands did during a flight.

use super::Step;
use crate::collision::sweep::REST_GAP;
use crate::{Buttons, Engine};

/// Times are in ticks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Technique {
    pub ticks: u32,
    pub strafes: u32,
    pub overlap: u32,
    pub dead_air: u32,
    degrees: f32,
    gaining: u32,
    judged: u32,
    /// What tells the present strafe from the next: the key, or the way that the view turns.
    strafe: (i16, i16),
}

impl Technique {
    /// `turn` is in degrees, and `gain` the change in level speed.
    pub fn add(&mut self, step: &Step, turn: f32, gain: f32) {
        let command = step.command;
        let keys = (command.forward.signum(), command.side.signum());
        let pairs = [Buttons::LEFT | Buttons::RIGHT, Buttons::FORWARD | Buttons::BACK];
        let overlaps = pairs.iter().any(|&pair| command.buttons.contains(pair));
        let has_key = keys != (0, 0) || overlaps;
        // CS 1.6's players count key presses and judge only ticks with a key; CS2's count turns and judge all.
        let (strafe, is_judged, least_gain) = match step.rules.engine {
            Engine::GoldSrc => ((keys.0.abs() + keys.1.abs() == 1).then_some(keys), has_key, 0.0),
            Engine::Source => (Some((i16::from(turn > 0.0), i16::from(turn < 0.0))), true, REST_GAP),
        };
        match strafe {
            Some(strafe) if turn != 0.0 && strafe != self.strafe => {
                (self.strafe, self.strafes) = (strafe, self.strafes.saturating_add(1));
            }
            Some(_) => {}
            None => self.strafe = (0, 0),
        }
        self.degrees += turn.abs();
        for (count, holds) in [
            (&mut self.ticks, true),
            (&mut self.overlap, overlaps),
            (&mut self.dead_air, !has_key),
            (&mut self.judged, is_judged),
            (&mut self.gaining, is_judged && gain > least_gain),
        ] {
            *count = count.saturating_add(holds.into());
        }
    }

    pub fn sync(&self) -> f32 {
        100.0 * self.gaining as f32 / self.judged.max(1) as f32
    }

    pub fn width(&self) -> f32 {
        self.degrees / self.strafes.max(1) as f32
    }
}
