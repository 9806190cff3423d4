//! The Prometheus text format.

use crate::ProcessUsage;
use crate::monitor::{MetricsSnapshot, TICK_BUCKETS};

pub(super) fn render(snapshot: &MetricsSnapshot) -> String {
    let totals = &snapshot.counters;
    let counters = [
        ("ticks", "Room ticks run.", totals.ticks),
        ("overruns", "Times a tick began a whole tick late or more.", totals.overruns),
        ("joins", "Players who joined.", totals.joins),
        ("kicks", "Clients that the server refused or removed.", totals.kicks),
        ("malformed", "Malformed messages from clients.", totals.malformed),
        ("commands", "Commands run, fills included.", totals.commands),
        ("fills", "Commands made up for ones that did not arrive in time.", totals.fills),
        ("forced_orders", "Orders applied before the client claimed them.", totals.forced_orders),
        ("nudges", "Times the rampbug fix acted.", totals.nudges),
        ("finishes", "Runs finished.", totals.finishes),
        ("chat_lines", "Lines of chat passed on.", totals.chat_lines),
        ("storage_saved", "Finishes stored.", snapshot.storage.saved),
        ("storage_lost", "Finishes that could not be stored.", snapshot.storage.lost),
        ("storage_retries", "Times the database was busy, full or away.", snapshot.storage.retries),
        ("snapshots", "Snapshots sent.", totals.snapshots),
        ("snapshot_bytes", "Bytes of snapshots sent, without transport overhead.", totals.snapshot_bytes),
        ("input_bytes", "Bytes of input received, without transport overhead.", totals.input_bytes),
    ];
    let gauges = [
        ("players", "Players in the room, bots included.", snapshot.roster.len() as u64),
        ("max_players", "Players that the room may hold.", snapshot.max_players as u64),
        ("storage_waiting", "Finishes waiting to be stored.", snapshot.storage.waiting),
        ("storage_spooled", "Of those, the ones in the data folder.", snapshot.storage.spooled),
        ("storage_set_aside", "Finishes in .failed files, to be tried again.", snapshot.storage.set_aside),
        ("storage_up", "1 if the database can be read and takes finishes.", snapshot.storage.is_up().into()),
        ("draining", "1 while runs are finishing before a stop.", snapshot.is_draining.into()),
        ("uptime_seconds", "Time since the room opened.", snapshot.uptime.as_secs()),
    ];
    let describe = |name: &str, kind: &str, help: &str| {
        format!("# HELP surfd_{name} {help}\n# TYPE surfd_{name} {kind}\n")
    };

    let mut text = String::new();
    for (name, help, value) in counters {
        text += &describe(&format!("{name}_total"), "counter", help);
        text += &format!("surfd_{name}_total {value}\n");
    }
    for (name, help, value) in gauges {
        text += &describe(name, "gauge", help);
        text += &format!("surfd_{name} {value}\n");
    }
    text += &describe("storage_seconds_total", "counter", "Time spent checking and storing finishes.");
    text += &format!("surfd_storage_seconds_total {}\n", snapshot.storage.time_saving.as_secs_f64());
    if let Some(ProcessUsage { cpu, resident_bytes }) = ProcessUsage::now() {
        for (name, kind, help, value) in [
            ("process_cpu_seconds_total", "counter", "User and system CPU time.", cpu.as_secs_f64()),
            ("process_resident_memory_bytes", "gauge", "Resident memory.", resident_bytes as f64),
        ] {
            text += &format!("# HELP {name} {help}\n# TYPE {name} {kind}\n{name} {value}\n");
        }
    }
    text += &describe("tick_seconds", "histogram", "Time to receive input, step and send snapshots.");
    for (edge, count) in TICK_BUCKETS.iter().zip(snapshot.ticks_within) {
        text += &format!("surfd_tick_seconds_bucket{{le=\"{edge}\"}} {count}\n");
    }
    let (count, sum) = (snapshot.ticks_timed, snapshot.time_in_ticks.as_secs_f64());
    text += &format!("surfd_tick_seconds_bucket{{le=\"+Inf\"}} {count}\n");
    text + &format!("surfd_tick_seconds_sum {sum}\nsurfd_tick_seconds_count {count}\n")
}
