//! Drafts, and the baked bytes.

use glam::{DVec3, Vec3};
use surfd_maps::{BUILT_IN, Draft, Map, MapHash, Mesh, built_in};
use surfd_movement::{Geometry, Owner, Polyhedron, Surface};

fn cuboid(min: [f64; 3], max: [f64; 3]) -> Polyhedron {
    Polyhedron::cuboid(min.into(), max.into()).unwrap()
}

fn triangles_beside_a_cube(other: Polyhedron, owner: Owner) -> usize {
    let mut draft = Draft::new("test");
    draft.add_solid(cuboid([0.0; 3], [64.0; 3]));
    draft.add_solid_as(other, owner, Surface::empty());
    draft.bake().unwrap().collision_mesh().faces.len()
}

#[test]
fn only_faces_wholly_inside_another_solid_are_dropped() {
    for (case, min, max, faces) in [
        ("apart", [65.0, 0.0, 0.0], [128.0, 64.0, 64.0], 12),
        ("flush: both inner faces go", [64.0, 0.0, 0.0], [128.0, 64.0, 64.0], 10),
        ("a smaller neighbour covers only part", [64.0, 8.0, 8.0], [128.0, 56.0, 56.0], 11),
        ("a lip of 0.05 shows its edge", [64.0, 0.0, 0.0], [128.0, 64.0, 64.05], 11),
        ("enclosed", [8.0; 3], [56.0; 3], 6),
        ("inlaid: its top is still surface", [8.0; 3], [56.0, 56.0, 64.0], 7),
        ("a twin: neither may bury the other", [0.0; 3], [64.0; 3], 12),
    ] {
        assert_eq!(triangles_beside_a_cube(cuboid(min, max), Owner::WORLD), 2 * faces, "{case}");
    }
}

#[test]
fn a_solid_that_can_be_switches_buries_nothing() {
    assert_eq!(triangles_beside_a_cube(cuboid([-8.0; 3], [72.0; 3]), Owner(1)), 24);
}

#[test]
fn vertices_a_hair_apart_are_not_welded() {
    let vertices =
        vec![DVec3::ZERO, DVec3::X * 64.0, DVec3::Y * 64.0, DVec3::new(64.0, 0.0, 0.001), DVec3::splat(64.0)];
    let expected: Vec<Vec3> = vertices.iter().map(|vertex| vertex.as_vec3()).collect();
    let mut draft = Draft::new("test");
    draft.add_mesh(Mesh { vertices, triangles: vec![[0, 1, 2], [3, 4, 2]] });
    assert_eq!(draft.bake().unwrap().collision_mesh().vertices, expected);
}

#[test]
fn a_mesh_with_a_missing_or_wild_vertex_is_refused() {
    for (last, triangle) in [(DVec3::Y, [0, 1, 3]), (DVec3::NAN, [0, 1, 2]), (DVec3::splat(1e9), [0, 1, 2])] {
        let mut draft = Draft::new("test");
        draft.add_mesh(Mesh { vertices: vec![DVec3::ZERO, DVec3::X, last], triangles: vec![triangle] });
        assert!(draft.bake().unwrap_err().to_string().contains("vertex"));
    }
}

#[test]
fn built_in_maps_bake_to_the_same_bytes_and_read_back_whole() {
    for name in BUILT_IN {
        let (map, again) = (built_in(name).unwrap(), built_in(&name.to_uppercase()).unwrap());
        assert_eq!(MapHash::of(&map.to_bytes()), MapHash::of(&again.to_bytes()));
        assert_eq!(Map::from_bytes(&map.to_bytes()).unwrap(), map);
    }
}

#[test]
fn the_hash_is_blake3() {
    assert_eq!(format!("{:.16}", MapHash::of(b"")), "af1349b9f5f9a1a6");
}

#[test]
fn baked_bytes_that_are_cut_newer_or_oversized_are_refused() {
    let bytes = built_in("surf_intro").unwrap().to_bytes();
    let patched = |at: usize, word: u32| [&bytes[..at], &word.to_le_bytes(), &bytes[at + 4..]].concat();
    for (damaged, cause) in [
        (b"VBSP".to_vec(), "not a baked"),
        (bytes[..12].to_vec(), "truncated"),
        (bytes[..bytes.len() - 1].to_vec(), "truncated"),
        (patched(8, 99), "version 99"),
        (patched(12, u32::MAX), "unpacks to more"),
        (patched(12, 1000), "damaged"),
        (patched(bytes.len() / 2, 0), "damaged"),
    ] {
        let message = Map::from_bytes(&damaged).map(drop).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_well_formed_file_with_unsound_content_is_refused() {
    let spoilers: [fn(&mut Map); 5] = [
        |map| {
            let Geometry::Mesh(mesh) = &mut map.world.geometry else { unreachable!() };
            mesh.faces[0].vertices[0] = u32::MAX;
        },
        |map| map.world.spawns[0].position.x = f32::NAN,
        |map| map.visible[0].triangles[0][0] = u32::MAX,
        |map| map.route[0].clear(),
        |map| map.name.push('\x1b'),
    ];
    let map = built_in("surf_intro").unwrap();
    for spoil in spoilers {
        let mut map = map.clone();
        spoil(&mut map);
        assert!(Map::from_bytes(&map.to_bytes()).is_err());
    }
}
