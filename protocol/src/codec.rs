//! The only caller of bincode.
//!
//! States, rules and orders belong to the physics revision, not the wire version, so messages carry them as
//! opaque blocks.

use bincode::config::standard;
use serde::{Serialize, de::DeserializeOwned};
use surfd_movement::{Order, Rules, State};

use crate::Error;

/// Without a limit, bincode allocates whatever length a few bytes claim.
const DECODED_BYTES_LIMIT: usize = 64 * 1024;

pub(crate) fn encode(value: &impl Serialize, out: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(value, out, standard()).expect("plain data always encodes");
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    decode_within::<DECODED_BYTES_LIMIT, T>(bytes)
}

pub(crate) fn decode_within<const LIMIT: usize, T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    match bincode::serde::decode_from_slice(bytes, standard().with_limit::<LIMIT>()) {
        Ok((value, used)) if used == bytes.len() => Ok(value),
        Ok(_) => Err(Error::Trailing),
        Err(bincode::error::DecodeError::UnexpectedEnd { .. }) => Err(Error::Truncated),
        Err(cause) => Err(Error::invalid(format_args!("it does not decode ({cause})"))),
    }
}

/// Appends every bit of `state`. Equal bytes mean equal states.
pub fn encode_state(state: &State, out: &mut Vec<u8>) {
    encode(state, out);
}

pub fn decode_state(bytes: &[u8]) -> Result<State, Error> {
    Some(decode(bytes)?).filter(State::is_finite).ok_or_else(|| Error::invalid("the state is not finite"))
}

pub fn encode_rules(rules: &Rules, out: &mut Vec<u8>) {
    encode(rules, out);
}

pub fn decode_rules(bytes: &[u8]) -> Result<Rules, Error> {
    let rules: Rules = decode(bytes)?;
    rules.validate().map_err(Error::invalid)?;
    Ok(rules)
}

pub fn encode_order(order: &Order, out: &mut Vec<u8>) {
    encode(order, out);
}

pub fn decode_order(bytes: &[u8]) -> Result<Order, Error> {
    decode(bytes)
}
