//! Grades a distance, by the tables that each game's players know: cs2kz's, gokz's and uq_jumpstats' defaults.

use serde::Serialize;

use super::JumpKind::{self, *};
use crate::rules::GokzMode;
use crate::{Engine, Rules};

/// In units: no honest jump is longer.
const LONGEST: f32 = 500.0;
/// Stock CS2's. With more, the longer tables apply.
const VANILLA_AIR_ACCELERATE: f32 = 12.0;

/// The first six are for Source rules, and the other five for GoldSrc's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum JumpTier {
    Meh,
    Impressive,
    Perfect,
    Godlike,
    Ownage,
    Wrecker,
    Good,
    Pro,
    Holy,
    Leet,
    God,
}

impl JumpTier {
    #[doc(hidden)]
    pub fn of(rules: &Rules, kind: JumpKind, distance: f32) -> Option<Self> {
        use JumpTier::*;
        let (tiers, lowest): (&[Self], _) = match rules.engine {
            Engine::GoldSrc => (&[Good, Pro, Holy, Leet, God], goldsrc(kind)),
            Engine::Source => (&[Meh, Impressive, Perfect, Godlike, Ownage, Wrecker], source(rules, kind)),
        };
        let reached = tiers.iter().zip(lowest).rfind(|&(_, &lowest)| distance >= f32::from(lowest));
        reached.filter(|_| distance <= LONGEST).map(|(&tier, _)| tier)
    }
}

fn goldsrc(kind: JumpKind) -> &'static [u16] {
    match kind {
        LongJump | HighJump => &[240, 245, 250, 253, 255],
        CountJump | DoubleCountJump | MultiCountJump => &[250, 255, 260, 265, 267],
        Bhop | MultiBhop | StandUpBhop => &[230, 235, 240, 245, 247],
        WeirdJump => &[255, 260, 265, 270, 272],
        LadderJump => &[150, 160, 170, 180, 190],
        _ => &[],
    }
}

fn gokz(mode: GokzMode, kind: JumpKind) -> &'static [u16] {
    match (mode, kind) {
        (GokzMode::Vanilla, LongJump | HighJump) => &[210, 235, 240, 245, 248, 250],
        (GokzMode::Vanilla, _) => &[],
        (GokzMode::KzTimer, Bhop | MultiBhop | Jumpbug) => &[215, 340, 345, 350, 355, 357],
        (GokzMode::KzTimer, WeirdJump) => &[215, 300, 305, 310, 318, 320],
        (_, LongJump | HighJump | Bhop | MultiBhop | Jumpbug) => &[215, 265, 270, 275, 280, 282],
        (_, LadderJump) => &[100, 160, 170, 180, 190, 197],
        _ => &[],
    }
}

fn source(rules: &Rules, kind: JumpKind) -> &'static [u16] {
    if rules.csgo_movement {
        return gokz(rules.gokz, kind);
    }
    let is_vanilla = rules.air_accelerate <= VANILLA_AIR_ACCELERATE;
    match kind {
        LongJump | HighJump if is_vanilla => &[215, 230, 235, 240, 245, 248],
        _ if is_vanilla => &[],
        LongJump | HighJump => &[217, 265, 270, 275, 280, 284],
        Bhop | MultiBhop | WeirdJump | Jumpbug => &[217, 275, 280, 287, 292, 295],
        LadderJump => &[120, 160, 170, 180, 190, 200],
        LadderHop => &[217, 260, 265, 270, 275, 278],
        _ => &[],
    }
}
