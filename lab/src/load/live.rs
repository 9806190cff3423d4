//! The test as it runs: a panel on a terminal, and otherwise a line in the log now and then.

use std::collections::VecDeque;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::metrics::{KeyMetrics, cell};
use super::record::Record;

const HISTORY: usize = 40;
const LOG_INTERVAL: Duration = Duration::from_secs(10);
const LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

type Line = (&'static str, fn(&KeyMetrics) -> Option<f64>);

const LINES: [Line; 8] = [
    ("bots", |metrics| Some(metrics.bots)),
    ("tick p99, ms", |metrics| metrics.tick_p99),
    ("server CPU, %", |metrics| metrics.cpu_percent),
    ("server memory, MB", |metrics| metrics.memory_mb),
    ("snapshot age p99, ms", |metrics| metrics.age_p99),
    ("generator late p99, ms", |metrics| metrics.late_p99),
    ("down, kB/s", |metrics| metrics.kb_down),
    ("up, kB/s", |metrics| metrics.kb_up),
];

pub struct Live {
    panel: ProgressBar,
    history: VecDeque<KeyMetrics>,
    next_log: Duration,
}

impl Live {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
        let panel = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        panel.set_message("The first bot is joining.");
        Self { panel, history: VecDeque::new(), next_log: LOG_INTERVAL }
    }

    pub fn show(
        &mut self,
        stage: &str,
        left: Option<Duration>,
        elapsed: Duration,
        metrics: KeyMetrics,
        record: &Record,
    ) {
        let overruns = record.total.server.as_ref().map_or(0, |server| server.overruns);
        if self.panel.is_hidden() {
            if elapsed >= self.next_log {
                self.next_log = elapsed + LOG_INTERVAL;
                let KeyMetrics { bots, tick_p99, cpu_percent, .. } = metrics;
                tracing::info!(bots = bots as u64, tick_p99_ms = tick_p99, cpu_percent, overruns, "{stage}");
            }
            return;
        }
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(metrics);
        let time = |time: Duration| humantime::format_duration(Duration::from_secs(time.as_secs()));
        let left = left.map(|left| format!(", {} left in this stage", time(left))).unwrap_or_default();
        let mut lines = vec![format!("{stage}: {} in{left}. Ctrl-C ends with a report.", time(elapsed))];
        lines
            .extend(LINES.map(|(label, of)| {
                format!("  {label:<23}{:>9}  {}", cell(of(&metrics)), self.sparkline(of))
            }));
        let [failed, gone, corrections] =
            ["failed_joins", "disconnects", "corrections"].map(|key| record.total.count(key));
        lines.push(format!(
            "  overruns {overruns}, failed joins {failed}, disconnects {gone}, corrections {corrections}"
        ));
        // A search judges each step alone.
        for threshold in record.thresholds.iter().filter(|_| record.capacity.is_none()) {
            let verdict = threshold.judge(&record.total);
            let word = if verdict.passed { "ok     " } else { "CROSSED" };
            lines.push(format!("  {word} {} ({})", verdict.threshold, cell(verdict.value)));
        }
        self.panel.set_message(lines.join("\n"));
    }

    fn sparkline(&self, of: fn(&KeyMetrics) -> Option<f64>) -> String {
        let top = self.history.iter().filter_map(of).fold(f64::MIN_POSITIVE, f64::max);
        let level = |value: f64| LEVELS[(value / top * (LEVELS.len() - 1) as f64).round() as usize];
        self.history.iter().map(|metrics| of(metrics).map_or(' ', level)).collect()
    }
}
