//! Carries out admins' commands, whether from the terminal, the admin API or chat.

mod immunity;
mod records;
mod reviews;
mod sanctions;
mod term;
mod zones;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use surfd_protocol::control::{MAX_CHAT_BYTES, printable, shortened};
use surfd_records::SanctionKind;
use tracing::Instrument;

use super::{RoomServices, Services, lobby};
use crate::channels::ROOM_STOPPED;
use crate::commands::{AdminCommand, Caller, Handler, Invocation, Reply, Rights, Source};
use crate::game::{GameCommand, NOBODY_MATCHES, Requester};

const DEFAULT_EXTENSION_MINUTES: u16 = 15;

/// Who gives a command.
#[derive(Clone)]
#[non_exhaustive]
pub enum Admin {
    Terminal,
    Signal,
    Api(SocketAddr),
    Player(Requester),
}

impl std::fmt::Display for Admin {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Terminal => f.write_str("terminal"),
            Self::Signal => f.write_str("signal"),
            Self::Api(address) => write!(f, "api {address}"),
            Self::Player(requester) => write!(f, "player {}", requester.key),
        }
    }
}

impl Admin {
    fn rights(&self) -> Rights {
        if let Self::Player(requester) = self { requester.rights } else { Rights::ALL }
    }

    fn as_caller(&self) -> Caller<'static> {
        match self {
            Self::Player(_) => {
                Caller { source: Source::Chat, permissions: self.rights().permissions, mode: None }
            }
            Self::Terminal | Self::Signal | Self::Api(_) => Caller::CONSOLE,
        }
    }
}

impl Services {
    /// With no room named, `say` is for all of them, a command about a player for that player's, and any other for
    /// the first.
    pub async fn administer(&self, admin: &Admin, room: Option<&str>, line: &str) -> Reply {
        use AdminCommand::*;
        let (mut chosen, rooms) = (vec![self.room(room)?], self.rooms());
        if let (None, [_, _, ..], Ok(invocation)) = (room, &rooms[..], admin.as_caller().resolve(line.trim()))
        {
            match invocation.spec.handler {
                Handler::Admin(Say) => chosen = rooms,
                Handler::Admin(Kick | Ban | BanAddress | Mute | Wipe | Link | Unlink | Keys) => {
                    chosen =
                        room_of_player(rooms, &invocation.arguments).await?.map_or(chosen, |room| vec![room]);
                }
                _ => {}
            }
        }
        let mut reply = Ok(String::new());
        for room in chosen {
            reply = room.administer(admin, line).instrument(self.span_of(room.name())).await;
        }
        reply
    }
}

/// The room that has the player whom `arguments` begin with, or else one that knows of them.
async fn room_of_player(
    rooms: Vec<Arc<RoomServices>>,
    arguments: &str,
) -> Result<Option<Arc<RoomServices>>, String> {
    let mut found = Vec::new();
    for room in rooms {
        let target = match room.room.find_target(arguments).await {
            Ok((target, _)) => target,
            Err(text) if text.starts_with(NOBODY_MATCHES) || text == ROOM_STOPPED => continue,
            // It fits several here, so one that it fits elsewhere would be a guess.
            Err(text) => return Err(format!("In the room {}: {text}", room.name())),
        };
        let is_here =
            room.room.players().await.is_ok_and(|all| all.iter().any(|it| Some(it.key) == target.key));
        found.push((!is_here, target.key, room));
    }
    if found.iter().any(|(_, key, _)| *key != found[0].1) {
        let names = Vec::from_iter(found.iter().map(|(.., room)| room.name())).join(", ");
        return Err(format!("That fits players in several rooms: {names}. Name the room."));
    }
    Ok(found.into_iter().min_by_key(|(is_away, ..)| *is_away).map(|(.., room)| room))
}

impl RoomServices {
    /// Carries out one line and logs it. Gives the text of its answer, or of its refusal.
    pub async fn administer(&self, admin: &Admin, line: &str) -> Reply {
        let line = printable(line.trim());
        let invocation = admin.as_caller().resolve(&line).inspect_err(|refusal| {
            tracing::info!(target: "admin", by = %admin, command = line, refusal, "admin command");
        })?;
        self.invoke(admin, &invocation).await
    }

    pub(super) async fn invoke(&self, admin: &Admin, invocation: &Invocation) -> Reply {
        let reply = self.dispatch(admin, invocation).await;
        let (command, arguments, refusal) =
            (invocation.spec.name, &invocation.arguments, reply.as_ref().err());
        tracing::info!(target: "admin", by = %admin, command, arguments, refusal, "admin command");
        reply
    }

    async fn dispatch(&self, admin: &Admin, Invocation { spec, arguments }: &Invocation) -> Reply {
        let Handler::Admin(command) = spec.handler else { return Err(spec.usage()) };
        self.check_immunity(admin, command, arguments).await?;
        match command {
            AdminCommand::Status => self.room.call(GameCommand::Status).await,
            AdminCommand::Rooms => {
                Ok(Vec::from_iter(self.shared.lobby().iter().map(lobby::describe)).join("\n"))
            }
            AdminCommand::Say => {
                let text = format!("Admin: {}", shortened(arguments, MAX_CHAT_BYTES));
                self.room.call(GameCommand::Announce(text)).await.and(Ok("Said.".into()))
            }
            AdminCommand::Kick => self.kick(arguments).await,
            AdminCommand::Ban => self.impose(SanctionKind::Ban, false, arguments).await,
            AdminCommand::BanAddress => self.impose(SanctionKind::Ban, true, arguments).await,
            AdminCommand::Mute => self.impose(SanctionKind::Mute, false, arguments).await,
            AdminCommand::Unban => self.lift(SanctionKind::Ban, arguments).await,
            AdminCommand::Unmute => self.lift(SanctionKind::Mute, arguments).await,
            AdminCommand::Sanctions => self.list_sanctions().await,
            AdminCommand::Map => self.change_map(arguments).await,
            AdminCommand::MapList => self.list_maps().await,
            AdminCommand::Extend => {
                let minutes = match arguments.as_str() {
                    "" => DEFAULT_EXTENSION_MINUTES,
                    given => given.trim_end_matches('m').parse().map_err(|_| spec.usage())?,
                };
                let by = Duration::from_secs(60 * u64::from(minutes));
                self.room.call(GameCommand::ExtendMap(by)).await.and(Ok("Extended.".into()))
            }
            AdminCommand::CallVote => {
                self.room.call(GameCommand::CallVote).await.and(Ok("The vote is open.".into()))
            }
            AdminCommand::Zones => self.list_zones().await,
            AdminCommand::AddZone => self.add_zone(admin, arguments).await,
            AdminCommand::DeleteZone => self.remove_zone(arguments).await,
            AdminCommand::ResetZones => self.reset_zones().await,
            AdminCommand::DeleteRecord => self.delete_record(arguments).await,
            AdminCommand::Wipe => self.wipe(arguments).await,
            AdminCommand::Flagged => self.list_flagged(arguments).await,
            AdminCommand::Unflag => self.unflag(arguments).await,
            AdminCommand::SetTier => self.set_tier(arguments, &spec.usage()).await,
            AdminCommand::Link => self.link_by_hand(arguments, &spec.usage()).await,
            AdminCommand::Unlink => self.unlink(arguments, &spec.usage()).await,
            AdminCommand::Keys => self.list_keys(arguments, &spec.usage()).await,
            AdminCommand::Backup => self.back_up().await,
            AdminCommand::Reload => self.reload_config().await,
            AdminCommand::Shutdown if !["", "now"].contains(&&*arguments.to_lowercase()) => Err(spec.usage()),
            AdminCommand::Shutdown => {
                self.shared.stop.notify_one();
                Ok("Stopping.".into())
            }
            AdminCommand::Help => Ok(admin.as_caller().admin_help(arguments)),
        }
    }
}
