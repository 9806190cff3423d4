//! Hammer's `.vmf`, read as the compiler would build it. Whatever a `hidden` block wraps is left out.

use glam::{DAffine3, DVec3};
use surfd_movement::{Polygon, Surface};

use super::displacement::{self, NO_PLAYER_COLLISION};
use super::editor::{self, Side};
use super::{Import, Level, keys_of};
use crate::entities::body::Body;
use crate::entities::entity::Entity;
use crate::error::{Context, Result, bail, ensure, fault};
use crate::text;
use crate::text::keyvalues::Block;
use crate::{Format, Mesh};

pub fn read(import: &Import, text: &str) -> Result<Level> {
    let root = Block::parse(text)?;
    ensure!(root.child("world").is_some(), "there is no world block");
    let blocks: Vec<_> =
        root.children.iter().filter(|block| block.is("world") || block.is("entity")).collect();
    let mut listed: Vec<_> = blocks.iter().map(|block| keys_of(block)).collect();
    for (keys, block) in listed.iter_mut().zip(&blocks) {
        // Stripper files know an entity's id by the name that the compiler gives it.
        keys.extend(block.get("id").map(|id| ("hammerid", id)));
    }
    let mut entities = Vec::new();
    for (index, mut entity) in import.entities(listed, 1)? {
        if let Some(block) = index.map(|index| blocks[index]) {
            if block.is("world") {
                entity.class = "worldspawn".into();
            }
            // Brushes are stored where they stand, and the game then turns them about the entity's origin.
            let own_origin = Entity::new(block.keys.iter().copied()).origin();
            let placement = entity.source_placement() * DAffine3::from_translation(-own_origin);
            for solid in block.all("solid") {
                let line = solid.line;
                add_solid(import, solid, &placement, &mut entity.body).at(format_args!("line {line}"))?;
            }
        }
        if entity.class.starts_with("prop_") && entity.number("solid") != Some(0.0) {
            import.notes.count(&entity.class, "a map's source holds no models, so left out");
        }
        entities.push(entity);
    }
    Ok(Level { format: Format::Vmf, entities })
}

fn add_solid(import: &Import, solid: &Block, placement: &DAffine3, body: &mut Body) -> Result<()> {
    let blocks: Vec<&Block> = solid.all("side").collect();
    let side = |block: &&Block| {
        let Some(points) = block.get("plane").and_then(text::numbers::<9>) else {
            bail!("the side on line {} has no plane of three points", block.line);
        };
        let points = [0, 3, 6].map(|at| DVec3::from_slice(&points[at..]));
        Ok(Side::new(points, block.get("material").unwrap_or_default()))
    };
    let sides = blocks.iter().map(side).collect::<Result<Vec<_>>>()?;
    let Some(brush) = editor::brush(import, &sides, placement)? else { return Ok(()) };
    let info_of = |face: &Polygon| blocks[face.plane_index].child("dispinfo");
    if brush.shape.faces().iter().all(|face| info_of(face).is_none()) {
        editor::add(body, brush, &sides);
        return Ok(());
    }
    // A solid with displacements gives only those.
    for face in brush.shape.faces() {
        let Some(info) = info_of(face) else { continue };
        let mesh = displace(info, face).at(format_args!("the displacement on line {}", info.line))?;
        import.budget.faces(mesh.triangles.len())?;
        body.show_mesh(&sides[face.plane_index].material, &mesh);
        if info.get("flags").and_then(text::number).unwrap_or(0.0) as u32 & NO_PLAYER_COLLISION == 0 {
            body.meshes.push((mesh, Surface::empty()));
        }
    }
    Ok(())
}

fn displace(info: &Block, face: &Polygon) -> Result<Mesh> {
    let number = |key| info.get(key).and_then(text::number).unwrap_or(0.0);
    let side = displacement::side_points(number("power") as i64)?;
    let start =
        info.get("startposition").and_then(text::vector).ok_or_else(|| fault!("it has no startposition"))?;
    let (normals, offsets) = (grid(info, "normals", side, 3)?, grid(info, "offsets", side, 3)?);
    let moves = grid(info, "distances", side, 1)?.into_iter().enumerate().map(|(index, distance)| {
        let [normal, offset] = [&normals, &offsets].map(|values| DVec3::from_slice(&values[3 * index..]));
        normal * distance + offset + face.normal * number("elevation")
    });
    displacement::mesh(&face.vertices, start, side, &moves.collect::<Vec<_>>())
}

/// `width` numbers for each point. Rows that are left out are zero.
fn grid(info: &Block, name: &str, side: usize, width: usize) -> Result<Vec<f64>> {
    let mut values = Vec::with_capacity(side * side * width);
    for row in 0..side {
        let wanted = side * width;
        match info.child(name).and_then(|rows| rows.get(&format!("row{row}"))) {
            None => values.resize(values.len() + wanted, 0.0),
            Some(row) => values.extend(text::number_words(row).map_while(text::number)),
        }
        ensure!(values.len() == (row + 1) * wanted, "row {row} of its {name} does not hold {wanted} numbers");
    }
    Ok(values)
}
