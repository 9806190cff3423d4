//! How long a ban or a mute lasts, as an admin writes it.

use std::time::Duration;

use crate::commands::split;

/// From here on, a term is for good.
const LONGEST_TERM: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
const UNITS: [&str; 7] = ["second", "minute", "hour", "day", "week", "month", "year"];
const SIGNS: [char; 5] = ['-', '+', '.', '\u{2212}', '\u{2013}'];

/// Parts the leading time from the reason. The time is `2h`, `2 hours`, `1h 30m`, or bare minutes as SourceMod
/// takes them. None, or zero, is for good.
pub(super) fn split_term(text: &str) -> Result<(Option<Duration>, &str), String> {
    let (mut term, mut rest, mut is_ended) = (None::<Duration>, text.trim(), false);
    while let Some((part, after)) = leading_time(rest).filter(|_| !is_ended) {
        let written = rest[..rest.len() - after.len()].trim_end();
        if !after.is_empty() && leading_time(after).is_none() && may_begin_a_reason(written, term.is_some()) {
            return Err(format!(
                "\"{written}\" may be a time or begin the reason: end the time with a colon."
            ));
        }
        (term, rest) = (Some(term.unwrap_or_default().saturating_add(part)), after);
        is_ended = written.ends_with(':');
    }
    let (word, after) = split(rest);
    if term.is_none() && word.trim_start_matches(SIGNS).starts_with(|c: char| c.is_ascii_digit()) {
        let minutes = word.trim_end_matches(':').parse::<u32>().ok().filter(|_| !word.starts_with('+'));
        let minutes = minutes.ok_or_else(|| not_a_time(word))?;
        is_ended = minutes == 0 || word.ends_with(':');
        if !is_ended && is_nearly_a_unit(split(after).0) {
            return Err(not_a_time(&format!("{word} {}", split(after).0)));
        }
        (term, rest) = (Some(Duration::from_secs(60 * u64::from(minutes))), after);
    }
    if !is_ended && may_hold_a_time(rest) {
        return Err(format!(
            "\"{rest}\" may hold a time. Put the time first, or 0 to mean for good, and end it with a colon."
        ));
    }
    Ok((term.filter(|term| !term.is_zero() && *term < LONGEST_TERM), rest))
}

fn not_a_time(text: &str) -> String {
    format!("\"{text}\" is not a time such as 30m, 2h or 7d.")
}

/// In lower case, without punctuation or a plural's ending.
fn stem(word: &str) -> String {
    word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase().trim_end_matches('s').into()
}

fn is_nearly_a_unit(word: &str) -> bool {
    word == "M" || UNITS.iter().any(|unit| strsim::damerau_levenshtein(&stem(word), unit) <= 1)
}

/// As in `two hours`, `spam 2h`, `spam 30`, or what follows `1h` in `1h 30 spam`.
fn may_hold_a_time(reason: &str) -> bool {
    let is_number = |word: &str| word.trim_start_matches(SIGNS).parse::<u64>().is_ok();
    let words = || reason.split_whitespace();
    words().take(1).chain(words().last()).any(is_number)
        || words().any(|word| {
            let is_unit = UNITS.contains(&&*stem(word)) && !word.eq_ignore_ascii_case("second");
            is_unit || humantime::parse_duration(&word.to_lowercase()).is_ok()
        })
        || reason.match_indices(' ').any(|(at, _)| leading_time(&reason[at..]).is_some())
}

/// As in `60 second offence`, or after `1h` in `2 days of spam`.
fn may_begin_a_reason(time: &str, follows_a_time: bool) -> bool {
    let (number, unit) = split(time);
    let is_singular = unit.len() > 3 && !unit.ends_with(['s', 'S']);
    unit.ends_with(char::is_alphabetic) && (follows_a_time || (is_singular && number != "1"))
}

/// A number with its unit, in one word or two, and the text after it.
fn leading_time(text: &str) -> Option<(Duration, &str)> {
    let (word, rest) = split(text);
    let is_bare = word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let (unit, rest) = if is_bare { split(rest) } else { ("", rest) };
    if is_bare && !unit.starts_with(char::is_alphabetic) {
        return None;
    }
    let time = format!("{word}{unit}");
    let time = time.trim_end_matches(|c: char| c.is_ascii_punctuation());
    // A capital M is months to the parser, and minutes to most people.
    let has_lone_m = time.split(|c: char| !c.is_alphabetic()).any(|unit| unit == "M");
    Some((humantime::parse_duration(&time.to_lowercase()).ok().filter(|_| !has_lone_m)?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_whole() {
        for (text, minutes, reason) in [
            ("2h", Some(120), ""),
            ("2 hours", Some(120), ""),
            ("2 Hours, spam", Some(120), "spam"),
            ("1h 30m too loud", Some(90), "too loud"),
            ("1 day 2 hours", Some(26 * 60), ""),
            ("2 hours spam", Some(120), "spam"),
            ("1 day 2 hours, spam", Some(26 * 60), "spam"),
            ("1h: 2 days of spam", Some(60), "2 days of spam"),
            ("30 spam", Some(30), "spam"),
            ("1h 2nd offence", Some(60), "2nd offence"),
            ("1h: 3 warnings", Some(60), "3 warnings"),
            ("30: warning 3", Some(30), "warning 3"),
            ("2 hours!", Some(120), ""),
            ("second offence", None, "second offence"),
            ("0 took 5s off", None, "took 5s off"),
            ("cheating", None, "cheating"),
            ("", None, ""),
        ] {
            let term = minutes.map(|minutes| Duration::from_secs(60 * minutes));
            assert_eq!(split_term(text), Ok((term, reason)), "{text}");
        }
    }

    #[test]
    fn what_may_be_a_time_but_is_not_understood_is_refused() {
        for text in [
            "60 second offence",
            "1h 2 days of spam",
            "-5",
            "-5m spam",
            "+5",
            "2x",
            "2 huors",
            "1 hour and 30 minutes",
            "1h 30 spam",
            "1H 30M",
            "30 M",
            "two hours",
            "a day",
            "- 5",
            "\u{2212}5",
            "spam 30",
            "1h 30",
            "for 2 hours",
            "spam 2h",
            "99999999999999999999",
        ] {
            assert!(split_term(text).is_err(), "{text}");
        }
    }
}
