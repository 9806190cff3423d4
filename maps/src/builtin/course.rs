//! Lays out a staged course: each stage is a closed room with a platform, ramps and a way out.

use glam::DVec3;
use surfd_movement::{
    Bounds, Effect, Polyhedron, Spawn, Teleport, Trigger, Zone, ZoneKind, angle_from_degrees,
};

use super::ramp::{HALF_WIDTH, HEIGHT, Pose, Ramp, Side, wedge};
use crate::{Draft, Map, Way, Waypoint};

/// How far from the ridge the route runs, and how far a line may stray from it.
const LINE: f64 = 150.0;
const LEEWAY: f32 = 48.0;
/// From the middle of a platform to its edges.
pub const PLATFORM: f64 = 192.0;
/// Between the course and the walls of its room.
const MARGIN: f32 = 512.0;

pub struct Course {
    pub draft: Draft,
    /// Where the route has got to.
    at: Pose,
    start: Pose,
    stage: u8,
    stage_start: Pose,
    stage_bounds: Bounds,
    leg: Vec<Waypoint>,
}

impl Course {
    /// Begins with the start platform, whose top is at `start`.
    pub fn new(name: &str, start: Pose) -> Self {
        let mut draft = Draft::new(name);
        for left in [0.0, 64.0, -64.0, 128.0, -128.0] {
            let position = start.offset(0.0, left, 1.0).as_vec3();
            draft.add_spawn(Spawn { position, yaw: angle_from_degrees(start.heading) });
        }
        let stage_bounds = Bounds::EMPTY;
        let mut course =
            Self { draft, at: start, start, stage: 0, stage_start: start, stage_bounds, leg: Vec::new() };
        course.begin_stage(start);
        course
    }

    /// Crosses open air to where the next ramp or the way out begins.
    pub fn gap(&mut self, forward: f64, drop: f64) -> &mut Self {
        self.at = self.at.moved(forward, 0.0, -drop);
        self
    }

    pub fn ramp(&mut self, ramp: Ramp) -> &mut Self {
        let material = if ramp.turn == 0.0 { "surfd/ramp" } else { "surfd/ramp_curved" };
        self.ramp_of(ramp, |course, from, to| course.solid(material, wedge(from, to)))
    }

    /// A ramp whose segments `build` makes, given the ridge at both ends of each.
    pub fn ramp_of(&mut self, ramp: Ramp, mut build: impl FnMut(&mut Self, Pose, Pose)) -> &mut Self {
        let (aside, below) = (ramp.side.sign() * LINE, LINE * HEIGHT / HALF_WIDTH);
        let ridge = ramp.ridge(self.at.moved(0.0, -aside, below));
        ridge.windows(2).for_each(|ends| build(self, ends[0], ends[1]));
        for pose in ridge {
            self.include(Bounds::of(pose.section().map(DVec3::as_vec3)));
            self.at = pose.moved(0.0, aside, -below);
            self.mark(0.0);
        }
        self
    }

    /// A framed opening across the route, which leads to the platform of the next stage.
    pub fn portal_to(&mut self, next: Pose) -> &mut Self {
        const HALF: f64 = 448.0;
        const BAR: f64 = HALF + 48.0;
        let at = self.at;
        for (left, up) in [
            ([-BAR, -HALF], [-BAR, BAR]),
            ([HALF, BAR], [-BAR, BAR]),
            ([-HALF, HALF], [-BAR, -HALF]),
            ([-HALF, HALF], [HALF, BAR]),
        ] {
            self.solid("surfd/frame", at.block([0.0, 48.0], left, up));
        }
        self.portal(&at.block([16.0, 32.0], [-HALF, HALF], [-HALF, HALF]), next);
        self.mark(256.0);
        self.end_stage();
        self.begin_stage(next);
        self
    }

    /// Ends with a landing ground that begins where the route has got to.
    pub fn finish(&mut self) -> Map {
        const LENGTH: f64 = 2048.0;
        const ACROSS: [f64; 2] = [-640.0, 640.0];
        let at = self.at;
        self.solid("surfd/end", at.block([0.0, LENGTH], ACROSS, [-64.0, 0.0]));
        self.solid("surfd/frame", at.block([LENGTH, LENGTH + 48.0], ACROSS, [-64.0, 1024.0]));
        self.zone(&at.block([0.0, LENGTH], ACROSS, [0.0, 1024.0]), ZoneKind::End, 0);
        // The way back stands at the side, where nobody lands in it by accident.
        self.portal(&at.block([LENGTH - 384.0, LENGTH - 256.0], [624.0, 640.0], [0.0, 160.0]), self.start);
        self.mark(LENGTH / 2.0);
        self.end_stage();
        std::mem::take(&mut self.draft).bake().expect("built-in maps are sound")
    }

    pub fn solid(&mut self, material: &str, shape: Polyhedron) {
        self.show(material, &shape);
        self.include(shape.bounds());
        self.draft.add_solid(shape);
    }

    pub fn show(&mut self, material: &str, shape: &Polyhedron) {
        shape.faces().iter().for_each(|face| self.draft.show(material, &face.vertices));
    }

    fn include(&mut self, bounds: Bounds) {
        self.stage_bounds = self.stage_bounds.union(bounds);
    }

    fn mark(&mut self, ahead: f64) {
        self.leg.push(Waypoint {
            position: self.at.offset(ahead, 0.0, 0.0).as_vec3(),
            leeway: LEEWAY,
            way: Way::Surf,
        });
    }

    pub fn zone(&mut self, shape: &Polyhedron, kind: ZoneKind, number: u8) {
        let effect = Effect::Zone(Zone { kind, track: 0, number });
        self.draft.add_trigger(Trigger::new(vec![shape.volume()], effect));
    }

    pub fn portal(&mut self, shape: &Polyhedron, to: Pose) {
        self.show("surfd/portal", shape);
        self.teleport(shape, to);
    }

    pub fn teleport(&mut self, shape: &Polyhedron, to: Pose) {
        let effect = Effect::Teleport(Teleport {
            destination: to.offset(0.0, 0.0, 1.0).as_vec3(),
            yaw: Some(angle_from_degrees(to.heading)),
            stop: true,
            ..Teleport::default()
        });
        self.draft.add_trigger(Trigger::new(vec![shape.volume()], effect));
    }

    fn begin_stage(&mut self, top: Pose) {
        const SPAN: [f64; 2] = [-PLATFORM, PLATFORM];
        (self.stage, self.stage_start, self.stage_bounds) = (self.stage + 1, top, Bounds::EMPTY);
        let (material, kind, number) = match self.stage {
            1 => ("surfd/start", ZoneKind::Start, 0),
            stage => ("surfd/stage", ZoneKind::Stage, stage),
        };
        self.solid(material, top.block(SPAN, SPAN, [-32.0, 0.0]));
        self.zone(&top.block(SPAN, SPAN, [0.0, 160.0]), kind, number);
        self.at = top;
        self.mark(0.0);
        self.at = top.moved(PLATFORM, 0.0, 0.0);
        self.mark(0.0);
    }

    /// Walls the stage in. Whoever falls to its floor goes back to its platform.
    pub fn end_stage(&mut self) {
        const THICKNESS: f64 = 64.0;
        let room = self.stage_bounds.padded(MARGIN);
        let (min, max) = (room.min.floor().as_dvec3(), room.max.ceil().as_dvec3());
        let cuboid = |a, b| Polyhedron::cuboid(a, b).expect("rooms have volume");
        for (axis, materials) in
            [["surfd/wall"; 2], ["surfd/wall"; 2], ["surfd/floor", "surfd/sky"]].iter().enumerate()
        {
            for (material, (inner, out)) in materials.iter().zip([(min, -THICKNESS), (max, THICKNESS)]) {
                let (mut a, mut b) = (min - THICKNESS, max + THICKNESS);
                (a[axis], b[axis]) = (inner[axis], inner[axis] + out);
                self.solid(material, cuboid(a, b));
            }
        }
        self.teleport(&cuboid(min, max.with_z(min.z + 256.0)), self.stage_start);
        self.draft.map.route.push(std::mem::take(&mut self.leg));
    }
}

/// A ramp that keeps its heading.
pub fn straight(side: Side, length: f64, pitch: (f64, f64), segments: u32) -> Ramp {
    Ramp { side, length, pitch, turn: 0.0, segments }
}

/// A ramp that turns toward the side that is ridden, so that it is banked like a race track.
pub fn banked(side: Side, length: f64, pitch: (f64, f64), degrees: f64, segments: u32) -> Ramp {
    Ramp { side, length, pitch, turn: side.sign() * degrees, segments }
}
