//! Quake 3, glTF, maps with no light, and the budget.

use base64::Engine;
use image::ImageFormat::{Jpeg, Png};
use serde_json::json;
use surfd_maps::BUILT_IN;

use super::*;
use crate::samples::*;

/// One face of each material, 10 units above the last. Their west halves are in shadow.
fn quake3(materials: &[String]) -> Vec<u8> {
    let mut lumps = vec![Vec::new(); 17];
    lumps[0] = entity("classname=worldspawn", "").into();
    lumps[7] = record(40, &[(28, &ints(&[materials.len() as i32]))]);
    lumps[11] = ints(&[0, 1, 2, 0, 2, 3]);
    for (name, at) in materials.iter().zip(0..) {
        lumps[1].extend(record(72, &[(0, name.as_bytes())]));
        let vertex = |[u, v]: [f32; 2]| {
            record(44, &[(0, &floats(&[128. * u, -128. * v, 10. * at as f32, u, v, u, v]))])
        };
        lumps[10].extend([[0., 0.], [1., 0.], [1., 1.], [0., 1.]].map(vertex).concat());
        lumps[13].extend(record(104, &[(0, &ints(&[at, 0, 1, 4 * at, 4, 0, 6, 0]))]));
    }
    lumps[14] = (0..128 * 128).flat_map(|at| [if at % 128 < 64 { 8 } else { 64 }; 3]).collect();
    bsp(b"IBSP\x2e\0\0\0", 8, 0, &lumps)
}

#[test]
fn a_pk3_gives_its_pictures_its_shaders_and_its_light() {
    let script = b"textures/own/glow // A comment\n{\n\tcull none\n\t{\n\t\tmap textures/own/floor.tga\n\t\tblendFunc GL_ONE GL_ONE\n\t}\n}";
    let (map, picture) = (quake3(&["floor", "glow"].map(|it| format!("textures/own/{it}"))), quartered(Png));
    let files =
        [("maps/a.bsp", &map[..]), ("textures/own/floor.png", &picture), ("scripts/own.shader", script)];
    let pack = pack(&[("a.pk3", &zip(&files))]);
    [0.0, 10.0].into_iter().for_each(|z| pack.assert_quartered(z));
    let [west, east] = [30.0, 90.0].map(|x| pack.at([x, -60.0, 0.0]).light.x);
    assert!(west < 0.2 && east > 1.0, "{west} {east}");
    let glow = pack.at([30.0, -60.0, 10.0]).material;
    assert_eq!((&glow["extras"]["blend"], &glow["doubleSided"]), (&"additive".into(), &true.into()));
    // Without the page of light, which would be most of the seed.
    let mut small = map[..map.len() - 3 * 128 * 128].to_vec();
    small[8 + 8 * 14..8 + 8 * 17].fill(0);
    keep_as_seed("quake3_look", &[("a.bsp", &small), ("textures/own/floor.jpg", &quartered(Jpeg)), files[2]]);
}

#[test]
fn textures_that_pass_the_budget_are_made_smaller() {
    let (mut random, mut noise) = (fastrand::Rng::with_seed(1), Cursor::new(Vec::new()));
    RgbImage::from_fn(512, 512, |_, _| Rgb([(); 3].map(|()| random.u8(..))))
        .write_to(&mut noise, Jpeg)
        .unwrap();
    let names = Vec::from_iter((0..16).map(|number| format!("textures/{number}")));
    let (paths, map) = (Vec::from_iter(names.iter().map(|name| format!("{name}.jpg"))), quake3(&names));
    let pictures = paths.iter().map(|path| (path.as_str(), &noise.get_ref()[..]));
    let pack = pack(&Vec::from_iter([("a.bsp", &map[..])].into_iter().chain(pictures)));
    pack.assert_warns("lowered to fit 3.9 MB");
    assert!((500_000..3_900_000).contains(&pack.data.len()), "{}", pack.data.len());
}

#[test]
fn a_gltf_map_keeps_its_materials() {
    let encoded =
        |bytes: &[u8]| format!("data:;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes));
    let corners = [[0., 0.], [0., 1.], [1., 1.], [0., 0.], [1., 1.], [1., 0.]];
    let data = [corners.map(|[u, v]| floats(&[u, 0., v])).concat(), floats(corners.as_flattened())].concat();
    let with = |picture: &[u8], extensions: Value| {
        let document = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "scale": ([128.0 * 0.0254; 3])}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": extensions}}}],
            "textures": [{"source": 0}],
            "images": [{"uri": "floor.png"}],
            "accessors": [
                {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6},
                {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "type": "VEC2", "count": 6},
            ],
            "bufferViews": [{"buffer": 0, "byteLength": 120}],
            "buffers": [{"byteLength": 120, "uri": encoded(&data)}],
        });
        let text = document.to_string();
        let files = [("a.gltf", text.as_bytes()), ("floor.png", picture)];
        keep_as_seed("gltf_look", &files);
        pack(&files)
    };
    // A quarter turn takes (u, v) to (v, -u).
    let mapping = json!({"scale": [0.5, 2], "rotation": std::f32::consts::FRAC_PI_2, "offset": [0.1, 0]});
    let turned = with(&quartered(Png), json!({"KHR_texture_transform": mapping}));
    turned.at([100.0, -8.0, 0.0]).assert_colour(BLUE);
    turned.at([100.0, -30.0, 0.0]).assert_colour(GREY);
    with(b"not a picture", json!({})).assert_warns("texture 0 is not used");
    with(&quartered(Png), json!({})).assert_quartered(0.0);
}

#[test]
fn a_map_with_no_light_gets_a_sun_that_casts_shadows() {
    let floor = "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4\n";
    let roof = "o roof\nv -5 1 -5\nv -5 1 5\nv 5 1 5\nv 5 1 -5\nf 5 6 7 8\n";
    let pack = pack(&[("a.obj", [floor, roof].concat().as_bytes())]);
    let [under, open] = [10.0, 600.0].map(|x| pack.at([x, 30.0, 0.0]).light.x);
    assert!((0.4..0.9).contains(&under) && open > 1.0, "{under} {open}");
}

#[test]
fn the_built_in_maps_are_textured_and_lit_where_players_start() {
    for name in BUILT_IN {
        let (map, pack) =
            (surfd_maps::built_in(name).unwrap(), Pack::new(HostFiles::default().appearance(name).unwrap()));
        let seen = pack.at((map.world.spawns[0].position + Vec3::new(3.0, 5.0, -1.0)).into());
        assert!(seen.material["name"] == "surfd/start" && seen.light.min_element() > 1.0, "{name}: {seen:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_real_map_gives_a_pack_under_4_mb() {
    let is_map = |path: &std::path::PathBuf| {
        let name = path.to_string_lossy();
        [".bsp", ".bsp.bz2", ".pk3", ".map", ".vmf", ".obj", ".glb"]
            .iter()
            .any(|ending| name.ends_with(ending))
    };
    let files =
        walkdir::WalkDir::new(crate::shared::folder()).into_iter().map(|entry| entry.unwrap().into_path());
    let maps = Vec::from_iter(files.filter(is_map));
    for map in &maps {
        let appearance = HostFiles::default().appearance(map).unwrap();
        assert!(appearance.glb.len() < 4_000_000, "{}: {}", map.display(), appearance.glb.len());
        let warnings = Pack::new(appearance).warnings;
        assert!(
            !warnings.iter().any(|warning| warning.contains("not used")),
            "{}: {warnings:?}",
            map.display()
        );
    }
    assert!(maps.len() > 40);
}

#[test]
fn a_map_cannot_name_a_hosts_own_pictures() {
    let (picture, is_read) = (quartered(Png), [false, false, false, false, true]);
    let places = ["photo.png", "scan.bmp", "maps/shot.png", "home/photo.png", "textures/floor.png"];
    let map = quake3(&["photo", "scan", "shot", "../home/photo", "textures/floor"].map(String::from));
    let pack = pack(&[&[("maps/a.bsp", &map[..])], &places.map(|it| (it, &picture[..]))[..]].concat());
    let shown =
        [0., 10., 20., 30., 40.].map(|z| pack.at([30., -60., z]).material["extras"]["pattern"] == false);
    assert_eq!(shown, is_read);
}

#[test]
fn a_packed_shader_comes_before_a_loose_one() {
    let (map, picture) = (quake3(&["textures/floor".into()]), quartered(Png));
    let files = [
        ("maps/a.bsp", &map[..]),
        ("textures/floor.png", &picture),
        ("scripts/own.shader", b"textures/floor { cull none }"),
    ];
    let pack = pack(&[("a.pk3", &zip(&files)), ("scripts/other.shader", b"textures/floor { }")]);
    assert_eq!(pack.at([30.0, -60.0, 0.0]).material["doubleSided"], true);
}

#[test]
fn patterns_stand_in_for_pictures_past_the_limit() {
    let names = Vec::from_iter((0..4098).map(|number| format!("textures/{number}")));
    let (paths, map, picture) =
        (Vec::from_iter(names.iter().map(|name| format!("{name}.png"))), quake3(&names), quartered(Png));
    let pictures = paths.iter().map(|path| (path.as_str(), &picture[..]));
    let files = Vec::from_iter(pictures.chain([("maps/a.bsp", &map[..])]));
    let pack = pack(&[("a.pk3", &zip(&files))]);
    pack.assert_warns("patterns stand in for 2");
    pack.assert_quartered(40_950.0);
    let last = pack.at([30.0, -60.0, 40_970.0]).material;
    assert!(
        last["extras"]["pattern"] == true && last["pbrMetallicRoughness"]["baseColorTexture"].is_object()
    );
}
