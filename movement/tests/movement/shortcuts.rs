//! Nothing that a player types shortens a ranked time.

use std::collections::VecDeque;

use fastrand::Rng;
use surfd_movement::{Action, Buttons, Change, Command, Event, Order, Owner, World, ZoneKind};

use crate::scene::*;

/// The player only runs, at 250, so the distance bounds the time. The box leaves the start at x = 16, presses
/// the key at 584 and comes back to the end, which the key switches on, at 436.
const TO_THE_KEY: f64 = 568.0 / 250.0;
const AND_BACK: f64 = TO_THE_KEY + 148.0 / 250.0;

/// Pads that would double the speed lie behind the walls at both ends.
fn course() -> World {
    let key = Owner::switch(0, false);
    let mut scene = straight();
    scene.data.triggers.pop();
    let mut scene = gate(scene, 410.0, 420.0, zone(ZoneKind::End, 0));
    scene.data.triggers.last_mut().unwrap().wiring.switch = key;
    let scene = gate(scene, 300.0, 400.0, zone(ZoneKind::Stage, 2));
    let scene = wired_gate(scene, 600.0, 610.0, &[(0, Change::Enable(key))]);
    let scene = scene
        .block([-270.0, -512.0, 0.0], [-260.0, 512.0, 512.0])
        .block([640.0, -512.0, 0.0], [650.0, 512.0, 512.0]);
    let doubled = [(0, Change::TimeScale(2.0)), (1500, Change::TimeScale(2.0))];
    wired_gate(wired_gate(scene, -4000.0, -290.0, &doubled), 670.0, 4000.0, &doubled).world()
}

/// Counts the finishes that are pro, with teleports, and not ranked.
fn play(world: &World, seed: u64, finishes: &mut [u32; 3]) {
    let mut rng = Rng::with_seed(seed);
    let mut player = Player::spawned(world, ["surf", "kz", "cs16"][seed as usize % 3]);
    // Each player has a few favourites, which makes long chains of them likely.
    let names = "r,main,stage 2,back,end,stop,pause,noclip,cp,tp,undo,saveloc,setstart,clearstart,safeguard,load,prev";
    let names: Vec<_> = names.split(',').filter(|name| *name == "r" || rng.u8(0..3) == 0).collect();
    let (mut saved, mut checkpoints, mut stalled) = (Vec::new(), Vec::new(), VecDeque::new());
    let (mut way, gap) = (Buttons::FORWARD, rng.u32(20..300));
    for _ in 0..20_000 {
        let state = player.state;
        way = match state.position.x {
            _ if state.noclip && rng.u8(0..20) == 0 => {
                *rng.choice(&[Buttons::FORWARD, Buttons::BACK]).unwrap()
            }
            _ if state.noclip => way,
            585.0.. => Buttons::BACK,
            // The start takes the key away, so there is nothing to go back for.
            ..150.0 => Buttons::FORWARD,
            _ if rng.u32(0..1000) == 0 => Buttons::FORWARD,
            _ => way,
        };
        let name = if rng.u32(0..gap) == 0 { rng.choice(&names).unwrap() } else { "" };
        stalled.extend(match name {
            "load" => rng.choice(&saved).map(|state| Order::Load(Box::new(*state))),
            "prev" => rng.choice(&checkpoints).copied().map(Order::Checkpoint),
            _ => None,
        });
        if let Some(order) = stalled.pop_front_if(|_| rng.u8(0..50) == 0) {
            player.order(order);
        }
        // Turning round by the keys keeps the run straight, so that it gains nothing from strafing.
        let wait = state.timer.stage == 2
            && seed.is_multiple_of(2)
            && state.timer.seconds(&player.rules) % 4.0 > 2.35;
        let command = if wait { idle() } else { keys(way) };
        player.tick(Command { action: Action::from_name(name).unwrap_or_default(), ..command });
        for event in std::mem::take(&mut player.events) {
            match event {
                Event::LocationSaved => saved.push(player.state),
                Event::CheckpointSet => checkpoints.extend(player.state.checkpoint()),
                Event::Teleport { .. } => way = Buttons::FORWARD,
                Event::TimerFinish { ranked: false, .. } => finishes[2] += 1,
                Event::TimerFinish { seconds, teleports, .. } => {
                    assert!(teleports == 0 || player.rules.timer.ranks_teleports, "seed {seed}");
                    let least = if teleports == 0 { AND_BACK } else { TO_THE_KEY };
                    assert!(
                        seconds >= least,
                        "seed {seed}, {names:?}: {seconds} s with {teleports} teleports"
                    );
                    // Going back to the stage would be a shorter way from the key to the end.
                    assert!(teleports > 0 || player.state.velocity.x < 0.0, "seed {seed}, {names:?}");
                    finishes[usize::from(teleports > 0)] += 1;
                }
                _ => {}
            }
        }
    }
}

#[test]
fn random_commands_and_stalled_orders_never_beat_the_distance() {
    let (world, mut finishes) = (course(), [0; 3]);
    (0..900).for_each(|seed| play(&world, seed, &mut finishes));
    assert!(finishes.iter().all(|&count| count >= 50), "pro, teleport and void finishes: {finishes:?}");
}
