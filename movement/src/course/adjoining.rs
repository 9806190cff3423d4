//! Finds the ends that lie right beside their own start, where a finish would prove nothing.

use glam::Vec3;

use super::button::reaches;
use super::zone_info::ZoneInfo;
use crate::{Activation, Bounds, Convex, Rules, State, Trigger, World, Zone, ZoneKind};

/// In units: a gap no wider than two players, and no higher than one.
const GAP: Vec3 = Vec3::new(64.0, 64.0, 72.0);
/// In units: zones are often drawn a little way into the wall or floor between them.
const INSET: f32 = 16.0;
/// These bound the search on any map.
const MAX_STARTS: usize = 16;
const MAX_PIECES: usize = 8;

impl World {
    /// The ends at which a run counts only if it has passed a stage or a checkpoint zone.
    #[doc(hidden)]
    pub fn ends_beside_starts(&self) -> impl Iterator<Item = (Zone, &Trigger)> {
        self.zones.iter().filter(|info| info.is_beside_start).map(|info| (info.zone, self.trigger_of(info)))
    }

    pub(super) fn mark_ends_beside_starts(&self, zones: &mut [ZoneInfo], limit: usize) {
        let Some(rules) = Rules::preset("surf") else { return };
        let starts: Vec<_> = zones.iter().filter(|info| info.zone.kind == ZoneKind::Start).copied().collect();
        for end in zones.iter_mut().filter(|info| info.zone.kind == ZoneKind::End).take(limit) {
            let mut own = starts.iter().filter(|start| start.zone.track == end.zone.track).take(MAX_STARTS);
            end.is_beside_start = own.any(|start| self.adjoins(&rules, start, self.trigger_of(end)));
        }
    }

    fn adjoins(&self, rules: &Rules, start: &ZoneInfo, end: &Trigger) -> bool {
        let (trigger, feet) = (self.trigger_of(start), start.entrance.and_then(|it| it.floor));
        let is_near = |feet: Vec3, piece: &Convex| {
            let waist = feet + Vec3::Z * (rules.standing_height / 2.0);
            Bounds { min: waist - GAP, max: waist + GAP }.overlaps(piece.bounds)
                && self.leads_into(waist, piece)
        };
        match (trigger.wiring.activation, end.wiring.activation) {
            (_, Activation::Use) => {
                feet.map(|feet| feet + Vec3::Z * rules.standing_eyes).is_some_and(|eyes| {
                    reaches(eyes, end.bounds()) && self.shows_button(&State::default(), eyes, end.bounds())
                })
            }
            (Activation::Use, _) => feet.is_some_and(|feet| pieces(end).any(|piece| is_near(feet, piece))),
            _ => pieces(trigger).any(|from| pieces(end).any(|to| self.is_next_to(from, to))),
        }
    }

    fn is_next_to(&self, from: &Convex, to: &Convex) -> bool {
        let around = Bounds { min: from.bounds.min - GAP, max: from.bounds.max + GAP };
        let point = well_inside(from.bounds, to.bounds.centre());
        around.overlaps(to.bounds) && from.contains(point) && self.leads_into(point, to)
    }

    /// Whether there is a clear line to the near side of a volume.
    fn leads_into(&self, from: Vec3, volume: &Convex) -> bool {
        let to = well_inside(volume.bounds, from);
        volume.contains(to) && (to == from || self.ray(from, to - from).is_none())
    }
}

fn pieces(trigger: &Trigger) -> impl Iterator<Item = &Convex> {
    trigger.volumes.iter().take(MAX_PIECES)
}

/// The point nearest to `towards` that is not at the edge.
fn well_inside(bounds: Bounds, towards: Vec3) -> Vec3 {
    towards.max((bounds.min + INSET).min(bounds.centre())).min((bounds.max - INSET).max(bounds.centre()))
}
