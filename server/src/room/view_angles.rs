//! Where a player was looking. Angles belong to commands and not to the state, so only the client can turn back.

use surfd_protocol::control::ServerMessage;

#[derive(Clone, Copy, Default)]
pub(crate) struct ViewAngles {
    pub(super) yaw: u16,
    pub(super) pitch: i16,
    /// When the present checkpoint was set.
    pub checkpoint_pitch: i16,
}

impl ViewAngles {
    /// For a run that goes on over a new connection.
    pub(super) fn on_resume(self) -> ServerMessage {
        let Self { yaw, pitch, checkpoint_pitch } = self;
        ServerMessage::View { yaw: Some(yaw), pitch: Some(pitch), checkpoint_pitch }
    }

    pub fn turned_to(self, pitch: i16, yaw: u16) -> ServerMessage {
        Self { pitch, yaw, ..self }.on_resume()
    }

    /// For a saved location, whose order restores the yaw.
    pub fn on_load(self) -> ServerMessage {
        ServerMessage::View { yaw: None, pitch: Some(self.pitch), checkpoint_pitch: self.checkpoint_pitch }
    }

    /// For an earlier checkpoint. The teleport may yet be refused, so the view does not turn.
    pub fn on_checkpoint(checkpoint_pitch: i16) -> ServerMessage {
        ServerMessage::View { yaw: None, pitch: None, checkpoint_pitch }
    }
}
