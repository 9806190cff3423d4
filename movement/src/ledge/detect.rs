//! Casts rows of rays down onto what is ahead, each nearer the player than the last.

use glam::Vec3;

use super::grip::{self, Hold};
use super::{Ledge, LedgeCheck, LedgeRay, Probe, extent};
use crate::collision::sweep::REST_GAP;
use crate::ground::is_standable;
use crate::math::{level, max, sin_cos};
use crate::{Hit, LedgeRules, Rules, Stance, State, World};

/// Each row lies half as far behind the face as the last. The walkable crown of a pipe runs from 0.3 to
/// 1.7 radii behind its front, so halving cannot step over it.
const ROWS: usize = 6;
/// In units: feet rest a little above a floor, which must not put a ledge at either limit out of range.
const HEIGHT_SLACK: f32 = 2.0 * REST_GAP;
/// In units: how far above a surface a hand comes in.
const HAND_CLEARANCE: f32 = 2.0;
/// How many hidden surfaces a ray passes, such as the lintel of a window.
const LAYERS: usize = 3;
/// The cosine of 20°. Nearer square than this, rows across the view would find nothing new.
const SQUARE_ON: f32 = 0.94;
/// Two scrapes of full rows.
const MOST_RAYS: usize = 2 * ROWS * LedgeRules::MAX_RAYS;

/// A look for a ledge: the verdict, and every ray that led to it.
#[non_exhaustive]
pub struct LedgeScan {
    /// The ledge, or the furthest check that any row failed.
    pub result: Result<Ledge, LedgeCheck>,
    rays: [LedgeRay; MOST_RAYS],
    cast: usize,
}

/// The obstacle ahead.
struct Wall {
    /// The feet, had the box moved up to it.
    contact: Vec3,
    /// Level, and square to the wall, so that an angled approach lays its rows along the edge.
    inward: Vec3,
}

impl LedgeScan {
    /// Looks from `state` as a command with this `yaw` would. It works whether or not ledge-up is on.
    pub fn new(world: &World, rules: &Rules, state: &State, yaw: u16) -> Self {
        let probe = Probe { world, rules, state };
        let (sin, cos) = sin_cos(yaw.wrapping_add(state.yaw_offset), 0);
        let rays = [LedgeRay::default(); MOST_RAYS];
        let mut scan = Self { result: Err(LedgeCheck::Reach), rays, cast: 0 };
        let heading = Vec3::new(cos, sin, 0.0);
        scan.result = probe.find_wall(state.stance(), state.position, heading).and_then(|wall| {
            scan.scrape(&probe, state, &wall).or_else(|failed| {
                if wall.inward.dot(heading) > SQUARE_ON {
                    return Err(failed);
                }
                // At an outside corner, rows along either face pass beside the block.
                let across_view = Wall { inward: heading, ..wall };
                scan.scrape(&probe, state, &across_view).map_err(|again| again.max(failed))
            })
        });
        scan
    }

    /// Row by row from the furthest, and from left to right.
    pub fn rays(&self) -> &[LedgeRay] {
        &self.rays[..self.cast]
    }

    fn scrape(&mut self, probe: &Probe, state: &State, wall: &Wall) -> Result<Ledge, LedgeCheck> {
        let (mut depth, mut failed) = (probe.rules.ledge.depth, LedgeCheck::Height);
        for _ in 0..ROWS {
            let middle = wall.contact + wall.inward * (extent(wall.inward) + REST_GAP + depth);
            let hands = self.try_row(probe, state.position, middle.with_z(state.position.z), wall.inward);
            match hands
                .and_then(|hands| probe.find_clearance(state, hands, wall.inward).ok_or(LedgeCheck::Room))
            {
                Ok(ledge) => return Ok(ledge),
                Err(check) => failed = failed.max(check),
            }
            depth /= 2.0;
        }
        Err(failed)
    }

    /// Casts a row between two anchors either side of `middle`, and gives the hands.
    fn try_row(
        &mut self,
        probe: &Probe,
        feet: Vec3,
        middle: Vec3,
        inward: Vec3,
    ) -> Result<[Vec3; 2], LedgeCheck> {
        let settings = &probe.rules.ledge;
        let right = Vec3::new(inward.y, -inward.x, 0.0);
        let left_anchor = middle - right * (settings.width / 2.0);
        let (mut row, mut failed) = ([None; LedgeRules::MAX_RAYS], LedgeCheck::Height);
        let row: &mut [Hold] = &mut row[..usize::from(settings.rays)];
        for (index, hold) in row.iter_mut().enumerate() {
            let bottom = left_anchor + right * (index as f32 * settings.spacing());
            let top = bottom + Vec3::Z * (settings.max_height + 4.0 * HEIGHT_SLACK);
            let aside = (bottom - feet).dot(right).clamp(-Rules::HALF_WIDTH, Rules::HALF_WIDTH);
            let surface = probe.first_in_sight(feet + right * aside, top, bottom);
            let to = surface.map_or(bottom, |(point, _)| point);
            self.rays[self.cast] = LedgeRay { from: top, to, hit: surface.is_some() };
            self.cast += 1;
            let range = settings.min_height - HEIGHT_SLACK..=settings.max_height + HEIGHT_SLACK;
            let Some((point, hit)) = surface.filter(|_| range.contains(&(to.z - feet.z))) else { continue };
            // A ray that meets the ridge of a roof reports an edge, whose normal says nothing of the slope.
            *hold = (hit.is_face && is_standable(hit.normal)).then_some(point);
            failed = failed.max(if hold.is_some() { LedgeCheck::Grip } else { LedgeCheck::Walkable });
        }
        grip::hands(row, probe.rules).ok_or(failed)
    }
}

impl Probe<'_> {
    fn find_wall(&self, stance: Stance, feet: Vec3, heading: Vec3) -> Result<Wall, LedgeCheck> {
        let above_head = self.rules.ledge.max_height - 2.0 * self.world.hull(self.rules, stance).offset.z;
        self.wall_ahead(stance, feet, heading).or_else(|failed| {
            if above_head <= 0.0 {
                return Err(failed);
            }
            // A short box passes under a shelf that the hands can reach.
            let (raised, _) = self.slid(stance, feet, Vec3::Z * above_head);
            self.wall_ahead(stance, raised, heading).map_err(|again| again.max(failed))
        })
    }

    fn wall_ahead(&self, stance: Stance, feet: Vec3, heading: Vec3) -> Result<Wall, LedgeCheck> {
        let settings = &self.rules.ledge;
        let least_cosine = libm::cosf(settings.max_angle.to_radians());
        let (mut from, mut reach, mut failed) = (feet, heading * settings.reach, LedgeCheck::Reach);
        // The second sweep runs along a side wall that the first one grazed.
        for _ in 0..2 {
            let (contact, Some(hit)) = self.slid(stance, from, reach) else { break };
            let inward = level(-hit.normal).normalize_or(heading);
            if inward.dot(heading) >= least_cosine {
                return Ok(Wall { contact, inward });
            }
            from = contact;
            reach = (reach * (1.0 - hit.fraction)).reject_from_normalized(inward);
            failed = LedgeCheck::Facing;
        }
        Err(failed)
    }

    /// The highest surface between `top` and `bottom` that a hand can come to, level, from above `shoulder`.
    fn first_in_sight(&self, shoulder: Vec3, mut top: Vec3, bottom: Vec3) -> Option<(Vec3, Hit)> {
        for _ in 0..LAYERS {
            let hit = self.ray(top, bottom)?;
            let stop = top.z + (bottom.z - top.z) * hit.fraction;
            let point = top.with_z(stop - REST_GAP / max(hit.normal.z, 0.25));
            let hand = point + Vec3::Z * HAND_CLEARANCE;
            if self.ray(shoulder.with_z(hand.z), hand).is_none() {
                return Some((point, hit));
            }
            top.z = point.z - 2.0 * REST_GAP;
            if top.z <= bottom.z {
                break;
            }
        }
        None
    }
}
