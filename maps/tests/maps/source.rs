//! Source BSP.

use glam::Vec3;
use surfd_movement::{Stance, Surface};

use crate::samples::*;
use crate::support::*;

const SOLID: i32 = 1;

/// The lumps of a map whose models each have one leaf of box brushes.
pub fn lumps(entities: &str, models: &[&[(Corners, i32)]]) -> Vec<Vec<u8>> {
    let mut lumps = vec![Vec::new(); 64];
    lumps[0] = (entity("classname=worldspawn", "") + entities + "\0").into();
    let mut count = 0;
    for (index, brushes) in models.iter().enumerate() {
        let leaf = -1 - index as i32;
        lumps[14].extend(record(48, &[(36, &ints(&[index as i32]))]));
        lumps[5].extend(record(32, &[(4, &ints(&[leaf, leaf]))]));
        lumps[10].extend(record(32, &[(24, &shorts(&[count, brushes.len() as i16]))]));
        for &(corners, contents) in *brushes {
            lumps[17].extend(shorts(&[count]));
            lumps[18].extend(ints(&[6 * i32::from(count), 6, contents]));
            for (side, plane) in (6 * count..).zip(box_planes(corners)) {
                lumps[1].extend(record(20, &[(0, &floats(&plane))]));
                lumps[19].extend(shorts(&[side, -1, 0, 0]));
            }
            count += 1;
        }
    }
    lumps
}

pub fn file(lumps: &[Vec<u8>]) -> Vec<u8> {
    bsp(b"VBSP\x14\0\0\0", 16, 4, lumps)
}

/// Gives the world a displacement over x and y from 1024 to 1536, whose second row is raised by 100.
fn add_displacement(lumps: &mut [Vec<u8>], flags: i32) {
    lumps[3] = floats(&[1024., 1024., 0., 1024., 1536., 0., 1536., 1536., 0., 1536., 1024., 0.]);
    lumps[12] = shorts(&[0, 1, 1, 2, 2, 3, 3, 0]);
    lumps[13] = ints(&[0, 1, 2, 3]);
    lumps[7] = record(56, &[(8, &shorts(&[4, -1, 0]))]);
    lumps[14][44] = 1;
    lumps[26] =
        record(176, &[(0, &floats(&[1024., 1536., 0.])), (20, &ints(&[2, i32::MIN | flags, 0, SOLID]))]);
    lumps[33] =
        (0..25).flat_map(|at| floats(&[0., 0., 1., if at / 5 == 1 { 100. } else { 0. }, 0.])).collect();
}

/// A `.phy` of one box: 2 m along the model's x, 1 m along its y and 0.5 m up.
fn phy() -> Vec<u8> {
    let triangles = [[0, 1, 2], [4, 5, 6], [0, 1, 4], [2, 3, 6], [0, 2, 4], [1, 3, 5]];
    let triangles = triangles.map(|[a, b, c]| ints(&[0, a, b, c])).concat();
    // The physics engine's y points down.
    let points = (0..8)
        .flat_map(|at| floats(&[(at & 1) as f32 * 2.0, (at >> 1 & 1) as f32 * -0.5, (at >> 2) as f32, 0.0]));
    let piece = [ints(&[16 + triangles.len() as i32, 0, 0, 6]), triangles, points.collect()].concat();
    let surface = record(48, &[(32, &ints(&[48 + piece.len() as i32]))]);
    let node = record(28, &[(4, &ints(&[-(piece.len() as i32)]))]);
    let solid = [record(28, &[(0, b"VPHY")]), surface, piece, node].concat();
    [ints(&[16, 0, 1, 0, solid.len() as i32]), solid].concat()
}

/// Adds static props: the packed `.phy` turned left, a packed box, and a stock model.
fn add_props(lumps: &mut [Vec<u8>]) {
    let names = ["models/Ramp.mdl", "models/box.mdl", "models/stock.mdl"]
        .map(|name| record(128, &[(0, name.as_bytes())]));
    let prop = |model, solid, x, yaw| {
        record(60, &[(0, &floats(&[x, 0., 0., 0., yaw, 0.])), (24, &shorts(&[model])), (30, &[solid])])
    };
    let props = [prop(0, 6, 2000., 90.), prop(1, 2, 3000., 0.), prop(2, 6, 4000., 0.), prop(2, 0, 5000., 0.)];
    let body = [ints(&[3]), names.concat(), ints(&[0, 4]), props.concat()].concat();
    let offset = file(lumps).len() + 20;
    lumps[35] =
        [ints(&[1]), b"prps\0\0\x05\0".to_vec(), ints(&[offset as i32, body.len() as i32]), body].concat();
    let mdl = record(128, &[(104, &floats(&[-8., -8., 0., 8., 8., 24.]))]);
    lumps[40] = zip(&[("models/ramp.phy", &phy()), ("Models/Box.mdl", &mdl)]);
}

pub fn sample() -> Vec<u8> {
    let entities = entity(
        "classname=trigger_teleport|model=*1|target=end|spawnflags=1|origin=256 0 0|angles=0 90 0",
        "",
    ) + &entity("classname=info_target|targetname=End|origin=1 2 3", "")
        + &entity("classname=info_player_start|origin=0 0 8", "");
    let mut lumps = lumps(&entities, &[&[(SLAB, SOLID)], &[([[0, -8, 0], [400, 8, 64]], SOLID)]]);
    add_displacement(&mut lumps, 0);
    add_props(&mut lumps);
    file(&lumps)
}

#[test]
fn contents_decide_what_a_world_brush_is() {
    let pillar = |x: i32| [[x, 0, 0], [x + 64, 64, 64]];
    let (player_clip, monster_clip, water, ladder) = (0x1_0000, 0x2_0000, 0x20, 0x2000_0008);
    let brushes = [
        (SLAB, SOLID),
        (pillar(-400), player_clip),
        (pillar(-200), monster_clip),
        (pillar(0), water),
        (pillar(200), ladder),
    ];
    let map = open("a.bsp", file(&lumps("", &[&brushes])));
    for (x, top) in [(-400.0, 64.0), (-200.0, 0.0), (0.0, 0.0), (200.0, 64.0)] {
        assert_floor(&map, [x + 32.0, 32.0, 200.0], top);
    }
    assert_eq!(map.world.water.len(), 1);
    // All its faces but the one on the floor.
    assert_eq!(map.collision_mesh().faces.iter().filter(|face| face.surface == Surface::LADDER).count(), 10);
}

#[test]
fn a_trigger_is_placed_and_turned_and_does_not_block() {
    let map = open("a.bsp", sample());
    assert_eq!(teleports(&map)[0].destination, Vec3::new(1.0, 2.0, 3.0));
    assert_eq!(
        (effects_at(&map, [256.0, 380.0, 1.0]).len(), effects_at(&map, [400.0, 0.0, 1.0]).len()),
        (1, 0)
    );
    assert!(!is_solid(&map, Stance::Standing, [256.0, 380.0, 1.0]));
}

#[test]
fn a_displacement_starts_at_its_named_corner_and_faces_up() {
    let map = open("a.bsp", sample());
    // Clockwise from the corner at low x and high y, rows advance along x.
    assert_floor(&map, [1152.0, 1300.0, 500.0], 100.0);
    assert_floor(&map, [1408.0, 1408.0, 500.0], 0.0);
    let mesh = map.collision_mesh();
    let corners = mesh.faces.iter().map(|face| face.vertices.map(|at| mesh.vertices[at as usize]));
    assert_eq!(corners.filter(|[a, b, c]| a.y >= 1024.0 && (b - a).cross(c - a).z > 0.0).count(), 32);

    let mut passable = lumps("", &[&[(SLAB, SOLID)]]);
    add_displacement(&mut passable, 4);
    assert_eq!(floor(&open("a.bsp", file(&passable)), [1152.0, 1300.0, 500.0]), None);
}

#[test]
fn packed_props_block_and_the_rest_are_counted() {
    let map = open("a.bsp", sample());
    // Turned left, the 2 m run along y and the 1 m against x.
    assert_floor(&map, [1980.0, 90.0, 200.0], 0.5 / 0.0254);
    assert_eq!([[2020.0, 40.0], [1980.0, 96.0]].map(|[x, y]| floor(&map, [x, y, 200.0])), [None, None]);
    assert_floor(&map, [3000.0, 0.0, 200.0], 24.0);
    assert_warns(&map, "prop_static (1)");
}

/// The same lumps with the wider records of version 25. Each field is its offset before and after, and its size.
fn widened(mut lumps: Vec<Vec<u8>>) -> Vec<u8> {
    type Fields = &'static [(usize, usize, usize)];
    let layouts: [(usize, usize, usize, Fields); 7] = [
        (5, 32, 48, &[(4, 4, 8)]),
        (7, 56, 72, &[(4, 8, 4), (8, 12, 2), (10, 16, 2), (12, 20, 2)]),
        (10, 32, 56, &[(24, 44, 2), (26, 48, 2)]),
        (12, 4, 8, &[(0, 0, 2), (2, 4, 2)]),
        (17, 2, 4, &[(0, 0, 2)]),
        (19, 8, 16, &[(0, 0, 2), (2, 4, 2), (6, 12, 1)]),
        (26, 176, 232, &[(0, 0, 36)]),
    ];
    for (lump, old, new, fields) in layouts {
        let widen = |narrow: &[u8]| {
            let mut wide = vec![0; new];
            for &(from, to, size) in fields {
                let field = &narrow[from..from + size];
                let field = if size == 2 {
                    ints(&[i16::from_le_bytes([field[0], field[1]]).into()])
                } else {
                    field.into()
                };
                wide[to..to + field.len()].copy_from_slice(&field);
            }
            wide
        };
        lumps[lump] = lumps[lump].chunks(old).flat_map(widen).collect();
    }
    // Indices that two bytes cannot hold.
    const SPARE: usize = 70_000;
    lumps[1].splice(0..0, vec![0; 20 * SPARE]);
    lumps[19].chunks_mut(16).for_each(|side| {
        let plane = i32::from_le_bytes(side[..4].try_into().unwrap());
        side[..4].copy_from_slice(&ints(&[plane + SPARE as i32]));
    });
    bsp(b"VBSP\x19\0\0\0", 16, 4, &lumps)
}

#[test]
fn momentums_wider_records_give_the_same_map() {
    let wall = entity("classname=func_wall|model=*1|origin=256 0 0", "");
    let mut lumps = lumps(
        &wall,
        &[&[(SLAB, SOLID), ([[0, 0, 0], [9, 9, 9]], SOLID)], &[([[0, -8, 0], [400, 8, 64]], SOLID)]],
    );
    add_displacement(&mut lumps, 0);
    let (narrow, wide) = (open("a.bsp", file(&lumps)), open("a.bsp", widened(lumps)));
    assert_eq!((wide.format.to_string().as_str(), &wide.world), ("Source BSP v25", &narrow.world));
    assert_floor(&wide, [1152.0, 1300.0, 500.0], 100.0);
}

#[test]
fn bzip2_and_a_wrong_ending_change_nothing() {
    let plain = open("surf_a.bsp", sample());
    assert_eq!(open("Surf_A.BSP.bz2", bzip2(&sample())), plain);
    assert_eq!(open("surf_a.download", sample()), plain);
}

#[test]
fn damage_is_named() {
    let spoilt = |spoil: fn(&mut [Vec<u8>])| {
        let mut lumps = lumps("", &[&[(SLAB, SOLID)]]);
        spoil(&mut lumps);
        file(&lumps)
    };
    let whole = spoilt(|_| {});
    for (bytes, cause) in [
        (whole[..whole.len() - 1].to_vec(), "truncated"),
        (whole[..100].to_vec(), "truncated"),
        (bzip2(&whole)[..100].to_vec(), "bzip2: truncated"),
        ([b"VBSP\x18", &whole[5..]].concat(), "version 24 is not supported"),
        ([&whole[..8], &ints(&[-5]), &whole[12..]].concat(), "lies outside"),
        (spoilt(|lumps| lumps[5][4..8].fill(0)), "cyclic"),
        (spoilt(|lumps| lumps[18][4..8].copy_from_slice(&ints(&[i32::MAX]))), "outside the 6 brush sides"),
        (spoilt(|lumps| lumps[1][..4].fill(0xff)), "plane"),
        (spoilt(|lumps| lumps[1] = [b"LZMA".to_vec(), ints(&[i32::MAX, 0]), vec![0; 5]].concat()), "limit"),
        (spoilt(|lumps| lumps[0].truncate(10)), "entities: line 2"),
    ] {
        assert_refused(&[("a.bsp", &bytes)], cause);
    }
}

#[test]
fn a_bzip2_bomb_is_refused() {
    assert_refused(&[("a.bsp.bz2", &bzip2(&vec![0; 1 << 20]).repeat(4096))], "more than the limit");
}
