//! Props whose models are in the game's files, are detailed, or are damaged.

use glam::Vec3;
use surfd_maps::{HostFiles, Map};

use crate::samples::*;
use crate::source::{file, lumps};
use crate::support::*;

const METRE: f32 = 1.0 / 0.0254;

/// A `.phy` of an upright prism, a metre in radius.
fn pillar(sides: i32, metres_high: f32) -> Vec<u8> {
    let walls = (0..sides).flat_map(|at| {
        let next = (at + 1) % sides;
        [[at, next, sides + at], [next, sides + at, sides + next]]
    });
    let caps = (1..sides - 1).flat_map(|at| [[0, at, at + 1], [sides, sides + at, sides + at + 1]]);
    let triangles: Vec<_> = walls.chain(caps).flat_map(|[a, b, c]| ints(&[0, a, b, c])).collect();
    let points = (0..2 * sides).flat_map(|at| {
        let (sin, cos) = (std::f32::consts::TAU * (at % sides) as f32 / sides as f32).sin_cos();
        floats(&[cos, if at < sides { 0.0 } else { -metres_high }, sin, 0.0])
    });
    let size = triangles.len() as i32;
    let piece = [ints(&[16 + size, 0, 0, size / 16]), triangles, points.collect()].concat();
    let surface = record(48, &[(32, &ints(&[48 + piece.len() as i32]))]);
    let node = record(28, &[(4, &ints(&[-(piece.len() as i32)]))]);
    let solid = [record(28, &[(0, b"VPHY")]), surface, piece, node].concat();
    [ints(&[16, 0, 1, 0, solid.len() as i32]), solid].concat()
}

/// Static props stand at x 1000, 1100 and so on, with the models `models/props/0.mdl` and up.
fn with_props(models: &[i16], packed: &[(&str, &[u8])]) -> Vec<u8> {
    let mut lumps = lumps(&entity("classname=info_player_start", ""), &[&[(SLAB, 1)]]);
    let names =
        (0..8).flat_map(|number| record(128, &[(0, format!("Models\\Props\\{number}.mdl").as_bytes())]));
    let props = models.iter().zip(10..).flat_map(|(&model, x): (_, i16)| {
        record(60, &[(0, &floats(&[f32::from(x) * 100.0])), (24, &shorts(&[model])), (30, &[6])])
    });
    let body = [ints(&[8]), names.collect(), ints(&[0, models.len() as i32]), props.collect()].concat();
    let offset = file(&lumps).len() + 20;
    lumps[35] =
        [ints(&[1]), b"prps\0\0\x05\0".to_vec(), ints(&[offset as i32, body.len() as i32]), body].concat();
    lumps[40] = zip(packed);
    file(&lumps)
}

/// The directory of a package of one file in `models/props`, whose first 10 bytes it holds itself.
fn vpk(version: i32, name: &str, bytes: &[u8], archive: i16) -> Vec<u8> {
    let (stem, extension) = name.split_once('.').unwrap();
    let entry =
        [ints(&[0]), shorts(&[10, archive]), ints(&[3, bytes.len() as i32 - 10]), shorts(&[-1])].concat();
    let names = format!("{extension}\0models/props\0{stem}\0");
    let tree = [names.as_bytes(), &entry, &bytes[..10], b"\0\0\0"].concat();
    let header =
        [ints(&[0x55aa_1234, version, tree.len() as i32]), vec![0; 16 * (version as usize - 1)]].concat();
    [header, tree, if archive == 0x7fff { archived(bytes) } else { Vec::new() }].concat()
}

fn archived(bytes: &[u8]) -> Vec<u8> {
    [b"pad", &bytes[10..]].concat()
}

/// In metres, of each prop.
fn heights<const N: usize>(map: &Map) -> [Option<f32>; N] {
    std::array::from_fn(|at| {
        floor(map, [1000.0 + 100.0 * at as f32, 0.0, 900.0]).map(|z| (z / METRE).round())
    })
}

#[test]
fn stock_props_come_from_the_games_loose_files_and_packages() {
    let folder = save(&[
        ("a.bsp", &with_props(&[0, 1, 2, 3, 4, 5, 6], &[("models/props/0.phy", &pillar(4, 1.0))])),
        ("game/cstrike/models/props/0.phy", &pillar(4, 9.0)),
        ("game/cstrike/Models/Props/1.PHY", &pillar(4, 2.0)),
        ("game/cstrike/one_dir.vpk", &vpk(1, "1.phy", &pillar(4, 9.0), 0x7fff)),
        ("game/cstrike/custom/mine.vpk", &vpk(1, "2.phy", &pillar(4, 3.0), 0x7fff)),
        ("game/hl2/hl2_misc_dir.vpk", &vpk(2, "3.phy", &pillar(4, 4.0), 12)),
        ("game/hl2/hl2_misc_012.vpk", &archived(&pillar(4, 4.0))),
        ("game/hl2/cut_dir.vpk", &vpk(2, "4.phy", &pillar(4, 4.0), 0)),
        ("game/hl2/bare_dir.vpk", &vpk(2, "5.mdl", &[0; 128], 0x7fff)),
        ("game/hl2/huge_dir.vpk", &ints(&[0x55aa_1234, 1, i32::MAX])),
    ]);
    let path = |name| folder.path().join(name);
    let open = |game| {
        let files =
            HostFiles { game_folders: vec![path(game)], cache: Some(path("cache")), ..HostFiles::default() };
        files.open(path("a.bsp")).map(|opened| opened.map)
    };
    let map = open("game/cstrike").unwrap();
    assert_eq!(heights(&map), [Some(1.0), Some(2.0), Some(3.0), Some(4.0), None, None, None]);
    // The model that has no collision needs no warning.
    assert_eq!(map.warnings.len(), 3, "{:?}", map.warnings);
    assert_warns(&map, "huge_dir.vpk is not used: its directory is larger than the limit");
    assert_warns(&map, "prop_static (1): models/props/4.mdl is left out: cut_000.vpk");
    assert_warns(&map, "prop_static (1): solid, but its model is in neither");
    assert_eq!(heights(&open("game").unwrap()), [Some(1.0), Some(2.0), None, Some(4.0)]);
    // The cache must not hide a change.
    std::fs::write(path("game/cstrike/Models/Props/1.PHY"), pillar(5, 6.0)).unwrap();
    assert_eq!(heights(&open("game").unwrap()), [Some(1.0), Some(6.0)]);
    assert!(open("gone").unwrap_err().to_string().contains("the game folder"));
}

#[test]
fn a_detailed_prop_blocks_from_every_side() {
    let map = open("a.bsp", with_props(&[0], &[("models/props/0.phy", &pillar(727, 2.0))]));
    assert_eq!((heights(&map), &map.warnings[..]), ([Some(2.0)], &[][..]));
    let (world, middle) = (map.to_world(), Vec3::new(1000.0, 0.0, METRE));
    for way in [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
        let hit = world.ray(middle + way * 100.0, way * -100.0).unwrap();
        assert!((100.0 * (1.0 - hit.fraction) - METRE).abs() < 0.1 && hit.normal.dot(way) > 0.99, "{way}");
    }
}

#[test]
fn a_damaged_prop_costs_only_itself() {
    let whole = pillar(4, 1.0);
    let mut not_a_number = whole.clone();
    not_a_number[whole.len() - 44..][..4].copy_from_slice(&floats(&[f32::NAN]));
    let packed = [
        ("models/props/0.phy", &whole[..99]),
        ("models/props/1.phy", &whole),
        ("models/props/2.phy", &not_a_number),
    ];
    let map = open("a.bsp", with_props(&[0, 1, 2, 99], &packed));
    assert_eq!(heights(&map), [None, Some(1.0), None, None]);
    for fate in [
        "models/props/0.mdl is left out: .phy: truncated",
        "models/props/2.mdl is left out",
        "damaged: it names no",
    ] {
        assert_warns(&map, &format!("prop_static (1): {fate}"));
    }
}
