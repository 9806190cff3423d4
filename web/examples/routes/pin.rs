//! Writes routes as replays with the hashes of their states, for later releases to repeat.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use surfd_maps::{Map, MapHash};
use surfd_movement::{Mover, State};
use surfd_protocol::replay::{self, Header, Label, Outcome, Recorder};
use surfd_web::Route;

use crate::state_hashes::hashes;

/// Ticks before and after the one that shows a mechanic.
const AROUND: usize = 40;

pub struct Pins<'a> {
    pub folder: &'a Path,
    pub hashes: BTreeMap<String, Value>,
}

impl Pins<'_> {
    pub fn add_mechanic(&mut self, name: &str, map: &Map, route: &Route, tick: usize) {
        self.add(name, map, route, tick.saturating_sub(AROUND)..tick + AROUND, 1);
    }

    pub fn add_route(&mut self, number: usize, map: &Map, route: &Route) {
        self.add(&format!("route {number:02} {}", map.name), map, route, 0..route.ticks.len(), 100);
    }

    fn add(&mut self, name: &str, map: &Map, route: &Route, ticks: std::ops::Range<usize>, every: usize) {
        let (world, rules, baked) = (map.to_world(), &route.rules, map.to_bytes());
        let (mut mover, mut state, mut recorder) =
            (Mover::new(), State::spawn(&world, rules, 0), Recorder::new());
        for (tick, (order, command)) in route.ticks.iter().enumerate().take(ticks.end) {
            if tick == ticks.start {
                recorder.begin(&state);
            }
            if let Some(order) = order {
                recorder.order(order);
                order.apply(&world, rules, &mut state);
            }
            recorder.command(command);
            mover.step(&world, rules, &mut state, command);
        }
        let outcome = Outcome { seconds: 0.0, track: 0, teleports: 0 };
        let label =
            Label { map: map.name.clone(), map_hash: MapHash::of(&baked).0, mode: "pin".into(), outcome };
        let replay = recorder.finish(Header { label, rules: rules.clone(), zones: replay::zones_of(&world) });
        let name = name.replace(' ', "-");
        fs::write(self.folder.join(format!("{name}.replay")), replay.to_bytes()).unwrap();
        fs::write(self.folder.join(format!("{}.surfmap", map.name)), baked).unwrap();
        self.hashes
            .insert(name, json!({ "every": every, "hashes": hashes(&replay, &world, every).join(" ") }));
    }

    pub fn finish(self) {
        fs::write(
            self.folder.join("hashes.json"),
            serde_json::to_string_pretty(&self.hashes).unwrap() + "\n",
        )
        .unwrap();
    }
}
