//! Runs a replay again.

use surfd_movement::{Event, Mover, StageClock, StageTime, Void, World, ZoneKind};

use super::{Frame, Outcome, Path, Replay, Step};

/// The time at which a run reached a stage or a checkpoint zone.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Split {
    pub kind: ZoneKind,
    pub number: u8,
    pub seconds: f64,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playback {
    pub outcome: Outcome,
    pub splits: Vec<Split>,
    pub path: Path,
}

/// How a replay fails to prove its time.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    #[error("the map has other zones than the replay")]
    OtherZones,
    #[error("the run's start is not in it")]
    Start,
    #[error("the run does not finish")]
    Unfinished,
    #[error("the run does not count. {0}")]
    Void(Void),
    #[error(
        "it claims {} s on track {} with {} teleports, but gives {} s on track {} with {}",
        claimed.seconds, claimed.track, claimed.teleports, actual.seconds, actual.track, actual.teleports
    )]
    Outcome { claimed: Outcome, actual: Outcome },
    #[error("it goes on after the finish")]
    Overrun,
    #[error("it claims stage {claimed}, but is of stage {actual}")]
    Stage { claimed: u8, actual: u8 },
}

impl Replay {
    /// Succeeds only for a ranked run that starts in the replay and ends with it, with the label's time to the bit.
    pub fn simulate(&self, world: &World) -> Result<Playback, Mismatch> {
        self.simulate_watched(world, |_| {})
    }

    /// The same, and shows `watch` each tick of the run.
    #[doc(hidden)]
    pub fn simulate_watched(
        &self,
        world: &World,
        mut watch: impl FnMut(&surfd_movement::Step),
    ) -> Result<Playback, Mismatch> {
        if !world.zones().map(|(_, trigger)| trigger).eq(self.header.zones.iter()) {
            return Err(Mismatch::OtherZones);
        }
        let (rules, claimed, mut steps) = (&self.header.rules, self.header.label.outcome, self.steps());
        let (mut mover, mut state, mut splits) = (Mover::new(), self.start, Vec::new());
        let mut path = Path { tick_ns: rules.tick_ns, frames: Vec::new() };
        let (mut has_started, mut stage_clock) = (false, StageClock::default());
        while let Some(step) = steps.next() {
            let command = match step {
                Step::Command(command) => command,
                Step::Order(order) => {
                    order.apply(world, rules, &mut state);
                    stage_clock.interrupt();
                    continue;
                }
            };
            let before = &{ state };
            mover.step(world, rules, &mut state, &command);
            let events = mover.events();
            let tick =
                surfd_movement::Step { world, rules, before, command: &command, after: &state, events };
            if events.iter().any(|event| matches!(event, Event::TimerStart { .. })) {
                path.frames.clear();
                splits.clear();
                has_started = true;
            }
            if !state.timer.paused {
                path.frames.push(Frame::new(&state, &command));
                if has_started || self.stage.is_some() {
                    watch(&tick);
                }
            }
            let mut conclude = |actual: Outcome| match actual == claimed {
                false => Err(Mismatch::Outcome { claimed, actual }),
                true if steps.next().is_some() => Err(Mismatch::Overrun),
                true => Ok(actual),
            };
            if let Some(wanted) = self.stage {
                let Some(StageTime { track, stage, seconds }) = stage_clock.watch(&tick, &mover) else {
                    continue;
                };
                if stage != wanted {
                    return Err(Mismatch::Stage { claimed: wanted, actual: stage });
                }
                return Ok(Playback {
                    outcome: conclude(Outcome { seconds, track, teleports: 0 })?,
                    splits,
                    path,
                });
            }
            for event in events {
                match *event {
                    Event::Stage { number, seconds } => {
                        splits.push(Split { kind: ZoneKind::Stage, number, seconds })
                    }
                    Event::Split { number, seconds } => {
                        splits.push(Split { kind: ZoneKind::Checkpoint, number, seconds })
                    }
                    Event::TimerFinish { .. } if !has_started => return Err(Mismatch::Start),
                    Event::TimerFinish { reason: Some(reason), .. } => return Err(Mismatch::Void(reason)),
                    Event::TimerFinish { seconds, track, teleports, .. } => {
                        return Ok(Playback {
                            outcome: conclude(Outcome { seconds, track, teleports })?,
                            splits,
                            path,
                        });
                    }
                    _ => {}
                }
            }
        }
        Err(Mismatch::Unfinished)
    }
}
