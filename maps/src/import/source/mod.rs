//! Source BSP, versions 19 to 21 and 25. Players collide with brushes, displacements and props, never with the
//! faces that are drawn.

mod brushes;
mod faces;
mod look;
mod lumps;
mod models;
mod phy;
mod props;

use self::brushes::Brushes;
use self::faces::Faces;
use self::lumps::{Bsp, ENTITIES, FACES, MODELS};
use super::map_file::MapFile;
use super::{Import, Level};
use crate::Format;
use crate::error::{Context, Result};

/// Solid, window, grate, moveable, player clip and monster.
const BLOCKS_PLAYERS: u32 = 0x1 | 0x2 | 0x8 | 0x4000 | 0x1_0000 | 0x200_0000;

pub fn read(import: &Import, file: &MapFile) -> Result<Level> {
    let bsp = Bsp::new(file)?;
    let (models, brushes, faces) = (bsp.lump(MODELS)?, Brushes::new(&bsp)?, Faces::new(&bsp, FACES)?);
    let mut entities = import.entity_lump(&bsp.lump(ENTITIES)?.bytes, models.table()?.len())?;
    for entity in &mut entities {
        let Some(index) = entity.model_index() else { continue };
        let (placement, body) = (entity.source_placement(), &mut entity.body);
        let mut fill = || {
            let model = models.table()?.get(index)?;
            body.brushes = brushes.under(import, model.i32(36), &placement)?;
            faces.add(import, model.i32(40), model.i32(44), &placement, body)
        };
        fill().at(format_args!("model {index}"))?;
    }
    let props = props::list(import, &bsp, &mut entities)?;
    props::add_bodies(import, &bsp, &props, &mut entities)?;
    let mut level = Level { format: Format::SourceBsp { version: bsp.version }, entities };
    if let Some(looks) = import.looks {
        let added = bsp.with_archive(|archive| {
            let archive = archive.inspect_err(|error| looks.notes.say(error.to_string())).unwrap_or_default();
            looks.add(&mut level, archive, |look, files, all| look::read(&bsp, &props, look, files, all));
        });
        added
            .unwrap_or_else(|error| looks.notes.say(format!("its textures and light are not used: {error}")));
    }
    Ok(level)
}
