//! What a map does as it starts. Most of it is the same for everyone and is baked in; the rest is a routine.

use surfd_movement::Rules;

use super::motion::doors::{Door, is_door};
use super::motion::is_motor;
use super::program::at_once;
use super::reactions::Reactor;
use super::signals::{Signal, USE};
use super::switches::Turn;
use super::{Entity, timer};
use crate::text;

const EVENTS: &[&str] = &["onmapspawn", "onnewgame", "onmultinewmap", "onmultinewround"];
/// In seconds. Later switching is a round's clock, which typically sends everyone to jail.
const LATEST_SWITCH: f64 = 10.0;
pub const ROUND_CLOCK: &str = "comes too late to be anything but a round's clock, so left out";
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

/// Whether a server command could be one of those.
pub fn is_about_movement(command: &str) -> bool {
    let command = command.to_ascii_lowercase();
    ALLOWED_CVARS.iter().any(|cvar| command.contains(cvar))
}

impl<'a> Reactor<'a, '_> {
    /// Sets the switches and starts what moves. Gives the cvars, and the routine for the rest.
    pub fn opening(&mut self, entities: &[&'a Entity]) -> (Vec<(String, f64)>, Option<u16>) {
        let autos =
            entities.iter().filter(|entity| ["logic_auto", "trigger_auto"].contains(&entity.class.as_str()));
        let relays = self
            .scene
            .of_class("logic_relay")
            .iter()
            .flat_map(|relay| self.signals.of(relay, &["onspawn"], true));
        let mut signals: Vec<_> =
            autos.flat_map(|auto| self.signals.of(auto, EVENTS, true)).chain(relays).collect();
        signals.sort_by(|a, b| a.delay.total_cmp(&b.delay));
        let mut cvars = Vec::new();
        signals.retain(|signal| {
            // No player has set these off.
            let Some(receiver) = signal.receiver else { return false };
            if receiver.class == "point_servercommand" && signal.output.input == "command" {
                self.run_commands(receiver, &signal.output.parameter, &mut cvars);
            } else if signal.delay > LATEST_SWITCH {
                self.signals.drop(signal.output, ROUND_CLOCK);
                return false;
            } else if let Some(turn) = Turn::of(signal) {
                self.switches.open_with(receiver, turn);
            } else if self.starts(receiver, signal) {
                self.brushes.started.entry(receiver.id()).or_insert(signal.delay);
            } else {
                return true;
            }
            self.signals.carry(signal.output);
            false
        });
        entities.iter().for_each(|entity| self.start_motor(entity));
        let mut outputs = Vec::new();
        for &timer in entities.iter().filter(|it| it.class == "logic_timer" && !it.is_set("startdisabled")) {
            match self.signals.links.is_relevant(timer).then(|| self.timer_input(timer, "enable")) {
                Some(Some(changes)) => outputs.extend(at_once(changes)),
                Some(None) => self.scene.notes.count_at(
                    timer,
                    &timer.class,
                    "slower than the limit of 60 s, so left out",
                ),
                None => {}
            }
        }
        if let Some(first) = signals.first() {
            outputs.extend(self.compile(first.sender, &signals, true));
        }
        let outputs = entities.first().map_or(Vec::new(), |entity| self.split(entity, outputs));
        (cvars, (!outputs.is_empty()).then(|| self.program.push(outputs)))
    }

    /// Whether a signal starts a motor or a shuttle, or opens a door for good and to no further effect.
    fn starts(&mut self, entity: &'a Entity, signal: &Signal) -> bool {
        let input = signal.output.input.as_str();
        if is_motor(entity) && ["start", "startforward", "toggle", USE].contains(&input) {
            self.brushes.starters.insert(signal.output);
            return true;
        }
        if !is_door(entity) || timer::is_button(entity) || self.brushes.deaf.contains(&entity.id()) {
            return false;
        }
        let door = Door::new(self.scene.game, entity);
        let is_shut = door.start == door.shut;
        if !(if is_shut { ["open", "toggle", USE].contains(&input) } else { input == "close" }) {
            return false;
        }
        self.brushes.starters.insert(signal.output);
        let is_silent = !entity.outputs.iter().any(|output| self.signals.links.matters(output));
        self.shuttle_waits(entity, &door).is_some() || is_shut && is_silent && door.wait.is_none()
    }

    fn run_commands(&self, server: &Entity, commands: &str, cvars: &mut Vec<(String, f64)>) {
        for command in commands.split(';').filter(|command| !command.trim().is_empty()) {
            match setting(&command.to_ascii_lowercase()) {
                Ok((name, value)) => {
                    cvars.retain(|(other, _)| *other != name);
                    cvars.push((name, value));
                }
                Err((name, fate)) => self.scene.notes.count_at(server, &format!("command {name}"), fate),
            }
        }
    }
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
