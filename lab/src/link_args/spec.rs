//! A whole link in one word: a name, settings, or both, as in `wifi:loss=3:up.delay=40`.

use std::str::FromStr;

use super::setting::{Setting, Side};
use crate::report;

const MAX_SHARE: usize = 1000;

/// Plausible, and not measured anywhere.
const NAMED: [(&str, &str); 7] = [
    ("lan", "ping=2"),
    ("cable", "ping=20 jitter=2 loss=0.1"),
    ("dsl", "ping=40 jitter=3 loss=0.2 up.bandwidth=1M down.bandwidth=8M"),
    ("wifi", "ping=30 jitter=10 loss=1 burst=3 spike=120ms/10s"),
    (
        "mobile",
        "ping=80 jitter=25 loss=2 burst=3 reorder=0.5 spike=250ms/15s up.bandwidth=2M down.bandwidth=10M",
    ),
    ("train", "ping=150 jitter=50 loss=5 burst=6 reorder=1 duplicate=0.5 outage=1500ms/20s bandwidth=500k"),
    ("satellite", "ping=600 jitter=20 loss=1 burst=2"),
];

#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct LinkSpec {
    /// As it was typed.
    pub text: String,
    /// Its weight in a mix of links.
    pub share: usize,
    settings: Vec<(Side, Setting)>,
}

impl Default for LinkSpec {
    fn default() -> Self {
        Self { text: String::new(), share: 1, settings: Vec::new() }
    }
}

impl LinkSpec {
    pub(super) fn one_way(text: &str, side: Side) -> Result<Self, String> {
        let mut spec = Self { text: text.trim().into(), ..Self::default() };
        spec.read(text, side)?;
        Ok(spec)
    }

    fn read(&mut self, text: &str, side: Side) -> Result<(), String> {
        for word in text.split(|c: char| c == ':' || c.is_whitespace()).filter(|word| !word.is_empty()) {
            let Some((key, value)) = word.split_once('=') else {
                self.read(named(&word.to_lowercase())?, side)?;
                continue;
            };
            let key = key.to_lowercase();
            let (own_side, key) = match key.split_once('.') {
                Some(("up", key)) => (Side::Up, key),
                Some(("down", key)) => (Side::Down, key),
                _ => (side, key.as_str()),
            };
            let value = &if key == "trace" { value.into() } else { value.to_lowercase() };
            if key == "share" {
                let share = value.parse().ok().filter(|share| (1..=MAX_SHARE).contains(share));
                self.share = share.ok_or(format!("{word}: expected a whole number from 1 to {MAX_SHARE}"))?;
            } else if side == Side::Both || own_side == side {
                let setting = Setting::parse(key, value).map_err(|cause| format!("{word}: {cause}"))?;
                self.settings.push((own_side, setting));
            }
        }
        Ok(())
    }

    pub(super) fn settings(&self) -> impl Iterator<Item = (Side, Setting)> {
        self.settings.iter().copied()
    }

    pub fn has_ping(&self) -> bool {
        self.settings().any(|(_, setting)| matches!(setting, Setting::Ping(_)))
    }
}

fn named(word: &str) -> Result<&'static str, String> {
    let names = NAMED.map(|(name, _)| name);
    let found = NAMED.iter().find(|(name, _)| *name == word.replace('-', ""));
    found.map(|(_, settings)| *settings).ok_or_else(|| {
        format!("{word} is neither KEY=VALUE nor one of {}{}", names.join(", "), report::suggest(word, names))
    })
}

impl FromStr for LinkSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::one_way(text, Side::Both)
    }
}

impl TryFrom<String> for LinkSpec {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link_args::setting::build;

    #[test]
    fn every_named_link_parses_and_is_in_the_manual() {
        for (name, settings) in NAMED {
            assert!(name.parse::<LinkSpec>().unwrap().has_ping());
            assert!(
                include_str!("../../../docs/prediction.md").contains(&format!("| `{name}` | `{settings}` |"))
            );
        }
    }

    #[test]
    fn later_settings_override_a_name_in_their_own_direction() {
        let spec: LinkSpec = "Wi-Fi:queue=1s:up.delay=40 down.bandwidth=1.5M loss=3%".parse().unwrap();
        let link = build(spec.settings());
        assert_eq!([link.up.ping, link.down.ping].map(|ping| ping.as_millis()), [80, 30]);
        assert_eq!((link.up.loss, link.down.loss, link.up.bottleneck), (0.03, 0.03, None));
        let narrow = link.down.bottleneck.unwrap();
        assert_eq!((narrow.bits_per_second, narrow.queue.as_secs()), (1_500_000, 1));
    }
}
