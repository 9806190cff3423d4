//! Where a report goes: the terminal, JSON and a page.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use serde::Serialize;
use serde_json::Value;

use super::{Baseline, Comparable, Document, Threshold, conclude};
use crate::text_file;

/// Of the JSON. Keys may be added without raising it.
const VERSION: u64 = 1;
const MAX_SAVED_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "The report")]
pub struct OutputArgs {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write a page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Compare with the JSON of an earlier run
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
}

pub struct Output {
    comparable: &'static Comparable,
    json: bool,
    page: Option<OutputFile>,
    baseline: Option<Baseline>,
}

impl OutputArgs {
    /// Call it first, so that a wrong path does not cost a long run.
    pub fn open(&self, comparable: &'static Comparable) -> anyhow::Result<Output> {
        Ok(Output {
            comparable,
            json: self.json,
            baseline: self.baseline.as_deref().map(|path| Baseline::read(path, comparable)).transpose()?,
            page: self.html.as_deref().map(OutputFile::reserve).transpose()?,
        })
    }
}

impl Output {
    pub fn is_json(&self) -> bool {
        self.json
    }

    pub fn has_page(&self) -> bool {
        self.page.is_some()
    }

    pub fn baseline(&self) -> Option<&Baseline> {
        self.baseline.as_ref()
    }

    /// Call it first too.
    pub fn check(&self, thresholds: &[Threshold]) -> anyhow::Result<()> {
        thresholds.iter().try_for_each(|threshold| threshold.check_baseline(self.baseline.is_some()))
    }

    /// [`Output::finish`], with thresholds that every row must meet.
    pub fn judge(
        &self,
        result: &impl Serialize,
        mut document: Document,
        thresholds: &[Threshold],
    ) -> anyhow::Result<ExitCode> {
        let mut json = to_json(result)?;
        let verdicts = Vec::from_iter(
            thresholds.iter().filter_map(|it| self.comparable.judge(it, &json, self.baseline())),
        );
        document.verdicts(&verdicts);
        json["thresholds"] = serde_json::to_value(&verdicts)?;
        conclude(self.publish(json, document), &verdicts, false)
    }

    pub fn finish(&self, result: &impl Serialize, document: Document) -> anyhow::Result<()> {
        self.publish(to_json(result)?, document)
    }

    fn publish(&self, mut json: Value, mut document: Document) -> anyhow::Result<()> {
        (json["report"], json["version"]) = (self.comparable.command.into(), VERSION.into());
        json["surfd_version"] = env!("CARGO_PKG_VERSION").into();
        if let Some(baseline) = &self.baseline {
            let changes = baseline.compare(&json);
            let (line, table) = baseline.describe(&changes);
            document.table(table);
            document.note(line);
            json["baseline"] = serde_json::to_value(changes)?;
            if let Some(warning) = baseline.warning(&json) {
                if self.json {
                    tracing::warn!("{}", surfd_protocol::control::printable(&warning));
                }
                document.first_warning(&warning);
                json["baseline_warning"] = warning.into();
            }
        }
        // Either can fail without costing the other.
        let printed =
            if self.json { super::print_json(&json) } else { super::print(&document).map_err(Into::into) };
        self.page.as_ref().map_or(Ok(()), |page| page.write(document.html()?)).and(printed)
    }
}

/// Through text, so that an `f32` keeps its short form.
fn to_json(result: &impl Serialize) -> anyhow::Result<Value> {
    Ok(serde_json::from_str(&serde_json::to_string(result)?)?)
}

/// The JSON that `command` printed earlier.
pub fn read_saved(path: &Path, command: &str) -> anyhow::Result<Value> {
    let read = || {
        let json: Value = serde_json::from_str(&text_file::read_up_to(path, MAX_SAVED_BYTES)?)?;
        ensure!(json["report"] == command, "it is not what `surfd {command} --json` prints");
        ensure!(
            json["version"] == VERSION,
            "it has version {}, and this surfd reads {VERSION}",
            json["version"]
        );
        Ok(json)
    };
    read().with_context(|| format!("cannot read the report {}", path.display()))
}

/// A path known to be writable. What was there stays until it is written.
pub struct OutputFile {
    path: PathBuf,
    is_new: bool,
}

impl OutputFile {
    pub fn reserve(path: &Path) -> anyhow::Result<Self> {
        let file = Self { path: path.into(), is_new: !path.exists() };
        File::options().create(true).append(true).open(path).with_context(|| file.failure())?;
        Ok(file)
    }

    pub fn write(&self, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
        fs::write(&self.path, contents).with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

impl Drop for OutputFile {
    fn drop(&mut self) {
        if self.is_new && self.path.metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
