//! People's runs from retail games.

use std::path::{Path, PathBuf};

use crate::process::{json, surfd};

fn runs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/runs")
}

#[test]
#[ignore = "reads ../shared"]
fn the_shared_runs_match_in_as_many_windows_as_they_did() {
    for (file, map, windows, least, stays_on_its_line) in [
        ("surf_year3000.rec", "../maps/source-bsp/surf_year3000.bsp.bz2", 13, 10, false),
        ("surf_utopia_v3.rec", "../maps/map/utopia.map", 30, 23, false),
        ("surf_anoobis.replay", "surf_anoobis.obj", 104, 95, false),
        ("bhop_bfur.replay", "bhop_bfur.obj", 51, 51, true),
        ("bhop_bfur_lan_hsw.replay", "bhop_bfur.obj", 41, 41, true),
        ("../maps/replays/kz_bombu_SKZ.replay", "kz_bombu.obj", 332, 228, false),
        ("testRun.momrec", "../maps/source-bsp/testMap.bsp", 19, 16, false),
    ] {
        let result = json(&runs(), &format!("replay compare {file} --map {map}"));
        assert!(result["windows"] == windows && result["untried"] == false, "{file}: {}", result["rows"]);
        assert!(result["within_tenth"].as_u64() >= Some(least), "{file}: {}", result["rows"]);
        assert!(result["first_departure_tick"].is_null() || !stays_on_its_line, "{file}");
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
