//! Stripper files.

use glam::Vec3;
use surfd_maps::{HostFiles, Map};

use crate::samples::*;
use crate::source::{file, lumps};
use crate::support::*;

const PAD: Corners = [[-32, -32, 0], [32, 32, 64]];

/// The teleport `jail_1` at x 200 leads to x 1, and `fall` at x -200 to x 2. Model 2 is used by nothing.
fn bsp() -> Vec<u8> {
    let teleport = "classname=trigger_teleport|model=*1|spawnflags=1";
    let entities = [
        format!("{teleport}|targetname=jail_1|target=one|origin=200 0 0|filtername="),
        format!("{teleport}|targetname=fall|target=two|origin=-200 0 0"),
        "classname=info_target|targetname=one|origin=1 300 0".into(),
        "classname=info_target|targetname=two|origin=2 300 0".into(),
        "classname=info_player_start|origin=0 0 8".into(),
    ];
    let entities = entities.map(|keys| entity(&keys, "")).concat();
    file(&lumps(&entities, &[&[(SLAB, 1)], &[(PAD, 1)], &[(PAD, 1)]]))
}

/// `'` stands for `"`, and `|` ends a line.
fn written(text: &str) -> Vec<u8> {
    text.replace('\'', "\"").replace('|', "\r\n").into()
}

fn stripped(text: &str) -> Map {
    try_open(&[("surf_a.bsp", &bsp()), ("Surf_A.cfg", &written(text))]).unwrap()
}

fn destinations(map: &Map) -> Vec<f32> {
    let mut xs: Vec<_> = teleports(map).iter().map(|teleport| teleport.destination.x).collect();
    xs.sort_by(f32::total_cmp);
    xs
}

#[test]
fn stripper_removes_what_matches_every_pair() {
    for (text, left) in [
        ("", &[1.0, 2.0][..]),
        ("{|'TargetName' 'JAIL_1'|}", &[2.0]),
        ("filter:|{|'targetname' 'jail'|}", &[1.0, 2.0]),
        ("remove:|{|'targetname' '/AIL/'|'classname' 'trigger_teleport'|}", &[2.0]),
        ("remove:|{|'targetname' 'fall'|'target' 'one'|}", &[1.0, 2.0]),
        ("remove:|{|'target' '/^(?!one).*/'|}", &[1.0]),
        ("; a|# b|// {|remove:|{|'target' 'one' // c|}|{|'target' 'two''|}", &[]),
        ("filter: { 'target' 'two' }", &[1.0]),
        ("filter:|{|'target' 'one'|{|'target' 'two'|}", &[1.0, 2.0]),
    ] {
        assert_eq!(destinations(&stripped(text)), left, "{text}");
    }
}

#[test]
fn stripper_deletes_replaces_and_inserts_in_that_order() {
    let modify = |parts: &str| {
        destinations(&stripped(&format!("modify:|{{|{parts}|match:|{{|'targetname' 'fall'|}}|}}")))
    };
    assert_eq!(modify("replace:|{|'target' 'one'|}"), [1.0, 1.0]);
    assert_eq!(
        modify("insert:|{|'target' 'one'|}|replace:|{|'target' 'none'|}|delete:|{|'target' '/t/'|}"),
        [1.0, 1.0]
    );
    assert_eq!(modify("delete:|{|'target' 'one'|}"), [1.0, 2.0]);
    assert_eq!(modify("delete:|{|'target' 'two'|}"), [1.0]);
    // Neither a key that is absent nor one that is empty can be replaced.
    let absent =
        stripped("modify:|{|match:|{|'model' '*1'|}|replace:|{|'StartDisabled' '1'|'filtername' 'x'|}|}");
    assert_eq!(absent, stripped(""));
    // A match that is not understood is empty, and so holds for every entity.
    assert_eq!(
        destinations(&stripped("modify:|{|match:|{|'slip'|}|insert:|{|'target' 'two'|}|}")),
        [2.0, 2.0]
    );
}

#[test]
fn stripper_acts_before_brush_models_are_placed() {
    let map = stripped(
        "add:|{|'classname' 'func_wall'|'model' '*2'|'origin' '0 -300 0'|'targetname' 'new'|}|\
         {|'classname' 'func_wall'|'model' '*3'|}|\
         modify:|{|match:|{|'targetname' 'new'|}|replace:|{|'origin' '0 -300 10'|}|}|\
         {|match:|{|'targetname' 'fall'|}|replace:|{|'origin' '-400 0 0'|}|}",
    );
    assert_floor(&map, [0.0, -300.0, 200.0], 74.0);
    assert_eq!([-200.0, -400.0].map(|x| effects_at(&map, [x, 0.0, 1.0]).len()), [0, 1]);
    assert_warns(&map, "func_wall (1): a Stripper file gives it a brush model that the map lacks");
}

#[test]
fn stripper_edits_an_editors_file_too() {
    let wall = entity("classname=func_wall|targetname=wall", &brush(PAD, "dev/floor"));
    let text = written("modify:|{|match:|{|'targetname' 'wall'|}|insert:|{|'origin' '100 0 0'|}|}");
    let map = try_open(&[("a.map", map_text("dev/floor", &[wall]).as_bytes()), ("a.cfg", &text)]).unwrap();
    assert_eq!([0.0, 100.0].map(|x| floor(&map, [x, 0.0, 200.0]).map(f32::round)), [Some(0.0), Some(64.0)]);
}

#[test]
fn stripper_tells_of_what_it_passes_over() {
    let map = stripped("{|'target' 'nine'|}|oops|{|'target' '/(/'|'model' '*1'|}|{|'target' 'one'");
    assert_eq!(destinations(&map), [1.0, 2.0]);
    for warning in
        ["1: the block matches no entity", "4: `oops` is not", "6: the pattern", "9: the block is never"]
    {
        assert_warns(&map, &format!("Surf_A.cfg, line {warning}"));
    }
    for other in ["sv_gravity 400", "'Zones'|{|}"] {
        assert_warns(&stripped(other), "Surf_A.cfg was ignored");
    }
}

#[test]
fn stripper_has_limits() {
    let long = format!("add:|{{|'a' '{}cb'|}}|filter:|{{|'a' '/^((?=a)a+)+b/'|}}", "a".repeat(99));
    for (text, cause) in [
        ("|{|}".into(), "line 2: this block would remove the world"),
        (long, "line 6: /^("),
        ("{'a' '/b/'}".repeat(1025), "limit of 1024 patterns"),
        ("{'a' 'b'}".repeat(65_537), "limit of 65536 keys"),
        (
            "add:".to_owned() + &"{}".repeat(3000) + "modify:{insert:{" + &"'a' 'b' ".repeat(2000) + "}}",
            "4000000 keys",
        ),
        (" ".repeat(5 << 20), "limit of 4 MB"),
    ] {
        assert_refused(&[("a.bsp", &bsp()), ("a.cfg", &written(&text))], cause);
    }
}

#[test]
fn stripper_files_are_found_in_the_games_folder_and_run_in_order() {
    let step = |from: u8| {
        let to = from + 1;
        written(&format!(
            "modify:|{{|match:|{{|'origin' '0 0 {from}'|}}|replace:|{{|'origin' '0 0 {to}'|}}|}}"
        ))
    };
    let map_file = "csgo/maps/workshop/12/surf_a_b.bsp";
    let folder = save(&[
        (map_file, &bsp()),
        ("csgo/addons/stripper/global_filters.cfg", &step(8)),
        ("csgo/addons/stripper/maps/surf.cfg", &step(9)),
        ("csgo/addons/stripper/maps/surf_a.cfg", &step(10)),
        ("csgo/addons/stripper/maps/surf_a_b.cfg", &step(11)),
        ("other/maps/surf_a_b.cfg", &step(8)),
    ]);
    let path = |name: &str| folder.path().join(name);
    let spawn = |stripper: Option<&str>| {
        let files =
            HostFiles { stripper: stripper.map(path), cache: Some(path("cache")), ..HostFiles::default() };
        files.open(path(map_file)).unwrap().map.world.spawns[0].position
    };
    assert_eq!(spawn(None), Vec3::Z * 12.0);
    assert_eq!([spawn(Some("other")), spawn(Some("other/maps/surf_a_b.cfg"))], [Vec3::Z * 9.0; 2]);
    // The cache must not hide a change.
    assert_eq!(spawn(None), Vec3::Z * 12.0);
    std::fs::write(path("csgo/addons/stripper/maps/surf_a_b.cfg"), "").unwrap();
    assert_eq!(spawn(None), Vec3::Z * 11.0);
}

#[test]
fn stripper_finds_a_workshop_maps_file_behind_one_of_commands() {
    let map_file = "csgo/maps/workshop/12/surf_a.bsp";
    let idle = written("filter:|{|'target' 'nine'|}");
    let folder = save(&[
        (map_file, &bsp()),
        ("csgo/maps/workshop/12/surf_a.cfg", b"sv_gravity 400"),
        ("csgo/addons/stripper/maps/workshop/12/surf_a.cfg", &written("filter:|{|'target' 'one'|}")),
        ("csgo/addons/stripper/maps/surf_a.cfg", &written("filter:|{|'target' 'two'|}")),
        ("csgo/addons/stripper/maps/surf.cfg", &idle),
        ("csgo/addons/stripper/global_filters.cfg", &idle),
    ]);
    let map = surfd_maps::open(folder.path().join(map_file)).unwrap();
    assert_eq!(destinations(&map), [2.0]);
    // A file for many maps is not expected to match each.
    assert_eq!(map.warnings, ["surf_a.cfg was ignored, as it is not a Stripper file"]);
}
