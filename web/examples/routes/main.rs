//! Prints what the browser's tests need from native code, as JSON: a script that finishes `surf_intro`, and
//! routes through every mechanic with their hashes. Given a folder, it also pins the routes there.

mod devices;
#[path = "../../../tests/product/map_text.rs"]
mod map_text;
mod mechanics;
mod moving;
mod pin;
#[path = "../../../tests/product/formats/state_hashes.rs"]
mod state_hashes;
mod wired;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use surfd_client_sim::bots::pilot::{NavData, Pilot};
use surfd_maps::{Map, built_in};
use surfd_movement::{Action, Command, Event, Fix, Mover, Rules, State};
use surfd_web::Route;

/// A bot's run to the finish, or its first minute. It begins with restarts, so it plays the same from anywhere.
fn piloted(map: &Map, rules: Rules) -> Route {
    let world = map.to_world();
    let mut pilot = Pilot::new(Arc::new(NavData::new(map, &world)), 1);
    let (mut mover, mut state, mut ticks) = (Mover::new(), State::spawn(&world, &rules, 0), Vec::new());
    for tick in 0..(60.0 / rules.tick_seconds()) as u32 {
        let command = match tick {
            0 | 16 => Command { action: Action::Restart, ..Command::default() },
            ..32 => Command::default(),
            _ => pilot.command(&world, &rules, &state),
        };
        ticks.push((None, command));
        let events = mover.step(&world, &rules, &mut state, &command);
        if events.iter().any(|event| matches!(event, Event::TimerFinish { .. })) {
            break;
        }
    }
    Route { rules, ticks }
}

fn main() {
    let rules = |mode: &str, fix| {
        let mut rules = Rules::preset(mode).unwrap();
        rules.fix = fix;
        rules
    };
    let [intro, seams, kz] = ["surf_intro", "surf_seams", "kz_intro"].map(|name| built_in(name).unwrap());
    let (devices, wired) = (devices::map(), wired::map());
    let bsp = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fuzz/seeds/goldsrc_bsp/1.bsp");
    let mut hulls = surfd_maps::open(bsp).unwrap();
    hulls.name = "hulls".into();
    let moving = moving::maps();
    let mut routes = vec![(&intro, piloted(&intro, rules("surf", Fix::On)))];
    routes.extend(Fix::ALL.map(|fix| (&seams, piloted(&seams, rules("surf", fix)))));
    routes.extend(["parkour", "cs16"].map(|mode| (&kz, piloted(&kz, rules(mode, Fix::On)))));
    for map in [&devices, &wired] {
        let roam = |(mode, seed): (&&str, u64)| (map, devices::roam(map, rules(mode, Fix::On), seed));
        routes.extend(Rules::MODES.iter().zip(0..).map(roam));
    }
    routes.push((&hulls, devices::roam(&hulls, rules("cs16", Fix::On), 0)));
    for (map, seed) in moving.iter().zip(0..) {
        routes.extend(["surf", "cs16"].map(|mode| (map, devices::roam(map, rules(mode, Fix::On), seed))));
    }

    let (mut seen, mut seconds) = (BTreeMap::new(), None);
    let hashed = Vec::from_iter(routes.iter().map(|(map, route)| {
        let (mut tick, signs) = (0, mechanics::on(&map.name));
        let hash = route.hash(map, |step| {
            for &(name, is_in) in &signs {
                if !seen.contains_key(name) && is_in(step) {
                    seen.insert(name, (map, route, tick));
                }
            }
            if let [.., Event::TimerFinish { seconds: time, .. }] = step.events {
                seconds.get_or_insert(*time);
            }
            tick += 1;
        });
        // As text, since JavaScript's numbers cannot hold every part of a state.
        let request = format!(r#"{{"hash":{}}}"#, serde_json::to_string(route).unwrap());
        json!({ "map": BASE64_STANDARD.encode(map.to_bytes()), "request": request, "hash": hash })
    }));
    if let Some(folder) = std::env::args().nth(1) {
        let mut pins = pin::Pins { folder: Path::new(&folder), hashes: BTreeMap::new() };
        seen.iter().for_each(|(name, (map, route, tick))| pins.add_mechanic(name, map, route, *tick));
        routes.iter().enumerate().for_each(|(number, (map, route))| pins.add_route(number, map, route));
        pins.finish();
    }
    let missing = Vec::from_iter(mechanics::all().filter(|name| !seen.contains_key(name)));
    let seen = Vec::from_iter(seen.keys());
    let script = Vec::from_iter(routes[0].1.ticks.iter().map(|(_, command)| command));
    println!(
        "{}",
        json!({ "script": script, "seconds": seconds, "routes": hashed, "seen": seen, "missing": missing })
    );
}
