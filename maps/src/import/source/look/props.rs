//! Draws the props whose models can be found. The others show the shape that they collide with, if any.

use std::collections::{BTreeMap, HashMap};

use glam::{IVec3, Vec3};

use super::studio::Model;
use super::vmt::Vmt;
use crate::appearance::{Look, Surface, Vertex};
use crate::entities::entity::Entity;
use crate::import::looks::Files;
use crate::import::source::props::Prop;

/// What a vertex and a triangle take in a pack.
const VERTEX_BYTES: usize = 32;
const TRIANGLE_BYTES: usize = 9;
/// Of all models together, as they would be in a pack. A small file can make a large one.
const MAX_HELD_BYTES: usize = 64 << 20;
const NOT_FOUND: &str = "its model was not found";
const NO_ROOM: &str = "there is no room for its model";
const TOO_MANY: &str = "its model is past the limit on all models";
/// In units: the sides of the cubes over which the map's light is averaged, finest first.
const CELLS: [f32; 3] = [256.0, 1024.0, 65_536.0];

/// The light on the map's faces, by place. Props take theirs from it.
struct Surroundings(HashMap<(usize, IVec3), (Vec3, f32)>);

impl Surroundings {
    fn new(look: &Look, entities: &[Entity]) -> Self {
        let mut cells = HashMap::<_, (Vec3, f32)>::new();
        for surface in entities.iter().filter_map(|entity| entity.body.surfaces.as_ref()).flatten() {
            let Some(patch) = surface.patch.filter(|&patch| patch > Look::LIT_BY_VERTEX) else { continue };
            let (light, weight) = (look.mean_light(patch), look.patches[patch].len() as f32);
            for cell in Self::cells(surface.centre()) {
                let (sum, weights) = cells.entry(cell).or_default();
                (*sum, *weights) = (*sum + light * weight, *weights + weight);
            }
        }
        Self(cells)
    }

    fn cells(at: Vec3) -> impl Iterator<Item = (usize, IVec3)> {
        CELLS.into_iter().map(move |side| (at / side).round().as_ivec3()).enumerate()
    }

    /// `None` in an unlit map.
    fn light(&self, at: Vec3) -> Option<Vec3> {
        Self::cells(at).find_map(|cell| self.0.get(&cell)).map(|(sum, weights)| sum / weights)
    }
}

fn model(files: &mut Files, path: &str) -> Option<Model> {
    let stem = path.trim_end_matches(".mdl");
    let mut read = |ending: &str| files.parse(&format!("{stem}.{ending}"), |bytes| Ok(bytes.to_vec()));
    let (vvd, vtx) = (read("vvd")?, read("dx90.vtx").or_else(|| read("vtx"))?);
    files.parse(path, |mdl| Model::read(mdl, &vvd, &vtx))
}

/// A model, or why there is none.
type Found = Result<Measured, &'static str>;

struct Measured {
    model: Model,
    reach: f32,
    /// In a pack, for each prop.
    bytes: usize,
}

/// Those of solid props first, since there is a limit on all.
fn models<'a>(files: &mut Files, props: &'a [(usize, Prop)]) -> BTreeMap<&'a str, Found> {
    let (mut props, mut models, mut held) = (Vec::from_iter(props), BTreeMap::new(), 0);
    props.sort_by_key(|(_, prop)| prop.solid == 0);
    for (_, prop) in props {
        models.entry(prop.model.as_str()).or_insert_with(|| {
            if held >= MAX_HELD_BYTES {
                return Err(TOO_MANY);
            }
            let model = model(files, &prop.model).ok_or(NOT_FOUND)?;
            let meshes = model.meshes.iter();
            let bytes =
                meshes.map(|it| VERTEX_BYTES * it.vertices.len() + TRIANGLE_BYTES * it.triangles.len()).sum();
            held += bytes;
            Ok(Measured { reach: reach(&model), model, bytes })
        });
    }
    models
}

pub fn add(look: &mut Look, files: &mut Files, entities: &mut [Entity], props: &[(usize, Prop)]) {
    let (surroundings, models) = (Surroundings::new(look, entities), models(files, props));
    let mut placed = Vec::from_iter(props.iter().map(|(index, prop)| (*index, prop, &models[&*prop.model])));
    // If there is no room for all, those that are solid or large matter most.
    placed.sort_by_key(|(_, prop, found)| (prop.solid == 0, found.as_ref().ok().map(|it| -it.reach as i64)));
    let mut room = look.budget() / 2;
    for (index, prop, found) in placed {
        match found {
            Ok(Measured { model, bytes, .. }) if *bytes <= room => {
                room -= bytes;
                let light = surroundings.light(prop.placement.translation.as_vec3());
                entities[index].body.surfaces = Some(surfaces(look, files, model, prop, light));
            }
            _ => {
                let cause = found.as_ref().err().unwrap_or(&NO_ROOM);
                files.notes.count("prop", &format!("{cause}, so it shows only if it is solid"));
            }
        }
    }
}

fn reach(model: &Model) -> f32 {
    model
        .meshes
        .iter()
        .flat_map(|mesh| &mesh.vertices)
        .map(|(it, _)| it.position.length())
        .fold(0.0, f32::max)
}

fn surfaces(
    look: &mut Look,
    files: &mut Files,
    model: &Model,
    prop: &Prop,
    light: Option<Vec3>,
) -> Vec<Surface> {
    let mut surfaces = Vec::new();
    for mesh in &model.meshes {
        let name = model.material(prop.skin, mesh);
        let material = look.material(&format!(" {} {name}", prop.model), |look| {
            let mut paths =
                model.folders.iter().map(|folder| format!("{}/{name}", folder.trim_end_matches('/')));
            let vmt = paths.find_map(|path| Vmt::read(files, &path)).or_else(|| Vmt::read(files, name));
            vmt.unwrap_or_default().material(name, None, look, files)
        });
        let light = light.filter(|_| !look.materials[material].is_unlit);
        let vertex = |&(vertex, normal): &(Vertex, Vec3)| {
            let normal = (prop.placement.matrix3 * normal.as_dvec3()).as_vec3().normalize_or_zero();
            let shade = 0.95 + 0.12 * normal.z + 0.18 * normal.dot(look.sun.towards);
            Vertex {
                position: prop.placement.transform_point3(vertex.position.as_dvec3() * prop.scale).as_vec3(),
                colour: light.map_or(Vec3::ONE, |light| (light * shade / 2.0).min(Vec3::ONE)).extend(1.0),
                ..vertex
            }
        };
        let surface =
            Surface::new(material, mesh.vertices.iter().map(vertex).collect(), mesh.triangles.clone());
        surfaces.push(Surface { patch: light.map(|_| Look::LIT_BY_VERTEX), ..surface });
    }
    surfaces
}
