//! What a route must go through.

use surfd_movement::{Action, Event, Fix, Step, is_surf_ramp};

use crate::{devices, moving, wired};

pub type Sign = fn(&Step) -> bool;

macro_rules! event {
    ($pattern:pat) => {
        |step| step.events.iter().any(|event| matches!(event, $pattern))
    };
}
pub(crate) use event;

const NUDGE: Sign = event!(Event::Nudge { .. });
const TELEPORT: Sign = event!(Event::Teleport { .. });

const MECHANICS: &[(&str, Sign)] = &[
    ("walk", |step| step.after.on_ground && step.after.velocity.length() > 200.0),
    ("surf", |step| is_surf_ramp(step.after.valid_plane) && step.after.velocity.length() > 1000.0),
    ("duck", |step| step.after.ducked),
    ("stair", |step| {
        step.before.on_ground
            && step.after.on_ground
            && (15.0..17.0).contains(&(step.after.position.z - step.before.position.z))
    }),
    ("ladder", |step| step.after.on_ladder),
    ("swim", |step| step.after.water_level == 3),
    ("jump", event!(Event::Jump)),
    ("land", event!(Event::Land)),
    ("ledge-up", event!(Event::LedgeUp { ducked: false, .. })),
    ("ducked ledge-up", event!(Event::LedgeUp { ducked: true, .. })),
    ("nudge", |step| step.rules.fix == Fix::On && NUDGE(step)),
    ("classic nudge", |step| step.rules.fix == Fix::Classic && NUDGE(step)),
    ("map teleport", |step| step.command.action == Action::None && TELEPORT(step)),
    ("push", |step| {
        step.after.position.x - step.before.position.x
            > (step.after.velocity.x + devices::PUSH / 2.0) * step.rules.tick_seconds()
            && step.before.teleports == step.after.teleports
            && step.after.velocity.x > 0.0
    }),
    ("launch", |step| step.after.velocity == devices::LAUNCH),
    ("door", |step| step.before.meets(devices::door()) != step.after.meets(devices::door())),
    ("start", event!(Event::TimerStart { .. })),
    ("stage", event!(Event::Stage { .. })),
    ("split", event!(Event::Split { .. })),
    ("finish", event!(Event::TimerFinish { ranked: true, .. })),
    ("stop", event!(Event::TimerStop)),
    ("void", event!(Event::TimerVoid { .. })),
    ("pause", event!(Event::Paused)),
    ("resume", event!(Event::Resumed)),
    ("checkpoint", event!(Event::CheckpointSet)),
    ("checkpoint teleport", |step| step.command.action == Action::Teleport && TELEPORT(step)),
    ("undo", |step| step.command.action == Action::Undo && TELEPORT(step)),
    ("restart", |step| step.command.action == Action::Restart && TELEPORT(step)),
    ("back", |step| step.command.action == Action::RestartStage && TELEPORT(step)),
    ("go to a stage", |step| step.command.action == Action::Stage(2) && TELEPORT(step)),
    ("go to the end", |step| step.command.action == Action::GoToEnd && TELEPORT(step)),
    ("saveloc", event!(Event::LocationSaved)),
    ("order", |step| step.before.orders_applied > 1),
    ("setstart", event!(Event::StartSet)),
    ("clearstart", event!(Event::StartCleared)),
    ("noclip", event!(Event::Noclip { on: true })),
    ("safeguard", event!(Event::Safeguard { on: true })),
    ("refusal", event!(Event::Refused { .. })),
];

/// Only that map has GoldSrc's hulls.
const HULLS: &[(&str, Sign)] =
    &[("goldsrc hulls", |step| step.after.ducked && step.after.velocity.z > 100.0)];

pub fn all() -> impl Iterator<Item = &'static str> {
    [MECHANICS, wired::MECHANICS, HULLS, &moving::mechanics()].concat().into_iter().map(|(name, _)| name)
}

/// Those to look for on a map.
pub fn on(map: &str) -> Vec<(&'static str, Sign)> {
    match map {
        "wired" => wired::MECHANICS.to_vec(),
        "hulls" => HULLS.to_vec(),
        _ => moving::mechanics()
            .into_iter()
            .find(|(name, _)| *name == map)
            .map_or(MECHANICS.to_vec(), |it| vec![it]),
    }
}
