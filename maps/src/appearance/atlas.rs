//! Lays all patches of light out in one picture.

use std::collections::HashMap;

use glam::{UVec2, Vec2};
use image::{Rgb, RgbImage, imageops};

/// Every WebGL 2 device in use takes a texture of this size.
const MAX_SIDE: u32 = 4096;
/// In luxels: keeps a rounded coordinate from reaching the next patch.
const INSET: f32 = 0.05;

pub struct Atlas {
    pub picture: RgbImage,
    /// For each patch: its first luxel, its size here, and its size as it was given.
    places: Vec<[UVec2; 3]>,
}

fn size(patch: &RgbImage) -> UVec2 {
    patch.dimensions().into()
}

/// With `1 / divisor` of the luxels each way. Those at the rim stay at the rim, so that neighbours still meet.
fn reduced(patch: &RgbImage, divisor: u32) -> RgbImage {
    let first = *patch.get_pixel(0, 0);
    if patch.pixels().all(|luxel| *luxel == first) {
        return RgbImage::from_pixel(1, 1, first);
    } else if divisor == 1 {
        return patch.clone();
    }
    let steps = size(patch) - 1;
    let fewer = (steps + divisor - 1) / divisor;
    RgbImage::from_fn(fewer.x + 1, fewer.y + 1, |x, y| {
        let at = (UVec2::new(x, y) * steps).as_vec2() / fewer.max(UVec2::ONE).as_vec2();
        imageops::interpolate_bilinear(patch, at.x, at.y).unwrap_or(first)
    })
}

impl Atlas {
    /// `None` if they do not fit at this resolution.
    pub fn new(patches: &[RgbImage], divisor: u32) -> Option<Self> {
        let (mut known, mut distinct) = (HashMap::new(), Vec::new());
        let which: Vec<usize> = (patches.iter().map(|patch| reduced(patch, divisor)))
            .map(|patch| {
                *known.entry((patch.width(), blake3::hash(patch.as_raw()))).or_insert_with(|| {
                    distinct.push(patch);
                    distinct.len() - 1
                })
            })
            .collect();
        let luxels: usize = distinct.iter().map(|patch| patch.len() / 3).sum();
        let widest = distinct.iter().map(RgbImage::width).max().unwrap_or(1);
        let width = (luxels.isqrt() as u32).max(widest).next_power_of_two().min(MAX_SIDE);

        let mut order: Vec<usize> = (0..distinct.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(distinct[index].height()));
        let (mut corners, mut next, mut height) = (vec![UVec2::ZERO; distinct.len()], UVec2::ZERO, 0);
        for index in order {
            let size = size(&distinct[index]);
            if next.x + size.x > width {
                next = UVec2::new(0, height);
            }
            corners[index] = next;
            (next.x, height) = (next.x + size.x, height.max(next.y + size.y));
        }
        if height > MAX_SIDE || widest > MAX_SIDE {
            return None;
        }
        let mut picture = RgbImage::from_pixel(width, height, Rgb([128; 3]));
        for (patch, corner) in distinct.iter().zip(&corners) {
            imageops::replace(&mut picture, patch, corner.x.into(), corner.y.into());
        }
        let place =
            |(index, patch): (usize, &RgbImage)| [corners[index], size(&distinct[index]), size(patch)];
        Some(Self { places: which.into_iter().zip(patches).map(place).collect(), picture })
    }

    /// From 0 to 1 across the picture.
    pub fn uv(&self, patch: usize, luxel: Vec2) -> Vec2 {
        let [corner, here, given] = self.places[patch].map(|it| it.as_vec2());
        let (last, inset) = (here - 1.0, (here - 1.0).min(Vec2::splat(INSET)));
        let at = (luxel * last / (given - 1.0).max(Vec2::ONE)).max(inset).min(last - inset);
        (corner + at + 0.5) / size(&self.picture).as_vec2()
    }
}
