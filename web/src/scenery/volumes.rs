//! What acts on a player without blocking: zones, teleports, boosters, ladders and water.

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Bounds, Change, Convex, Effect, Owner, Polyhedron, Stance, Trigger, ZoneKind};

use super::{Batch, Kind, Paint, palette};

/// In units: a teleport that is thinner than this one way, and taller, is a door and not a pit.
const DOOR_DEPTH: f32 = 96.0;

#[derive(Clone, Copy)]
struct Style {
    kind: Kind,
    colour: u32,
    /// At the bottom and at the top.
    opacity: [f32; 2],
    push: Option<Vec3>,
}

impl Style {
    const fn even(kind: Kind, colour: u32, opacity: f32) -> Self {
        Self { kind, colour, opacity: [opacity; 2], push: None }
    }

    fn of(trigger: &Trigger) -> Option<Self> {
        let zone = |colour| Self { opacity: [0.3, 0.0], ..Self::even(Kind::Zone, colour, 0.0) };
        let booster =
            |push: Vec3| Self { push: push.try_normalize(), ..Self::even(Kind::Booster, 0xffa028, 0.3) };
        let pit = Self::even(Kind::Pit, 0xff4868, 0.05);
        let size = trigger.bounds().max - trigger.bounds().min;
        Some(match trigger.effect {
            Effect::Zone(zone_of) => match zone_of.kind {
                ZoneKind::Start => zone(0x38f0a0),
                ZoneKind::End => zone(0xff5078),
                ZoneKind::Stage => zone(0x50b0ff),
                ZoneKind::Checkpoint => Self::even(Kind::Zone, 0xffe060, 0.05),
                _ => pit,
            },
            Effect::Teleport(_) if size.x.min(size.y) < DOOR_DEPTH.min(size.z) => {
                Self::even(Kind::Portal, 0xd070ff, 0.4)
            }
            Effect::Teleport(_) => pit,
            Effect::Push { velocity, .. } | Effect::Conveyor { velocity } | Effect::Launch { velocity } => {
                booster(velocity)
            }
            Effect::JumpPad { to_apex } => booster(to_apex),
            _ => {
                let mut outputs = trigger.wiring.reactions.iter().flat_map(|reaction| &reaction.outputs);
                outputs.find_map(|output| match output.change {
                    Change::Boost(velocity) => Some(booster(velocity)),
                    Change::Gravity(factor) if factor < 0.0 => Some(booster(Vec3::Z)),
                    _ => None,
                })?
            }
        })
    }
}

pub fn draw(map: &Map, clear: &mut Batch, zones: &mut Batch) {
    for (index, water) in map.world.water.iter().enumerate() {
        draw_volume(
            water,
            Style::even(Kind::Water, 0x2888d8, 0.5),
            Owner::WORLD,
            map.extras.water_parent(index),
            clear,
        );
    }
    for ladder in &map.world.ladders {
        draw_volume(ladder, Style::even(Kind::Ladder, palette::LADDER, 1.0), Owner::WORLD, None, clear);
    }
    for (index, trigger) in map.world.triggers.iter().enumerate() {
        let Some(style) = Style::of(trigger) else { continue };
        let batch = if matches!(style.kind, Kind::Zone | Kind::Pit) { &mut *zones } else { &mut *clear };
        let brush = map.extras.trigger(index).and_then(|properties| properties.parent);
        trigger
            .volumes
            .iter()
            .for_each(|volume| draw_volume(volume, style, trigger.wiring.switch, brush, batch));
    }
}

/// In whole units, and at least one each way.
pub fn true_bounds(trigger: &Trigger) -> Option<Bounds> {
    let all = trigger.volumes.iter().filter_map(shape).map(|shape| shape.bounds()).reduce(Bounds::union)?;
    Some(Bounds { min: all.min.round(), max: all.max.round().max(all.min.round() + 1.0) })
}

/// At its true size. Of a GoldSrc volume's two copies, the ducked one gives `None`.
fn shape(volume: &Convex) -> Option<Polyhedron> {
    let grown_by = match volume.expanded_for {
        None => Vec3::ZERO,
        // A little under the box, so that a volume as thin as paper is still one.
        Some(Stance::Standing) => Vec3::new(15.75, 15.75, 35.75),
        Some(Stance::Ducked) => return None,
    };
    let true_planes =
        volume.planes.iter().map(|plane| (plane.normal, plane.distance - plane.normal.abs().dot(grown_by)));
    // A piece of a map's tree may be open on one side.
    let around = volume.bounds.padded(1.0);
    let bounds = Vec3::AXES
        .into_iter()
        .flat_map(|axis| [(axis, axis.dot(around.max)), (-axis, -axis.dot(around.min))]);
    let planes =
        true_planes.chain(bounds).map(|(normal, distance)| (normal.as_dvec3().normalize(), distance.into()));
    Polyhedron::from_planes(&Vec::from_iter(planes))
}

fn draw_volume(volume: &Convex, style: Style, owner: Owner, brush: Option<u16>, batch: &mut Batch) {
    let Some(shape) = shape(volume) else { return };
    let (bounds, [low, high]) = (shape.bounds(), style.opacity);
    let opacity =
        |at: Vec3| low + (high - low) * (at.z - bounds.min.z) / (bounds.max.z - bounds.min.z).max(1.0);
    // Water comes in pieces, whose sides would show inside it.
    for face in shape.faces().iter().filter(|face| style.kind != Kind::Water || face.normal.z > 0.7) {
        let direction = style.push.unwrap_or(face.normal.as_vec3());
        let paint = Paint { kind: style.kind, colour: style.colour, direction, owner, brush };
        let count = face.vertices.len();
        for last in 2..count {
            let corners = [0, last - 1, last].map(|at| face.vertices[at].as_vec3());
            let edges =
                [true, last == count - 1, last == 2].map(|is_rim| is_rim && style.kind != Kind::Water);
            batch.push(corners, edges, paint, opacity);
        }
    }
}
