//! The entities of 60 CS:GO surf maps with their Stripper files, on a stand-in for their geometry.

use std::process::Command;

use crate::samples::SLAB;
use crate::shared::folder;
use crate::source::{file, lumps};

/// What the index says of a map that needs logic which acts on a player.
const NEEDS: &[&str] = &[
    "AddOutput origin",
    "door booster",
    "on a mover",
    "point_teleport",
    "retargeted",
    "switches a teleport",
    "unsupported sender",
];
/// Warnings that are not about logic. Every other counts against a map.
const OTHER: &[&str] = &[
    "a map may not run it",
    ".cfg, line",
    "cannot be pushed",
    "has no room",
    "moves, so left out",
    "ignores players",
    "its model is not",
    "its target does not exist",
    "matches no entity",
    "output runscriptcode",
    "logic_script",
    "triggers overlap",
    "leads back into itself",
];

#[test]
#[ignore = "reads ../shared"]
fn at_most_8_of_the_33_maps_that_need_logic_still_lack_some() {
    let (unpacked, csgo) = (tempfile::tempdir().unwrap(), folder().join("census/csgo"));
    let root = unpacked.path();
    assert!(
        Command::new("tar")
            .arg("xjf")
            .arg(csgo.join("csgo-entities.tar.bz2"))
            .current_dir(root)
            .status()
            .unwrap()
            .success()
    );
    std::fs::copy(csgo.join("global_filters.cfg"), root.join("stripper/global_filters.cfg")).unwrap();
    let (mut needing, mut lacking) = (0, 0);
    for line in std::fs::read_to_string(root.join("index.tsv")).unwrap().lines().skip(1) {
        let name = line.split('\t').next().unwrap();
        let boxes = [([[-32, -32, -32], [32, 32, 32]], 1)];
        let mut models = vec![&boxes[..]; 4096];
        models[0] = &[(SLAB, 1)];
        let mut lumps = lumps("", &models);
        lumps[0] = std::fs::read(root.join(format!("entities/{name}.ent"))).unwrap();
        let path = root.join(format!("{name}.bsp"));
        std::fs::write(&path, file(&lumps)).unwrap();
        let map = surfd_maps::open(path).unwrap();
        let left =
            Vec::from_iter(map.warnings.iter().filter(|it| !OTHER.iter().any(|other| it.contains(other))));
        let needs = NEEDS.iter().any(|need| line.contains(need));
        (needing, lacking) = (needing + usize::from(needs), lacking + usize::from(needs && !left.is_empty()));
        let (brushes, routines) = (map.extras.brushes.len(), map.extras.routines.len());
        println!("{name}{}: {brushes} brushes, {routines} routines {left:?}", if needs { " *" } else { "" });
    }
    println!("{lacking} of {needing}");
    assert!(needing == 33 && lacking <= 8);
}
