//! Makes the changes that outputs ask for.

use glam::Vec3;

use crate::tick::Tick;
use crate::{Change, Teleport};

const HEALTH: u8 = 100;

/// What a tick's changes leave until all have been made. In the games, outputs come after a trigger's own effect.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pending {
    /// Factors on the velocity, and what is then added.
    pub velocity: Option<(Vec3, Vec3)>,
    pub teleport: Option<Teleport>,
    /// A brush has been put somewhere else, without moving there.
    pub has_rearranged: bool,
    pub routines_run: u16,
    /// The changes come of a reaction that the player has teleported away from.
    pub is_left_behind: bool,
}

impl Tick<'_> {
    pub fn change(&mut self, change: Change) {
        let state = &mut *self.state;
        match change {
            _ if self.pending.is_left_behind && !change.is_on_map() => {}
            Change::Boost(velocity) => self.boost = velocity,
            Change::Gravity(factor) => state.gravity_scale = factor,
            Change::TimeScale(factor) => state.time_scale = factor,
            Change::Label(label, value) => state.labels[label as usize] = value,
            Change::Enable(owner) if owner.is_on(state.switches) => {}
            Change::Disable(owner) if !owner.is_on(state.switches) => {}
            Change::Enable(owner) | Change::Disable(owner) | Change::Toggle(owner) => {
                state.switches ^= owner.bit();
            }
            Change::Damage(_) if state.damage >= HEALTH => {}
            Change::Damage(amount) => state.damage = state.damage.saturating_add_signed(amount),
            Change::Friction(factor) => state.map.friction = Some(factor).filter(|&it| it != 1.0),
            Change::Bar(keys) => state.map.barred = keys,
            Change::Slide(slide) => state.map.slide = slide,
            Change::Velocity { keep, add } => {
                let (kept, added) = self.pending.velocity.unwrap_or((Vec3::ONE, Vec3::ZERO));
                self.pending.velocity = Some((kept * keep, added * keep + add));
            }
            Change::Catapult { target, speed, arc } => {
                if let Some(add) = self.throw_at(target, speed, arc) {
                    self.pending.velocity = Some((Vec3::ZERO, add));
                }
            }
            Change::Teleport(teleport) => self.pending.teleport = Some(teleport),
            Change::Run(routine) => self.run_routine(routine),
            Change::Cancel(routine) => self.cancel_routine(routine),
            Change::Assign { to, operation, operand } => self.assign(to, operation, operand),
            Change::Pick { first, count, used } => self.pick(first, count, used),
        }
    }

    pub(super) fn is_dead(&self) -> bool {
        self.state.damage >= HEALTH
    }

    /// Finishes what the tick's changes began. `switches` is as it was before them.
    pub fn settle_changes(&mut self, switches: u128) {
        if self.state.noclip {
            return;
        }
        if self.is_dead() {
            return self.restart();
        }
        if let Some(teleport) = self.pending.teleport {
            self.leave_all();
            self.pending.teleport = None;
            self.teleport(&teleport, None);
        }
        if let Some((keep, add)) = self.pending.velocity.take() {
            self.launch(self.state.velocity * keep + add);
            self.limit_velocity();
        }
        if self.boost != Vec3::ZERO {
            self.state.velocity += std::mem::take(&mut self.boost) * (1.0 + self.dt / 2.0);
        }
        if self.state.switches != switches || std::mem::take(&mut self.pending.has_rearranged) {
            // The floor may have gone, or a wall have come where the player is.
            self.state.displaced = true;
            if self.is_solid(self.state.stance(), self.state.position) {
                self.state.place(self.world, self.rules, self.state.position);
            }
        }
    }
}
