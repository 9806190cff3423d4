//! How far from the truth viewers draw the other players.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;
use surfd_client_sim::Distribution;
use surfd_client_sim::bots::Sighting;
use surfd_server::room::Stepped;

/// In seconds. A sighting waits this long for the server to run the commands of its moment.
const MAX_WAIT: f64 = 8.0;

#[derive(Clone, Copy)]
struct Step {
    seconds: f64,
    position: Vec3,
    teleports: u8,
}

/// By slot, where the server had each player, oldest first.
type Paths = Vec<VecDeque<Step>>;

#[derive(Default)]
pub struct OthersError {
    paths: Arc<Mutex<Paths>>,
    waiting: Vec<Sighting>,
    /// In map units.
    pub distances: Distribution,
}

impl OthersError {
    pub fn watcher(&self) -> impl FnMut(&Stepped) + Send + use<> {
        let paths = self.paths.clone();
        move |&Stepped { slot, due, state, .. }| {
            let (paths, slot) =
                (&mut *paths.lock().unwrap_or_else(PoisonError::into_inner), usize::from(slot));
            paths.resize_with(paths.len().max(slot + 1), VecDeque::new);
            let seconds = due.as_secs_f64();
            // The server moves a client's schedule when its clock has drifted or stalled.
            while paths[slot].pop_back_if(|last| last.seconds >= seconds).is_some() {}
            paths[slot].push_back(Step { seconds, position: state.position, teleports: state.teleports });
        }
    }

    /// A sighting from before a player's first command, or after their last, is not counted.
    pub fn add(&mut self, sightings: Vec<Sighting>) {
        let mut paths = self.paths.lock().unwrap_or_else(PoisonError::into_inner);
        let oldest = paths.iter().filter_map(|path| path.back()).map(|step| step.seconds).fold(0.0, f64::max)
            - MAX_WAIT;
        self.waiting.extend(sightings);
        self.waiting.retain(|seen| {
            let truth = paths.get(usize::from(seen.slot)).and_then(|path| position_at(path, seen.seconds));
            truth.inspect(|truth| self.distances.record(truth.distance(seen.position).into()));
            truth.is_none() && seen.seconds > oldest
        });
        for path in paths.iter_mut() {
            while path.pop_front_if(|step| step.seconds < oldest - MAX_WAIT).is_some() {}
        }
    }
}

/// Between two ticks a player is on the line between them, unless they teleport at the second.
fn position_at(path: &VecDeque<Step>, seconds: f64) -> Option<Vec3> {
    let next = path.partition_point(|step| step.seconds <= seconds);
    let (from, to) = (path.get(next.checked_sub(1)?)?, path.get(next)?);
    let share = (seconds - from.seconds) / (to.seconds - from.seconds);
    Some(from.position.lerp(to.position, if from.teleports == to.teleports { share as f32 } else { 0.0 }))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use surfd_movement::State;

    use super::*;

    #[test]
    fn a_sighting_is_held_against_the_path_at_its_moment_even_if_the_server_gets_there_later() {
        let mut error = OthersError::default();
        let mut watch = error.watcher();
        let mut step = |seconds, x: f32, teleports| {
            let mut state = State::default();
            (state.position, state.teleports) = (Vec3::X * x, teleports);
            let turn = &surfd_server::room::Turn { input: Default::default(), is_fill: false };
            watch(&Stepped { slot: 3, number: 0, due: Duration::from_secs(seconds), turn, state: &state });
        };
        let seen = |seconds, x: f32| Sighting { slot: 3, seconds, position: Vec3::X * x };
        step(1, 0.0, 0);
        error.add(vec![seen(0.5, 900.0), seen(1.25, 27.0), seen(2.5, 101.0)]);
        assert_eq!(error.distances.count(), 0);
        step(2, 100.0, 0);
        step(3, 5000.0, 1);
        error.add(Vec::new());
        assert_eq!((error.distances.count(), error.distances.percentiles().max), (2, 2.0));
    }
}
