//! Two straight courses that take about a second, and a pilot who runs them over and over.

use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use glam::DVec3;
use surfd_maps::{Draft, Map};
use surfd_movement::{
    Action, Buttons, Command, Effect, Polyhedron, Rules, Spawn, State, Trigger, Zone, ZoneKind,
};

use crate::game::Settings;
use crate::room::HostedMap;

/// With tick rates of 64, 128 and 100.
pub const MODES: [&str; 3] = ["surf", "kz", "cs16"];
/// Where the end zones begin. The start zones end at 0.
pub const FINISH_X: f32 = 200.0;
/// No pilot reaches 400 units a second, so a better time was helped.
pub const BEST_SECONDS: f64 = (FINISH_X as f64 - 32.0) / 400.0;

pub static MAPS: LazyLock<[Arc<HostedMap>; 2]> = LazyLock::new(|| {
    [("low", 4.0), ("high", 16.0)].map(|(name, step)| Arc::new(HostedMap::new(&map(name, step))))
});

pub fn map(name: &str, step_height: f64) -> Map {
    let across = |from_x, to_x, top| {
        Polyhedron::cuboid(DVec3::new(from_x, -2048.0, -64.0), DVec3::new(to_x, 2048.0, top)).unwrap()
    };
    let mut draft = Draft::new(name);
    draft.add_solid(across(-2048.0, 8192.0, 0.0));
    draft.add_solid(across(80.0, 120.0, step_height));
    let end = f64::from(FINISH_X);
    for (kind, number, from_x, to_x) in [
        (ZoneKind::Start, 0, -96.0, 0.0),
        (ZoneKind::Checkpoint, 1, 100.0, 110.0),
        (ZoneKind::End, 0, end, end + 64.0),
    ] {
        let effect = Effect::Zone(Zone { kind, track: 0, number });
        draft.add_trigger(Trigger::new(vec![across(from_x, to_x, 256.0).volume()], effect));
    }
    draft.add_spawn(Spawn { position: [-48.0, 0.0, 1.0].into(), yaw: 0 });
    draft.bake().unwrap()
}

pub fn settings(rng: &mut Rng) -> Settings {
    let (mode, gravity) = (rng.choice(MODES).unwrap(), rng.choice([800.0, 700.0]).unwrap());
    let rules = |mode| {
        let mut rules = Rules::preset(mode).unwrap();
        rules.set("sv_gravity", gravity).unwrap();
        rules
    };
    let others = MODES.into_iter().filter(|other| *other != mode).map(|other| (other.into(), rules(other)));
    let mut settings = Settings { other_modes: others.collect(), ..Settings::new(mode, rules(mode), 16) };
    // Most faults are too short to cause a fill at the default.
    if gravity == 800.0 || mode != MODES[0] {
        settings.server.max_lateness = surfd_protocol::WINDOW;
    }
    settings
}

pub struct Pilot {
    rng: Rng,
    /// Seconds until the next restart.
    patience: f32,
    has_arrived: bool,
    is_retired: bool,
    /// Also jumps, pauses, and uses checkpoints.
    pub is_playful: bool,
}

impl Pilot {
    pub fn new(rng: Rng) -> Self {
        Self { rng, patience: 0.0, has_arrived: false, is_retired: false, is_playful: true }
    }

    /// Goes back to the start, and stays there.
    pub fn retire(&mut self) {
        self.is_retired = true;
    }

    pub fn decide(&mut self, rules: &Rules, state: &State) -> Command {
        if self.is_retired {
            return Command { action: Action::Restart, yaw: self.rng.u16(..), ..Command::default() };
        }
        self.patience -= rules.tick_seconds();
        if state.position.x > FINISH_X && !std::mem::replace(&mut self.has_arrived, true) {
            self.patience = 0.2 + 1.5 * self.rng.f32();
        }
        if self.patience <= 0.0 {
            (self.patience, self.has_arrived) = (2.5, false);
            return Command { action: Action::Restart, ..Command::default() };
        }
        // No command is like the one before, so that every fill shows.
        let yaw = self.rng.i16(-1500..1500).cast_unsigned().wrapping_sub(state.yaw_offset);
        let forward = if self.has_arrived { 0 } else { Command::KEY_SPEED };
        let running = Command { buttons: Buttons::FORWARD, forward, yaw, ..Command::default() };
        match self.rng.u32(..1000) {
            _ if !self.is_playful => running,
            0..8 => Command { buttons: Buttons::FORWARD | Buttons::JUMP, ..running },
            8..16 => Command { action: Action::Checkpoint, ..running },
            16..20 => Command { action: Action::SaveLocation, ..running },
            20 => Command { action: Action::Teleport, ..running },
            21 => Command { action: Action::Pause, ..running },
            22..60 if state.timer.paused => Command { action: Action::Pause, ..running },
            _ => running,
        }
    }
}
