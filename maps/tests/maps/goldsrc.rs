//! GoldSrc BSP.

use glam::Vec3;
use surfd_movement::{Stance, World};

use crate::samples::*;
use crate::support::*;

const EMPTY: i16 = -1;
const SOLID: i16 = -2;

/// A floor at z = 0 and, only in the clip hulls, a wall from x = 256. Model 1 is all that lies beyond y = 128.
pub fn lumps() -> Vec<Vec<u8>> {
    let mut lumps = vec![Vec::new(); 15];
    let entities = [
        "classname=worldspawn",
        "classname=info_player_start|origin=0 0 40",
        "classname=func_ladder|model=*1",
    ];
    lumps[0] = entities.map(|keys| entity(keys, "")).concat().into();
    let planes =
        [[0., 0., 1., 0.], [0., 0., 1., 36.], [0., 0., 1., 18.], [1., 0., 0., 240.], [0., 1., 0., 112.]];
    lumps[1] = planes.map(|plane| record(20, &[(0, &floats(&plane))])).concat();
    lumps[10] = [SOLID, EMPTY].map(|contents| record(28, &[(0, &ints(&[contents.into()]))])).concat();
    lumps[5] = record(24, &[(4, &shorts(&[-2, -1]))]);
    let nodes = [(1, [2, SOLID]), (2, [2, SOLID]), (3, [SOLID, EMPTY]), (4, [SOLID, EMPTY])];
    lumps[9] = nodes.map(|(plane, children)| [ints(&[plane]), shorts(&children)].concat()).concat();
    let model = |heads: [i32; 4]| {
        record(64, &[(0, &floats(&[-512., -512., -64., 512., 512., 512.])), (36, &ints(&heads))])
    };
    lumps[14] = [model([0, 0, 0, 1]), model([-2, 3, 3, 3])].concat();
    lumps
}

pub fn sample() -> Vec<u8> {
    bsp(&ints(&[30]), 8, 0, &lumps())
}

#[test]
fn players_meet_the_clip_hulls_and_rays_do_not() {
    let map = open("kz_a.bsp", sample());
    assert_eq!((map.default_mode(), map.world.spawns[0].position), ("cs16", Vec3::Z * 4.0));
    assert_floor(&map, [0.0, 0.0, 100.0], 0.0);
    for stance in [Stance::Standing, Stance::Ducked] {
        assert!(!is_solid(&map, stance, [239.0, 0.0, 1.0]));
        assert!(is_solid(&map, stance, [300.0, 0.0, 1.0]) && is_solid(&map, stance, [0.0, 0.0, -40.0]));
    }
    let world = World::new(&map.world);
    assert_eq!(world.ray(Vec3::Z * 40.0, Vec3::X * 400.0), None);
    assert_eq!(world.ray(Vec3::Z * 40.0, Vec3::NEG_Z * 80.0).unwrap().normal, Vec3::Z);
}

#[test]
fn a_ladder_is_entered_by_its_own_hull() {
    let map = open("kz_a.bsp", sample());
    let touches = |y| {
        map.world
            .ladders
            .iter()
            .any(|it| it.first_touch(&rules(), Stance::Standing, Vec3::Y * y, Vec3::ZERO).is_some())
    };
    assert_eq!([111.0, 113.0].map(touches), [false, true]);
    assert!(!is_solid(&map, Stance::Standing, [0.0, 200.0, 1.0]));
}

#[test]
fn a_cyclic_tree_is_refused() {
    let mut lumps = lumps();
    lumps[9][20..22].fill(0);
    assert_refused(&[("a.bsp", &bsp(&ints(&[30]), 8, 0, &lumps))], "cyclic");
}
