//! Ranks what the import said of a map.

use surfd_maps::{Map, Remark};

use super::finding::{Finding, Kind, Severity};

/// By a part of their words, and the first that fits. Whatever is not listed may change the course, and so is a warning.
const RANKS: &[(&str, Severity, Option<Kind>)] = &[
    (Remark::LOOP, Severity::Error, Some(Kind::TeleportLoop)),
    (Remark::NO_ROOM, Severity::Error, Some(Kind::ZoneWithoutRoom)),
    (Remark::ADJOINS, Severity::Error, None),
    // Many a stage begins in the air over a ramp.
    (Remark::NO_ARRIVAL, Severity::Warning, Some(Kind::ZoneWithoutRoom)),
    // These do nothing in the map's own game either.
    (Remark::NO_TARGET, Severity::Note, Some(Kind::TeleportWithoutTarget)),
    (Remark::IDLE_RULE, Severity::Note, None),
    ("ignores players", Severity::Note, None),
    ("has no target above it", Severity::Note, None),
    // The plugin's patterns are PCRE's, so it may have run this block.
    ("the pattern of this block", Severity::Warning, None),
    ("so it is passed over", Severity::Note, None),
    ("lines are passed over", Severity::Note, None),
    ("was ignored, as it is not", Severity::Note, None),
    ("has no area", Severity::Note, None),
    ("has no volume", Severity::Note, None),
    // One line of a dump must not change the verdict on every map.
    ("so a row may be out of date", Severity::Note, None),
    ("INSERT without VALUES", Severity::Note, None),
    ("it ends between two rows", Severity::Note, None),
    // These change no course.
    ("a round's clock", Severity::Note, None),
    ("slower than the limit of", Severity::Note, None),
    ("it is for no zone of the map", Severity::Note, None),
    ("made of points or lines", Severity::Note, None),
    ("a map may not run it", Severity::Note, None),
    ("renumbered from 2", Severity::Note, None),
    ("it lies in the start", Severity::Note, None),
    ("so its box is used", Severity::Note, None),
    ("the other side is not used", Severity::Note, None),
    ("read as metres", Severity::Note, None),
    ("taken for water", Severity::Note, None),
    ("the archive holds", Severity::Note, None),
];

/// What a host can do, by how a finding ends.
const ADVICE: [(&str, &str); 3] = [
    (Remark::LOOP, "a Stripper file can remove a teleport, or change its target"),
    (Remark::NO_ROOM, "move it, or use zones that were made for this build"),
    (Remark::MODEL_NOT_PACKED, "--game-folder finds stock models"),
];

/// Everything that has a place, and then the warnings that those do not cover.
pub fn findings(map: &Map, remarks: &[Remark]) -> Vec<Finding> {
    let placed = remarks.iter().map(|remark| match remark.subject.as_str() {
        "" => ranked(Kind::Warning, remark.fate.clone(), Some(remark)),
        subject => ranked(Kind::Unsupported, format!("{subject}: {}", remark.fate), Some(remark)),
    });
    let mut findings: Vec<_> = placed.collect();
    findings.sort_by(|a, b| a.detail.cmp(&b.detail));
    let others = map.warnings.iter().filter(|warning| !remarks.iter().any(|it| it.is_counted_by(warning)));
    findings.extend(others.map(|warning| ranked(Kind::Warning, warning.clone(), None)));
    findings
}

fn ranked(kind: Kind, mut detail: String, remark: Option<&Remark>) -> Finding {
    let rank = RANKS.iter().find(|(words, ..)| detail.contains(words));
    // A loose prop is no part of a course, though what its outputs do may be.
    let is_loose_prop =
        remark.is_some_and(|it| it.subject.starts_with("prop_physics") && !it.subject.contains(' '));
    let usual = if is_loose_prop { Severity::Note } else { Severity::Warning };
    let (severity, kind) = rank.map_or((usual, kind), |&(_, severity, own)| (severity, own.unwrap_or(kind)));
    let position = remark.map(|remark| remark.position);
    if let Some((_, advice)) = ADVICE.iter().find(|(end, _)| detail.ends_with(end)) {
        detail = format!("{detail}; {advice}");
    }
    // It has a column of its own, and would keep like findings apart.
    if let Some(position) = position {
        detail = detail.replace(&format!(" at {position:.0}"), "");
    }
    Finding::new(severity, kind, position, detail)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    fn text_under(path: &Path) -> String {
        match path.read_dir() {
            Ok(entries) => entries.map(|entry| text_under(&entry.unwrap().path())).collect(),
            Err(_) => std::fs::read_to_string(path).unwrap_or_default(),
        }
    }

    /// Or a reworded remark would change its rank unseen.
    #[test]
    fn the_import_still_says_each_phrase_that_is_ranked() {
        let source = text_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/src"));
        for (words, ..) in super::RANKS {
            assert!(source.contains(words), "{words}");
        }
    }
}
