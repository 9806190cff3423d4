//! Someone who has joined: what lasts through changes of map and mode.

use std::time::Duration;

use surfd_protocol::PlayerKey;
use surfd_protocol::control::{MAX_NAME_BYTES, printable};

use super::bests::Bests;
use super::figures::MEMBER_QUESTIONS;
use super::spectate::Watch;
use crate::allowance::Allowance;

const CHAT: Allowance = Allowance::new(4, Duration::from_millis(1500));
/// Looser than chat, since a kz player may step through checkpoints as fast as a key repeats.
const COMMANDS: Allowance = Allowance::new(12, Duration::from_millis(125));
/// Commands that cost a query or a new timeline.
const SLOW_COMMANDS: Allowance = Allowance::new(6, Duration::from_secs(1));
const WARNINGS: Allowance = Allowance::new(1, Duration::from_secs(2));

pub(super) struct Member {
    pub name: String,
    pub bot: bool,
    pub key: PlayerKey,
    /// Chosen with `!mode`. It holds on every map that allows it.
    pub wanted_mode: Option<String>,
    /// On the present map, in the present mode.
    pub bests: Bests,
    pub watch: Option<Watch>,
    /// Go back to the start after each finish.
    pub repeats: bool,
    pub chat: Allowance,
    pub commands: Allowance,
    pub slow_commands: Allowance,
    /// For the server's figures.
    pub questions: Allowance,
    /// So that a flood is not answered by one.
    pub warnings: Allowance,
}

impl Member {
    pub fn new(name: &str, bot: bool, key: PlayerKey) -> Result<Self, String> {
        let name = printable(name.trim());
        if !(1..=MAX_NAME_BYTES).contains(&name.len()) {
            return Err(format!("a name takes 1 to {MAX_NAME_BYTES} bytes"));
        }
        Ok(Self {
            name,
            bot,
            key,
            wanted_mode: None,
            bests: Bests::new(),
            watch: None,
            repeats: false,
            chat: CHAT,
            commands: COMMANDS,
            slow_commands: SLOW_COMMANDS,
            questions: MEMBER_QUESTIONS,
            warnings: WARNINGS,
        })
    }
}
