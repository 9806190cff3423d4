//! The judge of real maps, tried on generated ramps where the truth is known.

use fastrand::Rng;
use surfd_movement::{Fix, Rules};

use super::exact::Surfaces;
use super::judge::judge;
use crate::rampbugs::generated::kinds::Kind;
use crate::rampbugs::generated::obstacles::Obstructed;
use crate::rampbugs::generated::{self, Ramp};
use crate::rampbugs::rider::Rider;

/// Of the ticks that the ideal ramp does not explain: how many there are, and how many the ghosts flag.
fn second_opinions(fix: Fix, ramp: impl Fn(&mut Rng, usize) -> Ramp) -> (u32, u32) {
    let mut rules = Rules::preset("surf").unwrap();
    rules.fix = fix;
    let (mut rng, mut rider, mut unexplained, mut flagged) = (Rng::with_seed(7), Rider::new(&rules), 0, 0);
    for index in 0..40 {
        let ramp = ramp(&mut rng, index);
        let surfaces = Surfaces::new(ramp.map.collision_mesh());
        for _ in 0..25 {
            ramp.follow(&mut rng, &mut rider, &rules, 1, false, |nearby, step| {
                let is_clean = generated::judge::judge(nearby, step).is_none();
                // Below 16 u/s the ghosts' tolerance is wider than the ideal ramp's by design.
                if !is_clean && step.free_velocity.length() > 800.0 {
                    unexplained += 1;
                    flagged += u32::from(judge(&surfaces, nearby[0].normal, step).is_some());
                }
                is_clean
            });
        }
    }
    (unexplained, flagged)
}

#[test]
fn planted_lips_are_found() {
    let (rampbugs, found) =
        second_opinions(Fix::Off, |rng, index| Ramp::new(rng, Kind::LippedWedges, index % 2 == 1));
    assert!(rampbugs > 500 && found * 100 >= rampbugs * 99, "{found} of {rampbugs}");
}

#[test]
fn walls_and_real_steps_are_spared() {
    let steps = [None, Some(0.5), Some(1.0), Some(2.0)];
    let (knocks, flagged) =
        second_opinions(Fix::On, |rng, index| Obstructed::new(rng, steps[index % 4], index % 8 > 3).ramp);
    assert!(knocks > 900, "{knocks}");
    assert_eq!(flagged, 0);
}
