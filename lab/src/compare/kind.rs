//! What happens in a window, told from the recording so that surfd's own faults cannot hide one.

use serde::Serialize;
use surfd_movement::{Buttons, Rules};

use crate::recording::Frame;

// In units a second, within one tick.
const RISING: f32 = 100.0;
const BOOST: f32 = 100.0;
const BLOCKED: f32 = 50.0;
const DEFLECTED: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum Kind {
    /// None of the others.
    Air,
    Ramp,
    Wall,
    Ground,
    Jump,
    Duck,
    Ladder,
    Water,
    Teleport,
    Booster,
}

impl Kind {
    pub const ALL: [Self; 10] = {
        use Kind::*;
        [Air, Ramp, Wall, Ground, Jump, Duck, Ladder, Water, Teleport, Booster]
    };

    /// Those of one tick. Not every format marks ladders, so `climbs` says whether surfd's player is on one.
    pub fn of(
        before: &Frame,
        frame: &Frame,
        climbs: bool,
        rules: &Rules,
    ) -> impl Iterator<Item = Self> + use<> {
        let (from, to) = (before.velocity, frame.velocity);
        let jumps = frame.jumped || before.on_ground && frame.holds(Buttons::JUMP) && to.z > RISING;
        let climbs = climbs || frame.on_ladder;
        let is_held = frame.on_ground || before.on_ground || climbs || frame.in_water;
        let flies = !(is_held || frame.teleported || jumps || before.jumped);
        let is_deflected = (to.z - from.z + rules.gravity * rules.tick_seconds()).abs() > DEFLECTED
            && to.z.abs() < rules.max_velocity - DEFLECTED;
        let is_boosted = to.length() - from.length() > BOOST;
        let is_blocked = from.truncate().length() - to.truncate().length() > BLOCKED;
        let found = [
            (Self::Ramp, flies && is_deflected && !is_boosted),
            (Self::Wall, flies && !is_deflected && is_blocked),
            (Self::Ground, frame.on_ground),
            (Self::Jump, jumps),
            (Self::Duck, frame.ducked != before.ducked),
            (Self::Ladder, climbs),
            (Self::Water, frame.in_water),
            (Self::Teleport, frame.teleported),
            (Self::Booster, flies && is_boosted),
        ];
        found.into_iter().filter_map(|(kind, is_found)| is_found.then_some(kind))
    }

    pub fn name(self) -> &'static str {
        ["air", "ramp", "wall", "ground", "jump", "duck", "ladder", "water", "teleport", "booster"]
            [self as usize]
    }
}

impl From<Kind> for &str {
    fn from(kind: Kind) -> Self {
        kind.name()
    }
}
