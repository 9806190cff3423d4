//! The names and classes by which maps mark their own starts, ends, stages and checkpoints.

use surfd_movement::ZoneKind::{Checkpoint, End, Stage, Start};
use surfd_movement::{Activation, Bounds, Convex, Zone, ZoneKind};

use super::entity::Entity;
use super::obstacles::{TOUCH_MARGIN, is_breakable};
use super::{Hook, Scene, body, motion, triggers};
use crate::Game;
use crate::zones::{Area, Marking};

/// In these, `#` stands for a bonus's number, `@` for one that is 1 if left out, `%` for a stage's or
/// checkpoint's, and `?` for an underscore that may be left out.
const NAMES: &[(ZoneKind, &[&str])] = &[
    // Counter-Strike 1.6 kz buttons.
    (Start, &["counter_start", "clockstartbutton", "firsttimerelay", "but_start", "counter_start_button"]),
    (Start, &["multi_start", "timer_startbutton", "start_timer_emi", "gogogo", "startcounter", "hlkz_start"]),
    (End, &["counter_off", "clockstopbutton", "clockstop", "but_stop", "counter_stop_button", "multi_stop"]),
    (End, &["stop_counter", "m_counter_end_emi", "stopcounter", "hlkz_finish"]),
    // GOKZ and KZTimer.
    (
        Start,
        &["climb_startbutton", "climb_startzone", "climb_bonus?@?startbutton", "climb_bonus?@?startzone"],
    ),
    (End, &["climb_endbutton", "climb_endzone", "climb_bonus?@?endbutton", "climb_bonus?@?endzone"]),
    // bhoptimer.
    (Start, &["mod_zone_start", "mod_zone_bonus?@?start"]),
    (End, &["mod_zone_end", "mod_zone_bonus?@?end"]),
    (Checkpoint, &["mod_zone_checkpoint?%", "mod_zone_bonus?@?checkpoint?%"]),
    // CS2 timers.
    (Start, &["map_start", "s1_start", "stage1_start", "timer_startzone", "zone_start"]),
    (Start, &["b#_start", "bonus#_start", "timer_bonus#_startzone"]),
    (End, &["map_end", "timer_endzone", "zone_end", "b#_end", "bonus#_end", "timer_bonus#_endzone"]),
    (Stage, &["s%_start", "stage%_start"]),
    (Checkpoint, &["map_cp%", "map_checkpoint%"]),
];

/// `index` is the entity's place in the map's list.
pub fn zone(scene: &Scene, entity: &Entity, index: usize) -> Option<Marking> {
    let zone = momentum_zone(entity).or_else(|| named_zone(entity)).or_else(|| defrag_zone(scene, entity));
    let Some(Zone { kind, track, number }) = zone else {
        if entity.name_in("targetname").is_some_and(|name| is_like_a_zone(&name)) && !entity.body.is_empty() {
            scene.notes.count_at(entity, &entity.class, "named like a timer zone, but not read as one");
        }
        return None;
    };
    if contact(scene.game, entity).0.is_empty() {
        scene.notes.count_at(entity, &entity.class, "has no volume, so left out");
        return None;
    }
    if kind == Start && entity.is_set("speed_limit") {
        scene.notes.count_at(entity, &entity.class, "its speed_limit is not supported");
    }
    let mut marking = Marking::zone(Area::Hook(Hook::Index(index), None), kind, track, number);
    marking.properties.every_track = entity.number("track_number") == Some(-1.0);
    Some(marking)
}

fn is_like_a_zone(name: &str) -> bool {
    name.starts_with("mod_zone_") || name.starts_with("climb_") && name.ends_with("zone")
}

/// Where and how a player sets this entity off.
pub fn contact(game: Game, entity: &Entity) -> (Vec<Convex>, Activation) {
    match entity.body.bounds().filter(|_| is_button(entity)) {
        None => (entity.body.volumes(), Activation::Touch),
        // A button is solid, so a player can only come near it.
        Some(bounds) if is_pressed_by_touch(game, entity) => {
            (body::boxed(bounds.padded(TOUCH_MARGIN)), Activation::Touch)
        }
        Some(bounds) => (body::boxed(bounds), Activation::Use),
    }
}

pub fn is_pressed_by_touch(game: Game, button: &Entity) -> bool {
    const TOUCH_ACTIVATES: u32 = 256;
    const USE_ACTIVATES: u32 = 1024;
    game == Game::Quake3 || button.has_flag(TOUCH_ACTIVATES) && !button.has_flag(USE_ACTIVATES)
}

pub fn is_button(entity: &Entity) -> bool {
    matches!(entity.class.as_str(), "func_button" | "func_rot_button")
}

pub fn is_timer_button(entity: &Entity) -> bool {
    is_button(entity) && named_zone(entity).is_some()
}

/// A player could stand on all of it, or pass upright where it was.
pub fn is_larger_than_a_digit(bounds: Bounds) -> bool {
    let size = bounds.max - bounds.min;
    size.x.min(size.y) >= 32.0 || size.x.max(size.y) >= 32.0 && size.z > 72.0
}

/// Whether what a timer button fires could be part of the course. The rest is the clock on the wall.
pub fn may_be_on_the_course(entity: &Entity) -> bool {
    let is_a_barrier = motion::doors::is_door(entity) && !is_button(entity)
        || motion::is_motor(entity)
        || is_breakable(entity);
    triggers::is_known(entity)
        || is_a_barrier
        || ["func_brush", "func_wall_toggle"].contains(&entity.class.as_str())
}

pub fn named_zone(entity: &Entity) -> Option<Zone> {
    let keys: &[&str] = match entity.class.as_str() {
        _ if is_button(entity) => &["target", "targetname"],
        "trigger_multiple" | "trigger_once" => &["targetname"],
        _ => return None,
    };
    keys.iter().filter_map(|key| entity.name_in(key)).find_map(|name| zone_called(&name))
}

fn zone_called(name: &str) -> Option<Zone> {
    NAMES.iter().find_map(|&(kind, patterns)| {
        patterns.iter().find_map(|pattern| {
            let (mut zone, mut rest) = (Zone { kind, track: 0, number: 0 }, name);
            for wanted in pattern.chars() {
                let field = match wanted {
                    '#' | '@' => &mut zone.track,
                    '%' => &mut zone.number,
                    '?' => {
                        rest = rest.strip_prefix('_').unwrap_or(rest);
                        continue;
                    }
                    _ => {
                        rest = rest.strip_prefix(wanted)?;
                        continue;
                    }
                };
                let digits;
                (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
                *field = if digits.is_empty() && wanted == '@' { 1 } else { digits.parse().ok()? };
            }
            rest.is_empty().then_some(zone)
        })
    })
}

fn momentum_zone(entity: &Entity) -> Option<Zone> {
    let number = |key| entity.number(key).map(|number| number as u8);
    let (kind, number) = match entity.class.strip_prefix("trigger_momentum_timer_")? {
        "start" => (Start, Some(0)),
        "stop" => (End, Some(0)),
        "stage" => (Stage, number("zone_number").or(number("stage"))),
        // Its zones are numbered with the start as 1.
        "checkpoint" => {
            (Checkpoint, number("zone_number").map(|zone| zone.saturating_sub(1)).or(number("checkpoint")))
        }
        _ => return None,
    };
    Some(Zone {
        kind,
        track: entity.number("track_number").unwrap_or(0.0) as u8,
        number: number.unwrap_or(0),
    })
}

/// Defrag's checkpoints have no order, so they are all number 0.
fn defrag_zone(scene: &Scene, entity: &Entity) -> Option<Zone> {
    let kind_of = |target: &Entity| match target.class.as_str() {
        "target_starttimer" => Some(Start),
        "target_stoptimer" => Some(End),
        "target_checkpoint" => Some(Checkpoint),
        _ => None,
    };
    let kind = scene.fired_by(entity).find_map(kind_of).filter(|_| entity.class.starts_with("trigger_"))?;
    Some(Zone { kind, track: 0, number: 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_carry_the_track_and_number() {
        let parts = |name| zone_called(name).map(|zone| (zone.kind, zone.track, zone.number));
        assert_eq!(parts("s1_start"), Some((Start, 0, 0)));
        assert_eq!(parts("stage12_start"), Some((Stage, 0, 12)));
        assert_eq!(parts("climb_bonus3_endbutton"), Some((End, 3, 0)));
        assert_eq!(parts("mod_zone_bonus_2_checkpoint_5"), Some((Checkpoint, 2, 5)));
        assert_eq!(parts("mod_zone_bonus_start"), Some((Start, 1, 0)));
        assert_eq!(parts("mod_zone_bonus4_end"), Some((End, 4, 0)));
        assert_eq!(parts("climb_bonus_endzone"), Some((End, 1, 0)));
        assert_eq!(parts("map_start_door"), None);
        assert_eq!(parts("b_start"), None);
    }
}
