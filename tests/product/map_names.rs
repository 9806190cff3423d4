//! A baked map may have any name, and none leads out of the folder that is written to.

use std::path::Path;

use crate::process::surfd;

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn files_named_after_a_map_stay_in_the_working_folder() {
    let outer = tempfile::tempdir().unwrap();
    let inner = outer.path().join("inner");
    std::fs::create_dir(&inner).unwrap();
    let mut map = surfd_maps::built_in(surfd_maps::DEFAULT_MAP).unwrap();
    map.name = "../C:a\\b".into();
    std::fs::write(inner.join("map.bsp"), map.to_bytes()).unwrap();
    for line in ["route map.bsp --budget 1s", "map export map.bsp"] {
        let output = surfd(&inner, line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    }
    assert_eq!(names_in(outer.path()), ["inner"]);
    assert_eq!(names_in(&inner), [".._C_a_b.route", ".._C_a_b_collision.glb", "map.bsp"]);
}
