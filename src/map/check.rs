//! `surfd map check`.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Context;
use glam::Vec3;
use serde::Serialize;
use surfd_lab::report;
use surfd_maps::{Map, Remark};
use surfd_movement::{Effect, Rules, Stance, World, ZoneKind};

use super::{Query, lips, point};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    SpawnInSolid,
    TeleportWithoutTarget,
    MissingZone,
    Lip,
    Unsupported,
    /// One of the map's warnings that is about no one entity.
    Warning,
}

impl Kind {
    fn label(self) -> &'static str {
        match self {
            Self::SpawnInSolid => "spawn in solid",
            Self::TeleportWithoutTarget => "teleport without target",
            Self::MissingZone => "missing zone",
            Self::Lip => "lip",
            Self::Unsupported => "unsupported",
            Self::Warning => "warning",
        }
    }
}

#[derive(Serialize)]
struct Finding {
    kind: Kind,
    position: Option<Vec3>,
    detail: String,
}

#[derive(Serialize)]
struct Check {
    name: String,
    findings: Vec<Finding>,
}

pub(super) fn run(args: &Query) -> anyhow::Result<()> {
    let surfd_maps::Opened { map, remarks, .. } = args.choice.open()?;
    let mut rules = Rules::preset(map.default_mode()).context("the map's mode does not exist")?;
    map.apply_cvars(&mut rules)?;
    let world = map.to_world();
    let lips = lips::find(&map, &world, &rules).into_iter().map(|lip| Finding {
        kind: Kind::Lip,
        position: Some(lip.position),
        detail: format!("{:.2} units high", lip.height),
    });
    let mut findings: Vec<_> = buried_spawns(&map, &world, &rules).chain(lips).collect();
    findings.extend(missing_zones(&map));
    findings.extend(left_out(&map, &remarks));
    findings.sort_by_key(|finding| finding.kind);
    let check = Check { name: map.name, findings };
    if args.json { report::print_json(&check) } else { Ok(report::print(check.text())?) }
}

fn buried_spawns(map: &Map, world: &World, rules: &Rules) -> impl Iterator<Item = Finding> {
    /// A spawn that is level with the floor is not in it.
    const LIFT: Vec3 = Vec3::new(0.0, 0.0, 0.0625);
    let feet = map.world.spawns.iter().map(|spawn| spawn.position);
    feet.filter(|&feet| world.is_solid(rules, Stance::Standing, feet + LIFT)).map(|feet| Finding {
        kind: Kind::SpawnInSolid,
        position: Some(feet),
        detail: "a standing player does not fit".into(),
    })
}

/// Each is placed at another zone of its track, or else at the first spawn.
fn missing_zones(map: &Map) -> Vec<Finding> {
    let mut tracks = BTreeMap::from([(0, Vec::new())]);
    for trigger in &map.world.triggers {
        if let Effect::Zone(zone) = trigger.effect {
            tracks.entry(zone.track).or_default().push((zone, trigger.bounds().centre()));
        }
    }
    let mut findings = Vec::new();
    for (track, zones) in tracks {
        let numbers =
            |kind| zones.iter().filter(move |(zone, _)| zone.kind == kind).map(|(zone, _)| zone.number);
        let stages: BTreeSet<u8> = numbers(ZoneKind::Stage).collect();
        let gaps = (2..stages.last().copied().unwrap_or(0)).filter(|number| !stages.contains(number));
        let ends = [(ZoneKind::Start, "start"), (ZoneKind::End, "end")].into_iter();
        let ends = ends.filter(|&(kind, _)| numbers(kind).next().is_none()).map(|(_, name)| name.to_owned());
        let position = zones.first().map(|zone| zone.1).or(map.world.spawns.first().map(|it| it.position));
        let track = surfd_server::game::track_name(track);
        for missing in ends.chain(gaps.map(|number| format!("stage {number}"))) {
            findings.push(Finding {
                kind: Kind::MissingZone,
                position,
                detail: format!("{track} has no {missing}"),
            });
        }
    }
    findings
}

/// Every entity that a warning counts, and then the warnings that those do not cover.
fn left_out(map: &Map, remarks: &[Remark]) -> Vec<Finding> {
    let placed = remarks.iter().map(|remark| Finding {
        kind: if remark.fate == Remark::NO_TARGET { Kind::TeleportWithoutTarget } else { Kind::Unsupported },
        position: Some(remark.position),
        detail: format!("{}: {}", remark.subject, remark.fate),
    });
    let others =
        map.warnings.iter().filter(|warning| !remarks.iter().any(|remark| remark.is_counted_by(warning)));
    let mut findings: Vec<_> = placed.collect();
    findings.sort_by(|a, b| a.detail.cmp(&b.detail));
    findings.extend(others.map(|warning| Finding {
        kind: Kind::Warning,
        position: None,
        detail: warning.clone(),
    }));
    findings
}

impl Check {
    fn text(&self) -> String {
        if self.findings.is_empty() {
            return format!("Nothing to report on {}.", self.name);
        }
        let row = |finding: &Finding| {
            let place = finding.position.map(point).unwrap_or_default();
            vec![finding.kind.label().into(), place, finding.detail.clone()]
        };
        report::table(&["finding", "at", "detail"], 3, self.findings.iter().map(row))
    }
}
