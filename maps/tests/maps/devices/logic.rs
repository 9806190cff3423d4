//! Logic with a memory, and what it can do to a player.

use std::collections::BTreeSet;

use super::*;

/// A teleport that starts disabled, well down the way.
fn gate() -> String {
    band(&format!("{TELEPORT}|targetname=gate|StartDisabled=1"), 800, 801)
}

/// Whether the gate takes a player who has run through a trigger for each of these outputs.
fn opens_gate(logic: &[&str], outputs: &[&str]) -> bool {
    let triggers = outputs
        .iter()
        .zip(1..)
        .map(|(output, n)| multiple(&format!("OnStartTouch={output},0,-1"), n * 80, n * 80 + 1));
    let logic =
        logic.iter().map(|keys| point(&format!("classname={}", keys.replace("OPEN", "gate,Enable,,0,-1"))));
    is_teleported_running(&Vec::from_iter(triggers.chain(logic).chain([gate()])))
}

#[test]
fn a_counter_clamps_and_fires_on_arriving_at_a_limit() {
    let counter = ["math_counter|targetname=c|min=0|max=3|OnHitMax=gate,Toggle,,0,-1"];
    for (outputs, expected) in [
        (&["c,Add,1", "c,Add,1"][..], false),
        (&["c,Add,1", "c,Add,1", "c,Add,1"], true),
        (&["c,Add,5", "c,Add,1"], true),
        (&["c,Subtract,5", "c,Add,1", "c,Multiply,3"], true),
        (&["c,Add,3", "c,Divide,3", "c,SetValue,3"], false),
        (&["c,SetValueNoFire,3"], false),
        (&["c,Disable,", "c,Add,3"], false),
    ] {
        assert_eq!(opens_gate(&counter, outputs), expected, "{outputs:?}");
    }
}

#[test]
fn a_case_and_a_comparison_take_a_counters_value() {
    let counter = "math_counter|targetname=c|OutValue=k,InValue,,0,-1|OutValue=q,SetValueCompare,,0,-1";
    for logic in [
        "logic_case|targetname=k|Case01=1|Case02=2|OnCase02=OPEN",
        "logic_compare|targetname=q|CompareValue=1|OnGreaterThan=OPEN",
    ] {
        assert!(
            !opens_gate(&[counter, logic], &["c,Add,1"]) && opens_gate(&[counter, logic], &["c,Add,1"; 2]),
            "{logic}"
        );
    }
    let case = ["logic_case|targetname=k|Case01=Red|OnCase01=OPEN"];
    assert!(opens_gate(&case, &["k,InValue,RED"]) && !opens_gate(&case, &["k,InValue,blue"]));
}

#[test]
fn a_branch_remembers() {
    let branch = ["logic_branch|targetname=b|OnTrue=OPEN"];
    for (outputs, expected) in [
        (&["b,Test,"][..], false),
        (&["b,SetValue,1"], false),
        (&["b,SetValue,1", "b,Test,"], true),
        (&["b,Toggle,", "b,ToggleTest,"], false),
        (&["b,SetValueTest,1"], true),
    ] {
        assert_eq!(opens_gate(&branch, outputs), expected, "{outputs:?}");
    }
}

#[test]
fn a_relay_can_be_enabled_cancelled_and_used_up_and_an_output_has_its_count() {
    let toggles = "OnTrigger=gate,Toggle,,0.5";
    for (keys, outputs, expected) in [
        (",-1|StartDisabled=1", &["r,Trigger,"][..], false),
        (",-1|StartDisabled=1", &["r,Enable,", "r,Trigger,"], true),
        (",-1", &["r,Trigger,", "r,CancelPending,"], false),
        (",-1", &["r,Trigger,"; 2], false),
        (",-1|spawnflags=1", &["r,Trigger,"; 2], true),
        (",1", &["r,Trigger,"; 2], true),
        (",3", &["r,Trigger,"; 4], true),
    ] {
        assert_eq!(
            opens_gate(&[&format!("logic_relay|targetname=r|{toggles}{keys}")], outputs),
            expected,
            "{keys} {outputs:?}"
        );
    }
}

#[test]
fn a_filter_tests_the_activator() {
    let filter = ["filter_activator_name|targetname=f|filtername=hero|OnPass=OPEN"];
    assert!(opens_gate(&filter, &["!activator,AddOutput,targetname hero", "f,TestActivator,"]));
    assert!(!opens_gate(&filter, &["f,TestActivator,"]));
}

#[test]
fn a_timer_and_a_relay_that_loops_go_by_the_players_own_clock() {
    let bridge = block("classname=func_brush|targetname=bridge", [[-64, -64, 0], [64, 64, 16]]);
    let blinker =
        "classname=logic_relay|targetname=r|OnTrigger=bridge,Toggle,,1,-1|OnTrigger=r,Trigger,,1,-1";
    for clock in [
        point("classname=logic_timer|RefireTime=1|OnTimer=bridge,Toggle,,0,-1"),
        point(blinker) + &point("classname=logic_auto|OnMapSpawn=r,Trigger,,0,1"),
    ] {
        let mut player = player(&[bridge.clone(), clock]);
        player.run(37, IDLE);
        player.obey(Command { action: Action::Restart, ..Command::default() });
        let bears = [0; 5].map(|_| {
            let z = player.put([0.0, 0.0, 17.0]).run(45, IDLE).position.z;
            player.run(19, IDLE);
            z > 16.0
        });
        assert_eq!(bears, [true, false, true, false, true]);
    }
}

#[test]
fn a_random_teleport_goes_everywhere_and_the_same_way_from_the_same_state() {
    let mut entities: Vec<_> =
        (1..=3).map(|n| point(&format!("classname=info_target|targetname=t{n}|origin=0 {n}000 8"))).collect();
    let cases: String = (1..=3).map(|n| format!("|OnCase0{n}=jump,AddOutput,target t{n},0,-1")).collect();
    entities.push(point(&format!("classname=logic_case|targetname=k{cases}")));
    for (input, repeats) in [("PickRandom", true), ("PickRandomShuffle", false)] {
        let keys =
            format!("classname=trigger_teleport|targetname=jump|target=t1|OnStartTouch=k,{input},,0,-1");
        let visits = || {
            let mut player = player(&[entities.concat(), band(&keys, -8, 8)]);
            Vec::from_iter((0..31).map(|_| player.put(ORIGIN).run(2, IDLE).position.y as i32))
        };
        let first = visits();
        assert_eq!((first[0], &first), (1000, &visits()));
        assert_eq!(BTreeSet::from_iter(&first).len(), 3);
        assert_eq!(
            first[1..].chunks(3).any(|round| BTreeSet::from_iter(round).len() < 3),
            repeats,
            "{first:?}"
        );
    }
}

#[test]
fn outputs_and_one_line_scripts_set_the_origin_and_the_velocity() {
    let mover =
        point("classname=point_teleport|targetname=p|target=!activator|origin=0 500 100|angles=0 90 0");
    for (output, position, speed) in [
        ("p,Teleport,", [0.0, 500.0, 100.0], 300.0),
        ("!activator,AddOutput,origin 1 2 300", [1.0, 2.0, 300.0], 300.0),
        (
            "!activator,RunScriptCode,self.SetOrigin(Vector(4, 5, 60)); self.SetVelocity (Vector(7,0,0));",
            [4.0, 5.0, 60.0],
            7.0,
        ),
    ] {
        let mut player = player(&[mover.clone(), multiple(&format!("OnStartTouch={output},0,-1"), 0, 8)]);
        player.put([0.0, 0.0, 50.0]).state.velocity.x = 300.0;
        let state = player.run(1, IDLE);
        assert_eq!((state.position, state.velocity.x), (position.into(), speed), "{output}");
    }
    // It holds though the teleport has given back the speed of entry.
    let stops =
        format!("{TELEPORT}|OnStartTouch=!activator,RunScriptCode,self.SetVelocity(Vector(0,0,0)),0,-1");
    let mut player = player(&[band(&stops, 100, 108)]);
    player.put([0.0, 0.0, 50.0]).state.velocity.x = 3000.0;
    assert_eq!(player.run(3, IDLE).velocity.x, 0.0);
    assert_warns(
        &map(&[multiple("OnStartTouch=!activator,RunScriptCode,Fly(),0,-1", 0, 8)]),
        "output runscriptcode (1)",
    );
}

#[test]
fn a_catapult_throws_along_its_direction_or_onto_its_target() {
    let pad = |keys: &str| block(&format!("classname=trigger_catapult|{keys}"), [[-8, -8, 0], [8, 8, 4]]);
    assert_eq!(
        player(&[pad("launchDirection=-90 0 0|playerSpeed=400")]).run(1, IDLE).velocity,
        Vec3::Z * 600.0
    );
    let target = point("classname=info_target|targetname=t|origin=600 0 232");
    let tops = [
        "",
        "|useExactVelocity=1|exactVelocityChoiceType=1",
        "|useExactVelocity=1|exactVelocityChoiceType=2",
    ]
    .map(|keys| {
        let mut player = player(&[pad(&format!("launchTarget=t|playerSpeed=1000{keys}")), target.clone()]);
        let path = Vec::from_iter((0..200).map(|_| player.run(1, IDLE).position));
        assert!(path.iter().any(|place| place.distance(Vec3::new(600.0, 0.0, 200.0)) < 10.0), "{keys}");
        path.iter().map(|place| place.z).fold(0.0, f32::max)
    });
    assert!(tops[1] > 2.0 * tops[2], "{tops:?}");
}

#[test]
fn a_goldsrc_master_needs_all_its_buttons_and_a_target_can_be_changed() {
    let band = |keys: &str, x| {
        entity(&format!("classname={keys}"), &brush([[x, -64, 0], [x + 1, 64, 128]], "floor"))
    };
    let place = |name, y| {
        entity(&format!("classname=info_teleport_destination|targetname={name}|origin=0 {y} 8"), "")
    };
    let ends_at = |entities: &[String]| {
        let fixtures = [place("a", 200), place("b", 400), entity("classname=multisource|targetname=m", "")];
        let map = open("a.map", map_text("floor", &[&fixtures, entities].concat()));
        assert_eq!(map.warnings, [""; 0]);
        Player::new(&map, ORIGIN).run(110, FORWARD).position.y
    };
    let locked = band("trigger_teleport|target=a|master=m", 300);
    assert_eq!(
        ends_at(&[locked.clone(), band("trigger_once|target=m", 100), band("trigger_once|target=m", 200)]),
        200.0
    );
    assert_eq!(
        ends_at(&[locked, band("trigger_once|target=m", 100), band("trigger_once|target=m", -200)]),
        0.0
    );
    let changer = entity("classname=trigger_changetarget|targetname=c|target=t|m_iszNewTarget=b", "");
    let teleport = band("trigger_teleport|targetname=t|target=a", 300);
    assert_eq!(ends_at(&[teleport.clone(), changer.clone(), band("trigger_once|target=c", 100)]), 400.0);
    assert_eq!(ends_at(&[teleport, changer, band("trigger_once|target=c", -200)]), 200.0);
}

#[test]
fn only_what_could_reach_a_player_is_kept_or_warned_of() {
    let lights = [
        point("classname=logic_timer|RefireTime=1|OnTimer=c,Add,1,0,-1"),
        point("classname=math_counter|targetname=c|OutValue=lamp,Toggle,,0,-1"),
        point("classname=light|targetname=lamp"),
        multiple("OnStartTouch=!activator,SetDamageFilter,f,0,-1|OnStartTouch=c,Add,1,0,-1", 0, 8),
    ];
    let quiet = map(&lights);
    assert!(
        quiet.warnings.is_empty() && quiet.world.triggers.is_empty() && quiet.extras == Default::default()
    );
    assert_warns(
        &map(&[gate(), point("classname=game_ui|PressedAttack=x|OnFoo=gate,Enable,,0,-1")]),
        "game_ui onfoo (1)",
    );
}

#[test]
fn a_listener_hears_its_branches_and_a_zone_counts_its_player() {
    let listened = [
        "logic_branch|targetname=a",
        "logic_branch|targetname=b",
        "logic_branch_listener|Branch01=a|Branch02=b|OnAllTrue=OPEN",
    ];
    assert!(
        opens_gate(&listened, &["a,SetValue,1", "b,Toggle,"]) && !opens_gate(&listened, &["a,SetValue,1"])
    );
    for (to, expected) in [(200, true), (50, false)] {
        let zone = band("classname=game_zone_player|targetname=z|PlayersInCount=c,SetValue,,0,-1", 0, to);
        let counter = point("classname=math_counter|targetname=c|max=1|OnHitMax=gate,Enable,,0,-1");
        let asks = multiple("OnStartTouch=z,CountPlayersInZone,,0,-1", 150, 151);
        assert_eq!(is_teleported_running(&[zone, counter, asks, gate()]), expected);
    }
    assert!(opens_gate(&["point_template|targetname=t|OnEntitySpawned=OPEN"], &["t,ForceSpawn,"]));
}

#[test]
fn an_output_that_is_added_to_the_player_fires_when_asked() {
    let (add, fire) = ("!activator,AddOutput,OnUser1 gate:Toggle::0:1", "!activator,FireUser1,");
    for (outputs, expected) in [
        (&[add][..], false),
        (&[fire, add], false),
        (&[add, fire, fire], true),
        (&[add, fire, add, fire], false),
    ] {
        assert_eq!(opens_gate(&[], outputs), expected, "{outputs:?}");
    }
}

#[test]
fn players_are_counter_terrorists_and_a_filters_name_can_end_in_a_star() {
    for (keys, expected) in [
        ("team|filterteam=3", true),
        ("team|filterteam=2", false),
        ("team|filterteam=2|Negated=1", true),
        ("tfteam|TeamNum=2", false),
        ("name|filtername=he*", true),
        ("name|filtername=he*|Negated=1", false),
        ("name|filtername=x*", false),
    ] {
        let filter = point(&format!("targetname=f|classname=filter_activator_{keys}"));
        let names = multiple("OnStartTouch=!activator,AddOutput,targetname hero,0,-1", 100, 101);
        assert_eq!(
            is_teleported_running(&[filter, names, band(&format!("{TELEPORT}|filtername=f"), 300, 301)]),
            expected,
            "{keys}"
        );
    }
}

#[test]
fn a_locked_button_has_an_event_of_its_own() {
    for (flags, y) in [(1025, 100.0), (1025 + 2048, 200.0)] {
        let outputs = "OnPressed=!activator,AddOutput,origin 0 100 8,0,-1|OnUseLocked=!activator,AddOutput,origin 0 200 8,0,-1";
        let mut player =
            player(&[band(&format!("classname=func_button|spawnflags={flags}|{outputs}"), 40, 48)]);
        assert_eq!(player.run(1, Buttons::USE).position.y, y);
    }
}

#[test]
fn an_output_can_wait_for_minutes_unless_it_is_a_rounds_end() {
    let mut player = player(&[multiple("OnStartTouch=!activator,AddOutput,origin 0 900 8,150,-1", 0, 8)]);
    assert_eq!([player.run(150 * 64 - 4, IDLE).position.y, player.run(8, IDLE).position.y], [0.0, 900.0]);
    assert_warns(
        &map(&[gate(), multiple("OnStartTouch=gate,Enable,,150,-1", 0, 8)]),
        "output enable (1): comes too late",
    );
}

#[test]
fn a_timer_that_is_disabled_on_the_tick_that_it_is_due_stops() {
    let timer = point(
        "classname=logic_timer|targetname=t|StartDisabled=1|RefireTime=1|OnTimer=!player,AddOutput,origin 0 500 8,0,-1",
    );
    let mut player =
        player(&[timer, multiple("OnStartTouch=t,Enable,,0,-1|OnStartTouch=t,Disable,,3,-1", 0, 8)]);
    assert_eq!(player.run(640, IDLE).teleports, 2);
}

#[test]
fn a_change_that_waits_in_a_relay_bars_a_checkpoint_and_is_not_taken_along_by_a_teleport() {
    let entities = [
        point(
            "classname=logic_relay|targetname=r|OnTrigger=!activator,AddOutput,basevelocity 0 0 800,0,-1|OnTrigger=gate,Enable,,0,-1",
        ),
        multiple("OnStartTouch=r,Trigger,,2,-1", 100, 108),
        multiple("OnStartTouch=r,Disable,,0,-1", -300, -292),
        gate(),
    ];
    let (mut player, act) = (player(&entities), |action| Command { action, ..Command::default() });
    player.run(2, IDLE);
    player.obey(act(Action::Checkpoint));
    player.run(48, FORWARD);
    player.obey(act(Action::Checkpoint));
    assert!(matches!(player.events.last(), Some(Event::Refused { .. })));
    player.obey(act(Action::Teleport));
    assert!((0..200).all(|_| player.run(1, IDLE).position.z < 1.0));
    assert_eq!(player.put([800.0, 0.0, 0.1]).run(1, IDLE).position.y, 2000.0);
}

#[test]
fn counters_past_the_room_for_them_are_warned_of() {
    let counter = point("classname=math_counter|targetname=c|OutValue=gate,Enable,,0,-1");
    let entities = |count| [counter.repeat(count), gate(), multiple("OnStartTouch=c,Add,-7,0,-1", 0, 8)];
    assert!(is_teleported_running(&entities(16)));
    assert_warns(&map(&entities(17)), "the map's numbers are past the limit of 256 bits");
}
