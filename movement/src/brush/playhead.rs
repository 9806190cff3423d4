//! Where a brush is on its timeline, for one player.

use serde::{Deserialize, Serialize};

use super::MovingBrush;
use crate::course::map_state::MapState;

/// A brush that something has started, stopped or turned round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u8; 8]", into = "[u8; 8]")]
pub(crate) struct Playhead {
    pub brush: u16,
    pub rate: i16,
    pub time: u32,
}

/// Fixed widths keep a full list within the state's share of a snapshot.
impl From<Playhead> for [u8; 8] {
    fn from(Playhead { brush, rate, time }: Playhead) -> Self {
        (u64::from(brush) | u64::from(rate as u16) << 16 | u64::from(time) << 32).to_le_bytes()
    }
}

impl From<[u8; 8]> for Playhead {
    fn from(bytes: [u8; 8]) -> Self {
        let bits = u64::from_le_bytes(bytes);
        Self { brush: bits as u16, rate: (bits >> 16) as i16, time: (bits >> 32) as u32 }
    }
}

impl MovingBrush {
    /// `brush` is this one's number.
    pub(crate) fn playhead(&self, brush: u16, switches: u128, map: &MapState) -> Playhead {
        let end = self.end();
        if let Some(&driven) = map.playheads.iter().find(|it| it.brush == brush) {
            // The state may have come from another version of the map.
            return Playhead { time: driven.time.min(end), ..driven };
        }
        if self.at_end.is_some_and(|switch| switch.is_on(switches)) {
            return Playhead { brush, rate: 0, time: end };
        }
        let run = map.clock.saturating_mul(self.start_rate as u64) / Self::FULL_RATE as u64;
        let time = run + u64::from(self.start_time);
        match self.loops_from {
            _ if time < u64::from(end) => Playhead { brush, rate: self.start_rate, time: time as u32 },
            Some(from) => {
                let time = from + ((time - u64::from(from)) % u64::from(end - from)) as u32;
                Playhead { brush, rate: self.start_rate, time }
            }
            None => Playhead { brush, rate: 0, time: end },
        }
    }

    /// The time after `micros` more. A driven brush ends its tick at a cue, so that one can stop it there.
    pub(super) fn advanced(&self, Playhead { rate, time, .. }: Playhead, micros: u32) -> u32 {
        let step = u64::from(micros) * u64::from(rate.unsigned_abs()) / Self::FULL_RATE as u64;
        let (step, end) = (step as u32, self.end());
        let wraps = self.loops_from.filter(|_| self.cues.is_empty());
        if rate > 0 {
            let time = self.loops_from.filter(|_| time >= end).unwrap_or(time.min(end));
            let next_cue = self.cues.iter().map(|cue| cue.time).find(|&cue| cue > time);
            match wraps {
                Some(from) if time + step > end => from + (time + step - end) % (end - from),
                _ => (time + step).min(next_cue.unwrap_or(end)),
            }
        } else if rate < 0 {
            let time = if time == 0 && self.loops_from == Some(0) { end } else { time.min(end) };
            let next_cue = self.cues.iter().map(|cue| cue.time).rfind(|&cue| cue < time);
            match wraps {
                Some(0) if step > time => end - (step - time) % end,
                _ => time.saturating_sub(step).max(next_cue.unwrap_or(0)),
            }
        } else {
            time
        }
    }

    /// Whether it can go no further the way it is going.
    pub(super) fn has_run_out(&self, Playhead { rate, time, .. }: Playhead) -> bool {
        if rate > 0 {
            time >= self.end() && self.loops_from.is_none()
        } else {
            time == 0 && self.loops_from != Some(0)
        }
    }

    /// Whether going on from a playhead `to` a time passed this time or arrived at it.
    pub(super) fn has_passed(&self, from: Playhead, to: u32, time: u32) -> bool {
        match (from.rate > 0, from.time.cmp(&to)) {
            (_, std::cmp::Ordering::Equal) => false,
            (true, std::cmp::Ordering::Less) => from.time < time && time <= to,
            (true, _) => from.time < time || self.loops_from.is_some_and(|start| start < time && time <= to),
            (false, std::cmp::Ordering::Greater) => to <= time && time < from.time,
            (false, _) => time < from.time || to <= time && time < self.end(),
        }
    }
}
