//! The tests build the fuzz targets' bodies, but not the package around them.

#[test]
fn it_has_every_dependency_of_the_command_line() {
    let [own, fuzz] = [include_str!("../../Cargo.toml"), include_str!("../../fuzz/Cargo.toml")]
        .map(|text| text.parse::<toml::Table>().unwrap());
    for name in own["dependencies"].as_table().unwrap().keys() {
        assert!(fuzz["dependencies"].get(name).is_some(), "add {name} to fuzz/Cargo.toml");
    }
}
