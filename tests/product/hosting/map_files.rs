//! A server and the files of its maps: deep folders, one database for all, and a mapper who saves.

use std::fs;

use glam::Vec3;
use serde_json::json;
use tempfile::tempdir;

use super::administration::admin;
use super::guest::Guest;
use crate::map_text::{entity, slab};
use crate::process::Served;

fn floor(height: i32) -> String {
    entity("worldspawn", &slab([-512, 512], [-64, height])) + &entity("info_player_start|origin=0 0 64", "")
}

#[test]
fn one_dump_gives_zones_tiers_and_speed_limits_to_maps_at_any_depth() {
    let folder = tempdir().unwrap();
    let deep = folder.path().join("maps/workshop/content/730/1/2/3/4");
    fs::create_dir_all(&deep).unwrap();
    #[cfg(unix)]
    for name in ["a", "b"] {
        std::os::unix::fs::symlink(folder.path().join("maps"), deep.join(name)).unwrap();
    }
    fs::write(deep.join("surf_a.map"), floor(0)).unwrap();
    fs::write(folder.path().join("maps/surf_b.map"), floor(0)).unwrap();
    let dump = "INSERT INTO ck_zones VALUES ('surf_a', 0, 1, 0, -64, -64, 0, 64, 64, 64),
        ('surf_a', 1, 2, 0, 300, -64, 0, 364, 64, 64), ('surf_z', 0, 1, 0, -64, -64, 0, 64, 64, 64);
        INSERT INTO ck_maptier VALUES ('surf_a', 5, 10000), ('surf_b', 2, 3500);";
    fs::write(folder.path().join("all.sql"), dump).unwrap();
    let config = "zones = 'all.sql'\nmap_folder = 'maps'\ncycle = ['surf_b', 'surf_a']\n[cvars]\nsv_maxvelocity = 4000";
    fs::write(folder.path().join("surfd.toml"), config).unwrap();

    let server = Served::start(folder.path(), "");
    let mut guest = Guest::join(&server, "ann").unwrap();
    assert_eq!(guest.ask("!tier", "tier"), "surf_b, tier 2: no zones, so no timer.");
    guest.ask("!nextmap", "surf_a (tier 5)");
    assert_eq!(guest.client.rules().unwrap().max_velocity, 4000.0);
    admin(folder.path(), "map surf_a");
    guest.play_while(|client, _| client.rules().is_none_or(|rules| rules.max_velocity != 10000.0));
    assert_eq!(guest.ask("!tier", "tier"), "surf_a, tier 5: the main course.");
    server.status_when(|status| status["tier"] == json!(5));
}

#[test]
fn a_saved_map_is_reloaded_under_its_players_and_half_of_one_is_not() {
    let folder = tempdir().unwrap();
    let save = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    save("a.map", &floor(0));
    let server = Served::start(folder.path(), "--watch a.map");
    let mut guest = Guest::join(&server, "ann").unwrap();
    let rest_at = |guest: &mut Guest, place: Vec3| {
        guest.play_while(|client, _| {
            client.present().is_none_or(|(_, state)| state.position.distance(place) > 2.1)
        });
    };
    guest.client.say("!setpos 300 100 0.04");
    rest_at(&mut guest, Vec3::new(300.0, 100.0, 0.0));
    // The server must have seen it too.
    guest.ask("!key", "key");
    let until = guest.now() + std::time::Duration::from_millis(200);
    guest.play_while(|_, now| now < until);

    save("a.map", &floor(-32)[..99]);
    guest.await_notice("does not load");
    save("a.map", &floor(-32));
    guest.await_notice("where you stood");
    rest_at(&mut guest, Vec3::new(300.0, 100.0, -32.0));
    // A file that was not there before counts too.
    save(
        "a.cfg",
        "modify:\n{\nmatch:\n{\n\"classname\" \"worldspawn\"\n}\ninsert:\n{\n\"origin\" \"0 0 -8\"\n}\n}",
    );
    rest_at(&mut guest, Vec3::new(300.0, 100.0, -40.0));
}
