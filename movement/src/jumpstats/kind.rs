//! Names a jump by how it left the ground, and by the flight before it.

use serde::Serialize;

use super::Step;
use crate::collision::sweep::REST_GAP;
use crate::{Buttons, Engine};

/// A jump this soon after a landing is a hop.
pub(super) const HOP_SECONDS: f32 = 0.0501;
/// A double duck needs a press and a release, so its chain is allowed longer on the ground.
const COUNT_SECONDS: f32 = 0.1001;
/// In units: the deepest drop before a weird jump.
const WEIRD_DROP: f32 = 64.0;
/// In units: two heights this close are level.
pub(super) const LEVEL: f32 = REST_GAP * 1.01;

/// The kinds from `HighJump` on are CS 1.6's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum JumpKind {
    LongJump,
    Bhop,
    MultiBhop,
    WeirdJump,
    LadderJump,
    LadderHop,
    Jumpbug,
    Fall,
    #[default]
    Other,
    HighJump,
    CountJump,
    DoubleCountJump,
    MultiCountJump,
    DropCountJump,
    StandUpBhop,
    DuckBhop,
    DropBhop,
}

/// How a flight began.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Origin {
    pub kind: JumpKind,
    /// The flight is the last of this many double ducks in a row.
    pub double_ducks: u8,
    /// They began on landing from a drop.
    pub after_drop: bool,
}

/// What the last flight leaves for naming the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct History {
    /// `None` when no flight led here.
    pub origin: Option<Origin>,
    pub offset: f32,
    /// The player stood up on the way down.
    pub stood_up: bool,
    pub seconds_on_ground: f32,
}

impl History {
    pub fn classify(&self, step: &Step, jumped: bool) -> Origin {
        let Step { before, after, .. } = *step;
        let within = |seconds| self.origin.filter(|_| self.seconds_on_ground <= seconds);
        let is_lifted = after.position.z - before.position.z > 9.0 && after.velocity.z <= 0.0;
        if !jumped && before.ducking_ns.is_some() && is_lifted {
            let chain = within(COUNT_SECONDS);
            return Origin {
                kind: JumpKind::Fall,
                double_ducks: chain.map_or(0, |last| last.double_ducks).saturating_add(1),
                after_drop: chain.is_some_and(|last| last.after_drop || self.offset < -LEVEL),
            };
        }
        let count = within(COUNT_SECONDS).filter(|last| last.double_ducks > 0);
        let kind = match (jumped, before.on_ladder) {
            (true, true) => JumpKind::LadderHop,
            (false, true) if step.command.buttons.contains(Buttons::JUMP) => JumpKind::Other,
            (false, true) => JumpKind::LadderJump,
            (false, false) => JumpKind::Fall,
            (true, false) => match (count, within(HOP_SECONDS)) {
                (Some(last), _) => self.count_jump(last),
                (None, Some(last)) => self.hop(last.kind, step),
                (None, None) => JumpKind::LongJump,
            },
        };
        Origin { kind, ..Origin::default() }
    }

    fn count_jump(&self, last: Origin) -> JumpKind {
        match last.double_ducks {
            _ if last.after_drop || self.offset < -LEVEL => JumpKind::DropCountJump,
            1 => JumpKind::CountJump,
            2 => JumpKind::DoubleCountJump,
            _ => JumpKind::MultiCountJump,
        }
    }

    fn hop(&self, last: JumpKind, step: &Step) -> JumpKind {
        use JumpKind::*;
        let Step { before, after, .. } = *step;
        let is_goldsrc = step.rules.engine == Engine::GoldSrc;
        match last {
            LongJump | HighJump if !before.on_ground && before.ducked && !after.ducked => Jumpbug,
            Fall if (-WEIRD_DROP - LEVEL..-LEVEL).contains(&self.offset) => WeirdJump,
            Fall => Other,
            _ if is_goldsrc && self.offset < -LEVEL => DropBhop,
            _ if self.offset.abs() > LEVEL => Other,
            _ if is_goldsrc && before.ducked && after.ducked => DuckBhop,
            _ if is_goldsrc && self.stood_up => StandUpBhop,
            Bhop | MultiBhop | StandUpBhop | DuckBhop => MultiBhop,
            LongJump | HighJump => Bhop,
            _ if is_goldsrc => Bhop,
            _ => Other,
        }
    }
}
