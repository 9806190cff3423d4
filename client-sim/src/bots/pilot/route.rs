//! A replay, made ready for bots.

use glam::Vec3;
use surfd_maps::{Way, Waypoint};
use surfd_movement::{Action, Command, Event, Mover, Revision, Rules, State, World};
use surfd_protocol::replay::{Replay, Step};

/// In units, between the waypoints of a line.
const WAYPOINT_SPACING: f32 = 256.0;
/// A replay ends on the tick of its finish, which under another revision may come a little later.
const SPARE_TICKS: usize = 32;

pub struct Route {
    rules: Rules,
    /// The commands repeat the run from a restart, the only state that a bot can put itself in.
    is_repeatable: bool,
    pub commands: Vec<Command>,
    /// The run sets its own, which a bot's must not replace.
    pub has_checkpoints: bool,
    /// After each tick, with the count of teleports.
    pub places: Vec<(Vec3, u8)>,
}

impl Route {
    pub fn new(replay: &Replay, world: &World) -> Self {
        let rules = replay.header.rules.clone();
        let places = play(world, &rules, replay.start, replay.steps());
        let commands = replay
            .steps()
            .filter_map(|step| if let Step::Command(command) = step { Some(command) } else { None });
        let mut commands: Vec<Command> = commands.collect();
        commands
            .iter_mut()
            .take(1)
            .for_each(|first| first.action = Action::Track(replay.header.label.outcome.track));
        let own = Self::from_restart(world, &rules, commands);
        Self { is_repeatable: own.follows(&places), places, ..own }
    }

    /// The first command must restart the player.
    pub fn from_restart(world: &World, rules: &Rules, commands: Vec<Command>) -> Self {
        let places =
            play(world, rules, State::spawn(world, rules, 0), commands.iter().copied().map(Step::Command));
        let has_checkpoints = commands.iter().any(|command| command.action == Action::Checkpoint);
        Self { rules: rules.clone(), is_repeatable: true, commands, has_checkpoints, places }
    }

    /// A route of an older revision under the newest, which servers run, if it is unchanged or still ranks.
    pub fn under_newest(&self, world: &World) -> Option<Self> {
        if !self.is_repeatable || self.rules.revision == Revision::NEWEST {
            return None;
        }
        let mut rules = self.rules.clone();
        rules.revision = Revision::NEWEST;
        let newest = Self::from_restart(world, &rules, self.commands.clone());
        if newest.follows(&self.places) {
            return Some(newest);
        }
        let Action::Track(own) = self.commands.first()?.action else { return None };
        let last = Command { action: Action::None, ..*self.commands.last()? };
        let mut commands = [&self.commands[..], &[last; SPARE_TICKS]].concat();
        let (mut mover, mut state) = (Mover::new(), State::spawn(world, &rules, 0));
        let finish = commands.iter().position(|command| {
            let events = mover.step(world, &rules, &mut state, command);
            events
                .iter()
                .any(|event| matches!(*event, Event::TimerFinish { ranked: true, track, .. } if track == own))
        })?;
        commands.truncate(finish + 1);
        Some(Self::from_restart(world, &rules, commands))
    }

    fn follows(&self, places: &[(Vec3, u8)]) -> bool {
        !places.is_empty() && self.places.iter().map(|place| place.0).eq(places.iter().map(|place| place.0))
    }

    /// Clients of a server that keeps the rampbug fix to itself are told of none, and play on.
    pub fn suits(&self, rules: &Rules) -> bool {
        let mut own = self.rules.clone();
        own.fix = rules.fix;
        self.is_repeatable && own == *rules
    }

    /// A line to steer along where the commands do not suit, cut at each teleport.
    pub fn legs(&self) -> impl Iterator<Item = Vec<Waypoint>> {
        let legs = self.places.chunk_by(|a, b| a.1 == b.1).map(|places| {
            let mut leg: Vec<Vec3> = places.iter().map(|place| place.0).collect();
            leg.dedup_by(|next, kept| next.distance(*kept) < WAYPOINT_SPACING);
            leg.into_iter()
                .map(|position| Waypoint { position, leeway: 16.0, way: Way::Surf })
                .collect::<Vec<_>>()
        });
        legs.filter(|leg| leg.len() >= 2)
    }
}

fn play(
    world: &World,
    rules: &Rules,
    mut state: State,
    steps: impl Iterator<Item = Step>,
) -> Vec<(Vec3, u8)> {
    let (mut mover, mut places) = (Mover::new(), Vec::new());
    for step in steps {
        match step {
            Step::Order(order) => order.apply(world, rules, &mut state),
            Step::Command(command) => {
                mover.step(world, rules, &mut state, &command);
                places.push((state.position, state.teleports));
            }
        }
    }
    places
}
