//! A player's state, and the orders that change it.

use glam::{Vec2, Vec3};
use tinyvec::ArrayVec;

use super::world::{Spawn, Surface};
use super::wrapper;
use crate::brush::playhead;
use crate::course::{map_state, react};
use crate::order;
use crate::stored::Unboxed;

wrapper!(Buttons(u8) for crate::Buttons, |flags| flags.bits(), crate::Buttons::from_bits_retain);
wrapper!(Owed(u8) for order::Owed, |flags| flags.bits(), order::Owed::from_bits_retain);
wrapper!(Running([u8; 5]) for react::Running, |&running| running.into(), react::Running::from);
wrapper!(Playhead([u8; 8]) for playhead::Playhead, |&playhead| playhead.into(), playhead::Playhead::from);

crate::frozen! {
    pub struct State for crate::State {
        position: Vec3,
        velocity: Vec3,
        on_ground: bool,
        ducked: bool,
        on_ladder: bool,
        water_level: u8,
        valid_plane: Vec3,
        yaw_offset: u16,
        teleports: u8,
        orders_applied: u16,
        timer: Timer,
        noclip: bool,
        safeguard: bool,
        taint: Option<Void>,
        has_footing: bool,
        runs: u32,
        checkpoint: Option<Checkpoint>,
        undo: Option<Checkpoint>,
        stage_entry: Option<StageEntry>,
        own_start: Option<(u8, Spawn)>,
        owed: Owed,
        command_yaw: u16,
        base_velocity: Vec3,
        pushed: bool,
        surface_friction: f32,
        gravity_scale: f32,
        displaced: bool,
        previous_buttons: Buttons,
        ground_surface: Surface,
        duck_amount: f32,
        ducking_ns: Option<u32>,
        stamina_ms: f32,
        ladder_normal: Vec3,
        water_jump: Option<WaterJump>,
        climb: Option<Climb>,
        prestrafe: Prestrafe,
        touching: ArrayVec<[u16; 12]>,
        switches: u128,
        running: ArrayVec<[Running; 16]>,
        labels: [u16; 2],
        time_scale: f32,
        damage: u8,
        sinking_ticks: u8,
    } later {
        1 => fatigue: Fatigue = Default::default(),
        2 => map: MapState = map_state::MapState::START,
        3 => style: StyleState = Default::default(),
    }

    struct StyleState for crate::style::StyleState {
        lost_side: Buttons,
        is_from_ladder: bool,
        facing_ticks: u16,
    }

    struct MapState for map_state::MapState {
        clock: u64,
        playheads: ArrayVec<[Playhead; 8]>,
        values: [u64; 4],
        ground: Option<u16>,
        friction: Option<f32>,
        barred: Buttons,
        slide: Option<bool>,
    }

    #[allow(clippy::large_enum_variant, reason = "it lives only while it is written or read")]
    pub enum Order for crate::Order {
        Teleport { position: Vec3, velocity: Vec3 },
        Load(state: Unboxed<State>),
        Checkpoint(checkpoint: Checkpoint),
    }

    struct Timer for crate::Timer {
        running: bool,
        paused: bool,
        track: u8,
        stage: u8,
        teleports: u16,
        void: Option<Void>,
        ticks: u32,
        start_fraction: f32,
        passed: u64,
        pause_from: u32,
    }

    enum Void for crate::Void {
        Noclip,
        Practice,
        Moved,
        Teleported,
        TooFast,
        Dropped,
        MissedStage,
        MissedCheckpoint,
        TooShort,
        Interrupted,
        Style,
    }

    pub struct Checkpoint for crate::Checkpoint {
        place: Spawn,
        ducked: bool,
        ladder: Option<[i8; 3]>,
        traits: Traits,
        run: [u8; 4],
    }

    struct Traits for crate::course::react::Traits {
        gravity_scale: f32,
        time_scale: f32,
        labels: [u16; 2],
    } later {
        1 => friction: Option<f32> = None,
        2 => barred: Buttons = crate::Buttons::empty(),
    }

    struct StageEntry for crate::course::teleport_to_zone::StageEntry {
        trigger: u16,
        ready_at: u32,
        passed: u64,
        switches: u128,
        traits: Traits,
    }

    struct WaterJump for crate::water::WaterJump {
        left_ns: u32,
        velocity: Vec2,
    }

    struct Climb for crate::ledge::Climb {
        start: Vec3,
        dip: f32,
        brink: Vec3,
        destination: Vec3,
        ticks_done: u16,
    }

    struct Prestrafe for crate::prestrafe::Prestrafe {
        charge: [f32; 2],
        turn: f32,
        landing_speed: f32,
        seconds_on_ground: f32,
    } later {
        1 => gokz: Gokz = Default::default(),
        2 => has_landed: bool = false,
    }

    struct Gokz for crate::gokz::Gokz {
        gain: f32,
        bonus: f32,
        turn_rate: f32,
        turns_left: bool,
        ticks: u8,
        idle_ticks: u8,
        yaws: [f32; 2],
        jump_keys: u8,
        landing_velocity: Vec2,
        landing_gain: f32,
    }

    struct Fatigue for crate::csgo::Fatigue {
        stamina: f32,
        duck: f32,
        duck_wait_seconds: f32,
        rested_at: Vec2,
    }
}
