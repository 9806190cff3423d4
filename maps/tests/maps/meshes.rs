//! glTF, GLB and OBJ, in and out.

use base64::Engine;
use glam::Vec3;
use serde_json::{Value, json};
use surfd_maps::Map;
use surfd_movement::Surface;

use crate::samples::*;
use crate::support::*;

/// An L-shaped floor 2.54 m up, with the notch at positive x and z.
pub const OBJ: &str = "# é\no floor\nusemtl Stone\nv 10 2.54 0\nv 0 2.54 0\nv 0 2.54 10\nv -10 2.54 10\n\
    v -10 2.54 -10\nv 10 2.54 -10\nf -1/1/1 -2/1/1 4//1 3 2 1\n";

/// Nodes that share one triangle, which faces +Y and has legs of 100.
fn gltf(nodes: Value, uri: Option<&str>) -> String {
    let embedded = format!("data:;base64,{}", base64::engine::general_purpose::STANDARD.encode(triangle()));
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": uri.unwrap_or(&embedded)}],
    })
    .to_string()
}

fn triangle() -> Vec<u8> {
    floats(&[0., 0., 0., 0., 0., 100., 100., 0., 0.])
}

fn triangles(map: &Map) -> Vec<[Vec3; 3]> {
    let mesh = map.collision_mesh();
    mesh.faces.iter().map(|face| face.vertices.map(|at| mesh.vertices[at as usize])).collect()
}

#[test]
fn an_obj_is_metres_with_y_up_and_keeps_its_notch() {
    let map = open("a.obj", OBJ);
    assert_floor(&map, [200.0, 200.0, 500.0], 100.0);
    assert_eq!(floor(&map, [100.0, -100.0, 500.0]), None);
    assert_eq!(map.visible[0].material, "stone");
    assert_refused(&[("a.obj", b"v 0 0 0\nf 1 2 3")], "line 2: a face names a vertex");
}

#[test]
fn a_map_with_no_spawn_gets_one_on_its_floor() {
    let map = open("a.obj", OBJ);
    let spawn = map.world.spawns[0].position;
    assert!((100.0..102.0).contains(&spawn.z));
    assert_floor(&map, spawn.into(), 100.0);
    assert_warns(&map, "no spawn");
}

#[test]
fn the_side_file_sets_scale_and_up_axis() {
    let map = try_open(&[("a.obj", OBJ.as_bytes()), ("a.toml", b"scale = 10\nup = 'z'")]).unwrap();
    assert_eq!(map.bounds().unwrap().max, Vec3::new(100.0, 25.4, 100.0));
}

#[test]
fn nested_nodes_place_a_mesh_and_a_mirror_keeps_it_facing_up() {
    let nodes =
        json!([{"translation": [0, 2.54, 0], "children": [1]}, {"mesh": 0, "scale": [-0.0254, 1, 0.0254]}]);
    let embedded = open("a.gltf", gltf(nodes.clone(), None));
    let [a, b, c] = triangles(&embedded)[0];
    assert!((a + b + c).abs_diff_eq(Vec3::new(-100.0, -100.0, 300.0), 1e-3) && (b - a).cross(c - a).z > 0.0);
    let beside =
        try_open(&[("a.gltf", gltf(nodes, Some("my%20data.bin")).as_bytes()), ("my data.bin", &triangle())]);
    assert_eq!(beside.unwrap(), embedded);
}

#[test]
fn source_2_layers_keep_their_map_coordinates_and_meaning() {
    let layer = |name| json!({"name": name, "mesh": 0, "matrix": [0, 0, 0.0254, 0, 0.0254, 0, 0, 0, 0, 0.0254, 0, 0, 0, 0, 0, 1]});
    let names = [
        "physics_group_concrete",
        "physics_csgo_grenadeclip",
        "physics_npcclip_playerclip",
        "physics_ladder_0",
        "physics_npcclip",
    ];
    let nodes: Value = [json!({"children": [1, 2, 3, 4, 5]})].into_iter().chain(names.map(layer)).collect();
    let map = open("world_physics.gltf", gltf(nodes, None));
    let surfaces: Vec<Surface> = map.collision_mesh().faces.iter().map(|face| face.surface).collect();
    assert_eq!(surfaces, [Surface::empty(), Surface::empty(), Surface::LADDER]);
    assert_eq!(triangles(&map)[0], [Vec3::ZERO, Vec3::Z * 100.0, Vec3::X * 100.0]);
}

#[test]
fn once_godot_endings_mark_collision_the_rest_has_none() {
    let nodes = json!([{"children": [1], "name": "Bush", "mesh": 0}, {"name": "Floor-col.001", "mesh": 0}]);
    assert_eq!(triangles(&open("a.gltf", gltf(nodes, None))).len(), 1);
}

#[test]
fn a_damaged_gltf_is_refused() {
    let plain = json!([{"mesh": 0}]);
    for (text, cause) in [
        (gltf(json!([{"children": [0]}]), None), "cyclic"),
        (gltf(json!([{"mesh": 7}]), None), "no mesh 7"),
        (gltf(plain.clone(), None).replace("\"count\":3", "\"count\":4"), "lies outside"),
        (gltf(plain.clone(), None).replace("\"count\":3", "\"count\":4000000000000"), "too complex"),
        (gltf(plain.clone(), Some("../data.bin")), "not a file in the map's folder"),
        (gltf(plain, Some("data.bin")), "buffer 0: data.bin"),
    ] {
        assert_refused(&[("a.gltf", text.as_bytes())], cause);
    }
}

#[test]
fn an_export_is_valid_gltf_and_imports_as_the_same_triangles() {
    let map = surfd_maps::open("surf_seams").unwrap();
    assert_eq!(gltf::Gltf::from_slice(&map.visible_glb()).unwrap().materials().len(), map.visible.len());
    let (before, after) = (triangles(&map), triangles(&open("a.glb", map.collision_glb())));
    assert_eq!(before.len(), after.len());
    assert!(before.as_flattened().iter().zip(after.as_flattened()).all(|(a, b)| a.abs_diff_eq(*b, 0.001)));
}
