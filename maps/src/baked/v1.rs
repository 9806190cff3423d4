//! The map as it was first released. Only the `later` lists, and the ends of enums, may grow.

use glam::Vec3;
use surfd_movement::stored::v1::{WorldData, WorldExtras};

surfd_movement::frozen! {
    pub(super) struct Map for crate::Map {
        name: String,
        format: Format,
        world: WorldData,
        visible: Vec<Visible>,
        route: Vec<Vec<Waypoint>>,
        cvars: Vec<(String, f64)>,
        warnings: Vec<String>,
    } later {
        1 => extras: WorldExtras = Default::default(),
        2 => visible_on_brushes: Vec<Vec<Visible>> = Vec::new(),
    }

    enum Format for crate::Format {
        BuiltIn,
        SourceBsp { version: u8 },
        GoldSrcBsp,
        Quake3Bsp,
        Vmf,
        Map(game: Game),
        Gltf,
        Obj,
    }

    enum Game for crate::Game { Source, GoldSrc, Quake3 }

    struct Visible for crate::Visible {
        material: String,
        vertices: Vec<Vec3>,
        triangles: Vec<[u32; 3]>,
    }

    struct Waypoint for crate::Waypoint {
        position: Vec3,
        leeway: f32,
        way: Way,
    }

    enum Way for crate::Way { Surf, Run, Jump, Climb, Swim, Ledge }
}
