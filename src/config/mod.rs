//! The host's settings. Each option is a flag, a `SURFD_*` variable and a key of the config file, and the
//! first of those that gives it holds.

mod file;
mod rooms;
mod source;
mod staff;
mod styles;
#[cfg(test)]
mod tests;
mod values;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use serde::Deserialize;
use surfd_lab::cvars::Cvars;
use surfd_lab::net_args::{self, ServerFix};
use surfd_lab::toml_file::folded;
use surfd_lab::{args, report};
use surfd_protocol::PlayerKey;
use surfd_records::{DatabaseUrl, Store};
use surfd_server::ServiceUrl;
use surfd_server::http::PublicHost;

pub use self::source::{ServerCfg, read_mapcycle};
pub use self::staff::Staff;
use self::values as value;
pub use self::values::{address, player};

/// Read when it is in the working folder and no other is named.
pub const DEFAULT_FILE: &str = "surfd.toml";
/// What `surfd init` writes.
pub const TEMPLATE: &str = include_str!("template.toml");
pub const TOKEN_VARIABLE: &str = "SURFD_ADMIN_TOKEN";
const DEFAULT_DATA: &str = "surfd-data";
const VARIABLE_PREFIX: &str = "SURFD_";
/// Read by other parts of the program.
const OTHER_VARIABLES: [&str; 3] = ["SURFD_LOG", "SURFD_LOG_FORMAT", TOKEN_VARIABLE];

/// Declares the options together with their merging, so that neither can miss one.
macro_rules! options {
    ($($(#[$attribute:meta])* $name:ident: $kind:ty,)*) => {
        #[derive(Clone, Debug, Default, PartialEq, Deserialize, clap::Args)]
        #[serde(default, deny_unknown_fields)]
        pub struct Config {
            $($(#[$attribute])* pub $name: Option<$kind>,)*
            #[arg(skip)]
            version: Option<u32>,
            #[arg(skip)]
            pub cvars: Cvars,
            #[arg(skip)]
            modes: BTreeMap<String, ModeConfig>,
            #[arg(skip)]
            maps: BTreeMap<String, MapConfig>,
            #[arg(skip)]
            styles: BTreeMap<String, styles::StyleConfig>,
            #[arg(skip)]
            roles: BTreeMap<String, staff::Role>,
            #[arg(skip)]
            #[serde(deserialize_with = "value::texts")]
            pub commands: BTreeMap<String, String>,
            /// Their places give their order.
            #[arg(skip)]
            rooms: BTreeMap<String, toml::Spanned<Config>>,
        }

        impl Config {
            fn over(self, file: Self) -> Self {
                Self { $($name: self.$name.or(file.$name),)* ..file }
            }
        }
    };
}

options! {
    /// A map file, or the name of a built-in map or of one in the map folder [default: surf_intro]
    #[arg(env = "SURFD_MAP")]
    map: PathBuf,
    /// A TOML file of these options, or a Source server.cfg [default: surfd.toml, if there is one]
    #[arg(long, env = "SURFD_CONFIG", value_name = "FILE")]
    #[serde(skip)]
    config: PathBuf,
    /// The rules to play by [default: chosen by the map's format and name]
    #[arg(long, env = "SURFD_MODE", value_name = "NAME", value_parser = args::mode_parser())]
    #[serde(deserialize_with = "value::mode")]
    mode: String,
    /// Other modes that players may change to with !mode
    #[arg(long, env = "SURFD_ALLOWED_MODES", value_name = "NAMES", value_delimiter = ',', value_parser = args::mode_parser())]
    #[serde(deserialize_with = "value::modes")]
    allowed_modes: Vec<String>,
    /// The first map's zone file, or for all maps a timer's SQL dump, SQLite database or folder; may be repeated
    #[arg(long, env = "SURFD_ZONES", value_name = "PATH")]
    #[serde(deserialize_with = "value::paths")]
    zones: Vec<PathBuf>,
    /// A Stripper folder, or the first map's file [default: beside each map, or addons/stripper in its game's folder]
    #[arg(long, env = "SURFD_STRIPPER", value_name = "PATH")]
    stripper: PathBuf,
    /// A game's folder, such as cstrike, whose stock props are to be solid; may be repeated
    #[arg(long, env = "SURFD_GAME_FOLDER", value_name = "DIR")]
    #[serde(deserialize_with = "value::paths")]
    game_folder: Vec<PathBuf>,
    /// Also send players the stock textures and models of the game folders, which needs their owner's permission
    #[arg(long, env = "SURFD_STOCK_TEXTURES", value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = clap::builder::BoolishValueParser::new())]
    stock_textures: bool,
    /// Where the maps to change to are [default: the folder of MAP]
    #[arg(long, env = "SURFD_MAP_FOLDER", value_name = "DIR")]
    map_folder: PathBuf,
    /// For mappers: load the map again when one of its files is saved, and leave players where they stand
    #[arg(long, env = "SURFD_WATCH", value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = clap::builder::BoolishValueParser::new())]
    watch: bool,
    /// A mapcycle.txt: the maps to play in turn and to vote for, one on each line
    #[arg(long, env = "SURFD_MAPCYCLE", value_name = "FILE")]
    mapcycle: PathBuf,
    /// The same, as a list of names
    #[arg(long, env = "SURFD_CYCLE", value_name = "NAMES", value_delimiter = ',')]
    cycle: Vec<String>,
    /// How long each map of the cycle is played; 0s is for ever [default: 30m]
    #[arg(long, env = "SURFD_TIME_LIMIT", value_name = "T", value_parser = value::span)]
    #[serde(deserialize_with = "value::duration")]
    time_limit: Duration,
    /// A Source server.cfg: the cvars that surfd knows apply, and the rest are listed
    #[arg(long, env = "SURFD_SERVER_CFG", value_name = "FILE")]
    server_cfg: PathBuf,
    /// Change a cvar, over any file
    #[arg(long, env = "SURFD_CVAR", value_name = "NAME=VALUE", value_delimiter = ',', value_parser = Cvars::from_flag)]
    #[serde(skip)]
    cvar: Vec<Cvars>,
    /// What players see the server as [default: surfd]
    #[arg(long, env = "SURFD_NAME", value_name = "TEXT", value_parser = value::short_text)]
    #[serde(deserialize_with = "value::text")]
    name: String,
    /// What players must give to join
    #[arg(long, env = "SURFD_PASSWORD", hide_env_values = true, value_name = "TEXT", value_parser = value::short_text)]
    #[serde(deserialize_with = "value::text")]
    password: String,
    /// What players are told when they join
    #[arg(long, env = "SURFD_MOTD", value_name = "TEXT", value_parser = value::message)]
    #[serde(deserialize_with = "value::motd")]
    motd: String,
    /// SourceMod's admins_simple.ini, whose flags become permissions
    #[arg(long, env = "SURFD_ADMINS_FILE", value_name = "FILE")]
    admins_file: PathBuf,
    /// The keys or Steam ids of the players who may use every admin command in chat; !key shows one's own
    #[arg(long, env = "SURFD_ADMINS", value_name = "KEYS", value_delimiter = ',', value_parser = value::player)]
    #[serde(deserialize_with = "value::keys")]
    admins: Vec<PlayerKey>,
    /// Let players sign in with Steam. Give the address at which browsers reach the page
    #[arg(long, env = "SURFD_STEAM_SIGN_IN", value_name = "URL")]
    #[serde(deserialize_with = "value::url")]
    steam_sign_in: ServiceUrl,
    /// For a trial: an OpenID provider on this machine that stands for Steam
    #[arg(long, env = "SURFD_STEAM_ENDPOINT", value_name = "URL")]
    #[serde(deserialize_with = "value::url")]
    steam_endpoint: ServiceUrl,
    /// Announce records to this Discord webhook
    #[arg(long, env = "SURFD_DISCORD_WEBHOOK", hide_env_values = true, value_name = "URL")]
    #[serde(deserialize_with = "value::url")]
    discord_webhook: ServiceUrl,
    /// Where browsers reach the page, for links in announcements [default: that of --steam-sign-in or --public]
    #[arg(long, env = "SURFD_PUBLIC_URL", value_name = "URL")]
    #[serde(deserialize_with = "value::url")]
    public_url: ServiceUrl,
    /// Where players connect, over QUIC (UDP) [default: 0.0.0.0:27015]
    #[arg(long, env = "SURFD_LISTEN", value_name = "ADDR", value_parser = value::address)]
    #[serde(deserialize_with = "value::listener")]
    listen: SocketAddr,
    /// The HOST:PORT at which browsers reach --listen [default: the page's host, and that port]
    #[arg(long, env = "SURFD_PUBLIC_ADDRESS", value_name = "ADDR", value_parser = net_args::host_and_port)]
    #[serde(deserialize_with = "value::host_and_port")]
    public_address: String,
    /// Invite players from other machines, by this name or IP address: the server gets its own HTTPS certificate
    #[arg(long, env = "SURFD_PUBLIC", value_name = "NAME_OR_IP")]
    #[serde(deserialize_with = "value::host")]
    public: PublicHost,
    /// The ACME directory that --public asks [default: Let's Encrypt, whose terms you then accept]
    #[arg(long, env = "SURFD_ACME_DIRECTORY", value_name = "URL")]
    #[serde(deserialize_with = "value::url")]
    acme_directory: ServiceUrl,
    /// Where its challenges are answered, which port 80 must lead to [default: 0.0.0.0:80]
    #[arg(long, env = "SURFD_ACME_HTTP", value_name = "ADDR", value_parser = value::address)]
    #[serde(deserialize_with = "value::listener")]
    acme_http: SocketAddr,
    /// Serve --http as HTTPS, with this PEM certificate chain; it is read again when renewed
    #[arg(long, env = "SURFD_TLS_CERT", value_name = "FILE")]
    tls_cert: PathBuf,
    /// The PEM key of --tls-cert
    #[arg(long, env = "SURFD_TLS_KEY", value_name = "FILE")]
    tls_key: PathBuf,
    /// Where the game's page, the status, leaderboards and metrics are served [default: 127.0.0.1:27080, or with --public 0.0.0.0:443]
    #[arg(long, env = "SURFD_HTTP", value_name = "ADDR", value_parser = value::address)]
    #[serde(deserialize_with = "value::listener")]
    http: SocketAddr,
    /// Where the admin API is served [default: a free port of 127.0.0.1]
    #[arg(long, env = "SURFD_ADMIN_HTTP", value_name = "ADDR", value_parser = value::address)]
    #[serde(deserialize_with = "value::listener")]
    admin_http: SocketAddr,
    /// The folder that keeps records, the certificate and baked maps [default: surfd-data]
    #[arg(long, env = "SURFD_DATA", value_name = "DIR")]
    data: PathBuf,
    /// Keep records and bans in PostgreSQL, at postgres://USER:PASSWORD@HOST/NAME [default: SQLite, in --data]
    #[arg(long, env = "SURFD_DATABASE", hide_env_values = true, value_name = "URL")]
    database: DatabaseUrl,
    /// Multiply a map's points by its tier, for all who share the database [default: as last set, at first false]
    #[arg(long, env = "SURFD_TIER_POINTS", value_name = "BOOL", value_parser = clap::builder::BoolishValueParser::new())]
    tier_points: bool,
    /// Delete finishes that were no personal best once they are this old [default: keep them]
    #[arg(long, env = "SURFD_PRUNE_AFTER", value_name = "T", value_parser = value::span)]
    #[serde(deserialize_with = "value::duration")]
    prune_after: Duration,
    /// Players at once, bots included [default: 256]
    #[arg(long, env = "SURFD_MAX_PLAYERS", value_name = "N", value_parser = net_args::players(1))]
    #[serde(deserialize_with = "value::players::<1, _>")]
    max_players: usize,
    /// Connections from one IP address; loopback has no limit [default: 32]
    #[arg(long, env = "SURFD_MAX_PER_ADDRESS", value_name = "N", value_parser = net_args::players(1))]
    #[serde(deserialize_with = "value::players::<1, _>")]
    max_per_address: usize,
    /// How many rooms players may open with !openroom, each on the next UDP port [default: 0]
    #[arg(long, env = "SURFD_PRACTICE_ROOMS", value_name = "N")]
    practice_rooms: usize,
    /// With PostgreSQL, list this server's rooms and those of the others in one lobby [default: true]
    #[arg(long, env = "SURFD_SHARE_LOBBY", value_name = "BOOL", value_parser = clap::builder::BoolishValueParser::new())]
    share_lobby: bool,
    /// Start this many bots with the server
    #[arg(long, env = "SURFD_BOTS", value_name = "N", value_parser = net_args::players(0))]
    #[serde(deserialize_with = "value::players::<0, _>")]
    bots: usize,
    /// Show the server record, run over and over [default: true]
    #[arg(long, env = "SURFD_REPLAY_BOT", value_name = "BOOL", value_parser = clap::builder::BoolishValueParser::new())]
    replay_bot: bool,
    /// How long a run waits for its player to reconnect [default: 10m]
    #[arg(long, env = "SURFD_RECONNECT_TIME", value_name = "T", value_parser = value::span)]
    #[serde(deserialize_with = "value::duration")]
    reconnect_time: Duration,
    /// How far a player may fall behind in an outage and still catch up exactly, from 500ms to 8s [default: 3s]
    #[arg(long, env = "SURFD_MAX_LATENESS", value_name = "T", value_parser = net_args::lateness)]
    #[serde(deserialize_with = "value::lateness")]
    max_lateness: Duration,
    /// How long runs under way may go on once the server is told to stop [default: 0s]
    #[arg(long, env = "SURFD_DRAIN_TIME", value_name = "T", value_parser = value::span)]
    #[serde(deserialize_with = "value::duration")]
    drain_time: Duration,
    /// The rampbug fix [default: on]
    #[arg(long, env = "SURFD_FIX")]
    #[serde(deserialize_with = "value::fix")]
    fix: ServerFix,
}

/// A `[modes.NAME]` table.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModeConfig {
    pub cvars: Cvars,
    #[serde(deserialize_with = "value::aliases")]
    pub aliases: BTreeMap<String, String>,
}

/// A `[maps.NAME]` table.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapConfig {
    #[serde(deserialize_with = "value::mode")]
    pub mode: Option<String>,
    #[serde(deserialize_with = "value::modes")]
    pub allowed_modes: Option<Vec<String>>,
    pub zones: Option<PathBuf>,
    pub stripper: Option<PathBuf>,
    pub tier: Option<u8>,
    #[serde(deserialize_with = "value::duration")]
    pub time_limit: Option<Duration>,
    pub cvars: Cvars,
}

impl Config {
    /// The options of a command line with no flags.
    pub fn from_variables() -> Self {
        use clap::FromArgMatches;
        Self::from_arg_matches(&Self::command().get_matches_from(["surfd"]))
            .unwrap_or_else(|error| error.exit())
    }

    fn command() -> clap::Command {
        <Self as clap::Args>::augment_args(clap::Command::new("surfd"))
    }

    /// These flags and variables, over the config file.
    pub fn with_file(&self) -> anyhow::Result<Self> {
        let file = match file_for(self.config.as_deref()) {
            Some(path) if is_server_cfg(path) => Self { server_cfg: Some(path.into()), ..Self::default() },
            Some(path) => file::read(path)?,
            None => Self::default(),
        };
        Ok(self.clone().over(file))
    }

    pub fn data_folder(&self) -> PathBuf {
        self.data.clone().unwrap_or(DEFAULT_DATA.into())
    }

    /// An empty one stands for none, so that a variable can undo the file's.
    pub fn database_url(&self) -> Option<&DatabaseUrl> {
        self.database.as_ref().filter(|url| !url.is_empty())
    }

    /// For messages. It holds no password.
    pub fn database_name(&self) -> String {
        let file = || self.data_folder().join(Store::FILE_NAME).display().to_string();
        self.database_url().map_or_else(file, DatabaseUrl::to_string)
    }

    /// `None` where records are in the data folder. It only checks the URL.
    pub fn postgres(&self) -> anyhow::Result<Option<Store>> {
        if self.database.as_ref().is_some_and(DatabaseUrl::is_empty) {
            tracing::warn!("the setting `database` is empty, so records are in {}", self.database_name());
        }
        self.database_url().map(Store::postgres).transpose().context("the database URL is not valid")
    }

    /// The names of the `[maps.NAME]` tables.
    pub fn map_tables(&self) -> impl Iterator<Item = &String> {
        self.maps.keys()
    }

    /// Those that players may change to.
    pub fn styles(&self) -> anyhow::Result<Vec<surfd_server::game::StyleSettings>> {
        styles::resolve(&self.styles)
    }

    pub fn of_mode(&self, mode: &str) -> ModeConfig {
        self.modes.get(&folded(mode)).cloned().unwrap_or_default()
    }

    /// `-` and `_` are alike, unless each spelling has a table of its own.
    pub fn of_map(&self, map: &str) -> MapConfig {
        let by_folding =
            || self.maps.iter().find(|(name, _)| folded(name) == folded(map)).map(|(_, config)| config);
        self.maps.get(&map.to_lowercase()).or_else(by_folding).cloned().unwrap_or_default()
    }
}

fn file_for(named: Option<&Path>) -> Option<&Path> {
    named.or(Some(Path::new(DEFAULT_FILE)).filter(|default| default.exists()))
}

fn is_server_cfg(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cfg"))
}

/// Only a warning, since a platform may set variables that begin with a service's name.
pub fn warn_of_unknown_variables() {
    let command = Config::command();
    let known = command.get_arguments().filter_map(|argument| argument.get_env()?.to_str());
    let known: Vec<&str> = known.chain(OTHER_VARIABLES).collect();
    for name in std::env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        if name.starts_with(VARIABLE_PREFIX) && !known.contains(&name.as_str()) {
            tracing::warn!(
                "the variable {name} means nothing to surfd{}",
                report::suggest(&name, known.iter().copied())
            );
        }
    }
}

/// How the commands that work on a server's data find it: as the server itself would.
#[derive(clap::Args)]
pub struct DataArgs {
    /// The server's data folder [default: the config file's, or surfd-data]
    #[arg(long, global = true, env = "SURFD_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// The server's config file [default: surfd.toml, if there is one]
    #[arg(long, global = true, env = "SURFD_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
}

impl DataArgs {
    pub fn folder(&self) -> anyhow::Result<PathBuf> {
        match &self.data {
            Some(data) => Ok(data.clone()),
            None => Ok(self.with_file(None)?.data_folder()),
        }
    }

    /// All that the config file says.
    pub fn settings(&self) -> anyhow::Result<Config> {
        Config { config: self.config.clone(), ..Config::default() }.with_file()
    }

    /// Only `data` and `database` are set.
    pub fn with_file(&self, database: Option<DatabaseUrl>) -> anyhow::Result<Config> {
        let file = file_for(self.config.as_deref()).filter(|path| !is_server_cfg(path));
        let from_file = file.map(file::read_storage).transpose()?.unwrap_or_default();
        Ok(Config { data: self.data.clone(), database, ..Config::default() }.over(from_file))
    }
}
