//! The shapes with which models collide, from the files that are packed in a map or else from its game's.

use glam::DVec3;

use super::lumps::Bsp;
use super::phy::{self, Piece};
use crate::error::{Context, Result};
use crate::import::Import;
use crate::import::binary::Record;
use crate::import::budget::Budget;
use crate::import::game_files::Mounted;
use crate::import::unpack::Archive;

pub enum Shape {
    /// The lowest and highest corners.
    Box(DVec3, DVec3),
    Pieces(Vec<Piece>),
}

impl Shape {
    /// What one prop costs the map. A surface is both solid and drawn, triangle by triangle.
    pub fn face_count(&self) -> usize {
        let faces = |piece: &Piece| piece.planes.as_ref().map_or(2 * piece.triangles.len(), Vec::len);
        match self {
            Self::Box(..) => 6,
            Self::Pieces(pieces) => pieces.iter().map(faces).sum(),
        }
    }
}

pub struct Models<'a> {
    archive: Option<Archive<'a>>,
    game: Mounted<'a>,
    /// Apart from the map's own, so that no model can use that up.
    budget: Budget,
}

impl Models<'_> {
    /// Calls `work` with the models of this map.
    pub fn of<T>(import: &Import, bsp: &Bsp, work: impl FnOnce(&mut Models) -> T) -> Result<T> {
        bsp.with_archive(|archive| {
            let archive =
                archive.inspect_err(|error| import.notes.say(error.to_string())).unwrap_or_default();
            work(&mut Models {
                archive,
                game: import.game_files.mount(import.notes),
                budget: Budget::default(),
            })
        })
    }

    /// `None` if the model is nowhere to be found.
    pub fn shape(&mut self, model: &str, is_box: bool) -> Result<Option<Shape>> {
        let stem = model.trim_end_matches(".mdl");
        if !is_box && let Some(file) = self.read(&format!("{stem}.phy"))? {
            return Ok(Some(Shape::Pieces(phy::pieces(&file, &self.budget).at(".phy")?)));
        }
        // A map may pack a model's look alone, but a game's model without a `.phy` has nothing to collide with.
        let name = format!("{stem}.mdl");
        if !is_box {
            return Ok(self.game.has(&name).then_some(Shape::Pieces(Vec::new())));
        }
        let Some(file) = self.read(&name)? else { return Ok(None) };
        let header = Record::at(&file, 0, 128, "the model's header")?;
        Ok(Some(Shape::Box(header.vector(104), header.vector(116))))
    }

    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        match self.archive.as_mut().map(|archive| archive.read(name)).transpose()?.flatten() {
            None => self.game.read(name),
            packed => Ok(packed),
        }
    }
}
