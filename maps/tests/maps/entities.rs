//! What entities become, by game.

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Buttons, Change, Effect, Stance, ZoneKind};

use crate::play::Player;
use crate::samples::*;
use crate::support::*;

const SOURCE: &str = "dev/floor";
const GOLDSRC: &str = "floor";
const QUAKE3: &str = "common/caulk";
const INSIDE: [f32; 3] = [256.0, 256.0, 8.0];

/// A map with one brush entity around [`INSIDE`], and a few things to point at.
fn with(game: &str, keys: &str) -> Map {
    let points = [
        "classname=info_target|targetname=There|origin=10 20 100|angles=0 90 0",
        "classname=info_landmark|targetname=mark|origin=1 2 3",
        "classname=filter_activator_name|targetname=named|filtername=hopper|Negated=Allow entities that match criteria",
        "classname=filter_activator_name|targetname=unnamed|filtername=hopper|Negated=1",
        "classname=filter_activator_name|targetname=players|filtername=!player",
        "classname=target_startTimer|targetname=go",
    ];
    let mut entities = points.map(|keys| entity(keys, "")).to_vec();
    entities.push(entity(keys, &brush([[200, 200, 0], [300, 300, 100]], game)));
    open("a.map", map_text(game, &entities))
}

#[test]
fn a_teleport_follows_its_games_rules() {
    let facts = |game, keys: &str| {
        let teleport = teleports(&with(game, &format!("classname=trigger_teleport|target=there{keys}")))[0];
        (teleport.destination.z, teleport.yaw.is_some(), teleport.stop, teleport.landmark)
    };
    assert_eq!(facts(SOURCE, "|spawnflags=1"), (100.0, true, false, None));
    assert_eq!(facts(SOURCE, "|spawnflags=33"), (100.0, false, false, None));
    assert_eq!(
        facts(SOURCE, "|spawnflags=1|landmark=mark"),
        (100.0, false, false, Some(Vec3::new(1.0, 2.0, 3.0)))
    );
    assert_eq!(facts(GOLDSRC, ""), (101.0, true, true, None));
    assert_eq!(facts(QUAKE3, ""), (77.0, true, true, None));
}

#[test]
fn a_teleport_that_can_take_nobody_is_left_out_and_counted() {
    for keys in ["target=nowhere", "target=", "spawnflags=8"] {
        let map = with(SOURCE, &format!("classname=trigger_teleport|target=there|spawnflags=1|{keys}"));
        assert_eq!(teleports(&map), [], "{keys}");
        assert_warns(&map, "trigger_teleport (1)");
    }
    assert_eq!(teleports(&with(SOURCE, "classname=trigger_teleport|target=there|StartDisabled=1")), []);
    for (filter, acts) in [("named", false), ("unnamed", true), ("players", true)] {
        let map = with(SOURCE, &format!("classname=trigger_teleport|target=there|filtername={filter}"));
        assert_eq!(map.world.triggers[0].wiring.acts_on_new_players(), acts, "{filter}");
    }
}

#[test]
fn a_push_follows_its_games_keys() {
    for (game, keys, velocity, once) in [
        (SOURCE, "pushdir=0 90 0|angles=0 180 0|spawnflags=1", Vec3::Y, false),
        (SOURCE, "pushdir=-90 0 0|spawnflags=129", Vec3::Z, true),
        (GOLDSRC, "angles=0 180 0|spawnflags=1", Vec3::NEG_X, true),
        (GOLDSRC, "angle=-1", Vec3::Z, false),
    ] {
        let map = with(game, &format!("classname=trigger_push|speed=500|{keys}"));
        assert_eq!(effects_at(&map, INSIDE), [Effect::Push { velocity: velocity * 500.0, once }], "{keys}");
    }
}

#[test]
fn class_and_keys_decide_what_blocks() {
    for (game, keys, blocks) in [
        (SOURCE, "classname=func_wall", true),
        (SOURCE, "classname=func_illusionary", false),
        (SOURCE, "classname=func_brush|Solidity=1", false),
        (SOURCE, "classname=func_brush|Solidity=2|StartDisabled=1", true),
        (SOURCE, "classname=func_brush|StartDisabled=1", false),
        (SOURCE, "classname=func_door|movedir=0 90 0", true),
        (SOURCE, "classname=func_door|spawnflags=8", false),
        (SOURCE, "classname=func_door|movedir=90 0 0|spawnflags=1024", true),
        (SOURCE, "classname=func_breakable|health=1", true),
        (SOURCE, "classname=func_buyzone", false),
        (GOLDSRC, "classname=func_door|angles=90 0 0", true),
        (GOLDSRC, "classname=func_water|skin=-3", false),
        (GOLDSRC, "classname=func_ladder", false),
        (GOLDSRC, "classname=func_wall|skin=-1", true),
    ] {
        assert_eq!(is_solid(&with(game, keys), Stance::Standing, INSIDE), blocks, "{keys}");
    }
}

#[test]
fn each_timer_familys_marks_become_zones() {
    for (game, keys, expected) in [
        (GOLDSRC, "classname=func_button|target=counter_off", (ZoneKind::End, 0, 0)),
        (SOURCE, "classname=func_button|targetname=climb_bonus2_startbutton", (ZoneKind::Start, 2, 0)),
        (SOURCE, "classname=trigger_multiple|targetname=Map_CP3", (ZoneKind::Checkpoint, 0, 3)),
        (
            SOURCE,
            "classname=trigger_momentum_timer_stage|zone_number=4|track_number=1",
            (ZoneKind::Stage, 1, 4),
        ),
        (QUAKE3, "classname=trigger_multiple|target=go", (ZoneKind::Start, 0, 0)),
    ] {
        let found: Vec<_> = zones(&with(game, keys)).iter().map(|zone| (zone.0, zone.1, zone.2)).collect();
        assert_eq!(found, [expected], "{keys}");
    }
}

#[test]
fn an_unknown_class_is_named_and_cannot_drive_the_terminal() {
    assert_eq!(with(SOURCE, "classname=trigger_\x1b[2Jodd").warnings, ["trigger_ [2jodd (1): not supported"]);
}

#[test]
fn goldsrc_scenery_with_a_ladders_contents_is_a_ladder() {
    assert_eq!(with(GOLDSRC, "classname=func_illusionary|skin=-16").world.ladders.len(), 1);
}

#[test]
fn a_gate_that_opens_downward_is_no_bhop_block() {
    for (game, keys) in
        [(SOURCE, "movedir=90 0 0|spawnflags=1024"), (GOLDSRC, "angle=-2"), (QUAKE3, "angle=-2")]
    {
        let gate =
            entity(&format!("classname=func_door|{keys}"), &brush([[250, 200, 0], [258, 300, 100]], game));
        let map = open("a.map", map_text(game, &[gate]));
        let mut player = Player::new(&map, [150.0, 250.0, 1.0]);
        assert!(player.run(192, Buttons::FORWARD).position.x > 300.0, "{game}");
    }
}

/// A trigger with these keys, a relay called `relay` with those, and a wall called `wall`.
fn relayed(game: &str, trigger: &str, relay: &str) -> Map {
    let volume = brush([[200, 200, 0], [300, 300, 100]], game);
    let entities = [
        entity(&format!("classname=trigger_multiple|{trigger}"), &volume),
        entity(&format!("targetname=relay|{relay}"), ""),
        entity("classname=func_wall_toggle|targetname=wall", &volume),
    ];
    open("a.map", map_text(game, &entities))
}

#[test]
fn a_goldsrc_relay_switches_off_unless_told_otherwise_and_can_kill() {
    for keys in ["target=wall", "killtarget=wall|triggerstate=2"] {
        let map = relayed(GOLDSRC, "target=relay", &format!("classname=trigger_relay|{keys}"));
        let change = map.world.triggers[0].wiring.reactions[0].outputs[0].change;
        assert!(matches!(change, Change::Disable(_)), "{keys}: {change:?}");
    }
}
