//! The files and flags that hosts and load testers write.

use std::cell::RefCell;

use clap::{CommandFactory, FromArgMatches};
use surfd_lab::link_args::trace;
use surfd_lab::load::known_servers::KnownServers;
use surfd_lab::load::plan::Plan;
use surfd_lab::report::{Baseline, Comparable};
use surfd_movement::Rules;

use super::{Target, saved};
use crate::cli::Cli;
use crate::config::{Config, ServerCfg, read_mapcycle};

/// The first bytes say which kind of file it is.
pub const CONFIG: Target = Target::new("config", |bytes| {
    let file = saved("settings", bytes);
    match bytes {
        [b'/', ..] => read_mapcycle(&file).is_ok() & ServerCfg::read(&file).is_ok(),
        [b'#', b' ', b'p', ..] => Plan::read(file.to_str().unwrap()).is_ok_and(|plan| {
            plan.check("1/1".parse().unwrap(), false).is_ok() && plan.link_mix().count() > 0
        }),
        [b'#', b' ', b's', b'u', b'r', b'f', b'd', b' ', b'k', ..] => KnownServers::open(Some(file)).is_ok(),
        [b'{', ..] => {
            const BY: Comparable = Comparable {
                command: "lag",
                row_keys: &["ping"],
                figures: &["error/p99"],
                settings: &["map"],
                judged: &[],
            };
            Baseline::read(&file, &BY)
                .inspect(|saved| {
                    drop((saved.describe(&saved.compare(&saved.json)), saved.warning(&saved.json)))
                })
                .is_ok()
        }
        [b'~', text @ ..] => trace::parse(&String::from_utf8_lossy(text)).is_ok(),
        [b'$', words @ ..] => flags(&String::from_utf8_lossy(words)),
        _ => {
            let mut flags = Config::default();
            flags.config = Some(file);
            flags.with_file().is_ok_and(|config| {
                let mut rules = Rules::preset("surf").unwrap();
                config.cvars.apply(&mut rules).and_then(|()| rules.validate()).is_ok()
            })
        }
    }
});

/// A command line, a word on each line. It is read and never run.
fn flags(words: &str) -> bool {
    thread_local!(static COMMAND: RefCell<clap::Command> = Cli::command().into());
    // Reading this flag opens the file that it names.
    let words = words.lines().filter(|word| !word.starts_with("--plan"));
    let matches = COMMAND.with_borrow_mut(|command| command.try_get_matches_from_mut(words));
    matches.and_then(|matches| Cli::from_arg_matches(&matches)).is_ok()
}
