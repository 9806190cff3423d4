//! Makes the page's types from the core's, so that the two sides cannot drift apart.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};

use ts_rs::{Config, TS, TypeVisitor};

use crate::readout::*;
use crate::request::{Answer, Request};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/app/core/generated.ts");
const COMMAND: &str = "UPDATE_TYPES=1 cargo test --workspace --lib typescript";

/// Of the types visited and all that they hold, by name.
struct Declarations {
    config: Config,
    visited: BTreeSet<TypeId>,
    texts: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Built-in types have no file, and need no declaration.
        if T::output_path().is_some() && self.visited.insert(TypeId::of::<T>()) {
            let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.texts.insert(T::ident(&self.config), text);
            T::visit_dependencies(self);
        }
    }
}

fn generate() -> String {
    // JSON has no other kind of number.
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, visited: BTreeSet::new(), texts: BTreeMap::new() };
    declarations.visit::<Request>();
    declarations.visit::<Answer>();
    let body = String::from_iter(declarations.texts.into_values());
    let lines = String::from_iter(body.lines().flat_map(|line| [line.trim_end(), "\n"]));
    let slots = String::from_iter(SLOT_NAMES.iter().zip(0..).map(|(name, at)| format!(" {name}: {at},")));
    let layout = [
        ("LINE_POINTS", LINE_POINTS),
        ("LINE_START", LINE_START),
        ("HANDS_START", HANDS_START),
        ("AVATARS_START", AVATARS_START),
        ("READOUT_LENGTH", READOUT_LENGTH),
    ];
    let layout = String::from_iter(layout.map(|(name, value)| format!("export const {name} = {value};\n")));
    let readout = format!("export const Slot = {{{slots} }} as const;\n{layout}");
    format!("// Generated from web/src by `{COMMAND}`. Do not edit.\n{lines}\n{readout}")
}

#[test]
fn the_pages_types_are_up_to_date() {
    let fresh = generate();
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(FILE, &fresh).unwrap();
    }
    let committed = std::fs::read_to_string(FILE).unwrap();
    assert!(committed.lines().eq(fresh.lines()), "{FILE} is stale: run {COMMAND}");
}
