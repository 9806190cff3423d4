//! Bhop blocks that are doors or buttons. In the games one gives way under a player, who lands in a teleport. Timer
//! plugins freeze it, and send whoever lingers on it through that teleport; one that rises becomes a booster.

use glam::{DVec3, Vec3};
use surfd_movement::{Bounds, Change, Convex, Moment, Quantity, Reaction, Relation, Rules, Stance};

use super::entity::Entity;
use super::links::Links;
use super::motion::doors;
use super::program::{Program, test};
use super::reactions::reaction;
use super::signals::USE;
use super::switches::LOCKED;
use super::{Scene, solidity, timer};
use crate::Game;

/// Bounds the search, which tries every teleport and floor under every block.
const MAX_PAIRS: usize = 1 << 26;
/// In units: how far a player is followed who falls from a block that slides away.
const FALL: f32 = 2048.0;
/// A booster throws up one who stays on it at this many times its speed.
const THROW: f64 = 1.8;
const GRAVITY: f64 = 800.0;

#[derive(Clone, Copy)]
pub enum Block<'a> {
    /// Into this teleport.
    Sinks(&'a Entity),
    /// Into no teleport. It gives way only under a player who lingers.
    GivesWay,
    Boosts,
}

/// Too thin to be a platform, wide enough to walk through and too tall to jump on.
pub fn is_gate(bounds: Bounds) -> bool {
    let size = bounds.max - bounds.min;
    let (thickness, width, player) = (size.x.min(size.y), size.x.max(size.y), 2.0 * Rules::HALF_WIDTH);
    thickness <= player && width >= player.max(2.0 * thickness) && size.z >= 64.0
}

/// A door or a button that opens when a player touches it.
pub fn opens_on_touch(game: Game, entity: &Entity) -> bool {
    const USE_ONLY: u32 = 256;
    const TOUCH_OPENS: u32 = 1024;
    match (entity.class.as_str(), game) {
        ("func_button", _) => timer::is_pressed_by_touch(game, entity),
        ("func_door" | "func_door_rotating", Game::Source) => entity.has_flag(TOUCH_OPENS),
        ("func_door" | "func_door_rotating", _) => {
            entity.get("targetname").is_none() && !entity.has_flag(USE_ONLY)
        }
        _ => false,
    }
}

/// Whether an entity is a trigger that lies on a block, and on little else.
pub fn is_on_top(trigger: &Entity, block: &Entity) -> bool {
    let both = (trigger.class == "trigger_multiple").then(|| trigger.body.bounds().zip(block.body.bounds()));
    both.flatten().is_some_and(|(trigger, block)| {
        let top = Bounds { min: block.min.with_z(block.max.z), ..block }.padded(2.0);
        trigger.overlaps(top) && trigger.min.z >= top.min.z - 16.0 && block.padded(64.0).contains(trigger)
    })
}

/// The blocks among these entities.
pub fn find<'a>(scene: &Scene<'a>, links: &Links, entities: &[&'a Entity]) -> Vec<(&'a Entity, Block<'a>)> {
    let is_stepped_on = |entity: &Entity| {
        opens_on_touch(scene.game, entity)
            || links.to(entity).iter().any(|(sender, output)| {
                let is_ready = !sender.is_set("startdisabled") && sender.get("filtername").is_none();
                is_ready
                    && ["open", "toggle", USE].contains(&output.input.as_str())
                    && is_on_top(sender, entity)
            })
    };
    let candidates = entities.iter().filter_map(|&entity| {
        let is_plain = ["func_door", "func_button"].contains(&entity.class.as_str())
            && solidity::is_solid(scene.game, entity)
            && ["parentname", "master"].iter().all(|key| entity.get(key).is_none())
            && !entity.has_flag(LOCKED)
            && !timer::is_timer_button(entity)
            && !(entity.class == "func_door" && entity.has_flag(1));
        let (bounds, travel) =
            (entity.body.bounds().filter(|_| is_plain)?, doors::travel(scene.game, entity));
        (travel != DVec3::ZERO && is_stepped_on(entity)).then_some((entity, bounds, travel))
    });
    let candidates: Vec<_> = candidates.collect();
    if candidates.is_empty() {
        return Vec::new();
    }
    let pieces = |entity: &&'a Entity| {
        entity.body.volumes().into_iter().map({
            let entity = *entity;
            move |it| (entity, it)
        })
    };
    let is_teleport = |it: &&&Entity| it.class.ends_with("_teleport") && it.get("parentname").is_none();
    let teleports: Vec<_> = entities.iter().filter(is_teleport).flat_map(pieces).collect();
    let fixed = ["worldspawn", "func_wall", "func_detail"].iter().flat_map(|class| scene.of_class(class));
    let floors: Vec<_> =
        fixed.flat_map(|&it| it.body.solid_volumes().into_iter().map(move |volume| (it, volume))).collect();
    let count = MAX_PAIRS / (teleports.len() + floors.len()).max(1);
    if candidates.len() > count {
        scene.notes.say(format!("only the first {count} doors were tried as bhop blocks"));
    }
    let block = |&(entity, bounds, travel): &(&'a Entity, Bounds, DVec3)| {
        let (top, way) = (bounds.centre().with_z(bounds.max.z), travel.normalize());
        let (size, rules) = (bounds.max - bounds.min, Rules::preset("cs16")?);
        // A door in a doorway cannot be stood on.
        if floors
            .iter()
            .any(|(_, it)| it.first_touch(&rules, Stance::Ducked, top + Vec3::Z, Vec3::ZERO).is_some())
        {
            return None;
        }
        let block = if way.z > 0.9 {
            let throw = THROW * doors::speed(scene.game, entity);
            let is_booster =
                scene.game == Game::Source && doors::wait(scene.game, entity) > 0.0 && !is_gate(bounds);
            // One that lifts a player higher than it could throw them is a lift.
            (is_booster && throw * throw >= 2.0 * GRAVITY * travel.z).then_some(Block::Boosts)
        } else if way.z < -0.9 {
            let is_under = |teleport: &Entity| {
                teleport.body.bounds().is_some_and(|it| it.contains(Bounds::of([top.with_z(it.max.z)])))
            };
            let teleport = first_below(&teleports, top, -travel.z as f32)
                .filter(|(_, it)| !is_gate(bounds) || is_under(it));
            let teleport = teleport.map(|(_, it)| Block::Sinks(it));
            teleport.or((!is_gate(bounds) && entity.class == "func_door").then_some(Block::GivesWay))
        } else if travel.length() > 2.0 * way.abs().dot(size.as_dvec3()) {
            // A ferry.
            None
        } else {
            let floor = first_below(&floors, top + Vec3::Z, FALL).map_or(FALL, |(depth, _)| depth);
            let teleport = first_below(&teleports, top, floor).filter(|_| !is_gate(bounds));
            let is_a_slab = entity.class == "func_door" && size.z <= size.x.min(size.y) / 2.0;
            teleport.map(|(_, it)| Block::Sinks(it)).or(is_a_slab.then_some(Block::GivesWay))
        };
        Some((entity, block?))
    };
    candidates.iter().take(count).filter_map(block).collect()
}

/// What a player meets first in falling this far from `feet`, and after how far.
fn first_below<'a>(pieces: &[(&'a Entity, Convex)], feet: Vec3, depth: f32) -> Option<(f32, &'a Entity)> {
    let (rules, fall) = (Rules::preset("cs16")?, Vec3::NEG_Z * depth);
    let met = pieces.iter().filter_map(|(entity, it)| {
        Some((it.first_touch(&rules, Stance::Standing, feet, fall)? * depth, *entity))
    });
    met.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// What a booster does to one who jumps from it, and to one who lingers on it.
pub fn boosts(game: Game, booster: &Entity, program: &mut Program) -> [Reaction; 2] {
    let rise = Vec3::Z * doors::speed(game, booster).min(1e5) as f32;
    let jump = program.when(vec![test(Quantity::Jumped, Relation::Is, 1)], vec![Change::Boost(rise)]);
    let throw = Change::Velocity { keep: Vec3::ONE.with_z(0.0), add: rise * THROW as f32 };
    [reaction(Moment::Inside, 0.0, jump), reaction(Moment::Inside, 0.0, [throw])]
}
