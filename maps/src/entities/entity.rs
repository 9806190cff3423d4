//! An entity as every importer yields it: class, keys, outputs and body.

use glam::{DAffine3, DMat3, DVec3, Vec3};

use super::body::Body;
use crate::text;

/// One `target,input,parameter,delay,times` connection, under the name of the event that fires it.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// In lower case, as are `target` and `input`.
    pub event: String,
    pub target: String,
    pub input: String,
    pub parameter: String,
    pub delay: f64,
    /// `None` fires every time.
    pub times: Option<u32>,
    /// It fires only while its sender has this `target`.
    pub while_aimed_at: Option<String>,
}

/// Tells entities apart.
pub type Id = *const Entity;

impl Output {
    fn parse(event: &str, value: &str) -> Option<Self> {
        // Newer compilers separate with ESC, so that a parameter can hold commas.
        let separator = if value.contains('\x1b') { '\x1b' } else { ',' };
        let (target, rest) = value.split_once(separator)?;
        let (input, rest) = rest.split_once(separator)?;
        let (rest, times) = rest.rsplit_once(separator)?;
        let (parameter, delay) = rest.rsplit_once(separator)?;
        Some(Self {
            event: event.to_ascii_lowercase(),
            target: target.to_ascii_lowercase(),
            input: input.to_ascii_lowercase(),
            parameter: parameter.into(),
            delay: text::number(delay).unwrap_or(0.0),
            times: text::number(times).filter(|&times| times > 0.0).map(|times| times as u32),
            while_aimed_at: None,
        })
    }

    pub fn is_for_player(&self) -> bool {
        ["!activator", "!player", "player"].contains(&self.target.as_str())
    }

    /// The first word of the parameter in lower case, and the rest: the key and value of an `AddOutput`.
    pub fn added(&self) -> (String, &str) {
        let (key, value) = self.parameter.trim().split_once(' ').unwrap_or((self.parameter.trim(), ""));
        (key.to_ascii_lowercase(), value.trim())
    }

    /// It changes only how its receiver looks or sounds.
    pub fn is_cosmetic(&self) -> bool {
        const INPUTS: &[&str] = &[
            "alpha",
            "color",
            "disableshadow",
            "enableshadow",
            "setanimation",
            "setbodygroup",
            "setdefaultanimation",
            "setplaybackrate",
            "setdamagefilter",
            "skin",
            "turnoff",
            "turnon",
        ];
        let is_a_look =
            |key: &str| key.starts_with("render") || ["effects", "skin", "message"].contains(&key);
        INPUTS.contains(&self.input.as_str()) || self.input == "addoutput" && is_a_look(&self.added().0)
    }
}

#[derive(Default)]
pub struct Entity {
    /// In lower case.
    pub class: String,
    /// With lower-case names, in file order.
    keys: Vec<(String, String)>,
    pub outputs: Vec<Output>,
    /// In world coordinates.
    pub body: Body,
}

impl Entity {
    pub fn new<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut entity = Self::default();
        for (key, value) in pairs {
            // An event can have any name, such as `PlayerOn`, but only an output ends in a count.
            let is_event = ["on", "out"]
                .iter()
                .any(|it| key.get(..it.len()).is_some_and(|start| start.eq_ignore_ascii_case(it)))
                || ["-1", "1"].contains(&value.rsplit([',', '\x1b']).next().unwrap_or_default());
            match is_event.then(|| Output::parse(key, value)).flatten() {
                Some(output) => entity.outputs.push(output),
                None => entity.keys.push((key.to_ascii_lowercase(), value.into())),
            }
        }
        entity.class = entity.name_in("classname").unwrap_or_default();
        entity
    }

    pub fn of_class(class: &str) -> Self {
        Self::new([("classname", class)])
    }

    pub fn id(&self) -> Id {
        self
    }

    pub fn key_count(&self) -> usize {
        self.keys.len()
    }

    pub fn keys(&self) -> impl Iterator<Item = (&str, &str)> {
        self.keys.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Where a mapper would look for it.
    pub fn position(&self) -> Vec3 {
        self.body.bounds().map_or_else(|| self.origin().as_vec3(), |bounds| bounds.centre())
    }

    /// Orders entities by the lowest corner of their bounds, X first, and then by what they are. It owes
    /// nothing to their order in the file.
    pub fn rank(&self) -> impl Ord + use<> {
        let corners = self.body.bounds().map(|bounds| [bounds.min, bounds.max]).unwrap_or_default();
        let mut keys: Vec<_> =
            self.keys().filter(|(key, _)| !["id", "hammerid", "model"].contains(key)).collect();
        keys.sort_unstable();
        (corners.map(|corner| (corner * 1024.0).as_ivec3().to_array()), format!("{keys:?}{:?}", self.outputs))
    }

    /// The last value given, as in the engines; an empty one counts as none.
    pub fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.keys.iter().rfind(|(name, _)| name == key)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// A value that names something, in lower case.
    pub fn name_in(&self, key: &str) -> Option<String> {
        self.get(key).map(str::to_ascii_lowercase)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key).and_then(text::number)
    }

    pub fn vector(&self, key: &str) -> Option<DVec3> {
        self.get(key).and_then(text::vector)
    }

    /// Any number but 0 is true. Text is false, as Hammer's labels for 0 need.
    pub fn is_set(&self, key: &str) -> bool {
        self.number(key).is_some_and(|value| value != 0.0)
    }

    /// Whether any of these spawnflags is set.
    pub fn has_flag(&self, flags: u32) -> bool {
        self.number("spawnflags").unwrap_or(0.0) as u32 & flags != 0
    }

    pub fn origin(&self) -> DVec3 {
        self.vector("origin").unwrap_or_default()
    }

    /// What it turns about.
    pub fn pivot(&self) -> DVec3 {
        self.body.pivot.unwrap_or_else(|| self.origin())
    }

    /// Pitch, yaw and roll in degrees. The older `angle` is a yaw, or −1 for up and −2 for down.
    pub fn angles(&self) -> DVec3 {
        let from_yaw = || DVec3::Y * self.number("angle").unwrap_or(0.0);
        match self.vector("angles").unwrap_or_else(from_yaw) {
            DVec3 { x: 0.0, y: -1.0, z: 0.0 } => DVec3::X * -90.0,
            DVec3 { x: 0.0, y: -2.0, z: 0.0 } => DVec3::X * 90.0,
            angles => angles,
        }
    }

    /// Where Source puts a body that is stored around the entity's origin.
    pub fn source_placement(&self) -> DAffine3 {
        DAffine3::from_mat3_translation(rotation(self.placed_angles()), self.origin())
    }

    pub fn placed_angles(&self) -> DVec3 {
        // These classes clear their angles on spawning.
        const UNTURNED: &[&str] = &[
            "func_breakable",
            "func_conveyor",
            "func_detail",
            "func_illusionary",
            "func_wall",
            "func_wall_toggle",
            "worldspawn",
        ];
        self.vector("angles").filter(|_| !UNTURNED.contains(&self.class.as_str())).unwrap_or_default()
    }

    /// The number of the compiled model that `"model" "*N"` names; 0 for the world.
    pub fn model_index(&self) -> Option<i64> {
        if self.class == "worldspawn" { Some(0) } else { self.get("model")?.strip_prefix('*')?.parse().ok() }
    }
}

/// The axes forward, left and up of pitch, yaw and roll in degrees. Quarter turns come out exact.
pub fn rotation(angles: DVec3) -> DMat3 {
    let [(sp, cp), (sy, cy), (sr, cr)] = angles.to_array().map(|degrees| {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
    });
    let yaw = DMat3::from_cols_array(&[cy, sy, 0.0, -sy, cy, 0.0, 0.0, 0.0, 1.0]);
    let pitch = DMat3::from_cols_array(&[cp, 0.0, -sp, 0.0, 1.0, 0.0, sp, 0.0, cp]);
    let roll = DMat3::from_cols_array(&[1.0, 0.0, 0.0, 0.0, cr, sr, 0.0, -sr, cr]);
    yaw * pitch * roll
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_split_on_commas_or_escapes() {
        let entity = Entity::new([
            ("OnEndTouch", "!activator,AddOutput,basevelocity 0 0 400,0.1,-1"),
            ("OnTrigger", "Server\x1bCommand\x1bsay a, b\x1b0\x1b1"),
            ("onlyonce", "1"),
        ]);
        let [boost, say] = entity.outputs.as_slice() else { panic!("{:?}", entity.outputs) };
        assert_eq!(
            (&*boost.event, &*boost.input, boost.delay, boost.times),
            ("onendtouch", "addoutput", 0.1, None)
        );
        assert_eq!((&*say.target, &*say.parameter, say.times), ("server", "say a, b", Some(1)));
        assert!(entity.is_set("onlyonce"));
    }

    #[test]
    fn positive_pitch_looks_down_and_positive_yaw_left() {
        assert_eq!(rotation(DVec3::new(90.0, 0.0, 0.0)).x_axis, DVec3::NEG_Z);
        assert_eq!(rotation(DVec3::new(0.0, 90.0, 0.0)).x_axis, DVec3::Y);
        assert_eq!(rotation(DVec3::new(0.0, 0.0, 90.0)).y_axis, DVec3::Z);
    }
}
