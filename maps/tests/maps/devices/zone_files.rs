//! A zone file means what it means to its own timer.

use surfd_maps::OpenOptions;
use surfd_movement::{Effect, State, Void, ZoneKind};

use super::timed::*;
use super::*;

/// Where the feet are as a run at 250 starts and ends, to within a tick's four units.
#[track_caller]
fn assert_timed_between(map: &Map, expected: [f32; 2]) {
    let mut player = Player::new(map, ORIGIN);
    for (is_running, x) in [true, false].into_iter().zip(expected) {
        player.until(FORWARD, |state| state.timer.running == is_running).unwrap();
        assert_near(player.state.position.x, x + 2.0, 2.0);
    }
    assert_eq!(finishes(&player), [(0, None)]);
}

fn restarted(map: &Map) -> State {
    Player::new(map, [500.0, 500.0, 1.0]).obey(Command { action: Action::Restart, ..Command::default() })
}

fn speed(state: State) -> f32 {
    state.velocity.truncate().length().round()
}

#[test]
fn each_timer_has_its_own_edges() {
    assert_timed_between(&main_course_with(&[]), [128.0, 1000.0]);
    let thin = bhoptimer(&[], &[zone("start", 0, START, ""), zone("end", 0, [1000, 1010], "")]);
    assert_timed_between(&thin, [128.0, 984.0]);
    assert_timed_between(
        &surftimer(&[], &[(1, 0, START, "None", 0), (2, 0, END, "None", 0)]),
        [144.0, 984.0],
    );
    let sharp = r#"{"MapStartC1": "-128 -64 0.03125", "MapStartC2": "128 64 3", "RespawnPos": "-50 10 0",
        "MapEndC1": "1000 -64 0.03125", "MapEndC2": "1100 64 0.03125"}"#;
    let map = zoned(&[], "a.json", sharp);
    assert_timed_between(&map, [128.0, 1000.0]);
    assert_eq!((restarted(&map).position.x, map.warnings.len()), (-50.0, 0));
    let mut player = Player::new(&map, ORIGIN);
    player.until(Buttons::JUMP, |state| state.timer.running).unwrap();
    assert_near(player.state.position.z, 54.0, 1.0);
}

#[test]
fn a_restart_ends_where_the_middle_of_the_player_is_in_a_bhoptimer_start() {
    // The map's spawn is at -1000, where a player's box just touches this zone.
    let map = bhoptimer(&[], &[zone("start", 0, [-990, -890], "")]);
    assert_eq!(restarted(&map).position.x, -940.0);
    let spawn = r#"{"type": "customspawn", "track": 0, "dest": [-900, 5, 1]}"#;
    assert_eq!(
        restarted(&bhoptimer(&[], &[spawn.into(), zone("start", 0, [-990, -890], "")])).position.y,
        5.0
    );
}

#[test]
fn surftimers_prespeed_slows_whoever_enters_or_hops_but_not_a_first_jump() {
    let course = |start, stage| {
        let rows =
            [(1, 0, START, "None", start), (3, 0, [400, 500], "None", stage), (2, 0, END, "None", 260)];
        let map = surftimer(&[], &rows);
        assert_eq!(map.warnings, [""; 0]);
        let mut player = Player::new(&map, ORIGIN);
        player.rules.set("sv_friction", 0.0).unwrap();
        player
    };
    for (start, stage, expected) in [(0, 0, [1200.0; 2]), (260, 0, [260.0; 2]), (500, 300, [500.0, 300.0])] {
        let mut player = course(start, stage);
        player.put([-200.0, 0.0, 60.0]).state.velocity.x = 1200.0;
        let speeds = [300.0, 700.0]
            .map(|x| player.until(IDLE, |it| it.position.x > x).map(|_| speed(player.state)).unwrap());
        player.run(256, IDLE);
        assert_eq!((speeds, finishes(&player)), (expected, vec![(0, None)]));
    }
    for (ticks_stood, keys, expected) in
        [(128, Buttons::JUMP, 600.0), (8, Buttons::JUMP, 260.0), (128, IDLE, 260.0)]
    {
        let mut player = course(260, 0);
        player.run(ticks_stood, IDLE);
        player.state.velocity.x = 600.0;
        player.until(keys, |state| state.timer.counts()).unwrap();
        assert_eq!(speed(player.state), expected, "{ticks_stood} {keys:?}");
    }
}

#[test]
fn each_start_keeps_its_own_limit_when_an_admin_edits_the_zones() {
    let map = surftimer(&[], &[(1, 0, START, "None", 260), (1, 0, [300, 400], "None", 450)]);
    let triggers = map.world.triggers.iter().rev().cloned().collect();
    let edited = surfd_maps::with_zone_triggers(map, triggers).unwrap();
    assert_eq!([0, 1].map(|at| edited.extras.trigger(at).unwrap().start_speed), [Some(450.0), Some(260.0)]);
}

#[test]
fn a_zon_start_has_its_speed_limit_and_the_rest_is_warned_of() {
    for (limiting, expected) in [(1, 700.0), (0, 0.0)] {
        let settings = format!(r#""limiting_speed" "{limiting}" "speed_limit" "700.0" "start_on_jump" "1""#);
        let zon = crate::zones::ZON.replace(
            r#""type" "1""#,
            &format!(r#""type" "1" "zoneProps" {{ "properties" {{ {settings} }} }}"#),
        );
        let map = zoned(&[], "a.zon", &zon);
        assert_eq!(map.extras.trigger(0).unwrap().start_speed, Some(expected));
        assert_eq!(map.warnings, ["zone file key start_on_jump (1): not supported"]);
    }
}

#[test]
fn bhoptimers_stages_keep_their_numbers() {
    let stages = |zones: &[([i32; 2], &str)]| {
        let map =
            main_course_with(&Vec::from_iter(zones.iter().map(|&(span, keys)| zone("stage", 0, span, keys))));
        let player = run_through(&map);
        assert_eq!(finishes(&player), [(0, None)]);
        let number =
            |event: &Event| if let Event::Stage { number, .. } = *event { Some(number) } else { None };
        (Vec::from_iter(player.events.iter().filter_map(number)), map.warnings.len())
    };
    let [first, second] = [[300, 400], [600, 700]];
    assert_eq!(
        stages(&[(first, r#", "index": 2, "data": 9"#), (second, r#", "index": 5"#)]),
        (vec![2, 5], 0)
    );
    assert_eq!(stages(&[(first, r#", "data": 1"#), (second, r#", "data": 2"#)]), (vec![2, 3], 1));
    assert_eq!(stages(&[([-50, 50], r#", "data": 1"#), (second, r#", "data": 2"#)]), (vec![2], 1));
}

#[test]
fn hooks_find_their_entities_or_fall_back_to_their_boxes() {
    let entities = [band(TELEPORT, 900, 910), multiple("origin=616 0 64|hammerid=77", 600, 632)];
    for (keys, x) in [
        (r#""form": 2, "target": "away""#, None),
        (r#""form": 1, "flags": 16, "target": "616.000000000 0.000000000 64.000000000""#, Some(584.0)),
        (r#""form": 1, "flags": 16, "target": "441A0000 0 42800000""#, Some(584.0)),
        (r#""form": 1, "flags": 2, "target": "77""#, Some(584.0)),
    ] {
        let map =
            bhoptimer(&entities, &[zone("start", 0, START, ""), format!(r#"{{"type": "end", {keys}}}"#)]);
        assert_eq!((finishes(&run_through(&map)), map.warnings.len()), (vec![(0, None)], 0), "{keys}");
        x.into_iter().for_each(|x| assert_timed_between(&map, [128.0, x]));
    }
    let map = surftimer(&[], &[(1, 0, START, "sm_ckZoneHooked 1", 0), (2, 0, END, "gone", 0)]);
    assert_timed_between(&map, [144.0, 984.0]);
    assert_warns(&map, "zone on gone (1)");
}

#[test]
fn a_solid_zone_blocks_whatever_its_type() {
    for (kind, is_running) in [("stop", false), ("freestyle", true)] {
        let state = run_through(&main_course_with(&[zone(kind, 0, [400, 500], r#", "flags": 4"#)])).state;
        assert_near(state.position.x, 400.0, 0.1);
        assert_eq!(state.timer.running, is_running);
    }
}

fn momentum(settings: &str, checkpoints: &[([i32; 2], i32)]) -> Map {
    let zone = |[from, to]: [i32; 2], y: i32, more: &str| {
        let points = format!("[[{from}, {0}], [{to}, {0}], [{to}, {1}], [{from}, {1}]]", y - 64, y + 64);
        format!(r#"{{"regions": [{{"points": {points}, "bottom": 0, "height": 128{more}}}]}}"#)
    };
    let start = zone(START, 0, r#", "teleDestPos": [-40, 30, 0], "teleDestYaw": 90"#);
    let rest = checkpoints.iter().map(|&(span, y)| format!(", {}", zone(span, y, "")));
    let segment = format!(r#"{{{settings}, "checkpoints": [{start}{}]}}"#, String::from_iter(rest));
    let zones = format!(r#"{{"segments": [{segment}], "end": {}}}"#, zone(END, 0, ""));
    zoned(&[], "a.json", &format!(r#"{{"maxVelocity": 5000, "tracks": {{"main": {{"zones": {zones}}}}}}}"#))
}

#[test]
fn momentums_checkpoints_are_required_and_ordered_as_the_file_says() {
    let (first, second, aside) = (([300, 400], 0), ([600, 700], 0), ([300, 400], 1000));
    for (required, ordered, checkpoints, is_ranked) in [
        (true, true, [first, second], true),
        (true, true, [second, first], false),
        (true, false, [second, first], true),
        (true, false, [aside, second], false),
        (false, true, [aside, second], true),
    ] {
        let settings = format!(r#""checkpointsRequired": {required}, "checkpointsOrdered": {ordered}"#);
        let mut player = Player::new(&momentum(&settings, &checkpoints), ORIGIN);
        player.rules.timer.requires_checkpoints = !required;
        player.run(512, FORWARD);
        assert_eq!(finishes(&player), [(0, (!is_ranked).then_some(Void::MissedCheckpoint))], "{settings}");
    }
}

#[test]
fn momentums_start_says_where_a_restart_leads_and_unread_keys_are_warned_of() {
    let map = momentum(r#""limitStartGroundSpeed": true"#, &[]);
    let state = restarted(&map);
    assert_eq!((state.position, state.yaw_offset), (Vec3::new(-40.0, 30.0, ORIGIN[2]), 0x4000));
    assert_eq!(
        map.warnings,
        ["limitStartGroundSpeed", "maxVelocity"].map(|key| format!("zone file key {key} (1): not supported"))
    );
}

#[test]
fn a_built_in_map_takes_a_teleport_zone_and_loses_it_with_the_zones() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |name, zone: String| {
        std::fs::write(folder.path().join(name), format!("[{zone}]")).unwrap();
        folder.path().join(name)
    };
    let count = |map: &Map| teleports(map).len();
    let options = OpenOptions {
        zones: Some(saved("a", zone("teleport", 0, END, r#", "dest": [0, 0, 1]"#))),
        cache: None,
    };
    let (own, map) =
        (surfd_maps::open("surf_intro").unwrap(), surfd_maps::open_with("surf_intro", &options).unwrap());
    assert_eq!(count(&map), count(&own) + 1);
    let map = surfd_maps::with_zones(map, &saved("b", zone("end", 0, END, ""))).unwrap();
    assert_eq!(count(&map), count(&own));
    assert!(
        matches!(map.world.triggers.last().unwrap().effect, Effect::Zone(zone) if zone.kind == ZoneKind::End)
    );
}
