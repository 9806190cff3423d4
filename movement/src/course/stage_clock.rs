//! Times single stages. It only watches the step, so it is no part of a player's state.

use tinyvec::ArrayVec;

use super::contact::Contact;
use super::zone::LEAST_SECONDS;
use crate::state::MAX_TOUCHING;
use crate::tick::Tick;
use crate::{Action, Event, Mover, Step, Zone, ZoneKind};

/// A zone that a tick touched, with the moments from 0 to 1 through the tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct ZoneTouch {
    trigger: u16,
    enter: f32,
    leave: Option<f32>,
}

pub(crate) type ZoneTouches = ArrayVec<[ZoneTouch; 2 * MAX_TOUCHING]>;

impl Tick<'_> {
    /// Call it once the path has been followed.
    pub(super) fn note_zone_touches(&mut self, contacts: &[Contact], was_touching: &[u16]) {
        let path_end = contacts.iter().find(|it| it.ends_path && it.passes).map_or(1.0, |it| it.enter);
        // Ducking can leave a zone without moving, and then there is no contact with it.
        let unmoved = was_touching.iter().filter(|&&trigger| contacts.iter().all(|it| it.trigger != trigger));
        let reached = contacts.iter().filter(|it| it.passes && it.enter <= path_end);
        let spans =
            unmoved.map(|&it| (it, 0.0, 0.0)).chain(reached.map(|it| (it.trigger, it.enter, it.leave)));
        for (trigger, enter, leave) in spans {
            if self.world.zone_info(trigger).is_some() {
                let leave =
                    (!self.state.touching.contains(&trigger)).then(|| crate::math::min(leave, path_end));
                self.scratch.zone_touches.try_push(ZoneTouch { trigger, enter, leave });
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StageTime {
    pub track: u8,
    pub stage: u8,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug)]
struct Attempt {
    track: u8,
    stage: u8,
    /// As in [`crate::Timer`].
    ticks: u32,
    start_fraction: f32,
    is_new: bool,
}

/// A stage runs from leaving its zone, or the start, to entering the next stage's zone, or the end.
#[derive(Clone, Copy, Debug, Default)]
pub struct StageClock {
    attempt: Option<Attempt>,
    /// Something typed has moved the player since they last began afresh.
    is_tainted: bool,
}

impl StageClock {
    pub fn is_running(&self) -> bool {
        self.attempt.is_some()
    }

    /// Whether the last tick started it.
    pub fn has_just_started(&self) -> bool {
        self.attempt.is_some_and(|attempt| attempt.is_new)
    }

    /// For an order, or a lost connection.
    pub fn interrupt(&mut self) {
        *self = Self { attempt: None, is_tainted: true };
    }

    /// Call it after every step, with the mover that made it. Gives the stage that the step completed.
    #[inline]
    pub fn watch(&mut self, step: &Step, mover: &Mover) -> Option<StageTime> {
        let Step { after, command, events, .. } = *step;
        if command.action != Action::None {
            self.follow_action(step);
        }
        // A run that does not count may pause anywhere, which is slow motion.
        if after.noclip || after.timer.paused && !after.timer.counts() {
            self.interrupt();
        }
        self.is_tainted &= after.noclip || after.timer.paused || after.is_practising();
        if let Some(attempt) = &mut self.attempt {
            (attempt.ticks, attempt.is_new) =
                (attempt.ticks.saturating_add(u32::from(!after.timer.paused)), false);
        }
        if after.style.facing_ticks > 0 && after.breaks_style(step.rules) {
            self.attempt = None;
        }
        let touches = mover.zone_touches();
        if self.is_tainted || touches.is_empty() && events.is_empty() {
            return None;
        }
        let time = self.end_at(step, touches);
        // The map has sent the player back to the start, or to another track.
        self.attempt.take_if(|it| after.timer.track != it.track || after.timer.stage < it.stage);
        self.start_from(step, touches);
        time
    }

    fn follow_action(&mut self, step: &Step) {
        let is_refused = step.events.iter().any(|event| matches!(event, Event::Refused { .. }));
        match step.command.action {
            _ if is_refused => {}
            Action::Restart | Action::Track(_) | Action::Stage(_) => *self = Self::default(),
            // Where a map has logic, going back leaves the doors as they are, however they were opened.
            Action::RestartStage => {
                *self = Self { attempt: None, is_tainted: self.is_tainted && step.world.has_logic() }
            }
            Action::GoToEnd | Action::Teleport | Action::Undo => self.interrupt(),
            _ => {}
        }
    }

    fn end_at(&mut self, Step { world, rules, .. }: &Step, touches: &[ZoneTouch]) -> Option<StageTime> {
        let Attempt { track, stage, ticks, start_fraction, .. } = self.attempt?;
        let (zone, touch) = touches.iter().find_map(|touch| {
            let zone = world.zone_info(touch.trigger)?.zone;
            let matters = match zone.kind {
                ZoneKind::Stage => zone.number > 1,
                kind => kind != ZoneKind::Checkpoint,
            };
            (matters && zone.track == track).then_some((zone, touch))
        })?;
        self.attempt = None;
        let stages = world.zones_of(ZoneKind::Stage, track).map(|info| info.zone.number);
        let is_goal = match stages.filter(|&number| number > stage).min() {
            Some(next) => (zone.kind, zone.number) == (ZoneKind::Stage, next),
            None => zone.kind == ZoneKind::End,
        };
        let ticks = f64::from(ticks) + f64::from(touch.enter) - f64::from(start_fraction);
        let seconds = ticks * f64::from(rules.tick_ns) / 1e9;
        (is_goal && seconds >= LEAST_SECONDS).then_some(StageTime { track, stage, seconds })
    }

    fn start_from(&mut self, Step { world, after, events, .. }: &Step, touches: &[ZoneTouch]) {
        let (timer, track) = (after.timer, after.timer.track);
        if events.iter().any(|event| matches!(event, Event::TimerStart { .. })) {
            let first =
                Attempt { track, stage: 1, ticks: 0, start_fraction: timer.start_fraction, is_new: true };
            self.attempt = (timer.counts() && world.last_stage(track) > 1).then_some(first);
        }
        let stages = touches.iter().filter_map(|touch| match world.zone_info(touch.trigger)?.zone {
            Zone { kind: ZoneKind::Stage, track: own, number: stage @ 2.. } if own == track => {
                Some((stage, touch.leave.unwrap_or(f32::MAX)))
            }
            _ => None,
        });
        // A stage may have several zones, and begins when the box is clear of them all.
        if let Some((stage, start_fraction)) = stages.max_by(|a, b| a.1.total_cmp(&b.1)) {
            let has_left = start_fraction <= 1.0 && stage <= timer.stage;
            self.attempt =
                has_left.then_some(Attempt { track, stage, ticks: 0, start_fraction, is_new: true });
        }
    }
}
