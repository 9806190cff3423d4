//! What a member of the staff may do, and to whom.

use super::AdminCommand;

bitflags::bitflags! {
    /// A config file names these in lower case.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Permissions: u16 {
        /// Joining a full server. It is the only one that does not make a player staff.
        const SLOT = 1;
        const STATUS = 1 << 1;
        const SAY = 1 << 2;
        const MUTE = 1 << 3;
        const KICK = 1 << 4;
        const BAN = 1 << 5;
        const UNBAN = 1 << 6;
        const MAP = 1 << 7;
        const VOTE = 1 << 8;
        const ZONES = 1 << 9;
        const RECORDS = 1 << 10;
        const LINK = 1 << 11;
        /// Reloading, backing up and stopping. No ban keeps such a player out.
        const SERVER = 1 << 12;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rights {
    pub permissions: Permissions,
    /// Nobody can act on a player who has more of it.
    pub immunity: u32,
}

impl Rights {
    /// Of the console, and of `admins`.
    pub const ALL: Self = Self { permissions: Permissions::all(), immunity: u32::MAX };

    /// Of a player who has both.
    pub fn and(self, other: Self) -> Self {
        Self {
            permissions: self.permissions | other.permissions,
            immunity: self.immunity.max(other.immunity),
        }
    }

    pub(crate) fn is_staff(self) -> bool {
        self.permissions.intersects(!Permissions::SLOT)
    }
}

impl AdminCommand {
    /// Any one of these is enough.
    pub(super) fn permissions(self) -> Permissions {
        match self {
            Self::Help => !Permissions::SLOT,
            Self::Status | Self::Rooms => Permissions::STATUS,
            Self::Say => Permissions::SAY,
            Self::Mute | Self::Unmute => Permissions::MUTE,
            Self::Kick => Permissions::KICK,
            Self::Ban | Self::BanAddress => Permissions::BAN,
            Self::Unban => Permissions::UNBAN,
            Self::Sanctions => Permissions::BAN | Permissions::UNBAN | Permissions::MUTE,
            Self::Map | Self::MapList => Permissions::MAP,
            Self::Extend | Self::CallVote => Permissions::MAP | Permissions::VOTE,
            Self::Zones | Self::AddZone | Self::DeleteZone | Self::ResetZones => Permissions::ZONES,
            Self::DeleteRecord | Self::Wipe | Self::SetTier | Self::Flagged | Self::Unflag => {
                Permissions::RECORDS
            }
            Self::Link | Self::Unlink | Self::Keys => Permissions::LINK,
            Self::Backup | Self::Reload | Self::Shutdown => Permissions::SERVER,
        }
    }
}
