//! Readers for other games' maps. Each yields a [`Level`], and none decides what an entity does.

mod binary;
mod budget;
mod displacement;
mod edges;
mod editor;
pub mod game_files;
mod gltf;
mod goldsrc;
mod layers;
pub mod looks;
pub mod map_file;
mod map_text;
mod materials;
mod obj;
mod patch;
pub mod polygon;
mod quake3;
mod source;
pub mod unpack;
mod vmf;
mod vpk;

use std::path::Path;

use glam::{DMat3, DVec3};
use serde::Deserialize;
use surfd_movement::Polyhedron;

use self::binary::Record;
use self::budget::Budget;
use self::game_files::GameFiles;
use self::looks::Looks;
use self::map_file::{MAX_MAP_BYTES, MapFile};
use crate::Format;
use crate::entities::body::{Brush, Contents, Plane};
use crate::entities::entity::Entity;
use crate::error::{Context, Result, bail, ensure};
use crate::notes::Notes;
use crate::stripper::{Keys, Stripper};
use crate::text::keyvalues::Block;
use crate::text::{self, Lexer, Token};

/// Several times what any of the engines can hold.
const MAX_ENTITIES: usize = 65_536;
const MAX_KEYS: usize = 1024;
const MAX_TEXT_BYTES: u64 = 256 << 20;
const UNITS_PER_METRE: f64 = 1.0 / 0.0254;

/// A map as read: the world and the other entities, in file order.
pub struct Level {
    pub format: Format,
    pub entities: Vec<Entity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Up {
    #[serde(alias = "Y")]
    Y,
    #[serde(alias = "Z")]
    Z,
}

/// How a mesh file's coordinates become map units. Left out, they are metres with Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Axes {
    pub scale: Option<f64>,
    pub up: Option<Up>,
}

impl Axes {
    fn matrix(self) -> DMat3 {
        let turn = match self.up.unwrap_or(Up::Y) {
            Up::Y => DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y),
            Up::Z => DMat3::IDENTITY,
        };
        turn * self.scale.unwrap_or(UNITS_PER_METRE)
    }
}

/// What every reader is handed besides the bytes.
pub struct Import<'a> {
    path: &'a Path,
    axes: Axes,
    stripper: &'a Stripper,
    game_files: &'a GameFiles,
    notes: &'a Notes,
    budget: Budget,
    looks: Option<&'a Looks<'a>>,
}

impl<'a> Import<'a> {
    pub fn new(
        path: &'a Path,
        axes: Axes,
        stripper: &'a Stripper,
        game_files: &'a GameFiles,
        notes: &'a Notes,
    ) -> Self {
        Self { path, axes, stripper, game_files, notes, budget: Budget::default(), looks: None }
    }

    pub fn with_looks(self, looks: &'a Looks<'a>) -> Self {
        Self { looks: Some(looks), ..self }
    }

    /// Tells formats apart by content, since downloads are often misnamed.
    /// A large packed map is unpacked in the folder `scratch`.
    pub fn read(&self, file: &MapFile, scratch: &Path) -> Result<Level> {
        let level = match file.whole().head()?[..] {
            [b'B', b'Z', b'h', ..] => self.read_unpacked(&unpack::bzip2(file, scratch)?, None),
            [b'P', b'K', ..] => self.read_archive(file, scratch),
            _ => self.read_unpacked(file, None),
        }?;
        // The engines count static props apart from entities.
        let own = level.entities.iter().filter(|entity| entity.class != "prop_static").count();
        ensure!(own <= MAX_ENTITIES, "more than the limit of {MAX_ENTITIES} entities");
        let fits = level.entities.iter().all(|entity| entity.key_count() <= MAX_KEYS);
        ensure!(fits, "an entity has more than the limit of {MAX_KEYS} keys");
        Ok(level)
    }

    fn read_archive(&self, file: &MapFile, scratch: &Path) -> Result<Level> {
        let mut archive = unpack::Archive::new(file.whole())?;
        let maps: Vec<String> =
            archive.names().filter(|name| name.ends_with(".bsp")).map(String::from).collect();
        let stem = |path: &Path| path.file_stem().map(|stem| stem.to_ascii_lowercase());
        let namesake = maps.iter().find(|name| stem(Path::new(name)) == stem(self.path));
        let Some(chosen) = namesake.or(maps.first()) else { bail!("the archive holds no .bsp file") };
        if maps.len() > 1 {
            let (count, name) = (maps.len(), text::excerpt(chosen));
            self.notes.say(format!("the archive holds {count} maps; {name} was loaded, and naming the archive after another loads that"));
        }
        self.looks.inspect(|looks| looks.look.borrow_mut().map_bytes = file.length());
        self.read_unpacked(&archive.read_map(chosen, scratch)?, Some(archive)).at(chosen)
    }

    /// `archive` is the one that it came in.
    fn read_unpacked(&self, file: &MapFile, archive: Option<unpack::Archive>) -> Result<Level> {
        self.looks.inspect(|looks| looks.look.borrow_mut().map_bytes += file.length());
        match file.whole().head()?[..] {
            [] => bail!("the file is empty"),
            [b'V', b'B', b'S', b'P', ..] => source::read(self, file),
            [b'I', b'B', b'S', b'P', ..] => quake3::read(self, file, archive),
            [30, 0, 0, 0, ..] => goldsrc::read(self, file, archive),
            [b'g', b'l', b'T', b'F', ..] => gltf::read(self, &file.whole().into_bytes(MAX_MAP_BYTES)?),
            [29, 0, 0, 0, ..] | [b'B', b'S', b'P', b'2', ..] => bail!("Quake 1 BSP is not supported"),
            [0x34, 0x12, 0xaa, 0x55, ..] => {
                bail!("a .vpk is not supported; export its collision as glTF with Source 2 Viewer")
            }
            _ => {
                ensure!(
                    file.length() <= MAX_TEXT_BYTES,
                    "not a map, or text over the limit of {} MB",
                    MAX_TEXT_BYTES >> 20
                );
                self.read_text(&text::decode(&file.whole().into_bytes(MAX_TEXT_BYTES)?))
            }
        }
    }

    fn read_text(&self, text: &str) -> Result<Level> {
        let name = self.path.to_string_lossy().to_ascii_lowercase();
        let extension = name.trim_end_matches(".bz2").rsplit('.').next().unwrap_or_default();
        let mut lexer = Lexer::new(text);
        let vmf_blocks = ["versioninfo", "visgroups", "viewsettings", "world"];
        match (extension, lexer.next()) {
            ("gltf", _) => gltf::read(self, text.as_bytes()),
            ("obj", _) => obj::read(self, text),
            ("vmf", _) => vmf::read(self, text),
            (_, Ok(Token::Text(first)))
                if vmf_blocks.iter().any(|block| block.eq_ignore_ascii_case(first)) =>
            {
                vmf::read(self, text)
            }
            ("map", _) => map_text::read(self, text),
            _ => bail!("not a map that surfd reads: expected a BSP, .pk3, .vmf, .map, glTF or OBJ file"),
        }
    }

    /// `None`, with a warning, for planes that enclose nothing.
    fn brush(&self, planes: &[Plane], contents: Contents) -> Result<Option<Brush>> {
        let limit = Polyhedron::MAX_PARTS;
        ensure!(planes.len() <= limit, "a brush has {} sides, and the limit is {limit}", planes.len());
        self.budget.faces(planes.len().max(1))?;
        self.budget.steps(4 * planes.len() * planes.len())?;
        let brush = Polyhedron::from_planes(planes).map(|shape| Brush { shape, contents });
        if brush.is_none() {
            self.notes.count("brush", "flat, open or beyond the world's edge, so left out");
        }
        Ok(brush)
    }

    /// The entities as the Stripper files leave them, each with its place in `listed` unless it was added.
    /// The map has this many compiled `models`.
    fn entities(&self, listed: Vec<Keys>, models: usize) -> Result<Vec<(Option<usize>, Entity)>> {
        let model_of = |keys: &Keys| {
            keys.iter()
                .rfind(|(key, _)| key.eq_ignore_ascii_case("model"))
                .map(|(_, model)| model.to_string())
        };
        let own_models: Vec<_> = listed.iter().map(model_of).collect();
        let mut entities = Vec::new();
        for edited in self.stripper.apply(listed, self.notes)? {
            let is_own = edited.original.is_some_and(|index| own_models[index] == model_of(&edited.keys));
            let entity = Entity::new(edited.keys);
            // A file for another build of the map must not pass for damage to this one.
            if is_own || entity.model_index().is_none_or(|index| (0..models as i64).contains(&index)) {
                entities.push((edited.original, entity));
            } else {
                let fate = "a Stripper file gives it a brush model that the map lacks, so left out";
                self.notes.count_at(&entity, &entity.class, fate);
            }
        }
        Ok(entities)
    }

    /// The entity lump, which the three kinds of BSP share.
    fn entity_lump(&self, lump: &[u8], models: usize) -> Result<Vec<Entity>> {
        let text = text::decode(lump.split(|&byte| byte == 0).next().unwrap_or_default());
        let blocks = Block::parse(&text).at("entities")?.children;
        ensure!(blocks.len() <= MAX_ENTITIES, "more than the limit of {MAX_ENTITIES} entities");
        let entities = self.entities(blocks.iter().map(keys_of).collect(), models)?;
        let entities: Vec<Entity> = entities.into_iter().map(|(_, entity)| entity).collect();
        ensure!(
            entities.iter().any(|entity| entity.class == "worldspawn"),
            "damaged: no entity is the worldspawn"
        );
        Ok(entities)
    }
}

/// Of an entity lump, or of a VMF, which keeps outputs in a block of their own.
fn keys_of<'a>(block: &Block<'a>) -> Keys<'a> {
    let outputs = block.all("connections").flat_map(|connections| &connections.keys);
    block.keys.iter().chain(outputs).copied().collect()
}

/// A stored plane. Its normal is unit only to single precision, which would show far from the origin.
fn stored_plane(record: Record) -> Result<Plane> {
    let (normal, distance) = (record.vector(0), record.f32(12));
    let length = normal.length();
    ensure!((0.9..1.1).contains(&length) && distance.is_finite(), "damaged: a plane has no direction");
    Ok((normal / length, distance / length))
}
