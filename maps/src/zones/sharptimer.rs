//! SharpTimer's map data: a start and an end, each two corners or the name of a trigger.

use serde_json::Value;
use surfd_movement::ZoneKind;

use super::{Area, Marking, json_point};
use crate::error::Result;
use crate::notes::Notes;

/// Empty for JSON of some other kind.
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
    if markings.is_empty() {
        return Ok(markings);
    }
    for key in file.as_object().into_iter().flat_map(|keys| keys.keys()) {
        if is_given(key) && !known.contains(key) {
            notes.count(&format!("zone file key {key}"), "not supported");
        }
    }
    Ok(markings)
}
