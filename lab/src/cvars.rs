//! Changes to a mode's rules. Names and ranges are checked on reading, so that no later map can trip on them.

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use surfd_maps::Setting;
use surfd_movement::{Cvar, Rules, RulesError};

use crate::report;

/// In the order given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cvars(Vec<(&'static str, f64)>);

pub fn find(name: &str) -> Result<&'static Cvar, String> {
    Rules::CVARS.iter().find(|cvar| cvar.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("unknown cvar {name:?}{}", report::suggest(name, Rules::CVARS.iter().map(|cvar| cvar.name)))
    })
}

/// A number, `true` or `false`, as the games write them.
pub fn number(name: &str, text: &str) -> Result<f64, String> {
    let text = text.trim().to_lowercase();
    (text.parse::<bool>().map(f64::from).or_else(|_| text.parse()))
        .map_err(|_| format!("{name} takes a number, and {text:?} is not one"))
}

impl Cvars {
    pub fn from_flag(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as sv_gravity=400")?;
        let mut cvars = Self::default();
        cvars.push(find(name.trim())?, number(name, value)?).map(|()| cvars)
    }

    pub fn push(&mut self, cvar: &Cvar, value: f64) -> Result<(), String> {
        cvar.check(value).map_err(|error| error.to_string())?;
        self.0.push((cvar.name, value));
        Ok(())
    }

    /// `later` then win.
    pub fn extend(&mut self, later: &Self) {
        self.0.extend(&later.0);
    }

    pub fn pairs(&self) -> &[(&'static str, f64)] {
        &self.0
    }

    pub fn apply(&self, rules: &mut Rules) -> Result<(), RulesError> {
        self.0.iter().try_for_each(|&(name, value)| rules.set(name, value))
    }
}

impl<'de> Deserialize<'de> for Cvars {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Cvars {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a table of cvars")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Self, A::Error> {
        while let Some(name) = table.next_key::<String>()? {
            table.next_value_seed(Entry { name, cvars: &mut self })?;
        }
        Ok(self)
    }
}

/// Checks while its own value is being read, so that an error has that line.
struct Entry<'a> {
    name: String,
    cvars: &'a mut Cvars,
}

impl<'de> DeserializeSeed<'de> for Entry<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        let value = Setting::deserialize(from)?.value();
        find(&self.name).and_then(|cvar| self.cvars.push(cvar, value)).map_err(Error::custom)
    }
}
