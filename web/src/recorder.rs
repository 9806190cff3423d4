//! The last ten seconds, as a scenario for `surfd simulate`.

use std::collections::VecDeque;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3;
use serde::Serialize;
use surfd_maps::Map;
use surfd_movement::{Command, Rules, State, Step};
use surfd_protocol::ticks_in;

const SPAN: Duration = Duration::from_secs(10);

/// Each tick's state before, command, and state after.
#[derive(Default)]
pub struct Recorder(VecDeque<(State, Command, State)>);

#[derive(Serialize)]
struct Scenario<'a> {
    version: u32,
    name: String,
    description: String,
    mode: &'a str,
    rules: &'a Rules,
    ticks: Vec<Tick<'a>>,
    baked_map: String,
}

#[derive(Serialize)]
struct Tick<'a> {
    /// Where the last tick's does not lead here: at the start, and after an order or a correction.
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<&'a State>,
    command: &'a Command,
    position: Vec3,
    velocity: Vec3,
}

impl Recorder {
    pub fn record(&mut self, step: &Step) {
        if self.0.len() >= ticks_in(SPAN, step.rules.tick_ns) as usize {
            self.0.pop_front();
        }
        self.0.push_back((*step.before, *step.command, *step.after));
    }

    /// The file, which holds the map too. There is none before the first tick.
    pub fn scenario(&self, map: &Map, mode: &str, rules: &Rules) -> Option<Vec<u8>> {
        self.0.front()?;
        let mut last = None;
        let ticks = self.0.iter().map(|(before, command, after)| Tick {
            state: (last.replace(after) != Some(before)).then_some(before),
            command,
            position: after.position,
            velocity: after.velocity,
        });
        let scenario = Scenario {
            version: 1,
            name: format!("Play on {}", map.name),
            description: format!("Saved in a browser, with physics revision {}.", rules.revision.number()),
            mode,
            rules,
            ticks: ticks.collect(),
            baked_map: BASE64_STANDARD.encode(map.to_bytes()),
        };
        serde_json::to_vec(&scenario).ok()
    }
}
