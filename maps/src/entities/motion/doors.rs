//! Brushes that go between two ends: doors, buttons and lifts.

use glam::DVec3;

use super::timeline::{Timeline, amount, axis, first_turn};
use crate::Game;
use crate::entities::entity::{Entity, rotation};
use crate::entities::program::LONGEST_DELAY;
use crate::entities::timer;

pub struct Door<'a> {
    /// From shut to open. One that opens both ways is shut in the middle.
    pub timeline: Timeline<'a>,
    pub shut: u32,
    pub start: u32,
    /// In seconds. Without it the door stays open.
    pub wait: Option<f64>,
    /// Setting it off again shuts it.
    pub toggles: bool,
}

/// The class that it moves as.
pub fn kind(entity: &Entity) -> &str {
    match entity.class.as_str() {
        "func_water" => "func_door",
        "func_water_analog" => "func_movelinear",
        class => class,
    }
}

pub fn is_door(entity: &Entity) -> bool {
    let classes = ["func_door", "func_door_rotating", "func_movelinear", "func_plat", "func_platrot"];
    classes.contains(&kind(entity)) || timer::is_button(entity)
}

pub fn is_lift(entity: &Entity) -> bool {
    entity.class.starts_with("func_plat")
}

/// The way from shut to open of one that slides, and no way for any other.
pub fn travel(game: Game, entity: &Entity) -> DVec3 {
    const DOES_NOT_MOVE: u32 = 1;
    let size = entity.body.bounds().map_or(DVec3::ZERO, |bounds| (bounds.max - bounds.min).as_dvec3());
    let angles =
        if game == Game::Source { entity.vector("movedir").unwrap_or_default() } else { entity.angles() };
    let way = rotation(angles).x_axis;
    let less = |lip| way.abs().dot(size) - amount(entity, "lip", lip);
    match kind(entity) {
        "func_door" => way * less(if game == Game::Quake3 { 8.0 } else { 0.0 }),
        "func_movelinear" => way * entity.number("movedistance").filter(|&it| it > 0.0).unwrap_or(less(0.0)),
        "func_button" if game == Game::Quake3 || !entity.has_flag(DOES_NOT_MOVE) => way * less(4.0),
        _ if is_lift(entity) => DVec3::Z * amount(entity, "height", size.z - 8.0),
        _ => DVec3::ZERO,
    }
}

pub fn speed(game: Game, entity: &Entity) -> f64 {
    let default = match (kind(entity), game) {
        _ if timer::is_button(entity) => 40.0,
        ("func_door", Game::Quake3) => 400.0,
        ("func_plat", Game::Quake3) => 200.0,
        _ if is_lift(entity) => 150.0,
        _ => 100.0,
    };
    amount(entity, "speed", default).abs()
}

pub fn wait(game: Game, entity: &Entity) -> f64 {
    match (kind(entity), game) {
        ("func_movelinear", _) => -1.0,
        _ if is_lift(entity) => 3.0,
        _ if timer::is_button(entity) => amount(entity, "wait", 1.0),
        (_, Game::Quake3) => amount(entity, "wait", 2.0),
        _ => amount(entity, "wait", 0.0),
    }
}

impl<'a> Door<'a> {
    pub fn new(game: Game, entity: &Entity) -> Self {
        const STARTS_OPEN: u32 = 1;
        const REVERSE: u32 = 2;
        const ONE_WAY: u32 = 16;
        const TOGGLES: u32 = 32;
        let (class, travel, speed) = (kind(entity), travel(game, entity), speed(game, entity));
        let turns = ["func_door_rotating", "func_rot_button"].contains(&class);
        let swing = match class {
            _ if turns => {
                axis(entity, 64, 128)
                    * amount(entity, "distance", 0.0)
                    * if entity.has_flag(REVERSE) { -1.0 } else { 1.0 }
            }
            "func_platrot" => axis(entity, 64, 128) * amount(entity, "rotation", 0.0),
            _ => DVec3::ZERO,
        };
        let share = match class {
            "func_movelinear" => entity.number("startposition").unwrap_or(0.0).clamp(0.0, 1.0),
            _ => 0.0,
        };
        // A lift is built at the top, and a linear mover where it starts.
        let shut = -travel * if is_lift(entity) { 1.0 } else { share };
        let turn = if turns { first_turn(game, entity) } else { DVec3::ZERO };
        let mut ends = [(shut, turn), (shut + travel, turn + swing)];
        let is_swapped =
            class.starts_with("func_door") && entity.has_flag(STARTS_OPEN) && (turns || game != Game::Source);
        if is_swapped {
            ends.reverse();
        }
        let seconds = (if turns { swing } else { travel }.length() / speed).max(1e-6);
        let is_two_way =
            class == "func_door_rotating" && swing.y != 0.0 && !is_swapped && !entity.has_flag(ONE_WAY);
        let mut timeline =
            Timeline::new(ends[0].0, ends[0].1 - if is_two_way { swing } else { DVec3::ZERO }, speed);
        timeline.go(if is_two_way { seconds } else { 0.0 }, ends[0].0, ends[0].1);
        let shut = timeline.last().time;
        timeline.go(seconds, ends[1].0, ends[1].1);

        let is_named_lift = is_lift(entity) && entity.get("targetname").is_some();
        let starts_open = is_named_lift
            || game == Game::Source
                && (entity.is_set("spawnpos") || class == "func_door" && entity.has_flag(STARTS_OPEN));
        let share = if starts_open { 1.0 } else { share };
        let toggles =
            entity.has_flag(if is_lift(entity) { 1 } else { TOGGLES }) && class != "func_movelinear";
        Self {
            start: shut + (f64::from(timeline.last().time - shut) * share).round() as u32,
            wait: Some(wait(game, entity)).filter(|wait| (0.0..=LONGEST_DELAY).contains(wait) && !toggles),
            timeline,
            shut,
            toggles,
        }
    }

    pub fn open(&self) -> u32 {
        self.timeline.last().time
    }

    /// There and back for good, after a `lead_in`, with these waits in seconds at the far end and at the near one.
    /// Also gives the times at which it arrives at each.
    pub fn shuttle(&self, lead_in: f64, [far, near]: [f64; 2]) -> (Timeline<'a>, [u32; 2]) {
        let mut ends = [self.timeline.keys[self.timeline.keys.len().saturating_sub(2)], self.timeline.last()];
        if self.start == self.open() {
            ends.reverse();
        }
        let [from, to] = ends.map(|key| (key.offset.as_dvec3(), key.turn.as_dvec3()));
        let (mut timeline, seconds) =
            (Timeline::new(from.0, from.1, self.timeline.speed), f64::from(self.open() - self.shut) / 1e6);
        timeline.wait(lead_in);
        let start = timeline.last().time;
        let arrivals = [(to, far), (from, near)].map(|((offset, turn), wait)| {
            timeline.go(seconds, offset, turn);
            let arrival = timeline.last().time;
            timeline.wait(wait);
            arrival
        });
        timeline.repeat_from(start);
        (timeline, arrivals)
    }
}
