//! `kz_intro`: one corridor along +x, with a section for each skill. Every mode can finish it.

use glam::DVec3;
use surfd_movement::{Owner, Polyhedron, Surface, ZoneKind};

use super::course::{Course, PLATFORM};
use super::ramp::{Pose, hull};
use crate::{Map, Mesh, Way, Waypoint};

const WIDTH: [f64; 2] = [-PLATFORM, PLATFORM];
const LADDER_WIDTH: [f64; 2] = [-40.0, 40.0];
/// The underside of every block.
const BASE: f64 = -64.0;
/// Out of reach of any jump, and within that of a jump and a ledge-up.
const LEDGE: f64 = 96.0;
/// Edge friction begins at a drop of 70.
const SHALLOW: f64 = 64.0;
const DEEP: f64 = 256.0;

pub fn build() -> Map {
    let start = Pose { position: DVec3::ZERO, heading: 0.0 };
    let course = Course::new("kz_intro", start);
    let mut kz = Corridor { course, x: PLATFORM, z: 0.0, restart: start, legs: Vec::new() };
    kz.begin_leg();
    kz.ladder(128.0, 0.0, false);
    kz.ledges_or_ladder();
    kz.ladder(128.0, 64.0, false);
    kz.horizontal_ladder(192.0);
    kz.gap(190.0, SHALLOW);
    kz.gap(200.0, SHALLOW);
    kz.gap(190.0, DEEP);
    kz.hops(4);
    kz.pool();
    kz.finish()
}

struct Corridor {
    course: Course,
    /// The far edge of the last floor, and its height.
    x: f64,
    z: f64,
    /// Where a fall in the present section leads.
    restart: Pose,
    legs: Vec<Vec<Waypoint>>,
}

impl Corridor {
    /// A ladder up a wall whose top leans `lean` away: a volume as in GoldSrc, or a surface as in Source.
    fn ladder(&mut self, height: f64, lean: f64, is_surface: bool) {
        self.ladder_in(WIDTH, height, lean, is_surface);
        (self.x, self.z) = (self.x + lean, self.z + height);
        self.floor(128.0, Way::Climb);
        self.begin_leg();
    }

    /// Builds it in the middle of `lane`, and goes no further.
    fn ladder_in(&mut self, lane: [f64; 2], height: f64, lean: f64, is_surface: bool) {
        let (foot, top) = ((self.x, self.z), (self.x + lean, self.z + height));
        if lean > 0.0 {
            self.course.solid("surfd/block", prism(&[(foot.0, BASE), foot, top, (top.0, BASE)], lane));
        }
        let across = LADDER_WIDTH.map(|y| y + f64::midpoint(lane[0], lane[1]));
        let proud = |(x, z): (f64, f64)| (x - 2.0, z);
        let shape = prism(&[foot, top, proud(top), proud(foot)], across);
        self.course.show("surfd/ladder", &shape);
        if !is_surface {
            return self.course.draft.add_ladder(&shape);
        }
        // Only the front is a ladder, or its top would catch those who walk over it.
        let corners = [(foot, across[1]), (foot, across[0]), (top, across[0]), (top, across[1])];
        let vertices = corners.map(|((x, z), y)| DVec3::new(x - 1.0, y, z)).to_vec();
        let front = Mesh { vertices, triangles: vec![[0, 1, 2], [0, 2, 3]] };
        self.course.draft.add_mesh_as(front, Owner::WORLD, Surface::LADDER);
    }

    /// Two ways up one cliff. On the left are a plain ledge, a cracked one, a pipe, and a window that must be
    /// ducked through. On the right is a ladder, for modes with no ledge-up.
    fn ledges_or_ladder(&mut self) {
        const TREAD: f64 = 96.0;
        const LEFT: [f64; 2] = [0.0, PLATFORM];
        const MIDDLE: f64 = PLATFORM / 2.0;
        let (x, z) = (self.x + 64.0, self.z);
        let (at, level) = (|step: f64| x + step * TREAD, |step: f64| z + step * LEDGE);
        let (cliff, top) = (at(3.0), level(4.0));
        self.block("surfd/block", [self.x, cliff], WIDTH, [BASE, z]);
        self.block("surfd/ledge", [x, at(1.0)], LEFT, [z, level(1.0)]);
        for half in [[0.0, MIDDLE - 4.0], [MIDDLE + 4.0, PLATFORM]] {
            self.block("surfd/ledge", [at(1.0), cliff], half, [z, level(2.0)]);
        }
        let ring = (0..12).map(|corner| libm::sincos(f64::from(corner * 30).to_radians()));
        let ring = ring.map(|(sin, cos)| (cliff - 24.0 + 8.0 * cos, level(3.0) - 8.0 + 8.0 * sin));
        self.course.solid("surfd/ledge", prism(&Vec::from_iter(ring), LEFT));
        self.block("surfd/frame", [cliff, cliff + 48.0], LEFT, [top + 60.0, top + 192.0]);

        let fork = self.legs.last().cloned().unwrap_or_default();
        self.mark(x - 48.0, MIDDLE, z, Way::Run);
        for (step, stand) in
            [(1.0, at(0.0) + 24.0), (2.0, at(1.0) + 24.0), (3.0, cliff - 24.0), (4.0, cliff + 16.0)]
        {
            self.mark(stand, MIDDLE, level(step), Way::Ledge);
        }
        self.mark(cliff + 128.0, 0.0, top, Way::Run);

        self.legs.push(fork);
        self.mark(x - 24.0, -MIDDLE, z, Way::Run);
        self.mark(cliff - 64.0, -MIDDLE, z, Way::Run);
        self.x = cliff;
        self.ladder_in([-PLATFORM, 0.0], top - z, 0.0, true);
        self.mark(cliff + 16.0, -MIDDLE, top, Way::Climb);
        self.z = top;
        self.floor(192.0, Way::Run);
        self.begin_leg();
    }

    /// Bars overhead, across a pit.
    fn horizontal_ladder(&mut self, length: f64) {
        let bars = cuboid([self.x, self.x + length], LADDER_WIDTH, [self.z + 56.0, self.z + 60.0]);
        self.course.show("surfd/ladder", &bars);
        self.course.draft.add_ladder(&bars);
        self.pit(length, DEEP);
        self.floor(128.0, Way::Climb);
        self.begin_leg();
    }

    /// The middle lane has the gap `width`. The left is 25 wider, and the right 50.
    fn gap(&mut self, width: f64, depth: f64) {
        const LANDING: f64 = 256.0;
        let (edge, z) = (self.x, self.z);
        self.pit(width + 50.0, depth);
        for (extra, lane) in [(0.0, [-64.0, 64.0]), (25.0, [64.0, PLATFORM]), (50.0, [-PLATFORM, -64.0])] {
            self.block("surfd/block", [edge + width + extra, edge + width + LANDING], lane, [BASE, z]);
        }
        self.mark(edge + width + 32.0, 0.0, z, Way::Jump);
        self.x = edge + width + LANDING;
        self.begin_leg_at(edge + width + 64.0);
    }

    fn hops(&mut self, count: u8) {
        const GAP: f64 = 104.0;
        const BLOCK: f64 = 96.0;
        let (edge, z) = (self.x, self.z);
        self.pit(f64::from(count) * (GAP + BLOCK) + GAP, SHALLOW);
        for near in (0..count).map(|index| edge + GAP + f64::from(index) * (GAP + BLOCK)) {
            self.block("surfd/hop", [near, near + BLOCK], [-BLOCK / 2.0, BLOCK / 2.0], [z - SHALLOW, z]);
            self.mark(near + BLOCK / 2.0, 0.0, z, Way::Jump);
        }
        self.floor(128.0, Way::Jump);
        self.begin_leg();
    }

    /// A wall comes down into the water, and must be dived under.
    fn pool(&mut self) {
        const LENGTH: f64 = 320.0;
        let (x, z) = (self.x, self.z);
        let (middle, bottom) = (x + LENGTH / 2.0, z - 160.0);
        self.block("surfd/floor", [x, x + LENGTH], WIDTH, [BASE, bottom]);
        self.block("surfd/frame", [middle - 8.0, middle + 8.0], WIDTH, [z - 32.0, z + 256.0]);
        let water = cuboid([x, x + LENGTH], WIDTH, [bottom, z - 4.0]);
        self.course.show("surfd/water", &water);
        self.course.draft.add_water(&water);
        self.mark(middle - 32.0, 0.0, bottom + 28.0, Way::Swim);
        self.mark(middle + 32.0, 0.0, bottom + 28.0, Way::Swim);
        self.x += LENGTH;
        self.mark(self.x + 16.0, 0.0, z, Way::Swim);
    }

    fn finish(mut self) -> Map {
        let (span, z) = ([self.x, self.x + 320.0], self.z);
        self.block("surfd/end", span, WIDTH, [BASE, z]);
        self.course.zone(&cuboid([span[0] + 64.0, span[1]], WIDTH, [z, z + 160.0]), ZoneKind::End, 0);
        self.mark(span[0] + 160.0, 0.0, z, Way::Run);
        let start = Pose { position: DVec3::ZERO, heading: 0.0 };
        self.course.portal(&cuboid([span[1] - 16.0, span[1]], [-64.0, 64.0], [z, z + 128.0]), start);
        let (length, height) = ([-PLATFORM, span[1]], [BASE, z + 320.0]);
        self.block("surfd/wall", length, [PLATFORM, PLATFORM + 32.0], height);
        self.block("surfd/wall", length, [-PLATFORM - 32.0, -PLATFORM], height);
        self.block("surfd/wall", [span[1], span[1] + 32.0], WIDTH, height);
        self.course.end_stage();
        self.course.draft.map.route = self.legs;
        self.course.draft.bake().expect("built-in maps are sound")
    }

    /// A floor, reached in this `way`.
    fn floor(&mut self, length: f64, way: Way) {
        self.block("surfd/block", [self.x, self.x + length], WIDTH, [BASE, self.z]);
        self.x += length;
        self.mark(self.x - 80.0, 0.0, self.z, way);
    }

    /// Whoever falls in starts the section again.
    fn pit(&mut self, length: f64, depth: f64) {
        let (span, bottom) = ([self.x, self.x + length], self.z - depth);
        self.block("surfd/pit", span, WIDTH, [BASE, bottom]);
        self.course.teleport(&cuboid(span, WIDTH, [bottom, bottom + depth / 2.0]), self.restart);
        self.x += length;
    }

    fn block(&mut self, material: &str, x: [f64; 2], y: [f64; 2], z: [f64; 2]) {
        self.course.solid(material, cuboid(x, y, z));
    }

    fn begin_leg(&mut self) {
        self.begin_leg_at(self.x - 80.0);
    }

    fn begin_leg_at(&mut self, x: f64) {
        self.restart.position = DVec3::new(x, 0.0, self.z);
        self.legs.push(Vec::new());
        self.mark(x, 0.0, self.z, Way::Run);
    }

    fn mark(&mut self, x: f64, y: f64, z: f64, way: Way) {
        let waypoint = Waypoint { position: DVec3::new(x, y, z).as_vec3(), leeway: 12.0, way };
        self.legs.last_mut().expect("a leg has begun").push(waypoint);
    }
}

fn cuboid(x: [f64; 2], y: [f64; 2], z: [f64; 2]) -> Polyhedron {
    Pose { position: DVec3::ZERO, heading: 0.0 }.block(x, y, z)
}

/// A profile of (x, z) corners, drawn out along y.
fn prism(profile: &[(f64, f64)], y: [f64; 2]) -> Polyhedron {
    hull(&Vec::from_iter(profile.iter().flat_map(|&(x, z)| y.map(|y| DVec3::new(x, y, z)))))
}
