//! Pieces from which tests write map files.

use std::io::{Cursor, Write};

pub type Corners = [[i32; 3]; 2];

pub const SLAB: Corners = [[-512, -512, -64], [512, 512, 0]];

pub fn ints(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn shorts(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A record of `size` bytes that is zero but for these fields.
pub fn record(size: usize, fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; size];
    fields.iter().for_each(|&(at, field)| bytes[at..at + field.len()].copy_from_slice(field));
    bytes
}

/// A BSP file: `magic`, a directory whose entries begin with offset and length, `gap` bytes, the lumps.
pub fn bsp(magic: &[u8], entry_size: usize, gap: usize, lumps: &[Vec<u8>]) -> Vec<u8> {
    let (mut file, mut offset) = (magic.to_vec(), magic.len() + entry_size * lumps.len() + gap);
    for lump in lumps {
        file.extend(&ints(&[offset as i32, lump.len() as i32, 1, 0])[..entry_size]);
        offset += lump.len();
    }
    file.resize(file.len() + gap, 0);
    [file, lumps.concat()].concat()
}

/// The six planes of a box, as normal and distance.
pub fn box_planes([min, max]: Corners) -> [[f32; 4]; 6] {
    std::array::from_fn(|side| {
        let (axis, mut plane) = (side / 2, [0.0; 4]);
        (plane[axis], plane[3]) =
            if side % 2 == 0 { (1.0, max[axis] as f32) } else { (-1.0, -min[axis] as f32) };
        plane
    })
}

/// Three points on each side of a box, clockwise from outside. The top comes first.
pub fn box_sides([[x, y, z], [xx, yy, zz]]: Corners) -> [String; 6] {
    [
        [[x, yy, zz], [xx, yy, zz], [xx, y, zz]],
        [[x, y, z], [xx, y, z], [xx, yy, z]],
        [[x, yy, zz], [x, y, zz], [x, y, z]],
        [[xx, yy, z], [xx, y, z], [xx, y, zz]],
        [[xx, yy, zz], [x, yy, zz], [x, yy, z]],
        [[xx, y, z], [x, y, z], [x, y, zz]],
    ]
    .map(|points| points.map(|[x, y, z]| format!("( {x} {y} {z} )")).join(" "))
}

/// `keys` reads `classname=light|origin=0 0 0`.
pub fn pairs(keys: &str) -> String {
    keys.split('|').map(|pair| format!("\"{}\"\n", pair.replacen('=', "\" \"", 1))).collect()
}

/// An entity of an entity lump or a `.map` file.
pub fn entity(keys: &str, brushes: &str) -> String {
    format!("{{\n{}{brushes}}}\n", pairs(keys))
}

pub fn brush(corners: Corners, material: &str) -> String {
    format!("{{\n{}}}\n", box_sides(corners).map(|side| format!("{side} {material} 0 0 0 1 1\n")).concat())
}

/// A `.map` file with a floor, a spawn and these entities. `dev/floor` makes it a Source map, `floor` a
/// GoldSrc one and `common/caulk` a Quake 3 one.
pub fn map_text(material: &str, entities: &[String]) -> String {
    let spawn = entity("classname=info_player_start|origin=0 0 64", "");
    entity("classname=worldspawn", &brush(SLAB, material)) + &spawn + &entities.concat()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
