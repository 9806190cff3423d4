//! A replay's commands run again, for what its path lacks: moving brushes, doors, and exact velocities.

use surfd_movement::{Command, Event, Mover, Order, Rules, State, Step, StrafeWatcher, World};
use surfd_protocol::replay::{self, Replay};

use crate::brush_poses::BrushPoses;

/// Frames between two keyframes, and so the most ticks that a seek runs.
const KEYFRAME_EVERY: usize = 256;
/// Run on each of the page's frames, until the end is reached.
const TICKS_AT_ONCE: usize = 256;

#[derive(Clone, Copy)]
pub struct Cursor {
    pub state: State,
    pub strafes: StrafeWatcher,
    /// How many commands have been run, and how many of the path's frames they have made.
    commands: usize,
    frames: usize,
}

struct Script {
    rules: Rules,
    commands: Vec<Command>,
    /// Each with the number of the command that it comes before.
    orders: Vec<(usize, Order)>,
    /// A stage's replay begins with its clock, and the timer has started before.
    is_stage: bool,
    mover: Mover,
}

impl Script {
    /// Gives `None` at the end, or else whether the run began.
    fn step(
        &mut self,
        world: &World,
        cursor: &mut Cursor,
        mut watch: impl FnMut(&Step, &StrafeWatcher),
    ) -> Option<bool> {
        let (rules, number) = (&self.rules, cursor.commands);
        let command = self.commands.get(number)?;
        let orders = &self.orders[self.orders.partition_point(|&(at, _)| at < number)..];
        for (_, order) in orders.iter().take_while(|&&(at, _)| at == number) {
            order.apply(world, rules, &mut cursor.state);
        }
        let before = &{ cursor.state };
        let events = self.mover.step(world, rules, &mut cursor.state, command);
        let step = Step { world, rules, before, command, after: &cursor.state, events };
        cursor.strafes.watch(&step);
        watch(&step, &cursor.strafes);
        let has_started = self.is_stage && number == 0
            || events.iter().any(|event| matches!(event, Event::TimerStart { .. }));
        cursor.commands += 1;
        cursor.frames = if has_started { 1 } else { cursor.frames + usize::from(!cursor.state.timer.paused) };
        Some(has_started)
    }
}

pub struct Simulation {
    script: Script,
    /// Goes ahead and leaves keyframes, until it reaches the end.
    scout: Option<Cursor>,
    keyframes: Vec<Cursor>,
    cursor: Option<Cursor>,
    /// Of the tick that the cursor last ran.
    pub brush_poses: BrushPoses,
}

impl Simulation {
    pub fn new(replay: &Replay) -> Self {
        let (mut commands, mut orders) = (Vec::new(), Vec::new());
        for step in replay.steps() {
            match step {
                replay::Step::Command(command) => commands.push(command),
                replay::Step::Order(order) => orders.push((commands.len(), order)),
            }
        }
        Self {
            script: Script {
                rules: replay.header.rules.clone(),
                commands,
                orders,
                is_stage: replay.stage().is_some(),
                mover: Mover::new(),
            },
            scout: Some(Cursor {
                state: replay.start,
                strafes: StrafeWatcher::default(),
                commands: 0,
                frames: 0,
            }),
            keyframes: Vec::new(),
            cursor: None,
            brush_poses: BrushPoses::default(),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.scout.is_none()
    }

    /// Does a little more of the work that seeking needs.
    pub fn prepare(&mut self, world: &World) {
        for _ in 0..TICKS_AT_ONCE {
            let Some(scout) = &mut self.scout else { return };
            match self.script.step(world, scout, |_, _| ()) {
                None => self.scout = None,
                // What came before was a run-up or a false start.
                Some(true) => (self.keyframes, self.cursor) = (vec![*scout], None),
                Some(false)
                    if !self.keyframes.is_empty() && scout.frames > self.keyframes.len() * KEYFRAME_EVERY =>
                {
                    self.keyframes.push(*scout);
                }
                Some(false) => {}
            }
        }
    }

    /// The player at the path's frame `index`, if the work has got that far. `watch` sees the steps on the way,
    /// unless it has to begin from a keyframe.
    pub fn seek(
        &mut self,
        world: &World,
        index: usize,
        mut watch: impl FnMut(&Step, &StrafeWatcher),
    ) -> Option<&Cursor> {
        // From an earlier frame where there is one, so that the brushes have both ends of the tick.
        let keyframe = self.keyframes.get(index.saturating_sub(1) / KEYFRAME_EVERY)?;
        let goes_on = self.cursor.is_some_and(|it| (keyframe.frames..=index + 1).contains(&it.frames));
        if !goes_on {
            self.cursor = Some(*keyframe);
            self.brush_poses = BrushPoses::at(keyframe.state);
        }
        let cursor = self.cursor.as_mut()?;
        // A pause takes ticks and makes no frames, and a long one is crossed a part at a time.
        for _ in 0..=KEYFRAME_EVERY {
            if cursor.frames > index {
                return Some(cursor);
            }
            self.script.step(world, cursor, |step, strafes| {
                self.brush_poses.follow(step);
                if goes_on {
                    watch(step, strafes);
                }
            })?;
        }
        None
    }
}
