//! What a player asks for by typing.

use serde::{Deserialize, Serialize};

/// Something that a player asks for once, as with `!r`. It travels in the command, so it is predicted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    #[default]
    None,
    /// Back to the start of the current track, at rest, with the timer cleared.
    Restart,
    /// To the start of a track: 0 is the main course, and bonuses count from 1.
    Track(u8),
    /// To a stage of the current track, for practice.
    Stage(u8),
    /// Back to the start of the current stage, with the timer running on.
    RestartStage,
    GoToEnd,
    Stop,
    /// Pauses or resumes.
    Pause,
    /// Switches noclip on or off.
    Noclip,
    Checkpoint,
    /// To the checkpoint.
    Teleport,
    /// To where the last teleport began.
    Undo,
    SaveLocation,
    /// Makes restarts lead here.
    SetStart,
    ClearStart,
    /// Switches on or off the refusal of whatever would spoil a run that counts.
    Safeguard,
}

/// The actions without a number, in the order of their bytes, with their names.
const PLAIN: [(Action, &[&str]); 14] = [
    (Action::None, &[]),
    (Action::Restart, &["restart", "r"]),
    (Action::RestartStage, &["back", "rs", "stuck"]),
    (Action::GoToEnd, &["end"]),
    (Action::Stop, &["stop"]),
    (Action::Pause, &["pause", "unpause", "resume"]),
    (Action::Noclip, &["noclip", "nc"]),
    (Action::Checkpoint, &["checkpoint", "cp"]),
    (Action::Teleport, &["teleport", "tp", "gocheck"]),
    (Action::Undo, &["undo"]),
    (Action::SaveLocation, &["saveloc"]),
    (Action::SetStart, &["setstart", "ssp"]),
    (Action::ClearStart, &["clearstart", "csp"]),
    (Action::Safeguard, &["safeguard"]),
];
const FIRST_TRACK: u8 = 32;
const FIRST_STAGE: u8 = 144;

impl Action {
    /// The highest track or stage that can be asked for. All higher ones share a byte, and are refused.
    #[doc(hidden)]
    pub const MAX_NUMBER: u8 = 110;

    #[inline]
    pub fn to_byte(self) -> u8 {
        match self {
            Self::None => 0,
            Self::Track(number) => FIRST_TRACK + number.min(Self::MAX_NUMBER + 1),
            Self::Stage(number) => FIRST_STAGE + number.min(Self::MAX_NUMBER + 1),
            _ => PLAIN.iter().position(|(action, _)| *action == self).unwrap_or(0) as u8,
        }
    }

    pub fn from_byte(byte: u8) -> Option<Self> {
        match byte {
            FIRST_STAGE.. => Some(Self::Stage(byte - FIRST_STAGE)),
            FIRST_TRACK.. => Some(Self::Track(byte - FIRST_TRACK)),
            _ => PLAIN.get(usize::from(byte)).map(|(action, _)| *action),
        }
    }

    /// The action that a chat command stands for, given without its prefix: `r`, `bonus 2`.
    pub fn from_name(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let (name, argument, None) = (words.next()?, words.next(), words.next()) else { return None };
        let is_any = |names: &[&str]| names.iter().any(|known| name.eq_ignore_ascii_case(known));
        let number =
            |word: &str| word.parse::<u32>().ok().map(|it| it.min(u32::from(Self::MAX_NUMBER) + 1) as u8);
        match argument {
            _ if is_any(&["bonus", "b"]) => argument.map_or(Some(1), number).map(Self::Track),
            Some(word) if is_any(&["stage"]) => number(word).map(Self::Stage),
            Some(_) => None,
            None if is_any(&["main", "m"]) => Some(Self::Track(0)),
            None => PLAIN.iter().find(|(_, names)| is_any(names)).map(|(action, _)| *action),
        }
    }

    /// The chat command for this action, under its own name and without its prefix.
    #[doc(hidden)]
    pub fn to_command(self) -> String {
        match self {
            Self::Track(0) => "main".into(),
            Self::Track(number) => format!("bonus {number}"),
            Self::Stage(number) => format!("stage {number}"),
            _ => PLAIN[usize::from(self.to_byte())].1.first().copied().unwrap_or_default().into(),
        }
    }

    /// The reverse of [`Action::to_command`]. It takes no alias: only a server knows what `cp` means there.
    #[doc(hidden)]
    pub fn from_command(text: &str) -> Option<Self> {
        Self::from_name(text).filter(|action| action.to_command().eq_ignore_ascii_case(text.trim()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_keeps_its_byte() {
        let actions: Vec<_> = (0..=255).filter_map(|byte| Some((byte, Action::from_byte(byte)?))).collect();
        assert_eq!(actions.len(), 14 + 2 * 112);
        assert!(actions.iter().all(|(byte, action)| action.to_byte() == *byte));
        assert_eq!(Action::from_byte(Action::Track(255).to_byte()), Some(Action::Track(111)));
    }

    #[test]
    fn names_take_any_case_and_only_the_arguments_that_fit() {
        for (text, action) in [
            (" R ", Some(Action::Restart)),
            ("b", Some(Action::Track(1))),
            ("Bonus  3", Some(Action::Track(3))),
            ("stage 999", Some(Action::Stage(111))),
            ("GoCheck", Some(Action::Teleport)),
            ("stage", None),
            ("stage -1", None),
            ("pause 2", None),
            ("b 1 2", None),
            ("", None),
        ] {
            assert_eq!(Action::from_name(text), action, "{text:?}");
        }
    }
}
