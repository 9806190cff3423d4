//! Other timers' zone files, found beside the map.

use surfd_maps::Map;
use surfd_movement::ZoneKind::{Checkpoint, End, Stage, Start};
use surfd_movement::{Action, Buttons, Command, Rules};

use crate::play::{IDLE, Player};
use crate::samples::*;
use crate::support::*;

pub const BHOPTIMER: &str = r#"[
    {"type": "start", "track": 0, "point_a": [64, 0, 128], "point_b": [0, 64, 0]},
    {"type": "end", "track": 0, "form": 1, "target": "Finish"}]"#;
pub const SHARPTIMER: &str =
    r#"{"MapStartC1": "64 0 0", "MapStartC2": "0 64 78", "MapEndTrigger": "finish"}"#;
pub const SURFTIMER: &str = "-- it's a dump\nDELETE FROM ck_zones; /* é */\n\
    INSERT INTO `ck_zones` VALUES ('surf_other',0,1,0,1,1,1,2,2,2,0,0,0,NULL,'None'),\n\
    ('surf_a',0,1,0,64,0,128,0,64,0,0,0,0,'Bob''s (start)','None');\n\
    replace into surf.ck_zones (zonetype, mapname, hookname) values (2, 'surf_a', 'finish');";
pub const MOMENTUM: &str = r#"{"tracks": {"main": {"zones": {
    "segments": [{"checkpoints": [{"regions": [{"points": [[0,0],[64,0],[64,64],[0,64]], "bottom": 0, "height": 128}]}]}],
    "end": {"regions": [{"points": [[200,200],[200,300],[300,300],[300,200]], "bottom": 0, "height": 100}]}}}}}"#;
/// The start is an L.
pub const ZON: &str = r#""tracks" { "0" {
    "1" { "triggers" { "1" { "type" "1" "pointsZPos" "0" "pointsHeight" "128"
        "points" { "p0" "0 0" "p1" "64 0" "p2" "64 8" "p3" "8 8" "p4" "8 64" "p5" "0 64" } } } }
    "0" { "triggers" { "1" { "type" "0" "pointsZPos" "0" "pointsHeight" "100"
        "points" { "p0" "200 200" "p1" "300 200" "p2" "300 300" "p3" "200 300" } } } } } }"#;

pub fn map() -> String {
    let trigger = |name, corners| {
        entity(
            &format!("classname=trigger_multiple|targetname={name}"),
            &brush(corners, "tools/toolstrigger"),
        )
    };
    map_text(
        "dev/floor",
        &[trigger("finish", [[200, 200, 0], [300, 300, 100]]), trigger("map_start", [[-9; 3], [9; 3]])],
    )
}

fn with(name: &str, text: &str) -> Map {
    try_open(&[("surf_a.map", map().as_bytes()), (name, text.as_bytes())]).unwrap()
}

#[test]
fn every_format_gives_the_same_zones_in_place_of_the_maps_own() {
    let expected = [
        (Start, 0, 0, [0.0; 3], [64.0, 64.0, 128.0]),
        (End, 0, 0, [200.0, 200.0, 0.0], [300.0, 300.0, 100.0]),
    ];
    for (name, text) in [
        ("surf_a.json", BHOPTIMER),
        ("surf_a.json", SHARPTIMER),
        ("zones_surf_a.sql", SURFTIMER),
        ("surf_a.json", MOMENTUM),
        ("surf_a.zon", ZON),
    ] {
        assert_eq!(zones(&with(name, text)), expected, "{text}");
        let saved = format!("\u{feff}{}", text.to_uppercase().replace('\n', "\r\n"));
        assert_eq!(zones(&with(&name.to_uppercase(), &saved)), expected, "{saved}");
        let remark = if name.ends_with(".sql") { "-- ours" } else { "// ours" };
        assert_eq!(zones(&with(name, &format!("{remark}\n{text}"))), expected, "{text}");
    }
}

#[test]
fn a_concave_zone_keeps_its_notch() {
    let map = with("surf_a.zon", ZON);
    assert_eq!([[60.0, 0.0, 0.0], [40.0, 40.0, 0.0]].map(|feet| effects_at(&map, feet).len()), [1, 0]);
}

#[test]
fn stages_count_from_two_and_checkpoints_from_one() {
    let numbers = |map: Map| zones(&map).iter().map(|zone| (zone.0, zone.1, zone.2)).collect::<Vec<_>>();
    let rows = "INSERT INTO ck_zones VALUES ('a',0,3,0,0,0,0,9,9,9,0,0,0), ('a',1,4,0,0,0,0,9,9,9,0,0,2)";
    assert_eq!(numbers(with("surf_a.sql", rows)), [(Stage, 0, 2), (Checkpoint, 2, 1)]);
    let stage =
        |data| format!(r#"{{"type": "stage", "data": {data}, "point_a": [0,0,0], "point_b": [9,9,9]}}"#);
    assert_eq!(
        numbers(with("surf_a.json", &format!("[{},{}]", stage(5), stage(1)))),
        [(Stage, 0, 3), (Stage, 0, 2)]
    );
}

#[test]
fn what_cannot_be_used_is_counted() {
    let map = with("surf_a.json", r#"[{"type": "slide"}, {"type": "end", "form": 1, "target": "gone"}]"#);
    assert_warns(&map, "slide zone (1)");
    assert_warns(&map, "zone on gone (1)");
}

#[test]
fn a_bad_zone_file_is_refused_with_the_place() {
    for (text, cause) in [
        (&BHOPTIMER[..40], "line 2"),
        (&BHOPTIMER.replace("[0, 64, 0]", "[0, 64]"), "zone 1: point_b"),
        (&BHOPTIMER.replace("128", "1e9"), "beyond the world's edge"),
        (&SURFTIMER.replace("surf_a", "surf_b"), "none for surf_a"),
        (&SURFTIMER.replace("128", "high"), "line 4: pointa_z"),
        (&"[".repeat(10_000), "recursion limit"),
        (&BHOPTIMER.replace(r#""track": 0"#, r#""track": "bonus""#), "zone 1: track is not a number"),
        (&SURFTIMER.replace("0,'Bob", "'bonus','Bob"), "line 4: zonegroup is not a number"),
    ] {
        assert_refused(&[("surf_a.map", map().as_bytes()), ("surf_a.json", text.as_bytes())], cause);
    }
}

#[test]
fn another_kind_of_file_with_the_maps_name_leaves_the_maps_own_zones() {
    let own = zones(&open("surf_a.map", map()));
    assert_eq!(own.len(), 1);
    for text in [r#"{"ticks": []}"#, ""] {
        let map = with("surf_a.json", text);
        assert_eq!(zones(&map), own);
        assert_warns(&map, "surf_a.json was ignored");
    }
}

#[test]
fn a_baked_map_takes_zones_as_triggers_and_nothing_else() {
    let (own, filed) = (open("surf_a.map", map()), with("surf_a.json", BHOPTIMER));
    let mut triggers = filed.world.triggers.clone();
    assert_ne!(own.world, filed.world);
    assert_eq!(surfd_maps::with_zone_triggers(own.clone(), triggers.clone()).unwrap().world, filed.world);
    triggers[1].effect = surfd_movement::Effect::None;
    let error = surfd_maps::with_zone_triggers(own, triggers).unwrap_err();
    assert_eq!(error.to_string(), "trigger 1 is not a zone");
}

#[test]
fn a_restart_leads_to_the_open_side_of_a_start_button_and_faces_it() {
    let solid = |keys, corners| entity(keys, &brush(corners, "floor"));
    let button = |heights: [i32; 2]| {
        solid("classname=func_button|target=counter_start", [[-60, 40, heights[0]], [-30, 44, heights[1]]])
    };
    // There is room to stand between the button and the wall, but it is no way to the course.
    let wall = solid("classname=func_wall", [[-128, -30, 0], [0, -20, 128]]);
    for (heights, pitch) in [([40, 70], 0.0), ([0, 16], 55.0)] {
        let mut player =
            Player::new(&open("kz_a.map", map_text("floor", &[button(heights), wall.clone()])), [0.0; 3]);
        player.rules = Rules::preset("cs16").unwrap();
        player.obey(Command { action: Action::Restart, ..Command::default() });
        let feet = player.run(16, IDLE).position;
        assert!(feet.y > 44.0 && feet.x == -45.0, "{feet}");
        assert!(
            player
                .obey(Command { buttons: Buttons::USE, ..Command::default() }.looking(pitch, 0.0))
                .timer
                .running
        );
    }
}
