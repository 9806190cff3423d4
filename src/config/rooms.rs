//! The `[rooms.NAME]` tables, each over the general settings.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use anyhow::{Context, bail, ensure};
use surfd_server::services::{PRACTICE_PREFIX, RoomAddress};

use super::Config;

/// The name of a server's room where the config has no tables for any.
const ONLY_ROOM: &str = "main";
const DEFAULT_PORT: u16 = 27015;
const MAX_ROOMS: usize = 32;
const MAX_PRACTICE_ROOMS: usize = 16;
const MAX_NAME_BYTES: usize = 32;

/// The first of these options that is set.
macro_rules! first_set {
    ($config:expr, $($name:ident)*) => {
        None$(.or($config.$name.as_ref().map(|_| stringify!($name))))*
    };
}

impl Config {
    pub(super) fn check_rooms(&self) -> anyhow::Result<()> {
        ensure!(
            self.rooms.len() <= MAX_ROOMS,
            "it has {} rooms, and the limit is {MAX_ROOMS}",
            self.rooms.len()
        );
        for (name, room) in &self.rooms {
            let (room, table) = (room.get_ref(), format!("[rooms.{}]", name.escape_debug()));
            ensure!(
                (1..=MAX_NAME_BYTES).contains(&name.len())
                    && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)),
                "{table}: a room's name has up to {MAX_NAME_BYTES} of a to z, digits, - and _. Its `name` key may be any text"
            );
            ensure!(
                !name.starts_with(PRACTICE_PREFIX),
                "{table}: such names are for the rooms that players open"
            );
            let shared = first_set!(
                room, http admin_http tls_cert tls_key public acme_directory acme_http public_url data database admins
                admins_file steam_sign_in steam_endpoint discord_webhook tier_points prune_after max_per_address
                drain_time practice_rooms share_lobby version
            );
            let tables = [("roles", room.roles.is_empty()), ("rooms", room.rooms.is_empty())];
            if let Some(key) = shared.or(tables.iter().find(|(_, is_empty)| !is_empty).map(|(key, _)| *key)) {
                bail!("{table} sets `{key}`, which all rooms share. Set it above the first table");
            }
        }
        Ok(())
    }

    pub fn has_rooms(&self) -> bool {
        !self.rooms.is_empty()
    }

    /// In the file's order.
    pub fn room_names(&self) -> Vec<&str> {
        let mut rooms = Vec::from_iter(&self.rooms);
        rooms.sort_by_key(|(_, room)| room.span().start);
        if rooms.is_empty() {
            vec![ONLY_ROOM]
        } else {
            rooms.into_iter().map(|(name, _)| name.as_str()).collect()
        }
    }

    /// Whether the room starts on a map of its own, which the general zone and Stripper files are not for.
    pub fn has_own_map(&self, name: &str) -> bool {
        self.rooms.get(name).is_some_and(|room| first_set!(room.get_ref(), map cycle mapcycle).is_some())
    }

    /// The room's own table.
    pub fn of_room(&self, name: &str) -> Self {
        self.rooms.get(name).map(|room| room.get_ref().clone()).unwrap_or_default()
    }

    /// All that holds in a room, with `listen` set.
    pub fn in_room(&self, name: &str) -> anyhow::Result<Self> {
        let place = self.room_names().iter().position(|known| *known == name);
        let address =
            self.address_at(place.with_context(|| format!("removing the room {name} needs a restart"))?)?;
        let (room, mut general) = (self.of_room(name), self.clone());
        general.listen = Some(address.listen);
        general.public_address = match (room.listen, &room.public_address) {
            (Some(own), None) => self.public_port_moved(own.port())?,
            _ => address.public,
        };
        if self.has_own_map(name) {
            let file = general.map.take().filter(|map| map.extension().is_some());
            let is_named = room.map.as_ref().is_none_or(|map| map.extension().is_none());
            let folder = file
                .filter(|_| is_named)
                .and_then(|file| Some(std::path::Path::new(".").join(file.parent()?)));
            general.map_folder = general.map_folder.or(folder);
        }
        if room.cycle.is_some() || room.mapcycle.is_some() {
            (general.cycle, general.mapcycle) = (None, None);
        }
        general.cvars.extend(&room.cvars);
        general.modes.extend(room.modes.clone());
        general.maps.extend(room.maps.clone());
        general.styles.extend(room.styles.clone());
        general.commands.extend(room.commands.clone());
        Ok(room.over(general))
    }

    /// They follow those of the rooms.
    pub fn practice_addresses(&self) -> anyhow::Result<Vec<RoomAddress>> {
        let count = self.practice_rooms.unwrap_or(0);
        ensure!(
            count <= MAX_PRACTICE_ROOMS,
            "practice_rooms is {count}, and the limit is {MAX_PRACTICE_ROOMS}"
        );
        (self.room_names().len()..).take(count).map(|place| self.address_at(place)).collect()
    }

    /// A practice room would find its port taken only once a player opened it.
    pub fn check_ports(&self) -> anyhow::Result<()> {
        let mut all = Vec::new();
        for name in self.room_names() {
            all.extend(self.in_room(name)?.listen.map(|listen| (format!("[rooms.{name}]"), listen)));
        }
        all.extend(self.practice_addresses()?.iter().map(|it| ("a practice room".into(), it.listen)));
        for (place, (name, own)) in all.iter().enumerate().filter(|(_, (_, own))| own.port() != 0) {
            let clashes = |other: &SocketAddr| {
                let is_any = |one: &SocketAddr| one.ip().is_unspecified() && own.is_ipv4() == other.is_ipv4();
                other.port() == own.port() && (other.ip() == own.ip() || is_any(own) || is_any(other))
            };
            if let Some((other, _)) = all[..place].iter().find(|(_, other)| clashes(other)) {
                bail!("{other} and {name} both have UDP port {}: change a room's `listen`", own.port());
            }
        }
        Ok(())
    }

    /// Every address of this machine, in the family by which players come.
    pub fn any_address(&self, port: u16) -> SocketAddr {
        let is_v6 = self.public.as_ref().and_then(|host| host.ip()).is_some_and(|ip| ip.is_ipv6());
        SocketAddr::new(
            if is_v6 { IpAddr::V6(Ipv6Addr::UNSPECIFIED) } else { Ipv4Addr::UNSPECIFIED.into() },
            port,
        )
    }

    fn first_address(&self) -> SocketAddr {
        self.listen.unwrap_or(self.any_address(DEFAULT_PORT))
    }

    /// Rooms take the ports from `listen` on. Port 0, which means any, stays so.
    fn address_at(&self, place: usize) -> anyhow::Result<RoomAddress> {
        let mut listen = self.first_address();
        if listen.port() != 0 {
            let port = listen.port().checked_add(place as u16);
            listen.set_port(port.context("the rooms' ports would pass 65535: lower `listen`")?);
        }
        let public =
            if place == 0 { self.public_address.clone() } else { self.public_port_moved(listen.port())? };
        Ok(RoomAddress { listen, public })
    }

    /// `public_address`, with its port moved as far as `port` is from that of `listen`.
    fn public_port_moved(&self, port: u16) -> anyhow::Result<Option<String>> {
        let Some((host, first)) = self.public_address.as_ref().and_then(|it| it.rsplit_once(':')) else {
            return Ok(None);
        };
        let moved =
            i32::from(first.parse::<u16>()?) + i32::from(port) - i32::from(self.first_address().port());
        let moved = u16::try_from(moved).ok().filter(|_| port != 0);
        Ok(Some(format!(
            "{host}:{}",
            moved.context("give each room a `listen` and a `public_address` of its own")?
        )))
    }
}
