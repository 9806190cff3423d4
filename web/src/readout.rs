//! Numbers that the page reads in place on each frame, so that reading them allocates nothing.

use glam::Vec3;

/// Of the line ahead. Each has two corners of four floats: a place and an opacity.
pub const LINE_POINTS: usize = 96;
/// The nearest are drawn.
pub const MAX_AVATARS: usize = 256;
/// The slots are followed by the line's corners, the two hands and the avatars, each of eight floats.
pub const LINE_START: usize = SLOT_NAMES.len();
pub const HANDS_START: usize = LINE_START + 8 * LINE_POINTS;
pub const AVATARS_START: usize = HANDS_START + 8 * 2;
pub const READOUT_LENGTH: usize = AVATARS_START + 8 * MAX_AVATARS;

macro_rules! slots {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A slot with nothing to say holds NaN. The page gets these names in `generated.ts`.
        #[derive(Clone, Copy)]
        pub enum Slot {
            $($(#[$doc])* $name,)*
        }

        pub const SLOT_NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

slots! {
    EyesX,
    EyesY,
    EyesZ,
    /// In degrees, with pitch positive downward.
    Yaw,
    Pitch,
    Roll,
    /// Level speed.
    Speed,
    Buttons,
    Underwater,
    /// The server has not been heard for a while.
    Silent,
    /// Changes with the frame's details.
    DetailsVersion,
    /// These six are of the run on screen. The number of stages is 0 where it is unknown.
    Seconds,
    Paused,
    Track,
    Stage,
    Stages,
    Teleports,
    /// How many there are of each.
    Avatars,
    Hands,
    LinePoints,
    /// Through the air, in all three dimensions.
    AirSpeed,
    /// These five count up.
    Steps,
    Jumps,
    Landings,
    Boardings,
    Boosts,
    /// The speed that the last landing or boarding ran into the surface with.
    Impact,
    Gain,
    Sync,
    RunGain,
    RunSync,
    BoardLost,
    BoardSpeed,
    BoardDegrees,
    RunLost,
    /// In seconds, against the ghost at the same place.
    Behind,
    Faster,
    /// The replay viewer's.
    Tick,
    Progress,
    Rate,
    Playing,
    FreeCamera,
    /// 1 where the run has been simulated again, 0 while that is under way, and -1 where it cannot be.
    Simulated,
    LessonStep,
    LessonProgress,
    /// 1 while forward is held on a ramp.
    LessonMistake,
}

#[derive(Clone, Copy, Default)]
pub enum AvatarKind {
    #[default]
    Player,
    Bot,
    /// A stored run: the ghost, or the runner as a free camera sees them.
    Ghost,
}

#[derive(Clone, Copy, Default)]
pub struct Avatar {
    pub feet: Vec3,
    pub yaw: f32,
    pub height: f32,
    pub slot: u16,
    pub kind: AvatarKind,
    /// A hash of it, so that the page can tell when to ask. Only of the nearest who are in sight.
    pub name: Option<u64>,
}

impl Avatar {
    /// As `avatar.vert` reads it. The name is 0 where it is not shown.
    fn floats(&self) -> [f32; 8] {
        let Self { feet, yaw, height, slot, kind, name } = *self;
        let name = name.map_or(0, |hash| 1 + (hash >> 41));
        [feet.x, feet.y, feet.z, yaw, height, slot.into(), (kind as u8).into(), name as f32]
    }
}

pub struct Readout(pub Box<[f32]>);

impl Default for Readout {
    fn default() -> Self {
        Self(vec![0.0; READOUT_LENGTH].into())
    }
}

impl Readout {
    pub fn clear(&mut self) {
        self.0[..SLOT_NAMES.len()].fill(f32::NAN);
        self.set_all([Slot::Avatars, Slot::Hands, Slot::LinePoints], [0.0; 3]);
    }

    pub fn set(&mut self, slot: Slot, value: impl Into<Option<f32>>) {
        self.0[slot as usize] = value.into().unwrap_or(f32::NAN);
    }

    pub fn set_all<const N: usize>(&mut self, slots: [Slot; N], values: [f32; N]) {
        slots.into_iter().zip(values).for_each(|(slot, value)| self.set(slot, value));
    }

    pub fn add_avatar(&mut self, avatar: Avatar) {
        let count = self.0[Slot::Avatars as usize] as usize;
        if let Some(row) = self.0[AVATARS_START..].as_chunks_mut().0.get_mut(count) {
            *row = avatar.floats();
            self.set(Slot::Avatars, (count + 1) as f32);
        }
    }

    pub fn set_hands(&mut self, hands: [Vec3; 2], yaw: f32) {
        let rows = hands.map(|feet| Avatar { feet, yaw, ..Avatar::default() }.floats());
        self.0[HANDS_START..AVATARS_START].copy_from_slice(rows.as_flattened());
        self.set(Slot::Hands, 2.0);
    }

    /// A ribbon through `points` that faces `eyes`, and fades close to them and toward its end.
    pub fn set_line(&mut self, points: impl Iterator<Item = Vec3> + Clone, eyes: Vec3) {
        let (corners, _) = self.0[LINE_START..HANDS_START].as_chunks_mut::<8>();
        let mut count = 0;
        for (corners, (point, next)) in corners.iter_mut().zip(points.clone().zip(points.skip(1))) {
            let distance = point.distance(eyes);
            let side = (next - point).cross(point - eyes).normalize_or_zero() * (1.5 + distance / 400.0);
            let left = 1.0 - count as f32 / LINE_POINTS as f32;
            let opacity = ((distance - 48.0) / 96.0).clamp(0.0, 1.0) * (3.0 * left).min(1.0);
            corners[..4].copy_from_slice(&(point - side).extend(opacity).to_array());
            corners[4..].copy_from_slice(&(point + side).extend(opacity).to_array());
            count += 1;
        }
        self.set(Slot::LinePoints, count as f32);
    }
}
