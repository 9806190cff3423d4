//! Entities that switch, filter and signal one another.

use super::*;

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
    let filter = |n| point(&format!("classname=filter_activator_name|targetname=f{n}|filtername=w{n}*"));
    assert_warns(
        &map(&Vec::from_iter((0..=256).map(filter))),
        "there are more than the limit of 256 filters",
    );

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
    let throws = "OnTrigger=!activator,AddOutput,gravity 0.5,0,-1";
    let relay = point(&format!(
        "classname=logic_relay|targetname=r|{throws}{}",
        "|OnTrigger=r,Trigger,,0,-1".repeat(8)
    ));
    let map = map(&[relay.repeat(16), multiple("OnStartTouch=r,Trigger,,0,-1", 0, 8)]);
    assert_warns(&map, "the outputs take more than the limit");

    let endless = point(&format!("classname=logic_relay|targetname=r|{throws}|OnTrigger=r,Trigger,,0,-1"));
    assert_near(
        jump_height(&mut player(&[endless, multiple("OnStartTouch=r,Trigger,,0,-1", 0, 8)])),
        114.0,
        3.0,
    );
}
