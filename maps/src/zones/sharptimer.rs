//! SharpTimer's map data: a start and an end, each two corners or the name of a trigger.

use serde_json::Value;
use surfd_movement::ZoneKind;

use super::{Area, Marking, json_point};
use crate::error::{Result, ensure};
use crate::notes::Notes;

pub fn read(file: &Value, notes: &Notes) -> Result<Vec<Marking>> {
    let is_given = |key: &str| !file[key].is_null() && file[key] != "";
    let (mut markings, mut known) = (Vec::new(), Vec::new());
    for (prefix, kind) in [("mapstart", ZoneKind::Start), ("mapend", ZoneKind::End)] {
        let [first, second, trigger] = ["c1", "c2", "trigger"].map(|ending| format!("{prefix}{ending}"));
        if is_given(&first) || is_given(&second) {
            markings.push(Marking::zone(
                Area::Box(json_point(file, &first)?, json_point(file, &second)?),
                kind,
                0,
                0,
            ));
        } else if let Some(name) = file[&trigger].as_str().filter(|name| !name.is_empty()) {
            markings.push(Marking::zone(Area::Hook(name.into()), kind, 0, 0));
        }
        known.extend([first, second, trigger]);
    }
    ensure!(
        !markings.is_empty(),
        "not a zone file: it has neither Momentum's tracks nor SharpTimer's MapStartC1"
    );
    for key in file.as_object().into_iter().flat_map(|keys| keys.keys()) {
        if is_given(key) && !known.contains(key) {
            notes.count(&format!("zone file key {key}"), "not supported");
        }
    }
    Ok(markings)
}
