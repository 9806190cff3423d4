//! Turns what a trigger or button does to one player into reactions.

use surfd_movement::{Change, Label, Moment, Output, Reaction};

use super::filter::Labels;
use super::signals::{Signal, Signals};
use super::switches::{Switches, Turn, fires_once};
use super::{Entity, Scene, timer};
use crate::Game;
use crate::text;

/// In seconds.
const LONGEST_DELAY: f64 = 60.0;
/// What both engines use for a `wait` of 0.
const DEFAULT_WAIT: f64 = 0.2;
/// The shortest tick of any mode, in milliseconds.
const SHORTEST_TICK: f64 = 7.8125;
const LETHAL: f64 = 100.0;

pub struct Reactor<'a, 'b> {
    pub scene: &'a Scene<'a>,
    pub signals: &'b Signals<'a>,
    pub labels: &'b Labels,
    pub switches: &'b mut Switches<'a>,
}

fn milliseconds(seconds: f64) -> u16 {
    (seconds.clamp(0.0, LONGEST_DELAY) * 1000.0).round() as u16
}

fn while_inside(wait: f64, change: Change) -> Reaction {
    Reaction {
        moment: Moment::Inside,
        wait_ms: milliseconds(wait),
        outputs: vec![Output { delay_ms: 0, change }],
    }
}

/// To the engines, a factor of 0 means that there is none.
fn gravity(factor: f64) -> Change {
    Change::Gravity(if factor == 0.0 { 1.0 } else { factor.clamp(-1e4, 1e4) as f32 })
}

impl<'a> Reactor<'a, '_> {
    pub fn reactions(&mut self, entity: &'a Entity) -> Vec<Reaction> {
        let wait = entity.number("wait").filter(|&wait| wait > 0.0).unwrap_or(DEFAULT_WAIT);
        let events: &[(Moment, f64, &[&str])] = if timer::is_button(entity) {
            &[(Moment::Inside, wait, &["onpressed", "onin", "ondamaged"])]
        } else {
            &[
                (Moment::Enter, 0.0, &["onstarttouch", "onstarttouchall"]),
                (Moment::Inside, wait, &["ontrigger"]),
                (Moment::Leave, 0.0, &["onendtouch", "onendtouchall"]),
            ]
        };
        let mut reactions = Vec::from_iter(self.inborn(entity));
        for &(moment, wait, events) in events {
            let is_boost = |output: &Output| matches!(output.change, Change::Boost(_));
            let (boosts, others) = self.outputs(entity, events).into_iter().partition::<Vec<_>, _>(is_boost);
            let wait_ms = milliseconds(wait);
            reactions.push(Reaction { moment, wait_ms, outputs: others });
            reactions.push(Reaction {
                moment,
                wait_ms: wait_ms.max(Reaction::BOOSTER_REST_MS),
                outputs: boosts,
            });
        }
        reactions.retain(|reaction| !reaction.outputs.is_empty());
        if fires_once(entity) && !reactions.is_empty() {
            reactions.extend(self.switches.change(entity, Turn::Off).map(|off| while_inside(0.0, off)));
        }
        let at_once = |reaction: &Reaction| {
            (f64::from(reaction.last_delay_ms()) / f64::from(reaction.wait_ms).max(SHORTEST_TICK)).ceil()
        };
        let repeating = reactions.iter().filter(|reaction| reaction.moment == Moment::Inside);
        if repeating.map(at_once).sum::<f64>() > Reaction::MAX_RUNNING as f64 {
            let limit = Reaction::MAX_RUNNING;
            let fate = format!("can pass the limit of {limit} delayed firings, and then skips some");
            self.scene.notes.count_at(entity, &entity.class, &fate);
        }
        reactions
    }

    /// What the class does without any output.
    fn inborn(&self, entity: &Entity) -> Option<Reaction> {
        const QUAKE3_SLOW: u32 = 16;
        let (game, number) = (self.scene.game, |key| entity.number(key).filter(|&number| number != 0.0));
        let (wait, damage) = match (entity.class.as_str(), game) {
            ("trigger_gravity", _) => {
                return Some(while_inside(0.0, gravity(number("gravity").unwrap_or(0.0))));
            }
            ("trigger_hurt", Game::Source) => (0.5, number("damage")? / 2.0),
            ("trigger_hurt", Game::GoldSrc) => (0.5, number("dmg")? / 2.0),
            ("trigger_hurt", Game::Quake3) => {
                (if entity.has_flag(QUAKE3_SLOW) { 1.0 } else { 0.1 }, number("dmg").unwrap_or(5.0))
            }
            (_, Game::Quake3) if self.scene.fired_by(entity).any(|it| it.class == "target_kill") => {
                (0.0, LETHAL)
            }
            _ => return None,
        };
        Some(while_inside(wait, Change::Damage(damage.clamp(-LETHAL, LETHAL).round() as i8)))
    }

    fn outputs(&mut self, entity: &'a Entity, events: &[&str]) -> Vec<Output> {
        let (mut outputs, mut made) = (Vec::new(), Vec::new());
        for signal in self.signals.of(entity, events).iter().filter(|signal| signal.delay <= LONGEST_DELAY) {
            if outputs.len() == Reaction::MAX_OUTPUTS {
                let fate = format!("has more than the limit of {} outputs on one event", outputs.len());
                self.scene.notes.count_at(entity, &entity.class, &fate);
                break;
            }
            let Some(change) = self.change(signal).filter(Change::is_valid) else { continue };
            self.signals.carry(signal.output);
            // Entities of one name share a switch, which one output must toggle only once.
            let new =
                (std::ptr::from_ref(signal.output), Output { delay_ms: milliseconds(signal.delay), change });
            if made.contains(&new) {
                continue;
            }
            if signal.is_limited && !fires_once(entity) {
                self.scene.notes.count_at(entity, "output with a limited count", "fires every time");
            }
            made.push(new);
            outputs.push(new.1);
        }
        outputs
    }

    fn change(&mut self, signal: &Signal) -> Option<Change> {
        let (input, parameter) = (signal.output.input.as_str(), signal.output.parameter.trim());
        match (signal.receiver, input) {
            (None, "addoutput") => {
                let (key, value) = parameter.split_once(' ').unwrap_or((parameter, ""));
                let label = |label| Some(Change::Label(label, self.labels.number(label, value.trim())));
                match key.to_ascii_lowercase().as_str() {
                    "basevelocity" => Some(Change::Boost(text::vector(value.trim())?.as_vec3())),
                    "gravity" => text::number(value.trim()).map(gravity),
                    "targetname" => label(Label::Name),
                    "classname" => label(Label::Class),
                    _ => None,
                }
            }
            (None, _) => None,
            // Time cannot stop outright, since a tick divides by its length.
            (Some(entity), "modifyspeed") if entity.class == "player_speedmod" => {
                Some(Change::TimeScale(text::number(parameter)?.clamp(1e-3, 16.0) as f32))
            }
            (Some(entity), _) => self.switches.change(entity, Turn::of(signal)?),
        }
    }
}
