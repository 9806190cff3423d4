//! Arguments that several commands share. Each parser refuses a wrong value as wrong usage.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use surfd_maps::{HostFiles, Map};
use surfd_movement::{Fix, Rules, Style};

/// The files that go with a map.
#[derive(clap::Args)]
pub struct MapFiles {
    /// Take zones from a timer's zone file, SQL dump or SQLite database, or a folder of them; may be repeated
    #[arg(long, value_name = "PATH")]
    zones: Vec<PathBuf>,
    /// A Stripper file or folder [default: beside the map, or addons/stripper in its game's folder]
    #[arg(long, value_name = "PATH")]
    stripper: Option<PathBuf>,
    /// A game's folder, such as cstrike, whose stock props are to be solid; may be repeated
    #[arg(long, value_name = "DIR")]
    game_folder: Vec<PathBuf>,
}

impl MapFiles {
    pub fn host_files(&self) -> HostFiles {
        HostFiles {
            zones: self.zones.clone(),
            stripper: self.stripper.clone(),
            game_folders: self.game_folder.clone(),
            ..HostFiles::default()
        }
    }

    pub fn open(&self, name_or_path: impl AsRef<Path>) -> anyhow::Result<Map> {
        Ok(self.host_files().open(name_or_path)?.map)
    }
}

/// For `--mode`.
pub fn mode_parser() -> PossibleValuesParser {
    PossibleValuesParser::new(Rules::MODES)
}

/// For `--style`.
pub fn style_parser() -> PossibleValuesParser {
    PossibleValuesParser::new(Style::BUILT_IN)
}

/// A mode's rules in a built-in style.
pub fn in_style(rules: &Rules, style: &str) -> anyhow::Result<Rules> {
    let own = rules.style.name.as_str();
    if own == style {
        return Ok(rules.clone());
    }
    anyhow::ensure!(
        rules.style == Style::NORMAL,
        "the rules are in the style {own} already: give --mode too"
    );
    rules.in_style(style).with_context(|| format!("unknown style {style:?}"))
}

/// For `--fix` where there is no server.
pub fn fix_parser() -> impl TypedValueParser<Value = Fix> {
    PossibleValuesParser::new(Fix::ALL.map(Fix::name))
        .map(|name| Fix::ALL.into_iter().find(|fix| fix.name() == name).unwrap_or_default())
}

/// The preset of a mode that may have come from a file.
pub fn rules(mode: &str) -> anyhow::Result<Rules> {
    Rules::preset(mode)
        .ok_or_else(|| anyhow::anyhow!("unknown mode {mode:?}; the modes are {}", Rules::MODES.join(", ")))
}

/// A mode's rules, changed as the map asks.
pub fn rules_on(map: &Map, mode: &str) -> anyhow::Result<Rules> {
    let mut rules = rules(mode)?;
    map.apply_cvars(&mut rules).with_context(|| format!("the cvars of {} in mode {mode}", map.name))?;
    Ok(rules)
}

/// What the files made from a map are named after. A baked map may have any name, such as one of another folder.
pub fn file_stem(map: &Map) -> String {
    map.name.replace(|c: char| !c.is_alphanumeric() && !"-.".contains(c), "_")
}
