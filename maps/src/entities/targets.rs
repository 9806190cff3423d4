//! GoldSrc and Quake 3 have no outputs, only keys that name what to fire. Here those become outputs.

use std::collections::{BTreeMap, BTreeSet};

use super::entity::{Entity, Output};
use super::inputs::MAX_TARGETS;
use super::signals::USE;
use super::timer;
use crate::text;

/// The input by which a button that returns takes back its part of a `multisource`.
pub const RELEASE: &str = "release";

pub fn connect_targets(entities: &mut [Entity]) {
    let of_class = |class| entities.iter().filter(move |it: &&Entity| it.class == class);
    let sources: BTreeSet<_> = of_class("multisource").filter_map(|it| it.name_in("targetname")).collect();
    let mut new_targets = BTreeMap::<String, BTreeSet<String>>::new();
    for changer in of_class("trigger_changetarget") {
        if let (Some(name), Some(target)) = (changer.name_in("target"), changer.name_in("m_isznewtarget")) {
            new_targets.entry(name).or_default().insert(target);
        }
    }
    for entity in entities {
        let others = entity.name_in("targetname").and_then(|name| new_targets.get(&name));
        let outputs = outputs_of(entity, others, &sources);
        entity.outputs.extend(outputs);
    }
}

/// `others` are the targets that it can be given later.
fn outputs_of(entity: &Entity, others: Option<&BTreeSet<String>>, sources: &BTreeSet<String>) -> Vec<Output> {
    let class = entity.class.as_str();
    // Editors leave out a value of 0, which for a relay means "off".
    let is_stateful = ["trigger_relay", "trigger_auto"].contains(&class);
    let state = entity.get("triggerstate").unwrap_or(if is_stateful { "0" } else { "" });
    let delay = entity.number(if class == "target_delay" { "wait" } else { "delay" }).unwrap_or(0.0);
    let output = |event: &str, target: &str, input: &str, parameter: &str| Output {
        event: event.into(),
        target: target.to_ascii_lowercase(),
        input: input.into(),
        parameter: parameter.into(),
        delay,
        times: None,
        while_aimed_at: None,
    };
    let by_key = |event, key, input, parameter: &str| Some(output(event, entity.get(key)?, input, parameter));
    let targets = |event: &'static str| {
        let own = by_key(event, "target", USE, state)
            .map(|own| Output { while_aimed_at: others.map(|_| own.target.clone()), ..own });
        let others = others.into_iter().flatten().take(MAX_TARGETS);
        let others = others
            .filter(|&name| Some(name) != entity.name_in("target").as_ref())
            .map(|name| Output { while_aimed_at: Some(name.clone()), ..output(event, name, USE, state) });
        by_key(event, "killtarget", "kill", "").into_iter().chain(own).chain(others).collect::<Vec<_>>()
    };
    match class {
        "trigger_multiple" | "trigger_once" | "trigger_relay" | "target_relay" | "target_delay"
        | "multisource" | "game_counter" => targets("ontrigger"),
        "trigger_auto" => targets("onmapspawn"),
        "func_breakable" => targets("onbreak"),
        _ if timer::is_button(entity) => {
            let is_source = entity.name_in("target").is_some_and(|name| sources.contains(&name));
            let release = by_key("onout", "target", RELEASE, "").filter(|_| is_source);
            const TOGGLES: u32 = 32;
            let back = if entity.has_flag(TOGGLES) { targets("onout") } else { Vec::from_iter(release) };
            [targets("onin"), back].concat()
        }
        "func_door" | "func_door_rotating" | "func_water" => {
            let closing = by_key("onfullyclosed", "netname", USE, "");
            [targets("onfullyopen"), targets("onfullyclosed")].concat().into_iter().chain(closing).collect()
        }
        "path_corner" | "path_track" => Vec::from_iter(by_key("onpass", "message", USE, "")),
        "trigger_changetarget" => {
            let change = format!("target {}", entity.get("m_isznewtarget").unwrap_or_default());
            Vec::from_iter(by_key("ontrigger", "target", "addoutput", &change))
        }
        "game_counter_set" => {
            Vec::from_iter(by_key("ontrigger", "target", "setvalue", entity.get("frags").unwrap_or("0")))
        }
        // Each key is a target, with `#1` and so on after a repeated one, and each value its delay.
        "multi_manager" => entity
            .keys()
            .filter(|(key, _)| {
                !["classname", "targetname", "origin", "angles", "spawnflags", "wait"].contains(key)
            })
            .filter_map(|(key, delay)| {
                Some(Output {
                    delay: text::number(delay)?,
                    ..output("ontrigger", key.split('#').next()?, USE, "")
                })
            })
            .collect(),
        _ => Vec::new(),
    }
}
