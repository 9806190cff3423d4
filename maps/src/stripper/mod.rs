//! Stripper:Source files, with which hosts edit a map's entities before anything is made of them.

mod parse;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use self::parse::{Action, Pair, Rule};
use crate::error::{Context, Result, ensure};
use crate::notes::{Notes, Remark};
use crate::text;

pub const MAX_FILE_BYTES: u64 = 4 << 20;
/// A step is one key compared or added. Real files take well under 1% of this.
const MAX_STEPS: usize = 500_000_000;
const STEPS_PER_SEARCH: usize = 2000;
const MAX_INSERTED_KEYS: usize = 4_000_000;
const MAX_INSERTED_BYTES: usize = 128 << 20;
/// Of each file's slips and idle rules, so that they crowd out no other warning.
const MAX_LISTED: usize = 8;

/// An entity's keys and values, in file order.
pub type Keys<'a> = Vec<(&'a str, &'a str)>;

/// An entity as the rules left it.
pub struct Edited<'a> {
    /// Its place in the map's own list. `None` if it was added.
    pub original: Option<usize>,
    pub keys: Keys<'a>,
}

/// The rules of all the files that apply to one map, in order.
#[derive(Default)]
pub struct Stripper {
    files: Vec<File>,
}

struct File {
    path: PathBuf,
    rules: Vec<Rule>,
    /// It is for many maps, so that most of its rules find nothing in any one.
    is_shared: bool,
}

impl Stripper {
    /// Other plugins keep commands and settings under the same names, such as `surf_mesa.cfg`. A Stripper file
    /// has a header, or else begins with a block.
    pub fn is_other_kind(bytes: &[u8]) -> bool {
        parse::parse(&text::decode(bytes)).is_ok_and(|file| {
            let first_rule = file.rules.first().map_or(usize::MAX, |rule| rule.line);
            !file.has_header && file.slips.first().is_some_and(|(line, _)| *line < first_rule)
        })
    }

    pub fn add_file(&mut self, path: &Path, bytes: &[u8], is_shared: bool, notes: &Notes) -> Result<()> {
        let (parsed, name) = (parse::parse(&text::decode(bytes)).at(path.display())?, name_of(path));
        for (line, slip) in parsed.slips.iter().take(MAX_LISTED) {
            notes.say(format!("{name}, line {line}: {slip}, so it is passed over"));
        }
        if let Some(more @ 1..) = parsed.slips.len().checked_sub(MAX_LISTED) {
            notes.say(format!("{name}: {more} more lines are passed over"));
        }
        self.files.push(File { path: path.into(), rules: parsed.rules, is_shared });
        Ok(())
    }

    /// Each rule sees what those before it have done.
    pub fn apply<'a>(&'a self, entities: Vec<Keys<'a>>, notes: &Notes) -> Result<Vec<Edited<'a>>> {
        let unedited = |(index, keys)| Edited { original: Some(index), keys };
        let mut entities: Vec<_> = entities.into_iter().enumerate().map(unedited).collect();
        // The plugin does not see a key without a value, so `replace:` cannot give it one.
        for entity in entities.iter_mut().filter(|_| !self.files.is_empty()) {
            entity.keys.retain(|(_, value)| !value.is_empty());
        }
        let mut editor = Editor::default();
        for File { path, rules, is_shared } in &self.files {
            let mut idle = Vec::new();
            for rule in rules {
                let place = format_args!("{}: line {}", path.display(), rule.line);
                if !editor.run(rule, &mut entities).at(place)? {
                    idle.push(rule.line.to_string());
                }
            }
            if !idle.is_empty() && !is_shared {
                let lines = if idle.len() == 1 { "line" } else { "lines" };
                let more = idle.len().saturating_sub(MAX_LISTED);
                let listed = idle[..idle.len() - more].join(", ");
                let more = if more > 0 { format!(" and {more} more") } else { String::new() };
                notes.say(format!("{}, {lines} {listed}{more}: {}", name_of(path), Remark::IDLE_RULE));
            }
        }
        Ok(entities)
    }
}

/// Warnings are part of the baked map, which must not depend on where a host keeps its files.
fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

#[derive(Default)]
struct Editor<'a> {
    steps: usize,
    inserted_keys: usize,
    inserted_bytes: usize,
    /// By pattern and value. Most values, such as classes, come many times.
    searches: HashMap<(&'a str, &'a str), bool>,
}

impl<'a> Editor<'a> {
    /// Gives whether the rule found anything to act on.
    fn run(&mut self, rule: &'a Rule, entities: &mut Vec<Edited<'a>>) -> Result<bool> {
        if rule.action == Action::Add {
            let mut keys = Keys::new();
            self.modify(rule, &mut keys)?;
            entities.push(Edited { original: None, keys });
            return Ok(true);
        }
        let is_world = |&(key, value): &(&str, &str)| {
            key.eq_ignore_ascii_case("classname") && value.eq_ignore_ascii_case("worldspawn")
        };
        let mut is_used = false;
        for mut entity in std::mem::take(entities) {
            // As in the plugin, it is the entity's keys that are counted, and an empty block matches everything.
            let mut met = 0;
            self.charge(1)?;
            for &key in &entity.keys {
                met += usize::from(self.meets_any(&rule.matching, key)?);
            }
            if met >= rule.matching.len() {
                is_used = true;
                if rule.action == Action::Remove {
                    ensure!(!entity.keys.iter().any(is_world), "this block would remove the world itself");
                    continue;
                }
                self.modify(rule, &mut entity.keys)?;
            }
            entities.push(entity);
        }
        Ok(is_used)
    }

    /// In this order, however the parts were written.
    fn modify(&mut self, rule: &'a Rule, keys: &mut Keys<'a>) -> Result<()> {
        for (key, value) in std::mem::take(keys) {
            if !self.meets_any(&rule.delete, (key, value))? {
                self.charge(rule.replace.len())?;
                let new = rule.replace.iter().find(|pair| pair.key.eq_ignore_ascii_case(key));
                self.inserted_bytes += new.map_or(0, |pair| pair.value.len());
                keys.push((key, new.map_or(value, |pair| &pair.value)));
            }
        }
        self.inserted_keys += rule.insert.len();
        self.inserted_bytes +=
            rule.insert.iter().map(|pair| pair.key.len() + pair.value.len()).sum::<usize>();
        ensure!(
            self.inserted_keys <= MAX_INSERTED_KEYS && self.inserted_bytes <= MAX_INSERTED_BYTES,
            "the rules write more than the limit of {MAX_INSERTED_KEYS} keys, or {} MB",
            MAX_INSERTED_BYTES >> 20
        );
        keys.extend(rule.insert.iter().map(|pair| (pair.key.as_str(), pair.value.as_str())));
        Ok(())
    }

    fn meets_any(&mut self, pairs: &'a [Pair], (key, value): (&str, &'a str)) -> Result<bool> {
        self.charge(1 + pairs.len())?;
        for pair in pairs.iter().filter(|pair| pair.key.eq_ignore_ascii_case(key)) {
            self.charge(value.len())?;
            let is_met = match (&pair.pattern, self.searches.get(&(pair.value.as_str(), value))) {
                (None, _) => pair.value.eq_ignore_ascii_case(value),
                (_, Some(&is_met)) => is_met,
                (Some(pattern), None) => {
                    self.charge(STEPS_PER_SEARCH + value.len().saturating_mul(pair.value.len()))?;
                    let is_met = pattern.is_match(value.as_bytes()).at(text::excerpt(&pair.value))?;
                    *self.searches.entry((&pair.value, value)).or_insert(is_met)
                }
            };
            if is_met {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn charge(&mut self, steps: usize) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        ensure!(self.steps <= MAX_STEPS, "the rules take more than the limit of {MAX_STEPS} steps");
        Ok(())
    }
}
