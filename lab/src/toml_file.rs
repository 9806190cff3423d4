//! Reading the TOML files that users write.

use anyhow::{anyhow, ensure};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::DeTable;

use crate::report;

/// How a file's keys are read.
#[derive(Clone, Copy)]
pub struct Keys {
    /// Whether a top-level key is read at all.
    pub is_wanted: fn(&str) -> bool,
    /// Whether the table at this path has the user's own names for keys. In those, `-` and `_` differ.
    pub are_names: fn(&[&str]) -> bool,
}

/// A file that names no version is taken to have this one.
pub fn parse<T: DeserializeOwned>(text: &str, known_version: u32) -> anyhow::Result<T> {
    parse_keys(text, known_version, Keys { is_wanted: |_| true, are_names: |_| false })
}

pub fn parse_keys<T: DeserializeOwned>(text: &str, known_version: u32, keys: Keys) -> anyhow::Result<T> {
    let Keys { is_wanted, are_names } = keys;
    let mut table = DeTable::parse(text).map_err(|error| explain(error, text))?;
    fold_keys(table.get_mut(), &[], are_names)?;
    *table.get_mut() =
        std::mem::take(table.get_mut()).into_iter().filter(|(key, _)| is_wanted(key.get_ref())).collect();
    // First, since a newer file's keys would be unknown here.
    if let Some(version) = table.get_ref().get("version").and_then(|value| value.get_ref().as_integer()) {
        ensure!(
            version.as_str() == known_version.to_string(),
            "it has version {version}, and this surfd reads {known_version}"
        );
    }
    T::deserialize(toml::de::Deserializer::from(table)).map_err(|error| explain(error, text))
}

/// For an unknown key, serde lists every known one between backticks. The nearest is more use.
fn explain(mut error: toml::de::Error, text: &str) -> anyhow::Error {
    error.set_input(Some(text));
    let (whole, message) = (without_secrets(&error, text), error.message());
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted
        .next()
        .filter(|_| message.starts_with("unknown field"))
        .map(|key| (key, report::suggest(key, quoted)))
    {
        Some((key, suggestion)) if !suggestion.is_empty() => {
            anyhow!(whole.trim_end().replace(message, &format!("unknown key `{key}`{suggestion}")))
        }
        _ => anyhow!(whole.trim_end().to_owned()),
    }
}

/// An error quotes its line, and goes to logs and to admins' chat.
fn without_secrets(error: &toml::de::Error, text: &str) -> String {
    let start = error.span().map_or(0, |span| span.start).min(text.len().saturating_sub(1));
    let index = text.bytes().take(start).filter(|&byte| byte == b'\n').count();
    let line = text.lines().nth(index).unwrap_or_default().to_lowercase();
    let hint = surfd_maps::lookalike_hint(&line);
    if !["passw", "postgres", "webhook"].iter().any(|sign| line.contains(sign)) {
        return error.to_string().trim_end().to_owned() + &hint;
    }
    // One about a wrong type also quotes the value.
    let message = error.message();
    let cause = message
        .rfind("expected")
        .filter(|_| message.starts_with("invalid"))
        .map_or(message, |at| &message[at..]);
    format!("line {}, which may hold a password and is not shown: {cause}{hint}", index + 1)
}

/// Lets `Max-Players` stand for `max_players`.
pub fn folded(key: &str) -> String {
    key.to_lowercase().replace('-', "_")
}

fn fold_keys(table: &mut DeTable, path: &[&str], are_names: fn(&[&str]) -> bool) -> anyhow::Result<()> {
    for (key, mut value) in std::mem::take(table) {
        let folded = if are_names(path) { key.get_ref().to_lowercase() } else { folded(key.get_ref()) };
        if let toml::de::DeValue::Table(inner) = value.get_mut() {
            fold_keys(inner, &[path, &[&folded]].concat(), are_names)?;
        }
        ensure!(
            table.insert(Spanned::new(key.span(), folded.clone().into()), value).is_none(),
            "{folded:?} is set twice"
        );
    }
    Ok(())
}
