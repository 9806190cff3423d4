//! `surfd map info`.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Serialize;
use surfd_lab::report;
use surfd_maps::{Map, MapHash};
use surfd_movement::{Effect, ZoneKind};

use super::{Query, point};

#[derive(Serialize)]
struct Info<'a> {
    name: &'a str,
    format: String,
    mode: &'static str,
    tier: Option<u8>,
    hash: String,
    baked_bytes: usize,
    triangles: usize,
    visible_triangles: usize,
    materials: usize,
    bounds: [Vec3; 2],
    spawns: Vec<Vec3>,
    teleports: usize,
    pushes: usize,
    moving_brushes: usize,
    zones: Vec<ZoneInfo>,
    cvars: BTreeMap<&'a str, f64>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct ZoneInfo {
    kind: ZoneKind,
    track: u8,
    number: u8,
    bounds: [Vec3; 2],
}

pub(super) fn run(args: &Query) -> anyhow::Result<()> {
    let opened = args.choice.open()?;
    let info = Info::of(&opened.map, opened.rating.tier);
    if args.json { report::print_json(&info) } else { Ok(report::print(info.text())?) }
}

impl<'a> Info<'a> {
    fn of(map: &'a Map, tier: Option<u8>) -> Self {
        let (baked, triggers) = (map.to_bytes(), &map.world.triggers);
        let count = |wanted: fn(&Effect) -> bool| triggers.iter().filter(|it| wanted(&it.effect)).count();
        let zones = triggers.iter().filter_map(|trigger| {
            let (Effect::Zone(zone), bounds) = (&trigger.effect, trigger.bounds()) else { return None };
            Some(ZoneInfo {
                kind: zone.kind,
                track: zone.track,
                number: zone.number,
                bounds: [bounds.min, bounds.max],
            })
        });
        Self {
            name: &map.name,
            format: map.format.to_string(),
            mode: map.default_mode(),
            tier,
            hash: MapHash::of(&baked).to_string(),
            baked_bytes: baked.len(),
            triangles: map.collision_mesh().faces.len(),
            visible_triangles: map.visible.iter().map(|part| part.triangles.len()).sum(),
            materials: map.visible.len(),
            bounds: map.bounds().map_or([Vec3::ZERO; 2], |bounds| [bounds.min, bounds.max]),
            spawns: map.world.spawns.iter().map(|spawn| spawn.position).collect(),
            teleports: count(|effect| matches!(effect, Effect::Teleport(_))),
            pushes: count(|effect| {
                matches!(effect, Effect::Push { .. } | Effect::JumpPad { .. } | Effect::Launch { .. })
            }),
            moving_brushes: map.extras.brushes.len(),
            zones: zones.collect(),
            cvars: map.cvars.iter().map(|(name, value)| (name.as_str(), *value)).collect(),
            warnings: &map.warnings,
        }
    }

    fn text(&self) -> String {
        let first_spawn = self.spawns.first().map(|&spawn| format!(", the first at {}", point(spawn)));
        let mut facts = vec![
            ("format", self.format.clone()),
            ("mode", self.mode.into()),
            ("baked", format!("{} kB, hash {:.16}", self.baked_bytes.div_ceil(1000), self.hash)),
            (
                "triangles",
                format!(
                    "{} solid, {} visible in {} materials",
                    self.triangles, self.visible_triangles, self.materials
                ),
            ),
            ("bounds", format!("{} to {}", point(self.bounds[0]), point(self.bounds[1]))),
            ("spawns", format!("{}{}", self.spawns.len(), first_spawn.unwrap_or_default())),
            ("teleports", self.teleports.to_string()),
            ("pushes", self.pushes.to_string()),
            ("moving brushes", self.moving_brushes.to_string()),
        ];
        facts.extend(self.tier.map(|tier| ("tier", tier.to_string())));
        facts.extend(self.cvars.iter().map(|(name, value)| (*name, value.to_string())));
        let facts = facts.into_iter().map(|(name, value)| vec![name.into(), value]);
        let mut sections = vec![report::table(&["map", self.name], 2, facts), self.zone_table()];
        if !self.warnings.is_empty() {
            sections.push(format!("warnings\n  {}", self.warnings.join("\n  ")));
        }
        sections.join("\n\n")
    }

    fn zone_table(&self) -> String {
        if self.zones.is_empty() {
            return "No zones, so runs are not timed. Give a zone file with --zones.".into();
        }
        let row = |zone: &ZoneInfo| {
            let kind = format!("{:?}", zone.kind).to_lowercase();
            vec![
                if zone.number == 0 { kind } else { format!("{kind} {}", zone.number) },
                if zone.track == 0 { "main".into() } else { format!("bonus {}", zone.track) },
                point(zone.bounds[0]),
                point(zone.bounds[1]),
            ]
        };
        report::table(&["zone", "track", "from", "to"], 4, self.zones.iter().map(row))
    }
}
