//! Undoes what the map did to a player on their way to the start, so that every run begins alike.

use super::change::Pending;
use super::contact::Contact;
use super::map_state::MapState;
use crate::tick::Tick;
use crate::{Buttons, Change, Moment, Reaction};

impl Tick<'_> {
    /// For a player who has come to a start. Triggers that they are in act again, as they would after a restart.
    pub(super) fn forget_the_way_here(&mut self, contacts: &[Contact]) {
        let (world, rules, state) = (self.world, self.rules, &mut *self.state);
        // What a player falls through from the spawn is part of a restart.
        if !state.prestrafe.has_landed && state.timer.stage == 0 {
            return;
        }
        (state.switches, state.labels, state.damage) = (0, [0; 2], 0);
        (state.gravity_scale, state.time_scale) = (1.0, 1.0);
        state.map = MapState::START;
        self.pending = Pending { has_rearranged: world.has_map_state, ..Pending::default() };
        // Boosters go on resting, or the start's edge would be a way to fire one twice.
        state.running.retain(|running| {
            let reaction = running.reaction(world);
            reaction.only_boosts() && running.has_lasted(rules, reaction.last_delay_ms())
        });
        let fresh = *state;
        for contact in contacts.iter().filter(|it| it.ends_inside && fresh.touching.contains(&it.trigger)) {
            if world.triggers.items[usize::from(contact.trigger)].wiring.admits(&fresh) {
                self.react_where(contact.trigger, |it| it.moment == Moment::Enter && !it.only_boosts());
            }
        }
    }

    /// In a start, gravity and the speed factor are normal unless a trigger is at work on them.
    pub(super) fn shed_factors(&mut self) {
        let (gravity, time) = (self.state.gravity_scale, self.state.time_scale);
        if gravity != 1.0 && !self.is_kept_up(Change::Gravity(gravity)) {
            self.state.gravity_scale = 1.0;
        }
        if time != 1.0 && !self.is_kept_up(Change::TimeScale(time)) {
            (self.state.time_scale, self.state.map.barred) = (1.0, Buttons::empty());
        }
    }

    /// By a trigger that the player is in, or by a booster that has yet to undo it.
    fn is_kept_up(&self, change: Change) -> bool {
        let (world, state) = (self.world, &*self.state);
        let touched = state.touching.iter().filter_map(|&at| world.triggers.items.get(usize::from(at)));
        let holds = |reaction: &Reaction| reaction.moment != Moment::Leave && reaction.makes(change);
        touched.flat_map(|trigger| &trigger.wiring.reactions).any(holds)
            || state.running.iter().any(|running| {
                let reaction = running.reaction(world);
                reaction.makes(change) && !running.has_lasted(self.rules, reaction.last_delay_ms())
            })
    }
}
