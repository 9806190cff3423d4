//! Sends a player to a start, a stage or an end.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::map_state::MapState;
use super::react::Traits;
use crate::math::max;
use crate::tick::Tick;
use crate::{Action, Buttons, Change, Event, Refusal, Spawn, State, Void, ZoneKind};

/// Longer than friction takes to stop the fastest player.
const STOPPING_SECONDS: f32 = 2.0;

/// How things stood when a run reached its stage. Going back restores it, so nothing is carried back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StageEntry {
    pub trigger: u16,
    /// The timer's ticks by which the player could have stopped and walked to the stage's entrance.
    pub ready_at: u32,
    pub passed: u64,
    pub switches: u128,
    pub traits: Traits,
}

impl Tick<'_> {
    /// Starts afresh at the start of the current track.
    pub fn restart(&mut self) {
        if self.go_to_track(self.state.timer.track).is_err() {
            self.begin_afresh(0, self.world.start());
        }
    }

    pub(super) fn go_to_track(&mut self, track: u8) -> Result<(), Refusal> {
        let start = match self.state.own_start {
            Some((own_track, start)) if own_track == track => start,
            _ if track == 0 => self.world.start(),
            _ => self.arrival(ZoneKind::Start, track, 0)?,
        };
        self.begin_afresh(track, start);
        Ok(())
    }

    /// To a later stage or the end of the current track, without a run.
    pub(super) fn practise_from(&mut self, kind: ZoneKind, stage: u8) -> Result<(), Refusal> {
        let track = self.state.timer.track;
        self.begin_afresh(track, self.arrival(kind, track, stage)?);
        (self.state.timer.stage, self.state.taint) = (stage, Some(Void::Practice));
        Ok(())
    }

    pub(super) fn note_stage_entry(&mut self, trigger: u16) {
        let Some(entrance) = self.world.zone_info(trigger).and_then(|info| info.entrance) else { return };
        let (feet, state) = (entrance.arrival().position, &*self.state);
        let is_undone = |change: &Change| !self.world.has_logic() || change.reaches_player(self.world);
        if self.sees(feet) && !state.awaits(self.world, self.rules, is_undone) {
            let walk = feet.distance(state.position) / max(1.0, self.rules.speed_limit() / 2.0);
            self.state.stage_entry = Some(StageEntry {
                trigger,
                ready_at: state.timer.ticks_after(self.rules, STOPPING_SECONDS + walk),
                passed: state.timer.passed,
                switches: state.switches,
                traits: Traits::of(state),
            });
        }
    }

    /// For a stage after the first.
    pub(super) fn restart_stage(&mut self) -> Result<(), Refusal> {
        let State { timer, stage_entry, .. } = *self.state;
        if timer.paused {
            return Err(Refusal::Paused);
        }
        let entry = stage_entry.filter(|entry| timer.ticks >= entry.ready_at || !timer.counts());
        let arrival = match entry.and_then(|entry| self.world.zone_info(entry.trigger)?.entrance) {
            Some(entrance) => entrance.arrival(),
            None => {
                let arrival = self.arrival(ZoneKind::Stage, timer.track, timer.stage)?;
                if timer.counts() {
                    return Err(Refusal::StageTooNew);
                }
                self.state.taint = self.state.taint.or(Some(Void::Practice));
                arrival
            }
        };
        self.drop_delayed_changes_to_player();
        let State { switches, running, map, .. } = *self.state;
        self.state.forget_the_map();
        self.state.switches = entry.map_or(0, |entry| entry.switches);
        // Switches alone cannot put doors, counters and timers back, so these stay, as after a fall into a teleport.
        if self.world.has_logic() {
            (self.state.switches, self.state.running) = (switches, running);
            self.state.map = MapState { friction: None, barred: Buttons::empty(), slide: None, ..map };
        }
        if let Some(entry) = entry {
            entry.traits.restore(self.state);
            let required = self.required_checkpoints();
            self.state.timer.passed = entry.passed & required | timer.passed & !required;
        }
        self.arrive(arrival, false);
        Ok(())
    }

    pub(super) fn set_start(&mut self) -> Result<(), Refusal> {
        let track = self.start_underfoot().ok_or(Refusal::NotAtStart)?.zone.track;
        self.state.own_start = Some((track, self.place_here()));
        self.scratch.events.push(Event::StartSet);
        Ok(())
    }

    fn arrival(&self, kind: ZoneKind, track: u8, stage: u8) -> Result<Spawn, Refusal> {
        let entrance =
            self.world.entrance(kind, track, stage).filter(|_| track.max(stage) <= Action::MAX_NUMBER);
        entrance.map(|entrance| entrance.arrival()).ok_or(Refusal::NoSuchPlace)
    }

    fn begin_afresh(&mut self, track: u8, start: Spawn) {
        self.stop_timer();
        let old = *self.state;
        *self.state = State { checkpoint: old.checkpoint, ..State::new(old.position, Vec3::ZERO, false) }
            .for_player(&old);
        self.state.timer.track = track;
        self.arrive(start, false);
    }

    /// Puts the player somewhere at rest.
    pub(super) fn arrive(&mut self, place: Spawn, ducked: bool) {
        let (from, state) = (self.state.position, &mut *self.state);
        (state.velocity, state.base_velocity, state.pushed) = (Vec3::ZERO, Vec3::ZERO, false);
        (state.ducked, state.duck_amount, state.ducking_ns) = (ducked, f32::from(ducked), None);
        state.prestrafe = Default::default();
        state.place(self.world, self.rules, place.position);
        (self.boost, self.pending.velocity, self.pending.teleport) = (Vec3::ZERO, None, None);
        self.face(place.yaw);
        self.scratch.events.push(Event::Teleport { from, to: self.state.position });
    }

    pub(super) fn place_here(&self) -> Spawn {
        Spawn {
            position: self.state.position,
            yaw: self.input.command_yaw.wrapping_add(self.state.yaw_offset),
        }
    }
}
