//! Runs a replay again.

use surfd_movement::{Event, Mover, Void, World, ZoneKind};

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
}

impl Replay {
    /// Succeeds only for a ranked run that starts in the replay and ends with it, with the label's time to the bit.
    pub fn simulate(&self, world: &World) -> Result<Playback, Mismatch> {
        if !world.zones().map(|(_, trigger)| trigger).eq(self.header.zones.iter()) {
            return Err(Mismatch::OtherZones);
        }
        let (rules, claimed, mut steps) = (&self.header.rules, self.header.label.outcome, self.steps());
        let (mut mover, mut state, mut splits) = (Mover::new(), self.start, Vec::new());
        let mut path = Path { tick_ns: rules.tick_ns, frames: Vec::new() };
        let mut has_started = false;
        while let Some(step) = steps.next() {
            let command = match step {
                Step::Command(command) => command,
                Step::Order(order) => {
                    order.apply(world, rules, &mut state);
                    continue;
                }
            };
            let events = mover.step(world, rules, &mut state, &command);
            if events.iter().any(|event| matches!(event, Event::TimerStart { .. })) {
                path.frames.clear();
                splits.clear();
                has_started = true;
            }
            if !state.timer.paused {
                path.frames.push(Frame::new(&state, &command));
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
                        return match (Outcome { seconds, track, teleports }) {
                            actual if actual != claimed => Err(Mismatch::Outcome { claimed, actual }),
                            _ if steps.next().is_some() => Err(Mismatch::Overrun),
                            outcome => Ok(Playback { outcome, splits, path }),
                        };
                    }
                    _ => {}
                }
            }
        }
        Err(Mismatch::Unfinished)
    }
}
