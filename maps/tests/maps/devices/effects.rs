//! Entities that move, hurt or time a player.

use super::*;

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
