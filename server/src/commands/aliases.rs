//! Words whose meaning depends on the mode, or that bring an argument with them.

use super::HostAliases;

/// A command, and the words that stand for it.
type Aliases = &'static [(&'static str, &'static str)];

const EVERYWHERE: Aliases = &[("mode kzt", "kzt"), ("mode skz", "skz"), ("mode vnl", "vnl")];
const STYLES: Aliases = &[
    ("style normal", "normal n nm"),
    ("style sideways", "sideways sw"),
    ("style half-sideways", "half-sideways hsw"),
    ("style w-only", "w-only wonly w"),
    ("style a-d-only", "a-d-only adonly ad"),
    ("style backwards", "backwards bw"),
    ("style low-gravity", "low-gravity lowgrav lg"),
    ("style scroll", "scroll legit"),
];
const SURF: Aliases = &[("stage", "s")];
const BHOP: Aliases = &[("restart", "s")];
const KZ: Aliases =
    &[("mode", "s"), ("checkpoint", "cp"), ("teleport", "tp"), ("prev", "pcp"), ("next", "ncp")];
/// Where there are no checkpoint teleports, their words save and load locations.
const NOT_KZ: Aliases =
    &[("saveloc", "cp"), ("loadloc", "tp"), ("prevloc", "prev pcp"), ("nextloc", "next ncp")];

/// Each word, and what it stands for.
fn built_in(mode: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let own: [Aliases; 2] = match mode {
        "kz" | "parkour" | "cs16" | "kzt" | "skz" | "vnl" => [KZ, &[]],
        "bhop" => [BHOP, NOT_KZ],
        _ => [SURF, NOT_KZ],
    };
    let all = own.into_iter().chain([EVERYWHERE, STYLES]).flatten();
    all.flat_map(|(command, words)| words.split(' ').map(move |word| (word, *command)))
}

/// The built-in style that a habitual word, such as `sw`, stands for.
pub(crate) fn style_for_word(word: &str) -> Option<&'static str> {
    STYLES.iter().find(|(_, words)| words.split(' ').any(|it| it == word))?.0.strip_prefix("style ")
}

pub(super) fn words_of(mode: &str) -> impl Iterator<Item = &'static str> + use<> {
    built_in(mode).map(|(word, _)| word)
}

/// The line that `word` and its arguments stand for, if it is an alias in `mode`.
pub(super) fn expand(mode: &str, own: Option<&HostAliases>, word: &str, arguments: &str) -> Option<String> {
    // 0.1.0 made `my-top` in a config define `!my_top`, which players may have bound.
    let own =
        own.and_then(|own| own.get(word).or_else(|| own.get(&word.replace('_', "-")))).map(String::as_str);
    let meant = match own.or_else(|| Some(built_in(mode).find(|(alias, _)| *alias == word)?.1)) {
        Some(command) => command,
        None if word.parse::<u64>().is_ok() => return Some(format!("vote {word}")),
        None if word.strip_prefix('b').is_some_and(|number| number.parse::<u64>().is_ok()) => {
            return Some(format!("bonus {}", &word[1..]));
        }
        None if word == "btop" && arguments.is_empty() => "maptop 1",
        None if word == "btop" => "maptop",
        None => return None,
    };
    Some(format!("{meant} {arguments}"))
}
