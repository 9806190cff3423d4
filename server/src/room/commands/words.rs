//! The words that players type from habit, and the commands that they stand for.

use crate::room::House;

pub(super) struct Word {
    pub name: &'static str,
    pub arguments: &'static str,
    pub meaning: &'static str,
}

macro_rules! words {
    ($($name:literal $arguments:literal $meaning:literal,)*) => {
        &[$(Word { name: $name, arguments: $arguments, meaning: $meaning },)*]
    };
}

pub(super) const COMMANDS: &[Word] = words! {
    "restart" "" "go back to the start",
    "main" "" "go to the main course",
    "bonus" "[N]" "go to a bonus",
    "stage" "N" "go to a stage, for practice",
    "back" "" "go back to the start of this stage; the timer runs on",
    "end" "" "go to the end, for practice",
    "courses" "" "list the map's courses",
    "stop" "" "stop the timer",
    "pause" "" "pause, or resume",
    "repeat" "" "restart after each finish, or stop doing so",
    "noclip" "" "fly through walls, or stop",
    "safeguard" "" "keep a stray key from ending a run, or stop",
    "setstart" "" "restart from where you stand",
    "clearstart" "" "restart from the usual place",
    "checkpoint" "" "set a checkpoint",
    "teleport" "" "go to the checkpoint",
    "undo" "" "take back the last teleport",
    "prev" "" "go to the checkpoint before",
    "next" "" "go to the checkpoint after",
    "saveloc" "" "save your place and speed",
    "loadloc" "[N]" "go to a saved location, for practice",
    "prevloc" "" "go to the saved location before",
    "nextloc" "" "go to the saved location after",
    "goto" "PLAYER" "go to a player, for practice",
    "measure" "" "measure between two points that you aim at",
    "mode" "[NAME]" "list the modes, or change to one",
    "pb" "[BONUS]" "your best time",
    "wr" "[BONUS]" "the server record",
    "maptop" "[BONUS]" "the best times",
    "protop" "[BONUS]" "the best times without teleports",
    "splits" "[BONUS]" "the record's splits, and yours",
    "rank" "" "your points and rank",
    "top" "" "the players with the most points",
    "recent" "" "the latest records",
    "mapinfo" "" "the map's tier, stages and bonuses",
    "spec" "[PLAYER]" "watch a player, or the next one",
    "replay" "[BONUS | pb | #ID]" "watch the record, your best, or any run",
    "unspec" "" "stop watching",
    "specs" "" "who is watching",
    "hide" "" "hide other players, or show them",
    "showzones" "" "show zones, or hide them",
    "jumpstats" "" "show jump statistics, or hide them",
    "rtv" "" "ask for a vote on the next map, now",
    "nominate" "[MAP]" "put a map in the next vote",
    "vote" "N" "vote; also !1, !2 and so on",
    "timeleft" "" "how long this map has left",
    "nextmap" "" "which map comes next",
    "key" "" "your public key, which a host needs to make you an admin",
    "help" "[COMMAND]" "list the commands, or explain one",
};

/// What each word in the second string stands for.
type Aliases = &'static [(&'static str, &'static str)];

const EVERYWHERE: Aliases = &[
    ("restart", "r start"),
    ("main", "m"),
    ("bonus", "b course"),
    ("back", "rs stuck teleportback"),
    ("pause", "unpause resume"),
    ("noclip", "nc"),
    ("safeguard", "sg"),
    ("setstart", "startpos ssp"),
    ("clearstart", "csp"),
    ("teleport", "gocheck"),
    ("loadloc", "tele prac practice"),
    ("mode", "modes style styles"),
    ("mode kz", "kzt skz"),
    ("mode cs16", "vnl"),
    ("wr", "sr"),
    ("maptop", "mtop"),
    ("protop", "pro"),
    ("splits", "wrcp cpr"),
    ("recent", "rr"),
    ("mapinfo", "mi tier"),
    ("spec", "spectate"),
    ("unspec", "play"),
    ("jumpstats", "js lj"),
    ("rtv", "rockthevote"),
    ("nominate", "maps"),
    ("help", "commands"),
];
const SURF: Aliases = &[("stage", "s")];
const BHOP: Aliases = &[("restart", "s")];
const KZ: Aliases =
    &[("mode", "s"), ("checkpoint", "cp"), ("teleport", "tp"), ("prev", "pcp"), ("next", "ncp")];
/// Where there are no checkpoint teleports, their words save and load locations.
const NOT_KZ: Aliases =
    &[("saveloc", "cp"), ("loadloc", "tp"), ("prevloc", "prev pcp"), ("nextloc", "next ncp")];

fn built_in(mode: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let own: [Aliases; 2] = match mode {
        "kz" | "parkour" | "cs16" => [KZ, &[]],
        "bhop" => [BHOP, NOT_KZ],
        _ => [SURF, NOT_KZ],
    };
    let all = own.into_iter().chain([EVERYWHERE]).flatten();
    all.flat_map(|(command, words)| words.split(' ').map(move |word| (word, *command)))
}

/// The command, in lower case, that `line` stands for in `mode`, and its arguments.
pub(super) fn resolve(house: &House, mode: &str, line: &str) -> (String, String) {
    let (word, arguments) = split(line);
    let word = word.to_lowercase();
    // SourceMod's console names are the chat words behind this prefix.
    let word = word.strip_prefix("sm_").unwrap_or(&word);
    let own = house.aliases.get(mode).and_then(|aliases| aliases.get(word)).map(String::as_str);
    let meant = match own.or_else(|| Some(built_in(mode).find(|(alias, _)| *alias == word)?.1)) {
        Some(command) => command,
        None if word.bytes().all(|byte| byte.is_ascii_digit()) => return ("vote".into(), word.into()),
        None if word == "btop" => {
            if arguments.is_empty() {
                "maptop 1"
            } else {
                "maptop"
            }
        }
        None => word,
    };
    let (command, fixed) = split(meant);
    (command.into(), format!("{fixed} {arguments}").trim().into())
}

/// The first word, and the rest.
pub(crate) fn split(line: &str) -> (&str, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (word, rest.trim_start())
}

/// The names of the players' commands, which are what a host's aliases may stand for.
pub fn command_names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|word| word.name)
}

pub(super) fn help(house: &House, mode: &str, topic: &str) -> String {
    let (name, _) = resolve(house, mode, topic.trim_start_matches(['!', '/', '.']));
    let Some(Word { name, arguments, meaning }) =
        COMMANDS.iter().find(|word| !topic.is_empty() && word.name == name)
    else {
        let names: Vec<&str> = command_names().collect();
        return format!(
            "Commands begin with !, / or . and are: {}.\n!help COMMAND explains one.",
            names.join(", ")
        );
    };
    let own = house.aliases.get(mode).into_iter().flatten().map(|(word, _)| word.as_str());
    let words = built_in(mode).map(|(word, _)| word).chain(own);
    let aliases: String = (words
        .filter(|word| resolve(house, mode, word) == (name.to_string(), String::new())))
    .map(|word| format!(" !{word}"))
    .collect();
    let also = if aliases.is_empty() { "" } else { " Also:" };
    format!("{}: {meaning}.{also}{aliases}", format!("!{name} {arguments}").trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meaning(house: &House, mode: &str, line: &str) -> String {
        let (command, arguments) = resolve(house, mode, line);
        format!("{command} {arguments}").trim().into()
    }

    #[test]
    fn a_word_means_what_the_modes_players_expect_unless_the_host_says_otherwise() {
        let mut house = House::default();
        let meanings = |house: &House, line| ["surf", "bhop", "kz"].map(|mode| meaning(house, mode, line));
        assert_eq!(meanings(&house, "S  2"), ["stage 2", "restart 2", "mode 2"]);
        assert_eq!(meanings(&house, "sm_cp"), ["saveloc", "saveloc", "checkpoint"]);
        house.aliases.insert("kz".into(), [("top".into(), "maptop 1".into())].into());
        assert_eq!(meanings(&house, "top"), ["top", "top", "maptop 1"]);
    }

    #[test]
    fn every_habitual_word_is_a_command_in_every_mode() {
        let habits = "r restart b m end stop pause pb wr sr top maptop rank rr tier mi spec specs goto hide nc \
            replay style help s stage rs back stuck saveloc loadloc tele prac startpos setstart wrcp cpr btop \
            repeat showzones cp checkpoint tp gocheck undo prev next pcp ncp ssp csp mode vnl kzt skz pro \
            safeguard lj js measure course rtv nominate timeleft nextmap 3";
        for mode in surfd_movement::Rules::MODES {
            for word in habits.split_whitespace() {
                let (command, _) = resolve(&House::default(), mode, word);
                assert!(command_names().any(|name| name == command), "{word} in {mode}");
            }
        }
    }
}
