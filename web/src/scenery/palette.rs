//! Colours for a map without textures. Ramps are vivid, floors light and walls dark; a material only tints.

use glam::Vec3;
use surfd_movement::{is_standable, is_surf_ramp};

use super::Kind;

pub const LADDER: u32 = 0xffb830;
const FLOOR: u32 = 0xa4b0d0;
const WALL: u32 = 0x2c3866;
/// For ramps that face one way and the other, so that a ridge has two colours.
const RAMPS: [u32; 2] = [0x12cce0, 0x8c70ff];

/// The built-in maps choose their own.
const OWN: [(&str, u32); 10] = [
    ("wall", 0x3c4c8c),
    ("block", 0xa0acc8),
    ("start", 0x7fb5a8),
    ("stage", 0x86a4d0),
    ("end", 0xd08c9c),
    ("ledge", 0xd98a54),
    ("hop", 0xe0be58),
    ("pit", 0x7a2c48),
    ("floor", 0x1c2444),
    ("frame", 0x8f86c9),
];
const TINTS: [(&[&str], u32); 7] = [
    (&["grass", "leaf", "moss", "green", "tree"], 0x58a858),
    (&["wood", "crate", "plank", "brown", "dirt", "mud"], 0xa87448),
    (&["sand", "dust", "yellow", "gold"], 0xdcc080),
    (&["brick", "red", "lava", "orange", "roof"], 0xc86050),
    (&["snow", "ice", "white", "light"], 0xe8f0ff),
    (&["black", "dark"], 0x20242c),
    (&["blue"], 0x4878d8),
];
/// For every other name, so that neighbouring materials differ.
const ANY: [u32; 6] = [0x7888b0, 0x9080b0, 0x6898a8, 0xa89890, 0x607090, 0x98a8b8];

pub struct Material {
    own: Option<u32>,
    tint: u32,
    kind: Option<Kind>,
}

fn mix(from: u32, to: u32, share: f32) -> u32 {
    let [from, to] = [from, to].map(u32::to_be_bytes);
    u32::from_be_bytes(std::array::from_fn(|at| {
        (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share) as u8
    }))
}

impl Material {
    /// Gives `None` for what is not drawn as a surface.
    pub fn named(name: &str) -> Option<Self> {
        let (own, base) = (name.strip_prefix("surfd/"), name.rsplit('/').next().unwrap_or(name));
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let kind = if has(&["ladder"]) {
            Some(Kind::Ladder)
        } else if has(&["water"]) || base.starts_with(['!', '*']) {
            Some(Kind::Water)
        } else {
            (has(&["glass", "fence", "grate"]) || base.starts_with('{')).then_some(Kind::Glass)
        };
        let hash = name.bytes().fold(0, |hash: usize, byte| (hash * 31 + usize::from(byte)) % 65521);
        (!matches!(own, Some("sky" | "portal"))).then(|| Self {
            own: OWN.iter().find(|(known, _)| own == Some(known)).map(|&(_, colour)| colour),
            tint: TINTS.iter().find(|(words, _)| has(words)).map_or(ANY[hash % ANY.len()], |&(_, tint)| tint),
            kind,
        })
    }

    pub fn paint(&self, normal: Vec3) -> (Kind, u32) {
        match self.kind {
            Some(Kind::Ladder) => (Kind::Ladder, LADDER),
            Some(kind) if kind == Kind::Water || !is_surf_ramp(normal) => (kind, 0x9cc8e8),
            _ if is_surf_ramp(normal) => {
                let facing = normal.with_z(0.0).normalize_or_zero().dot(Vec3::new(0.6, 0.8, 0.0));
                (
                    Kind::Ramp,
                    mix(mix(RAMPS[1], RAMPS[0], 0.5 + 0.6 * facing.clamp(-0.83, 0.83)), self.tint, 0.12),
                )
            }
            _ if is_standable(normal) => (Kind::Floor, self.own.unwrap_or(mix(FLOOR, self.tint, 0.45))),
            _ => (Kind::Wall, self.own.map_or(mix(WALL, self.tint, 0.36), |own| mix(WALL, own, 0.55))),
        }
    }
}
