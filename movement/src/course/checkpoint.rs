//! kz checkpoints: places where a player stood, to teleport back to.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::react::Traits;
use crate::collision::obstacles::Obstacles;
use crate::tick::Tick;
use crate::{Event, Refusal, Rules, Spawn, State, Surface, Void, World};

/// A place on the ground or on a ladder, and the run in which it was set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(crate) place: Spawn,
    pub(crate) ducked: bool,
    /// The ladder's normal, in 127ths: enough to find the ladder again.
    pub(crate) ladder: Option<[i8; 3]>,
    pub(crate) traits: Traits,
    /// As bytes, which take less room at worst.
    pub(crate) run: [u8; 4],
}

impl Checkpoint {
    /// The feet.
    #[doc(hidden)]
    pub fn position(&self) -> Vec3 {
        self.place.position
    }

    pub(crate) fn is_valid(&self) -> bool {
        World::holds(self.place.position) && self.traits.is_valid()
    }

    /// Only its own run, or none that counts, can use it.
    pub(crate) fn suits(&self, state: &State) -> bool {
        self.run == state.runs.to_le_bytes() || !state.timer.counts()
    }
}

impl State {
    /// Whether the player could stay where they are.
    pub(super) fn check_foothold(&self, world: &World, rules: &Rules) -> Result<(), Refusal> {
        if !(self.on_ground || self.on_ladder) || self.is_climbing_ledge() {
            return Err(Refusal::InAir);
        }
        let is_sinking = self.on_ground && self.ground_surface.contains(Surface::SINKING);
        // Source's bhop blocks are delayed outputs that rename the player.
        let is_riding = self.ground_brush().is_some_and(|it| Obstacles::of(world, self, None).is_moving(it));
        if is_sinking || is_riding || self.awaits(world, rules, |change| change.reaches_player(world)) {
            return Err(Refusal::Unsteady);
        }
        Ok(())
    }
}

impl Tick<'_> {
    pub(super) fn checkpoint_here(&self) -> Result<Checkpoint, Refusal> {
        self.state.check_foothold(self.world, self.rules)?;
        let state = &*self.state;
        Ok(Checkpoint {
            place: self.place_here(),
            ducked: state.ducked,
            ladder: state.on_ladder.then(|| (state.ladder_normal * 127.0).to_array().map(|part| part as i8)),
            traits: Traits::of(state),
            run: state.runs.to_le_bytes(),
        })
    }

    /// The map's switches stay as they are, like doors in a shared world. All that the map has done to the
    /// player goes back to what it was there.
    pub(super) fn teleport_to(&mut self, checkpoint: Checkpoint) -> Result<(), Refusal> {
        if self.state.timer.paused {
            return Err(Refusal::Paused);
        }
        if !self.rules.timer.ranks_teleports {
            self.check_safeguard()?;
            self.void_run(Void::Teleported);
        }
        self.state.undo = self.checkpoint_here().ok();
        let switches = self.state.switches;
        self.leave_all();
        self.drop_delayed_changes_to_player();
        let state = &mut *self.state;
        checkpoint.traits.restore(state);
        state.taint = state.taint.or(Some(Void::Teleported));
        state.timer.teleports = state.timer.teleports.saturating_add(state.timer.running.into());
        self.arrive(checkpoint.place, checkpoint.ducked);
        if let Some(normal) = checkpoint.ladder {
            self.state.ladder_normal = Vec3::from(normal.map(f32::from)).normalize_or_zero();
            self.state.on_ladder = true;
        }
        self.settle_changes(switches);
        Ok(())
    }

    pub(super) fn set_checkpoint(&mut self) -> Result<(), Refusal> {
        self.state.checkpoint = Some(self.checkpoint_here()?);
        self.scratch.events.push(Event::CheckpointSet);
        Ok(())
    }
}
