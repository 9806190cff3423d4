//! What the zone editor draws in the world.

use glam::Vec3;
use surfd_movement::{Bounds, World};

use super::shape::{Face, Sight};
use super::{Drawn, SNAPS, ZoneEditor};
use crate::debug_overlay::Lines;

/// In linear light.
const BOX: Vec3 = Vec3::new(0.9, 0.0, 0.1);
const CHOSEN: Vec3 = Vec3::new(1.0, 0.7, 0.0);
const TRIGGER: Vec3 = Vec3::new(0.05, 0.02, 1.0);
const TRIGGERS_SHOWN: usize = 48;
/// Across a face, to show that it is the chosen one.
const RULINGS: u8 = 8;

impl ZoneEditor {
    pub fn draw(&self, world: &World, sight: Sight, lines: &mut Lines) {
        if SNAPS[self.snap].is_none() && !matches!(self.drawn, Drawn::Box(_)) {
            let mut nearest = self.triggers.clone();
            nearest.sort_by_key(|it| sight.eyes.clamp(it.min, it.max).distance(sight.eyes) as u32);
            nearest.iter().take(TRIGGERS_SHOWN).for_each(|&trigger| outline(trigger, TRIGGER, lines));
        }
        match (self.drawn, self.marked(world, sight)) {
            (Drawn::Box(bounds), _) => {
                rule(bounds, sight.face(bounds), lines);
                outline(bounds, BOX, lines);
            }
            (_, Drawn::Box(bounds)) => {
                rule(bounds, Face { axis: 2, is_high: false }, lines);
                outline(bounds, CHOSEN, lines);
            }
            (_, Drawn::Corner(point)) => {
                // Of one size on the screen.
                let size = point.distance(sight.eyes) / 16.0;
                Vec3::AXES
                    .into_iter()
                    .for_each(|axis| lines.add(point - axis * size, point + axis * size, BOX));
                outline(Bounds::of([point]).padded(size / 6.0), BOX, lines);
            }
            (_, Drawn::Nothing) => {}
        }
    }
}

fn outline(Bounds { min, max }: Bounds, colour: Vec3, lines: &mut Lines) {
    let corner = |bits: u8| Vec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), max, min);
    for (bits, bit) in (0..8).flat_map(|bits| [1, 2, 4].map(|bit| (bits, bit))) {
        if bits & bit == 0 {
            lines.add(corner(bits), corner(bits | bit), colour);
        }
    }
}

fn rule(Bounds { mut min, mut max }: Bounds, Face { axis, is_high }: Face, lines: &mut Lines) {
    let level = if is_high { max[axis] } else { min[axis] };
    (min[axis], max[axis]) = (level, level);
    for (across, ruling) in [1, 2].into_iter().flat_map(|it| (1..RULINGS).map(move |n| ((axis + it) % 3, n)))
    {
        let (mut from, mut to) = (min, max);
        from[across] += (max - min)[across] * f32::from(ruling) / f32::from(RULINGS);
        to[across] = from[across];
        lines.add(from, to, CHOSEN);
    }
}
