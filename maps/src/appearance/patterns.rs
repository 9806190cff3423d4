//! Grey textures of our own, which tile. A material's colour tints them.

use glam::{IVec2, Vec2};
use image::{Rgba, RgbaImage};

/// The mean of every pattern, which leaves room for its highlights.
pub const MEAN: f32 = 0.8;
/// A fuzzer would spend its time drawing.
const SIDE: u32 = if cfg!(fuzzing) { 4 } else { 256 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// Laid over the others at a far larger scale.
    Mottling,
    Concrete,
    Ground,
    Rock,
    Bricks,
    Planks,
    Tiles,
    Plates,
    Hexagons,
    Panels,
    Ripples,
    /// It has holes, as has the next.
    Grating,
    Rungs,
}

/// From -1 to 1.
pub fn random(cell: IVec2, seed: u32) -> f32 {
    let mut bits =
        (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca77) ^ seed;
    for _ in 0..2 {
        bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// Smooth noise that repeats after 1, with this many `cells` at its coarsest.
pub fn noise(at: Vec2, cells: IVec2, octaves: u32) -> f32 {
    let octave = |octave: u32| {
        let (cells, weight) = (cells << octave, 0.6_f32.powi(octave as i32));
        let place = at * cells.as_vec2();
        let (first, share) = (place.floor().as_ivec2(), place - place.floor());
        let share = share * share * (3.0 - 2.0 * share);
        let corner = |x, y| random((first + IVec2::new(x, y)).rem_euclid(cells), octave);
        let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * share.x;
        weight * (row(0) + (row(1) - row(0)) * share.y)
    };
    (0..octaves).map(octave).sum::<f32>() * 0.6
}

pub fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Of the block that holds `at`: its own shade, and how many texels away its rim is. Odd rows shift by `stagger`.
fn block(at: Vec2, count: IVec2, stagger: f32) -> (f32, f32) {
    let mut place = at * count.as_vec2();
    place.x += stagger * (place.y.floor() % 2.0);
    let rim = (0.5 - (place - place.floor() - 0.5).abs()) * SIDE as f32 / count.as_vec2();
    (random(place.floor().as_ivec2().rem_euclid(count), 7), rim.min_element())
}

/// The same for a honeycomb, which is stretched a little so that it tiles.
fn hexagon(at: Vec2) -> (f32, f32) {
    const COUNT: IVec2 = IVec2::new(3, 2);
    let (cell, place) = (Vec2::new(1.0, 3_f32.sqrt()), at * COUNT.as_vec2());
    let around = |shift: f32| {
        let (index, off) = ((place + shift).floor(), (((place + shift).fract() - 0.5) * cell).abs());
        let rim = 0.5 - off.x.max(off.dot(cell) / 2.0);
        (random(index.as_ivec2().rem_euclid(COUNT), shift.to_bits()), rim * (SIDE / 3) as f32)
    };
    let (even, odd) = (around(0.0), around(0.5));
    if even.1 > odd.1 { even } else { odd }
}

impl Pattern {
    /// How many units one tile covers.
    pub fn units(self) -> f32 {
        match self {
            Self::Rungs => 48.0,
            Self::Grating => 64.0,
            Self::Bricks | Self::Planks | Self::Tiles => 128.0,
            Self::Rock | Self::Ripples => 384.0,
            Self::Panels => 768.0,
            _ => 256.0,
        }
    }

    /// A shade about 1, and an opacity.
    fn texel(self, at: Vec2) -> (f32, f32) {
        let even = |cells, octaves| noise(at, IVec2::splat(cells), octaves);
        let (grain, joint) =
            (even(64, 3), |rim: f32, width: f32| 1.0 - smoothstep(0.4 * width, 1.4 * width, rim));
        let blocks = |(own, rim): (f32, f32), variety: f32, depth: f32| {
            (1.0 + variety * own + 0.05 * grain + 0.06 * even(4, 4)) * (1.0 - depth * joint(rim, 1.3))
        };
        let shade = match self {
            Self::Concrete => blocks(block(at, IVec2::splat(2), 0.0), 0.012, 0.1) + 0.04 * grain,
            Self::Mottling => 1.0 + 0.13 * even(8, 5),
            Self::Ground => 1.0 + 0.1 * even(6, 4) + 0.2 * grain,
            Self::Rock => 0.8 + 0.42 * noise(at, IVec2::new(4, 7), 6).abs().sqrt() + 0.1 * grain,
            Self::Bricks => blocks(block(at, IVec2::new(4, 10), 0.5), 0.09, 0.3),
            Self::Planks => {
                blocks(block(at, IVec2::new(1, 8), 0.4), 0.08, 0.32) + 0.13 * noise(at, IVec2::new(3, 48), 3)
            }
            Self::Tiles => blocks(block(at, IVec2::splat(4), 0.0), 0.035, 0.2),
            Self::Plates => {
                blocks(block(at, IVec2::new(2, 4), 0.5), 0.03, 0.22) + 0.05 * noise(at, IVec2::new(4, 96), 2)
            }
            Self::Hexagons => {
                let (own, rim) = hexagon(at);
                (1.0 + 0.07 * own + 0.025 * grain) * (1.0 - 0.14 * joint(rim, 14.0) + 0.6 * joint(rim, 1.2))
            }
            Self::Panels => {
                let (own, rim) = block(at, IVec2::new(2, 4), 0.5);
                blocks((own, rim * 2.0), 0.05, 0.25) - 0.05 * joint(rim, 8.0)
            }
            Self::Ripples => 1.15 - 0.4 * even(8, 3).abs().sqrt(),
            Self::Grating => return (1.0 + 0.1 * grain, joint(block(at, IVec2::splat(4), 0.0).1, 9.0)),
            Self::Rungs => {
                return (1.0 + 0.1 * grain, joint(block(at.with_x(0.5), IVec2::new(1, 4), 0.0).1, 12.0));
            }
        };
        (shade, 1.0)
    }

    pub fn draw(self) -> RgbaImage {
        let texel = |index: u32| {
            self.texel((Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32)
        };
        let texels: Vec<_> = (0..SIDE * SIDE).map(texel).collect();
        let scale = 255.0 * MEAN * texels.len() as f32 / texels.iter().map(|(shade, _)| shade).sum::<f32>();
        RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            let (shade, opacity) = texels[(y * SIDE + x) as usize];
            let grey = (shade * scale) as u8;
            Rgba([grey, grey, grey, (opacity * 255.0) as u8])
        })
    }
}
