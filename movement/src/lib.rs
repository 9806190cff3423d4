//! The deterministic movement step that surfd's server and clients share.
//!
//! A player's next [`State`] is a pure function of the last one, a [`Command`], the [`World`] and the
//! [`Rules`]. Nothing here reads a clock, does I/O or allocates during a tick, and the same inputs give the
//! same bits on every target. [`Mover::step`] is the entry point.
//!
//! Lengths are map units, Z is up, and a player's position is the middle of the feet.

mod action;
mod air;
mod brush;
mod collision;
mod command;
mod course;
mod csgo;
mod duck;
mod event;
mod extras;
mod gokz;
mod ground;
mod input;
mod jump;
mod jumpstats;
mod ladder;
mod ledge;
mod math;
mod noclip;
mod observed;
mod order;
mod path;
mod prestrafe;
mod rampbug_fix;
mod revision;
mod rngfix;
mod rules;
mod slide;
mod state;
mod step;
#[doc(hidden)]
pub mod stored;
mod style;
mod tick;
mod walk;
mod water;
mod world;

pub use action::Action;
#[doc(hidden)]
pub use brush::{Cue, Keyframe, MovingBrush, pose::BrushPose};
pub use collision::convex::{Convex, Plane};
pub use collision::mesh::{Face, Geometry, MeshData, Owner, Solid, Surface};
pub use collision::polyhedron::{Polygon, Polyhedron};
pub use collision::sweep::Hit;
pub use command::{Buttons, Command};
pub use course::checkpoint::Checkpoint;
#[doc(hidden)]
pub use course::logic::{Operation, Quantity, Relation, Routine, Test, Variable};
pub use course::reasons::{Refusal, Void};
#[doc(hidden)]
pub use course::stage_clock::{StageClock, StageTime};
pub use course::timer::Timer;
pub use course::trigger::{Effect, Teleport, Trigger, Zone, ZoneKind};
pub use course::wiring::{Activation, Change, Filter, Label, LabelTest, Moment, Output, Reaction, Wiring};
#[doc(hidden)]
pub use course::{push::Arc as CatapultArc, teleport::TeleportExit};
pub use event::Event;
pub use extras::{TouchedBy, TriggerProperties, WorldExtras};
pub use ground::{is_standable, is_surf_ramp};
#[doc(hidden)]
pub use jumpstats::{Boarding, StrafeWatcher, Strafing};
pub use jumpstats::{JumpKind, JumpStats, JumpTier, JumpVoid, JumpWatcher, Step};
pub use ledge::{Ledge, LedgeCheck, LedgeRay, LedgeScan};
pub use math::{Bounds, angle_from_degrees, angle_to_degrees};
#[doc(hidden)]
pub use observed::Observed;
pub use order::Order;
pub use revision::{Revision, UnknownRevision};
pub use rules::cvars::{Cvar, RulesError};
pub use rules::ledge::LedgeRules;
pub use rules::timer::TimerRules;
pub use rules::{ConsistencyFixes, Engine, Fix, Rules, Stance};
pub use state::State;
pub use step::Mover;
#[doc(hidden)]
pub use style::{KeyRule, Style, StyleName};
pub use world::{Spawn, World, WorldData, WorldError};

/// The number of [`Revision::NEWEST`]. Peers must agree on it to predict.
pub const PHYSICS_REVISION: u32 = Revision::NEWEST.number();

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
