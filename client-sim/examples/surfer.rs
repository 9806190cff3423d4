//! A bot that surfs along a map's route. Start `surfd`, and then:
//!
//! ```sh
//! cargo run --package surfd-client-sim --features bots --example surfer -- 127.0.0.1:27015
//! ```

use std::time::Duration;

use glam::{Vec2, Vec3Swizzles};
use surfd_client_sim::runner::{Pilot, RunError, Runner, Summary, View};
use surfd_movement::{Action, Buttons, Command};

#[derive(Default)]
struct Surfer {
    /// Of standing about, or of being past the end.
    idle_seconds: f32,
    holds_left: bool,
    /// To tell by how the fall changes whether a ramp is being ridden.
    last_climb: f32,
    seconds_in_the_open: f32,
}

impl Pilot for Surfer {
    fn command(&mut self, view: &View) -> Command {
        let (state, velocity) = (view.state, view.state.velocity.xy());
        let is_under_way = state.timer.running && velocity.length() > 50.0;
        self.idle_seconds = if is_under_way { 0.0 } else { self.idle_seconds + view.rules.tick_seconds() };
        let Some(toward) = heading(view).filter(|_| self.idle_seconds < 4.0) else {
            self.idle_seconds = 0.0;
            return Command { action: Action::Restart, ..Command::default() };
        };
        if state.on_ground {
            return view.press(Buttons::FORWARD, toward.to_angle().to_degrees(), 10.0);
        }
        // In the air, a side key pushes at right angles to the view. The further the view turns from the direction of
        // travel, the harder it pushes, and up to twice the air speed it costs no speed.
        let (speed, cap) = (velocity.length().max(1.0), view.rules.air_wish_speed);
        let missing = speed * velocity.angle_to(toward);
        let tick = view.rules.tick_seconds();
        let is_falling = (state.velocity.z - self.last_climb + view.rules.gravity * tick).abs() < 0.25;
        self.seconds_in_the_open = if is_falling { self.seconds_in_the_open + tick } else { 0.0 };
        self.last_climb = state.velocity.z;
        // On a ramp one key stays down, and gravity does the other's work. In the open it weaves, which gains speed.
        let (slack, least_push) =
            if self.seconds_in_the_open < 0.15 { (3.0 * cap, 0.0) } else { (cap + speed / 50.0, cap) };
        if missing.abs() > slack {
            self.holds_left = missing > 0.0;
        }
        let (key, side) = if self.holds_left { (Buttons::LEFT, 1.0) } else { (Buttons::RIGHT, -1.0) };
        let push = (side * missing).clamp(least_push, 1.9 * cap);
        let turn = side * ((push - cap) / speed).clamp(-1.0, 1.0).asin();
        view.press(key, (velocity.to_angle() + turn).to_degrees(), 10.0)
    }
}

/// Along the nearest part of the route, and back onto it within a third of a second.
fn heading(view: &View) -> Option<Vec2> {
    let here = view.state.position;
    let parts = view
        .route
        .iter()
        .flat_map(|leg| leg.windows(2))
        .filter(|pair| pair[0].position != pair[1].position)
        .map(|pair| {
            let (from, along) = (pair[0].position, pair[1].position - pair[0].position);
            (from + along * ((here - from).dot(along) / along.length_squared()).clamp(0.0, 1.0), along.xy())
        });
    let (nearest, along) = parts.min_by(|a, b| a.0.distance(here).total_cmp(&b.0.distance(here)))?;
    let (along, lead) = (along.normalize_or(Vec2::X), 128.0 + view.state.velocity.xy().length() / 3.0);
    Some(along * lead + (nearest - here).xy().reject_from_normalized(along))
}

pub fn play(server: &str) -> Result<Summary, RunError> {
    Runner::new(server).bots(2).until_saved(2).run(Duration::from_secs(90), |_number| Surfer::default())
}

fn main() {
    match play(&std::env::args().nth(1).unwrap_or("127.0.0.1:27015".into())) {
        Ok(summary) => println!("{} bots finished in {:.3?} seconds", summary.connected, summary.saved),
        Err(error) => {
            eprintln!("error: {error}");
            std::process::exit(1);
        }
    }
}
