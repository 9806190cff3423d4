//! What `logic_auto` does as the map starts. It is the same for everyone, so it is baked in.

use surfd_movement::Rules;

use super::signals::Signals;
use super::switches::{Switches, Turn};
use super::{Entity, Scene};
use crate::text;

const EVENTS: &[&str] = &["onmapspawn", "onnewgame", "onmultinewmap", "onmultinewround"];
/// In seconds. Later switching is a round's clock, which typically sends everyone to jail.
const LATEST_SWITCH: f64 = 10.0;
/// The settings that a map may ask for. A map is a stranger's file, so it runs no other command.
const ALLOWED_CVARS: &[&str] = &[
    "sv_accelerate",
    "sv_air_max_wishspeed",
    "sv_airaccelerate",
    "sv_autobunnyhopping",
    "sv_enablebunnyhopping",
    "sv_friction",
    "sv_gravity",
    "sv_maxspeed",
    "sv_maxvelocity",
    "sv_stopspeed",
];

/// Sets the switches, and gives the cvars.
pub fn run<'a>(
    scene: &Scene,
    entities: &[&'a Entity],
    signals: &Signals<'a>,
    switches: &mut Switches,
) -> Vec<(String, f64)> {
    let autos = entities.iter().filter(|entity| entity.class == "logic_auto");
    let mut opening: Vec<_> = autos.flat_map(|auto| signals.of(auto, EVENTS)).collect();
    opening.sort_by(|a, b| a.delay.total_cmp(&b.delay));
    let mut cvars = Vec::new();
    for signal in &opening {
        let (Some(receiver), output) = (signal.receiver, signal.output) else { continue };
        if receiver.class == "point_servercommand" && output.input == "command" {
            for command in output.parameter.split(';').filter(|command| !command.trim().is_empty()) {
                match setting(&command.to_ascii_lowercase()) {
                    Ok((name, value)) => {
                        cvars.retain(|(other, _)| *other != name);
                        cvars.push((name, value));
                    }
                    Err((name, fate)) => scene.notes.count_at(receiver, &format!("command {name}"), fate),
                }
            }
        } else if let Some(turn) = Turn::of(signal).filter(|_| signal.delay <= LATEST_SWITCH) {
            switches.open_with(receiver, turn);
        } else {
            continue;
        }
        signals.carry(output);
    }
    cvars
}

fn setting(command: &str) -> Result<(String, f64), (String, &'static str)> {
    let mut words = command.split_whitespace().skip_while(|&word| word == "sm_cvar");
    let name = words.next().unwrap_or_default().to_owned();
    if !ALLOWED_CVARS.contains(&name.as_str()) {
        return Err((name, "a map may not run it"));
    }
    let fits = |value: &f64| Rules::preset("surf").is_some_and(|mut rules| rules.set(&name, *value).is_ok());
    match words.next().and_then(text::number).filter(fits) {
        Some(value) => Ok((name, value)),
        None => Err((name, "its value is missing or out of range")),
    }
}
