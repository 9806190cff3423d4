//! The control stream: joining, fetching the map, orders and chat.

use std::sync::Arc;
use std::time::Duration;

use surfd_maps::MapHash;
use surfd_movement::{Action, JumpWatcher, World};
use surfd_protocol::control::{
    ClientMessage, MAX_CHAT_BYTES, MAX_NAME_BYTES, Message, ServerMessage, printable, shortened,
};
use surfd_protocol::{Answer, Challenge, WIRE_VERSION, decode_order, decode_rules, decode_state};

use super::{Client, ClientSettings, Transmit};
use crate::download::Download;
use crate::play::Play;
use crate::predict::Predictor;
use crate::{ClientError, ClientEvent, MapOffer};

impl Client {
    pub(super) fn send(&mut self, message: &ClientMessage) {
        let mut frame = Vec::new();
        message.encode(&mut frame);
        self.transmits.push_back(Transmit::Control(frame));
    }

    /// Takes the next bytes of the control stream, cut anywhere.
    pub fn handle_control(&mut self, bytes: &[u8]) -> Result<(), ClientError> {
        self.reader.push(bytes);
        if !self.accepted {
            match self.reader.answer().map_err(ClientError::malformed("answer"))? {
                None => return Ok(()),
                Some(Answer::Refused { reason }) => return Err(ClientError::Refused(printable(&reason))),
                Some(Answer::Accepted { version: WIRE_VERSION }) => self.accepted = true,
                Some(Answer::Accepted { .. }) => {
                    return Err(ClientError::Unexpected("it chose a version not on offer"));
                }
            }
        }
        while let Some(message) = self.reader.message().map_err(ClientError::malformed("control message"))? {
            self.handle_message(message)?;
        }
        Ok(())
    }

    fn handle_message(&mut self, message: ServerMessage) -> Result<(), ClientError> {
        if let ServerMessage::Welcome { slot, .. } = message {
            self.remote.own_slot = Some(slot);
        }
        match message {
            ServerMessage::Challenge { nonce } => self.join(nonce),
            ServerMessage::Map { epoch, name, hash, size } => {
                let offer = MapOffer { name: printable(&name), hash: MapHash(hash), size };
                (self.epoch, self.download, self.world, self.play) = (epoch, None, None, None);
                self.remote.forget_poses();
                self.offer = Some(offer.clone());
                self.events.push_back(ClientEvent::MapOffered(offer));
            }
            ServerMessage::Spawn { epoch, mode, rules, state } => {
                let world =
                    self.world.clone().ok_or(ClientError::Unexpected("a spawn came before the map"))?;
                let rules = decode_rules(&rules).map_err(ClientError::malformed("rules"))?;
                let state = decode_state(&state).map_err(ClientError::malformed("state"))?;
                (self.epoch, self.play) =
                    (epoch, Some(Play::new(Predictor::new(world, rules, state), self.max_lateness)));
                self.jumps = self.settings.watch_others.then(JumpWatcher::default);
                self.actions.clear();
                self.remote.forget_poses();
                self.events.push_back(ClientEvent::Spawned { mode: printable(&mode) });
            }
            ServerMessage::Order { epoch, number, order } if epoch == self.epoch => {
                let play =
                    self.play.as_mut().ok_or(ClientError::Unexpected("an order came before the spawn"))?;
                play.predictor
                    .receive_order(number, decode_order(&order).map_err(ClientError::malformed("order"))?)?;
                if let Some((header, owner)) = play.waiting.take() {
                    play.reconcile(&header, &owner, &mut self.accuracy)?;
                }
            }
            ServerMessage::Joined { slot, generation, name, bot } if self.settings.watch_others => {
                self.remote.join(slot, generation, printable(&name), bot);
            }
            ServerMessage::MaxLateness { millis } => self.max_lateness = Duration::from_millis(millis.into()),
            ServerMessage::Left { slot } => self.remote.leave(slot),
            ServerMessage::Spectating { slot, spectating } => self.remote.hide(slot, spectating),
            ServerMessage::Watching { name, slot } => {
                self.remote.watch(name.is_some(), slot);
                self.events.push_back(ClientEvent::Watching { name: name.as_deref().map(printable) });
            }
            ServerMessage::Perform { command } => match Action::from_name(&command) {
                Some(action) => self.act(action),
                None => self.events.push_back(ClientEvent::Switch(printable(&command))),
            },
            ServerMessage::Goodbye { reason } => return Err(ClientError::Closed(printable(&reason))),
            message => self.events.extend(ClientEvent::from_message(message)),
        }
        Ok(())
    }

    fn join(&mut self, nonce: [u8; 32]) {
        let ClientSettings { name, bot, key, server, password, .. } = &self.settings;
        self.send(&ClientMessage::Join {
            name: shortened(name, MAX_NAME_BYTES).into(),
            bot: *bot,
            key: key.public(),
            proof: key.prove(&Challenge { server: *server, nonce }),
            password: shortened(password, MAX_CHAT_BYTES).into(),
        });
        if self.wants_pose_changes {
            self.send(&ClientMessage::WantPoseChanges {});
        }
    }

    /// Sends a line of chat or a command, cut to 256 bytes. Before the player has joined, it is dropped.
    pub fn say(&mut self, text: &str) {
        if self.offer.is_some() {
            self.send(&ClientMessage::Say { text: shortened(text, MAX_CHAT_BYTES).into() });
        }
    }

    /// Runs a key bind's command, given without its prefix, as if it were typed. An action under its own name
    /// is taken at once. Any other word goes to the server, since its meaning depends on the mode and the host.
    /// So does a spectator's action, for the server to end the watching.
    #[doc(hidden)]
    pub fn perform(&mut self, command: &str) {
        match Action::from_command(command) {
            Some(action) if !self.remote.is_watching() => self.act(action),
            _ => self.say(&format!("!{command}")),
        }
    }

    /// Asks for the offered map. It comes on a one-way stream, for [`Client::handle_map`].
    pub fn download_map(&mut self) -> Result<(), ClientError> {
        if let Some(offer) = &self.offer {
            self.download = Some(Download::start(offer.clone())?);
            self.send(&ClientMessage::WantMap { epoch: self.epoch });
        }
        Ok(())
    }

    /// Takes the next bytes of the map's stream, or `None` at its end.
    pub fn handle_map(&mut self, bytes: Option<&[u8]>) -> Result<(), ClientError> {
        let mut download = self.download.take().ok_or(ClientError::Unexpected("a map came unasked"))?;
        if let Some(bytes) = bytes {
            download.push(bytes)?;
            self.download = Some(download);
        } else {
            self.events.push_back(ClientEvent::MapDownloaded(download.finish()?));
        }
        Ok(())
    }

    /// Reports ready, with the world of the offered map.
    pub fn enter(&mut self, world: Arc<World>) {
        self.world = Some(world);
        self.send(&ClientMessage::Ready { epoch: self.epoch });
    }
}
