//! Bhop blocks in all their forms, breakables, and what else could bar or bear a player.

use surfd_movement::Rules;

use super::*;

const BLOCK: Corners = [[-32, -32, 40], [32, 32, 72]];
const ON_BLOCK: [f32; 3] = [0.0, 0.0, 73.0];

#[test]
fn a_block_of_any_form_bears_a_hopper_and_sends_a_lingerer_through_the_teleport() {
    let on_top = block("classname=trigger_multiple|OnTrigger=b,Open,,0,-1", [[-32, -32, 72], [32, 32, 74]]);
    for (keys, more) in [
        ("func_door|spawnflags=1024|movedir=90 0 0", ""),
        ("func_door|spawnflags=1024|movedir=0 90 0", ""),
        ("func_door|targetname=b|movedir=90 0 0", on_top.as_str()),
        ("func_button|spawnflags=256|movedir=90 0 0", ""),
    ] {
        let pit = block(TELEPORT, [[-256, -256, 0], [256, 256, 50]]);
        let mut player = player(&[block(&format!("classname={keys}"), BLOCK), pit, more.into()]);
        player.rules.auto_hop = true;
        player.put(ON_BLOCK);
        assert!((0..256).all(|_| player.run(1, Buttons::JUMP).position.z > 72.0), "{keys}");
        assert!(
            player.until(IDLE, |state| state.position.y == 2000.0).is_some_and(|ticks| ticks < 64),
            "{keys}"
        );
    }
}

#[test]
fn a_block_over_no_teleport_gives_way_only_to_a_lingerer() {
    let on_top = block("classname=trigger_multiple|OnTrigger=b,Open,,0,-1", [[-32, -32, 72], [32, 32, 74]]);
    for (keys, more) in [("spawnflags=1024", ""), ("targetname=b", on_top.as_str())] {
        let mut player = player(&[
            block(&format!("classname=func_door|{keys}|movedir=90 0 0|wait=-1"), BLOCK),
            more.into(),
        ]);
        player.rules.auto_hop = true;
        player.put(ON_BLOCK);
        assert!((0..256).all(|_| player.run(1, Buttons::JUMP).position.z > 72.0), "{keys}");
        assert_near(player.run(128, IDLE).position.z, 41.0, 1.0);
    }
}

#[test]
fn a_rising_door_adds_its_speed_to_a_jump_and_throws_up_one_who_stays() {
    for (buttons, speed) in [(Buttons::JUMP, 600.0 + 294.0), (IDLE, 1.8 * 600.0)] {
        let mut player =
            player(&[block("classname=func_door|spawnflags=1024|movedir=-90 0 0|speed=600|wait=0.1", BLOCK)]);
        player.put(ON_BLOCK).until(buttons, |state| state.velocity.z > 0.0).unwrap();
        assert_near(player.state.velocity.z, speed, 12.0);
    }
}

#[test]
fn a_breakable_floor_stays_and_breaks_by_use_only_if_a_player_could_break_it() {
    for (keys, breaks) in [
        ("health=10", true),
        ("health=10|material=7", false),
        ("health=10|spawnflags=1", false),
        ("health=0", false),
    ] {
        let mut player = player(&[block(&format!("classname=func_breakable|targetname=b|{keys}"), BLOCK)]);
        assert!(player.put(ON_BLOCK).run(64, IDLE).position.z > 72.0, "{keys}");
        player.obey(Command { buttons: Buttons::USE, ..Command::default() }.looking(89.0, 0.0));
        assert_eq!(player.run(64, IDLE).position.z < 2.0, breaks, "{keys}");
    }
    let mut player =
        player(&[block("classname=func_breakable|health=10|spawnflags=4|pressuredelay=0.5", BLOCK)]);
    assert!(player.put(ON_BLOCK).run(28, IDLE).position.z > 72.0 && player.run(64, IDLE).position.z < 2.0);
}

#[test]
fn a_pane_costs_a_surfer_no_speed_and_fires_its_outputs() {
    let pane = band("classname=func_breakable|health=1|OnBreak=gate,Enable,,0,-1", 300, 302);
    let mut player = player(&[pane, band(&format!("{TELEPORT}|targetname=gate|StartDisabled=1"), 500, 501)]);
    player.put([0.0, 0.0, 40.0]).state.velocity = Vec3::X * 3400.0;
    let state = player.run(12, IDLE);
    assert!(state.teleports == 1 && state.velocity.x == 3400.0, "{state:?}");
}

#[test]
fn angles_do_not_turn_what_the_game_does_not_turn() {
    for class in ["func_breakable", "func_wall_toggle", "func_conveyor|spawnflags=1"] {
        let wall = band(&format!("classname={class}|angles=0 90 0|origin=0 0 0"), 100, 164);
        assert_near(player(&[wall]).run(128, FORWARD).position.x, 84.0, 0.1);
    }
    assert!(
        player(&[band("classname=func_rot_button|spawnflags=1", 100, 164)]).run(128, FORWARD).position.x
            > 300.0
    );
}

#[test]
fn a_door_that_needs_a_shot_or_something_unsupported_opens_by_touch_and_any_other_stays_shut() {
    let door = band("classname=func_door|targetname=door|movedir=-90 0 0|wait=-1", 100, 108);
    let button = |flags| {
        block(
            &format!("classname=func_button|spawnflags={flags}|OnPressed=door,Open,,0,-1"),
            [[0, 900, 0], [8, 908, 8]],
        )
    };
    for (opener, opens) in [
        (button(513), true),
        (point("classname=weapon_knife|OnPlayerPickup=door,Open,,0,-1"), true),
        (point("classname=logic_auto|OnMapSpawn=door,Open,,120,-1"), true),
        (button(1025), false),
        (String::new(), false),
    ] {
        let mut player = Player::new(&map(&[door.clone(), opener.clone()]), ORIGIN);
        assert_eq!(player.run(256, FORWARD).position.x > 200.0, opens, "{opener}");
    }
}

fn goldsrc(entities: &[String]) -> (Map, Player) {
    let map = open("a.map", map_text("floor", entities));
    let mut player = Player::new(&map, ORIGIN);
    player.rules = Rules::preset("cs16").unwrap();
    (map, player)
}

#[test]
fn goldsrc_keeps_a_button_target_and_a_crate_that_only_the_bomb_breaks() {
    for keys in ["button_target", "func_breakable|targetname=crate|spawnflags=1"] {
        let (_, mut player) = goldsrc(&[entity(&format!("classname={keys}"), &brush(BLOCK, "floor"))]);
        assert!(player.put(ON_BLOCK).run(100, IDLE).position.z > 72.0, "{keys}");
    }
}

#[test]
fn goldsrc_ice_scales_friction() {
    let slide = |entities: &[String]| {
        let (_, mut player) = goldsrc(entities);
        player.state.velocity = Vec3::X * 200.0;
        player.run(500, IDLE).position.x
    };
    let ice = entity("classname=func_friction|modifier=20", &brush([[-64, -64, 0], [64, 64, 8]], "floor"));
    assert_near(slide(&[ice]) / slide(&[]), 5.0, 0.35);
}

#[test]
fn goldsrc_use_reaches_64_units_from_the_middle_of_the_player() {
    for (height, starts) in [(98, true), (102, false)] {
        let button = brush([[-8, -8, height], [8, 8, height + 8]], "floor");
        let (_, mut player) = goldsrc(&[entity("classname=func_button|target=counter_start", &button)]);
        player.run(2, IDLE);
        let state = player.obey(Command { buttons: Buttons::USE, ..Command::default() }.looking(-89.0, 0.0));
        assert_eq!(state.timer.running, starts);
    }
}

#[test]
fn a_clock_on_the_wall_costs_nothing_and_a_door_behind_the_same_button_opens() {
    let digit = |n: i32| {
        entity(
            &format!("classname=func_wall_toggle|targetname=d{n}"),
            &brush([[0, 200, n * 40], [16, 202, n * 40 + 32]], "floor"),
        )
    };
    let mut entities = vec![
        entity(
            "classname=func_button|target=counter_start|master=lock",
            &brush([[0, 40, 32], [16, 48, 64]], "floor"),
        ),
        entity("classname=multisource|targetname=lock", ""),
        entity("classname=multi_manager|targetname=counter_start|tick=0|lock=0", ""),
        entity("classname=multi_manager|targetname=tick|d0=0|d1=0.5|count=1|tick=1", ""),
        entity("classname=game_counter|targetname=count|health=9|target=d2", ""),
        digit(0),
        digit(1),
        digit(2),
    ];
    let (map, _) = goldsrc(&entities);
    assert!(
        map.warnings.is_empty() && map.extras.routines.is_empty() && map.extras.brushes.is_empty(),
        "{:?}",
        map.warnings
    );
    assert_eq!(map.world.triggers.len(), 1);

    entities[2] = entity("classname=multi_manager|targetname=counter_start|tick=0|lock=0|door=0", "");
    entities.push(entity(
        "classname=func_door|targetname=door|angle=-1|wait=-1",
        &brush([[100, -64, 0], [108, 64, 128]], "floor"),
    ));
    for (buttons, opens) in [(Buttons::USE, true), (IDLE, false)] {
        let (_, mut player) = goldsrc(&entities);
        player.run(2, IDLE);
        player.obey(Command { buttons, ..Command::default() }.looking(0.0, 80.0));
        assert_eq!(player.run(200, FORWARD).position.x > 200.0, opens);
    }
}

#[test]
fn ferries_gates_doorways_and_locked_hatches_are_no_blocks() {
    let pit = block(TELEPORT, [[-256, -256, 0], [2000, 256, 20]]);
    let ferry = block("classname=func_door|spawnflags=1024|movedir=0 0 0|lip=-1000", BLOCK);
    assert!(player(&[ferry, pit.clone()]).put(ON_BLOCK).run(200, IDLE).position.x > 250.0);

    let hatch = block("classname=func_door|targetname=b|movedir=90 0 0|lip=-40", BLOCK);
    let off = block(
        "classname=trigger_multiple|StartDisabled=1|OnTrigger=b,Open,,0,-1",
        [[-32, -32, 72], [32, 32, 74]],
    );
    assert_eq!(player(&[hatch, off, pit]).put(ON_BLOCK).run(64, IDLE).teleports, 0);

    let gate = band("classname=func_door|spawnflags=1024|movedir=90 0 0", 100, 108);
    assert_eq!(player(&[gate, band(TELEPORT, 110, 120)]).run(160, FORWARD).teleports, 1);

    let door = band("classname=func_door|spawnflags=1024|movedir=-90 0 0|speed=300|wait=4", 100, 148);
    let lintel = block("classname=func_wall", [[100, -64, 128], [148, 64, 256]]);
    assert!(player(&[door, lintel]).run(160, FORWARD).position.x > 200.0);
}

#[test]
fn a_floor_breaks_under_a_player_if_its_flags_say_so() {
    for (keys, breaks) in
        [("spawnflags=4|health=0", true), ("spawnflags=2|health=1", true), ("spawnflags=2|health=50", false)]
    {
        let mut player = player(&[block(&format!("classname=func_breakable|{keys}"), BLOCK)]);
        assert_eq!(player.put(ON_BLOCK).run(64, IDLE).position.z < 2.0, breaks, "{keys}");
    }
}

#[test]
fn a_start_button_can_take_a_wall_away() {
    let button = block(
        "classname=func_button|targetname=climb_startbutton|OnPressed=wall,Disable,,0,-1",
        [[40, 24, 48], [48, 40, 72]],
    );
    let mut player = player(&[button, band("classname=func_brush|targetname=wall", 200, 216)]);
    player.obey(Command { buttons: Buttons::USE, ..Command::default() }.looking(0.0, 30.0));
    assert!(player.run(128, FORWARD).position.x > 300.0);
}
