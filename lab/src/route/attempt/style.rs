//! The manner of one try, drawn at random.

use fastrand::Rng;
use surfd_movement::Buttons;

#[derive(Clone, Copy, PartialEq)]
pub enum Hop {
    Never,
    AtOnce,
    AtTheEdge,
    Always,
}

/// What a plan's seed stands for.
pub struct Style {
    pub hop: Hop,
    /// Ducks once falling faster than this, if ever.
    pub duck_below: Option<f32>,
    /// The share of full speed that a hop waits for. A block that sinks allows no waiting.
    pub run_up: f32,
    pub crawls: bool,
    pub ride_seconds: f32,
    /// Height gained on a ramp for each unit along it, and how that changes in a second.
    pub slope: f32,
    pub slope_change: f32,
    /// Then heads for the target though still on the ramp.
    pub leaves_ramp: bool,
    /// How far a flight swings out so as to meet a ramp along its length.
    pub swing: f32,
    /// How early a flight turns away from the ramp so as to meet it softly; 1 is just in time.
    pub flare: f32,
    /// The heading with no target, from that of the velocity.
    pub swerve: f32,
    /// Sets off this far to one side of the target, for this many seconds, so as to get round a corner.
    pub detour: (f32, f32),
    /// On a ladder: the view, as a turn from the target and a pitch, and the key held with forward.
    pub climb: (f32, f32, Buttons),
    pub brakes: bool,
    /// Keeps its speed on a short jump by flying in a curve, to this side.
    pub weave: Option<f32>,
    pub settle_seconds: f32,
}

impl Style {
    pub fn new(seed: u32) -> Self {
        let mut rng = Rng::with_seed(seed.into());
        let mut signed = || 2.0 * rng.f32() - 1.0;
        let (slope, slope_change, swerve) =
            (0.7 * signed() * signed().abs(), 0.8 * signed() * signed().abs(), 3.0 * signed().powi(3));
        Self {
            hop: [
                Hop::Never,
                Hop::AtOnce,
                Hop::AtOnce,
                Hop::AtTheEdge,
                Hop::AtTheEdge,
                Hop::AtTheEdge,
                Hop::Always,
            ][rng.usize(..7)],
            duck_below: rng.bool().then(|| 300.0 - 500.0 * rng.f32()),
            run_up: if rng.u8(..3) == 0 { 0.0 } else { 0.6 },
            crawls: rng.u8(..24) == 0,
            ride_seconds: 0.15 + 1.2 * rng.f32(),
            slope,
            slope_change,
            leaves_ramp: rng.u8(..4) == 0,
            swing: 0.7 * rng.f32() * rng.f32(),
            flare: if rng.u8(..5) == 0 { 0.0 } else { 0.5 + rng.f32() },
            swerve,
            detour: (2.6 * rng.f32() - 1.3, if rng.f32() < 0.3 { 0.8 * rng.f32() } else { 0.0 }),
            climb: (
                if rng.bool() { 0.0 } else { 4.0 * rng.f32() - 2.0 },
                [-1.4, -1.4, -0.8, -0.8, -0.3, 1.4][rng.usize(..6)],
                [Buttons::empty(), Buttons::empty(), Buttons::LEFT, Buttons::RIGHT][rng.usize(..4)],
            ),
            brakes: rng.u8(..3) > 0,
            weave: rng.bool().then(|| if rng.bool() { 1.0 } else { -1.0 }),
            settle_seconds: 0.1 + 0.3 * rng.f32(),
        }
    }
}
