//! The scenario file: a world, a start and one player's commands, with or without the states they gave.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DVec3, Vec3};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
pub use surfd_maps::Setting;
use surfd_maps::{Draft, Map, Mesh};
use surfd_movement::{
    Action, Buttons, Command, Polyhedron, Revision, Rules, RulesError, Spawn, State, World, angle_to_degrees,
};

use crate::saved_positions::LoadCommand;

pub const VERSION: u32 = 1;
const MAX_BYTES: u64 = 256 << 20;
/// Over a day of play at 100 ticks a second.
const MAX_TICKS: u64 = 10_000_000;
/// Finding a hull takes time as the fourth power of this.
const MAX_HULL_VERTICES: usize = 128;
const MAX_PUSH: f32 = 1e6;

const BUTTON_NAMES: [(&str, Buttons); 7] = [
    ("forward", Buttons::FORWARD),
    ("back", Buttons::BACK),
    ("moveleft", Buttons::LEFT),
    ("moveright", Buttons::RIGHT),
    ("jump", Buttons::JUMP),
    ("duck", Buttons::DUCK),
    ("use", Buttons::USE),
];

#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a scenario object")]
pub struct Scenario {
    pub version: Option<u32>,
    pub name: String,
    pub description: String,
    pub mode: Option<String>,
    pub settings: BTreeMap<String, Setting>,
    /// All of them, in place of the mode's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
    /// In place of the revision of `rules`, or without those the newest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub physics: Option<Revision>,
    pub world: Shapes,
    /// In base64, in place of `world`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baked_map: Option<String>,
    pub start: Start,
    pub ticks: Vec<Tick>,
}

/// Each convex volume is a list of its corners, in any order.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Shapes {
    pub solids: Vec<Vec<DVec3>>,
    pub ladders: Vec<Vec<DVec3>>,
    pub water: Vec<Vec<DVec3>>,
    pub meshes: Vec<Triangles>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Triangles {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Start {
    pub position: Option<Vec3>,
    pub velocity: Vec3,
    pub ducked: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tick {
    pub buttons: Vec<String>,
    pub forwardmove: f64,
    pub sidemove: f64,
    pub upmove: f64,
    pub pitch: f64,
    pub yaw: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub push: Option<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "count")]
    pub repeat: Option<u32>,
    /// In place of the keys above, but for `push` and `repeat`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<Command>,
    /// The whole player, as the tick finds them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Box<State>>,
    // The rest is the state after the tick, or after its last repeat.
    pub position: Option<Vec3>,
    pub velocity: Option<Vec3>,
    pub on_ground: Option<bool>,
    pub ducked: Option<bool>,
    pub on_ladder: Option<bool>,
    pub water_level: Option<u8>,
}

/// Scripts that work a count out from a time write it as `64.0`.
fn count<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u32>, D::Error> {
    let whole = |number: f64| {
        let count = Some(number as u32).filter(|&count| f64::from(count) == number);
        count.ok_or_else(|| {
            Error::custom(format_args!("{number} is not a whole number from 0 to {MAX_TICKS}"))
        })
    };
    Option::deserialize(from)?.map(whole).transpose()
}

impl Scenario {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let text = crate::text_file::read_up_to(path, MAX_BYTES)?;
        let mut json = serde_json::Deserializer::from_str(&text);
        let mut unknown = Vec::new();
        let mut note = |key: serde_ignored::Path| unknown.push(key.to_string());
        let explain = |error: serde_path_to_error::Error<serde_json::Error>| {
            let line = text
                .lines()
                .nth(error.inner().line().saturating_sub(1))
                .filter(|_| error.inner().is_syntax());
            anyhow::anyhow!("{error}{}", surfd_maps::lookalike_hint(line.unwrap_or_default()))
        };
        let scenario: Self =
            serde_path_to_error::deserialize(serde_ignored::Deserializer::new(&mut json, &mut note))
                .map_err(explain)?;
        json.end()?;
        if let Some(first) = unknown.first() {
            let more =
                if unknown.len() > 1 { format!(" and {} more", unknown.len() - 1) } else { String::new() };
            tracing::warn!("{}: ignoring the unknown key {first:?}{more}", path.display());
        }
        scenario.validate()?;
        Ok(scenario)
    }

    fn validate(&self) -> anyhow::Result<()> {
        let version = self.version.unwrap_or(VERSION);
        ensure!(
            version <= VERSION,
            "version: this surfd reads scenarios up to version {VERSION}, not {version}"
        );
        ensure!(!self.ticks.is_empty(), "ticks: there are none to run");
        let ticks: u64 = self.ticks.iter().map(|tick| u64::from(tick.count())).sum();
        ensure!(ticks <= MAX_TICKS, "ticks: {ticks} with repeats is over the limit of {MAX_TICKS}");
        let limit = World::LIMIT;
        ensure!(self.start.position.is_none_or(World::holds), "start.position: over {limit} from the origin");
        ensure!(self.start.velocity.abs().max_element() <= MAX_PUSH, "start.velocity: over {MAX_PUSH}");
        Ok(())
    }

    pub fn apply_settings(&self, rules: &mut Rules) -> anyhow::Result<()> {
        let saved = self.rules.as_ref().map(|saved| saved.revision);
        rules.revision = self.physics.or(saved).unwrap_or(rules.revision);
        for (name, setting) in &self.settings {
            match rules.set(name, setting.value()) {
                Err(error @ RulesError::Unknown(_)) => tracing::warn!("ignoring the {error}"),
                result => result.context("settings")?,
            }
        }
        rules.validate().context("settings")
    }

    /// Bakes the scenario's own world, as any served map is baked. Its one spawn is the start.
    pub fn bake(&self) -> anyhow::Result<Map> {
        if let Some(baked) = &self.baked_map {
            return Map::from_bytes(&BASE64_STANDARD.decode(baked).context("baked_map")?)
                .context("baked_map");
        }
        let mut draft = Draft::new("scenario");
        hulls("solids", &self.world.solids)?.into_iter().for_each(|shape| draft.add_solid(shape));
        hulls("ladders", &self.world.ladders)?.iter().for_each(|shape| draft.add_ladder(shape));
        hulls("water", &self.world.water)?.iter().for_each(|shape| draft.add_water(shape));
        for Triangles { vertices, triangles } in &self.world.meshes {
            draft.add_mesh(Mesh { vertices: vertices.clone(), triangles: triangles.clone() });
        }
        draft.add_spawn(Spawn { position: self.start.position.unwrap_or_default(), yaw: 0 });
        draft.bake().context("world")
    }
}

fn hulls(key: &str, volumes: &[Vec<DVec3>]) -> anyhow::Result<Vec<Polyhedron>> {
    let hull = |(index, corners): (usize, &Vec<DVec3>)| {
        let (count, limit) = (corners.len(), World::LIMIT);
        ensure!(
            count <= MAX_HULL_VERTICES,
            "world.{key}[{index}]: {count} corners is over the limit of {MAX_HULL_VERTICES}"
        );
        Polyhedron::from_points(corners).with_context(|| {
            format!(
                "world.{key}[{index}]: the corners enclose no volume, or lie over {limit} from the origin"
            )
        })
    };
    volumes.iter().enumerate().map(hull).collect()
}

impl Tick {
    pub fn recorded(command: &Command, state: &State) -> Self {
        let held = BUTTON_NAMES.iter().filter(|(_, button)| command.buttons.contains(*button));
        Self {
            buttons: held.map(|(name, _)| (*name).to_owned()).collect(),
            forwardmove: command.forward.into(),
            sidemove: command.side.into(),
            upmove: command.up.into(),
            pitch: angle_to_degrees(command.pitch as u16),
            yaw: command.yaw_degrees(),
            position: Some(state.position),
            velocity: Some(state.velocity),
            on_ground: Some(state.on_ground),
            ducked: Some(state.ducked),
            ..Self::default()
        }
    }

    pub fn count(&self) -> u32 {
        self.repeat.unwrap_or(1)
    }

    pub fn command(&self) -> anyhow::Result<Command> {
        let mut buttons = Buttons::empty();
        for name in &self.buttons {
            let Some((_, button)) =
                BUTTON_NAMES.iter().find(|(known, _)| name.trim().eq_ignore_ascii_case(known))
            else {
                bail!(
                    "unknown button {name:?}; the buttons are {}",
                    BUTTON_NAMES.map(|(name, _)| name).join(", ")
                );
            };
            buttons |= *button;
        }
        let action = match self.action.as_deref().map(str::trim) {
            None | Some("") => Action::None,
            Some(name) if LoadCommand::from_name(name).is_some() => Action::None,
            Some(name) => Action::from_name(name).with_context(|| format!("unknown action {name:?}"))?,
        };
        ensure!(self.push.is_none_or(|push| push.abs().max_element() <= MAX_PUSH), "push is over {MAX_PUSH}");
        let is_sound = |state: &State| {
            state.is_finite()
                && World::holds(state.position)
                && state.velocity.abs().max_element() <= MAX_PUSH
        };
        ensure!(self.state.as_deref().is_none_or(is_sound), "state: its position or a speed is out of range");
        if let Some(command) = self.command {
            return Ok(command);
        }
        let speed = |key: &str, speed: f64| {
            ensure!(speed.abs() <= f64::from(i16::MAX), "{key} is {speed}, and the limit is {}", i16::MAX);
            Ok(speed.round() as i16)
        };
        Ok(Command {
            buttons,
            forward: speed("forwardmove", self.forwardmove)?,
            side: speed("sidemove", self.sidemove)?,
            up: speed("upmove", self.upmove)?,
            action,
            ..Command::default()
        }
        .looking(self.pitch, self.yaw))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn the_revision_is_the_keys_or_else_that_of_the_saved_rules_or_else_the_newest() {
        let revision = |scenario: Value| {
            let mut rules = Rules::preset("kz").unwrap();
            serde_json::from_value::<Scenario>(scenario).unwrap().apply_settings(&mut rules).unwrap();
            rules.revision
        };
        let saved = json!(Rules::preset("surf"));
        let mut unstated = saved.clone();
        unstated.as_object_mut().unwrap().remove("revision");
        assert_eq!([json!({}), json!({"rules": saved})].map(revision), [Revision::NEWEST; 2]);
        assert_eq!([json!({"physics": 2}), json!({"rules": unstated})].map(revision), [Revision::R2; 2]);
        assert_eq!(revision(json!({"physics": 3, "rules": unstated})), Revision::R3);
    }
}
