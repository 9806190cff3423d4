//! Trust on first use: a text file with a server's address and fingerprint on each line.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use surfd_protocol::quic::Fingerprint;

use crate::text_file;

const HEADER: &str = "# surfd known servers, version ";
const VERSION: &str = "1";

pub struct KnownServers {
    path: PathBuf,
    text: String,
    servers: Vec<(String, Fingerprint)>,
}

impl KnownServers {
    /// A missing file is an empty one.
    pub fn open(path: Option<PathBuf>) -> anyhow::Result<Self> {
        let config_home =
            std::env::var_os("XDG_CONFIG_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let default = config_home.or_else(|| Some(std::env::home_dir()?.join(".config")));
        let path = path.or(default.map(|home| home.join("surfd/known_servers")));
        let path = path.context("there is no home folder: pass --known-servers or --fingerprint")?;
        let read = || {
            let text = match text_file::read(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
                text => text?,
            };
            anyhow::Ok((parse(&text)?, text))
        };
        let (servers, text) = read().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path, text, servers })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn get(&self, address: &str) -> Option<Fingerprint> {
        self.servers
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(address))
            .map(|(_, fingerprint)| *fingerprint)
    }

    /// Adds a server, unless it is known. Rewrites the file, since an editor may have saved it as UTF-16.
    pub fn remember(&self, address: &str, fingerprint: Fingerprint) -> anyhow::Result<()> {
        if self.get(address).is_some() {
            return Ok(());
        }
        let before =
            if self.text.trim().is_empty() { &format!("{HEADER}{VERSION}") } else { self.text.trim_end() };
        let write = || {
            let folder =
                self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            fs::create_dir_all(folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            writeln!(draft, "{before}\n{address} {fingerprint}")?;
            draft.persist(&self.path).map_err(io::Error::from)
        };
        write().with_context(|| format!("cannot write {}", self.path.display()))?;
        tracing::info!("trusting {address} from now on, with fingerprint {fingerprint}");
        Ok(())
    }
}

fn parse(text: &str) -> anyhow::Result<Vec<(String, Fingerprint)>> {
    let mut servers = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(version) = line.trim().strip_prefix(HEADER) {
            ensure!(version == VERSION, "it has version {version:?}, and this surfd reads {VERSION}");
        }
        match line.split('#').next().unwrap_or_default().split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            [address, fingerprint] => {
                servers.push((address.into(), fingerprint.parse().with_context(|| format!("line {number}"))?))
            }
            _ => bail!("line {number}: expected an address and a fingerprint"),
        }
    }
    Ok(servers)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_sample_of_version_1_reads_whole() {
        let servers = super::parse(include_str!("../../../tests/formats/1/known_servers")).unwrap();
        assert_eq!(servers, [("127.0.0.1:27015".into(), "ab".repeat(32).parse().unwrap())]);
    }
}
