//! `--show`: one span, tick by tick.

use glam::Vec3;
use serde::Serialize;
use surfd_movement::{Buttons, Event, State};

use super::measure::Span;
use super::player::Player;
use crate::report;

#[derive(Serialize)]
pub struct Tick {
    tick: usize,
    buttons: Buttons,
    forward: i16,
    side: i16,
    yaw: f64,
    recorded: Pose,
    surfd: Pose,
    events: Vec<Event>,
}

#[derive(Serialize)]
struct Pose {
    position: Option<Vec3>,
    velocity: Vec3,
    on_ground: bool,
    ducked: bool,
    on_ladder: bool,
    in_water: bool,
}

pub fn play(player: &mut Player, mut state: State, span: Span) -> Vec<Tick> {
    let first = *span.start();
    let tick = |tick: usize| {
        let (frame, mut events) = (player.recording.frames[tick], Vec::new());
        if tick > first {
            player.step(&mut state, tick, |step| events.extend(step.events));
        }
        let State { position, velocity, on_ground, ducked, on_ladder, water_level, .. } = state;
        Tick {
            tick,
            buttons: frame.command.buttons,
            forward: frame.command.forward,
            side: frame.command.side,
            yaw: frame.command.yaw_degrees(),
            recorded: Pose {
                position: frame.position,
                velocity: frame.velocity,
                on_ground: frame.on_ground,
                ducked: frame.ducked,
                on_ladder: frame.on_ladder,
                in_water: frame.in_water,
            },
            surfd: Pose {
                position: Some(position),
                velocity,
                on_ground,
                ducked,
                on_ladder,
                in_water: water_level > 0,
            },
            events,
        }
    };
    span.map(tick).collect()
}

pub fn table(ticks: &[Tick]) -> String {
    #[rustfmt::skip]
    let header = [
        "tick", "keys", "game/surfd", "events", "forward", "side", "yaw", "recorded position", "recorded velocity",
        "surfd's position less that", "surfd's velocity less that",
    ];
    let vector = |vector: Option<Vec3>| {
        vector.map_or_else(String::new, |Vec3 { x, y, z }| format!("{x:9.3} {y:9.3} {z:9.3}"))
    };
    let rows = ticks.iter().map(|Tick { tick, buttons, forward, side, yaw, recorded, surfd, events }| {
        let keys =
            Buttons::all().iter().zip("WSADJCE".chars()).map(|(key, letter)| (buttons.contains(key), letter));
        let kinds = events
            .iter()
            .filter_map(|event| Some(serde_json::to_value(event).ok()?["kind"].as_str()?.to_owned()));
        vec![
            tick.to_string(),
            letters(keys),
            format!("{}/{}", recorded.marks(), surfd.marks()),
            Vec::from_iter(kinds).join(" "),
            forward.to_string(),
            side.to_string(),
            format!("{yaw:.3}"),
            vector(recorded.position),
            vector(Some(recorded.velocity)),
            vector(surfd.position.zip(recorded.position).map(|(own, other)| own - other)),
            vector(Some(surfd.velocity - recorded.velocity)),
        ]
    });
    report::table(&header, 4, rows)
}

impl Pose {
    fn marks(&self) -> String {
        letters([(self.on_ground, 'g'), (self.ducked, 'd'), (self.on_ladder, 'l'), (self.in_water, 'w')])
    }
}

fn letters(marks: impl IntoIterator<Item = (bool, char)>) -> String {
    marks.into_iter().filter_map(|(is_set, letter)| is_set.then_some(letter)).collect()
}
