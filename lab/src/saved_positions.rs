//! Saved locations and earlier checkpoints, which a server would keep for the player.

use surfd_movement::{Checkpoint, Event, Order, Refusal, State};
use surfd_server::commands::player_command_name;

/// A command that becomes an order.
#[derive(Clone, Copy)]
pub enum LoadCommand {
    /// A saved location, counting from 1; or the latest.
    Location(Option<usize>),
    Previous,
    Next,
}

impl LoadCommand {
    pub fn from_name(text: &str) -> Option<Self> {
        let words = Vec::from_iter(text.split_whitespace());
        match (player_command_name(words.first()?)?, &words[1..]) {
            ("loadloc", []) => Some(Self::Location(None)),
            ("loadloc", [number]) => Some(Self::Location(Some(number.parse().ok()?))),
            ("prev", []) => Some(Self::Previous),
            ("next", []) => Some(Self::Next),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct SavedPositions {
    locations: Vec<State>,
    checkpoints: Vec<Checkpoint>,
    current: usize,
}

impl SavedPositions {
    /// Past this many, the older half of the saved locations is forgotten.
    const MAX_LOCATIONS: usize = 65_536;

    /// Call it after every step.
    pub fn note(&mut self, events: &[Event], state: &State) {
        for event in events {
            match event {
                Event::TimerStart { .. } => self.checkpoints.clear(),
                Event::CheckpointSet => {
                    self.current = self.checkpoints.len();
                    self.checkpoints.extend(state.checkpoint());
                }
                Event::LocationSaved => {
                    if self.locations.len() == Self::MAX_LOCATIONS {
                        self.locations.drain(..Self::MAX_LOCATIONS / 2);
                    }
                    self.locations.push(*state);
                }
                _ => {}
            }
        }
    }

    pub fn order(&mut self, load: LoadCommand, state: &State) -> Result<Order, Refusal> {
        let index = match load {
            LoadCommand::Location(_) if state.is_guarded() => return Err(Refusal::Safeguard),
            LoadCommand::Location(number) => {
                let saved = self.locations.get(number.unwrap_or(self.locations.len()).wrapping_sub(1));
                return saved.map(|saved| Order::Load(Box::new(*saved))).ok_or(Refusal::NoLocation);
            }
            LoadCommand::Previous => self.current.wrapping_sub(1),
            LoadCommand::Next => self.current + 1,
        };
        let checkpoint = *self.checkpoints.get(index).ok_or(Refusal::NoCheckpoint)?;
        self.current = index;
        Ok(Order::Checkpoint(checkpoint))
    }
}
