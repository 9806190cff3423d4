//! The debug view's lines.

use std::collections::VecDeque;

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Event, LedgeScan, Step, angle_from_degrees};

use crate::controls::Controls;
use crate::session::Session;

const NUDGES_KEPT: usize = 256;
const GREEN: Vec3 = Vec3::new(0.3, 1.0, 0.4);
const YELLOW: Vec3 = Vec3::new(1.0, 0.9, 0.2);
const RED: Vec3 = Vec3::new(1.0, 0.25, 0.25);
const BLUE: Vec3 = Vec3::new(0.4, 0.7, 1.0);
const GREY: Vec3 = Vec3::splat(0.6);

/// Each a position, the plane lifted along, and the false plane.
#[derive(Default)]
pub struct Nudges(VecDeque<[Vec3; 3]>);

impl Nudges {
    pub fn note(&mut self, step: &Step) {
        for event in step.events {
            if let Event::Nudge { position, plane, false_plane } = *event {
                self.0.truncate(NUDGES_KEPT - 1);
                self.0.push_front([position, plane, false_plane]);
            }
        }
    }
}

/// A position and a colour for each end of each line.
#[derive(Default)]
pub struct Lines(pub Vec<f32>);

impl Lines {
    pub fn add(&mut self, from: Vec3, to: Vec3, colour: Vec3) {
        self.0.extend([from, colour, to, colour].iter().flat_map(Vec3::to_array));
    }
}

pub fn draw(session: &Session, controls: &Controls, lines: &mut Lines) {
    let mut line = |from, to, colour| lines.add(from, to, colour);
    for &[position, plane, false_plane] in &session.nudges.0 {
        line(position, position + plane * 48.0, YELLOW);
        line(position, position + false_plane * 32.0, RED);
    }
    if let (Some(loaded), Some(rules), Some((_, state))) =
        (&session.loaded, session.client.rules(), session.client.present())
    {
        if let Some(normal) = state.valid_plane.try_normalize() {
            // Wide enough to reach into view from the feet.
            let (across, along) = normal.any_orthonormal_pair();
            for offset in (-4..=4).map(|step| step as f32 * 48.0) {
                for (a, b) in [(across, along), (along, across)] {
                    let middle = state.position + a * offset;
                    line(middle - b * 192.0, middle + b * 192.0, GREEN);
                }
            }
            line(state.position, state.position + normal * 32.0, GREEN);
        }
        for ray in LedgeScan::new(&loaded.world, rules, state, angle_from_degrees(controls.yaw)).rays() {
            line(ray.from, ray.to, if ray.hit { BLUE } else { GREY });
        }
    }
}

/// Both ends of each edge of the collision triangles.
pub fn wireframe(map: &Map) -> Vec<f32> {
    let mesh = map.collision_mesh();
    let ends = mesh.faces.iter().flat_map(|face| [0, 1, 1, 2, 2, 0].map(|corner| face.vertices[corner]));
    ends.flat_map(|vertex| mesh.vertices[vertex as usize].to_array()).collect()
}
