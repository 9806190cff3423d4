//! What a check finds, how much each finding matters, and what they come to.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Serialize;

/// Of the places of one finding, unless all are asked for.
const MAX_POSITIONS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Players cannot play, or cannot finish.
    Error,
    /// They may meet something that is not as its mapper meant.
    Warning,
    /// They are unlikely to notice.
    Note,
}

/// In the order in which findings of one severity are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Unreadable,
    SpawnWithoutFloor,
    TeleportLoop,
    ZoneWithoutRoom,
    SpawnInSolid,
    TeleportWithoutTarget,
    MissingZone,
    Lip,
    Unsupported,
    /// One of the map's warnings that is about no one entity.
    Warning,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Broken,
    NoTimer,
    Changed,
    Playable,
}

/// The word that the JSON has for one of the enums above, with spaces.
pub fn label(value: impl Serialize) -> String {
    serde_json::to_value(value)
        .ok()
        .and_then(|word| Some(word.as_str()?.replace('_', " ")))
        .unwrap_or_default()
}

#[derive(Serialize)]
pub struct Finding {
    pub severity: Severity,
    pub kind: Kind,
    /// The first of `positions`.
    pub position: Option<Vec3>,
    pub detail: String,
    /// How many times it was found.
    pub count: usize,
    pub positions: Vec<Vec3>,
}

impl Finding {
    pub fn new(severity: Severity, kind: Kind, position: Option<Vec3>, detail: impl Into<String>) -> Self {
        Self {
            severity,
            kind,
            position,
            detail: detail.into(),
            count: 1,
            positions: position.into_iter().collect(),
        }
    }

    fn verdict(&self) -> Verdict {
        match (self.severity, self.kind) {
            // A course that is missing is judged apart.
            (_, Kind::MissingZone) => Verdict::Playable,
            (Severity::Error, _) => Verdict::Broken,
            // The other kinds are faults that the map has in its own game too.
            (Severity::Warning, Kind::Unsupported | Kind::Warning) => Verdict::Changed,
            _ => Verdict::Playable,
        }
    }
}

pub fn verdict(findings: &[Finding], has_timer: bool) -> Verdict {
    let best = if has_timer { Verdict::Playable } else { Verdict::NoTimer };
    findings.iter().map(Finding::verdict).fold(best, Verdict::min)
}

/// The worst come first. Unless `all` are asked for, those that differ only in their place become one.
pub fn ranked(findings: Vec<Finding>, all: bool) -> Vec<Finding> {
    let (mut kept, mut places) = (Vec::<Finding>::new(), BTreeMap::new());
    for finding in findings {
        let key = (finding.severity, finding.kind, finding.detail.clone());
        let place = if all { kept.len() } else { *places.entry(key).or_insert(kept.len()) };
        match kept.get_mut(place) {
            Some(first) => {
                first.count += 1;
                let is_new =
                    |it: &Vec3| first.positions.len() < MAX_POSITIONS && !first.positions.contains(it);
                first.positions.extend(finding.position.filter(is_new));
            }
            None => kept.push(finding),
        }
    }
    kept.sort_by_key(|finding| (finding.severity, finding.kind));
    kept
}
