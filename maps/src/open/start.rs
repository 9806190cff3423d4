//! Where a restart leads on a map whose first spawn is not in its start zone, or at its start button.

use glam::{Vec3, Vec3Swizzles};
use surfd_movement::{
    Activation, Bounds, Buttons, Command, Effect, Mover, Rules, Spawn, Stance, State, Trigger, World,
    ZoneKind,
};

use crate::Map;

/// In units: from a button's side to the player, best first, and from its middle down to where a floor is sought.
const DISTANCES: [f32; 3] = [32.0, 44.0, 18.0];
const DEPTHS: [f32; 3] = [40.0, 8.0, 72.0];
/// In units: with this much room behind the player, a side is open ground and no gap behind the button.
const ROOM: f32 = 128.0;
/// Bounds the search on any map.
const MAX_BUTTONS: usize = 16;
/// Long enough to land, and for a teleport or a push to show.
const SETTLING_TICKS: usize = 16;

/// `None` keeps the first spawn.
pub fn choose(map: &Map, world: &World) -> Option<Spawn> {
    let starts = || {
        let is_start = |it: &Trigger| matches!(it.effect, Effect::Zone(zone) if zone.kind == ZoneKind::Start && zone.track == 0);
        map.world.triggers.iter().enumerate().filter(move |(_, trigger)| is_start(trigger))
    };
    let has_entrance = |(index, trigger): (usize, &Trigger)| {
        trigger.wiring.activation == Activation::Touch
            || map.extras.trigger(index).is_some_and(|it| it.arrival.is_some())
    };
    let first = map.world.spawns.first()?;
    let start = if starts().any(has_entrance) {
        world.way_into_start(0)
    } else {
        let rules = Rules::preset(map.default_mode())?;
        let mut buttons = Vec::from_iter(starts().map(|(_, trigger)| trigger.bounds()));
        buttons.sort_by_key(|button| button.centre().distance(first.position) as u32);
        buttons.into_iter().take(MAX_BUTTONS).find_map(|button| place_before(button, world, &rules))
    };
    start.filter(|start| start != first)
}

/// Facing the button. Best is a place that needs no look up or down, then one in the open, then one square on.
fn place_before(button: Bounds, world: &World, rules: &Rules) -> Option<Spawn> {
    let (middle, half) = (button.centre(), (button.max - button.min) / 2.0);
    let sides = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let places = sides.into_iter().zip(0..).filter_map(|((x, y), eighth): (_, u16)| {
        let (way, yaw) = (Vec3::new(x as f32, y as f32, 0.0).normalize(), eighth * 0x2000);
        let depth_of_button = half.dot(way.abs());
        let tries = DISTANCES.into_iter().flat_map(|distance| DEPTHS.map(|depth| (distance, depth)));
        let floors = tries.filter_map(|(distance, depth)| {
            world.floor_under(rules, middle - way * (depth_of_button + distance) - Vec3::Z * depth)
        });
        let usable = floors.filter(|&feet| World::holds(feet)).filter_map(|position| {
            let (place, offset) =
                (Spawn { position, yaw }, middle - position - Vec3::Z * rules.standing_eyes);
            let aimed = libm::atan2((-offset.z).into(), offset.xy().length().into()).to_degrees();
            Some((
                place,
                [0.0, aimed].into_iter().position(|pitch| starts_timer(place, pitch, world, rules))?,
            ))
        });
        let (place, looks) = usable.min_by_key(|&(_, looks)| looks)?;
        let behind =
            world.sweep(rules, Stance::Standing, place.position + Vec3::Z * rules.step_size, -way * ROOM);
        Some(((looks, behind.is_some(), eighth % 2, depth_of_button as u32), place))
    });
    places.min_by_key(|&(rank, _)| rank).map(|(_, place)| place)
}

/// The step decides, so that this cannot disagree with it on reach or on what is in the way.
fn starts_timer(place: Spawn, pitch: f64, world: &World, rules: &Rules) -> bool {
    let (mut mover, mut state) = (Mover::new(), State::new(place.position, Vec3::ZERO, false));
    state.yaw_offset = place.yaw;
    let idle = Command::default().looking(pitch, 0.0);
    for _ in 0..SETTLING_TICKS {
        mover.step(world, rules, &mut state, &idle);
    }
    mover.step(world, rules, &mut state, &Command { buttons: Buttons::USE, ..idle });
    state.timer.running && state.on_ground && state.position.distance(place.position) < 4.0
}
