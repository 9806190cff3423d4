//! The files of a Source server: `server.cfg` and `mapcycle.txt`.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow};
use surfd_lab::cvars::{self, Cvars};
use surfd_lab::text_file;

use super::values;

/// A time limit beyond this many minutes is how hosts write "none".
const LONGEST_MINUTES: f64 = 60.0 * 24.0 * 365.0;

#[derive(Debug, Default, PartialEq)]
pub struct ServerCfg {
    pub cvars: Cvars,
    pub name: Option<String>,
    pub password: Option<String>,
    pub time_limit: Option<Duration>,
    /// Cvars and commands that mean nothing here.
    pub ignored: BTreeSet<String>,
    /// Of lines that may not do what their writer meant.
    pub warnings: Vec<String>,
}

impl ServerCfg {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let read = || Self::parse(&text_file::read(path)?);
        read().with_context(|| format!("cannot read the server.cfg {}", path.display()))
    }

    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let mut cfg = Self::default();
        for (number, line) in (1..).zip(lines(text)) {
            for statement in statements(line) {
                let warning = cfg.run(&statement).map_err(|cause| anyhow!("line {number}: {cause}"))?;
                cfg.warnings.extend(warning.map(|warning| format!("line {number}: {warning}")));
            }
        }
        Ok(cfg)
    }

    /// May give a warning.
    fn run(&mut self, words: &[&str]) -> Result<Option<String>, String> {
        let Some((name, arguments)) = words.split_first() else { return Ok(None) };
        let name = name.to_lowercase();
        let takes_a_number =
            cvars::find(&name).is_ok() || ["mp_timelimit", "sv_staminamax"].contains(&&*name);
        // A remark without its `//` does no harm, but more digits may belong to the number.
        if let (true, [_, more, ..]) = (takes_a_number, arguments)
            && more.trim_start_matches(['.', ',']).starts_with(|c: char| c.is_ascii_digit())
        {
            return Ok(Some(format!(
                "{name} takes one number, not {:?}, and is left as it was",
                arguments.join(" ")
            )));
        }
        match (name.as_str(), arguments, cvars::find(&name)) {
            ("sm_cvar", ..) => return self.run(arguments),
            ("hostname", [_, ..], _) => self.name = Some(values::short_text(&arguments.join(" "))?),
            ("sv_password", [_, ..], _) => self.password = Some(values::short_text(&arguments.join(" "))?),
            ("mp_timelimit", [value, ..], _) => {
                let minutes = Some(cvars::number(&name, value)?)
                    .filter(|minutes| (0.0..LONGEST_MINUTES).contains(minutes));
                self.time_limit = Some(Duration::from_secs_f64(60.0 * minutes.unwrap_or(0.0)));
            }
            // Hosts switch stamina off by leaving it no room.
            ("sv_staminamax", [value, ..], _) => {
                self.cvars.push(cvars::find("sv_stamina")?, (cvars::number(&name, value)? > 0.0).into())?;
            }
            (_, [value, ..], Ok(cvar)) => self.cvars.push(cvar, cvars::number(&name, value)?)?,
            _ => drop(self.ignored.insert(name.clone())),
        }
        let warning = match arguments {
            [word] if name == "sv_password" && word.eq_ignore_ascii_case("none") => {
                "sv_password \"none\" is a password here, as in Source. For an open server, write sv_password \"\"".into()
            }
            [_, more, ..] if takes_a_number => format!("{name} takes one number, and what follows from {more:?} on is ignored"),
            _ => return Ok(None),
        };
        Ok(Some(warning))
    }
}

/// Also ends a line at a lone carriage return, as old Mac editors do.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The words of each statement. `;` ends one and `//` the line, except between double quotes.
fn statements(line: &str) -> Vec<Vec<&str>> {
    let (mut statements, mut words, mut rest) = (Vec::new(), Vec::new(), line.trim_start());
    while !rest.is_empty() && !rest.starts_with("//") {
        if let Some(after) = rest.strip_prefix(';') {
            statements.push(std::mem::take(&mut words));
            rest = after;
        } else {
            let (word, after) = match rest.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => {
                    let word = rest
                        .split(|c: char| c.is_whitespace() || c == ';' || c == '"')
                        .next()
                        .unwrap_or(rest);
                    rest.split_at(word.find("//").unwrap_or(word.len()))
                }
            };
            words.push(word);
            rest = after;
        }
        rest = rest.trim_start();
    }
    statements.push(words);
    statements
}

/// The maps' names or files, as written, without any workshop folder.
pub fn read_mapcycle(path: &Path) -> anyhow::Result<Vec<String>> {
    let text =
        text_file::read(path).with_context(|| format!("cannot read the map cycle {}", path.display()))?;
    let name_in = |line: &str| {
        let entry = *statements(line).first()?.first().filter(|entry| !entry.starts_with('#'))?;
        entry.rsplit(['/', '\\']).next().map(String::from)
    };
    Ok(lines(&text).filter_map(name_in).collect())
}
