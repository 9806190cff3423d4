//! Bots play whole maps offline, through the real step.

use std::sync::Arc;

use glam::Vec3;
use surfd_client_sim::bots::pilot::{NavData, Pilot};
use surfd_maps::Map;
use surfd_movement::{Action, Event, Fix, Mover, Rules, State, World};

struct Ground {
    world: World,
    nav_data: Arc<NavData>,
    /// Strafing steers but adds no energy, as for a beginner.
    no_gain: bool,
}

#[derive(Debug, Default, PartialEq)]
struct Play {
    /// The times of ranked runs.
    finishes: Vec<f64>,
    nudges: u32,
    teleports: u32,
    restarts: u32,
    ticks: u32,
    /// Airborne within 2 units above a face too steep to stand on, and faster than a run.
    surfing_ticks: u32,
    top_speed: f32,
    end: Vec3,
}

impl Ground {
    fn new(map: &Map) -> Self {
        let world = World::new(&map.world);
        Self { nav_data: Arc::new(NavData::new(map, &world)), world, no_gain: false }
    }

    fn built_in(name: &str) -> Self {
        Self::new(&surfd_maps::open(name).unwrap())
    }

    fn play(&self, mode: &str, fix: Fix, seed: u64, seconds: f32) -> Play {
        let mut rules = Rules::preset(mode).unwrap();
        rules.fix = fix;
        let (mut pilot, mut mover) = (Pilot::new(self.nav_data.clone(), seed), Mover::new());
        let mut state = State::spawn(&self.world, &rules, seed as usize);
        let mut play = Play { ticks: (seconds / rules.tick_seconds()) as u32, ..Play::default() };
        for _ in 0..play.ticks {
            let command = pilot.command(&self.world, &rules, &state);
            let before = state;
            let restarts = command.action == Action::Restart;
            play.restarts += u32::from(restarts);
            for event in mover.step(&self.world, &rules, &mut state, &command) {
                match event {
                    Event::TimerFinish { seconds, ranked: true, .. } => play.finishes.push(*seconds),
                    Event::Nudge { .. } => play.nudges += 1,
                    Event::Teleport { .. } if !restarts => play.teleports += 1,
                    _ => {}
                }
            }
            if self.no_gain && !before.on_ground && before.teleports == state.teleports {
                let fallen = before.position.z - state.position.z;
                let earned = before.velocity.length_squared() + 2.0 * rules.gravity * fallen;
                state.velocity = state.velocity.clamp_length_max(earned.max(0.0).sqrt());
            }
            let below = self.world.sweep(&rules, state.stance(), state.position, Vec3::NEG_Z * 2.0);
            let on_ramp = below.is_some_and(|hit| (0.1..0.7).contains(&hit.normal.z));
            play.surfing_ticks += u32::from(on_ramp && !state.on_ground && state.velocity.length() > 260.0);
            play.top_speed = play.top_speed.max(state.velocity.length());
        }
        Play { end: state.position, ..play }
    }
}

#[test]
fn every_bot_finishes_surf_intro_in_30_seconds_without_falling() {
    let ground = Ground::built_in("surf_intro");
    for mode in ["surf", "surf-css"] {
        for seed in 0..24 {
            let play = ground.play(mode, Fix::On, seed, 30.0);
            assert_eq!(play.finishes.len(), 1, "{mode} {seed}: {play:?}");
            // The two portals, and no fail teleport.
            assert_eq!(play.teleports, 2, "{mode} {seed}: {play:?}");
        }
    }
}

#[test]
fn surf_intro_needs_no_speed_from_strafing() {
    let ground = Ground { no_gain: true, ..Ground::built_in("surf_intro") };
    for seed in 0..16 {
        let play = ground.play("surf", Fix::On, seed, 30.0);
        assert_eq!((play.finishes.len(), play.teleports), (1, 2), "{seed}: {play:?}");
    }
}

#[test]
fn a_bot_restarts_after_finishing() {
    let play = Ground::built_in("surf_intro").play("surf", Fix::On, 7, 90.0);
    assert!(play.finishes.len() >= 3 && play.restarts >= 2, "{play:?}");
}

#[test]
fn a_seed_repeats_its_line_and_another_takes_its_own() {
    let ground = Ground::built_in("surf_intro");
    // Five apart, so that both use the same spawn.
    let [first, again, other] = [1, 1, 6].map(|seed| ground.play("surf", Fix::On, seed, 5.0));
    assert_eq!(first, again);
    assert!(first.end.distance(other.end) > 8.0);
}

#[test]
fn surf_seams_is_ridden_with_either_fix_and_stops_bots_without() {
    let ground = Ground::built_in("surf_seams");
    // A clean run takes about 14 s.
    let finishers =
        |fix| (0..16).filter(|&seed| !ground.play("surf", fix, seed, 20.0).finishes.is_empty()).count();
    assert_eq!([Fix::On, Fix::Classic, Fix::Off].map(finishers), [16, 16, 0]);
    for fix in [Fix::On, Fix::Classic] {
        for seed in 0..16 {
            let play = ground.play("surf", fix, seed, 5.0);
            assert!(play.nudges >= 3, "{fix:?} {seed}: {play:?}");
        }
    }
}

#[test]
fn without_a_route_a_bot_still_finds_the_ramps() {
    let mut map = surfd_maps::open("surf_intro").unwrap();
    map.route.clear();
    let play = Ground::new(&map).play("surf", Fix::On, 0, 60.0);
    assert!(play.surfing_ticks > play.ticks / 3, "{play:?}");
}

#[test]
#[ignore = "reads ../shared"]
fn bots_ride_the_ramps_of_the_shared_surf_maps() {
    for (file, least_share) in [
        ("source-bsp/surf_tutorial_b2.bsp", 0.25),
        ("source-bsp/surf_10x_final.bsp.bz2", 0.05),
        ("source-bsp/surf_greatriver.bsp.bz2", 0.05),
        ("source-bsp/surf_japan_ptad.bsp.bz2", 0.05),
        ("source-bsp/surf_legends_lite.bsp.bz2", 0.05),
        ("source-bsp/surf_ski_2.bsp", 0.05),
        ("source-bsp/surf_year3000.bsp.bz2", 0.05),
        ("goldsrc-bsp/surf_ski_2.bsp", 0.05),
        ("map/utopia.map", 0.05),
    ] {
        let map = surfd_maps::open(format!("../shared/maps/{file}")).unwrap();
        let ground = Ground::new(&map);
        let mode = Some(map.default_mode()).filter(|mode| Rules::MODES.contains(mode)).unwrap_or("surf");
        let plays: Vec<Play> = (0..16).map(|seed| ground.play(mode, Fix::On, seed, 60.0)).collect();
        let total = |count: fn(&Play) -> u32| f64::from(plays.iter().map(count).sum::<u32>());
        let share = total(|play| play.surfing_ticks) / total(|play| play.ticks);
        let top_speed = plays.iter().map(|play| play.top_speed).fold(0.0, f32::max);
        println!("{file}: surfing for {:.0}% of ticks, at up to {top_speed:.0} u/s", 100.0 * share);
        assert!(share >= least_share, "{file}: {share}");
    }
}
