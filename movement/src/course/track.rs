//! Which track's zones a player heeds.

use super::zone_info::ZoneInfo;
use crate::tick::Tick;
use crate::{Effect, Revision, Rules, Trigger, World, ZoneKind};

impl World {
    /// False for a respawn or teleport zone of another track.
    #[inline]
    pub(super) fn acts_on_track(&self, rules: &Rules, index: u16, trigger: &Trigger, track: u8) -> bool {
        let properties = self.properties(rules, index);
        match trigger.effect {
            Effect::Zone(zone) if zone.kind == ZoneKind::Respawn && rules.revision >= Revision::R3 => {
                zone.track == track || properties.is_some_and(|it| it.every_track)
            }
            _ => properties.and_then(|it| it.track).is_none_or(|own| own == track),
        }
    }
}

impl Tick<'_> {
    /// Of the starts that the player is at, the one that counts. Where tracks share a start, the player stays
    /// on their own.
    pub(super) fn choose_start<'a>(
        &self,
        starts: impl Iterator<Item = &'a ZoneInfo>,
    ) -> Option<&'a ZoneInfo> {
        let track = self.state.timer.track;
        starts
            .filter(|start| start.zone.track == track || self.may_change_track_at(start))
            .min_by_key(|start| (start.zone.track != track, start.zone.track))
    }

    /// A run gives way only to what the player plainly means: a press, or coming to rest in a void run.
    fn may_change_track_at(&self, start: &ZoneInfo) -> bool {
        let state = &*self.state;
        !state.timer.running
            || self.is_button(start) && !state.is_guarded()
            || !state.timer.counts() && state.on_ground && state.velocity.length_squared() == 0.0
    }
}
