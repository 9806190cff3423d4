//! Random damage to every kind of file gives an error or a sound map, never a panic.

use surfd_maps::Map;

use crate::support::{open, try_open};
use crate::{editors, goldsrc, meshes, quake3, side_file, source, zones};

fn damage(bytes: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    const WORDS: [u32; 8] = [0, 1, 0x7fff, 0xffff, 0x7fff_ffff, 0x8000_0000, 0x7f80_0000, u32::MAX];
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..bytes.len() - 4);
        match rng.u8(..4) {
            0 => bytes[at] = rng.u8(..),
            1 => bytes[at] = rng.choice(*b"0-9e{}\"(").unwrap(),
            _ => bytes[at & !3..][..4].copy_from_slice(&rng.choice(WORDS).unwrap().to_le_bytes()),
        }
    }
    if rng.u8(..16) == 0 {
        bytes.truncate(rng.usize(..bytes.len()));
    }
    bytes
}

#[test]
fn damaged_files_never_panic() {
    let rounds = std::env::var("SURFD_DAMAGE_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let (mut rng, host) = (fastrand::Rng::with_seed(1), zones::map());
    for (name, whole) in [
        ("surf_a.bsp", source::sample()),
        ("surf_a.bsp", goldsrc::sample()),
        ("surf_a.bsp", quake3::sample()),
        ("surf_a.vmf", editors::vmf().into()),
        ("surf_a.map", editors::radiant().into()),
        ("surf_a.obj", meshes::OBJ.into()),
        ("surf_a.glb", open("a.obj", meshes::OBJ).collision_glb()),
        ("surf_a.json", zones::BHOPTIMER.into()),
        ("surf_a.json", zones::MOMENTUM.into()),
        ("surf_a.sql", zones::SURFTIMER.into()),
        ("surf_a.zon", zones::ZON.into()),
        ("surf_a.toml", side_file::SIDE_FILE.into()),
    ] {
        let lies_beside = [".json", ".sql", ".zon", ".toml"].iter().any(|ending| name.ends_with(ending));
        let mut refused = 0;
        for _ in 0..rounds {
            let bytes = damage(&whole, &mut rng);
            let files = [("surf_a.map", host.as_bytes()), (name, &bytes)];
            match try_open(&files[usize::from(!lies_beside)..]) {
                Ok(map) => drop(Map::from_bytes(&map.to_bytes()).unwrap().to_world()),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 0, "{name}: no damage was noticed");
    }
}
