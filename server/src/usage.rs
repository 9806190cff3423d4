//! What this process has taken from the machine.

use std::fs::read_to_string;
use std::time::Duration;

/// The unit of times in `/proc`, whatever the kernel's own tick.
const CLOCK_TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProcessUsage {
    /// User and system, of every thread.
    pub cpu: Duration,
    pub resident_bytes: u64,
}

impl ProcessUsage {
    /// Touches no disk. Gives `None` anywhere but on Linux.
    pub fn now() -> Option<Self> {
        Self::parse(&read_to_string("/proc/self/stat").ok()?, &read_to_string("/proc/self/status").ok()?)
    }

    fn parse(stat: &str, status: &str) -> Option<Self> {
        // The program's name comes before, and may hold anything.
        let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
        let ticks: u64 = times.map(|ticks| ticks.parse::<u64>().ok()).sum::<Option<_>>()?;
        let kib: u64 = status.split_once("\nVmRSS:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(Self {
            cpu: Duration::from_millis(ticks * CLOCK_TICK.as_millis() as u64),
            resident_bytes: kib * 1024,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn user_and_system_time_add_up() {
        let stat = "7 (a) b) S 1 7 7 0 -1 4194304 90 0 0 0 120 35 9 9 20 0 3 0 100 5000 300";
        let usage = ProcessUsage::parse(stat, "Name:\ta\nVmHWM:\t 9 kB\nVmRSS:\t  2048 kB\n");
        assert_eq!(usage, Some(ProcessUsage { cpu: Duration::from_millis(1550), resident_bytes: 2 << 20 }));
    }
}
