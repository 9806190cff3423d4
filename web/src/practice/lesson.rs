//! Judges the steps of a first lesson. Their words are in `app/practice/lesson.ts`, in the same order.

use glam::Vec3;
use serde::Deserialize;
use surfd_movement::{Action, Buttons, Event, Step, StrafeWatcher, angle_to_degrees};

use crate::readout::{Readout, Slot};

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Surf,
    Kz,
}

#[derive(Clone, Copy)]
enum Task {
    Walk,
    /// With this key toward the ramp.
    Ride(Buttons),
    ReachStage,
    Bend,
    Climb,
    Checkpoint,
    Strafe,
    Gap,
}

const SURF: &[Task] =
    &[Task::Walk, Task::Ride(Buttons::RIGHT), Task::Ride(Buttons::LEFT), Task::ReachStage, Task::Bend];
const KZ: &[Task] = &[Task::Walk, Task::Climb, Task::Checkpoint, Task::Strafe, Task::Gap];

/// What a task asks for: in units, seconds, degrees, units and units a second.
const WALK: f32 = 96.0;
const RIDE: f32 = 1.0;
const BEND: f32 = 45.0;
const CLIMB: f32 = 64.0;
const GAIN: f32 = 10.0;
/// In units: the width of a gap that the box does not bridge, and the least depth.
const GAP: f32 = 128.0;
const PIT: f32 = 24.0;

pub struct Lesson {
    tasks: &'static [Task],
    done: usize,
    /// Through the present task, from 0 to 1.
    progress: f32,
    is_mistaken: bool,
    /// The height from which the present jump began, and how far it has gone over a pit.
    jump: Option<(f32, f32)>,
}

impl Lesson {
    pub fn new(subject: Subject) -> Self {
        let tasks = match subject {
            Subject::Surf => SURF,
            Subject::Kz => KZ,
        };
        Self { tasks, done: 0, progress: 0.0, is_mistaken: false, jump: None }
    }

    /// `strafes` has seen the step.
    pub fn follow(&mut self, step: &Step, strafes: &StrafeWatcher) {
        let Some(&task) = self.tasks.get(self.done).filter(|_| !step.after.noclip) else { return };
        self.is_mistaken = strafes.ramp.is_some() && step.command.buttons.contains(Buttons::FORWARD);
        self.progress = self.judge(task, step, strafes);
        if self.progress >= 1.0 {
            (self.done, self.progress, self.jump) = (self.done + 1, 0.0, None);
        }
    }

    /// Gives the progress after the step.
    fn judge(&mut self, task: Task, step: &Step, strafes: &StrafeWatcher) -> f32 {
        let Step { world, rules, before, after, command, events } = *step;
        let was_teleported = before.teleports != after.teleports;
        let moved = if was_teleported { Vec3::ZERO } else { after.position - before.position };
        if events.contains(&Event::Jump) {
            self.jump = Some((before.position.z, 0.0));
        }
        let jump = self.jump.take().filter(|_| !was_teleported);
        self.jump = jump.filter(|_| !after.on_ground && !after.on_ladder);
        let so_far = self.progress;
        match (task, strafes.ramp) {
            (Task::Walk, _) if after.on_ground => so_far + moved.length() / WALK,
            (Task::Ride(_) | Task::Bend, _) if was_teleported => 0.0,
            (Task::Ride(key), Some(normal)) if !self.is_mistaken && command.buttons.contains(key) => {
                let yaw = angle_to_degrees(command.yaw.wrapping_add(after.yaw_offset)).to_radians() as f32;
                let wish = Vec3::new(yaw.sin(), -yaw.cos(), 0.0) * f32::from(command.side.signum());
                so_far + if wish.dot(normal) < 0.0 { rules.tick_seconds() / RIDE } else { 0.0 }
            }
            (Task::ReachStage, _) => f32::from(after.timer.stage > 1),
            // The face's own turn, since sliding down a straight ramp turns a player too.
            (Task::Bend, Some(normal)) => {
                let turn = before.valid_plane.truncate().angle_to(normal.truncate()).to_degrees().abs();
                so_far + if turn < BEND / 3.0 { turn / BEND } else { 0.0 }
            }
            (Task::Climb, _) if after.on_ladder => so_far + moved.z.max(0.0) / CLIMB,
            (Task::Checkpoint, _) if events.contains(&Event::CheckpointSet) => 0.5,
            (Task::Checkpoint, _) if was_teleported && command.action == Action::Teleport => 2.0 * so_far,
            // From a run, since any key gains speed in a standing jump.
            (Task::Strafe, _) => match self.jump {
                Some(_)
                    if !before.on_ground
                        && before.velocity.truncate().length() > 0.8 * rules.speed_limit() =>
                {
                    let gain = after.velocity.truncate().length() - before.velocity.truncate().length();
                    (so_far + gain / GAIN).max(0.0)
                }
                _ => 0.0,
            },
            (Task::Gap, _) => {
                if let Some((height, crossed)) = &mut self.jump {
                    let down = Vec3::Z * (*height - PIT - after.position.z).min(0.0);
                    if world.ray(after.position, down).is_none() {
                        *crossed += moved.truncate().length();
                    }
                }
                let Some((height, crossed)) = jump else { return 0.0 };
                let has_arrived = after.on_ground && after.position.z > height - PIT;
                (crossed / GAP).min(if has_arrived { 1.0 } else { 0.9 })
            }
            _ => so_far,
        }
    }

    pub fn write(&self, readout: &mut Readout) {
        readout.set(Slot::LessonStep, self.done as f32);
        readout.set(Slot::LessonProgress, self.progress);
        readout.set(Slot::LessonMistake, f32::from(self.is_mistaken));
    }
}

#[cfg(test)]
mod tests {
    use surfd_movement::{Command, Rules, State};

    use super::*;
    use crate::practice::tests::pilot;

    /// How many of `tasks` a bot does, with each of its commands changed by `alter`.
    fn done(map: &str, mode: &str, tasks: &'static [Task], alter: fn(Command) -> Command) -> usize {
        let (mut lesson, mut strafes) =
            (Lesson { tasks, ..Lesson::new(Subject::Kz) }, StrafeWatcher::default());
        let (map, rules) = (surfd_maps::built_in(map).unwrap(), Rules::preset(mode).unwrap());
        let start = State::spawn(&map.to_world(), &rules, 0);
        pilot(&map, &rules, start, alter, |step| {
            strafes.watch(step);
            lesson.follow(step, &strafes);
        });
        lesson.done
    }

    #[test]
    fn a_bot_passes_the_lessons_and_whoever_only_walks_does_not() {
        let forward = |_| Command { forward: 400, buttons: Buttons::FORWARD, ..Command::default() };
        assert_eq!(done("surf_intro", "surf", SURF, |it| it), SURF.len());
        assert_eq!(done("surf_intro", "surf", SURF, forward), 1);
        assert_eq!(done("surf_intro", "surf", &[Task::Bend], forward), 0);
        assert_eq!(done("kz_intro", "kz", &[Task::Walk, Task::Climb, Task::Gap], |it| it), 3);
        let hop = |it: Command| Command { buttons: it.buttons | Buttons::JUMP, ..Command::default() };
        assert_eq!(done("kz_intro", "bhop", &[Task::Gap], hop), 0);
    }
}
