//! Recorded delays and losses, from a CSV or from what `ping` prints.

use std::path::Path;
use std::time::Duration;

use surfd_client_sim::bots::TraceSample;

use crate::net_args::number;
use crate::{report, text_file};

const MAX_BYTES: u64 = 32 << 20;
const MAX_SAMPLES: usize = 1_000_000;
const MAX_PING_MS: f64 = 60_000.0;
/// Enough for seconds since 1970.
const MAX_SECONDS: f64 = 1e10;
const COLUMNS: [&str; 3] = ["seconds", "ping_ms", "loss_percent"];

#[derive(Debug, PartialEq)]
pub struct Trace {
    pub file: String,
    pub samples: Vec<TraceSample>,
}

/// From `seconds` on. With no round trip, all was lost.
#[derive(Clone, Copy)]
struct Probe {
    seconds: f64,
    ping_ms: Option<f64>,
    loss: f64,
}

impl Trace {
    /// It stays until the command ends, so that a link is still plain data.
    pub fn read(file: &str) -> Result<&'static Self, String> {
        // A fuzzer must not open the files that it makes up.
        let file = if cfg!(fuzzing) { "" } else { file };
        let text = text_file::read_up_to(Path::new(file), MAX_BYTES).map_err(|error| error.to_string());
        let samples =
            text.and_then(|text| parse(&text)).map_err(|cause| format!("cannot read {file}: {cause}"))?;
        Ok(Box::leak(Box::new(Self { file: file.into(), samples })))
    }
}

pub fn parse(text: &str) -> Result<Vec<TraceSample>, String> {
    let header = text.lines().find(|line| !line.trim().is_empty()).ok_or("it is empty")?.to_lowercase();
    let probes = if COLUMNS.iter().any(|column| header.contains(column)) {
        csv_probes(text)?
    } else {
        check_replies(text)?;
        if text.contains("seq=") { numbered_probes(text)? } else { unnumbered_probes(text)? }
    };
    let answered = probes.iter().any(|probe| probe.ping_ms.is_some());
    let ([first, ..], [.., before, last], true) = (&probes[..], &probes[..], answered) else {
        return Err(format!(
            "it has no two probes with an answer among them. Expected what ping prints, or a CSV with the columns {}",
            COLUMNS.join(",")
        ));
    };
    if probes.len() > MAX_SAMPLES {
        return Err(too_long());
    }
    let ends = probes[1..].iter().map(|next| next.seconds).chain([2.0 * last.seconds - before.seconds]);
    let samples = probes.iter().zip(ends).map(|(probe, end)| TraceSample {
        until: Duration::from_secs_f64(end - first.seconds),
        ping: Duration::from_secs_f64(probe.ping_ms.unwrap_or(0.0) / 1e3),
        loss: probe.ping_ms.map_or(1.0, |_| probe.loss),
    });
    Ok(samples.collect())
}

fn too_long() -> String {
    format!("it has more than {MAX_SAMPLES} probes")
}

fn csv_probes(text: &str) -> Result<Vec<Probe>, String> {
    let mut reader =
        csv::ReaderBuilder::new().trim(csv::Trim::All).flexible(true).from_reader(text.as_bytes());
    let mut rows = reader.headers().cloned().into_iter().map(Ok).chain(reader.into_records());
    let mut rows = std::iter::from_fn(|| {
        rows.find(|row| !row.as_ref().is_ok_and(|row: &csv::StringRecord| row.iter().all(str::is_empty)))
    });
    let header = rows.next().transpose().map_err(|error| error.to_string())?.unwrap_or_default();
    let mut names = Vec::from_iter(header.iter().map(str::to_lowercase));
    while names.pop_if(|name| name.is_empty()).is_some() {}
    for (at, name) in names.iter().enumerate() {
        if names[..at].contains(name) {
            return Err(format!("it has the column {name:?} twice"));
        } else if !COLUMNS.contains(&name.as_str()) {
            let (known, nearest) = (COLUMNS.join(","), report::suggest(name, COLUMNS));
            return Err(format!(
                "it has a column {name:?}. Expected {known}, with commas between them{nearest}"
            ));
        }
    }
    let [Some(seconds), Some(ping), loss] =
        COLUMNS.map(|column| names.iter().position(|name| name == column))
    else {
        return Err("it needs the columns seconds and ping_ms".into());
    };
    let mut probes = Vec::<Probe>::new();
    for row in rows {
        let row = row.map_err(|error| error.to_string())?;
        let line = row.position().map_or(0, csv::Position::line);
        if row.len() < names.len() || row.iter().skip(names.len()).any(|cell| !cell.is_empty()) {
            return Err(format!("line {line} has {} cells, and the header {}", row.len(), names.len()));
        }
        let cell = |at: usize, max| {
            let value = Some(&row[at]).filter(|text| !text.is_empty()).map(|text| number(text, 0.0, max));
            value.transpose().map_err(|cause| format!("line {line}, {}: {cause}", names[at]))
        };
        let seconds =
            cell(seconds, MAX_SECONDS)?.filter(|&at| probes.last().is_none_or(|last| at > last.seconds));
        probes.push(Probe {
            seconds: seconds
                .ok_or(format!("line {line}, seconds: expected a later time than on the line before"))?,
            ping_ms: cell(ping, MAX_PING_MS)?,
            loss: loss.map_or(Ok(None), |at| cell(at, 100.0))?.unwrap_or(0.0) / 100.0,
        });
    }
    Ok(probes)
}

/// The number at the start of `text`, and what follows it.
fn leading_number(text: &str) -> Option<(f64, &str)> {
    let (digits, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    Some((digits.parse().ok().filter(|&value| value < MAX_SECONDS)?, rest))
}

/// As in `time=14.1 ms`, `Zeit=14,1 ms` and `time<1ms`.
fn round_trip(line: &str) -> Option<f64> {
    let line = line.replace(',', ".");
    let is_ms = |unit: &str| ["ms", "мс", "毫秒"].iter().any(|name| unit.trim_start().starts_with(name));
    let mut numbers = line.split(['=', '<']).skip(1).filter_map(leading_number);
    numbers.find_map(|(ms, unit)| is_ms(unit).then_some(ms.min(MAX_PING_MS)))
}

/// A reply that cannot be read must not pass for a loss. The last line may have been cut off.
fn check_replies(text: &str) -> Result<(), String> {
    let is_unread = |line: &str| {
        line.ends_with('\n') && line.to_lowercase().contains("ttl=") && round_trip(line).is_none()
    };
    match text.split_inclusive('\n').position(is_unread) {
        Some(index) => Err(format!("line {} is a reply with no time such as time=14.1 ms", index + 1)),
        None => Ok(()),
    }
}

/// Linux and macOS number their probes, so a lost one needs no line.
fn numbered_probes(text: &str) -> Result<Vec<Probe>, String> {
    let mut answers: Vec<Option<f64>> = Vec::new();
    // A probe's place, and when it was sent.
    let mut stamps: Vec<(usize, f64)> = Vec::new();
    let (mut first, mut interval, has_start) = (None, None, text.contains("PING "));
    for (index, line) in text.lines().map(str::trim).enumerate() {
        let after = |word| leading_number(line.split_once(word)?.1).map(|(value, _)| value);
        if line.starts_with("PING ") && !answers.is_empty() {
            return Err(format!("line {} begins a second run of ping", index + 1));
        } else if line.contains(" transmitted") {
            let sent = leading_number(line).map_or(0, |(sent, _)| sent as usize);
            if sent > MAX_SAMPLES {
                return Err(too_long());
            }
            interval =
                after("time ").filter(|&ms| sent > 1 && ms > 0.0).map(|ms| ms / 1e3 / (sent - 1) as f64);
            // It also counts those before a missing start. The last one may still have been under way.
            if has_start {
                answers.resize(answers.len().max(sent.saturating_sub(1)), None);
            }
        } else if let Some(sequence) = after("seq=").or_else(|| after("icmp_seq ")) {
            // Numbers begin at 0 or 1, unless the start of the output is missing, and wrap at 65,536.
            let first = *first.get_or_insert(if has_start { sequence.min(1.0) } else { sequence });
            let ahead = ((sequence - first) as i64 - answers.len() as i64) as i16;
            let Some(at) = answers.len().checked_add_signed(ahead.into()) else { continue };
            if at >= MAX_SAMPLES {
                return Err(too_long());
            }
            answers.resize(answers.len().max(at + 1), None);
            if let (None, Some(ms)) = (answers[at], round_trip(line)) {
                answers[at] = Some(ms);
                stamps.extend(
                    line.strip_prefix('[').and_then(leading_number).map(|(came, _)| (at, came - ms / 1e3)),
                );
            }
        }
    }
    if let [(from, start), .., (to, end)] = stamps[..]
        && to > from
        && end > start
    {
        interval = Some((end - start) / (to - from) as f64);
    }
    Ok(evenly(answers, interval.unwrap_or(1.0)))
}

/// Windows prints a line for each probe, in one paragraph under a heading.
fn unnumbered_probes(text: &str) -> Result<Vec<Probe>, String> {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let mut paragraphs = lines
        .split(|line| line.ends_with(':'))
        .filter(|lines| lines.iter().any(|line| round_trip(line).is_some()));
    let probes = paragraphs.next().unwrap_or_default().iter().filter(|line| !line.is_empty());
    if paragraphs.next().is_some() {
        return Err("it has replies under two headings. Give it one run of ping".into());
    }
    Ok(evenly(probes.map(|line| round_trip(line)), 1.0))
}

fn evenly(answers: impl IntoIterator<Item = Option<f64>>, interval: f64) -> Vec<Probe> {
    let probe = |(at, ping_ms)| Probe { seconds: at as f64 * interval, ping_ms, loss: 0.0 };
    answers.into_iter().enumerate().map(probe).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each sample's end and ping in ms, and its loss in percent.
    fn read(text: &str) -> Vec<[u32; 3]> {
        let figures =
            |it: TraceSample| [it.until.as_secs_f64() * 1e3, it.ping.as_secs_f64() * 1e3, it.loss * 100.0];
        parse(text).unwrap().into_iter().map(|it| figures(it).map(|value| value.round() as u32)).collect()
    }

    #[test]
    fn a_csv_has_its_columns_in_any_order_and_an_empty_ping_is_a_loss() {
        let text = "\r\nPing_ms, seconds,loss_percent,\r\n40,100,,\r\n,100.5,,\r\n\"80\",100.6,25\r\n,,,\r\n";
        assert_eq!(read(text), [[500, 40, 0], [600, 0, 100], [700, 80, 25]]);
    }

    #[test]
    fn the_ping_of_each_system_gives_the_same_trace() {
        let reply = |number, ms| format!("64 bytes from 192.0.2.1: icmp_seq={number} ttl=57 time={ms} ms\n");
        let linux = format!(
            "PING 192.0.2.1 (192.0.2.1) 56(84) bytes of data.\n{}no answer yet for icmp_seq=2\n{}{}{}",
            reply(1, 14.2),
            reply(4, 1.0),
            reply(3, 1200.0),
            reply(3, 1300.0).replace('\n', " (DUP!)\n")
        );
        let mac = format!(
            "PING 192.0.2.1\n{}Request timeout for icmp_seq 1\n{}{}",
            reply(0, 14.0),
            reply(2, 1200.0),
            reply(3, 1.0)
        );
        let wrapping = [reply(65534, 14.0), reply(0, 1200.0), reply(1, 1.0)].concat();
        let windows = "\r\nPinging 192.0.2.1 with 32 bytes of data:\r\nReply from 192.0.2.1: bytes=32 time=14ms TTL=57\r\n\
            Request timed out.\r\nAntwort von 192.0.2.1: Bytes=32 Zeit=1200ms TTL=57\r\nReply from ::1: time<1ms\r\n\r\n\
            Ping statistics for 192.0.2.1:\r\n    Packets: Sent = 4, Received = 3, Lost = 1 (25% loss),\r\n";
        for text in [&linux, &mac, &wrapping, windows] {
            assert_eq!(read(text), [[1000, 14, 0], [2000, 0, 100], [3000, 1200, 0], [4000, 1, 0]], "{text}");
        }
        let summed = format!("{linux}\n6 packets transmitted, 3 received, 50% packet loss, time 1000ms\n");
        assert_eq!(read(&summed)[3..], [[800, 1, 0], [1000, 0, 100]]);
        let stamped = format!("[1700000000.020] {}[1700000000.140] {}", reply(1, 20.0), reply(3, 40.0));
        assert_eq!(read(&stamped), [[50, 20, 0], [100, 0, 100], [150, 40, 0]]);
    }

    #[test]
    fn a_wrong_file_is_refused_with_its_place_and_cause() {
        for (text, expected) in [
            (" \n", "it is empty"),
            ("hello\n", "Expected what ping prints"),
            ("seconds,ping_ms\n0,\n1,\n", "no two probes with an answer"),
            ("seconds;ping_ms\n0;1\n", "with commas between them"),
            ("seconds,ping_ms,loss_percnt\n", "did you mean loss_percent?"),
            ("seconds,loss_percent\n", "needs the columns"),
            ("seconds,ping_ms\n0,1\n0,1\n", "line 3, seconds: expected a later time"),
            ("seconds,ping_ms\n0,1\n1,NaN\n", "line 3, ping_ms: expected a number"),
            ("seconds,ping_ms\n0,1,5\n", "line 2 has 3 cells"),
            ("seq=1 time=1 ms\n9999999 packets transmitted", "more than 1000000"),
            ("PING a\nseq=1 time=1 ms\nPING b\n", "line 3 begins a second run"),
        ] {
            assert!(parse(text).unwrap_err().contains(expected), "{text}: {:?}", parse(text));
        }
    }
}
