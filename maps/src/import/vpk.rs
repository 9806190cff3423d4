//! Valve's packages, versions 1 and 2: a directory of files, whose bytes follow it or lie in numbered archives.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::binary::{self, Record, span};
use crate::error::{Context, MapError, Result, bail, ensure, fault};

const SIGNATURE: u32 = 0x55aa_1234;
/// CS:GO's has about 8 MB.
const MAX_DIRECTORY_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 200_000;
/// In place of an archive's number.
const AFTER_DIRECTORY: i64 = 0x7fff;
const ENTRY_BYTES: usize = 18;

struct Entry {
    /// The file's first bytes, which the directory holds itself.
    preload: Vec<u8>,
    archive: i64,
    offset: u64,
    length: u64,
}

pub struct Vpk {
    path: PathBuf,
    directory_end: u64,
    /// By lower-case path.
    entries: BTreeMap<String, Entry>,
}

impl Vpk {
    /// Lists the files that have one of these extensions.
    pub fn open(path: &Path, extensions: &[&str]) -> Result<Self> {
        let header = read_part(path, 0, 12)?;
        let header = Record::at(&header, 0, 12, "the header")?;
        ensure!(header.bits(0) == SIGNATURE, "not a VPK");
        let start = match header.i32(4) {
            1 => 12,
            2 => 28,
            other => bail!("VPK version {other} is not supported; 1 and 2 are"),
        };
        let length = u64::from(header.bits(8));
        let limit = MAX_DIRECTORY_BYTES >> 20;
        ensure!(length <= MAX_DIRECTORY_BYTES, "its directory is larger than the limit of {limit} MB");
        let entries = entries(&read_part(path, start, length)?, extensions)?;
        Ok(Self { path: path.into(), directory_end: start + length, entries })
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.contains_key(name)
    }

    pub fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        let Entry { preload, archive, offset, length } =
            self.entries.get(name).ok_or_else(|| fault!("no such file"))?;
        ensure!(*length <= limit, "larger than the limit of {} MB", limit >> 20);
        if *length == 0 {
            return Ok(preload.clone());
        }
        let (path, start) = match *archive {
            AFTER_DIRECTORY => (self.path.clone(), self.directory_end),
            number => {
                let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
                let stem = stem.rsplit_once('_').map_or(&*stem, |(stem, _)| stem);
                (self.path.with_file_name(format!("{stem}_{number:03}.vpk")), 0)
            }
        };
        let rest =
            read_part(&path, start + offset, *length).at(path.file_name().unwrap_or_default().display())?;
        Ok([preload, &rest[..]].concat())
    }
}

/// Extensions, in each its folders, and in each its files. An empty name ends a list.
fn entries(mut rest: &[u8], extensions: &[&str]) -> Result<BTreeMap<String, Entry>> {
    let next_name = |rest: &mut &[u8]| -> Result<Option<String>> {
        let end =
            rest.iter().position(|&byte| byte == 0).ok_or_else(|| fault!("truncated: a name never ends"))?;
        let name = (end > 0).then(|| binary::name(rest));
        *rest = &rest[end + 1..];
        Ok(name)
    };
    let mut entries = BTreeMap::new();
    while let Some(extension) = next_name(&mut rest)? {
        while let Some(folder) = next_name(&mut rest)? {
            while let Some(stem) = next_name(&mut rest)? {
                let record = Record::at(rest, 0, ENTRY_BYTES, "an entry")?;
                ensure!(record.u16(16) == 0xffff, "damaged: the entry of {stem}.{extension} has no end mark");
                let preload = span(rest, ENTRY_BYTES as i64, record.u16(4), "an entry's first bytes")?;
                rest = &rest[ENTRY_BYTES + preload.len()..];
                if extensions.contains(&extension.as_str()) {
                    ensure!(
                        entries.len() < MAX_FILES,
                        "more than the limit of {MAX_FILES} models and textures"
                    );
                    let (archive, offset, length) =
                        (record.u16(6), record.bits(8).into(), record.bits(12).into());
                    // A space stands for no folder.
                    let name = format!("{}/{stem}.{extension}", folder.trim()).trim_start_matches('/').into();
                    entries.insert(name, Entry { preload: preload.into(), archive, offset, length });
                }
            }
        }
    }
    Ok(entries)
}

fn read_part(path: &Path, offset: u64, length: u64) -> Result<Vec<u8>> {
    // Opening a named pipe would wait for its writer.
    ensure!(std::fs::metadata(path).map_err(MapError::new)?.is_file(), "not a file");
    let (mut file, mut bytes) = (File::open(path).map_err(MapError::new)?, Vec::new());
    file.seek(SeekFrom::Start(offset))
        .and_then(|_| file.take(length).read_to_end(&mut bytes))
        .map_err(MapError::new)?;
    ensure!(bytes.len() as u64 == length, "truncated: {length} bytes at {offset} lie beyond its end");
    Ok(bytes)
}
