//! What the readers of a map's appearance share. Nothing that goes wrong here costs more than a warning.

use std::cell::RefCell;
use std::collections::BTreeSet;

use glam::{DVec3, Vec3};
use image::RgbaImage;

use super::Level;
use super::game_files::{GameFiles, Mounted};
use super::unpack::Archive;
use crate::appearance::sky::{SIDES, Sun};
use crate::appearance::{Look, Surface, picture, to_linear};
use crate::entities::entity::{Entity, rotation};
use crate::error::Result;
use crate::notes::Notes;
use crate::text;

/// An import that is given this also reads how the map looks.
pub struct Looks<'a> {
    pub look: RefCell<Look>,
    /// Those beside the map, and the game's if the host allows it.
    pub files: &'a GameFiles,
    pub allows_stock: bool,
    pub notes: &'a Notes,
}

impl Looks<'_> {
    /// `read` gives the entities their surfaces. If it fails, they keep their plain faces.
    pub fn add<'a>(
        &'a self,
        level: &mut Level,
        archive: Option<Archive<'a>>,
        read: impl FnOnce(&mut Look, &mut Files<'a>, &mut [Entity]) -> Result<()>,
    ) {
        let mut look = self.look.borrow_mut();
        if let Err(error) = read(&mut look, &mut self.files(archive), &mut level.entities) {
            self.notes.say(format!("its textures and light are not used: {error}"));
            level.entities.iter_mut().for_each(|entity| entity.body.surfaces = None);
            // Its light would crowd the sun's out of the pack.
            look.map_bytes = std::mem::take(&mut *look).map_bytes;
        }
    }

    fn files<'a>(&'a self, archive: Option<Archive<'a>>) -> Files<'a> {
        Files {
            archive: archive.map(Archive::for_textures),
            others: self.files.mount(self.notes),
            allows_stock: self.allows_stock,
            notes: self.notes,
        }
    }
}

/// Those packed with the map come first.
pub struct Files<'a> {
    pub archive: Option<Archive<'a>>,
    pub others: Mounted<'a>,
    pub allows_stock: bool,
    pub notes: &'a Notes,
}

impl Files<'_> {
    /// `None` if the file is missing, or with a warning if it is damaged.
    pub fn parse<T>(&mut self, name: &str, parse: impl FnOnce(&[u8]) -> Result<T>) -> Option<T> {
        let packed = self.archive.as_mut().and_then(|archive| archive.read(name).transpose());
        let parsed = packed.or_else(|| self.others.read(name).transpose())?.and_then(|bytes| parse(&bytes));
        parsed
            .inspect_err(|error| self.notes.say(format!("{} is not used: {error}", text::excerpt(name))))
            .ok()
    }

    /// Whatever its extension is.
    pub fn picture(&mut self, stem: &str) -> Option<RgbaImage> {
        ["tga", "jpg", "png", "bmp"]
            .iter()
            .find_map(|it| self.parse(&format!("{stem}.{it}"), picture::decode))
    }

    /// The first of `things`. A warning counts the others.
    pub fn at_most<T>(&self, limit: usize, thing: &str, mut things: impl Iterator<Item = T>) -> Vec<T> {
        let (first, fate) =
            (things.by_ref().take(limit).collect(), format!("past the limit of {limit}, so left out"));
        things.for_each(|_| self.notes.count(thing, &fate));
        first
    }

    pub fn count_missing(&self) {
        self.notes.count("texture", "not found, so a pattern stands in");
    }

    /// `side` is given how each side's name ends. Skies often lack the one below.
    pub fn sky(&mut self, look: &mut Look, name: &str, side: impl Fn(&mut Self, &str) -> Option<RgbaImage>) {
        let sides = SIDES.map(|(ending, _)| side(self, ending).map(|it| picture::shrunk(it, 1024)));
        look.sky_name = name.into();
        match &sides[0] {
            Some(first) => {
                let plain = image::imageops::thumbnail(first, 1, 1);
                look.sky = Some(sides.map(|side| side.unwrap_or_else(|| plain.clone())));
            }
            None => {
                self.notes.say(format!("the sky {} was not found, so one is painted", text::excerpt(name)))
            }
        }
    }
}

pub fn sky_name(entities: &[Entity]) -> Option<String> {
    entities.iter().find(|entity| entity.class == "worldspawn")?.name_in("skyname")
}

/// Of GoldSrc and Source: the styles of the lights that start switched off.
pub fn dark_styles(entities: &[Entity]) -> BTreeSet<u8> {
    const FIRST_SWITCHED: f64 = 32.0;
    let dark = entities.iter().filter(|entity| entity.class.starts_with("light") && entity.has_flag(1));
    dark.filter_map(|light| light.number("style").filter(|&style| style >= FIRST_SWITCHED))
        .map(|it| it as u8)
        .collect()
}

/// The first three numbers of a value, each from 0 to 255.
pub fn colour(value: &str) -> Option<Vec3> {
    let mut numbers = text::number_words(value.trim_matches(['{', '}'])).map(text::number);
    Some(
        (DVec3::new(numbers.next()??, numbers.next()??, numbers.next()??).as_vec3() / 255.0)
            .clamp(Vec3::ZERO, Vec3::ONE),
    )
}

/// The map's own, if it has one that stands high enough to light it.
pub fn sun(entities: &[Entity]) -> Option<Sun> {
    let light = entities.iter().find(|entity| entity.class == "light_environment")?;
    let pitch = light.number("pitch").filter(|&pitch| pitch != 0.0).unwrap_or(light.angles().x);
    let towards = -rotation(DVec3::new(-pitch, light.angles().y, 0.0)).x_axis.as_vec3();
    let colour = to_linear(light.get("_light").and_then(colour)?).lerp(Vec3::ONE, 0.3);
    (towards.z > 0.3).then(|| Sun { towards, colour: colour / colour.max_element() })
}

/// A map that was compiled with one level of light everywhere shows no shapes, and counts as unlit.
pub fn forget_flat_light(look: &Look, entities: &mut [Entity]) {
    let is_lit = |surface: &Surface| surface.patch.is_some_and(|patch| patch > Look::LIT_BY_VERTEX);
    let surfaces = entities.iter_mut().filter_map(|entity| entity.body.surfaces.as_mut()).flatten();
    let lit: Vec<&mut Surface> = surfaces.filter(|surface| is_lit(surface)).collect();
    let patches = lit.iter().filter_map(|surface| surface.patch).map(|patch| &look.patches[patch]);
    let mut counts = [0_usize; 32];
    patches.flat_map(|patch| patch.pixels()).for_each(|luxel| counts[usize::from(luxel[1] / 8)] += 1);
    let most = counts.windows(2).map(|pair| pair[0] + pair[1]).max().unwrap_or(0);
    if most * 100 >= counts.iter().sum::<usize>() * 98 {
        lit.into_iter().for_each(|surface| surface.patch = None);
    }
}
