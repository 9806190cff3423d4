//! The zone files of other timers, and the areas that they and the side file mark out.

mod bhoptimer;
mod marking;
mod momentum;
mod sharptimer;
mod sql;
mod sqlite;
mod surftimer;
mod tables;
mod zon;

use std::io::{BufReader, Read};

use glam::{DVec3, Vec3};
use json_comments::StripComments;
use serde_json::Value;
use surfd_movement::{TriggerProperties, World};

pub use self::marking::{Area, Marking, Zones, solid_box};
pub use self::sqlite::log_of;
pub use self::surftimer::add_spawns;
pub use self::tables::{Database, Rating, Table, TableKind, read_tables};
use crate::entities::Hooks;
use crate::error::{Context, Result, ensure, fault};
use crate::notes::Notes;
use crate::text;

pub const MAX_FILE_BYTES: u64 = 16 << 20;
pub const NOT_A_ZONE_FILE: &str = "not a zone file: expected bhoptimer, SharpTimer or Momentum JSON, a \
                                   SurfTimer or bhoptimer database, or a Momentum .zon";
const MAX_ZONES: usize = 4096;

/// Reads any of the formats but a [`Database`], told apart by content. `None` if it is in none of them.
pub fn parse(bytes: &[u8], hooks: &Hooks) -> Result<Option<Vec<Marking>>> {
    let (text, notes) = (text::decode(bytes), hooks.scene.notes);
    let markings = if is_json(&text) {
        match lower_case_keys(serde_json::from_reader(without_comments(&text)).at("damaged JSON")?) {
            Value::Array(zones) => bhoptimer::read(&zones, notes)?,
            file if file.get("tracks").is_some() => momentum::read(&file, hooks)?,
            file => match sharptimer::read(&file, notes)? {
                markings if markings.is_empty() => return Ok(None),
                markings => markings,
            },
        }
    } else if text::Lexer::new(&text).text("").is_ok_and(|word| word.eq_ignore_ascii_case("tracks")) {
        zon::read(&text, notes)?
    } else {
        return Ok(None);
    };
    within_limit(markings).map(Some)
}

fn within_limit(markings: Vec<Marking>) -> Result<Vec<Marking>> {
    ensure!(markings.len() <= MAX_ZONES, "more than the limit of {MAX_ZONES} zones");
    Ok(markings)
}

fn without_comments(text: &str) -> BufReader<impl Read> {
    BufReader::new(StripComments::new(text.as_bytes()))
}

fn is_json(text: &str) -> bool {
    let mut bytes = without_comments(text).bytes().map_while(|byte| byte.ok());
    matches!(bytes.find(|byte| !byte.is_ascii_whitespace()), Some(b'[' | b'{'))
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

/// `None`, with a warning, for one that no zone can have.
fn speed_limit(speed: f64, notes: &Notes) -> Option<f32> {
    let is_sound = (0.0..=TriggerProperties::MAX_START_SPEED).contains(&(speed as f32));
    if !is_sound {
        notes.count(&format!("zone with a speed limit of {speed}"), "out of range, so ignored");
    }
    is_sound.then_some(speed as f32)
}

/// `None`, with a warning, for a place to which nobody can be sent.
fn arrival(value: &Value, key: &str, notes: &Notes) -> Option<Vec3> {
    let place = json_numbers(value).map(|it| DVec3::from_array(it).as_vec3()).filter(|&it| World::holds(it));
    if place.is_none() && is_given(value) {
        notes.count(&format!("zone file key {key}"), "not a place in the world, so ignored");
    }
    place
}

/// False for the values that files write for a setting that is off.
fn is_given(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(items) => !items.is_empty(),
        Value::Object(keys) => keys.values().any(is_given),
        _ => value != "" && json_number(value) != Some(0.0),
    }
}

/// Warns of each key of an object that is given and not among those that were read.
fn note_unread(object: &Value, read: &[&str], notes: &Notes) {
    /// Keys are read in lower case, but a host will look for these as their files spell them.
    const SPELLINGS: &[&str] = &[
        "bhopEnabled",
        "defragModifiers",
        "globalRegions",
        "limitStartGroundSpeed",
        "maxVelocity",
        "safeHeight",
    ];
    for (key, value) in object.as_object().into_iter().flatten() {
        if is_given(value) && !read.contains(&key.as_str()) {
            let key = SPELLINGS.iter().copied().find(|it| it.eq_ignore_ascii_case(key)).unwrap_or(key);
            notes.count(&format!("zone file key {key}"), "not supported");
        }
    }
}
