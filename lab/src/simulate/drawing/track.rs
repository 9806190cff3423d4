//! What the player did, kept within a size that a viewer can open.

use glam::Vec3;
use surfd_movement::{Bounds, Event, LedgeRay, LedgeScan, Rules, State, Step};
use svg::node::element::Group;

use super::legend::{self, AIR, GROUND, LADDER, LEDGE_UP, RAY_HIT, RAY_MISS, RECORDED, TELEPORT, WATER};
use super::panel::{Panel, dot};

/// Past this, the path is thinned.
const MAX_POINTS: usize = 40_000;
/// Past this, further marks of a kind are left out.
const MAX_MARKS: usize = 10_000;

#[derive(Clone, Copy)]
struct Point {
    feet: Vec3,
    /// Of the way here.
    colour: &'static str,
}

pub struct Track {
    points: Vec<Point>,
    /// In units: a shorter move adds no point.
    resolution: f32,
    /// The player's box at the start and at the end.
    boxes: [Bounds; 2],
    /// All that the box passed through.
    swept: Bounds,
    nudges: Vec<Vec3>,
    rays: Vec<LedgeRay>,
    hands: Vec<Vec3>,
    /// Another game's path, cut at its teleports, and places where surfd leaves it.
    recorded: Vec<Vec<Vec3>>,
    departures: Vec<Vec3>,
}

impl Track {
    pub fn new(rules: &Rules, start: &State) -> Self {
        let (points, body) = (vec![Point { feet: start.position, colour: GROUND }], body(rules, start));
        let (nudges, rays, hands, recorded, departures) = Default::default();
        Self {
            points,
            resolution: 0.05,
            boxes: [body; 2],
            swept: body,
            nudges,
            rays,
            hands,
            recorded,
            departures,
        }
    }

    pub fn record(&mut self, step: &Step) {
        let Step { world, rules, before, after, .. } = *step;
        self.boxes[1] = body(rules, after);
        self.swept = self.swept.union(self.boxes[1]);
        self.extend(Point { feet: after.position, colour: colour(before, after) });
        for event in step.events {
            match *event {
                Event::Nudge { position, .. } if self.nudges.len() < MAX_MARKS => self.nudges.push(position),
                Event::LedgeUp { .. } | Event::LedgeRefused { .. } if self.rays.len() < MAX_MARKS => {
                    let scan = LedgeScan::new(world, rules, before, step.command.yaw);
                    self.rays.extend(scan.rays());
                    self.hands.extend(scan.result.iter().flat_map(|ledge| ledge.hands));
                }
                _ => {}
            }
        }
    }

    /// Each recorded position says whether a teleport led to it.
    pub fn compare_with(&mut self, recorded: &[(Vec3, bool)], mut departures: Vec<Vec3>) {
        self.swept = self.swept.union(Bounds::of(recorded.iter().map(|each| each.0)));
        let thinned = |leg: &[(Vec3, bool)]| {
            leg.iter().map(|each| each.0).step_by(recorded.len() / MAX_POINTS + 1).collect()
        };
        self.recorded = recorded.chunk_by(|_, next| !next.1).take(MAX_MARKS).map(thinned).collect();
        departures.truncate(MAX_MARKS);
        self.departures = departures;
    }

    fn extend(&mut self, point: Point) {
        let last = self.points[self.points.len() - 1];
        if last.colour != point.colour || last.feet.distance(point.feet) >= self.resolution {
            self.points.push(point);
        }
        if self.points.len() > MAX_POINTS {
            self.resolution *= 2.0;
            let thinned = |pair: &[Point]| match pair[0].colour {
                TELEPORT => Point { colour: TELEPORT, ..pair[pair.len() - 1] },
                _ => pair[pair.len() - 1],
            };
            self.points = self.points.chunks(2).map(thinned).collect();
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.swept.union(Bounds::of(self.rays.iter().flat_map(|ray| [ray.from, ray.to])))
    }

    pub fn draw(&self, panel: &Panel) -> Group {
        let mut group = Group::new();
        for leg in &self.recorded {
            group = group.add(panel.line(leg.iter().copied(), RECORDED, 7.0).set("opacity", 0.8));
        }
        for (body, dashes) in self.boxes.iter().zip(["4 4", "none"]) {
            let size = (body.max - body.min).as_dvec3();
            let (corner, across, up) = (body.min.as_dvec3(), size * panel.right, size * panel.up.abs());
            let outline =
                panel.line([corner, corner + across, corner + across + up, corner + up, corner], GROUND, 1.0);
            group = group.add(outline.set("stroke-dasharray", dashes).set("opacity", 0.5));
        }
        // A row seen end on is one line, and its hits must not be painted over.
        for (hit, colour) in [(false, RAY_MISS), (true, RAY_HIT)] {
            for ray in self.rays.iter().filter(|ray| ray.hit == hit) {
                group = group.add(panel.line([ray.from, ray.to], colour, 1.2));
                group = group.add(dot(panel.project(ray.to), panel.scale.clamp(1.0, 2.2), colour));
            }
        }
        let mut from = self.points[0].feet;
        for stretch in self.points[1..].chunk_by(|a, b| a.colour == b.colour) {
            let feet = std::iter::once(from).chain(stretch.iter().map(|point| point.feet));
            group = group.add(match stretch[0].colour {
                TELEPORT => panel.line(feet, TELEPORT, 1.0).set("stroke-dasharray", 4),
                colour => panel.line(feet, colour, 2.5),
            });
            from = stretch[stretch.len() - 1].feet;
        }
        group = group.add(dot(panel.project(self.points[0].feet), 4.0, GROUND));
        group =
            self.departures.iter().map(|&at| legend::departure(panel.project(at))).fold(group, Group::add);
        let hands = self.hands.iter().map(|&at| legend::hand(panel.project(at)));
        hands.chain(self.nudges.iter().map(|&at| legend::nudge(panel.project(at)))).fold(group, Group::add)
    }
}

fn body(rules: &Rules, state: &State) -> Bounds {
    let half = Vec3::new(Rules::HALF_WIDTH, Rules::HALF_WIDTH, 0.0);
    Bounds { min: state.position - half, max: state.position + half.with_z(rules.height(state.stance())) }
}

fn colour(before: &State, after: &State) -> &'static str {
    match after {
        _ if after.teleports != before.teleports => TELEPORT,
        _ if after.is_climbing_ledge() || before.is_climbing_ledge() => LEDGE_UP,
        State { on_ladder: true, .. } => LADDER,
        State { water_level: 2.., .. } => WATER,
        State { on_ground: true, .. } if before.on_ground => GROUND,
        _ => AIR,
    }
}
