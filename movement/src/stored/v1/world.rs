//! A map's geometry and triggers.

use glam::Vec3;

use super::logic::{Arc, MovingBrush, Operation, Quantity, Routine, TeleportExit, Test, Variable};
use super::player::Buttons;
use super::wrapper;

wrapper!(Surface(u8) for crate::Surface, |flags| flags.bits(), crate::Surface::from_bits_retain);
wrapper!(Owner(u16) for crate::Owner, |owner| owner.0, crate::Owner);

crate::frozen! {
    pub struct WorldData for crate::WorldData {
        geometry: Geometry,
        water: Vec<Convex>,
        ladders: Vec<Convex>,
        triggers: Vec<Trigger>,
        spawns: Vec<Spawn>,
        start: Option<Spawn>,
    }

    pub struct WorldExtras for crate::WorldExtras {
        triggers: Vec<TriggerProperties>,
    } later {
        1 => brushes: Vec<MovingBrush> = Vec::new(),
        2 => routines: Vec<Routine> = Vec::new(),
        3 => variables: Vec<Variable> = Vec::new(),
        4 => opening: Option<u16> = None,
        5 => water_parents: Vec<Option<u16>> = Vec::new(),
    }

    struct TriggerProperties for crate::TriggerProperties {
        start_speed: Option<f32>,
    } later {
        1 => limits_entry: bool = false,
        2 => track: Option<u8> = None,
        3 => every_track: bool = false,
        4 => touched_by: TouchedBy = crate::TouchedBy::Body,
        5 => required: Option<bool> = None,
        6 => follows: Option<u8> = None,
        7 => arrival: Option<Vec3> = None,
        8 => arrival_yaw: Option<u16> = None,
        9 => parent: Option<u16> = None,
        10 => tests: Vec<Test> = Vec::new(),
        11 => exit: Option<TeleportExit> = None,
    }

    enum TouchedBy for crate::TouchedBy { Body, Middle, Feet }

    pub(super) struct Spawn for crate::Spawn {
        position: Vec3,
        yaw: u16,
    }

    pub(super) enum Geometry for crate::Geometry {
        Mesh(mesh: MeshData),
        Expanded { standing: MeshData, ducked: MeshData, rays: MeshData },
    }

    pub(super) struct MeshData for crate::MeshData {
        vertices: Vec<Vec3>,
        faces: Vec<Face>,
        solids: Vec<Solid>,
    }

    struct Face for crate::Face {
        vertices: [u32; 3],
        owner: Owner,
        surface: Surface,
    }

    struct Solid for crate::Solid {
        interior: Convex,
        owner: Owner,
    }

    struct Convex for crate::Convex {
        planes: Vec<Plane>,
        bevels: Vec<Plane>,
        bounds: Bounds,
        expanded_for: Option<Stance>,
    }

    struct Plane for crate::Plane {
        normal: Vec3,
        distance: f32,
    }

    struct Bounds for crate::Bounds {
        min: Vec3,
        max: Vec3,
    }

    enum Stance for crate::Stance { Standing, Ducked }

    pub struct Trigger for crate::Trigger {
        volumes: Vec<Convex>,
        effect: Effect,
        wiring: Wiring,
    }

    enum Effect for crate::Effect {
        Teleport(teleport: Teleport),
        Push { velocity: Vec3, once: bool },
        Zone(zone: Zone),
        Conveyor { velocity: Vec3 },
        JumpPad { to_apex: Vec3 },
        Launch { velocity: Vec3 },
        None,
    }

    struct Teleport for crate::Teleport {
        destination: Vec3,
        landmark: Option<Vec3>,
        yaw: Option<u16>,
        stop: bool,
        throw: f32,
    }

    struct Zone for crate::Zone {
        kind: ZoneKind,
        track: u8,
        number: u8,
    }

    enum ZoneKind for crate::ZoneKind { Start, End, Stage, Checkpoint, Stop, Respawn }

    struct Wiring for crate::Wiring {
        activation: Activation,
        switch: Owner,
        filter: Filter,
        reactions: Vec<Reaction>,
    }

    enum Activation for crate::Activation { Touch, Use, Linger }

    struct Filter for crate::Filter {
        tests: Vec<LabelTest>,
        negated: bool,
    }

    struct LabelTest for crate::LabelTest {
        label: Label,
        value: u16,
        negated: bool,
    }

    pub(super) enum Label for crate::Label { Name, Class }

    pub(super) struct Reaction for crate::Reaction {
        moment: Moment,
        wait_ms: u16,
        outputs: Vec<Output>,
    }

    enum Moment for crate::Moment { Enter, Inside, Leave }

    struct Output for crate::Output {
        delay_ms: u16,
        change: Change,
    }

    enum Change for crate::Change {
        Boost(velocity: Vec3),
        Gravity(factor: f32),
        TimeScale(factor: f32),
        Label(label: Label, value: u16),
        Enable(owner: Owner),
        Disable(owner: Owner),
        Toggle(owner: Owner),
        Damage(amount: i8),
        Friction(factor: f32),
        Bar(keys: Buttons),
        Velocity { keep: Vec3, add: Vec3 },
        Catapult { target: Vec3, speed: f32, arc: Arc },
        Teleport(teleport: Teleport),
        Run(routine: u16),
        Cancel(routine: u16),
        Assign { to: Quantity, operation: Operation, operand: Quantity },
        Pick { first: u16, count: u8, used: Option<u8> },
        Slide(can_jump: Option<bool>),
    }
}
