//! From other threads to a room: commands and queries, which it serves at the start of a tick.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use surfd_movement::Rules;
use surfd_protocol::PlayerKey;
use tokio::sync::{mpsc, oneshot};

use crate::commands::{Reply, Rights};
use crate::game::{Game, GameCommand, Target};
use crate::room::{ClientId, HostedMap};

/// Past this, senders wait.
const CAPACITY: usize = 1024;
pub(crate) const ROOM_STOPPED: &str = "The server is stopping.";

pub(super) enum Message {
    Command(GameCommand, Option<oneshot::Sender<Reply>>),
    Info(oneshot::Sender<RoomInfo>),
    Players(oneshot::Sender<Vec<PlayerSummary>>),
    Rights(Vec<PlayerKey>, oneshot::Sender<Rights>),
    FindTarget(String, oneshot::Sender<Result<(Target, String), String>>),
}

/// What a room is playing.
pub(crate) struct RoomInfo {
    pub map: Arc<HostedMap>,
    pub mode: String,
    /// Of every mode and style that players may choose.
    pub rules: Vec<(String, Rules)>,
    pub wants_replay_bot: bool,
    /// The stored run that the replay bot shows.
    pub replay_bot_run: Option<i64>,
    /// As the settings have them.
    pub tiers: BTreeMap<String, u8>,
    pub tier_points: Option<bool>,
    pub prune_after: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PlayerSummary {
    pub id: ClientId,
    pub key: PlayerKey,
    pub address: Option<IpAddr>,
    pub bot: bool,
    pub is_on_ranked_run: bool,
}

impl Message {
    /// An answer is dropped if its caller has gone.
    pub fn deliver(self, now: Duration, game: &mut Game) {
        match self {
            Self::Command(command, caller) => {
                let reply = game.apply(now, command);
                caller.map(|caller| caller.send(reply));
            }
            Self::Info(caller) => drop(
                caller.send(RoomInfo {
                    map: game.map().clone(),
                    mode: game.settings().mode.clone(),
                    rules: game
                        .settings()
                        .modes()
                        .flat_map(|mode| game.settings().styles().map(move |&style| (mode, style)))
                        .filter_map(|(mode, style)| {
                            Some((mode.into(), game.settings().rules_in_style(mode, style)?))
                        })
                        .collect(),
                    wants_replay_bot: game.settings().server.replay_bot,
                    replay_bot_run: game.replay_bot_run(),
                    tiers: game.settings().server.tiers.clone(),
                    tier_points: game.settings().server.tier_points,
                    prune_after: game.settings().server.prune_after,
                }),
            ),
            Self::Players(caller) => {
                let players = game.players().map(|player| PlayerSummary {
                    id: player.id,
                    key: player.key,
                    address: player.address,
                    bot: player.bot,
                    is_on_ranked_run: (player.state)
                        .is_some_and(|state| state.timer.running && state.timer.void.is_none()),
                });
                drop(caller.send(players.collect()));
            }
            Self::Rights(keys, caller) => {
                let _ =
                    caller.send(keys.iter().fold(Rights::default(), |all, &key| all.and(game.rights(key))));
            }
            Self::FindTarget(text, caller) => drop(caller.send(game.find_target(&text))),
        }
    }
}

/// Once the room has stopped, whatever needs an answer gives an error.
#[derive(Clone)]
pub struct RoomHandle(mpsc::Sender<Message>);

impl RoomHandle {
    pub(super) fn new() -> (Self, mpsc::Receiver<Message>) {
        let (sender, receiver) = mpsc::channel(CAPACITY);
        (Self(sender), receiver)
    }

    /// Does not wait for the command to be applied.
    pub(crate) async fn send(&self, command: GameCommand) {
        let _ = self.0.send(Message::Command(command, None)).await;
    }

    pub async fn call(&self, command: GameCommand) -> Reply {
        self.ask(|caller| Message::Command(command, Some(caller))).await?
    }

    pub(crate) async fn info(&self) -> Result<RoomInfo, String> {
        self.ask(Message::Info).await
    }

    pub async fn players(&self) -> Result<Vec<PlayerSummary>, String> {
        self.ask(Message::Players).await
    }

    /// Of a player who has all of these keys.
    pub(crate) async fn rights_of(&self, keys: Vec<PlayerKey>) -> Result<Rights, String> {
        self.ask(|caller| Message::Rights(keys, caller)).await
    }

    /// See [`Game::find_target`].
    pub(crate) async fn find_target(&self, text: &str) -> Result<(Target, String), String> {
        self.ask(|caller| Message::FindTarget(text.into(), caller)).await?
    }

    async fn ask<T>(&self, message: impl FnOnce(oneshot::Sender<T>) -> Message) -> Result<T, String> {
        let (caller, answer) = oneshot::channel();
        let _ = self.0.send(message(caller)).await;
        answer.await.map_err(|_| ROOM_STOPPED.into())
    }
}
