//! The search: many short tries from the archive's states, each adding what it reaches.

use fastrand::Rng;
use glam::Vec3;
use rayon::prelude::*;
use surfd_maps::Map;
use surfd_movement::{Action, Bounds, Command, Event, Mover, Rules, State, World, ZoneKind};

use super::aim::Aim;
use super::archive::Archive;
use super::attempt::{Attempt, Plan, footing_of};
use super::guide::Guide;
use super::movers::Movers;
use super::node::{Link, Node, Progress};
use super::targets::{Target, Targets};

/// Tries between looks at their results. It does not depend on the cores, so neither does the route.
const BATCH: usize = 128;
/// Riding and running are noted this often, besides each arrival. A fast flight on a surf map is, a third as often.
const NOTE_SECONDS: f32 = 0.12;

pub struct Search<'a> {
    world: &'a World,
    rules: &'a Rules,
    track: u8,
    targets: Targets,
    movers: Movers<'a>,
    is_surf: bool,
    archive: Archive,
    rng: Rng,
    finish: Option<(Link, f64)>,
    ticks_simulated: u64,
}

/// The way to the finish, or else to the furthest place.
pub struct Found {
    pub start: State,
    /// The first is a restart, which gives the same state to any player.
    pub commands: Vec<Command>,
    pub finished: bool,
    pub seconds: f64,
    pub track: u8,
    pub stage: u8,
    pub checkpoints: u8,
    pub position: Vec3,
    /// To the end zone, in a straight line.
    pub distance_left: f32,
}

#[derive(Default)]
struct AttemptResult {
    nodes: Vec<(Node, Link)>,
    finish: Option<(Link, f64)>,
    ticks: u32,
    /// It was aimed at somewhere new.
    is_bold: bool,
}

fn restart(track: u8) -> Command {
    Command { action: Action::Track(track), ..Command::default() }
}

fn ends(world: &World, track: u8) -> impl Iterator<Item = Bounds> {
    let ends = world.zones().filter(move |(zone, _)| zone.kind == ZoneKind::End && zone.track == track);
    ends.map(|(_, trigger)| trigger.bounds())
}

fn restarted(world: &World, rules: &Rules, track: u8) -> State {
    let mut state = State::spawn(world, rules, 0);
    Mover::new().step(world, rules, &mut state, &restart(track));
    state
}

impl<'a> Search<'a> {
    pub fn new(map: &'a Map, world: &'a World, rules: &'a Rules, track: u8, seed: u64) -> Self {
        let (state, is_surf) = (restarted(world, rules, track), map.default_mode().contains("surf"));
        // Without what moves, since doors open and floors come by.
        let (still, movers) = (World::new(&map.world), Movers::new(map, world));
        let targets = Targets::new(map, &still, rules, &movers);
        let guide = Guide::new(
            map,
            still,
            rules,
            &movers,
            state.position,
            &Vec::from_iter(ends(world, track)),
            is_surf,
        );
        let root = Node {
            state,
            footing: footing_of(&state, world, rules),
            progress: Progress::default(),
            phase: movers.phase(&state),
            pressed: 0,
            ticks: 0,
            travelled: 0.0,
            link: None,
        };
        let archive = Archive::new(rules, guide, is_surf, root);
        Self {
            world,
            rules,
            track,
            targets,
            movers,
            is_surf,
            archive,
            rng: Rng::with_seed(seed),
            finish: None,
            ticks_simulated: 0,
        }
    }

    pub fn has_finished(&self) -> bool {
        self.finish.is_some()
    }

    pub fn ticks_simulated(&self) -> u64 {
        self.ticks_simulated
    }

    pub fn progress(&self) -> String {
        let Node { progress, state, .. } = self.archive.furthest();
        format!(
            "stage {} of {}, {:.0} s into the run, {:.0} units from the end, {} places",
            progress.stage,
            self.world.last_stage(self.track),
            state.timer.seconds(self.rules),
            self.distance_left(state.position),
            self.archive.len()
        )
    }

    pub fn try_more(&mut self) {
        let starts: Vec<_> =
            (0..BATCH).map(|_| (self.archive.choose(&mut self.rng), self.rng.u32(..))).collect();
        let results: Vec<AttemptResult> = starts
            .par_iter()
            .with_min_len(BATCH / 8)
            .map_init(Mover::new, |mover, ((_, node), seed)| self.attempt(mover, node, *seed))
            .collect();
        for (((cell, _), _), result) in starts.iter().zip(results) {
            self.ticks_simulated += u64::from(result.ticks);
            if !result.is_bold {
                self.archive.tire(*cell);
            }
            self.finish = self.finish.or(result.finish);
            result.nodes.into_iter().for_each(|(node, link)| self.archive.offer(node, link, *cell));
        }
    }

    fn attempt(&self, mover: &mut Mover, from: &Node, seed: u32) -> AttemptResult {
        let &Self { world, rules, is_surf, ref targets, ref movers, ref archive, .. } = self;
        let aim = Aim { world, rules, is_surf, targets, movers, archive };
        let mut attempt = Attempt::new(
            self.world,
            self.rules,
            from.state,
            Plan { seed, wait: aim.wait(&from.state, seed), target: None },
        );
        let (mut result, mut progress, mut noted_at) = (AttemptResult::default(), from.progress, 0);
        let note_ticks = (NOTE_SECONDS / self.rules.tick_seconds()) as u32;
        let (mut travelled, mut noted_place) = (from.travelled, from.state.position);
        while !attempt.is_over() {
            let had_footing = attempt.has_footing;
            attempt.step(mover, |state| aim.choose(state, progress, seed));
            result.ticks += 1;
            let link = Link { parent: from.link, plan: attempt.plan, ticks: result.ticks };
            for event in &attempt.events {
                match *event {
                    Event::TimerFinish { ranked: true, seconds, track, .. } if track == self.track => {
                        return AttemptResult { finish: Some((link, seconds)), ..result };
                    }
                    Event::TimerStart { .. } => progress.checkpoints = 0,
                    Event::Split { .. } if self.rules.timer.requires_checkpoints => {
                        progress.checkpoints = progress.checkpoints.saturating_add(1)
                    }
                    _ => {}
                }
            }
            let timer = attempt.state.timer;
            progress.stage = if timer.running { timer.stage } else { 0 };
            let is_spoilt = timer.running && (timer.void.is_some() || timer.track != self.track);
            if is_spoilt || progress < from.progress {
                break;
            }
            let is_due = !had_footing && attempt.state.on_ground
                || result.ticks >= noted_at + note_ticks
                || attempt.is_over();
            let is_flight_due = self.is_surf
                && result.ticks >= noted_at + 3 * note_ticks
                && attempt.state.velocity.truncate().length() > 2.0 * self.rules.speed_limit();
            if attempt.has_footing && is_due || is_flight_due {
                // A teleport counts for nothing, or one back to the start would look like progress.
                let was_teleported = attempt.state.teleports != from.state.teleports;
                travelled += if was_teleported { 0.0 } else { attempt.state.position.distance(noted_place) };
                (noted_at, noted_place) = (result.ticks, attempt.state.position);
                let node = Node {
                    state: attempt.state,
                    footing: attempt.footing,
                    progress,
                    phase: movers.phase(&attempt.state),
                    pressed: from.pressed | attempt.pressed,
                    ticks: from.ticks + result.ticks,
                    travelled,
                    link: None,
                };
                if self.archive.would_take(&node) {
                    result.nodes.push((node, link));
                }
            }
        }
        let is_bold = |target: Target| {
            target.brush.is_some() || aim.is_new(target, progress) && aim.is_in_reach(target, &from.state)
        };
        AttemptResult { is_bold: attempt.plan.target.flatten().is_some_and(is_bold), ..result }
    }

    fn distance_left(&self, position: Vec3) -> f32 {
        let distances =
            ends(self.world, self.track).map(|end| position.clamp(end.min, end.max).distance(position));
        distances.fold(f32::MAX, f32::min)
    }

    /// Plays the chain of plans again, for their commands.
    pub fn best(&self) -> Found {
        let links = &self.archive.links;
        let last =
            self.finish.map(|(link, _)| link).or_else(|| Some(links[self.archive.furthest().link? as usize]));
        let chain: Vec<Link> =
            std::iter::successors(last, |link| Some(links[link.parent? as usize])).collect();
        let (mut mover, mut state) = (Mover::new(), restarted(self.world, self.rules, self.track));
        let (mut commands, mut checkpoints, mut stage) = (vec![restart(self.track)], 0u8, 0);
        for link in chain.iter().rev() {
            let mut attempt = Attempt::new(self.world, self.rules, state, link.plan);
            for _ in 0..link.ticks {
                commands.push(attempt.step(&mut mover, |_| None));
                let splits = attempt.events.iter().filter(|event| matches!(event, Event::Split { .. }));
                checkpoints = checkpoints.saturating_add(splits.count() as u8);
                stage = stage.max(attempt.state.timer.stage);
            }
            state = attempt.state;
        }
        Found {
            start: State::spawn(self.world, self.rules, 0),
            commands,
            finished: self.finish.is_some(),
            seconds: self.finish.map_or(state.timer.seconds(self.rules), |(_, seconds)| seconds),
            track: self.track,
            stage,
            checkpoints,
            position: state.position,
            distance_left: if self.finish.is_some() { 0.0 } else { self.distance_left(state.position) },
        }
    }
}
