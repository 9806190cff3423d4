//! Nothing is carried into a run, and no finish is had for nothing.

use surfd_movement::{Revision, Void};

use super::timed::*;
use super::*;

const FILTER: &str = "classname=filter_activator_name|targetname=f|filtername=done";
const RENAME: &str = "OnStartTouch=!activator,AddOutput,targetname done,0,-1";

/// Walks from x = -400 to the middle of the start, and stands there.
fn walk_in(entities: &[String]) -> Player {
    let mut player = player(&[entities, &[named("mod_zone_start", START)]].concat());
    player.put([-400.0, 0.0, ORIGIN[2]]).until(FORWARD, |state| state.position.x > -40.0).unwrap();
    player.run(64, IDLE);
    player
}

#[test]
fn a_start_undoes_low_gravity_unless_the_trigger_is_there_too() {
    let normal = jump_height(&mut walk_in(&[]));
    let later = "OnStartTouch=!activator,AddOutput,gravity 0.5,1.5,-1";
    let low = |from, to| band("classname=trigger_gravity|gravity=0.5", from, to);
    for (entity, factor) in [
        (low(-300, -200), 1.0),
        (low(-120, -100), 1.0),
        (multiple(later, -300, -200), 1.0),
        (low(-300, 300), 2.0),
        (multiple("OnStartTouch=!activator,AddOutput,gravity 0.5,0,-1", -300, 300), 2.0),
    ] {
        assert_near(jump_height(&mut walk_in(&[entity])), factor * normal, 3.0);
    }
}

#[test]
fn low_gravity_and_a_speed_factor_do_not_fly_through_a_start() {
    let outputs = "OnStartTouch=!activator,AddOutput,gravity 0.1,0,-1|OnStartTouch=mod,ModifySpeed,2,0,-1";
    let entities = [
        multiple(outputs, -300, -290),
        point("classname=player_speedmod|targetname=mod"),
        named("mod_zone_start", [-200, -190]),
    ];
    let mut player = player(&entities);
    player.put([-310.0, 0.0, 100.0]).state.velocity.x = 320.0;
    let before = player.until(IDLE, |state| state.timer.counts()).map(|_| player.state).unwrap();
    let after = player.run(1, IDLE);
    assert_near(after.position.x - before.position.x, 5.0, 0.001);
    assert_near(after.velocity.z - before.velocity.z, -12.5, 0.001);
}

#[test]
fn a_filtered_or_disabled_end_needs_its_key_to_be_taken_in_the_run() {
    let enable = "OnStartTouch=mod_zone_end,Enable,,0,-1";
    for (lock, key) in [("filtername=f", RENAME), ("StartDisabled=1", enable)] {
        for (from, to, expected) in [(3000, 3010, 0), (-300, -200, 0), (400, 410, 1), (-300, 50, 1)] {
            let end = named(&format!("mod_zone_end|{lock}"), END);
            let mut player = walk_in(&[point(FILTER), multiple(key, from, to), end]);
            player.run(400, FORWARD);
            assert_eq!(finishes(&player), vec![(0, None); expected], "{lock}, with the key at {from}");
        }
    }
}

#[test]
fn hopping_on_the_spot_does_not_keep_a_key_through_the_start() {
    let start = block("classname=func_button|target=startcounter", [[40, -8, 76], [48, 8, 128]]);
    let end = named("mod_zone_end|filtername=f", END);
    let mut player = player(&[point(FILTER), multiple(RENAME, -300, -200), start, end]);
    player.put([-250.0, 0.0, 1.0]).run(8, IDLE);
    player.put(ORIGIN).run(120, Buttons::JUMP);
    assert!(player.run(1, Buttons::USE).timer.running);
    player.run(64, IDLE);
    assert!(player.run(400, FORWARD).position.x > 1100.0);
    assert_eq!(finishes(&player), []);
}

#[test]
fn a_start_that_the_map_enables_is_left_at_its_far_edge() {
    let enable = multiple("OnStartTouch=mod_zone_start,Enable,,0,-1", -300, -200);
    let mut player = player(&[enable, named("mod_zone_start|StartDisabled=1", START)]);
    player.put([-400.0, 0.0, ORIGIN[2]]).until(FORWARD, |state| state.timer.running).unwrap();
    assert_near(player.state.position.x, 146.0, 2.0);
}

#[test]
fn buttons_of_one_name_are_pressed_apart_and_a_touched_one_not_through_a_wall() {
    let button =
        |keys, x, y| block(&format!("classname=func_button|{keys}"), [[x, y, 8], [x + 8, y + 16, 72]]);
    let finish = |entities: &[String]| {
        let end = r#"{"type": "end", "form": 3, "target": "b"}"#.to_owned();
        let mut player = Player::new(&bhoptimer(entities, &[zone("start", 0, START, ""), end]), ORIGIN);
        player.run(192, FORWARD);
        player.run(1, Buttons::USE);
        finishes(&player).len()
    };
    assert_eq!(finish(&[button("targetname=b", 540, -2000), button("targetname=b", 3000, 2000)]), 0);
    assert_eq!(finish(&[button("targetname=b", 540, -8), button("targetname=b", 3000, 2000)]), 1);
    let touched = button("targetname=b|spawnflags=257", 541, -8);
    assert_eq!(finish(&[touched.clone(), block("classname=func_wall", [[540, -64, 0], [541, 64, 256]])]), 0);
    assert_eq!(finish(&[touched]), 1);
}

#[test]
fn a_start_button_works_inside_another_tracks_start() {
    let button =
        block("classname=func_button|targetname=climb_bonus1_startbutton", [[40, -8, 76], [48, 8, 128]]);
    let ends = [named("climb_endzone", END), named("climb_bonus1_endzone", [600, 700])];
    let mut player = player(&[&[named("climb_startzone", START), button], &ends[..]].concat());
    player.run(8, IDLE);
    player.run(1, Buttons::USE);
    player.run(400, FORWARD);
    assert_eq!(finishes(&player), [(1, None)]);
}

#[test]
fn a_restart_place_with_no_floor_is_warned_of() {
    let spawn = |y| format!(r#"{{"type": "customspawn", "dest": [0, {y}, 0]}}"#);
    assert_warns(&main_course_with(&[spawn(30_000)]), "the zones send players to [0, 30000, 0]");
    assert_eq!(main_course_with(&[spawn(32)]).warnings, [""; 0]);
}

#[test]
fn a_name_that_a_player_falls_through_from_the_spawn_is_kept() {
    let above = block(&format!("classname=trigger_multiple|{RENAME}"), [[-64, -64, 300], [64, 64, 310]]);
    let mut player = player(&[
        point(FILTER),
        above,
        named("mod_zone_start", START),
        named("mod_zone_end|filtername=f", END),
    ]);
    player.put([0.0, 0.0, 320.0]).run(128, IDLE);
    player.run(400, FORWARD);
    assert_eq!(finishes(&player), [(0, None)]);
}

#[test]
fn a_hooked_end_keeps_its_entitys_filter_and_one_that_is_never_enabled_is_warned_of() {
    let rows = [(1, 0, START, "None", 0), (2, 0, END, "goal", 0)];
    for (keys, expected) in [("goal", 1), ("goal|filtername=f", 0), ("goal|StartDisabled=1", 0)] {
        let map = surftimer(&[point(FILTER), named(keys, END)], &rows);
        assert_eq!(finishes(&run_through(&map)).len(), expected, "{keys}");
        assert_eq!(map.warnings.concat().contains("nothing enables it"), keys.contains("Disabled"));
    }
}

#[test]
fn no_button_is_pressed_through_a_wall() {
    let button = |keys, x| block(&format!("classname=func_button|{keys}"), [[x, -8, 48], [x + 8, 8, 72]]);
    let wall = |corners| block("classname=func_wall", corners);
    for (obstacle, revision, is_pressed) in [
        ([[500, -64, 0], [516, 64, 256]], Revision::R3, false),
        ([[500, -64, 0], [516, 64, 256]], Revision::R2, true),
        ([[500, -64, 0], [516, 64, 56]], Revision::R3, true),
    ] {
        let mut player =
            player(&[named("climb_startzone", START), wall(obstacle), button("target=stopcounter", 548)]);
        player.rules.revision = revision;
        player.run(192, FORWARD);
        player.run(1, Buttons::USE);
        assert_eq!(finishes(&player).len(), usize::from(is_pressed), "{obstacle:?}");
    }
    let mut player = player(&[wall([[20, -64, 0], [24, 64, 256]]), button("target=startcounter", 40)]);
    player.run(8, IDLE);
    ask(&mut player, Action::SetStart);
    assert!(!player.run(1, Buttons::USE).timer.running && !player.events.contains(&Event::StartSet));
    let mut open = super::player(&[button("target=startcounter", 40)]);
    assert!(open.run(1, Buttons::USE).timer.running);
}

#[test]
fn an_end_beside_the_start_gives_no_rank_and_a_warning() {
    for from in [100, 128, 150, 190] {
        let map = bhoptimer(&[], &[zone("start", 0, START, ""), zone("end", 0, [from, 300], "")]);
        assert_eq!(finishes(&run_through(&map)), [(0, Some(Void::TooShort))], "{from}");
        assert_warns(&map, "the end of track 0 at");
    }
}

#[test]
fn a_lap_and_an_end_behind_a_wall_are_ranked() {
    let (start, end) = (named("map_start", START), named("map_end", [-300, -140]));
    for between in [named("map_cp1", END), block("classname=func_wall", [[-138, -64, 0], [-130, 64, 256]])] {
        let mut player = player(&[start.clone(), end.clone(), between]);
        player.run(320, FORWARD);
        player.put([-250.0, 0.0, 1.0]).run(2, IDLE);
        assert_eq!(finishes(&player), [(0, None)]);
    }
}

#[test]
fn teleports_that_lead_into_themselves_are_warned_of() {
    let teleport = |from, to| zone("teleport", 0, [from, from + 100], &format!(r#", "dest": [{to}, 0, 1]"#));
    assert_warns(&main_course_with(&[teleport(400, 450)]), "the teleport at [450, 0, 64] leads back");
    assert_warns(&main_course_with(&[teleport(400, 650), teleport(600, 450)]), "the teleport at [650");
    assert_warns(&main_course_with(&[zone("respawn", 0, START, "")]), "the respawn zone at");
    assert_warns(&map(&[block(TELEPORT, [[-64, 1900, 0], [64, 2100, 64]])]), "the teleport at");
    assert_eq!(main_course_with(&[teleport(400, 650), teleport(600, 900)]).warnings, [""; 0]);
}
