//! What an import of other timers' history did, and what it left out.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;
use surfd_protocol::control::printable;

use super::rows::Flaw;

const EXAMPLES: usize = 5;

/// By reason.
#[derive(Default)]
pub struct LeftOut(BTreeMap<Flaw, (usize, Vec<String>)>);

impl LeftOut {
    pub fn add(&mut self, reason: Flaw, count: usize, example: impl FnOnce() -> String) {
        if count > 0 {
            let (total, examples) = self.0.entry(reason).or_default();
            *total += count;
            examples.extend((examples.len() < EXAMPLES).then(|| printable(&example())));
        }
    }
}

impl Serialize for LeftOut {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.iter().map(|(reason, (count, examples))| {
            serde_json::json!({"reason": reason, "count": count, "examples": examples})
        }))
    }
}

#[derive(Default, Serialize)]
pub struct Report {
    pub dry_run: bool,
    pub finishes: u64,
    /// Bans and mutes.
    pub sanctions: u64,
    /// What was there already, or had been imported before.
    pub skipped: u64,
    pub tiers: u64,
    pub replays: u64,
    /// The other timers' times that were added, by mode and then by style.
    pub modes: BTreeMap<String, BTreeMap<String, u64>>,
    pub left_out: LeftOut,
}

impl Report {
    pub fn in_words(&self, database: &str) -> String {
        let Self { finishes, sanctions, skipped, tiers, replays, .. } = self;
        let (add, skip) = if self.dry_run { ("Would add", "skip") } else { ("Added", "skipped") };
        let mut text = format!(
            "{add} {finishes} finishes and {sanctions} bans and mutes to {database}, and {skip} {skipped} that it has had."
        );
        for (mode, styles) in &self.modes {
            let styles = Vec::from_iter(styles.iter().map(|(style, count)| format!("{count} {style}")));
            let _ = write!(text, "\n  In mode {mode}: {}", styles.join(", "));
        }
        if tiers + replays > 0 {
            let _ = write!(text, "\n  Also {tiers} tiers and {replays} replays");
        }
        for (index, (reason, (count, examples))) in self.left_out.0.iter().enumerate() {
            let heading = if index == 0 { "\nLeft out:" } else { "" };
            let more = if *count > examples.len() && examples.len() == EXAMPLES { "; and more" } else { "" };
            let _ = write!(text, "{heading}\n  {count}: {reason}\n      {}{more}", examples.join("; "));
        }
        text
    }
}
