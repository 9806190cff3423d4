//! A player on a baked map.

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Buttons, Command, Event, Mover, Rules, State, World};

pub const IDLE: Buttons = Buttons::empty();

pub struct Player {
    pub world: World,
    pub rules: Rules,
    pub state: State,
    pub events: Vec<Event>,
    mover: Mover,
}

impl Player {
    /// At 64 ticks a second, facing along x.
    pub fn new(map: &Map, feet: impl Into<Vec3>) -> Self {
        let (world, rules) = (map.to_world(), crate::support::rules());
        let state = State::new(feet.into(), Vec3::ZERO, false);
        Self { world, rules, state, events: Vec::new(), mover: Mover::new() }
    }

    pub fn obey(&mut self, command: Command) -> State {
        self.events.extend(self.mover.step(&self.world, &self.rules, &mut self.state, &command));
        self.state
    }

    pub fn run(&mut self, ticks: usize, buttons: Buttons) -> State {
        let forward = if buttons.contains(Buttons::FORWARD) { Command::KEY_SPEED } else { 0 };
        (0..ticks).for_each(|_| _ = self.obey(Command { buttons, forward, ..Command::default() }));
        self.state
    }

    /// The number of ticks that it took, if it was within ten seconds.
    pub fn until(&mut self, buttons: Buttons, is_done: impl Fn(&State) -> bool) -> Option<usize> {
        (1..=640).find(|_| is_done(&self.run(1, buttons)))
    }

    /// Moves the player and leaves all else as it is.
    pub fn put(&mut self, feet: impl Into<Vec3>) -> &mut Self {
        (self.state.position, self.state.velocity, self.state.on_ground) = (feet.into(), Vec3::ZERO, false);
        self
    }
}
