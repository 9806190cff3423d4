//! What each colour and mark means.

use glam::DVec2;
use svg::node::element::{Circle, Group};

use super::panel::{dot, line};
use super::{INK, LEFT, label};

pub const GROUND: &str = "#1f2937";
pub const AIR: &str = "#2563eb";
pub const LADDER: &str = "#b45309";
pub const WATER: &str = "#06b6d4";
pub const LEDGE_UP: &str = "#9333ea";
pub const TELEPORT: &str = "#9ca3af";
pub const RECORDED: &str = "#f9a8d4";
pub const RAY_HIT: &str = "red";
pub const RAY_MISS: &str = "green";

pub fn nudge(at: DVec2) -> Circle {
    dot(at, 5.0, "#fbbf24").set("fill-opacity", 0.6).set("stroke", "#d97706").set("stroke-width", 1.5)
}

pub fn departure(at: DVec2) -> Circle {
    dot(at, 6.0, "none").set("stroke", "#dc2626").set("stroke-width", 2)
}

pub fn hand(at: DVec2) -> Circle {
    dot(at, 4.5, "white").set("stroke", LEDGE_UP).set("stroke-width", 2)
}

pub fn draw(y: f64) -> Group {
    let stroke = |colour, width| Group::new().add(line([DVec2::X * -9.0, DVec2::X * 9.0], colour, width));
    let entries = [
        ("ground", stroke(GROUND, 3.0)),
        ("air", stroke(AIR, 3.0)),
        ("ladder", stroke(LADDER, 3.0)),
        ("water", stroke(WATER, 3.0)),
        ("ledge-up", stroke(LEDGE_UP, 3.0)),
        ("teleport", stroke(TELEPORT, 1.0).set("stroke-dasharray", 4)),
        ("nudge", Group::new().add(nudge(DVec2::X * 4.0))),
        ("ray hit", stroke(RAY_HIT, 1.2)),
        ("ray miss", stroke(RAY_MISS, 1.2)),
        ("hand", Group::new().add(hand(DVec2::X * 4.0))),
    ];
    let (mut legend, mut x) = (Group::new(), LEFT + 9.0);
    for (name, mark) in entries {
        legend = legend.add(mark.set("transform", format!("translate({x} {y})")));
        legend = legend.add(label(name, x + 16.0, y + 4.0, INK));
        x += 52.0 + 6.5 * name.len() as f64;
    }
    legend
}
