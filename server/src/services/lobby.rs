//! Who is playing what, in this server's rooms and in those of the servers that share its database.

use std::sync::{Arc, LazyLock, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};
use surfd_movement::PHYSICS_REVISION;
use surfd_protocol::WIRE_VERSION;
use surfd_protocol::quic::{Fingerprint, random_bytes};
use tokio::time::timeout;

use super::{RoomServices, Services};
use crate::channels::ROOM_STOPPED;
use crate::game::GameCommand;
use crate::room::ClientId;

/// How the answer to an unknown name begins.
pub const NO_SUCH_ROOM: &str = "There is no room";
const SHARING_INTERVAL: Duration = Duration::from_secs(5);
/// Of each room, in what other servers are told.
const PLAYERS_SHARED: usize = 64;
/// Of each room, in the lobby.
const PEOPLE_NAMED: usize = 16;
const ROOMS_IN_CHAT: usize = 20;

/// Tells a page that the server has restarted, though it may have crashed without a word.
static INSTANCE: LazyLock<String> = LazyLock::new(|| format!("{:016x}", u64::from_le_bytes(random_bytes())));

impl RoomServices {
    /// Where not all players are to be listed, people come before bots.
    fn status(&self, max_listed: usize) -> Value {
        let (now, entrance) = (self.monitor.read(), &self.entrance);
        let mut listed = Vec::from_iter(now.roster.iter());
        if listed.len() > max_listed {
            listed.sort_by_key(|player| player.bot);
            listed.truncate(max_listed);
        }
        json!({
            "room": entrance.name,
            "practice": self.is_for_practice(),
            "name": now.name,
            "map": now.map,
            "tier": now.tier,
            "mode": now.mode,
            "modes": now.modes,
            "styles": now.styles,
            "tick": now.counters.ticks,
            "tick_rate": 1e9 / f64::from(now.tick_ns),
            "players": now.roster.len(),
            "max_players": now.max_players,
            "player_list": listed,
            "password": now.has_password,
            "steam_sign_in": self.shared.steam_sign_in().is_some(),
            "seconds_left": now.time_left.map(|left| left.as_secs()),
            "instance": *INSTANCE,
            "uptime_seconds": now.uptime.as_secs(),
            "quic_port": entrance.port,
            "public_address": entrance.public_address,
            "browser_fingerprints": entrance.certificates.fingerprints().map(|hash| hash.to_string()),
            "fingerprint": entrance.fingerprint.to_string(),
            "version": env!("CARGO_PKG_VERSION"),
            "wire_version": WIRE_VERSION,
            "physics_revision": PHYSICS_REVISION,
        })
    }

    pub(super) fn list_rooms(&self) -> String {
        let rooms = self.shared.lobby();
        let line = |room: &Value| describe(room) + if room["name"] == self.name() { " (here)" } else { "" };
        let mut lines = Vec::from_iter(rooms.iter().take(ROOMS_IN_CHAT).map(line));
        if rooms.len() > ROOMS_IN_CHAT {
            lines.push(format!("The page's lobby has {} more.", rooms.len() - ROOMS_IN_CHAT));
        }
        if rooms.len() > 1 {
            lines.push("!rooms NAME goes to one.".into());
        }
        if self.shared.hosting.get().is_some_and(|hosting| !hosting.practice.is_empty()) {
            lines.push("!openroom MAP opens a practice room.".into());
        }
        lines.join("\n")
    }

    /// Takes a room's name, or a beginning that fits only one. Gives what to tell the player.
    pub(super) async fn send_to_room(&self, id: ClientId, wanted: &str) -> String {
        let rooms = self.shared.lobby();
        let fitting = Vec::from_iter(rooms.iter().filter(|room| text(&room["name"]).starts_with(wanted)));
        let room = match (fitting.iter().find(|room| room["name"] == wanted), &fitting[..]) {
            (Some(room), _) | (None, [room]) => room,
            _ => {
                let names = Vec::from_iter(rooms.iter().take(ROOMS_IN_CHAT).map(|room| text(&room["name"])));
                return format!("{NO_SUCH_ROOM} \"{wanted}\". The rooms: {}.", names.join(", "));
            }
        };
        let (name, address) = (text(&room["name"]), room["public_address"].as_str().map(String::from));
        // It would refuse them, and this room would not take them back.
        if self.shared.room(Some(name)).is_ok_and(|room| room.monitor.load().is_draining) {
            return ROOM_STOPPED.into();
        }
        let port = room["quic_port"].as_u64().unwrap_or_default() as u16;
        self.room.send(GameCommand::SendToRoom { id, name: name.into(), port, address }).await;
        if name == self.name() { format!("You are in {name}.") } else { format!("Going to {name}.") }
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A row of the lobby, in words.
pub(super) fn describe(room: &Value) -> String {
    let [name, map, mode] = ["name", "map", "mode"].map(|key| text(&room[key]));
    format!("{name}: {map} in mode {mode}, {} playing", room["players"])
}

/// A room's row in the lobby.
fn summary(status: &Value, max_named: usize) -> Value {
    let people =
        status["player_list"].as_array().into_iter().flatten().filter(|player| player["bot"] == false);
    let people = Vec::from_iter(people.take(max_named).map(|player| &player["name"]));
    let mut row = json!({"name": status["room"], "title": status["name"], "people": people});
    for key in [
        "map",
        "tier",
        "mode",
        "players",
        "max_players",
        "password",
        "practice",
        "quic_port",
        "public_address",
    ] {
        row[key] = status[key].clone();
    }
    row
}

impl Services {
    /// Of the first room, if none is named.
    pub(crate) fn status(&self, name: Option<&str>) -> Result<Value, String> {
        self.room(name).map(|room| room.status(usize::MAX)).or_else(|unknown| {
            let others = self.other_rooms.lock().unwrap_or_else(PoisonError::into_inner);
            others.iter().find(|status| status["room"].as_str() == name).cloned().ok_or(unknown)
        })
    }

    /// This server's rooms come first.
    pub(crate) fn lobby(&self) -> Vec<Value> {
        self.lobby_naming(PEOPLE_NAMED)
    }

    pub(crate) fn lobby_naming(&self, max_named: usize) -> Vec<Value> {
        let summary = |status: &Value| summary(status, max_named);
        let mut rows = Vec::from_iter(self.rooms().iter().map(|room| summary(&room.status(max_named))));
        rows.extend(self.other_rooms.lock().unwrap_or_else(PoisonError::into_inner).iter().map(summary));
        rows
    }

    /// Lists this server's rooms in its PostgreSQL until it closes, and reads the others'. `host` is where browsers
    /// reach this machine, if that is known.
    pub fn share_lobby(self: &Arc<Self>, host: Option<String>) {
        let (this, mut is_closing) = (self.clone(), self.is_closing.subscribe());
        let shared = move |room: &Arc<RoomServices>| {
            let mut status = room.status(PLAYERS_SHARED);
            if let (Some(host), None) = (&host, &room.entrance.public_address) {
                status["public_address"] = format!("{host}:{}", room.entrance.port).into();
            }
            status
        };
        let Ok(first) = self.room(None).map(|room| shared(&room)) else { return };
        // The same after a restart, so that players find their way back.
        let place = json!([first["fingerprint"], first["quic_port"], first["public_address"]]).to_string();
        let server = Fingerprint::of(place.as_bytes()).to_string()[..8].to_owned();
        tokio::spawn(async move {
            let share = async {
                loop {
                    let open = this.rooms().into_iter().filter(|room| !room.monitor.load().is_draining);
                    let rooms = Value::from_iter(open.map(|room| shared(&room))).to_string();
                    // An outage is logged by whatever else meets it, and the list stands meanwhile.
                    if let Ok(others) = this.store.share_rooms(&server, Some(&rooms)).await {
                        *this.other_rooms.lock().unwrap_or_else(PoisonError::into_inner) =
                            read_others(others);
                    }
                    tokio::time::sleep(SHARING_INTERVAL).await;
                }
            };
            tokio::select! {
                () = share => {}
                _ = is_closing.wait_for(|is_closing| *is_closing) => {}
            }
            let _ = timeout(Duration::from_secs(1), this.store.share_rooms(&server, None)).await;
        });
    }
}

/// Each is named `ROOM@SERVER`. Those that this server's page cannot play on are left out.
fn read_others(servers: Vec<(String, String)>) -> Vec<Value> {
    let mut all = Vec::new();
    for (server, rooms) in servers {
        for mut status in serde_json::from_str::<Vec<Value>>(&rooms).unwrap_or_default() {
            if status["wire_version"] == WIRE_VERSION && status["physics_revision"] == PHYSICS_REVISION {
                status["room"] = format!("{}@{server}", text(&status["room"])).into();
                all.push(status);
            }
        }
    }
    all
}
