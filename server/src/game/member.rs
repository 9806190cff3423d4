//! Someone who has joined: what lasts through changes of map and mode.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use glam::Vec3;
use surfd_movement::{State, StyleName};
use surfd_protocol::PlayerKey;
use surfd_protocol::control::{MAX_NAME_BYTES, printable};

use super::announcements::Change;
use super::bests::Bests;
use super::spectate::Watch;
use super::wording::is_blank;
use crate::rate_limiter::RateLimiter;
use crate::room::ViewAngles;

const CHAT: RateLimiter = RateLimiter::new(4, Duration::from_millis(1500));
/// Looser than chat, since a kz player may step through checkpoints as fast as a key repeats.
const COMMANDS: RateLimiter = RateLimiter::new(12, Duration::from_millis(125));
/// Commands that cost a query or a new timeline.
const SLOW_COMMANDS: RateLimiter = RateLimiter::new(6, Duration::from_secs(1));
const WARNINGS: RateLimiter = RateLimiter::new(1, Duration::from_secs(2));

pub(super) struct Member {
    pub name: String,
    pub bot: bool,
    pub key: PlayerKey,
    pub address: Option<IpAddr>,
    /// Chosen with `!mode`. It holds on every map that allows it.
    pub wanted_mode: Option<String>,
    /// Chosen with `!style`.
    pub wanted_style: Option<StyleName>,
    /// On the present map, in the present mode and style.
    pub bests: Bests,
    /// By track and stage, the fastest that has gone to be stored since the last spawn. Slower ones need not go.
    pub stage_bests: BTreeMap<(u8, u8), f64>,
    pub watch: Option<Watch>,
    /// Has been shown the message of the day.
    pub is_greeted: bool,
    /// Go back to the start after each finish.
    pub repeats: bool,
    /// The first point of `!measure`.
    pub measured_from: Option<Vec3>,
    /// Where the player stood when a mapper saved the map, until the new one has loaded.
    pub kept_place: Option<Box<(State, ViewAngles)>>,
    /// What the others are told when the player goes.
    pub departure: Change,
    pub chat: RateLimiter,
    pub commands: RateLimiter,
    pub slow_commands: RateLimiter,
    /// So that a flood is not answered by one.
    pub warnings: RateLimiter,
}

impl Member {
    pub fn new(name: &str, bot: bool, key: PlayerKey, address: Option<IpAddr>) -> Result<Self, String> {
        let (is_invisible, name) = (is_blank(name), printable(name.trim()));
        if !(1..=MAX_NAME_BYTES).contains(&name.len()) {
            return Err(format!("a name takes 1 to {MAX_NAME_BYTES} bytes"));
        }
        if is_invisible {
            return Err("a name needs a character that can be seen".into());
        }
        Ok(Self {
            name,
            bot,
            key,
            address,
            wanted_mode: None,
            wanted_style: None,
            bests: Bests::new(),
            stage_bests: BTreeMap::new(),
            watch: None,
            is_greeted: false,
            repeats: false,
            measured_from: None,
            kept_place: None,
            departure: Change::Left,
            chat: CHAT,
            commands: COMMANDS,
            slow_commands: SLOW_COMMANDS,
            warnings: WARNINGS,
        })
    }
}
