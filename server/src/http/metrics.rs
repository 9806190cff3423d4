//! The Prometheus text format.

use crate::ProcessUsage;
use crate::monitor::{MetricsSnapshot, TICK_BUCKETS};

/// The name, type and help of a metric, and its samples: each a suffix, a label and a value.
type Family = (String, &'static str, &'static str, Vec<(&'static str, Option<String>, f64)>);

/// Each room comes with its label, if it has one. Rooms' names need no escaping.
pub(super) fn render(rooms: &[(Option<&str>, MetricsSnapshot)]) -> String {
    let rooms = Vec::from_iter(rooms.iter().map(|(name, snapshot)| (name, families(snapshot))));
    let mut text = String::new();
    for (at, (name, kind, help, _)) in rooms.iter().take(1).flat_map(|(_, families)| families).enumerate() {
        text += &format!("# HELP surfd_{name} {help}\n# TYPE surfd_{name} {kind}\n");
        for (room, families) in &rooms {
            for (suffix, label, value) in &families[at].3 {
                let labels = room.map(|room| format!("room=\"{room}\"")).into_iter().chain(label.clone());
                let labels = labels.reduce(|all, label| all + "," + &label).map(|all| format!("{{{all}}}"));
                text += &format!("surfd_{name}{suffix}{} {value}\n", labels.unwrap_or_default());
            }
        }
    }
    if let Some(ProcessUsage { cpu, resident_bytes }) = ProcessUsage::now() {
        for (name, kind, help, value) in [
            ("process_cpu_seconds_total", "counter", "User and system CPU time.", cpu.as_secs_f64()),
            ("process_resident_memory_bytes", "gauge", "Resident memory.", resident_bytes as f64),
        ] {
            text += &format!("# HELP {name} {help}\n# TYPE {name} {kind}\n{name} {value}\n");
        }
    }
    text
}

fn families(snapshot: &MetricsSnapshot) -> Vec<Family> {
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
    let single = |name, kind, help, value| (name, kind, help, vec![("", None, value)]);
    let counters =
        counters.map(|(name, help, value)| single(format!("{name}_total"), "counter", help, value as f64));
    let gauges = gauges.map(|(name, help, value)| single(name.into(), "gauge", help, value as f64));
    let saving = snapshot.storage.time_saving.as_secs_f64();
    let saving = single(
        "storage_seconds_total".into(),
        "counter",
        "Time spent checking and storing finishes.",
        saving,
    );

    let edges = TICK_BUCKETS.iter().map(f64::to_string).chain(["+Inf".into()]);
    let counts = snapshot.ticks_within.into_iter().chain([snapshot.ticks_timed]);
    let buckets =
        edges.zip(counts).map(|(edge, count)| ("_bucket", Some(format!("le=\"{edge}\"")), count as f64));
    let sums =
        [("_sum", None, snapshot.time_in_ticks.as_secs_f64()), ("_count", None, snapshot.ticks_timed as f64)];
    let help = "Time to receive input, step and send snapshots.";
    let ticks = ("tick_seconds".into(), "histogram", help, buckets.chain(sums).collect());
    counters.into_iter().chain(gauges).chain([saving, ticks]).collect()
}
