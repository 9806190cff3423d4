//! Fog, and the 3D skybox: a sealed room of scenery that is built small and shown large.

use glam::DVec3;

use crate::appearance::{Fog, Look};
use crate::entities::entity::Entity;
use crate::error::{Result, bail};
use crate::import::budget::Budget;
use crate::import::looks;
use crate::import::source::lumps::{Bsp, LEAVES, Lump, NODES, PLANES};

/// Far deeper than any compiler's tree.
const MAX_DEPTH: usize = 2048;

struct Areas {
    is_wide: bool,
    lumps: [Lump; 3],
    budget: Budget,
}

impl Areas {
    /// 0 in solid. Rooms that are sealed from each other have different numbers.
    fn at(&self, point: DVec3) -> Result<i64> {
        let ([nodes, planes, leaves], mut index) = (&self.lumps, 0);
        for _ in 0..MAX_DEPTH {
            if index < 0 {
                return Ok(leaves.table()?.get(-1 - index)?.u16(if self.is_wide { 8 } else { 6 }) & 0x1ff);
            }
            self.budget.steps(1)?;
            let node = nodes.table()?.get(index)?;
            let plane = planes.table()?.get(node.i32(0))?;
            index = node.i32(if plane.vector(0).dot(point) >= plane.f32(12) { 4 } else { 8 });
        }
        bail!("damaged: the tree is cyclic")
    }
}

fn fog(entity: &Entity) -> Option<Fog> {
    let number = |key| entity.number(key).map(|number| number.clamp(-1e6, 1e6) as f32);
    let (start, end) = (number("fogstart")?, number("fogend")?);
    let (colour, max_density) =
        (looks::colour(entity.get("fogcolor")?)?, number("fogmaxdensity").unwrap_or(1.0));
    (entity.is_set("fogenable") && end > start).then_some(Fog {
        colour,
        start,
        end,
        max_density: max_density.clamp(0.0, 1.0),
    })
}

pub fn add(bsp: &Bsp, look: &mut Look, entities: &mut [Entity]) -> Result<()> {
    let of_class = |class: &'static str| entities.iter().filter(move |entity| entity.class == class);
    // The first counts, unless another is marked as the master.
    look.fog = of_class("env_fog_controller").min_by_key(|it| !it.has_flag(1)).and_then(fog);
    let Some(camera) = of_class("sky_camera").next() else { return Ok(()) };
    let areas = Areas {
        is_wide: bsp.is_wide(),
        lumps: [bsp.lump(NODES)?, bsp.lump(PLANES)?, bsp.lump(LEAVES)?],
        budget: Budget::default(),
    };
    let (origin, scale) = (camera.origin(), camera.number("scale").unwrap_or(16.0).clamp(1.0, 256.0) as f32);
    let area = areas.at(origin)?;
    let mut spawns = entities.iter().filter(|entity| entity.class.starts_with("info_player_"));
    if area == 0 || spawns.any(|spawn| areas.at(spawn.origin() + DVec3::Z) == Ok(area)) {
        return Ok(());
    }
    look.backdrop_fog = fog(camera);
    for entity in entities {
        let is_prop = entity.model_index().is_none();
        let place = entity.origin();
        for surface in entity.body.surfaces.iter_mut().flatten().filter(|surface| surface.is_sound()) {
            let points =
                [(surface.centre() + surface.normal()).as_dvec3(), surface.vertices[0].position.as_dvec3()];
            let mut found = points.into_iter().chain(is_prop.then_some(place)).map(|point| areas.at(point));
            if found.find(|found| *found != Ok(0)).transpose()? == Some(area) {
                surface.is_backdrop = true;
                surface
                    .vertices
                    .iter_mut()
                    .for_each(|it| it.position = (it.position - origin.as_vec3()) * scale);
            }
        }
        let is_sky = |material: usize| look.materials[material].blend == crate::appearance::Blend::Sky;
        entity
            .body
            .surfaces
            .iter_mut()
            .for_each(|all| all.retain(|it| !(it.is_backdrop && is_sky(it.material))));
    }
    Ok(())
}
