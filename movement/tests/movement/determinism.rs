//! What prediction rests on: a tick depends on nothing but its inputs, and it allocates nothing.

use fastrand::Rng;
use glam::DVec3;
use surfd_movement::{Command, Fix, Mover, Revision, Rules, State, World};

use crate::random_play::{free_place, random_command, random_world};

/// Calls `test` with a world, a start and 1,000 commands, for each mode and fix.
fn each_game(modes: &[&str], has_brushes: bool, mut test: impl FnMut(&World, &Rules, State, &[Command])) {
    let mut rng = Rng::with_seed(5);
    for (mode, fix) in modes.iter().flat_map(|mode| Fix::ALL.map(|fix| (mode, fix))) {
        let mut rules = Rules::preset(mode).unwrap();
        rules.fix = fix;
        let world = random_world(&mut rng, DVec3::ZERO, has_brushes);
        let start =
            State::new(free_place(&mut rng, &world, &rules, DVec3::ZERO), glam::Vec3::splat(900.0), false);
        let commands: Vec<_> = (0..50).flat_map(|_| [random_command(&mut rng); 20]).collect();
        test(&world, &rules, start, &commands);
    }
}

#[test]
fn a_mover_that_has_been_elsewhere_gives_the_same_bits_as_a_new_one() {
    let mut used = Mover::new();
    each_game(Rules::MODES, true, |world, rules, mut state, commands| {
        for command in commands {
            let (mut fresh, mut new) = (state, Mover::new());
            assert_eq!(
                used.step(world, rules, &mut state, command),
                new.step(world, rules, &mut fresh, command)
            );
            assert_eq!(format!("{state:?}"), format!("{fresh:?}"));
        }
    });
}

#[test]
fn a_tick_allocates_nothing() {
    each_game(Rules::MODES, true, |world, rules, mut state, commands| {
        let mut mover = Mover::new();
        let counted = allocation_counter::measure(|| {
            commands.iter().for_each(|command| _ = mover.step(world, rules, &mut state, command));
        });
        assert_eq!(counted.count_total, 0);
    });
}

/// Stored runs depend on this hash. It never changes: put a change to the step behind the newest revision.
#[test]
fn revision_2_has_its_pinned_result() {
    let (mut mover, mut hash) = (Mover::new(), 0_u64);
    let modes = ["surf", "surf-css", "bhop", "kz", "parkour", "cs16", "cs16-surf"];
    each_game(&modes, false, |world, rules, mut state, commands| {
        let mut rules = rules.clone();
        rules.revision = Revision::R2;
        for command in commands {
            mover.step(world, &rules, &mut state, command);
            for value in [state.position.to_array(), state.velocity.to_array()].as_flattened() {
                hash = (hash ^ u64::from(value.to_bits())).wrapping_mul(0x100_0000_01b3);
            }
        }
    });
    assert_eq!(hash, 2_697_203_356_357_051_621);
}
