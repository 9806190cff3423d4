//! Each limit on a file or a flag in docs/limits.md, just passed, under a cap on memory and processor time.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::json;
use tempfile::tempdir;

use crate::map_text::{entity, slab};

const MB: u64 = 1 << 20;
/// In KiB of address space, and in seconds.
const CAPS: &str = "ulimit -v 1500000; ulimit -t 20";

enum Content {
    Text(String),
    /// This many zeros, which take no room on disk.
    Zeros(u64),
    Bytes(Vec<u8>),
}

use Content::{Bytes, Text, Zeros};

fn run_capped(folder: &Path, line: &str) -> Output {
    let script = format!("{CAPS}; exec \"$0\" {line}");
    Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_surfd")])
        .current_dir(folder)
        .output()
        .unwrap()
}

/// `line` is run beside the files and a sound `a.map`, and must fail with `expected` in its message.
fn assert_refused(line: &str, files: &[(&str, Content)], expected: &str) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.map"), world("")).unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let mut file = File::create(path).unwrap();
        match content {
            Text(text) => file.write_all(text.as_bytes()),
            Bytes(bytes) => file.write_all(bytes),
            Zeros(count) => file.set_len(*count),
        }
        .unwrap();
    }
    let output = run_capped(folder.path(), line);
    let message = String::from_utf8_lossy(&output.stderr);
    let is_refused = matches!(output.status.code(), Some(1 | 2)) && message.contains(expected);
    assert!(is_refused, "{line} ended with {}, and not for {expected:?}: {message:.600}", output.status);
}

fn assert_map_refused(name: &str, content: Content, expected: &str) {
    assert_refused(&format!("map info {name}"), &[(name, content)], expected);
}

fn world(brushes: &str) -> String {
    entity("worldspawn", &(slab([-64, 64], [-16, 0]) + brushes))
        + &entity("info_player_start|origin=0 0 1", "")
}

#[test]
fn maps_past_a_size() {
    assert_map_refused("b.bsp", Zeros(1024 * MB + 1), "limit of 1024 MB");
    assert_map_refused("b.map", Zeros(256 * MB + 1), "limit of 256 MB");
    assert_map_refused("b.gltf", Text(format!("{{{}}}", " ".repeat(64 << 20))), "limit of 64 MB");
    assert_refused("map info a.map", &[("a.toml", Zeros(MB + 1))], "limit of 1 MB");
    let side_file = format!("remove = {:?}", ["light"; 1025]);
    assert_refused("map info a.map", &[("a.toml", Text(side_file))], "more than 1024 names");
}

#[test]
fn a_bsp_of_the_largest_size_loads_unless_surfd_needs_the_large_lump() {
    // Where the header has the offset and length of the lighting, and of the entities.
    for (kind, lighting, entities) in
        [("source", 8 + 16 * 8, 8), ("goldsrc", 4 + 8 * 8, 4), ("quake3", 8 + 8 * 14, 8)]
    {
        let seed = format!("{}/tests/fuzz/seeds/{kind}_bsp/1.bsp", env!("CARGO_MANIFEST_DIR"));
        let (folder, small) = (tempdir().unwrap(), fs::read(seed).unwrap());
        let info = |large_lump: Option<usize>| {
            let (mut bytes, mut file) = (small.clone(), File::create(folder.path().join("b.bsp")).unwrap());
            if let Some(at) = large_lump {
                bytes[at..at + 8]
                    .copy_from_slice([24, 1000].map(|size: u32| (size << 20).to_le_bytes()).as_flattened());
                file.set_len(1024 * MB).unwrap();
            }
            file.write_all(&bytes).unwrap();
            run_capped(folder.path(), "map info b.bsp --json")
        };
        let (expected, found) = (info(None), info(Some(lighting)));
        assert!(found.status.success() && found.stdout == expected.stdout, "{kind}: {found:?}");
        assert!(
            String::from_utf8_lossy(&info(Some(entities)).stderr).contains("over the limit of 512 MB"),
            "{kind}"
        );
    }
}

#[test]
fn a_map_that_unpacks_too_far() {
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::best());
    packer.write_all(&vec![0; 33 << 20]).unwrap();
    let (packed, name) = (packer.finish().unwrap(), b"b.bsp");
    let sizes = [0, packed.len() as u32, 33 << 20, name.len() as u32].map(u32::to_le_bytes).concat();
    // Version, flags, deflate, time; then the checksum, both sizes and the name's length.
    let facts = [&[20, 0, 0, 0, 8, 0, 0, 0, 0, 0][..], &sizes].concat();
    let member = [b"PK\x03\x04", &facts[..], name, &packed].concat();
    let listing = [b"PK\x01\x02\x14\0", &facts[..], &[0; 14], name].concat();
    let places = [listing.len() as u32, member.len() as u32].map(u32::to_le_bytes).concat();
    let zip = [&member[..], &listing, b"PK\x05\x06\0\0\0\0\x01\0\x01\0", &places, &[0; 2]].concat();
    assert_map_refused("b.pk3", Bytes(zip), "limit of 32 MB");
}

#[test]
fn maps_past_a_count() {
    let side = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) dev/floor 0 0 0 1 1\n";
    assert_map_refused("b.map", Text(world(&format!("{{\n{}}}\n", side.repeat(513)))), "the limit is 512");
    assert_map_refused(
        "b.map",
        Text(world("") + &entity("light", "").repeat(65_535)),
        "limit of 65536 entities",
    );
    let keys: String = (0..1025).map(|key| format!("|k{key}=1")).collect();
    assert_map_refused("b.map", Text(world("") + &entity(&format!("light{keys}"), "")), "limit of 1024 keys");
    let patch = "{\npatchDef2\n{\ndev/floor\n( 131 3 0 0 0 )\n(\n)\n}\n}\n";
    assert_map_refused("b.map", Text(world(patch)), "from 3 to 129");
    assert_map_refused("b.vmf", Text("world {".repeat(34)), "limit of 32");
    assert_map_refused("b.vmf", Text(format!("world {{{}}}", "a b\n".repeat(8_000_001))), "limit of 8000000");
    let corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    assert_map_refused("b.obj", Text(format!("{corners}f{}", " 1".repeat(4097))), "not 3 to 4096");
    assert_map_refused(
        "b.obj",
        Text(corners.to_owned() + &"f 1 2 3\n".repeat(2_000_001)),
        "about 2000000 faces",
    );
}

#[test]
fn zone_files() {
    let refuse = |content, expected| assert_refused("map info a.map --zones z", &[("z", content)], expected);
    refuse(Zeros(16 * MB + 1), "limit of 16 MB");
    let zone = json!({"type": "start", "track": 0, "point_a": [64, 0, 128], "point_b": [0, 64, 0]});
    refuse(Text(json!(vec![zone; 4097]).to_string()), "limit of 4096 zones");
    refuse(Text("[".repeat(129)), "recursion limit");
    refuse(
        Text(format!("INSERT INTO ck_zones ({}) VALUES (1);", ["a"; 65].join(","))),
        "more than 64 columns",
    );
    let zon = |corners: u32, count: usize| {
        let corner = |at: u32| (f64::from(at) / f64::from(corners) * std::f64::consts::TAU).sin_cos();
        let point = |at| format!("p \"{} {}\"\n", 4000.0 * corner(at).0, 4000.0 * corner(at).1);
        let points: String = (0..corners).map(point).collect();
        let trigger = format!("t {{ type 1 pointsZPos 0 pointsHeight 64 points {{ {points} }} }}\n");
        Text(format!("tracks {{ 0 {{ 1 {{ triggers {{ {} }} }} }} }}", trigger.repeat(count)))
    };
    refuse(zon(257, 1), "not 3 to 256");
    refuse(zon(256, 260), "limit of 65536 pieces");
    assert_refused("serve a.map --data d --check", &[("d/zones/a.json", Zeros(MB + 1))], "limit of 1 MB");
}

#[test]
fn settings() {
    assert_refused("serve --check --config c.toml", &[("c.toml", Zeros(4 * MB + 1))], "limit of 4 MB");
    assert_refused(
        "serve --check --config c.toml",
        &[("c.toml", Text(format!("a = {}", "[".repeat(999))))],
        "recurs",
    );
    assert_refused("serve --check --max-players 2049", &[], "2048");
    assert_refused("load 127.0.0.1:1 --bots 2049", &[], "2048");
    assert_refused("load 127.0.0.1:1 --duration 169h", &[], "up to 7d");
    assert_refused(&format!("load 127.0.0.1:1 --stage {}", ["hold:1s"; 101].join(",")), &[], "at most 100");
    assert_refused("lag --ping 2001", &[], "to 2000");
    assert_refused("lag --jitter 1001", &[], "to 1000");
    let values = Vec::from_iter((0..=100).map(|value| value.to_string())).join(",");
    assert_refused(&format!("lag --ping {values} --jitter {values}"), &[], "at most 10000");
    assert_refused("lag --baseline b.json", &[("b.json", Zeros(64 * MB + 1))], "limit of 64 MB");
}

#[test]
fn scenarios() {
    let refuse = |content, expected| assert_refused("simulate s.json", &[("s.json", content)], expected);
    refuse(Zeros(256 * MB + 1), "limit of 256 MB");
    refuse(Text(json!({"ticks": [{"repeat": 10_000_000}, {}]}).to_string()), "limit of 10000000");
    refuse(
        Text(json!({"ticks": [{}], "world": {"solids": [vec![[0; 3]; 129]]}}).to_string()),
        "limit of 128",
    );
    refuse(
        Text(
            json!({"ticks": [{}], "world": {"solids": [[[65_537, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]]]}})
                .to_string(),
        ),
        "65536",
    );
}

#[test]
fn replays() {
    let sample =
        fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1/kz_sample.replay")).unwrap();
    let names = Vec::from_iter((0..1001).map(|number| format!("r/{number}.replay")));
    let files = Vec::from_iter(names.iter().map(|name| (name.as_str(), Bytes(sample.clone()))));
    assert_refused("load 127.0.0.1:1 --routes r", &files, "at most 1000 replays");
    assert_refused("load 127.0.0.1:1 --routes a.replay", &[("a.replay", Zeros(66 * MB))], "limit of 65 MB");
}
