//! From a name or a path to a map's appearance pack.

use std::path::Path;

use super::cache::{Entry, Kind};
use super::{HostFiles, Sources};
use crate::appearance::{Appearance, Parts};
use crate::entities::{self, Scene};
use crate::error::{Context, Result};
use crate::import::game_files::GameFiles;
use crate::import::looks::{self, Looks};
use crate::import::map_file::MapFile;
use crate::import::{Import, Level};
use crate::notes::Notes;
use crate::{Draft, baked, built_in};

impl HostFiles {
    /// Its switches and moving brushes have the numbers that [`HostFiles::open`] gives them.
    pub fn appearance(&self, name_or_path: impl AsRef<Path>) -> Result<Appearance> {
        let path = name_or_path.as_ref();
        let is_built_in = path.to_str().and_then(built_in).is_some();
        let file = (!is_built_in).then(|| MapFile::open(path).ok()).flatten();
        let Some(file) = file.filter(|file| file.whole().head().is_ok_and(|head| head != baked::MAGIC))
        else {
            let map = Self::default().open(path)?.map;
            let entry =
                self.cache.as_deref().map(|it| Entry::new(it, Kind::Pack, &map.name, &[&map.to_bytes()]));
            return cached(entry, || Parts::of_map(&map).finish(Notes::default()));
        };
        let stock = if self.stock_textures { &self.game_folders[..] } else { &[] };
        let (sources, files) = (Sources::gather(path, file, self)?, GameFiles::of_looks(path, stock)?);
        let entry = self.cache_entry(&sources, Kind::Pack, &[&files.key(), &[self.stock_textures.into()]])?;
        cached(entry, || {
            let notes = Notes::default();
            let looks = Looks {
                look: Default::default(),
                files: &files,
                allows_stock: self.stock_textures,
                notes: &notes,
            };
            let parts = sources.parts(looks, &self.scratch())?;
            parts.finish(notes).at(path.display())
        })
    }
}

fn cached(entry: Option<Entry>, build: impl FnOnce() -> Result<Appearance>) -> Result<Appearance> {
    let is_whole = |glb: &Vec<u8>| glb.get(8..12) == Some(&(glb.len() as u32).to_le_bytes());
    if let Some(glb) = entry.as_ref().and_then(|entry| entry.load(Appearance::MAX_BYTES)).filter(is_whole) {
        return Ok(Appearance { glb, warnings: Vec::new() });
    }
    let appearance = build()?;
    entry.inspect(|entry| entry.store(&appearance.glb));
    Ok(appearance)
}

impl Sources {
    fn parts(&self, looks: Looks, scratch: &Path) -> Result<Parts> {
        // Opening the map tells of what these would.
        let notes = Notes::default();
        let (side_file, stripper) = (self.side_file()?, self.stripper(&notes)?);
        let import =
            Import::new(&self.path, side_file.axes(), &stripper, &self.game_files, &notes).with_looks(&looks);
        let Level { format, mut entities } = import.read(&self.map, scratch).at(self.path.display())?;
        side_file.remove_from(&mut entities, &notes);
        entities::connect(format.game(), &mut entities);
        let owners =
            Scene::new(format.game(), &entities, &notes).populate(&mut Draft::default()).hooks.owners;
        let mut look = looks.look.into_inner();
        look.sun = looks::sun(&entities).unwrap_or_default();
        look.sky_name.push_str(&looks::sky_name(&entities).unwrap_or_default());
        let mut parts = Parts::new(look, format);
        for (entity, ownership) in entities.into_iter().zip(owners) {
            if let Some((switch, brush)) = ownership.shown(format.game(), &entity) {
                parts.add_entity(format.game(), entity, switch, brush);
            }
        }
        Ok(parts)
    }
}
