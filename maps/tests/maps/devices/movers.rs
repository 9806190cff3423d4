//! Doors, lifts, trains and things that turn.

use surfd_movement::{Refusal, Rules};

use super::*;

/// Around the origin, with its top at z = 16.
const PAD: Corners = [[-64, -64, 0], [64, 64, 16]];
const ON_PAD: [f32; 3] = [0.0, 0.0, 16.03125];

fn on_pad(entities: &[String]) -> Player {
    let mut player = player(entities);
    player.put(ON_PAD);
    player
}

fn goldsrc(entities: &[String], feet: [f32; 3]) -> Player {
    let map = open("a.map", map_text("floor", entities));
    assert_eq!(map.warnings, [""; 0]);
    let mut player = Player::new(&map, feet);
    player.rules = Rules::preset("cs16").unwrap();
    player
}

fn g_block(keys: &str, corners: Corners) -> String {
    entity(keys, &brush(corners, "floor"))
}

fn corner(class: &str, name: &str, next: &str, origin: &str) -> String {
    format!("classname={class}|targetname={name}|target={next}|origin={origin}")
}

/// From the pad's place to 400 units along x, and back.
fn line(more: &str) -> [String; 2] {
    [corner("path_corner", "a", "b", "0 0 8"), corner("path_corner", "b", "a", "400 0 8") + more]
}

fn train(more: &str) -> Vec<String> {
    line(more)
        .iter()
        .map(|keys| point(keys))
        .chain([block("classname=func_train|target=a|speed=200", PAD)])
        .collect()
}

#[test]
fn a_train_carries_its_rider_to_each_corner_and_waits_there() {
    let mut player = on_pad(&train("|wait=1"));
    // It sets off after 0.1 s.
    assert_near(player.run(64, IDLE).position.x, 180.0, 0.01);
    assert_eq!(player.state.velocity, Vec3::ZERO);
    assert_near(player.run(128, IDLE).position.x, 400.0, 0.01);
    assert_near(player.run(64, IDLE).position.x, 220.0, 0.01);
    assert!(player.state.on_ground && player.state.position.z == ON_PAD[2]);
}

#[test]
fn a_restart_puts_every_brush_back() {
    let mut player = player(&train(""));
    let mut place_after_restart = |wait| {
        player.run(wait, IDLE);
        player.obey(Command { action: Action::Restart, ..Command::default() });
        player.run(50, IDLE);
        player.world.brush_pose(&player.state, 0).offset
    };
    let first = place_after_restart(7);
    assert!(first.x > 100.0 && first == place_after_restart(333));
}

#[test]
fn a_source_rider_jumps_off_with_the_trains_speed_and_a_goldsrc_one_with_none() {
    let mut player = on_pad(&train(""));
    player.run(16, IDLE);
    player.run(1, Buttons::JUMP);
    assert_near(player.run(4, IDLE).velocity.x, 200.0 * (1.0 + 1.0 / 128.0), 0.01);
    player.until(IDLE, |state| state.on_ground).unwrap();
    assert!(
        player.state.position.z > 16.0 && player.run(2, IDLE).velocity.x.abs() < 30.0,
        "{:?}",
        player.state
    );

    let [a, b] = line("").map(|keys| entity(&keys, ""));
    let mut player = goldsrc(&[a, b, g_block("classname=func_train|target=a|speed=200", PAD)], ON_PAD);
    assert_near(player.run(60, IDLE).position.x, 100.0, 0.01);
    player.run(1, Buttons::JUMP);
    assert_eq!(player.run(4, IDLE).velocity.x, 0.0);
}

#[test]
fn a_jump_from_a_rising_lift_has_its_speed_too() {
    let mut player =
        on_pad(&[block("classname=func_door|spawnflags=1024|movedir=-90 0 0|lip=-1000|speed=200", PAD)]);
    assert_near(player.run(65, IDLE).position.z, 216.0, 0.1);
    player.run(1, Buttons::JUMP);
    assert!(player.run(1, IDLE).velocity.z > 470.0, "{}", player.state.velocity);
}

#[test]
fn no_checkpoint_is_set_on_a_floor_that_moves() {
    let mut player = on_pad(&train(""));
    player.run(32, IDLE);
    player.obey(Command { action: Action::Checkpoint, ..Command::default() });
    assert_eq!(player.events.last(), Some(&Event::Refused { reason: Refusal::Unsteady }));
}

#[test]
fn a_named_train_waits_to_be_started_and_halts_where_a_corner_says() {
    let [a, b] = line("|spawnflags=1|OnPass=wall,Disable,,0,-1").map(|keys| point(&keys));
    let start = block("classname=trigger_once|OnStartTouch=train,Start,,1,-1", [[-8, -8, 16], [8, 8, 64]]);
    let wall = band("classname=func_brush|targetname=wall", 500, 516);
    let mut player =
        on_pad(&[a, b, start, wall, block("classname=func_train|targetname=train|target=a|speed=200", PAD)]);
    assert_eq!(player.run(64, IDLE).position.x, 0.0);
    assert_near(player.run(400, IDLE).position.x, 400.0, 0.01);
    assert!(player.run(64, FORWARD).position.x > 600.0);
}

#[test]
fn a_corner_that_teleports_leaves_the_rider_behind() {
    let corners = [
        corner("path_corner", "a", "b", "0 0 8") + "|spawnflags=2",
        corner("path_corner", "b", "a", "200 0 8"),
    ];
    let mut entities = corners.map(|keys| point(&keys)).to_vec();
    entities.push(block("classname=func_train|target=a|speed=200", PAD));
    let state = on_pad(&entities).run(90, IDLE);
    assert!(state.position.x > 195.0 && state.position.z < 1.0, "{}", state.position);
}

#[test]
fn a_track_train_turns_with_its_track_and_so_does_the_view() {
    let nodes = [("a", "b", "0 0 8"), ("b", "c", "400 0 8"), ("c", "", "400 400 8")];
    let mut entities =
        nodes.map(|(name, next, origin)| point(&corner("path_track", name, next, origin))).to_vec();
    entities.push(block("classname=func_tracktrain|target=a|origin=0 0 8|speed=200", PAD));
    let mut player = on_pad(&entities);
    let state = player.put([32.0, 0.0, ON_PAD[2]]).run(320, IDLE);
    assert!(state.position.abs_diff_eq(Vec3::new(400.0, 432.0, ON_PAD[2]), 0.05), "{}", state.position);
    assert_eq!(state.yaw_offset, 0x4000);
}

#[test]
fn a_turntable_takes_its_rider_round_with_what_is_parented_to_it() {
    let table = block("classname=func_rotating|targetname=table|origin=0 0 0|maxspeed=90|spawnflags=1", PAD);
    let mut player = on_pad(std::slice::from_ref(&table));
    // It sets off after 0.2 s.
    let state = player.put([40.0, 0.0, ON_PAD[2]]).run(77, IDLE);
    assert!(state.position.abs_diff_eq(Vec3::new(0.0, 40.0, ON_PAD[2]), 0.25), "{}", state.position);
    assert_near(f32::from(state.yaw_offset), 16384.0, 64.0);

    let arm = [[100, -8, 0], [300, 8, 64]];
    let mut player = on_pad(&[table.clone(), block(&format!("{TELEPORT}|parentname=table"), arm)]);
    let ticks = player.put([0.0, 200.0, 0.1]).until(IDLE, |state| state.teleports > 0);
    assert!(matches!(ticks, Some(66..=74)), "{ticks:?}");

    let mut player = on_pad(&[table, block("classname=func_brush|parentname=table", arm)]);
    let state = player.put([0.0, 200.0, 0.1]).run(110, IDLE);
    assert!(state.position.x < -100.0 && !player.world.is_stuck(&player.rules, &state), "{}", state.position);
}

#[test]
fn a_pendulum_swings_through_its_distance_and_back() {
    let origin = brush([[-8, -8, 992], [8, 8, 1008]], "origin");
    let seat = brush([[-64, -64, 100], [64, 64, 116]], "floor") + &origin;
    let swing = entity("classname=func_pendulum|distance=10|speed=20|spawnflags=65", &seat);
    let mut player = goldsrc(&[swing], [0.0, 0.0, 116.1]);
    let places: Vec<_> = (0..283).map(|_| player.run(1, IDLE).position.y).collect();
    assert_near(places[141], 884.0 * 10f32.to_radians().sin(), 6.0);
    assert_near(places[282], 0.0, 6.0);
}

#[test]
fn a_door_opens_by_touch_and_shuts_after_its_wait_and_fires_at_each_end() {
    let keys = "classname=func_door|spawnflags=1024|movedir=-90 0 0|speed=128|wait=1|OnFullyClosed=gate,Enable,,0,-1";
    let gate = band(&format!("{TELEPORT}|targetname=gate|StartDisabled=1"), 200, 2000);
    let mut player = player(&[band(keys, 100, 108), gate]);
    assert_near(player.run(48, FORWARD).position.x, 84.0, 0.1);
    let ticks = player.until(FORWARD, |state| state.teleports > 0);
    // A second up, one at the top and one down, of which 0.3 have passed.
    assert!(matches!(ticks, Some(168..=176)), "{ticks:?}");
}

#[test]
fn a_door_that_a_player_blocks_goes_back_or_waits_and_crushes_nobody() {
    for (keys, reverses) in [("wait=0.5", true), ("wait=0.5|forceclosed=1", false)] {
        let door = format!("classname=func_door|targetname=door|movedir=-90 0 0|speed=256|{keys}");
        let mut player = player(&[band(&door, 100, 164), multiple("OnStartTouch=door,Open,,0,-1", -8, 8)]);
        player.run(32, IDLE);
        player.put([132.0, 0.0, ORIGIN[2]]);
        let mut heights = Vec::new();
        for _ in 0..256 {
            let state = player.run(1, IDLE);
            assert!(
                state.position.z >= 0.0 && !player.world.is_stuck(&player.rules, &state),
                "{}",
                state.position
            );
            heights.push(player.world.brush_pose(&state, 0).offset.z);
        }
        assert!(
            heights.iter().all(|&height| height >= 72.0) && heights[128..].contains(&128.0) == reverses,
            "{keys}"
        );
    }
    let crusher = "classname=func_door|targetname=door|movedir=90 0 0|speed=256|wait=-1|dmg=10|lip=-100";
    let mut player = player(&[
        block(crusher, [[-64, -64, 100], [64, 64, 116]]),
        multiple("OnStartTouch=door,Open,,0,-1", -8, 8),
    ]);
    assert_eq!(player.run(32, IDLE).position.x, -1000.0);
}

#[test]
fn a_turning_door_swings_away_from_the_player() {
    let door =
        band("classname=func_door_rotating|origin=100 64 0|distance=90|spawnflags=1024|wait=-1", 96, 104);
    for (x, yaw, side) in [(0.0, 0.0, 1.0), (200.0, 180.0, -1.0)] {
        let mut player = player(std::slice::from_ref(&door));
        player.put([x, 0.0, 0.1]);
        (0..192)
            .for_each(|_| _ = player.obey(Command { forward: 400, ..Command::default() }.looking(0.0, yaw)));
        let edge = player.world.brush_pose(&player.state, 0).place(Vec3::new(100.0, -64.0, 0.0));
        assert!(edge.abs_diff_eq(Vec3::new(100.0 + side * 128.0, 64.0, 0.0), 0.01), "{edge}");
        assert!((player.state.position.x - 100.0) * side > 200.0, "{}", player.state.position);
    }
}

#[test]
fn a_linear_mover_goes_to_a_position_at_a_speed_that_it_is_given() {
    let mover = block(
        "classname=func_movelinear|targetname=m|movedir=0 0 0|MoveDistance=400|StartPosition=0.25",
        PAD,
    );
    let orders = multiple("OnStartTouch=m,SetPosition,0.75,0,-1|OnStartTouch=m,SetSpeed,200,0,-1", -8, 8);
    let mut player = on_pad(&[mover, orders]);
    assert_near(player.run(33, IDLE).position.x, 100.0, 0.01);
    assert_near(player.run(200, IDLE).position.x, 200.0, 0.01);
}

#[test]
fn any_number_of_platforms_can_shuttle_from_the_start() {
    let shuttle = |y: i32| {
        let keys = "classname=func_movelinear|targetname=m|MoveDistance=200|speed=200";
        let outputs = "OnFullyOpen=!self,Close,,0.5,-1|OnFullyClosed=!self,Open,,0,-1";
        block(&format!("{keys}|{outputs}"), [[-64, y * 200 - 64, 0], [64, y * 200 + 64, 16]])
    };
    let mut entities: Vec<_> = (-15..15).map(shuttle).collect();
    entities.push(point("classname=logic_auto|OnMapSpawn=m,Open,,0.25,1"));
    let mut player = on_pad(&entities);
    player.run(16, IDLE);
    let places = [80, 48, 64].map(|ticks| player.run(ticks, IDLE).position.x.round());
    assert_eq!(places, [200.0, 100.0, 100.0]);
    assert!((0..30).all(|brush| player.world.brush_pose(&player.state, brush).offset.x.round() == 100.0));
}

#[test]
fn more_doors_than_can_move_at_once_all_get_open() {
    for (count, wait) in [(30, -1), (12, 20)] {
        let keys = format!("classname=func_door|targetname=d|movedir=-90 0 0|wait={wait}");
        let mut entities: Vec<_> = (0..count).map(|n| band(&keys, 400 + n * 40, 408 + n * 40)).collect();
        entities.push(multiple("OnStartTouch=d,Open,,0,-1", 0, 8));
        let map = map(&entities);
        assert_warns(&map, &format!("func_door ({count}): more than the limit of 8 move at once"));
        assert!(Player::new(&map, ORIGIN).run(512, FORWARD).position.x > 1900.0);
    }
}

#[test]
fn a_source_track_train_starts_at_its_speed_and_its_startspeed_is_its_top() {
    let nodes = [("a", "b", "0 0 8"), ("b", "", "2000 0 8")]
        .map(|(name, next, at)| point(&corner("path_track", name, next, at)));
    let train =
        block("classname=func_tracktrain|targetname=t|target=a|origin=0 0 8|speed=0|startspeed=500", PAD);
    let mut player = on_pad(&[nodes.concat(), train, multiple("OnStartTouch=t,StartForward,,1,-1", -8, 8)]);
    assert_eq!([65, 64].map(|ticks| player.run(ticks, IDLE).position.x.round()), [0.0, 500.0]);
}

#[test]
fn a_door_heeds_its_inputs_in_sources_order_wherever_it_is() {
    for (keys, outputs, is_open) in [
        ("spawnflags=2048", ["Open", "Unlock"], true),
        ("spawnflags=2048", ["Unlock", "Open"], false),
        ("spawnflags=1", ["Close", "Close"], false),
        ("spawnpos=1", ["Open", "Close"], true),
        ("spawnpos=0", ["Close", "Open"], false),
    ] {
        let door = band(
            &format!("classname=func_door|targetname=d|movedir=-90 0 0|speed=400|wait=-1|{keys}"),
            300,
            308,
        );
        let sends = multiple(&outputs.map(|input| format!("OnStartTouch=d,{input},,0,-1")).join("|"), 0, 8);
        assert_eq!(
            player(&[door, sends]).run(128, FORWARD).position.x > 400.0,
            is_open,
            "{keys} {outputs:?}"
        );
    }
}

#[test]
fn killing_a_parent_takes_its_children_and_a_killed_button_is_gone() {
    let family = [
        point("classname=info_target|targetname=head"),
        band("classname=func_brush|parentname=head", 200, 208),
        band("classname=func_button|targetname=b|spawnflags=1025|OnPressed=head,Kill,,0,-1", 300, 308),
        multiple("OnStartTouch=head,Kill,,0,-1|OnStartTouch=b,Kill,,0,-1", 0, 8),
    ];
    assert!(player(&family).run(128, FORWARD).position.x > 400.0);
}

#[test]
fn a_goldsrc_toggle_button_fires_both_ways() {
    let button = g_block("classname=func_button|target=floor|spawnflags=33", [[40, -16, 32], [48, 16, 64]]);
    let mut player = goldsrc(&[button, g_block("classname=func_wall_toggle|targetname=floor", PAD)], ON_PAD);
    let heights = [0; 2].map(|_| {
        player.obey(Command { buttons: Buttons::USE, ..Command::default() }.looking(20.0, 0.0));
        player.run(50, IDLE).position.z > 15.0
    });
    assert_eq!(heights, [false, true]);
}

#[test]
fn a_lift_rises_under_a_player_stays_while_they_do_and_then_goes_down() {
    let mut player =
        goldsrc(&[g_block("classname=func_plat|height=150", [[-64, -64, 150], [64, 64, 166]])], ON_PAD);
    assert_near(player.run(600, IDLE).position.z, 166.0, 0.1);
    player.put([300.0, 0.0, 0.1]).run(250, IDLE);
    assert_eq!(player.world.brush_pose(&player.state, 0).offset.z, -150.0);
}

#[test]
fn a_goldsrc_button_moves_and_fires_on_arrival() {
    let button = g_block("classname=func_button|target=wall|speed=20|wait=-1", [[40, -16, 32], [64, 16, 64]]);
    let wall = g_block("classname=func_wall_toggle|targetname=wall", [[-64, -64, 0], [64, 64, 16]]);
    let mut player = goldsrc(&[button, wall], ON_PAD);
    player.obey(Command { buttons: Buttons::USE, ..Command::default() }.looking(30.0, 0.0));
    assert!(player.run(95, IDLE).position.z > 16.0 && player.run(40, IDLE).position.z < 1.0);
}

#[test]
fn quake_3_platforms_bob() {
    let bob = entity(
        "classname=func_bobbing|height=32|speed=4",
        &brush([[-64, -64, 100], [64, 64, 116]], "common/caulk"),
    );
    let mut player = Player::new(&open("a.map", map_text("common/caulk", &[bob])), [0.0, 0.0, 116.1]);
    assert_near(player.run(64, IDLE).position.z, 148.0, 0.2);
    assert_near(player.run(128, IDLE).position.z, 84.0, 0.2);
}

#[test]
fn a_push_and_a_button_go_with_their_parent_and_a_door_switches_a_teleport() {
    let lift = "classname=func_movelinear|targetname=lift|movedir=-90 0 0|MoveDistance=500|speed=1000";
    let parts = [
        block(&format!("{lift}|OnFullyOpen=gate,Enable,,0,-1"), [[900, 0, 0], [908, 8, 8]]),
        multiple("OnStartTouch=lift,Open,,0,-1", -8, 8),
        band("classname=trigger_push|parentname=lift|pushdir=0 90 0|speed=500", 200, 264),
        band(
            "classname=func_button|parentname=lift|spawnflags=1025|OnPressed=!activator,AddOutput,origin 0 -900 8,0,-1",
            400,
            408,
        ),
        band(&format!("{TELEPORT}|targetname=gate|StartDisabled=1"), 600, 608),
    ];
    let mut player = player(&parts);
    player.run(64, IDLE);
    assert_eq!(player.put([230.0, 0.0, 0.1]).run(8, IDLE).position.y, 0.0);
    assert!(player.put([230.0, 0.0, 550.0]).run(8, IDLE).position.y > 40.0);
    assert_eq!(player.put([360.0, 0.0, 500.0]).run(1, Buttons::USE).position.y, -900.0);
    assert_eq!(player.put([600.0, 0.0, 0.1]).run(1, IDLE).position.y, 2000.0);
}

#[test]
fn water_rises_around_a_player() {
    let water = block(
        "classname=func_water_analog|targetname=w|movedir=-90 0 0|MoveDistance=128",
        [[-64, -64, -128], [64, 64, -1]],
    );
    let mut player = player(&[water, multiple("OnStartTouch=w,Open,,0.5,-1", -8, 8)]);
    assert_eq!([32, 8, 24, 32].map(|ticks| player.run(ticks, IDLE).water_level), [0, 1, 2, 3]);
}
