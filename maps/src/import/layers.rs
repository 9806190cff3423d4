//! What the name of a mesh file's node says about it, by Godot's and Source 2 Viewer's conventions.

use std::rc::Rc;

use surfd_movement::{Surface, World};

use super::{Import, Level};
use crate::entities::entity::Entity;
use crate::error::{Result, ensure};
use crate::mesh::has_area;
use crate::{Format, Mesh, appearance};

/// A piece of a mesh file, in map units.
pub struct Part {
    /// In lower case.
    pub name: String,
    pub material: Rc<str>,
    pub mesh: Mesh,
    /// With the file's own material, if the map's appearance is wanted.
    pub surface: Option<appearance::Surface>,
}

/// Source 2 Viewer names each collision layer after what it interacts with.
pub fn is_source2_layer(name: &str) -> bool {
    name.starts_with("physics_")
}

/// Godot's `-col`, `-colonly`, `-convcol` or `-convcolonly`, before any `.001` that Blender added.
fn godot_suffix(name: &str) -> Option<&str> {
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let (_, suffix) = name.rsplit_once(['-', '$'])?;
    ["col", "colonly", "convcol", "convcolonly"].contains(&suffix).then_some(suffix)
}

pub fn level(import: &Import, format: Format, parts: Vec<Part>) -> Result<Level> {
    ensure!(parts.iter().any(|part| !part.mesh.triangles.is_empty()), "there are no triangles");
    let mut world = Entity::of_class("worldspawn");
    // Once a file marks what collides, the rest does not.
    let is_marked = parts.iter().any(|part| godot_suffix(&part.name).is_some());
    for Part { name, material, mesh, surface } in parts {
        ensure!(
            mesh.vertices.iter().all(|vertex| World::holds(vertex.as_vec3())),
            "a vertex is not a number, or is over {} units from the origin; `scale` in the side file sets the size",
            World::LIMIT
        );
        for _ in mesh.corners().flatten().filter(|&corners| !has_area(corners)) {
            import.notes.count("triangle", "has no area, so left out");
        }
        let has = |word: &str| is_source2_layer(&name) && name.contains(word);
        let lets_players_through =
            ["grenadeclip", "npcclip", "blocklos", "blocklight", "blocksound", "water"];
        let is_passable = lets_players_through.into_iter().any(has) && !has("playerclip") && !has("ladder");
        if has("water") {
            import
                .notes
                .count("water layer", "a surface has no inside; give [[water]] boxes in the side file");
        }
        let is_unseen = ["clip", "physics_sky", "ladder", "_block"].into_iter().any(has);
        if !is_unseen && !godot_suffix(&name).is_some_and(|suffix| suffix.ends_with("only")) {
            world.body.show_mesh(&material, &mesh);
            if let Some(looks) = import.looks {
                let surfaces = looks.look.borrow_mut().mesh_surfaces(&material, &mesh, surface);
                world.body.surfaces.get_or_insert_default().extend(surfaces);
            }
        }
        if is_marked && godot_suffix(&name).is_none() {
            import.notes.count("mesh", "has no -col ending where others do, so it is not solid");
        } else if !is_passable {
            world.body.meshes.push((mesh, if has("ladder") { Surface::LADDER } else { Surface::empty() }));
        }
    }
    // A Stripper file may add what a mesh cannot hold, such as spawns.
    let added = import.entities(Vec::new(), 0)?.into_iter().map(|(_, entity)| entity);
    Ok(Level { format, entities: std::iter::once(world).chain(added).collect() })
}
