//! `surfd serve --check`: what the settings come to, without serving.

use anyhow::ensure;
use surfd_lab::report;
use surfd_movement::Rules;
use surfd_protocol::PlayerKey;
use surfd_protocol::control::printable;
use surfd_records::SteamId;
use surfd_server::commands::Rights;
use surfd_server::game::{Game, Settings};
use surfd_server::services::load_map;

use super::file_config::{FileConfig, ResolvedConfig};
use super::room::LoadedRoom;

pub fn run(LoadedRoom { files, game }: &LoadedRoom, is_named: bool) -> anyhow::Result<()> {
    let resolved = files.resolved();
    load_other_maps(files)?;
    ensure!(resolved.mistakes.is_empty(), "{}", resolved.mistakes.join("\n"));
    let heading = if is_named { format!("[rooms.{}]\n", files.room) } else { String::new() };
    Ok(report::print(heading + &describe(game, &resolved))?)
}

/// A running server finds a broken map only when its turn comes.
fn load_other_maps(files: &FileConfig) -> anyhow::Result<()> {
    let resolved = files.resolved();
    let (data, mut names) = (resolved.config.data_folder(), resolved.named_maps()?);
    names.remove(&resolved.first_map);
    let errors: Vec<String> = names.iter().filter_map(|name| load_map(files, &data, name).err()).collect();
    ensure!(errors.is_empty(), "not every map can be played:\n{}", errors.join("\n"));
    Ok(())
}

fn describe(game: &Game, resolved: &ResolvedConfig) -> String {
    let Settings { mode, rules, other_modes, max_players, server, .. } = game.settings();
    let modes = [(mode, rules)].into_iter().chain(other_modes);
    let modes = modes.map(|(mode, rules)| (format!("mode {mode}"), changed_cvars(mode, rules)));
    let rows = [
        ("name", server.name.escape_debug().to_string()),
        ("map", game.map_name().into()),
        ("cycle", server.cycle.join(" ")),
        ("time limit", humantime::format_duration(server.time_limit).to_string()),
        ("max players", max_players.to_string()),
        ("password", if server.password.is_empty() { "no" } else { "yes" }.into()),
        ("admins", (server.admins.len() + server.staff.len()).to_string()),
        ("database", resolved.config.database_name()),
        ("styles", Vec::from_iter(server.styles.iter().map(|style| style.name.as_str())).join(" ")),
        ("commands", Vec::from_iter(server.texts.keys().map(|word| printable(word))).join(" ")),
    ];
    let staff = server.staff.iter().map(|(&key, &rights)| ("staff", describe_member(key, rights)));
    let rows = rows.into_iter().chain(staff).map(|(name, value)| (name.to_owned(), value)).chain(modes);
    let verdict =
        if resolved.remarks.is_empty() { "The settings are valid." } else { "See the warnings above." };
    report::table(&[verdict, ""], 2, rows.map(|(name, value)| vec![name, value]))
}

fn describe_member(key: PlayerKey, Rights { permissions, immunity }: Rights) -> String {
    let who = SteamId::of_key(key).map_or(key.to_string(), |id| id.to_string());
    let names = String::from_iter(permissions.iter_names().map(|(name, _)| format!(" {name}")));
    format!("{who}, immunity {immunity}:{}", names.to_lowercase())
}

fn changed_cvars(mode: &str, rules: &Rules) -> String {
    let preset = Rules::preset(mode);
    let changed = Rules::CVARS
        .iter()
        .filter(|cvar| preset.as_ref().is_some_and(|preset| cvar.value(preset) != cvar.value(rules)));
    let changed: Vec<String> =
        changed.map(|cvar| format!("{}={}", cvar.name, cvar.value(rules) as f32)).collect();
    if changed.is_empty() { "unchanged".into() } else { changed.join(" ") }
}
