//! Quake 3 BSP and `.pk3`.

use glam::Vec3;
use surfd_movement::Surface;

use crate::samples::*;
use crate::support::*;

/// A slick floor, and beside it a patch that arches to z = 128 over x from 1000 to 1512.
pub fn sample() -> Vec<u8> {
    let mut lumps = vec![Vec::new(); 17];
    lumps[0] = (entity("classname=worldspawn", "")
        + &entity("classname=info_player_deathmatch|origin=0 0 32", ""))
        .into();
    lumps[1] =
        [2, 0].map(|flags| record(72, &[(0, b"textures/base/ice"), (64, &ints(&[flags, 1]))])).concat();
    lumps[2] = box_planes(SLAB).map(|plane| floats(&plane)).concat();
    lumps[7] = record(40, &[(24, &ints(&[0, 1, 0, 1]))]);
    lumps[8] = ints(&[0, 6, 0]);
    lumps[9] = (0..6).flat_map(|plane| ints(&[plane, 0])).collect();
    let point = |at: usize| {
        floats(&[[1000., 1256., 1512.][at % 3], [-256., 0., 256.][at / 3], [0., 256., 0.][at % 3]])
    };
    lumps[10] = (0..9).flat_map(|at| record(44, &[(0, &point(at))])).collect();
    lumps[13] = record(104, &[(0, &ints(&[1, 0, 2, 0, 9])), (96, &ints(&[3, 3]))]);
    bsp(b"IBSP\x2e\0\0\0", 8, 0, &lumps)
}

#[test]
fn brushes_and_patches_block() {
    let map = open("run.bsp", sample());
    assert_eq!(map.world.spawns[0].position, Vec3::Z * 8.0);
    assert_floor(&map, [0.0, 0.0, 100.0], 0.0);
    assert_floor(&map, [1256.0, 0.0, 500.0], 128.0);
    assert_eq!(map.collision_mesh().faces[0].surface, Surface::SLICK);
    assert_eq!(map.visible[0].material, "base/ice");
}

#[test]
fn an_archive_gives_the_map_that_it_is_named_after() {
    let archive = zip(&[("maps/a.bsp", b"IBSP"), ("maps/Run.bsp", &sample())]);
    let map = open("run.pk3", &archive);
    assert_eq!(map.world, open("run.bsp", sample()).world);
    assert_warns(&map, "the archive holds 2 maps");
    assert_refused(&[("other.pk3", &archive)], "maps/a.bsp: truncated");
    assert_refused(&[("run.pk3", &archive[..archive.len() / 2])], "zip: truncated");
    assert_refused(&[("run.pk3", &zip(&[("readme.txt", b"")]))], "no .bsp");
}
