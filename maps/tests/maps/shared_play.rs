//! The entities of real maps, played.

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Activation, Buttons, Effect, Stance, State, Trigger};

use crate::play::{IDLE, Player};
use crate::shared::folder;

fn open(file: &str) -> Map {
    surfd_maps::open(folder().join(file)).unwrap()
}

/// Drops a hopping player and an idle one on each piece of each block, and counts the blocks where the first
/// stays and the second is taken within a quarter of a second of landing.
fn working_blocks(map: &Map, is_block: fn(&Trigger) -> bool) -> (usize, usize) {
    let mut player = Player::new(map, Vec3::ZERO);
    player.rules.auto_hop = true;
    let blocks: Vec<_> = map.world.triggers.iter().filter(|trigger| is_block(trigger)).collect();
    let mut works = |above: Vec3| {
        let start = State::new(above, Vec3::ZERO, false);
        player.state = start;
        let hopper = player.run(128, Buttons::JUMP);
        player.state = start;
        let has_landed = player.until(IDLE, |state| state.on_ground).is_some() && player.state.teleports == 0;
        has_landed
            && hopper.teleports == 0
            && player.run(16, IDLE).teleports == 1
            && !player.world.is_solid(&player.rules, Stance::Standing, player.state.position)
    };
    let working = blocks.iter().filter(|block| {
        let bounds = block.volumes[0].bounds;
        works(bounds.centre().with_z(bounds.max.z + 8.0))
    });
    (working.count(), blocks.len())
}

#[test]
#[ignore = "reads ../shared"]
fn every_door_of_bhop_eazy_is_a_block() {
    let map = open("source-bsp/bhop_eazy.bsp.bz2");
    assert_eq!(working_blocks(&map, |trigger| trigger.wiring.activation == Activation::Linger), (188, 188));
}

#[test]
#[ignore = "reads ../shared"]
fn every_renaming_trigger_of_bhop_cyber_is_a_block() {
    let map = open("source-bsp/bhop_cyber.bsp");
    assert_eq!(working_blocks(&map, |trigger| !trigger.wiring.reactions.is_empty()), (97, 97));
}

#[test]
#[ignore = "reads ../shared"]
fn the_filtered_teleports_of_trigger_tests_follow_the_name_last_given() {
    let map = open("vmf/TriggerTests.vmf");
    let filtered: Vec<_> =
        map.world.triggers.iter().filter(|it| !it.wiring.filter.tests.is_empty()).collect();
    assert_eq!(filtered.len(), 4);
    let (lower, upper) = ([120.0, -3176.0, -128.0], [-1032.0, -3176.0, 352.0]);
    let mut player = Player::new(&map, Vec3::ZERO);
    let mut taken_by = |namers: &[[f32; 3]]| {
        let takes = |trigger: &&Trigger| {
            player.state = State::new(Vec3::ZERO, Vec3::ZERO, false);
            namers.iter().for_each(|&namer| _ = player.put(namer).run(1, IDLE));
            let (Effect::Teleport(teleport), bounds) = (trigger.effect, trigger.bounds()) else { panic!() };
            player
                .put(bounds.centre().with_z(bounds.min.z + 1.0))
                .run(1, IDLE)
                .position
                .distance(teleport.destination)
                < 16.0
        };
        filtered.iter().map(takes).collect::<Vec<_>>()
    };
    // The two at x = −464 come first, and are those for the upper name.
    assert_eq!(taken_by(&[]), [false; 4]);
    assert_eq!(taken_by(&[lower, upper]), [true, true, false, false]);
    assert_eq!(taken_by(&[upper, lower]), [false, false, true, true]);
}
