//! Traces from `ping`, as people save them.

use surfd_lab::link_args::trace::parse;

/// In tenths of a millisecond. `None` is a loss.
fn pings(text: &str) -> Vec<Option<u64>> {
    let tenths = |ping: std::time::Duration| (ping.as_secs_f64() * 1e4).round() as u64;
    parse(text).unwrap().into_iter().map(|it| (it.loss == 0.0).then(|| tenths(it.ping))).collect()
}

fn reply(number: u32, time: &str) -> String {
    format!("64 bytes from 192.0.2.1: icmp_seq={number} ttl=57 {time}\n")
}

#[test]
fn the_end_of_a_long_run_gains_no_losses_from_its_summary() {
    let replies = String::from_iter((901..=1000).map(|number| reply(number, "time=14 ms")));
    let text = format!("{replies}\n1000 packets transmitted, 1000 received, 0% packet loss, time 199800ms\n");
    assert_eq!(pings(&text), [Some(140); 100]);
    assert_eq!(parse(&text).unwrap()[99].until.as_secs_f64().round(), 20.0);
}

#[test]
fn a_reply_in_another_language_is_read_or_refused_and_is_never_a_loss() {
    let around = |time| [reply(1, "time=120 ms"), reply(2, time), reply(3, "time=120 ms")].concat();
    for time in ["Zeit=14,1 ms", "время=14.1 мс", "时间=14.1 毫秒"] {
        assert_eq!(pings(&around(time)), [Some(1200), Some(141), Some(1200)]);
    }
    assert!(parse(&around("time=0.0141 s")).unwrap_err().contains("line 2 is a reply with no time"));
    let cut = around("time=120 ms") + "64 bytes from 192.0.2.1: icmp_seq=4 ttl=57 ti";
    assert_eq!(pings(&cut)[..3], [Some(1200); 3]);
}

#[test]
fn a_second_run_on_windows_is_not_dropped() {
    let run = format!(
        "Pinging 192.0.2.1 with 32 bytes of data:\r\n{}\r\nPing statistics for 192.0.2.1:\r\n    \
         Packets: Sent = 2, Received = 2, Lost = 0 (0% loss),\r\nApproximate round trip times in milli-seconds:\r\n    \
         Minimum = 14ms, Maximum = 14ms, Average = 14ms\r\n",
        "Reply from 192.0.2.1: bytes=32 time=14ms TTL=57\r\n".repeat(2)
    );
    assert_eq!(pings(&run), [Some(140); 2]);
    assert!(parse(&run.repeat(2)).unwrap_err().contains("one run of ping"));
}
