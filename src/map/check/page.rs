//! A check as text and as a page.

use glam::Vec3;
use surfd_lab::report::{Chart, Document, Mark, Table, plan};
use surfd_maps::Map;
use surfd_movement::{Effect, ZoneKind};

use super::Check;
use super::finding::{Finding, Severity, Verdict, label};
use crate::map::point;

const SEVERITIES: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Note];

pub fn text_of_one(check: &Check) -> String {
    if check.findings.is_empty() {
        return format!("Nothing to report on {}.", check.name);
    }
    format!("{}: {}\n\n{}", check.name, summary(check), findings(check, "", |_| true).text())
}

pub fn of_one(check: &Check, map: &Map) -> Document {
    let mut document = Document::new(&check.name, meaning(check.verdict));
    let counts =
        ["errors", "warnings", "notes"].into_iter().zip(SEVERITIES.map(|it| check.count(it).to_string()));
    let tier = check.tier.map(|tier| ("tier", tier.to_string()));
    document.tiles([("verdict", label(check.verdict))].into_iter().chain(counts).chain(tier));
    document.table(findings(check, "Findings", |_| true));
    document.charts([plan::over_map(places(check, map), map)]);
    document.note("In the game, !setpos X Y Z goes to a finding.");
    document
}

/// Without `details`, only errors are listed in full.
pub fn of_many(checks: &[Check], details: bool) -> Document {
    let count = |verdict| checks.iter().filter(|check| check.verdict == verdict).count();
    let verdicts = [
        ("playable", Verdict::Playable),
        ("changed", Verdict::Changed),
        ("no timer", Verdict::NoTimer),
        ("broken", Verdict::Broken),
    ];
    let totals = verdicts.map(|(name, verdict)| format!("{} {name}", count(verdict)));
    let mut document = Document::new("Map check", totals.join(", "));
    document.tiles(verdicts.map(|(name, verdict)| (name, count(verdict).to_string())));
    let row = |check: &Check| {
        let is_shared = checks.iter().filter(|other| other.name == check.name).count() > 1;
        let tier = check.tier.map(|tier| tier.to_string()).unwrap_or_default();
        let words = [if is_shared { &check.file } else { &check.name }.clone(), label(check.verdict), tier];
        words.into_iter().chain(SEVERITIES.map(|it| check.count(it).to_string())).collect()
    };
    let header = ["map", "verdict", "tier", "errors", "warnings", "notes"];
    document.table(Table::new("Maps", header, 2, checks.iter().map(row)).alarming("broken"));
    for check in checks {
        let title = format!("{}: {}", check.file, label(check.verdict));
        document.table(findings(check, &title, |finding| details || finding.severity == Severity::Error));
    }
    if !details {
        document.note("For the warnings and notes, check one map, or add --all or --html FILE.");
    }
    document
}

fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Broken => "It has an error that keeps players from playing or finishing.",
        Verdict::NoTimer => {
            "It can be played, but has no main course to time. Give it --zones, or draw them in the browser."
        }
        Verdict::Changed => "It can be timed, but something in it does not work as in its own game.",
        Verdict::Playable => "It can be timed, and nothing that players meet was left out.",
    }
}

fn summary(check: &Check) -> String {
    format!("{}. {}", label(check.verdict), meaning(check.verdict))
}

fn findings(check: &Check, title: &str, is_listed: impl Fn(&Finding) -> bool) -> Table {
    let row = |finding: &Finding| {
        let more = if finding.count > 1 { format!(" and {} more", finding.count - 1) } else { String::new() };
        let place = finding.position.map(|position| point(position) + &more).unwrap_or_default();
        vec![label(finding.kind), label(finding.severity), place, finding.detail.clone()]
    };
    let rows = check.findings.iter().filter(|finding| is_listed(finding)).map(row);
    Table::new(title, ["finding", "severity", "at", "detail"], 4, rows).alarming("error")
}

fn places(check: &Check, map: &Map) -> Chart {
    let flat = |place: Vec3| (f64::from(place.x), f64::from(place.y));
    let mut chart = Chart::new("From above", "x", "y");
    let triggers = &map.world.triggers;
    let destinations = triggers.iter().filter_map(|trigger| match trigger.effect {
        Effect::Teleport(teleport) => Some(flat(teleport.destination)),
        _ => None,
    });
    let spawns = map.world.spawns.iter().map(|spawn| flat(spawn.position));
    chart.add("spawns and destinations", 6, Mark::Dots, spawns.chain(destinations));
    for (name, kind, colour) in [("start", ZoneKind::Start, 2), ("end", ZoneKind::End, 0)] {
        let zones = triggers.iter().filter(|it| matches!(it.effect, Effect::Zone(zone) if zone.kind == kind));
        chart.add(name, colour, Mark::Dots, zones.map(|zone| flat(zone.bounds().centre())));
    }
    let places_of = |severity| {
        let findings = check.findings.iter().filter(move |finding| finding.severity == severity);
        findings.flat_map(|finding| &finding.positions).copied().map(flat)
    };
    chart.add("warnings", 4, Mark::Dots, places_of(Severity::Warning));
    chart.add("errors", 1, Mark::Targets, places_of(Severity::Error));
    chart
}
