//! The zone files of other timers, and the areas that they and the side file mark out.

mod bhoptimer;
mod momentum;
mod sharptimer;
mod sql;
mod surftimer;

use std::io::{BufReader, Read};

use glam::{DVec2, DVec3};
use json_comments::StripComments;
use serde_json::Value;
use surfd_movement::{Activation, Convex, Effect, Polyhedron, Trigger, Wiring, Zone, ZoneKind};

use crate::entities::Scene;
use crate::error::{Context, Result, ensure, fault};
use crate::import::polygon;
use crate::notes::Notes;
use crate::text;

/// Room for a dump of about 100,000 zones, of any number of maps.
pub const MAX_FILE_BYTES: u64 = 16 << 20;
pub const NOT_A_ZONE_FILE: &str =
    "not a zone file: expected bhoptimer, SharpTimer or Momentum JSON, SurfTimer SQL or a Momentum .zon";
const MAX_ZONES: usize = 4096;
const MAX_PIECES: usize = 65_536;
const MAX_CORNERS: usize = 256;
/// Given to a zone that was marked on the floor and has no height of its own.
const DEFAULT_HEIGHT: f64 = 128.0;

pub enum Area {
    /// Two opposite corners, in any order.
    Box(DVec3, DVec3),
    Prism {
        outline: Vec<DVec2>,
        bottom: f64,
        height: f64,
    },
    /// The map's own entities of this name.
    Hook(String),
}

pub struct Marking {
    pub area: Area,
    pub effect: Effect,
}

impl Marking {
    pub fn zone(area: Area, kind: ZoneKind, track: u8, number: u8) -> Self {
        Self { area, effect: Effect::Zone(Zone { kind, track, number }) }
    }

    /// `None`, with a warning, if it hooks an entity that the map lacks.
    pub fn trigger(&self, scene: &Scene) -> Result<Option<Trigger>> {
        let (volumes, activation) = match self.area {
            Area::Box(a, b) => {
                (vec![solid_box(a, b, matches!(self.effect, Effect::Zone(_)))?.volume()], Activation::Touch)
            }
            Area::Prism { ref outline, bottom, height } => {
                (prism(outline, bottom, height)?, Activation::Touch)
            }
            Area::Hook(ref name) => scene.hooked(name),
        };
        let wiring = Wiring { activation, ..Wiring::default() };
        if let (Area::Hook(name), true) = (&self.area, volumes.is_empty()) {
            scene
                .notes
                .count(&format!("zone on {name}"), "the map has no brush entity of that name, so left out");
        }
        Ok((!volumes.is_empty()).then_some(Trigger { volumes, effect: self.effect, wiring }))
    }
}

pub fn triggers(markings: &[Marking], scene: &Scene) -> Result<Vec<Trigger>> {
    let (mut triggers, mut pieces) = (Vec::new(), 0);
    for marking in markings {
        let Some(trigger) = marking.trigger(scene)? else { continue };
        pieces += trigger.volumes.len();
        ensure!(pieces <= MAX_PIECES, "the zones are made of more than the limit of {MAX_PIECES} pieces");
        triggers.push(trigger);
    }
    Ok(triggers)
}

/// The box between two corners, at least one unit thick.
pub fn solid_box(a: DVec3, b: DVec3, is_zone: bool) -> Result<Polyhedron> {
    let (min, max) = (a.min(b), a.max(b));
    let least = DVec3::new(1.0, 1.0, if is_zone && max.z - min.z < 1.0 { DEFAULT_HEIGHT } else { 1.0 });
    let shape = Polyhedron::cuboid(min, max.max(min + least)).filter(|_| a.is_finite() && b.is_finite());
    shape.ok_or_else(|| fault!("the box from {a} to {b} is beyond the world's edge"))
}

fn prism(outline: &[DVec2], bottom: f64, height: f64) -> Result<Vec<Convex>> {
    let count = outline.len();
    ensure!((3..=MAX_CORNERS).contains(&count), "a zone has {count} corners, not 3 to {MAX_CORNERS}");
    let floor: Vec<DVec3> = outline.iter().map(|corner| corner.extend(bottom)).collect();
    let rise = DVec3::Z * if height.abs() < 1.0 { DEFAULT_HEIGHT } else { height };
    let piece = |corners: [usize; 3]| {
        Polyhedron::from_points(corners.map(|at| [floor[at], floor[at] + rise]).as_flattened())
    };
    let volumes: Vec<Convex> =
        polygon::triangulate(&floor).into_iter().filter_map(piece).map(|shape| shape.volume()).collect();
    ensure!(!volumes.is_empty(), "the zone at {} has no area, or is beyond the world's edge", floor[0]);
    Ok(volumes)
}

/// Reads any of the formats, told apart by content. `None` if it is in none of them.
pub fn parse(bytes: &[u8], map_name: &str, notes: &Notes) -> Result<Option<Vec<Marking>>> {
    let text = text::decode(bytes);
    let json = || BufReader::new(StripComments::new(text.as_bytes()));
    let first = json().bytes().map_while(|byte| byte.ok()).find(|byte| !byte.is_ascii_whitespace());
    let markings = if matches!(first, Some(b'[' | b'{')) {
        match lower_case_keys(serde_json::from_reader(json()).at("damaged JSON")?) {
            Value::Array(zones) => bhoptimer::read(&zones, notes)?,
            file if file.get("tracks").is_some() => momentum::read_json(&file)?,
            file => match sharptimer::read(&file, notes)? {
                markings if markings.is_empty() => return Ok(None),
                markings => markings,
            },
        }
    } else if text.to_ascii_lowercase().contains("ck_zones") {
        surftimer::read(&text, map_name, notes)?
    } else if text::Lexer::new(&text).text("").is_ok_and(|word| word.eq_ignore_ascii_case("tracks")) {
        momentum::read_zon(&text, notes)?
    } else {
        return Ok(None);
    };
    ensure!(markings.len() <= MAX_ZONES, "more than the limit of {MAX_ZONES} zones");
    Ok(Some(markings))
}

fn lower_case_keys(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(lower_case_keys).collect(),
        Value::Object(keys) => {
            keys.into_iter().map(|(key, value)| (key.to_ascii_lowercase(), lower_case_keys(value))).collect()
        }
        plain => plain,
    }
}

/// Exports from databases write numbers as strings.
fn json_number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| text::number(value.as_str()?))
}

/// A list of `N` numbers, or a string of them.
fn json_numbers<const N: usize>(value: &Value) -> Option<[f64; N]> {
    match value {
        Value::Array(items) => items.iter().map(json_number).collect::<Option<Vec<_>>>()?.try_into().ok(),
        _ => text::numbers(value.as_str()?),
    }
}

fn json_point(object: &Value, key: &str) -> Result<DVec3> {
    json_numbers(&object[key]).map(DVec3::from_array).ok_or_else(|| fault!("{key} is not three numbers"))
}

/// A track's or stage's number.
fn small(number: f64, what: &str) -> Result<u8> {
    ensure!(
        (0.0..=255.0).contains(&number) && number.fract() == 0.0,
        "{what} is {number}, not a whole number from 0 to 255"
    );
    Ok(number as u8)
}

fn note_speed_limit(notes: &Notes) {
    notes.count("start zone", "its own speed limit is not supported");
}
