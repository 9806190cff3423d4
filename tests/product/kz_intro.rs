//! Bots on the built-in kz map.

use std::sync::Arc;

use surfd_client_sim::bots::pilot::{NavData, Pilot};
use surfd_movement::{Event, JumpKind, JumpWatcher, Mover, Rules, State, Step, World};

/// Plays from a spawn to the finish, or for a minute. Gives the state after each tick, and every event.
fn play(mode: &str, seed: u64) -> (Vec<State>, Vec<Event>) {
    let map = surfd_maps::open("kz_intro").unwrap();
    let (world, rules) = (&World::new(&map.world), &Rules::preset(mode).unwrap());
    let mut pilot = Pilot::new(Arc::new(NavData::new(&map, world)), seed);
    let (mut mover, mut watcher) = (Mover::new(), JumpWatcher::default());
    let (mut states, mut all) = (vec![State::spawn(world, rules, seed as usize)], Vec::new());
    while (states.len() as f32) < 60.0 / rules.tick_seconds() {
        let before = &states[states.len() - 1];
        let (command, mut after) = (&pilot.command(world, rules, before), *before);
        let events = mover.step(world, rules, &mut after, command);
        all.extend(events);
        all.extend(
            watcher
                .watch(&Step { world, rules, before, command, after: &after, events })
                .map(Event::JumpStats),
        );
        states.push(after);
        if events.iter().any(|event| matches!(event, Event::TimerFinish { .. })) {
            break;
        }
    }
    (states, all)
}

#[test]
fn bots_finish_in_every_mode_by_ladder_water_and_ledge() {
    for (&mode, seed) in Rules::MODES.iter().flat_map(|mode| (0..5).map(move |seed| (mode, seed))) {
        let (states, events) = play(mode, seed);
        let count = |is_wanted: fn(&Event) -> bool| events.iter().filter(|event| is_wanted(event)).count();
        let falls = Vec::from_iter(events.iter().filter(|event| matches!(event, Event::Teleport { .. })));
        let place = format!("{mode}, seed {seed}: {falls:?}");
        assert_eq!(count(|event| matches!(event, Event::TimerFinish { ranked: true, .. })), 1, "{place}");
        let ledge_ups = count(|event| matches!(event, Event::LedgeUp { .. }));
        let ducked = count(|event| matches!(event, Event::LedgeUp { ducked: true, .. }));
        // The ledges are the other way up the fourth ladder's cliff.
        let expected = if mode == "parkour" { (3, 4, 1) } else { (4, 0, 0) };
        let grabs = states.windows(2).filter(|pair| pair[1].on_ladder && !pair[0].on_ladder).count();
        assert!(grabs >= expected.0 && states.iter().any(|state| state.water_level == 3), "{place}");
        assert_eq!((ledge_ups, ducked), (expected.1, expected.2), "{place}");
    }
}

#[test]
fn the_blocks_measure_as_they_were_built() {
    let jump = |event: Event| match event {
        Event::JumpStats(jump) => jump.block.map(|block| (jump.kind, block)),
        _ => None,
    };
    let blocks = Vec::from_iter(play("cs16", 1).1.into_iter().filter_map(jump));
    assert_eq!(blocks, [(JumpKind::LongJump, 190), (JumpKind::LongJump, 200), (JumpKind::HighJump, 190)]);
}
