//! What entities do to a player, on small maps that are played.

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Action, Buttons, Command, Event, Owner, Reaction, Trigger};

use crate::editors::solid;
use crate::play::{IDLE, Player};
use crate::samples::*;
use crate::support::*;

const FORWARD: Buttons = Buttons::FORWARD;
const ORIGIN: [f32; 3] = [0.0, 0.0, 0.03125];
const AWAY: &str = "classname=info_target|targetname=away|origin=0 2000 8";
const TELEPORT: &str = "classname=trigger_teleport|target=away";

fn point(keys: &str) -> String {
    format!("entity\n{}", entity(keys, ""))
}

fn block(keys: &str, corners: Corners) -> String {
    format!("entity\n{}", entity(keys, &solid(corners, "dev/floor", "")))
}

/// Across the way of a player who runs along x.
fn band(keys: &str, from: i32, to: i32) -> String {
    block(keys, [[from, -64, 0], [to, 64, 128]])
}

fn multiple(outputs: &str, from: i32, to: i32) -> String {
    band(&format!("classname=trigger_multiple|{outputs}"), from, to)
}

fn vmf(entities: &[String]) -> String {
    let floor = solid([[-4096, -4096, -64], [8192, 4096, 0]], "dev/floor", "");
    let spawn = point("classname=info_player_start|origin=-1000 0 8");
    format!("versioninfo\n{{\n}}\nworld\n{{\n{floor}}}\n{spawn}{}{}", point(AWAY), entities.concat())
}

fn map(entities: &[String]) -> Map {
    open("a.vmf", vmf(entities))
}

fn player(entities: &[String]) -> Player {
    let map = map(entities);
    assert_eq!(map.warnings, [""; 0]);
    Player::new(&map, ORIGIN)
}

fn is_teleported_running(entities: &[String]) -> bool {
    player(entities).run(256, FORWARD).teleports > 0
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found}, not {expected}");
}

/// The height of one jump, which is 57 under normal gravity.
fn jump_height(player: &mut Player) -> f32 {
    player.run(2, IDLE);
    player.run(1, Buttons::JUMP);
    player.until(IDLE, |state| state.velocity.z <= 0.0).unwrap();
    player.state.position.z
}

#[test]
fn filters_test_the_name_and_class_that_outputs_gave() {
    let filters = [
        "classname=filter_activator_name|targetname=a|filtername=Winner",
        "classname=filter_activator_name|targetname=not_a|filtername=winner|negated=1",
        "classname=filter_activator_class|targetname=b|filterclass=hero",
        "classname=filter_multi|targetname=both|filter01=a|filter02=b",
        "classname=filter_multi|targetname=either|filter01=a|filter02=b|filtertype=1",
    ];
    for (label, expected) in [
        ("targetname WINNER", [true, false, false, false, true]),
        ("targetname loser", [false, true, false, false, false]),
        ("classname hero", [false, true, true, false, true]),
    ] {
        let passed = ["a", "not_a", "b", "both", "either"].map(|filter| {
            let mut entities = filters.map(point).to_vec();
            entities.push(multiple(&format!("OnStartTouch=!activator,AddOutput,{label},0,-1"), 100, 101));
            entities.push(band(&format!("{TELEPORT}|filtername={filter}"), 300, 301));
            is_teleported_running(&entities)
        });
        assert_eq!(passed, expected, "{label}");
    }
}

#[test]
fn outputs_switch_teleports_after_their_delays_and_through_relays() {
    // The teleport is 0.8 s of running behind the trigger.
    for (starts_disabled, output, expected) in [
        (1, "gate,Enable,,0.7", true),
        (1, "gate,Enable,,1.1", false),
        (1, "relay,Trigger,,0.3", true),
        (1, "relay,Trigger,,0.7", false),
        (1, "ga*,Toggle,,0", true),
        (0, "gate,Disable,,0", false),
        (0, "gate,Kill,,0", false),
    ] {
        let mut entities = vec![
            multiple(&format!("OnStartTouch={output},-1"), 100, 101),
            band(&format!("{TELEPORT}|targetname=gate|StartDisabled={starts_disabled}"), 300, 301),
        ];
        if output.starts_with("relay") {
            entities.push(point("classname=logic_relay|targetname=relay|OnTrigger=gate,Enable,,0.4,-1"));
        }
        assert_eq!(is_teleported_running(&entities), expected, "{output}");
    }
}

#[test]
fn a_button_opens_a_wall_for_the_player_who_faces_it_and_presses_use() {
    let entities = [
        block(
            "classname=func_button|spawnflags=1025|OnPressed=wall,Toggle,,0,-1",
            [[60, 24, 48], [68, 40, 72]],
        ),
        band("classname=func_brush|targetname=wall", 200, 216),
        band("classname=func_brush|targetname=wall", 300, 316),
        band("classname=func_brush|targetname=wall|StartDisabled=1", 400, 416),
    ];
    for (x, yaw, buttons, stop) in [
        (0.0, 20.0, Buttons::USE, 384.0),
        (0.0, 20.0, IDLE, 184.0),
        (0.0, 200.0, Buttons::USE, 184.0),
        (-30.0, 20.0, Buttons::USE, 184.0),
    ] {
        let mut player = player(&entities);
        player.put([x, 0.0, 0.1]).obey(Command { buttons, ..Command::default() }.looking(0.0, yaw));
        assert_near(player.run(256, FORWARD).position.x, stop, 0.1);
        player.obey(Command { action: Action::Restart, ..Command::default() });
        assert_near(player.run(640, FORWARD).position.x, 184.0, 0.1);
    }
}

#[test]
fn a_wall_that_appears_around_a_player_puts_them_outside() {
    let mut player = player(&[
        multiple("OnStartTouch=wall,Enable,,0,-1", -8, 8),
        band("classname=func_brush|targetname=wall|StartDisabled=1", 8, 24),
    ]);
    assert!((-17.0..=-8.0).contains(&player.run(2, IDLE).position.x), "{}", player.state.position);
}

#[test]
fn timer_buttons_time_from_press_to_press() {
    let mut player = player(&[
        block("classname=func_button|targetname=climb_startbutton", [[30, -8, 48], [38, 8, 72]]),
        block("classname=func_button|targetname=climb_endbutton", [[1030, -8, 48], [1038, 8, 72]]),
    ]);
    assert!(!player.run(8, IDLE).timer.running);
    assert!(player.run(32, Buttons::USE).timer.running);
    assert!(player.put([1000.0, 0.0, 0.1]).run(96, IDLE).timer.running);
    player.run(1, Buttons::USE);
    assert_eq!(
        player.events.last(),
        Some(&Event::TimerFinish { seconds: 2.0, ranked: true, track: 0, teleports: 0, reason: None })
    );
}

#[test]
fn gravity_stays_after_leaving_and_a_teleport_counts_as_leaving() {
    let mut floaty = player(&[band("classname=trigger_gravity|gravity=0.5", 100, 101)]);
    let normal = jump_height(&mut floaty);
    floaty.run(192, FORWARD);
    assert_near(jump_height(&mut floaty), 2.0 * normal, 3.0);

    let outputs =
        "OnStartTouch=!activator,AddOutput,gravity 0.5,0,-1|OnEndTouch=!activator,AddOutput,gravity 1,0,-1";
    let mut restored = player(&[multiple(outputs, 100, 400), band(TELEPORT, 300, 301)]);
    restored.until(FORWARD, |state| state.teleports == 1).unwrap();
    restored.run(32, IDLE);
    assert_near(jump_height(&mut restored), normal, 0.01);
}

#[test]
fn lethal_hurt_respawns_at_once_and_mild_hurt_when_health_runs_out() {
    // Half of the damage comes on entering, and again every half second.
    for (damage, ticks) in [(1000, Some(1)), (50, Some(97)), (-50, None)] {
        let mut player = player(&[band(&format!("classname=trigger_hurt|damage={damage}"), -8, 8)]);
        assert_eq!(player.until(IDLE, |state| state.position.x == -1000.0), ticks, "{damage}");
    }
}

#[test]
fn a_conveyor_carries_only_those_who_stand_on_it() {
    let belt = [block("classname=func_conveyor|movedir=0 90 0|speed=200", [[100, -64, 0], [200, 512, 8]])];
    assert_near(player(&belt).put([150.0, 0.0, 8.1]).run(65, IDLE).position.y, 200.0, 0.01);
    assert_eq!(player(&belt).run(128, FORWARD).position.z.round(), 0.0);
    assert_eq!(player(&belt).put([83.96, 0.0, 0.1]).run(65, IDLE).position.y, 0.0);
}

#[test]
fn a_speed_modifier_scales_the_players_time() {
    let mut player = player(&[
        point("classname=player_speedmod|targetname=speed"),
        multiple("OnStartTouch=speed,ModifySpeed,2,0,-1", 100, 101),
    ]);
    let before = player.run(128, FORWARD);
    assert_near(player.run(64, FORWARD).position.x - before.position.x, 2.0 * before.velocity.x, 0.1);
}

#[test]
fn ducking_in_and_out_of_a_booster_gains_nothing() {
    for keys in [
        "classname=trigger_push|pushdir=0 0 0|speed=500",
        "classname=trigger_push|pushdir=0 0 0|speed=500|spawnflags=129",
        "classname=trigger_multiple|OnStartTouch=!activator,AddOutput,basevelocity 500 0 0,0,-1",
        "classname=trigger_multiple|OnEndTouch=!activator,AddOutput,basevelocity 500 0 0,0,-1",
    ] {
        for period in [1, 2, 3, 5, 100] {
            // The feet of a floating player are just inside, and ducking lifts them out.
            let mut player = player(&[block(keys, [[-64, -64, 0], [400, 64, 104]])]);
            player.put([0.0, 0.0, 100.0]).rules.gravity = 0.0;
            let mut lifts = 0;
            for tick in 0..32 {
                let before = player.state.position.z;
                let buttons = if tick / period % 2 == 1 { Buttons::DUCK } else { IDLE };
                lifts += usize::from(player.run(1, buttons).position.z > before.max(104.0));
            }
            assert!(lifts >= 3 || period == 100, "{lifts}");
            assert_near(player.run(64, Buttons::DUCK).velocity.x, 502.0, 2.1);
        }
    }
}

#[test]
fn both_kinds_of_bhop_block_let_a_hopper_pass_and_teleport_whoever_stays() {
    let (top, rename) = ([[-32, -32, 32], [32, 32, 35]], "OnTrigger=!activator,AddOutput,targetname");
    let sinking = vec![
        block("classname=func_door|movedir=90 0 0|spawnflags=1024", [[-32, -32, 0], [32, 32, 32]]),
        block(TELEPORT, [[-512, -512, 0], [512, 512, 8]]),
    ];
    let naming = vec![
        block("classname=func_wall", [[-32, -32, 0], [32, 32, 32]]),
        block(
            &format!("classname=trigger_multiple|wait=0.01|{rename} slow,0.09,-1|{rename} fine,0.1,-1"),
            top,
        ),
        block(&format!("{TELEPORT}|filtername=slow"), top),
        point("classname=filter_activator_name|targetname=slow|filtername=slow"),
    ];
    for (entities, tick_ms) in
        [&sinking, &naming].into_iter().flat_map(|it| [15.625, 15.0, 10.0, 7.8125].map(|ms| (it, ms)))
    {
        let mut player = player(entities);
        player.rules.set("tick_ms", tick_ms).unwrap();
        player.rules.auto_hop = true;
        // The second round shows that being caught leaves no mark.
        for caught in 0..2 {
            assert_eq!(player.put([0.0, 0.0, 60.0]).run(400, Buttons::JUMP).teleports, caught);
            player.put([0.0, 0.0, 60.0]).until(IDLE, |state| state.on_ground).unwrap();
            let ticks = player.until(IDLE, |state| state.position.y == 2000.0).unwrap();
            assert_near(ticks as f32 * tick_ms as f32, 100.0, 20.0);
            player.run(32, IDLE);
        }
    }
}

#[test]
fn logic_auto_sets_switches_and_only_allowed_cvars() {
    let outputs = [
        "server,Command,sv_airaccelerate 800; rcon_password x,0",
        "server,Command,sv_maxvelocity 0,0",
        "gate,Enable,,1",
        "jail,Enable,,180",
    ];
    let map = map(&[
        point(&format!("classname=logic_auto{}", outputs.map(|it| format!("|OnMapSpawn={it},-1")).concat())),
        point("classname=point_servercommand|targetname=server"),
        band(&format!("{TELEPORT}|targetname=jail|StartDisabled=1"), 100, 101),
        band(&format!("{TELEPORT}|targetname=gate|StartDisabled=1"), 300, 301),
    ]);
    assert_eq!(map.cvars, [("sv_airaccelerate".into(), 800.0)]);
    for warning in ["command rcon_password (1)", "command sv_maxvelocity (1)", "output enable (1)"] {
        assert_warns(&map, warning);
    }
    let mut player = Player::new(&map, ORIGIN);
    player.until(FORWARD, |state| state.teleports == 1).unwrap();
    assert!(matches!(player.events.last(), Some(Event::Teleport { from, .. }) if from.x > 280.0));
}

#[test]
fn the_order_of_entities_in_the_file_changes_nothing() {
    let gravity =
        |factor| multiple(&format!("OnStartTouch=!activator,AddOutput,gravity {factor},0,-1"), 100, 101);
    let mut entities = [
        gravity(0.5),
        gravity(0.25),
        multiple(
            "OnStartTouch=!activator,AddOutput,targetname late,0,-1|OnStartTouch=b,Disable,,0,-1",
            100,
            101,
        ),
        multiple("OnStartTouch=a,Disable,,0,-1", 100, 101),
        point("classname=filter_activator_name|targetname=early|filtername=late|negated=1"),
        point("classname=info_target|targetname=other|origin=0 -2000 8"),
        band(&format!("{TELEPORT}|targetname=a|filtername=early"), 100, 101),
        band("classname=trigger_teleport|targetname=b|target=other", 100, 200),
    ];
    let (first, mut rng) = (map(&entities), fastrand::Rng::with_seed(1));
    for _ in 0..20 {
        rng.shuffle(&mut entities);
        assert_eq!(map(&entities).world, first.world);
    }
    // All are entered at once: every output fires, too late to stop the teleport whose bounds come first.
    let mut player = Player::new(&first, ORIGIN);
    player.until(FORWARD, |state| state.position.y == 2000.0).unwrap();
    player.run(64, IDLE);
    assert!(jump_height(&mut player) > 100.0);
}

#[test]
fn a_restart_leads_to_the_start_zone() {
    for (zone, expected) in [
        ("[[500, -64, 0], [628, 64, 64]]", [564.0, 0.0]),
        ("[[-20, 1900, 0], [200, 2200, 64]]", [0.0, 2000.0]),
    ] {
        let side_file = format!("[[zone]]\nkind = 'start'\ncorners = {zone}");
        let text = vmf(&[band(TELEPORT, 100, 101)]);
        let map = try_open(&[("a.vmf", text.as_bytes()), ("a.toml", side_file.as_bytes())]).unwrap();
        let state = Player::new(&map, ORIGIN).obey(Command { action: Action::Restart, ..Command::default() });
        assert_eq!([state.position.x, state.position.y], expected);
    }
}

#[test]
fn quake_3_pads_reach_their_targets_and_teleports_throw() {
    const CAULK: &str = "common/caulk";
    let around = |keys| entity(keys, &brush([[-32, -32, 0], [32, 32, 2]], CAULK));
    let target = entity("classname=target_position|targetname=top|origin=300 0 401|angle=90", "");
    let player = |keys| Player::new(&open("a.map", map_text(CAULK, &[around(keys), target.clone()])), ORIGIN);
    let mut thrown = player("classname=trigger_push|target=top");
    thrown.run(2, IDLE);
    thrown.until(IDLE, |state| state.velocity.z <= 0.0).unwrap();
    // The pad acts again on the tick that leaves it, from 12 units up.
    assert!(
        thrown.state.position.abs_diff_eq(Vec3::new(300.0, 0.0, 400.0), 13.0),
        "{}",
        thrown.state.position
    );
    assert!(
        player("classname=trigger_teleport|target=top")
            .run(1, IDLE)
            .velocity
            .abs_diff_eq(Vec3::Y * 400.0, 0.01)
    );
}

#[test]
fn a_goldsrc_trigger_toggles_a_wall_through_a_multi_manager() {
    let band = |keys, x| entity(keys, &brush([[x, -64, 0], [x + 8, 64, 128]], "floor"));
    let entities = [
        band("classname=trigger_once|target=manager", 100),
        entity("classname=multi_manager|targetname=manager|wall=0.1", ""),
        band("classname=func_wall_toggle|targetname=wall|spawnflags=1", 300),
    ];
    let mut player = Player::new(&open("a.map", map_text("floor", &entities)), ORIGIN);
    assert_near(player.run(128, FORWARD).position.x, 284.0, 0.1);
}

#[test]
fn a_map_that_could_pass_a_cap_is_warned_of() {
    let pair = |n: i32| {
        multiple(&format!("OnStartTouch=w{n},Disable,,0,-1"), n * 40, n * 40 + 1)
            + &band(&format!("classname=func_brush|targetname=w{n}"), n * 40 + 2, n * 40 + 3)
    };
    let switches: Vec<_> = (0..=Owner::SWITCHABLE.into()).map(pair).collect();
    assert_warns(&map(&switches), "func_brush (1): past the limit of 128");
    assert_warns(&map(&vec![band(TELEPORT, 0, 8); Trigger::MAX_TOUCHED + 1]), "more than the limit of 12");

    // Each firing is undone a second later, and a full queue must not lose the undoing.
    let gravity = "OnTrigger=!activator,AddOutput,gravity";
    let busy = map(&[multiple(&format!("wait=0.01|{gravity} 0.5,0,-1|{gravity} 1,1,-1"), 100, 300)]);
    assert_warns(&busy, &format!("trigger_multiple (1): can pass the limit of {}", Reaction::MAX_RUNNING));
    let mut player = Player::new(&busy, ORIGIN);
    player.run(256, FORWARD);
    assert_near(jump_height(&mut player), 57.0, 3.0);
}

#[test]
fn relays_that_loop_or_multiply_end_and_are_counted() {
    let relay =
        point(&format!("classname=logic_relay|targetname=r{}", "|OnTrigger=r,Trigger,,0,-1".repeat(8)));
    let map = map(&[relay.repeat(16), multiple("OnStartTouch=r,Trigger,,0,-1", 0, 8)]);
    assert_warns(&map, "the outputs take more than the limit");
}
