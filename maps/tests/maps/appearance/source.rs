use glam::Vec3;

use super::*;
use crate::samples::*;
use crate::source::{file, lumps};

const BGR: i32 = 3;
const DXT1: i32 = 13;

/// Version 7.2, with one smaller size before the full one.
fn vtf(format: i32, side: u32) -> Vec<u8> {
    let colour = |at: u32, side: u32| [RED, GREEN, BLUE, GREY][quarter(at % side, at / side, side)];
    let level = |side: u32| -> Vec<u8> {
        let block = |[red, green, blue]: [u8; 3]| {
            let packed = u16::from(red >> 3) << 11 | u16::from(green >> 2) << 5 | u16::from(blue >> 3);
            record(8, &[(0, &packed.to_le_bytes())])
        };
        match format {
            DXT1 => (0..side * side / 16).flat_map(|at| block(colour(at, side / 4))).collect(),
            _ => (0..side * side).flat_map(|at| colour(at, side).into_iter().rev()).collect(),
        }
    };
    let size = shorts(&[side as i16; 2]);
    let header =
        record(80, &[(0, b"VTF\0"), (4, &ints(&[7, 2, 80])), (16, &size), (52, &ints(&[format, 2]))]);
    [header, level(side / 2), level(side)].concat()
}

const FLOOR: &[u8] = b"// A comment\r\n\"LightmappedGeneric\"\r\n{\r\n\t$BaseTexture \"Own\\Floor\"\r\n\t\"LightmappedGeneric_DX6\"\r\n\t{\r\n\t\t\"$basetexture\" \"old\"\r\n\t}\r\n}";

/// One face of `own/floor`, whose west half is in shadow. `own/sign` is the second material.
fn lit(entities: &str) -> Vec<Vec<u8>> {
    let mut lumps = lumps(entities, &[&[(SLAB, 1)]]);
    lumps[0] = [entity("classname=worldspawn|skyname=Dunes", ""), entities.into()].concat().into();
    lumps[3] = floats(&[0., 0., 0., 128., 0., 0., 128., -128., 0., 0., -128., 0.]);
    (lumps[12], lumps[13]) = (shorts(&[0, 1, 1, 2, 2, 3, 3, 0]), ints(&[0, 1, 2, 3]));
    let axes =
        floats(&[0.125, 0., 0., 0., 0., -0.125, 0., 0., 1. / 128., 0., 0., 0., 0., -1. / 128., 0., 0.]);
    lumps[6] = [0, 1].map(|texture| record(72, &[(0, &axes), (68, &ints(&[texture]))])).concat();
    lumps[2] = [0, 1]
        .map(|name| record(32, &[(0, &floats(&[0.4, 0.1, 0.02])), (12, &ints(&[name, 16, 16]))]))
        .concat();
    (lumps[43], lumps[44]) = (b"OWN/FLOOR\0own/sign\0".into(), ints(&[0, 10]));
    lumps[7] = record(56, &[(8, &shorts(&[4, 0, -1])), (16, &[0, 255, 255, 255]), (36, &ints(&[1, 1]))]);
    lumps[8] = [[255, 255, 255, 251], [255, 255, 255, 0]].repeat(2).concat();
    lumps[14][44] = 1;
    lumps
}

fn packed(mut lumps: Vec<Vec<u8>>, files: &[(&str, &[u8])]) -> Pack {
    lumps[40] = zip(files);
    pack(&[("a.bsp", &file(&lumps))])
}

#[track_caller]
fn assert_shadowed(pack: &Pack) {
    let [west, east] = [8.0, 120.0].map(|x| pack.at([x, -60.0, 0.0]).light.x);
    assert!((west - 0.26).abs() < 0.02 && (east - 1.0).abs() < 0.02, "{west} {east}");
}

#[test]
fn a_packed_texture_lies_the_right_way_round_under_either_kind_of_light() {
    for (format, light) in [(BGR, 8), (DXT1, 53)] {
        let mut lumps = lit("");
        lumps.swap(8, light);
        let pack = packed(
            lumps,
            &[("materials/own/floor.vmt", FLOOR), ("Materials/Own/Floor.vtf", &vtf(format, 16))],
        );
        pack.assert_quartered(0.0);
        assert_shadowed(&pack);
    }
}

#[test]
fn a_missing_or_damaged_texture_is_its_mean_colour_under_the_maps_light() {
    let cut_short = &vtf(BGR, 16)[..300];
    for files in [&[][..], &[("materials/own/floor.vmt", FLOOR), ("materials/own/floor.vtf", cut_short)]] {
        let pack = packed(lit(""), files);
        pack.at([20.0, -20.0, 0.0]).assert_colour([168, 90, 43]);
        assert_shadowed(&pack);
        pack.assert_warns(if files.is_empty() {
            "texture (1): not found"
        } else {
            "floor.vtf is not used: truncated"
        });
    }
}

#[test]
fn a_large_texture_is_read_at_a_smaller_size() {
    let pack =
        packed(lit(""), &[("materials/own/floor.vmt", FLOOR), ("materials/own/floor.vtf", &vtf(DXT1, 2048))]);
    pack.assert_quartered(0.0);
    let texture = &pack.at([8.0, -8.0, 0.0]).material["pbrMetallicRoughness"]["baseColorTexture"]["index"];
    assert_eq!(pack.picture(texture).dimensions(), (1024, 1024));
}

#[test]
fn a_displacement_blends_two_textures_under_its_light() {
    let mut lumps = lit("");
    lumps[7][12..14].fill(0);
    lumps[26] = record(176, &[(0, &floats(&[0., -128., 0.])), (20, &ints(&[2]))]);
    // Rows run north from that corner, and columns east. The second texture covers the north.
    lumps[33] =
        (0..25).flat_map(|at| floats(&[0., 0., 1., 0., if at / 5 > 2 { 255. } else { 0. }])).collect();
    let blend = b"WorldVertexTransition { $basetexture own/floor\n$basetexture2 own/black }";
    let mut black = vtf(BGR, 16);
    black[80..].fill(0);
    let pack = packed(
        lumps,
        &[
            ("materials/own/floor.vmt", blend),
            ("materials/own/floor.vtf", &vtf(BGR, 16)),
            ("materials/own/black.vtf", &black),
        ],
    );
    pack.at([30.0, -97.0, 0.0]).assert_colour(BLUE);
    pack.at([30.0, -20.0, 0.0]).assert_colour([0; 3]);
    assert_shadowed(&pack);
}

#[test]
fn patches_water_and_translucent_materials_are_followed() {
    let floor = |vmt: &str| {
        let texture = vtf(BGR, 16);
        let files = [
            ("materials/own/floor.vmt", vmt.as_bytes()),
            ("materials/base.vmt", FLOOR),
            ("materials/own/floor.vtf", &texture),
        ];
        packed(lit(""), &files).at([30.0, -33.0, 0.0])
    };
    let patched = floor("patch { include materials/base.vmt replace { $alpha .5 } }");
    patched.assert_colour(RED);
    assert_eq!((patched.colour.w, &patched.material["alphaMode"]), (0.5, &"BLEND".into()));
    assert_eq!(floor("Water { $fogcolor \"{9 60 90}\" }").material["extras"]["blend"], "water");
    assert_eq!(floor("patch { include materials/own/floor.vmt }").material["extras"]["pattern"], true);
}

/// A model of one square, which lies as the floor's texture does.
fn model() -> [Vec<u8>; 3] {
    let header = record(240, &[(0, b"IDST0"), (204, &ints(&[1, 240, 1, 304, 1, 1, 308, 1, 312]))]);
    let (texture, part) = (record(64, &[(0, &ints(&[352]))]), ints(&[597, 0, 0, 1, 0, 16]));
    let mdl = [
        header,
        texture,
        part,
        record(148, &[(72, &ints(&[1, 148]))]),
        vec![0; 116],
        b"sign\0own\\\0".into(),
    ];
    let vertex =
        |[u, v]: [f32; 2]| record(48, &[(16, &floats(&[128. * u, -128. * v, 0., 0., 0., 1., u, v]))]);
    let vvd = [
        record(64, &[(0, b"IDSV"), (16, &ints(&[4])), (56, &ints(&[64]))]),
        [[0., 0.], [1., 0.], [1., 1.], [0., 1.]].map(vertex).concat(),
    ];
    let lists = [
        record(36, &[(28, &ints(&[1, 36]))]),
        ints(&[1, 8, 1, 8, 1, 12, 0]),
        record(9, &[(0, &ints(&[1, 9]))]),
    ];
    let used = (0..4).flat_map(|at| record(9, &[(4, &[at])])).collect();
    let vtx = [lists.concat(), record(25, &[(0, &ints(&[4, 25, 6, 61]))]), used, shorts(&[0, 1, 2, 0, 2, 3])];
    [mdl.concat(), vvd.concat(), vtx.concat()]
}

#[test]
fn props_overlays_the_sky_and_fog_are_drawn() {
    let entities = [
        "classname=prop_dynamic|model=models/Sign.mdl|origin=0 0 50",
        "classname=env_fog_controller|fogenable=1|fogstart=100|fogend=900|fogcolor=255 0 0",
        "classname=infodecal|texture=own/sign|origin=20 -20 1",
    ];
    let mut lumps = lit(&entities.map(|keys| entity(keys, "")).concat());
    // Its first axis is east, and the top of its picture is north.
    let corners = floats(&[
        0., 1., 1., 0., -16., -16., 1., -16., 16., 0., 16., 16., 0., 16., -16., 0., 96., -96., 0., 0., 0., 1.,
    ]);
    lumps[45] = record(352, &[(4, &shorts(&[1, 1])), (264, &corners)]);
    let (map, texture, [mdl, vvd, vtx]) = (file(&lumps), vtf(DXT1, 16), model());
    let sign = b"UnlitGeneric { $basetexture own/sign }";
    let files = [
        ("a.bsp", &map[..]),
        ("materials/own/sign.vmt", sign),
        ("materials/own/sign.vtf", &texture),
        ("materials/own/floor.vmt", b"LightmappedGeneric { $basetexture own/sign }"),
        ("materials/skybox/dunesrt.vmt", sign),
        ("models/sign.mdl", &mdl),
        ("models/sign.vvd", &vvd),
        ("models/sign.dx90.vtx", &vtx),
    ];
    keep_as_seed("source_look", &files);
    for pack in [pack(&files), packed(lumps.clone(), &files[1..])] {
        pack.assert_quartered(50.0);
        pack.assert_sky_quartered();
        for ([x, y], colour) in
            [([87., -88.], RED), ([105., -88.], GREEN), ([87., -104.], BLUE), ([25., -16.], GREEN)]
        {
            pack.at([x, y, 0.0]).assert_colour(colour);
        }
        assert_eq!(pack.all_at([70.0, -96.0, 0.0], Vec3::Z).len(), 1);
        assert_eq!(pack.json["scenes"][0]["extras"]["fog"]["range"], serde_json::json!([100.0, 900.0, 1.0]));
        assert_eq!(pack.warnings, [""; 0]);
    }
}

#[test]
fn the_3d_skybox_is_shown_large_about_the_origin() {
    let with_spawn_at = |x| {
        let spawn = entity(&format!("classname=info_player_start|origin={x} 0 8"), "");
        let mut lumps = lit(&(spawn + &entity("classname=sky_camera|origin=0 0 10|scale=16", "")));
        // East of x = -100 is one area, and west another.
        let plane = lumps[1].len() as i32 / 20;
        lumps[1].extend(record(20, &[(0, &floats(&[1., 0., 0., -100.]))]));
        lumps[5] = record(32, &[(0, &ints(&[plane, -2, -1]))]);
        lumps[10][6] = 1;
        lumps[10].extend(record(32, &[(6, &[2])]));
        packed(lumps, &[])
    };
    assert_eq!(with_spawn_at(-300).at([2000.0, -1000.0, -160.0]).part["layer"], "backdrop");
    assert_eq!(with_spawn_at(300).at([100.0, -60.0, 0.0]).part["layer"], "world");
}

#[test]
fn the_map_and_not_the_name_says_whether_a_missing_material_is_seen_through() {
    let patch: &[u8] = b"patch { include materials/stock.vmt }";
    for (name, flags, mode, blend) in [
        ("effects/shield", 0x10, "BLEND", None),
        ("own/glass_lamp", 0, "OPAQUE", None),
        ("own/watertower", 0, "OPAQUE", None),
        ("own/fence", 0x10, "MASK", None),
        ("own/pool", 0x8, "BLEND", Some("water")),
    ] {
        let mut lumps = lit("");
        (lumps[43], lumps[6][64]) = (name.into(), flags);
        let Seen { material, .. } =
            packed(lumps, &[("materials/own/pool.vmt", patch)]).at([20.0, -20.0, 0.0]);
        let opacity = material["pbrMetallicRoughness"]["baseColorFactor"][3].as_f64().unwrap();
        assert_eq!(
            (material["alphaMode"].as_str(), material["extras"]["blend"].as_str()),
            (Some(mode), blend)
        );
        assert_eq!(opacity < 1.0, mode == "BLEND", "{name}");
    }
}

#[test]
fn a_texture_of_version_7_6_is_read_unless_it_is_compressed() {
    let with_level = |level| {
        let mut texture = vtf(BGR, 16);
        (texture[8], texture[68]) = (6, 2);
        texture.splice(80..80, [b"AXC\0".to_vec(), ints(&[96, 0x30, 104, 4, level])].concat());
        packed(lit(""), &[("materials/own/floor.vmt", FLOOR), ("materials/own/floor.vtf", &texture)])
    };
    with_level(0).assert_quartered(0.0);
    with_level(6).assert_warns("floor.vtf is not used: it is compressed");
}

#[test]
fn a_damaged_tree_costs_only_the_3d_skybox() {
    let mut lumps = lit(&entity("classname=sky_camera", ""));
    // The world's own tree follows a root that leads to itself.
    lumps[5].splice(0..0, [0; 32]);
    lumps[14][36] = 1;
    let pack = packed(lumps, &[]);
    pack.assert_warns("its 3D skybox is not used: damaged: the tree is cyclic");
    assert_shadowed(&pack);
}

#[test]
fn faces_for_hdr_are_held_to_the_limit_on_geometry() {
    let mut lumps = lit("");
    lumps.swap(8, 53);
    lumps[13].resize(4 * 32_767, 0);
    (lumps[7], lumps[14][44]) = (lumps[7].repeat(70), 70);
    lumps[58] = record(56, &[(8, &shorts(&[32_767, 0, -1])), (16, &[255; 8])]).repeat(70);
    packed(lumps, &[]).assert_warns("its textures and light are not used: too complex");
}

#[test]
fn decals_past_the_limit_are_counted() {
    let decals = entity("classname=infodecal|texture=own/sign", "").repeat(2050);
    packed(lit(&decals), &[]).assert_warns("decal (2): past the limit of 2048");
}

#[test]
fn models_are_read_only_up_to_a_limit_on_all() {
    // Its one group of vertices, at the end of the lists, becomes 450,000 that are all the first.
    let [mdl, vvd, mut vtx] = model();
    vtx.truncate(73);
    vtx.extend(record(25 + 9 * 450_000, &[(0, &ints(&[450_000, 25, 3, 25]))]));
    let names =
        Vec::from_iter((0..7).map(|at| ["mdl", "vvd", "vtx"].map(|end| format!("models/{at}.{end}"))));
    let props = names.iter().map(|[name, ..]| entity(&format!("classname=prop_dynamic|model={name}"), ""));
    let files = names.iter().flat_map(|names| names.iter().map(String::as_str).zip([&mdl[..], &vvd, &vtx]));
    let pack = packed(lit(&String::from_iter(props)), &Vec::from_iter(files));
    pack.assert_warns("prop (5): there is no room for its model");
    pack.assert_warns("prop (2): its model is past the limit on all models");
}
