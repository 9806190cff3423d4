//! Other timers' replays, which are read, compared with surfd, and made ready for bots.

use std::path::Path;

use surfd_lab::compare::Comparison;
use surfd_lab::recording::{Recording, Timer};
use surfd_movement::{Buttons, Command, Rules};
use surfd_protocol::control::MAX_NAME_BYTES;

use super::course::WORLD;
use super::timer_files::Run;
use super::{Target, saved};
use crate::records::history::History;
use crate::records::history::report::LeftOut;

pub const BHOPTIMER: Target = Target {
    name: "bhoptimer",
    run: |bytes| try_as(&[Timer::Bhoptimer], bytes),
    made_seeds: || {
        let run = hops("bhop", 60);
        (0..=12).map(|version| run.bhoptimer(version)).chain([run.bhoptimer_text()]).collect()
    },
};

pub const CKSURF: Target = Target {
    name: "cksurf",
    run: |bytes| try_as(&[Timer::CkSurf], bytes),
    made_seeds: || vec![hops("surf", 110).rec(101, 1), hops("surf", 40).rec(10, 1)],
};

/// Its first version has ckSurf's layout.
pub const SURFTIMER: Target = Target {
    name: "surftimer",
    run: |bytes| try_as(&[Timer::SurfTimer, Timer::CkSurf], bytes),
    made_seeds: || vec![hops("surf", 60).surftimer(), hops("surf", 510).rec(501, 0)],
};

pub const GOKZ: Target = Target {
    name: "gokz",
    run: |bytes| try_as(&[Timer::Gokz], bytes),
    made_seeds: || {
        let run = hops("kz", 60);
        vec![run.gokz_first(true), run.gokz_second(false), hops("surf", 150).gokz_second(true)]
    },
};

pub const MOMENTUM: Target = Target {
    name: "momentum",
    run: |bytes| try_as(&[Timer::Momentum], bytes),
    made_seeds: || (0..3).map(|layout| hops("surf-css", 60).momentum(layout)).collect(),
};

/// Another timer's database, as a dump or an SQLite file.
pub const HISTORY: Target = Target::new("history", |bytes| {
    let Ok(history) = History::read(&saved("history.sql", bytes), false, &mut LeftOut::default()) else {
        return false;
    };
    assert!(history.times.values().flatten().all(|time| time.seconds.is_finite() && time.seconds > 0.0));
    assert!(history.names.values().all(|name| (1..=MAX_NAME_BYTES).contains(&name.len())));
    !history.times.is_empty()
});

fn try_as(timers: &[Timer], bytes: &[u8]) -> bool {
    let read = || Recording::read(Path::new("kz_sample"), bytes).ok().flatten();
    let Some(mut recording) = read().filter(|recording| timers.contains(&recording.timer)) else {
        return false;
    };
    // A tick that the reader has taken must be one that surfd can run.
    let rules = recording.rules(None, None).unwrap();
    recording.complete(&rules);
    if let Some(comparison) = Comparison::new(&WORLD, &rules, &recording, 10) {
        assert!(comparison.windows.iter().all(|window| window.error.is_finite()));
    }
    let run = read().unwrap().into_human_run(String::new()).unwrap();
    assert!(!run.frames.is_empty() && run.frames.iter().all(|frame| frame.position.is_finite()));
    run.foothold(&WORLD, &rules);
    let path = read().unwrap().into_path().unwrap().to_bytes();
    assert!(surfd_protocol::replay::Path::from_bytes(&path).is_ok());
    true
}

/// Hops in a circle, and ducks now and then.
fn hops(mode: &str, ticks: usize) -> Run {
    Run::play("kz_sample", &WORLD, &Rules::preset(mode).unwrap(), |tick, state| {
        let mut buttons = Buttons::LEFT;
        buttons.set(Buttons::JUMP, state.on_ground && tick > 10);
        buttons.set(Buttons::DUCK, tick % 50 > 45);
        let command = Command { buttons, side: -Command::KEY_SPEED, ..Command::default() };
        (tick < ticks).then(|| command.looking(10.0, 3.0 * tick as f64))
    })
}
