//! Textures, materials, models and light. An input is a map and the files beside it, each after its name.

use surfd_maps::HostFiles;

use super::{Target, parts, saved};

pub const GOLDSRC_LOOK: Target = Target::new("goldsrc_look", build);
pub const SOURCE_LOOK: Target = Target::new("source_look", build);
pub const QUAKE3_LOOK: Target = Target::new("quake3_look", build);
pub const GLTF_LOOK: Target = Target::new("gltf_look", build);

/// It is accepted if no file had to be passed over.
fn build(bytes: &[u8]) -> bool {
    let is_plain = |part: &str| {
        (1..32).contains(&part.len())
            && !part.starts_with('.')
            && part.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'.')
    };
    // Only a file's own name has a dot, so none is in the way of another's folder.
    let is_safe = |name: &&str| {
        name.len() < 64
            && name.split('/').all(is_plain)
            && name.split_once('.').is_some_and(|(_, end)| !end.contains('/'))
    };
    let (parts, folder) = (parts(bytes), saved("look/empty", &[]).with_file_name(""));
    let files = parts
        .as_chunks()
        .0
        .iter()
        .filter_map(|[name, bytes]| Some((str::from_utf8(name).ok().filter(is_safe)?, bytes)));
    let paths: Vec<_> = files.map(|(name, bytes)| saved(&format!("look/{name}"), bytes)).collect();
    let built = paths.first().and_then(|map| HostFiles::default().appearance(map).ok());
    std::fs::remove_dir_all(folder).unwrap();
    built.is_some_and(|appearance| !appearance.warnings.iter().any(|warning| warning.contains("not used")))
}
