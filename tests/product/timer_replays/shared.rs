//! People's runs from retail games.

use std::path::{Path, PathBuf};

use crate::process::{json, surfd};

fn runs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/runs")
}

#[test]
#[ignore = "reads ../shared"]
fn the_shared_runs_match_as_the_manual_says() {
    // With the windows within 0.1 units, and the tick before which the free run stays within 1.
    for (file, map, windows, least, on_its_line) in [
        ("surf_year3000.rec", "../maps/source-bsp/surf_year3000.bsp.bz2", 13, 13, u64::MAX),
        ("surf_utopia_v3.rec", "../maps/map/utopia.map", 30, 25, 2911),
        ("surf_anoobis.replay", "surf_anoobis.obj", 104, 96, 500),
        ("bhop_bfur.replay", "bhop_bfur.obj", 51, 51, u64::MAX),
        ("bhop_bfur_lan_hsw.replay", "bhop_bfur.obj", 41, 41, u64::MAX),
        ("../maps/replays/kz_bombu_SKZ.replay", "kz_bombu.obj", 332, 320, 2200),
        ("testRun.momrec", "../maps/source-bsp/testMap.bsp", 19, 16, 100),
    ] {
        let result = json(&runs(), &format!("replay compare {file} --map {map}"));
        assert!(result["windows"] == windows && result["untried"] == false, "{file}: {}", result["rows"]);
        assert!(result["within_tenth"].as_u64() >= Some(least), "{file}: {}", result["rows"]);
        let departure = result["free_run"]["over_1_tick"].as_u64().unwrap_or(u64::MAX);
        assert!(departure >= on_its_line, "{file}: {}", result["free_run"]);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn bots_follow_the_shared_runs_whose_maps_are_whole() {
    for (file, map) in [
        ("surf_year3000.rec", "../maps/source-bsp/surf_year3000.bsp.bz2"),
        ("bhop_bfur.replay", "bhop_bfur.obj"),
        ("bhop_bfur_lan_hsw.replay", "bhop_bfur.obj"),
        ("testRun.momrec", "../maps/source-bsp/testMap.bsp"),
    ] {
        let mut lag =
            surfd(&runs(), &format!("lag {map} --routes {file} --ping 0 --fix on --bots 1 --duration 1s"));
        let log = String::from_utf8(lag.env("SURFD_LOG", "info").output().unwrap().stderr).unwrap();
        assert!(log.contains("bots follow all"), "{file}: {log}");
    }
}
