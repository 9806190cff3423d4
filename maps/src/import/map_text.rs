//! The `.map` text of Quake-family editors, in the standard, Valve 220 and Radiant syntaxes.

use glam::{DAffine3, DVec3};

use super::editor::{self, Side};
use super::patch::{self, Patch};
use super::{Import, Level, materials};
use crate::entities::body::Body;
use crate::entities::entity::Entity;
use crate::error::{Context, Result, ensure};
use crate::stripper::Keys;
use crate::text::{Lexer, Token};
use crate::{Format, Game};

struct Reader<'a> {
    import: &'a Import<'a>,
    lexer: Lexer<'a>,
    /// How far a Stripper file has moved the entity that is being read.
    shift: DVec3,
    saw_radiant: bool,
    saw_folders: bool,
}

pub fn read(import: &Import, text: &str) -> Result<Level> {
    let (lexer, shift) = (Lexer::new(text), DVec3::ZERO);
    let mut reader = Reader { import, lexer, shift, saw_radiant: false, saw_folders: false };
    let (mut listed, mut bodies) = (Vec::new(), Vec::new());
    while reader.lexer.peek()? != Token::End {
        import.budget.faces(1)?;
        let start = reader.lexer.clone();
        let (keys, body) = reader.entity()?;
        bodies.push((start, Entity::new(keys.iter().copied()).origin(), body));
        listed.push(keys);
    }
    let mut entities = Vec::new();
    for (index, mut entity) in import.entities(listed, 1)? {
        if let Some((start, origin, body)) = index.map(|index| &mut bodies[index]) {
            entity.body = std::mem::take(body);
            if entity.origin() != *origin {
                (reader.lexer, reader.shift) = (start.clone(), entity.origin() - *origin);
                entity.body = reader.entity()?.1;
            }
        }
        entities.push(entity);
    }
    ensure!(entities.iter().any(|entity| entity.class == "worldspawn"), "no entity is the worldspawn");
    // The file does not name its game. GoldSrc's textures have no folders.
    let game = match reader {
        Reader { saw_radiant: true, .. } => Game::Quake3,
        Reader { saw_folders: true, .. } => Game::Source,
        _ => Game::GoldSrc,
    };
    Ok(Level { format: Format::Map(game), entities })
}

impl<'a> Reader<'a> {
    fn entity(&mut self) -> Result<(Keys<'a>, Body)> {
        self.lexer.expect('{')?;
        let (mut pairs, mut body) = (Vec::new(), Body::default());
        loop {
            self.import.budget.steps(32)?;
            match self.lexer.next()? {
                Token::Text(key) => pairs.push((key, self.lexer.text("a value")?)),
                Token::Mark('{') => self.primitive(&mut body)?,
                Token::Mark('}') => break,
                found => return Err(self.lexer.unexpected(found, "a key, a brush or }")),
            }
        }
        Ok((pairs, body))
    }

    fn primitive(&mut self, body: &mut Body) -> Result<()> {
        let Token::Text(kind) = self.lexer.peek()? else { return self.brush(body, false) };
        self.saw_radiant = true;
        self.lexer.next()?;
        self.lexer.expect('{')?;
        match kind.to_ascii_lowercase().as_str() {
            "brushdef" => self.brush(body, true)?,
            "patchdef2" => self.patch(body)?,
            _ => return Err(self.lexer.unexpected(Token::Text(kind), "brushDef or patchDef2")),
        }
        self.lexer.expect('}')
    }

    /// `N` numbers in round brackets.
    fn group<const N: usize>(&mut self) -> Result<[f64; N]> {
        let mut values = [0.0; N];
        self.lexer.expect('(')?;
        for value in &mut values {
            *value = self.lexer.number()?;
        }
        self.lexer.expect(')')?;
        Ok(values)
    }

    fn brush(&mut self, body: &mut Body, has_matrix: bool) -> Result<()> {
        let (line, mut sides) = (self.lexer.line(), Vec::new());
        while self.lexer.peek()? != Token::Mark('}') {
            self.import.budget.steps(32)?;
            let points = [self.group()?, self.group()?, self.group()?].map(DVec3::from_array);
            if has_matrix {
                self.lexer.expect('(')?;
                self.group::<3>()?;
                self.group::<3>()?;
                self.lexer.expect(')')?;
            }
            let side = Side::new(points, self.lexer.material()?);
            self.saw_folders |= side.material.contains('/');
            self.saw_radiant |= side.material.starts_with("common/");
            sides.push(side);
            // What follows only aligns the texture.
            while matches!(self.lexer.peek()?, Token::Text(_) | Token::Mark('[' | ']')) {
                self.lexer.next()?;
            }
        }
        self.lexer.next()?;
        let placement = DAffine3::from_translation(self.shift);
        let brush = editor::brush(self.import, &sides, &placement).at(format_args!("line {line}"))?;
        match brush {
            Some(brush) if sides.iter().all(|side| side.material.ends_with("origin")) => {
                body.pivot = Some(brush.shape.bounds().centre().as_dvec3());
            }
            Some(brush) => editor::add(body, brush, &sides),
            None => {}
        }
        Ok(())
    }

    fn patch(&mut self, body: &mut Body) -> Result<()> {
        let material = self.lexer.material()?.to_ascii_lowercase();
        let [width, height, ..] = self.group::<5>()?.map(|size| size as i64);
        let (width, height) = patch::size(width, height).at(format_args!("line {}", self.lexer.line()))?;
        let mut points = vec![DVec3::ZERO; width * height];
        self.lexer.expect('(')?;
        for column in 0..width {
            self.lexer.expect('(')?;
            for row in 0..height {
                points[row * width + column] = DVec3::from_slice(&self.group::<5>()?) + self.shift;
            }
            self.lexer.expect(')')?;
        }
        self.lexer.expect(')')?;
        self.lexer.expect('}')?;
        let surface = materials::contents([material.as_str()].into_iter()).0.surface();
        let drawn = materials::is_drawn(&material).then(|| material.into());
        Patch { width, points }.add(self.import, body, surface, drawn)
    }
}
