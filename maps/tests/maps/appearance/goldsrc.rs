use glam::Vec3;
use surfd_maps::HostFiles;

use super::*;
use crate::samples::*;

/// With its texels, or only as the name of one that a WAD holds.
fn texture(name: &str, is_whole: bool) -> Vec<u8> {
    let header =
        |offsets: &[i32]| record(40, &[(0, name.as_bytes()), (16, &ints(&[16, 16])), (24, &ints(offsets))]);
    let texels = (0..256).map(|at| [0, 1, 2, 255][quarter(at % 16, at / 16, 16)]).collect();
    let palette = record(768, &[(0, &RED), (3, &GREEN), (6, &BLUE), (765, &GREY)]);
    if is_whole { [header(&[40, 296, 360, 376]), texels, vec![0; 86], palette].concat() } else { header(&[]) }
}

fn wad(name: &str) -> Vec<u8> {
    let texture = texture(name, true);
    let entry = record(32, &[(0, &ints(&[12, texture.len() as i32])), (12, &[0x43]), (16, name.as_bytes())]);
    [b"WAD3".to_vec(), ints(&[1, 12 + texture.len() as i32]), texture, entry].concat()
}

/// One face, whose west half is in shadow but for a switched light. An entity has it again, 64 units up.
fn map(texture: Vec<u8>, entities: &[&str]) -> Vec<u8> {
    let mut lumps = crate::goldsrc::lumps();
    let world = r"classname=worldspawn|wad=\hl\cstrike\cstrike.wad;C:\maps\Own.wad|skyname=dunes";
    lumps[0] = [&[world], entities].concat().iter().flat_map(|keys| entity(keys, "").into_bytes()).collect();
    lumps[2] = [ints(&[1, 8]), texture].concat();
    lumps[3] = floats(&[0., 0., 0., 128., 0., 0., 128., -128., 0., 0., -128., 0.]);
    (lumps[12], lumps[13]) = (shorts(&[0, 1, 1, 2, 2, 3, 3, 0]), ints(&[0, 1, 2, 3]));
    lumps[6] = record(40, &[(0, &floats(&[0.125, 0., 0., 0., 0., -0.125, 0., 0.]))]);
    lumps[7] = record(20, &[(8, &shorts(&[4])), (12, &[0, 32, 255, 255])]);
    lumps[8] = [20, 200, 20, 200, 180, 0, 180, 0].map(|level| [level; 3]).concat();
    (lumps[14][60], lumps[14][124]) = (1, 1);
    bsp(&ints(&[30]), 8, 0, &lumps)
}

const DARK_LAMP: &str = "classname=light|style=32|spawnflags=1";

#[test]
fn an_embedded_texture_lies_the_right_way_round_under_its_light() {
    let pack_with = |lamp| pack(&[("a.bsp", &map(texture("floor", true), &[lamp]))]);
    let shaded = pack_with(DARK_LAMP);
    shaded.assert_quartered(0.0);
    let [west, east] = [8.0, 120.0].map(|x| shaded.at([x, -60.0, 0.0]).light.x);
    assert!(west < 0.3 && east > 0.95, "{west} {east}");
    assert!(pack_with("classname=light|style=32").at([8.0, -60.0, 0.0]).light.x > 0.95);
}

#[test]
fn wads_and_skies_are_found_where_a_download_puts_them() {
    let (map, sky) = (map(texture("floor", false), &[DARK_LAMP]), quartered(image::ImageFormat::Tga));
    for [at, wad_at, sky_at] in
        [["maps/a.bsp", "OWN.WAD", "gfx/env/Dunesrt.tga"], ["a.bsp", "own.wad", "dunesrt.tga"]]
    {
        let files = [(at, &map[..]), (wad_at, &wad("FLOOR")), (sky_at, &sky)];
        keep_as_seed("goldsrc_look", &files);
        let pack = pack(&files);
        pack.assert_quartered(0.0);
        pack.assert_sky_quartered();
        assert_eq!(pack.warnings, [""; 0]);
    }
}

#[test]
fn the_games_own_wad_is_used_only_if_the_host_allows_it() {
    let folder = save(&[("maps/a.bsp", &map(texture("floor", false), &[])), ("cstrike.wad", &wad("floor"))]);
    let with = |stock_textures| {
        let files = HostFiles {
            stock_textures,
            game_folders: vec![folder.path().into()],
            cache: Some(folder.path().join("cache")),
            ..HostFiles::default()
        };
        Pack::new(files.appearance(folder.path().join("maps/a.bsp")).unwrap())
    };
    with(true).assert_quartered(0.0);
    assert_eq!(with(false).at([30.0, -33.0, 0.0]).material["extras"]["pattern"], true);
}

#[test]
fn a_cached_pack_is_built_again_when_a_wad_arrives() {
    let folder = save(&[("a.bsp", &map(texture("floor", false), &[]))]);
    let files = HostFiles { cache: Some(folder.path().join("cache")), ..HostFiles::default() };
    let build = || files.appearance(folder.path().join("a.bsp")).unwrap();
    let (first, again) = (build(), build());
    assert!(first.glb == again.glb && !first.warnings.is_empty() && again.warnings.is_empty());
    std::fs::write(folder.path().join("own.wad"), wad("floor")).unwrap();
    Pack::new(build()).assert_quartered(0.0);
}

#[test]
fn a_damaged_or_huge_texture_costs_only_itself() {
    let mut huge = texture("floor", true);
    huge[16..24].copy_from_slice(&ints(&[1 << 20, 1 << 20]));
    for (texture, cause) in [(huge, "the limit is 8192"), (texture("floor", true)[..200].into(), "truncated")]
    {
        let pack = pack(&[("a.bsp", &map(texture, &[DARK_LAMP]))]);
        pack.assert_warns(cause);
        let seen = pack.at([8.0, -60.0, 0.0]);
        assert!(seen.material["extras"]["pattern"] == true && seen.light.x < 0.3, "{seen:?}");
    }
}

#[test]
fn brush_entities_are_masked_translucent_or_unseen() {
    let above = |name, keys: &str| {
        let wall = format!("classname=func_illusionary|model=*1|origin=0 0 64|{keys}");
        pack(&[("a.bsp", &map(texture(name, true), &[&wall]))]).all_at([95.0, -97.0, 64.0], Vec3::Z).pop()
    };
    let fence = above("{fence", "rendermode=4|renderamt=255").unwrap();
    assert_eq!((&fence.material["alphaMode"], fence.colour.w), (&"MASK".into(), 0.0));
    let glass = above("glass", "rendermode=2|renderamt=51").unwrap();
    assert_eq!((&glass.material["alphaMode"], glass.colour.w), (&"BLEND".into(), 0.2));
    assert_eq!(above("glow", "rendermode=5|renderamt=255").unwrap().material["extras"]["blend"], "additive");
    assert!(above("glass", "rendermode=2|renderamt=0").is_none());
}

#[test]
fn a_door_is_drawn_with_its_moving_brush() {
    let door = "classname=func_rotating|model=*1|origin=0 0 64|spawnflags=1|speed=20";
    let pack = pack(&[("a.bsp", &map(texture("floor", true), &[door]))]);
    let brush_at = |z| pack.at([30.0, -33.0, z]).part["brush"].as_u64();
    assert_eq!([0.0, 64.0].map(brush_at), [None, Some(0)]);
}
