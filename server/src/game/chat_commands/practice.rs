//! Commands that move a player to a place that the server knows, by an order.

use std::time::Duration;

use glam::Vec3;
use surfd_movement::{Order, Stance, World, angle_from_degrees, angle_to_degrees};

use super::STILL_LOADING;
use super::place::Place;
use crate::commands::Reply;
use crate::game::Game;
use crate::game::wording::{SAFEGUARD_IS_ON, TOO_MANY_COMMANDS};
use crate::room::{ClientId, Pick, ViewAngles};

impl Game {
    pub(super) fn go_to_checkpoint(&mut self, now: Duration, id: ClientId, pick: Pick) -> Reply {
        let picked = self.loaded_player(id)?.pick_checkpoint(pick);
        let (number, (checkpoint, pitch)) = picked.ok_or("There is no such checkpoint.")?;
        let before = self.loaded_player(id)?.view().checkpoint_pitch;
        // Ahead of the order, which turns the view to this pitch.
        self.tell_checkpoint_pitch(id, pitch);
        self.send_to(now, id, Order::Checkpoint(checkpoint), format!("Checkpoint {number}."))
            .inspect_err(|_| self.tell_checkpoint_pitch(id, before))
    }

    fn tell_checkpoint_pitch(&mut self, id: ClientId, pitch: i16) {
        if let Ok(player) = self.loaded_player(id) {
            player.set_checkpoint_pitch(pitch);
            self.room.send(id, &ViewAngles::on_checkpoint(pitch));
        }
    }

    pub(super) fn load_location(&mut self, now: Duration, id: ClientId, pick: Pick) -> Reply {
        let picked = self.loaded_player(id)?.pick_location(pick);
        let (number, (state, view)) = picked.ok_or("There is no such saved location. !saveloc makes one.")?;
        let reply = self.send_to(now, id, Order::Load(Box::new(state)), format!("Location {number}."))?;
        self.loaded_player(id)?.set_checkpoint_pitch(view.checkpoint_pitch);
        self.room.send(id, &view.on_load());
        Ok(reply)
    }

    pub(super) fn go_to_player(&mut self, now: Duration, id: ClientId, name: &str) -> Reply {
        let other = self.player(self.find_player(name)?).filter(|other| other.id != id);
        let state = other.and_then(|other| other.state).ok_or("You cannot go to that player.")?;
        self.send_to(
            now,
            id,
            Order::Teleport { position: state.position, velocity: Vec3::ZERO },
            String::new(),
        )
    }

    pub(super) fn set_position(&mut self, now: Duration, id: ClientId, text: &str) -> Reply {
        let Place { position, view } =
            Place::parse(text).ok_or("That takes X Y Z, or what getpos prints.")?;
        if !World::holds(position) {
            return Err(format!("That is more than {} units from the origin.", World::LIMIT));
        }
        let (player, world) = (self.room.player(id).ok_or(STILL_LOADING)?, &self.map().world);
        let is_free = |feet: &Vec3| !world.is_solid(player.rules(), Stance::Standing, *feet + Vec3::Z / 16.0);
        // getpos gives the eyes, which under a low roof are too high for the feet.
        let below = position - Vec3::Z * player.rules().standing_eyes;
        let position = [position, below].into_iter().find(is_free).unwrap_or(position);
        let turn = view.map(|[pitch, yaw]| {
            let yaw = angle_from_degrees(yaw.into()).wrapping_sub(player.state().yaw_offset);
            let pitch = angle_from_degrees(pitch.into()).cast_signed().clamp(-0x4000, 0x4000);
            player.view().turned_to(pitch, yaw)
        });
        let order = Order::Teleport { position, velocity: Vec3::ZERO };
        let mut moved = *player.state();
        order.apply(world, player.rules(), &mut moved);
        if !moved.noclip && world.is_stuck(player.rules(), &moved) {
            return Err("There is no room there. With !noclip on, you can go anywhere.".into());
        }
        let reply = self.send_to(now, id, order, String::new())?;
        turn.inspect(|turn| self.room.send(id, turn));
        Ok(reply)
    }

    fn send_to(&mut self, now: Duration, id: ClientId, order: Order, reply: String) -> Reply {
        if order.voids_run() && self.loaded_player(id)?.state().is_guarded() {
            return Err(SAFEGUARD_IS_ON.into());
        }
        self.stop_watching(id);
        if self.order(now, id, order) { Ok(reply) } else { Err(TOO_MANY_COMMANDS.into()) }
    }

    pub(super) fn measure(&mut self, id: ClientId) -> Reply {
        let player = self.room.player(id).ok_or(STILL_LOADING)?;
        let (pose, rules) = (player.seen(Duration::ZERO).pose, player.rules());
        let eyes =
            pose.position + Vec3::Z * if pose.ducked { rules.ducked_eyes } else { rules.standing_eyes };
        let [pitch, yaw] =
            [pose.pitch.cast_unsigned(), pose.yaw].map(|angle| angle_to_degrees(angle).to_radians() as f32);
        let reach = Vec3::new(pitch.cos() * yaw.cos(), pitch.cos() * yaw.sin(), -pitch.sin()) * World::LIMIT;
        let hit = self.map().world.ray(eyes, reach).ok_or("Aim at a surface.")?;
        let point = eyes + reach * hit.fraction;
        let member = self.members.get_mut(&id).ok_or_else(String::new)?;
        Ok(match member.measured_from.take() {
            Some(from) => format!(
                "{:.2} units across, and {:+.2} up.",
                (point - from).truncate().length(),
                point.z - from.z
            ),
            None => {
                member.measured_from = Some(point);
                "Aim at the second point, and !measure again.".into()
            }
        })
    }
}
