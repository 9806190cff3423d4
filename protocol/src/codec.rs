//! Values in bincode.
//!
//! States, rules and orders belong to the physics revision, not the wire version, so messages carry them as
//! opaque blocks, in the form that replays store.

use bincode::config::{Config, standard};
use serde::{Serialize, de::DeserializeOwned};
use surfd_movement::stored::{self, v1};
use surfd_movement::{Order, Rules, State};

use crate::Error;

/// Without a limit, bincode allocates whatever length a few bytes claim.
pub(crate) fn config() -> impl Config {
    standard().with_limit::<{ 64 * 1024 }>()
}

impl From<stored::Error> for Error {
    fn from(error: stored::Error) -> Self {
        match error {
            stored::Error::Truncated => Self::Truncated,
            stored::Error::Trailing => Self::Trailing,
            other => Self::invalid(other),
        }
    }
}

pub(crate) fn encode(value: &impl Serialize, out: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(value, out, config()).expect("plain data always encodes");
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let (value, used) = bincode::serde::decode_from_slice(bytes, config()).map_err(stored::Error::from)?;
    if used == bytes.len() { Ok(value) } else { Err(Error::Trailing) }
}

/// Appends every bit of `state`. Equal bytes mean equal states.
pub fn encode_state(state: &State, out: &mut Vec<u8>) {
    stored::encode::<v1::State>(state, config(), out);
}

pub fn decode_state(bytes: &[u8]) -> Result<State, Error> {
    Some(stored::decode::<v1::State>(bytes, config())?)
        .filter(State::is_finite)
        .ok_or_else(|| Error::invalid("the state is not finite"))
}

pub fn encode_rules(rules: &Rules, out: &mut Vec<u8>) {
    stored::encode::<v1::Rules>(rules, config(), out);
}

pub fn decode_rules(bytes: &[u8]) -> Result<Rules, Error> {
    let rules = stored::decode::<v1::Rules>(bytes, config())?;
    rules.validate().map_err(Error::invalid)?;
    Ok(rules)
}

pub fn encode_order(order: &Order, out: &mut Vec<u8>) {
    stored::encode::<v1::Order>(order, config(), out);
}

pub fn decode_order(bytes: &[u8]) -> Result<Order, Error> {
    Ok(stored::decode::<v1::Order>(bytes, config())?)
}
