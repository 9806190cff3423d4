//! What each style does to the keys.

use glam::Vec3;
use surfd_movement::{Buttons, Command, Void, World};

use crate::scene::*;

const W: Buttons = Buttons::FORWARD;
const A: Buttons = Buttons::LEFT;
const S: Buttons = Buttons::BACK;
const D: Buttons = Buttons::RIGHT;

fn styled<'a>(mut player: Player<'a>, style: &str) -> Player<'a> {
    player.rules = player.rules.in_style(style).unwrap();
    player
}

fn falling<'a>(world: &'a World, style: &str) -> Player<'a> {
    styled(Player::new(world, "surf", [0.0, 0.0, 2000.0]), style)
}

#[test]
fn in_the_air_a_style_leaves_only_its_keys_and_on_the_ground_all() {
    let (world, none) = (Scene::floor().world(), Buttons::empty());
    let pressed = [W, A, S, D, W | A, S | D];
    for (style, left) in [
        ("sideways", [W, none, S, none, W, S]),
        ("half-sideways", [none, none, S, none, W | A, none]),
        ("w-only", [W, none, none, none, W, none]),
        ("a-d-only", [none, A, none, D, A, D]),
        ("backwards", pressed),
    ] {
        for (pressed, left) in pressed.into_iter().zip(left) {
            // So low an acceleration shows the speed that is asked for.
            let in_air = |style, held| {
                let mut player = falling(&world, style).with("sv_airaccelerate", 1.0);
                player.tick(keys(held));
                player.state.velocity
            };
            assert!(in_air(style, pressed).abs_diff_eq(in_air("normal", left), 1e-4), "{style} {pressed:?}");
            let on_ground = |style| {
                let mut player = styled(Player::new(&world, "surf", [0.0, 0.0, REST]), style);
                player.run(5, keys(pressed));
                player.state.position
            };
            assert_eq!(on_ground(style), on_ground("normal"), "{style} {pressed:?}");
        }
    }
}

#[test]
fn speeds_that_no_key_gives_do_not_get_round_a_style() {
    let world = Scene::floor().world();
    let velocity = |style, command| {
        let mut player = falling(&world, style);
        player.tick(command);
        player.state.velocity.with_z(0.0)
    };
    assert_eq!(velocity("sideways", Command { side: 400, ..idle() }), Vec3::ZERO);
    let diagonal = velocity("half-sideways", Command { forward: 1, side: -400, ..keys(W | A) });
    assert!(diagonal.x > 0.0 && diagonal.x == diagonal.y, "{diagonal}");
}

#[test]
fn a_d_only_keeps_to_the_first_key_until_the_start() {
    let world = straight().world();
    let mut player = styled(Player::spawned(&world, "surf"), "a-d-only");
    let drift = |player: &mut Player, key| {
        player.run(100, idle());
        player.tick(keys(Buttons::JUMP));
        player.tick(keys(key));
        player.state.velocity.y
    };
    player.run_to(100.0);
    assert_eq!([A, D, A].map(|key| drift(&mut player, key)), [30.0, 0.0, 30.0]);
    player.ask("restart");
    player.run_to(100.0);
    assert_eq!([D, A].map(|key| drift(&mut player, key)), [-30.0, 0.0]);
}

#[test]
fn backwards_voids_a_run_that_mostly_faces_forward() {
    let world = straight().world();
    let void = |forward_ticks: u32, of: u32| {
        let mut player = styled(Player::spawned(&world, "surf"), "backwards");
        player.run_to(100.0);
        (player.state.position.z, player.state.velocity.x) = (4000.0, 300.0);
        for tick in 0..128 {
            player.tick(if tick % of < forward_ticks { keys(W) } else { looking(keys(S), 0.0, 180.0) });
        }
        player.state.timer.void
    };
    assert_eq!(
        [void(0, 1), void(50, 128), void(1, 1), void(49, 50)],
        [None, None, Some(Void::Style), Some(Void::Style)]
    );
}

#[test]
fn low_gravity_halves_the_fall_and_scroll_needs_a_press_for_each_hop() {
    let world = Scene::floor().world();
    let mut player = falling(&world, "low-gravity");
    player.run(64, idle());
    assert_eq!(player.state.velocity.z, -400.0);
    let jumps = |style| {
        let mut player = styled(Player::new(&world, "bhop", [0.0, 0.0, REST]), style);
        player.run(200, keys(Buttons::JUMP));
        player.events.iter().filter(|event| **event == surfd_movement::Event::Jump).count()
    };
    assert_eq!([jumps("normal"), jumps("scroll")], [3, 1]);
}
