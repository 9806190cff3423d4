//! The manual against the product.

use std::path::Path;

use surfd_movement::Rules;

#[test]
fn every_mode_and_setting_is_explained() {
    let pages = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")).unwrap();
    let manual: String =
        pages.filter_map(|page| std::fs::read_to_string(page.unwrap().path()).ok()).collect();
    let names = Rules::CVARS
        .iter()
        .map(|cvar| cvar.name)
        .chain(Rules::MODES.iter().chain(surfd_movement::Style::BUILT_IN).copied());
    assert_eq!(names.filter(|name| !manual.contains(&format!("`{name}`"))).collect::<Vec<_>>(), [""; 0]);
}
