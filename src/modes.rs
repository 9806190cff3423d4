//! `surfd modes`: the built-in modes, and each one's cvars as a config file to copy.

use surfd_lab::{args, report};
use surfd_movement::{Engine, Rules};

#[derive(clap::Args)]
pub struct Args {
    /// Print this mode's cvars, as a file for `serve --config`
    #[arg(value_parser = args::mode_parser())]
    mode: Option<String>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let text = args.mode.as_deref().map_or_else(table, config_file)?;
    Ok(report::print(text)?)
}

fn table() -> anyhow::Result<String> {
    let row = |&mode: &&str| {
        let rules = args::rules(mode)?;
        let engine = match rules.engine {
            Engine::Source => "Source",
            Engine::GoldSrc => "GoldSrc",
        };
        let numbers = [rules.standing_height, rules.ducked_height, rules.air_accelerate];
        let start = [mode.to_owned(), engine.to_owned(), report::tick_rate(&rules).to_string()];
        Ok(start.into_iter().chain(numbers.map(|number| number.to_string())).collect())
    };
    let rows = Rules::MODES.iter().map(row).collect::<anyhow::Result<Vec<_>>>()?;
    Ok(report::table(&["mode", "rules", "ticks/s", "height", "ducked", "airaccelerate"], 2, rows))
}

/// The cvars are commented out, since one that is set would override what a map asks for.
fn config_file(mode: &str) -> anyhow::Result<String> {
    let rules = args::rules(mode)?;
    let mut text = format!("version = 1\nmode = \"{mode}\"\n\n[cvars]");
    for cvar in Rules::CVARS {
        // Rules hold single precision, whose shortest form is the number that was meant.
        let setting = format!("{} = {}", cvar.name, cvar.value(&rules) as f32);
        text += &format!("\n# {setting:<30} # {} ({} to {})", cvar.help, cvar.min, cvar.max);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_mode_turns_another_of_its_engine_into_it() {
        for mode in Rules::MODES {
            let file: toml::Table = config_file(mode).unwrap().replace("\n# ", "\n").parse().unwrap();
            let expected = Rules::preset(mode).unwrap();
            let mut rules = Rules::preset("parkour").unwrap();
            rules.engine = expected.engine;
            for (name, value) in file["cvars"].as_table().unwrap() {
                let setting: surfd_maps::Setting = value.clone().try_into().unwrap();
                rules.set(name, setting.value()).unwrap();
            }
            assert_eq!(rules, expected, "{mode}");
        }
    }
}
