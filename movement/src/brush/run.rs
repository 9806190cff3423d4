//! The map's own part of a tick: its clock goes on, its brushes move, and those that arrive say so.

use glam::Vec3;
use tinyvec::ArrayVec;

use super::MovingBrush;
use super::playhead::Playhead;
use crate::course::map_state::MapState;
use crate::tick::Tick;
use crate::{Bounds, Change};

/// Routines that are due. Past the limit, the later brushes' cues are lost.
pub(super) type Due = ArrayVec<[u16; 32]>;

impl Tick<'_> {
    /// Gives whether the player is then on the ground, and on which brush.
    #[inline(never)]
    pub fn run_map(&mut self) -> (bool, Option<u16>) {
        if self.state.map.clock == 0 {
            self.state.map.clock = 1;
            self.run_routines(self.world.extras.opening.as_slice());
        }
        let micros = (self.rules.tick_ns + 500) / 1000;
        let is_near = !self.state.noclip && self.is_near_a_brush();
        if is_near || !self.state.map.playheads.is_empty() || !self.world.cued_brushes.is_empty() {
            self.move_brushes(micros, is_near);
        } else {
            self.state.map.clock = self.state.map.clock.saturating_add(micros.into());
        }
        if !self.state.map.barred.is_empty() && !self.state.noclip {
            self.input.bar(self.state.map.barred);
        }
        self.was_displaced |= self.state.map.slide.is_some();
        (self.state.on_ground, self.state.ground_brush())
    }

    /// If the player cannot make way, every brush waits for the tick, so that they keep their phases.
    #[inline(never)]
    fn move_brushes(&mut self, micros: u32, is_near: bool) {
        let (before, brushes) = (self.state.map, &self.world.extras.brushes);
        self.state.map.clock = before.clock.saturating_add(micros.into());
        self.state.map.playheads.retain(|playhead| usize::from(playhead.brush) < brushes.len());
        for playhead in &mut self.state.map.playheads {
            playhead.time = brushes[usize::from(playhead.brush)].advanced(*playhead, micros);
        }
        let mut due = Due::new();
        if is_near && !self.carry(&before, &mut due) {
            self.state.map = before;
        } else if !before.playheads.is_empty() || !self.world.cued_brushes.is_empty() {
            self.find_cues(&before, &mut due);
            self.rest_playheads();
        }
        if !due.is_empty() {
            self.run_routines(&due);
        }
    }

    fn run_routines(&mut self, routines: &[u16]) {
        let switches = self.state.switches;
        routines.iter().for_each(|&routine| self.change(Change::Run(routine)));
        self.settle_changes(switches);
        self.was_displaced |= std::mem::take(&mut self.state.displaced);
    }

    fn find_cues(&self, before: &MapState, due: &mut Due) {
        let (state, brushes) = (&*self.state, &self.world.extras.brushes);
        let driven = || state.map.playheads.iter().map(|playhead| playhead.brush);
        let by_clock = self.world.cued_brushes.iter().copied().filter(|&at| driven().all(|it| it != at));
        for at in driven().chain(by_clock) {
            let brush = &brushes[usize::from(at)];
            let [from, to] = [before, &state.map].map(|map| brush.playhead(at, state.switches, map));
            // One that was turned round at its end arrives there again.
            let is_back = from.time == to.time && from.rate != 0 && brush.has_run_out(from);
            let is_due = |time| brush.has_passed(from, to.time, time) || is_back && time == to.time;
            for cue in brush.cues.iter().filter(|cue| is_due(cue.time)) {
                due.try_push(cue.routine);
            }
        }
    }

    /// Stops those that have run out, and drops those whose place the rest of the state can say.
    fn rest_playheads(&mut self) {
        for playhead in std::mem::take(&mut self.state.map.playheads) {
            let brush = &self.world.extras.brushes[usize::from(playhead.brush)];
            let rate = if brush.has_run_out(playhead) { 0 } else { playhead.rate };
            if rate != 0 || !self.rest_at(brush, playhead.time) {
                self.state.map.playheads.push(Playhead { rate, ..playhead });
            }
        }
    }

    /// False if only a playhead can hold the brush there.
    fn rest_at(&mut self, brush: &MovingBrush, time: u32) -> bool {
        let is_at_end = time == brush.end();
        if let Some(switch) = brush.at_end {
            self.change(if is_at_end { Change::Enable(switch) } else { Change::Disable(switch) });
        }
        brush.at_end.is_some() && is_at_end || brush.start_rate == 0 && time == brush.start_time
    }

    pub fn set_rate(&mut self, at: u16, rate: i16) {
        let Some(brush) = self.world.extras.brushes.get(usize::from(at)) else { return };
        if let Some(driven) = self.state.map.playheads.iter_mut().find(|it| it.brush == at) {
            driven.rate = rate;
            return;
        }
        let playhead = brush.playhead(at, self.state.switches, &self.state.map);
        if playhead.rate == rate {
            return;
        }
        let has_room = self.state.map.playheads.len() < MovingBrush::MAX_DRIVEN;
        let hurried = if has_room { None } else { self.take_furthest_playhead() };
        self.state.map.playheads.push(Playhead { rate, ..playhead });
        hurried.into_iter().for_each(|playhead| self.hurry(playhead));
    }

    fn take_furthest_playhead(&mut self) -> Option<Playhead> {
        let (feet, obstacles) = (self.state.position, self.obstacles());
        let distance = |playhead: &Playhead| {
            let shape = self.world.shapes.items.iter().find(|shape| shape.brush == playhead.brush);
            let pose = obstacles.pose(playhead.brush);
            let bounds = pose.around(shape.map_or(Bounds::of([pose.pivot]), |shape| shape.bounds));
            feet.clamp(bounds.min, bounds.max).distance_squared(feet)
        };
        let distances = self.state.map.playheads.iter().map(distance).enumerate();
        let (furthest, _) = distances.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(self.state.map.playheads.remove(furthest))
    }

    /// Puts a brush that has lost its playhead at the end that it was heading for. Any other goes back to its start.
    fn hurry(&mut self, playhead: Playhead) {
        let Some(brush) = self.world.extras.brushes.get(usize::from(playhead.brush)) else { return };
        let is_opening = playhead.rate > 0 && playhead.time >= brush.start_time && brush.loops_from.is_none();
        let time = if is_opening { brush.end() } else { brush.start_time };
        self.rest_at(brush, time);
        self.pending.has_rearranged = true;
        for cue in brush.cues.iter().filter(|cue| playhead.rate != 0 && cue.time == time) {
            self.change(Change::Run(cue.routine));
        }
    }

    /// Source trades speed with a moving floor on leaving it and on landing. `ground` is the brush that bore the
    /// player before the move, and `was_on_ground` whether anything did.
    #[inline(never)]
    pub fn trade_with_ground(&mut self, was_on_ground: bool, ground: Option<u16>) {
        if self.is_goldsrc() || was_on_ground == self.state.on_ground {
            return;
        }
        let velocity = |brush: Option<u16>| brush.map_or(Vec3::ZERO, |it| self.obstacles().velocity(it));
        let gain = velocity(ground) - velocity(self.state.ground_brush()).with_z(0.0);
        self.state.base_velocity += gain;
    }

    /// How fast the floor under the player is rising.
    #[cold]
    pub fn ground_rise(&self) -> f32 {
        let brush = self.state.ground_brush().filter(|_| !self.is_goldsrc());
        brush.map_or(0.0, |brush| self.obstacles().velocity(brush).z)
    }
}
