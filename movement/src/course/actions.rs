//! Carries out a player's action, or says why not.

use crate::order::Owed;
use crate::tick::Tick;
use crate::{Action, Event, Refusal, Rules, State, Void, World, ZoneKind};

/// Without these, pausing on every tick would be slow motion, and pausing on landing a sure hop.
const SECONDS_BETWEEN_PAUSES: f32 = 1.0;
const SECONDS_FROM_LANDING_TO_PAUSE: f32 = 0.1;

impl State {
    /// Whether a run could stand still here, or why it would gain by that.
    #[doc(hidden)]
    pub fn check_pause(&self, world: &World, rules: &Rules) -> Result<(), Refusal> {
        if self.timer.paused || !self.timer.counts() {
            return Ok(());
        }
        self.check_foothold(world, rules)?;
        let has_just_landed = self.prestrafe.seconds_on_ground < SECONDS_FROM_LANDING_TO_PAUSE;
        if self.timer.ticks < self.timer.pause_from || has_just_landed && !self.on_ladder {
            return Err(Refusal::TooSoon);
        }
        Ok(())
    }
}

impl Tick<'_> {
    /// The part of a tick that comes before the move. False if it takes the move's place.
    #[inline(never)]
    pub fn perform(&mut self, action: Action) -> bool {
        let teleports = self.state.teleports;
        self.finish_orders();
        if let Err(reason) = self.act(action) {
            self.scratch.events.push(Event::Refused { reason });
        }
        if self.state.timer.paused || self.state.teleports != teleports {
            self.state.displaced |= self.was_displaced;
            return false;
        }
        if self.state.noclip {
            if self.world.has_map_state {
                self.run_map();
                self.continue_reactions();
            }
            self.fly_through_walls();
            return false;
        }
        if self.state.taint.is_some() && !self.state.timer.counts() {
            self.clear_taint();
        }
        self.was_displaced |= std::mem::take(&mut self.state.displaced);
        true
    }

    fn finish_orders(&mut self) {
        let (owed, events) = (std::mem::take(&mut self.state.owed), &mut self.scratch.events);
        if let Some(reason) = self.state.taint.filter(|_| owed.contains(Owed::VOID)) {
            events.push(Event::TimerVoid { reason });
        }
        if owed.contains(Owed::STOP) {
            events.push(Event::TimerStop);
        }
        if owed.contains(Owed::REFUSAL) {
            events.push(Event::Refused { reason: Refusal::OtherRun });
        }
        if owed.contains(Owed::TELEPORT)
            && let Err(reason) = self.act(Action::Teleport)
        {
            self.scratch.events.push(Event::Refused { reason });
        }
    }

    fn act(&mut self, action: Action) -> Result<(), Refusal> {
        use Action::*;
        let action = match action {
            RestartStage if self.state.timer.stage <= 1 => Restart,
            Stage(..=1) => Restart,
            _ => action,
        };
        if matches!(action, Restart | Track(_) | Stage(_) | GoToEnd | Stop | Noclip) {
            self.check_safeguard()?;
        }
        match action {
            None => {}
            Restart => self.restart(),
            Track(track) => self.go_to_track(track)?,
            Stage(number) => self.practise_from(ZoneKind::Stage, number)?,
            GoToEnd => self.practise_from(ZoneKind::End, 0)?,
            RestartStage => self.restart_stage()?,
            Stop | Pause if !self.state.timer.running => return Err(Refusal::NotRunning),
            Stop => self.stop_timer(),
            Pause => self.toggle_pause()?,
            Noclip => self.toggle_noclip()?,
            Checkpoint => self.set_checkpoint()?,
            Teleport => self.teleport_to(self.state.checkpoint.ok_or(Refusal::NoCheckpoint)?)?,
            Undo => self.teleport_to(self.state.undo.ok_or(Refusal::NoUndo)?)?,
            SaveLocation => self.scratch.events.push(Event::LocationSaved),
            SetStart => self.set_start()?,
            ClearStart => {
                self.state.own_start.take();
                self.scratch.events.push(Event::StartCleared);
            }
            Safeguard => {
                self.state.safeguard ^= true;
                self.scratch.events.push(Event::Safeguard { on: self.state.safeguard });
            }
        }
        Ok(())
    }

    pub(super) fn check_safeguard(&self) -> Result<(), Refusal> {
        if self.state.is_guarded() { Err(Refusal::Safeguard) } else { Ok(()) }
    }

    fn toggle_pause(&mut self) -> Result<(), Refusal> {
        self.state.check_pause(self.world, self.rules)?;
        let timer = self.state.timer;
        if timer.paused {
            self.state.timer.pause_from = timer.ticks_after(self.rules, SECONDS_BETWEEN_PAUSES);
        }
        self.state.timer.paused = !timer.paused;
        self.scratch.events.push(if timer.paused { Event::Resumed } else { Event::Paused });
        Ok(())
    }

    fn toggle_noclip(&mut self) -> Result<(), Refusal> {
        if self.state.noclip {
            self.leave_noclip()?;
        } else {
            self.void_run(Void::Noclip);
            if self.state.timer.paused {
                self.toggle_pause()?;
            }
            self.enter_noclip();
        }
        self.scratch.events.push(Event::Noclip { on: self.state.noclip });
        Ok(())
    }
}
