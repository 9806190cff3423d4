//! How long a ban or a mute lasts, as an admin writes it.

use std::time::Duration;

use crate::commands::split;

/// From here on, a term is for good.
const LONGEST_TERM: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

/// Parts the leading time from the reason. The time is `2h`, `2 hours`, `1h 30m`, or bare minutes as SourceMod
/// takes them. None, or zero, is for good.
pub(super) fn split_term(text: &str) -> Result<(Option<Duration>, &str), String> {
    let (mut term, mut rest) = (None::<Duration>, text.trim());
    while let Some((part, after)) = leading_time(rest) {
        let written = rest[..rest.len() - after.len()].trim_end();
        if !after.is_empty() && leading_time(after).is_none() && may_begin_a_reason(written, term.is_some()) {
            return Err(format!(
                "\"{written}\" may be a time or begin the reason: end the time with a colon."
            ));
        }
        (term, rest) = (Some(term.unwrap_or_default().saturating_add(part)), after);
        if written.ends_with(':') {
            break;
        }
    }
    let (word, after) = split(rest);
    let not_a_time = || format!("\"{word}\" is not a time such as 30m, 2h or 7d.");
    let is_numeric = word.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit());
    let (term, reason) = match term {
        // As in "1h 30".
        Some(_) if word.parse::<f64>().is_ok() && is_numeric && after.is_empty() => return Err(not_a_time()),
        Some(term) => (term, rest),
        None if is_numeric => {
            let minutes =
                word.parse::<u32>().ok().filter(|_| !word.starts_with('+')).ok_or_else(not_a_time)?;
            (Duration::from_secs(60 * u64::from(minutes)), after)
        }
        None if rest.match_indices(' ').any(|(at, _)| leading_time(&rest[at..]).is_some()) => {
            return Err("Put the time before the reason, or 0 to mean for good.".into());
        }
        None => return Ok((None, rest)),
    };
    Ok((Some(term).filter(|term| !term.is_zero() && *term < LONGEST_TERM), reason))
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
    let time = time.trim_end_matches([',', ':', '.']);
    // As written first, since `M` is months.
    let parsed = humantime::parse_duration(time).or_else(|_| humantime::parse_duration(&time.to_lowercase()));
    Some((parsed.ok()?, rest))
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
            ("1h 3 warnings", Some(60), "3 warnings"),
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
            "1h 30",
            "for 2 hours",
            "spam 2h",
            "99999999999999999999",
        ] {
            assert!(split_term(text).is_err(), "{text}");
        }
    }
}
