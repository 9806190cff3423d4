//! A cvar's value, as side files, config files and scenarios write it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number, true or false")]
pub enum Setting {
    Number(#[serde(deserialize_with = "number")] f64),
    Switch(bool),
}

impl Setting {
    /// What to give to [`surfd_movement::Rules::set`].
    pub fn value(self) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Switch(on) => on.into(),
        }
    }
}

/// The games' config files quote their numbers, and people copy them so.
fn number<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Written {
        Bare(f64),
        Quoted(String),
    }
    match Written::deserialize(from)? {
        Written::Bare(number) => Ok(number),
        Written::Quoted(text) => text.trim().parse().map_err(Error::custom),
    }
}
