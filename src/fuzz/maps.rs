//! Map files, baked maps and zones. Whatever loads is played.

use std::io::{Cursor, Read, Write};
use std::path::PathBuf;

use flate2::Compression;
use surfd_maps::{HostFiles, Map, MapError, OpenOptions};
use surfd_server::game::Settings;
use surfd_server::services::{MapSource, load_map};

use super::course::{self, play};
use super::{Target, parts, saved};

pub const GOLDSRC_BSP: Target = Target::new("goldsrc_bsp", |bytes| import("a.bsp", bytes));
pub const QUAKE3_BSP: Target = Target::new("quake3_bsp", |bytes| import("a.bsp", bytes));
pub const MAP_TEXT: Target = Target::new("map_text", |bytes| import("a.map", bytes));
pub const VMF: Target = Target::new("vmf", |bytes| import("a.vmf", bytes));
pub const GLTF: Target = Target::new("gltf", |bytes| import("a.gltf", bytes));
pub const OBJ: Target = Target::new("obj", |bytes| import("a.obj", bytes));
pub const ARCHIVE: Target = Target::new("archive", |bytes| import("a.pk3", bytes));

/// A BSP, and perhaps a `.phy` and a `.mdl` to pack into it, since a checksum would guard those.
pub const SOURCE_BSP: Target = Target::new("source_bsp", |bytes| {
    const PACK_ENTRY: std::ops::Range<usize> = 8 + 16 * 40..8 + 16 * 40 + 8;
    let parts = parts(bytes);
    let mut file = parts[0].to_vec();
    if parts.len() > 1 && file.len() >= PACK_ENTRY.end {
        let mut pack = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let plain =
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for (name, member) in ["models/ramp.phy", "models/box.mdl"].into_iter().zip(&parts[1..]) {
            pack.start_file(name, plain).unwrap();
            pack.write_all(member).unwrap();
        }
        let pack = pack.finish().unwrap().into_inner();
        let entry = [file.len(), pack.len()].map(|number| (number as u32).to_le_bytes());
        file[PACK_ENTRY].copy_from_slice(entry.as_flattened());
        file.extend(pack);
    }
    import("a.bsp", &file)
});

/// A side file if it begins with a comment, admins' edits if with a version, and else another timer's zones.
pub const ZONES: Target = Target::new("zones", |bytes| {
    if bytes.starts_with(b"#") {
        saved("side/surf_a.toml", bytes);
        accept(surfd_maps::open(saved("side/surf_a.map", course::MAP_FILE)))
    } else if bytes.starts_with(b"{\n  \"version\"") {
        let file = saved("data/zones/kz_sample.json", bytes);
        load_map(&OneMap, file.ancestors().nth(2).unwrap(), "").is_ok()
    } else {
        thread_local!(static MAP: PathBuf = saved("given/surf_a.map", course::MAP_FILE));
        let options = OpenOptions { zones: Some(saved("zones", bytes)), cache: None };
        accept(MAP.with(|map| surfd_maps::open_with(map, &options)))
    }
});

/// A Stripper file, for a BSP with a teleport and brush models. It is accepted if nothing in it is passed over.
pub const STRIPPER: Target = Target::new("stripper", |bytes| {
    let files = HostFiles { stripper: Some(saved("stripper.cfg", bytes)), ..HostFiles::default() };
    with_source_map(files).is_some_and(|map| !map.warnings.iter().any(|it| it.ends_with("passed over")))
});

/// An SQL dump or an SQLite file.
pub const DATABASE: Target = Target::new("database", |bytes| {
    let files = HostFiles { shared_zones: vec![saved("zones.sql", bytes)], ..HostFiles::default() };
    files.ratings().is_ok() && with_source_map(files).is_some()
});

/// A package's directory, and perhaps its first archive. It is accepted if the map's stock prop comes of it.
pub const VPK: Target = Target::new("vpk", |bytes| {
    let parts = parts(bytes);
    saved("game/pak_000.vpk", parts.get(1).copied().unwrap_or_default());
    let game_folders = saved("game/pak_dir.vpk", parts[0]).parent().map(PathBuf::from).into_iter().collect();
    let map = with_source_map(HostFiles { game_folders, ..HostFiles::default() });
    // No package may cost the map.
    !map.unwrap().warnings.iter().any(|warning| warning.starts_with("prop_static"))
});

fn with_source_map(files: HostFiles) -> Option<Map> {
    thread_local!(static MAP: PathBuf = saved("host/surf_a.bsp", include_bytes!("../../tests/fuzz/seeds/source_bsp/1.bsp")));
    let map = MAP.with(|map| files.open(map)).ok()?.map;
    accept(Ok(map.clone())).then_some(map)
}

/// A whole file, or the body of one, which is then packed.
pub const BAKED_MAP: Target = Target {
    name: "baked_map",
    run: |bytes| {
        let header = [&b"SURFDMAP\x01\0\0\0"[..], &(bytes.len() as u32).to_le_bytes()].concat();
        let mut packed = flate2::write::ZlibEncoder::new(header, Compression::none());
        packed.write_all(bytes).unwrap();
        let packed = packed.finish().unwrap();
        Map::from_bytes(if bytes.starts_with(b"SURFDMAP") { bytes } else { &packed }).inspect(play).is_ok()
    },
    made_seeds: || {
        let sources = [(GOLDSRC_BSP, "a.bsp"), (MAP_TEXT, "a.map"), (OBJ, "a.obj")];
        let files =
            sources.iter().flat_map(|(from, name)| from.seeds().into_iter().map(move |seed| (name, seed)));
        let maps = files.map(|(name, seed)| surfd_maps::open(saved(name, &seed)).unwrap());
        let body = |map: Map| {
            let mut body = Vec::new();
            flate2::read::ZlibDecoder::new(&map.to_bytes()[16..]).read_to_end(&mut body).unwrap();
            body
        };
        maps.chain([course::MAP.clone()]).map(body).chain([course::MAP.to_bytes()]).collect()
    },
};

fn import(name: &str, bytes: &[u8]) -> bool {
    accept(surfd_maps::open(saved(name, bytes)))
}

/// What a server loads, its clients must load too.
fn accept(opened: Result<Map, MapError>) -> bool {
    opened.inspect(|map| play(&Map::from_bytes(&map.to_bytes()).unwrap())).is_ok()
}

struct OneMap;

impl MapSource for OneMap {
    fn map_names(&self) -> Result<Vec<String>, String> {
        Ok(Vec::new())
    }

    fn open(&self, _: &str) -> Result<Map, String> {
        Ok(course::MAP.clone())
    }

    fn settings(&self, map: &Map) -> Result<Settings, String> {
        play(map);
        Ok(super::packets::room_settings())
    }

    fn reload(&self, _: &str) -> Result<(Map, Vec<String>), String> {
        Ok((course::MAP.clone(), Vec::new()))
    }
}
