//! CPU time to import, bake and encode generated maps of two sizes, then any files named after `--`.

use std::fmt::Write;
use std::path::Path;

use cpu_time::ThreadTime;

const ROUNDS: usize = 5;

/// Overlapping wedges on a square grid, as `.map` text.
fn generated(brushes: usize) -> String {
    let mut text = String::from("{\n\"classname\" \"worldspawn\"\n");
    let side = brushes.isqrt();
    for index in 0..brushes {
        let (x, y, z) = (index % side * 96, index / side * 96, index % side % 7 * 8);
        let [a, b, c, d, e] = [[0, 0, 0], [128, 0, 0], [0, 128, 0], [0, 0, 160], [128, 128, 0]]
            .map(|[dx, dy, dz]| format!("( {} {} {} )", x + dx, y + dy, z + dz));
        let f = format!("( {x} {} {} )", y + 128, z + 160);
        text.push_str("{\n");
        for [p, q, r] in [[&a, &b, &c], [&a, &c, &d], [&a, &d, &b], [&c, &e, &f], [&b, &d, &e]] {
            writeln!(text, "{p} {q} {r} dev/wall 0 0 0 1 1").unwrap();
        }
        text.push_str("}\n");
    }
    text + "}\n{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 0 512\"\n}\n"
}

fn report(label: &str, path: &Path) -> f64 {
    let (mut times, mut triangles) = ([0.0; ROUNDS], 0);
    for time in &mut times {
        let start = ThreadTime::now();
        let map = surfd_maps::open(path).unwrap();
        std::hint::black_box(map.to_bytes());
        (*time, triangles) = (start.elapsed().as_secs_f64() * 1e3, map.collision_mesh().faces.len());
    }
    times.sort_by(f64::total_cmp);
    println!("{label:<32} {triangles:>8} triangles {:>8.0} ms", times[ROUNDS / 2]);
    times[ROUNDS / 2]
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let [small, large] = [4_000, 40_000].map(|brushes| {
        let path = folder.path().join("generated.map");
        std::fs::write(&path, generated(brushes)).unwrap();
        report(&format!("{brushes} generated brushes"), &path)
    });
    println!("ten times the brushes take {:.1} times as long", large / small);
    for file in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let path = Path::new(&file);
        report(&path.file_name().unwrap_or_default().to_string_lossy(), path);
    }
}
