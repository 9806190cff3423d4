//! Outputs that a map adds to a player, and later fires with `FireUser1` to `FireUser4`. Each becomes a relay that
//! is enabled when it is added.

use std::collections::BTreeSet;

use super::entity::Entity;

/// No entity of a map can have a name that begins so.
const PREFIX: &str = "\0player ";
const MAX_RELAYS: usize = 256;

pub fn connect_added(entities: &mut Vec<Entity>) {
    let mut added = BTreeSet::new();
    for output in entities.iter_mut().flat_map(|it| &mut it.outputs).filter(|it| it.is_for_player()) {
        let (event, value) = output.added();
        if let Some(number) = output.input.strip_prefix("fireuser") {
            (output.target, output.input) = (format!("{PREFIX}onuser{number} *"), "trigger".into());
        } else if output.input == "addoutput" && event.starts_with("onuser") && added.len() < MAX_RELAYS {
            let (name, value) = (
                format!("{PREFIX}{event} {}", value.to_ascii_lowercase().replace('*', "")),
                value.to_owned(),
            );
            added.insert((name.clone(), value));
            (output.target, output.input) = (name, "enable".into());
        }
    }
    for (name, value) in added {
        let connection = value.replace(':', "\x1b");
        let keys = [
            ("classname", "logic_relay"),
            ("targetname", &name),
            ("startdisabled", "1"),
            ("ontrigger", &connection),
        ];
        let mut relay = Entity::new(keys);
        // Added again, it may fire again.
        if relay.outputs.first_mut().is_some_and(|output| output.times.take().is_some()) {
            relay.outputs.extend(Entity::new([("ontrigger", "!self,disable,,0,-1")]).outputs);
        }
        entities.push(relay);
    }
}
