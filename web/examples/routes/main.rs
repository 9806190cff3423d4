//! Prints what the browser's tests need from native code, as JSON: a script that finishes `surf_intro`, and
//! routes through every mechanic with their hashes.

mod devices;
mod mechanics;

use std::collections::BTreeSet;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use surfd_client_sim::bots::pilot::{Atlas, Pilot};
use surfd_maps::{Map, built_in};
use surfd_movement::{Action, Command, Event, Fix, Mover, Rules, State, World};
use surfd_web::Route;

/// A bot's run to the finish, or its first minute. It begins with restarts, so it plays the same from anywhere.
fn piloted(map: &Map, rules: Rules) -> Route {
    let world = World::new(&map.world);
    let mut pilot = Pilot::new(Arc::new(Atlas::new(map, &world)), 1);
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
    let rules = |mode, fix| {
        let mut rules = Rules::preset(mode).unwrap();
        rules.fix = fix;
        rules
    };
    let [intro, seams, kz] = ["surf_intro", "surf_seams", "kz_intro"].map(|name| built_in(name).unwrap());
    let devices = devices::map();
    let mut routes = vec![(&intro, piloted(&intro, rules("surf", Fix::On)))];
    routes.extend(Fix::ALL.map(|fix| (&seams, piloted(&seams, rules("surf", fix)))));
    routes.extend(["parkour", "cs16"].map(|mode| (&kz, piloted(&kz, rules(mode, Fix::On)))));
    routes.extend(
        Rules::MODES
            .iter()
            .zip(0..)
            .map(|(mode, seed)| (&devices, devices::roam(&devices, rules(mode, Fix::On), seed))),
    );

    let (mut seen, mut seconds) = (BTreeSet::new(), None);
    let hashed = Vec::from_iter(routes.iter().map(|(map, route)| {
        let hash = route.hash(map, |step| {
            seen.extend(mechanics::of(step));
            if let [.., Event::TimerFinish { seconds: time, .. }] = step.events {
                seconds.get_or_insert(*time);
            }
        });
        // As text, since JavaScript's numbers cannot hold every part of a state.
        let request = format!(r#"{{"hash":{}}}"#, serde_json::to_string(route).unwrap());
        json!({ "map": BASE64_STANDARD.encode(map.to_bytes()), "request": request, "hash": hash })
    }));
    let missing = Vec::from_iter(mechanics::all().filter(|name| !seen.contains(name)));
    let script = Vec::from_iter(routes[0].1.ticks.iter().map(|(_, command)| command));
    println!(
        "{}",
        json!({ "script": script, "seconds": seconds, "routes": hashed, "seen": seen, "missing": missing })
    );
}
