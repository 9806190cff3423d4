//! Every command.

use super::{CommandSpec, Handler, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayerCommand {
    /// The [`surfd_movement::Action`] of the same name, which the client puts in its next command.
    Action,
    MapInfo,
    Repeat,
    PrevCheckpoint,
    NextCheckpoint,
    LoadLocation,
    PrevLocation,
    NextLocation,
    GoTo,
    SetPosition,
    Measure,
    Mode,
    Style,
    Records(RecordsCommand),
    Spectate,
    Unspectate,
    Spectators,
    /// A switch of the client's display.
    Toggle,
    RockTheVote,
    Nominate,
    Vote,
    TimeLeft,
    NextMap,
    Key,
    Motd,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordsCommand {
    OwnBest,
    Record,
    MapTop,
    ProTop,
    Splits,
    Rank,
    Top,
    Recent,
    Replay,
    StageTop,
    Profile,
    MapsLeft,
    Link,
    Steam,
    Rooms,
    OpenRoom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AdminCommand {
    Status,
    Rooms,
    Say,
    Kick,
    Ban,
    BanAddress,
    Unban,
    Mute,
    Unmute,
    Sanctions,
    Map,
    MapList,
    Extend,
    CallVote,
    Zones,
    AddZone,
    DeleteZone,
    ResetZones,
    DeleteRecord,
    Wipe,
    Flagged,
    Unflag,
    SetTier,
    Link,
    Unlink,
    Keys,
    Backup,
    Reload,
    Shutdown,
    Help,
}

const CHAT: &[Source] = &[Source::Chat];
const BARE: &[Source] = &[Source::Chat, Source::BareChat];
const CONSOLE: &[Source] = &[Source::Console];
const ANYWHERE: &[Source] = &[Source::Chat, Source::Console];

macro_rules! handler {
    (Player $command:ident) => {
        Handler::Player(PlayerCommand::$command)
    };
    (Records $command:ident) => {
        Handler::Player(PlayerCommand::Records(RecordsCommand::$command))
    };
    (Admin $command:ident) => {
        Handler::Admin(AdminCommand::$command)
    };
}

macro_rules! commands {
    ($($name:literal [$($alias:literal)*] $arguments:literal
        => $role:ident($command:ident), $sources:ident, $help:literal;)*) => {
        &[$(CommandSpec {
            name: $name,
            aliases: &[$($alias),*],
            arguments: $arguments,
            help: $help,
            handler: handler!($role $command),
            sources: $sources,
        }),*]
    };
}

/// Players' commands come first, so that in chat they keep the words that admins' commands share.
pub static COMMANDS: &[CommandSpec] = commands! {
    "restart" ["r" "start"] "" => Player(Action), CHAT, "go back to the start";
    "main" ["m"] "" => Player(Action), CHAT, "go to the main course";
    "bonus" ["b" "course"] "[N]" => Player(Action), CHAT, "go to a bonus";
    "stage" [] "N" => Player(Action), CHAT, "go to a stage, for practice";
    "back" ["rs" "stuck" "teleportback"] "" => Player(Action), CHAT,
        "go back to the start of this stage; the timer runs on";
    "end" [] "" => Player(Action), CHAT, "go to the end, for practice";
    "courses" [] "" => Player(MapInfo), CHAT, "list the map's courses";
    "stop" [] "" => Player(Action), CHAT, "stop the timer";
    "pause" ["unpause" "resume"] "" => Player(Action), CHAT, "pause, or resume";
    "repeat" [] "" => Player(Repeat), CHAT, "restart after each finish, or stop doing so";
    "noclip" ["nc"] "" => Player(Action), CHAT, "fly through walls, or stop";
    "safeguard" ["sg"] "" => Player(Action), CHAT, "keep a stray key from ending a run, or stop";
    "setstart" ["startpos" "ssp"] "" => Player(Action), CHAT, "restart from where you stand";
    "clearstart" ["csp"] "" => Player(Action), CHAT, "restart from the usual place";
    "checkpoint" [] "" => Player(Action), CHAT, "set a checkpoint";
    "teleport" ["gocheck"] "" => Player(Action), CHAT, "go to the checkpoint";
    "undo" [] "" => Player(Action), CHAT, "take back the last teleport";
    "prev" [] "" => Player(PrevCheckpoint), CHAT, "go to the checkpoint before";
    "next" [] "" => Player(NextCheckpoint), CHAT, "go to the checkpoint after";
    "saveloc" [] "" => Player(Action), CHAT, "save your place and speed";
    "loadloc" ["tele" "prac" "practice"] "[N]" => Player(LoadLocation), CHAT,
        "go to a saved location, for practice";
    "prevloc" [] "" => Player(PrevLocation), CHAT, "go to the saved location before";
    "nextloc" [] "" => Player(NextLocation), CHAT, "go to the saved location after";
    "goto" [] "PLAYER" => Player(GoTo), CHAT, "go to a player, for practice";
    "setpos" ["setpos_exact"] "X Y Z [PITCH YAW]" => Player(SetPosition), CHAT, "go to a place, for practice";
    "measure" [] "" => Player(Measure), CHAT, "measure between two points that you aim at";
    "mode" ["modes"] "[NAME]" => Player(Mode), CHAT, "list the modes, or change to one";
    "style" ["styles"] "[NAME]" => Player(Style), CHAT, "list the styles, or change to one";
    "pb" [] "[BONUS | PLAYER]" => Records(OwnBest), CHAT, "your best time, or another player's";
    "wr" ["sr"] "[BONUS | MAP]" => Records(Record), CHAT, "the server record, here or on another map";
    "maptop" ["mtop"] "[BONUS]" => Records(MapTop), CHAT, "the best times";
    "protop" ["pro"] "[BONUS]" => Records(ProTop), CHAT, "the best times without teleports";
    "stagetop" ["wrcptop" "srcp"] "[STAGE]" => Records(StageTop), CHAT,
        "each stage's record, or the best times on one";
    "splits" ["wrcp" "cpr"] "[BONUS]" => Records(Splits), CHAT, "the record's splits, and yours";
    "rank" [] "[PLAYER]" => Records(Rank), CHAT, "your points and rank, or those of a player who is here";
    "profile" ["p" "stats"] "[PLAYER]" => Records(Profile), CHAT, "a player's ranks in every mode and style";
    "mapsleft" ["incomplete"] "" => Records(MapsLeft), CHAT, "the maps that you have not finished, easiest first";
    "top" [] "" => Records(Top), CHAT, "the players with the most points";
    "recent" ["rr"] "" => Records(Recent), CHAT, "the latest records";
    "mapinfo" ["mi" "tier"] "" => Player(MapInfo), CHAT, "this map's tier, stages and bonuses";
    "spec" ["spectate"] "[PLAYER]" => Player(Spectate), CHAT, "watch a player, or the next one";
    "replay" [] "[BONUS | pb | #ID]" => Records(Replay), CHAT, "watch the record, your best, or any run";
    "unspec" ["play"] "" => Player(Unspectate), CHAT, "stop watching";
    "specs" [] "" => Player(Spectators), CHAT, "who is watching";
    "hide" [] "" => Player(Toggle), CHAT, "hide other players, or show them";
    "showzones" [] "" => Player(Toggle), CHAT, "show zones, or hide them";
    "drawzones" ["drawzone" "editzones"] "" => Player(Toggle), CHAT,
        "open the zone editor, or close it; only staff can save";
    "jumpstats" ["js" "lj"] "" => Player(Toggle), CHAT, "show jump statistics, or hide them";
    "ghost" [] "" => Player(Toggle), CHAT, "race a ghost of your best, then of the record, then none";
    "strafes" [] "" => Player(Toggle), CHAT, "show gain, sync and the speed lost on ramps, or hide them";
    "lesson" [] "" => Player(Toggle), CHAT, "skip the lesson of surf_intro or kz_intro, or take it again";
    "rtv" ["rockthevote"] "" => Player(RockTheVote), BARE, "ask for a vote on the next map, now";
    "nominate" ["maps"] "[MAP]" => Player(Nominate), BARE, "put a map in the next vote";
    "vote" [] "N" => Player(Vote), CHAT, "vote; also !1, !2 and so on";
    "timeleft" [] "" => Player(TimeLeft), BARE, "how long this map has left";
    "nextmap" [] "" => Player(NextMap), BARE, "which map comes next";
    "rooms" ["room" "lobby" "servers"] "[NAME]" => Records(Rooms), CHAT, "list the rooms, or go to one";
    "openroom" ["practiceroom"] "MAP" => Records(OpenRoom), CHAT, "open a practice room on any map";
    "key" [] "" => Player(Key), CHAT, "your public key, which a host needs to make you an admin";
    "link" [] "[CODE]" => Records(Link), CHAT, "get a code, or enter one, to be one player in two browsers";
    "steam" ["signin"] "" => Records(Steam), CHAT, "how to sign in with Steam, and claim your earlier times";
    "motd" [] "" => Player(Motd), CHAT, "the message of the day";
    "help" ["commands"] "[COMMAND]" => Player(Help), CHAT, "list the commands, or explain one";

    "status" ["who"] "" => Admin(Status), ANYWHERE, "the map and the players";
    "rooms" [] "" => Admin(Rooms), CONSOLE, "list the rooms";
    "say" ["broadcast"] "TEXT" => Admin(Say), ANYWHERE, "tell everyone";
    "kick" [] "PLAYER [REASON]" => Admin(Kick), ANYWHERE, "disconnect a player";
    "ban" [] "PLAYER [TIME] [REASON]" => Admin(Ban), ANYWHERE,
        "keep a key out, for a time such as 2h, or for good";
    "banip" [] "PLAYER [TIME] [REASON]" => Admin(BanAddress), ANYWHERE,
        "keep out the key and its address too";
    "unban" [] "NAME | KEY | ADDRESS" => Admin(Unban), ANYWHERE, "lift a ban";
    "mute" ["gag"] "PLAYER [TIME] [REASON]" => Admin(Mute), ANYWHERE, "keep a player from chatting";
    "unmute" ["ungag"] "NAME | KEY" => Admin(Unmute), ANYWHERE, "lift a mute";
    "bans" ["mutes"] "" => Admin(Sanctions), ANYWHERE, "list the bans and mutes";
    "map" ["changelevel" "change_map"] "NAME" => Admin(Map), ANYWHERE,
        "change the map, keeping everyone connected";
    "maplist" ["maps"] "" => Admin(MapList), ANYWHERE, "list the maps that can be changed to";
    "extend" [] "[MINUTES]" => Admin(Extend), ANYWHERE, "play this map for longer";
    "callvote" ["forcemapvote"] "" => Admin(CallVote), ANYWHERE, "open a vote for the next map";
    "zones" [] "" => Admin(Zones), ANYWHERE, "list the zones";
    "addzone" [] "KIND [N] [bonus N] [X Y Z X Y Z]" => Admin(AddZone), ANYWHERE,
        "add a box; in chat, type it at each corner";
    "delzone" ["deletezone"] "KIND [N] [bonus N]" => Admin(DeleteZone), ANYWHERE, "remove a zone";
    "resetzones" [] "" => Admin(ResetZones), ANYWHERE, "go back to the zones that the map came with";
    "delete" ["deleterecord" "deletetime"] "ID" => Admin(DeleteRecord), ANYWHERE, "delete a record";
    "wipe" ["wipeplayer"] "PLAYER | KEY" => Admin(Wipe), ANYWHERE, "delete all of a player's records";
    "flagged" ["suspicious"] "[ID | bots]" => Admin(Flagged), ANYWHERE,
        "list the runs that look unlike a person's, or show one run's figures";
    "unflag" [] "ID" => Admin(Unflag), ANYWHERE, "take a run off that list";
    "settier" [] "[MAP] TIER" => Admin(SetTier), ANYWHERE, "say how hard a map is, from 1 to 10; 0 takes it back";
    "linkkeys" ["link"] "PLAYER PLAYER" => Admin(Link), ANYWHERE,
        "make one player of two, each given by name, key or Steam id";
    "unlink" [] "PLAYER" => Admin(Unlink), ANYWHERE, "make a key or a Steam id a player by itself again";
    "keys" [] "PLAYER" => Admin(Keys), ANYWHERE, "list a player's keys and Steam id";
    "backup" [] "" => Admin(Backup), ANYWHERE, "copy the database into the data folder's backups";
    "reload" ["reloadadmins" "kz_reload_config"] "" => Admin(Reload), ANYWHERE,
        "read the config and the map again";
    "shutdown" [] "[now]" => Admin(Shutdown), ANYWHERE, "stop the server";
    // In chat, these are words for leaving a replay or stopping the timer.
    "quit" ["exit" "stop"] "[now]" => Admin(Shutdown), CONSOLE, "stop the server; not from chat";
    "help" ["admin"] "[COMMAND]" => Admin(Help), ANYWHERE, "list these commands, or explain one";
};
