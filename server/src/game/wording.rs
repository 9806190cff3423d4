//! How things are put to players.

use surfd_protocol::PlayerKey;
use unicode_width::UnicodeWidthChar;

pub(super) const SAFEGUARD_IS_ON: &str = "That would end your run, and the safeguard is on.";
pub(super) const TOO_MANY_COMMANDS: &str = "Too many commands: wait a moment.";

/// As in `1:02.345`, or with hours `1:02:03.456`.
pub(crate) fn clock_time(seconds: f64) -> String {
    let ms = (seconds * 1e3).round() as u64;
    let (minutes, rest) = (ms / 60_000, format!("{:02}.{:03}", ms / 1000 % 60, ms % 1000));
    if minutes < 60 {
        format!("{minutes}:{rest}")
    } else {
        format!("{}:{:02}:{rest}", minutes / 60, minutes % 60)
    }
}

/// All but its map, as in `bonus 1, surf, sideways`.
pub(crate) fn describe_board(board: &surfd_records::Board, style: &str, stage: Option<u8>) -> String {
    let parts = [
        (board.track > 0).then(|| track_name(board.track)),
        stage.map(|stage| format!("stage {stage}")),
        Some(board.mode.clone()),
        (style != surfd_records::Variant::NORMAL).then(|| style.into()),
        board.pro.then(|| "no teleports".into()),
        board.bots.then(|| "bots".into()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

pub fn track_name(track: u8) -> String {
    if track == 0 { "the main course".into() } else { format!("bonus {track}") }
}

/// Enough of a key to tell players apart, and to name one in a command.
pub(crate) fn short_key(key: PlayerKey) -> String {
    key.to_string()[..12].into()
}

/// Whether nothing of `text` would be seen.
pub(super) fn is_blank(text: &str) -> bool {
    // These have a width and no ink: a Hangul filler, empty Braille, annotation marks and a null notehead.
    let is_empty = |c| matches!(c, '\u{115f}' | '\u{2800}' | '\u{fff9}'..='\u{fffc}' | '\u{1d159}');
    text.chars().all(|c| c.is_whitespace() || c.width().unwrap_or(0) == 0 || is_empty(c))
}

/// A mode, with the style unless that is the normal one.
pub(crate) fn category_name(mode: &str, style: &str) -> String {
    if style == surfd_records::Variant::NORMAL { mode.into() } else { format!("{mode} ({style})") }
}
