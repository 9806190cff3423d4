//! Bhop blocks that are doors. In the games one sinks under a player into a teleport, for everyone. Here it
//! stays, and whoever lingers on it takes that teleport.

use glam::Vec3;
use surfd_movement::{Activation, Bounds, Effect, Rules, Stance, Trigger};

use super::entity::{Entity, rotation};
use super::switches::{Switches, Turn};
use super::{Scene, body};
use crate::Game;

/// Bounds the search, which tries every teleport under every block.
const MAX_PAIRS: usize = 1 << 24;

/// A door that sinks when a player lands on it.
pub fn is_block(game: Game, door: &Entity) -> bool {
    const PASSABLE: u32 = 8;
    const USE_ONLY: u32 = 256;
    const TOUCH_OPENS: u32 = 1024;
    if door.class != "func_door" || door.has_flag(PASSABLE) {
        return false;
    }
    let (opens_on_touch, angles) = match game {
        Game::Source => (door.has_flag(TOUCH_OPENS), door.vector("movedir").unwrap_or_default()),
        _ => (door.get("targetname").is_none() && !door.has_flag(USE_ONLY), door.angles()),
    };
    opens_on_touch && rotation(angles).x_axis.z < -0.9
}

/// Too thin to be a platform, wide enough to walk through and too tall to jump on.
fn is_gate(bounds: Bounds) -> bool {
    let size = bounds.max - bounds.min;
    let (thickness, width, player) = (size.x.min(size.y), size.x.max(size.y), 2.0 * Rules::HALF_WIDTH);
    thickness <= player && width >= player.max(2.0 * thickness) && size.z >= 64.0
}

/// Also switches off the gates, which sink too, but to let a player by.
pub fn triggers(
    scene: &Scene,
    entities: &[&Entity],
    others: &[Trigger],
    switches: &mut Switches,
) -> Vec<Trigger> {
    let Some(rules) = Rules::preset("cs16") else { return Vec::new() };
    let teleports = others.iter().filter(|it| matches!(it.effect, Effect::Teleport(_)));
    let teleports: Vec<_> = teleports.map(|teleport| (teleport.bounds(), teleport)).collect();
    let trigger = |door: &Entity| {
        let bounds = door.body.bounds()?;
        let top = bounds.centre().with_z(bounds.max.z);
        let sink = Vec3::NEG_Z * (top.z - bounds.min.z - door.number("lip").unwrap_or(0.0) as f32).max(0.0);
        let around = Bounds::of([top, top + sink]).padded(Rules::HALF_WIDTH);
        let reached =
            teleports.iter().filter(|(bounds, _)| bounds.overlaps(around)).filter_map(|&(_, teleport)| {
                let touches = teleport
                    .volumes
                    .iter()
                    .filter_map(|it| it.first_touch(&rules, Stance::Standing, top, sink));
                Some((touches.reduce(f32::min)?, teleport))
            });
        let (_, teleport) = reached.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let mut trigger = Trigger::new(body::underfoot(bounds), teleport.effect);
        trigger.wiring = teleport.wiring.clone();
        trigger.wiring.activation = Activation::Linger;
        Some(trigger).filter(|trigger| !trigger.volumes.is_empty())
    };
    let doors = entities.iter().filter(|entity| is_block(scene.game, entity)).enumerate();
    let noted = |(index, door): (usize, &&Entity)| {
        let found = (index * teleports.len() < MAX_PAIRS).then(|| trigger(door)).flatten();
        let opens = found.is_none() && door.body.bounds().is_some_and(is_gate);
        switches.open_with(door, if opens { Turn::Off } else { Turn::On });
        if found.is_none() && !opens {
            scene.notes.count_at(door, &door.class, "sinks into no teleport, so it stays solid");
        }
        found
    };
    doors.filter_map(noted).collect()
}
