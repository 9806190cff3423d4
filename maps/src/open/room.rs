//! Warns of zones that no player can be in, as when a zone file is for another game's map of the same name.

use glam::{UVec3, Vec3};
use surfd_movement::{Activation, Bounds, Rules, Stance, Trigger, World, ZoneKind};

use crate::Map;
use crate::notes::{Notes, Remark};

/// Places tried along each axis of a zone: a few first, and then as many as a search can afford.
const GRIDS: [u32; 2] = [3, 24];
/// The search ends after this many zones have needed the finer grid.
const MAX_SEARCHES: usize = 32;

pub enum ZonesFit {
    Yes,
    No,
}

pub fn note(map: &Map, world: &World, notes: &Notes) -> ZonesFit {
    let (Some(rules), Some(bounds)) = (Rules::preset(map.default_mode()), map.bounds()) else {
        return ZonesFit::Yes;
    };
    let mut space = Space { world, rules, bounds, is_sealed: false };
    space.is_sealed = map.world.spawns.first().is_some_and(|it| space.is_enclosed(it.position + Vec3::Z));
    // Nothing is lost by a respawn zone in a wall.
    let is_needed =
        |kind| matches!(kind, ZoneKind::Start | ZoneKind::End | ZoneKind::Stage | ZoneKind::Checkpoint);
    let zones = || {
        world.zones().filter(|(zone, it)| is_needed(zone.kind) && it.wiring.activation == Activation::Touch)
    };
    let doubtful = zones().filter(|(_, trigger)| !space.has_room(trigger, GRIDS[0])).take(MAX_SEARCHES);
    let mut fit = ZonesFit::Yes;
    for (zone, trigger) in doubtful.filter(|(_, trigger)| !space.has_room(trigger, GRIDS[1])) {
        let (kind, place) = (format!("{:?}", zone.kind).to_lowercase(), trigger.bounds().centre());
        let number = if zone.number == 0 { String::new() } else { format!(" {}", zone.number) };
        notes.say_at(
            place,
            format!("the {kind}{number} of track {} at {place:.0} {}", zone.track, Remark::NO_ROOM),
        );
        fit = ZonesFit::No;
    }
    fit
}

struct Space<'a> {
    world: &'a World,
    rules: Rules,
    bounds: Bounds,
    /// Whether players are walled in, as in every compiled map, so that all that is open to them is too.
    is_sealed: bool,
}

impl Space<'_> {
    /// Whether a ducked player can touch the zone from one of a grid of places.
    fn has_room(&self, zone: &Trigger, grid: u32) -> bool {
        let Bounds { min, max } = zone.bounds();
        let reach = Vec3::new(Rules::HALF_WIDTH, Rules::HALF_WIDTH, 0.0) - 1.0;
        let (low, high) = (min - reach.with_z(self.rules.ducked_height - 1.0), max + reach);
        let places = (0..grid.pow(3)).map(|at| UVec3::new(at % grid, at / grid % grid, at / grid / grid));
        // From the top, since zones stand on floors.
        places.map(|at| high + (low - high) * at.as_vec3() / (grid - 1) as f32).any(|feet| {
            let mut volumes = zone.volumes.iter();
            // GoldSrc's volumes are each for one stance, and either will do.
            let touches = |it: &_| {
                [Stance::Ducked, Stance::Standing].iter().any(|&stance| self.touches(it, stance, feet))
            };
            World::holds(feet)
                && volumes.any(touches)
                && !self.world.is_solid(&self.rules, Stance::Ducked, feet)
                && if self.is_sealed { self.is_enclosed(feet) } else { self.is_near_the_map(feet) }
        })
    }

    fn touches(&self, volume: &surfd_movement::Convex, stance: Stance, feet: Vec3) -> bool {
        volume.first_touch(&self.rules, stance, feet, Vec3::ZERO).is_some()
    }

    fn is_enclosed(&self, feet: Vec3) -> bool {
        let span = (self.bounds.max - self.bounds.min).max_element();
        let mut ways = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        ways.all(|way| self.world.sweep(&self.rules, Stance::Ducked, feet, way * span).is_some())
    }

    fn is_near_the_map(&self, feet: Vec3) -> bool {
        /// In units. An end may hang in the air beyond the last ramp.
        const FLIGHT: f32 = 4096.0;
        self.bounds.padded(FLIGHT).contains(Bounds::of([feet]))
    }
}
