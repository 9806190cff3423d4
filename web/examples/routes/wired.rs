//! A second room, with the triggers and zones that the first lacks.

use glam::{DVec3, Vec3};
use serde_json::Value;
use surfd_maps::{Draft, Map};
use surfd_movement::{
    Action, Activation, Change, Effect, Event, Label, LabelTest, Moment, Output, Owner, Polyhedron, Reaction,
    Spawn, State, Step, Surface, Teleport, Trigger, Zone, ZoneKind,
};

use crate::devices::square;
use crate::mechanics::{Sign, event};

const BELT: Vec3 = Vec3::new(0.0, 150.0, 0.0);
const KICK: Vec3 = Vec3::new(0.0, 0.0, 450.0);
/// Each teleport leads to a height of its own.
const LANDMARK: f32 = 1000.0;
const THROW: f32 = 1200.0;
const LINGER: f32 = 1400.0;
const HALT: f32 = 1600.0;

pub fn map() -> Map {
    let mut draft = Draft::new("wired");
    for (x, y) in (-3..=3_i8).flat_map(|x| (-3..=3_i8).map(move |y| (x, y))) {
        let (top, surface) = match (x, y) {
            _ if x.abs().max(y.abs()) == 3 => (2048.0, Surface::empty()),
            (1, 0) => (0.0, Surface::CONVEYOR),
            (0, -1) => (0.0, Surface::SINKING),
            (1, 1 | 2) => (-100.0, Surface::empty()),
            _ => (0.0, Surface::empty()),
        };
        draft.add_solid_as(square(x, y, [-256.0, top]), Owner::WORLD, surface);
    }
    [1, 2].into_iter().for_each(|y| draft.add_water(&square(1, y, [-100.0, -4.0])));
    draft.add_ladder(
        &Polyhedron::cuboid(DVec3::new(-320.0, -320.0, 0.0), DVec3::new(-312.0, 320.0, 400.0)).unwrap(),
    );

    let trigger = |x, y, effect| Trigger::new(vec![square(x, y, [0.0, 96.0]).volume()], effect);
    let zone = |kind, track| Effect::Zone(Zone { kind, track, number: 0 });
    let to = |height| Teleport { destination: Vec3::Z * height, ..Teleport::default() };
    let on =
        |moment, wait_ms, change| Reaction { moment, wait_ms, outputs: vec![Output { delay_ms: 0, change }] };
    for (x, y, effect) in [
        (0, 0, zone(ZoneKind::Start, 0)),
        (2, 2, zone(ZoneKind::End, 0)),
        (-2, 0, zone(ZoneKind::Start, 1)),
        (-2, 1, zone(ZoneKind::End, 1)),
        (-1, -1, zone(ZoneKind::Stop, 0)),
        (-1, 2, zone(ZoneKind::Respawn, 0)),
        (1, 0, Effect::Conveyor { velocity: BELT }),
        (0, 2, Effect::JumpPad { to_apex: Vec3::new(0.0, -100.0, 300.0) }),
        (-1, 1, Effect::Push { velocity: KICK, once: true }),
        (2, 0, Effect::Teleport(Teleport { landmark: Some(Vec3::X * 256.0), ..to(LANDMARK) })),
        (2, -1, Effect::Teleport(Teleport { yaw: Some(0x5000), throw: 200.0, ..to(THROW) })),
        (0, -2, Effect::Teleport(Teleport { yaw: Some(0x9000), stop: true, ..to(HALT) })),
    ] {
        draft.add_trigger(trigger(x, y, effect));
    }
    let mut block = trigger(0, -1, Effect::Teleport(to(LINGER)));
    block.wiring.activation = Activation::Linger;
    let mut button = trigger(-1, 0, Effect::None);
    button.wiring.activation = Activation::Use;
    button.wiring.reactions.push(on(Moment::Inside, 500, Change::Label(Label::Name, 7)));
    let mut filtered = trigger(0, 1, Effect::None);
    filtered.wiring.filter.tests.push(LabelTest { label: Label::Name, value: 7, negated: false });
    filtered.wiring.reactions.push(on(Moment::Leave, 0, Change::Label(Label::Class, 3)));
    let mut hurt = trigger(1, -1, Effect::None);
    hurt.wiring.reactions.push(on(Moment::Inside, 100, Change::Damage(35)));
    [block, button, filtered, hurt].into_iter().for_each(|trigger| draft.add_trigger(trigger));
    draft.add_spawn(Spawn { position: Vec3::Z, yaw: 0 });
    draft.bake().unwrap()
}

/// A private part of a state, by its name in a scenario file.
fn part(state: &State, pointer: &str) -> Value {
    serde_json::to_value(state).unwrap().pointer(pointer).unwrap().clone()
}

fn becomes(step: &Step, pointer: &str, value: u16) -> bool {
    part(step.after, pointer) == value && part(step.before, pointer) != value
}

fn leads_to(step: &Step, height: f32) -> bool {
    let is_there =
        |event: &Event| matches!(event, Event::Teleport { to, .. } if (to.z - height).abs() < 99.0);
    step.command.action == Action::None && step.events.iter().any(is_there)
}

fn is_put_back(step: &Step) -> bool {
    leads_to(step, 0.0) && !step.after.timer.running && step.before.timer.running
}

const JUMP: Sign = event!(Event::Jump);
const STOP: Sign = event!(Event::TimerStop);

pub const MECHANICS: &[(&str, Sign)] = &[
    ("conveyor", |step| step.after.on_ground && part(step.after, "/base_velocity/1") == BELT.y),
    ("jump pad", |step| step.after.velocity.z > 650.0 && step.before.position.y > 150.0),
    ("push once", |step| {
        step.after.velocity.z - step.before.velocity.z > KICK.z - 20.0 && step.before.position.x < 0.0
    }),
    ("landmark teleport", |step| leads_to(step, LANDMARK)),
    ("throwing teleport", |step| leads_to(step, THROW)),
    ("stopping teleport", |step| leads_to(step, HALT)),
    ("bhop block", |step| leads_to(step, LINGER)),
    ("button", |step| becomes(step, "/labels/0", 7)),
    ("filter", |step| becomes(step, "/labels/1", 3)),
    ("damage", |step| becomes(step, "/damage", 35)),
    ("death", |step| is_put_back(step) && part(step.before, "/damage") == 70),
    ("respawn zone", |step| is_put_back(step) && step.before.position.y > 150.0),
    ("stop zone", |step| {
        step.command.action == Action::None
            && STOP(step)
            && step.after.position.x < -40.0
            && step.after.position.y < -40.0
    }),
    ("water jump", |step| step.after.water_level > 0 && !part(step.after, "/water_jump").is_null()),
    ("ladder volume", |step| step.after.on_ladder),
    ("bonus", event!(Event::TimerFinish { track: 1, .. })),
    ("checkpoint order", |step| part(step.before, "/owed") == "TELEPORT"),
    ("stamina", |step| step.rules.stamina && JUMP(step) && part(step.before, "/stamina_ms") != 0.0),
    ("prestrafe", |step| {
        step.after.on_ground && part(step.after, "/prestrafe/charge/0").as_f64() > Some(0.3)
    }),
];
