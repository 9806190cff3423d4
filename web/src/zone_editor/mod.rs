//! Drawing a zone. The result is an `addzone` command, which the server takes only from an admin.

mod lines;
mod shape;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use surfd_movement::{Bounds, World, Zone, ZoneKind};

pub use self::shape::Sight;
use crate::scenery;
use crate::session::LoadedMap;

/// With their names in `addzone`, and their first numbers.
const KINDS: [(ZoneKind, &str, u8); 6] = [
    (ZoneKind::Start, "start", 0),
    (ZoneKind::End, "end", 0),
    (ZoneKind::Stage, "stage", 2),
    (ZoneKind::Checkpoint, "checkpoint", 1),
    (ZoneKind::Stop, "stop", 0),
    (ZoneKind::Respawn, "respawn", 0),
];
/// In units. `None` takes a trigger's box.
const SNAPS: [Option<f32>; 6] = [Some(16.0), None, Some(64.0), Some(32.0), Some(8.0), Some(1.0)];

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ZoneEdit {
    /// Opens the editor, or closes it.
    Toggle,
    Mark,
    Undo,
    Grow,
    Shrink,
    NextKind,
    NextNumber,
    NextCourse,
    NextSnap,
    Save,
    Delete,
}

/// What the editor's panel shows.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ZonePanel {
    zone_kind: &'static str,
    /// 0 for a kind that has none.
    number: u8,
    track: u8,
    /// `null` while it snaps to triggers.
    grid: Option<f32>,
    /// 2 once there is a box.
    corners: u8,
    #[cfg_attr(test, ts(as = "Option<[f32; 3]>"))]
    size: Option<Vec3>,
    /// What saves the box.
    command: Option<String>,
    /// The map has a zone of this name.
    exists: bool,
}

#[derive(Clone, Copy, Default)]
enum Drawn {
    #[default]
    Nothing,
    Corner(Vec3),
    Box(Bounds),
}

#[derive(Default)]
pub struct ZoneEditor {
    /// Indices of [`KINDS`] and [`SNAPS`].
    kind: usize,
    snap: usize,
    number: u8,
    track: u8,
    drawn: Drawn,
    /// The map's name, and its triggers' boxes.
    map: String,
    triggers: Vec<Bounds>,
}

impl ZoneEditor {
    pub fn new(loaded: &LoadedMap) -> Self {
        let mut editor = Self::default();
        editor.follow(loaded);
        editor
    }

    /// Every saved edit loads the map again. A box is kept until it comes back as a zone.
    pub fn follow(&mut self, LoadedMap { map, world, .. }: &LoadedMap) {
        let is_saved = |(zone, trigger): (Zone, &surfd_movement::Trigger)| matches!(self.drawn, Drawn::Box(drawn) if zone == self.zone() && trigger.bounds().padded(0.5).contains(drawn));
        if self.map != map.name {
            *self = Self { map: map.name.clone(), snap: self.snap, ..Self::default() };
        } else if world.zones().any(is_saved) {
            self.drawn = Drawn::Nothing;
            self.number = self.free_number(world);
        }
        if matches!(self.drawn, Drawn::Nothing) && self.zone().kind == ZoneKind::Start && self.exists(world) {
            self.kind += 1;
        }
        self.triggers = map.world.triggers.iter().filter_map(scenery::true_bounds).collect();
    }

    /// Gives a command for the server, if the edit is one.
    pub fn edit(&mut self, edit: ZoneEdit, world: &World, sight: Sight) -> Option<String> {
        match (edit, self.drawn) {
            (ZoneEdit::Mark, _) => self.drawn = self.marked(world, sight),
            (ZoneEdit::Undo, _) => self.drawn = Drawn::Nothing,
            (ZoneEdit::Grow | ZoneEdit::Shrink, Drawn::Box(bounds)) => {
                let by =
                    SNAPS[self.snap].unwrap_or(1.0) * if matches!(edit, ZoneEdit::Grow) { 1.0 } else { -1.0 };
                self.drawn = Drawn::Box(shape::with_face_moved(bounds, sight.face(bounds), by));
            }
            (ZoneEdit::NextKind, _) => {
                self.kind = (self.kind + 1) % KINDS.len();
                self.number = self.free_number(world);
            }
            (ZoneEdit::NextNumber, _) => {
                let is_last = self.number >= self.free_number(world);
                self.number = if is_last { KINDS[self.kind].2 } else { self.number + 1 };
            }
            (ZoneEdit::NextCourse, _) => {
                let last = world.zones().map(|(zone, _)| zone.track).max().unwrap_or(0);
                self.track = if self.track > last { 0 } else { self.track.wrapping_add(1) };
                self.number = self.free_number(world);
            }
            (ZoneEdit::NextSnap, _) => self.snap = (self.snap + 1) % SNAPS.len(),
            (ZoneEdit::Save, _) => return self.command(),
            (ZoneEdit::Delete, _) if self.exists(world) => return Some(format!("delzone {}", self.name())),
            _ => {}
        }
        None
    }

    pub fn panel(&self, world: &World, sight: Sight) -> ZonePanel {
        let (corners, shown) = match self.drawn {
            Drawn::Nothing => (0, self.marked(world, sight)),
            Drawn::Corner(_) => (1, self.marked(world, sight)),
            Drawn::Box(_) => (2, self.drawn),
        };
        ZonePanel {
            zone_kind: KINDS[self.kind].1,
            number: self.number,
            track: self.track,
            grid: SNAPS[self.snap],
            corners,
            size: if let Drawn::Box(bounds) = shown { Some(bounds.max - bounds.min) } else { None },
            command: self.command(),
            exists: self.exists(world),
        }
    }

    /// What a click would leave. A finished box is safe from a stray one.
    fn marked(&self, world: &World, sight: Sight) -> Drawn {
        let marked = match (self.drawn, SNAPS[self.snap]) {
            (Drawn::Box(_), _) => None,
            (_, None) => sight.trigger(world, &self.triggers).map(Drawn::Box),
            (Drawn::Nothing, Some(grid)) => sight.point(world, grid).map(Drawn::Corner),
            (Drawn::Corner(first), Some(grid)) => sight
                .point(world, grid)
                .map(|second| Drawn::Box(shape::between(first, second, sight.eyes, grid))),
        };
        marked.unwrap_or(self.drawn)
    }

    fn zone(&self) -> Zone {
        Zone { kind: KINDS[self.kind].0, track: self.track, number: self.number }
    }

    fn exists(&self, world: &World) -> bool {
        world.zones().any(|(zone, _)| zone == self.zone())
    }

    /// One past the last of this kind and course, or 0 for a kind without numbers.
    fn free_number(&self, world: &World) -> u8 {
        let (kind, _, first) = KINDS[self.kind];
        let alike =
            world.zones().filter(|(zone, _)| first > 0 && (zone.kind, zone.track) == (kind, self.track));
        alike.map(|(zone, _)| zone.number.saturating_add(1)).fold(first, u8::max)
    }

    fn name(&self) -> String {
        let part = |word, number| if number > 0 { format!("{word} {number}") } else { String::new() };
        format!("{}{}{}", KINDS[self.kind].1, part("", self.number), part(" bonus", self.track))
    }

    fn command(&self) -> Option<String> {
        let Drawn::Box(Bounds { min: a, max: b }) = self.drawn else { return None };
        let corners = [a.x, a.y, a.z, b.x, b.y, b.z].map(|it| (it as i32).to_string()).join(" ");
        Some(format!("addzone {} {corners}", self.name()))
    }
}
