//! Thresholds as scripts give them.

use std::fs;

use surfd_lab::report::Threshold;
use tempfile::tempdir;

use crate::process::{Served, assert_fails, json};

#[test]
fn white_space_may_surround_a_limit_but_not_split_it() {
    let parse = |text| Threshold::parse(text, &[("fills", false)]);
    for text in ["fills<\t3", "fills<3\r\n", "fills < baseline\t- 1\n", "fills<baseline - 25 %"] {
        let passes = |value| parse(text).unwrap().judge(Some(value), Some(4.0)).passed;
        assert!(passes(2.9) && !passes(3.0), "{text}");
    }
    assert!(parse("fills<1 0").is_err() && parse("fills<baseline+1 0%").is_err());
}

#[test]
fn only_a_limit_from_the_baseline_needs_its_raw_data() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let mut report = json(folder.path(), &format!("load {} --bots 1 --duration 1s", server.address()));
    fs::write(folder.path().join("whole"), report.to_string()).unwrap();
    report.as_object_mut().unwrap().remove("data").unwrap();
    fs::write(folder.path().join("trimmed"), report.to_string()).unwrap();
    let line = "load merge whole --baseline trimmed --threshold desyncs==";
    assert_eq!(json(folder.path(), &format!("{line}0"))["thresholds"][0]["passed"], true);
    assert_fails(folder.path(), &format!("{line}baseline"), 1, &["cannot read the baseline's data"]);
}
