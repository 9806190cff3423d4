//! Looking things up in the room.

use std::collections::BTreeMap;

use surfd_movement::ZoneKind;

use crate::room::{ClientId, PlayerView, Room, track_name};

/// The fewest hex digits that are taken for the beginning of a key.
const KEY_PREFIX_DIGITS: usize = 8;
const NAMES_LISTED: usize = 5;

impl Room {
    /// The one player that `text` names: by `#slot`, by key, by whole name or by a part of it.
    pub(crate) fn find_player(&self, text: &str) -> Result<ClientId, String> {
        let text = text.trim().to_lowercase();
        if text.is_empty() {
            return Err("Name a player.".into());
        }
        let ways: [&dyn Fn(&PlayerView) -> bool; 4] = [
            &|player| text.strip_prefix('#').is_some_and(|slot| slot.parse() == Ok(player.id.slot)),
            &|player| text.len() >= KEY_PREFIX_DIGITS && player.key.to_string().starts_with(&text),
            &|player| player.name.to_lowercase() == text,
            &|player| !text.starts_with('#') && player.name.to_lowercase().contains(&text),
        ];
        let mut matches = ways.iter().map(|way| self.players().filter(way).collect::<Vec<_>>());
        match &matches.find(|found| !found.is_empty()).unwrap_or_default()[..] {
            [] => Err(format!("Nobody here matches \"{text}\".")),
            [player] => Ok(player.id),
            several => {
                let names = several.iter().take(NAMES_LISTED);
                let names: Vec<String> =
                    names.map(|player| format!("#{} {}", player.id.slot, player.name)).collect();
                Err(format!(
                    "{} players match \"{text}\". Use a number: {}.",
                    several.len(),
                    names.join(", ")
                ))
            }
        }
    }

    pub(super) fn describe_map(&self) -> String {
        let mut stages: BTreeMap<u8, u8> = BTreeMap::new();
        for (zone, _) in self.map.world.zones() {
            let last = stages.entry(zone.track).or_default();
            *last = if zone.kind == ZoneKind::Stage { zone.number.max(*last) } else { *last };
        }
        let courses: Vec<String> = (stages.iter())
            .map(|(&track, &last)| match last {
                0 => track_name(track),
                _ => format!("{} ({last} stages)", track_name(track)),
            })
            .collect();
        let courses = if courses.is_empty() { "no zones, so no timer".into() } else { courses.join(", ") };
        let tier = self.settings.house.tier.map(|tier| format!(", tier {tier}")).unwrap_or_default();
        format!("{}{tier}: {courses}.", self.map.name)
    }
}
