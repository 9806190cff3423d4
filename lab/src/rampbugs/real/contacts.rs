//! Follows a tick with the player's own box, and asks of each thing that it meets whether that is a lip.
//!
//! Ghosts keep their distance from everything, so where several surfaces come together they meet them in another
//! order, or miss a rim that the player really touches.

use glam::DVec3;

use super::exact::{Obstacle, first_contact};
use super::ghost;
use crate::rampbugs::rider::{Move, REST_GAP};

/// In units: the tallest lip, and how near the surface that it stands on must therefore be.
const LIP: f64 = 0.1875;
pub const NEAR: f64 = 0.25;
/// In units: how far past its first touch a raised box must get.
const PAST: f64 = 0.125;
/// In units: positions are rounded by less than this.
const ROUNDING: f64 = 0.004;
/// The cosines of 0.8°, and of 11.5°, within which a face continues a ramp.
const SAME_PLANE: f64 = 0.9999;
const SAME_RAMP: f64 = 0.98;
/// The height of the normal of what is too steep to be a ramp.
const WALL: f64 = 0.1;
const MAX_CONTACTS: usize = 5;

#[derive(Clone, Copy)]
struct Contact {
    /// Of the move, at which the box comes to rest and at which it would touch.
    rest: f64,
    touch: f64,
    normal: DVec3,
    is_broad_face: bool,
}

/// Whether a slide that meets no lip gives the player's velocity. Rounding decides the order of surfaces that are
/// met at once, so each order is tried.
pub fn explain(obstacles: &[Obstacle], step: &Move, tolerance: f64) -> bool {
    Slide { obstacles, step, tolerance }.reaches(step.from, step.free_velocity, step.seconds, &[])
}

struct Slide<'a> {
    obstacles: &'a [Obstacle],
    step: &'a Move,
    tolerance: f64,
}

impl Slide<'_> {
    fn reaches(&self, centre: DVec3, velocity: DVec3, seconds: f64, touched: &[(DVec3, DVec3)]) -> bool {
        let delta = velocity * seconds;
        self.first_contacts(centre, delta).into_iter().any(|contact| {
            let (place, normal) = (centre + delta * contact.rest, contact.normal);
            if self.is_lip(place, velocity, contact) {
                return false;
            }
            let is_kept = |(other, at): &(DVec3, DVec3)| {
                other.dot(place - *at) < PAST && other.dot(normal) < SAME_PLANE
            };
            let mut kept = Vec::from_iter(touched.iter().copied().filter(is_kept));
            let (clipped, creased) = ghost::deflect(velocity, normal, &kept);
            let next = creased.unwrap_or(clipped);
            let slowest = if self.step.has_lossy_creases && !kept.is_empty() { DVec3::ZERO } else { next };
            kept = [touched, &[(normal, place)]].concat();
            // After a crash into something real, the order of the last contacts is nobody's loss.
            let has_crashed =
                next.length().max(self.step.velocity.length()) < self.step.free_velocity.length() / 2.0;
            has_crashed
                || ghost::distance(&[clipped, next, slowest], self.step.velocity) <= self.tolerance
                || kept.len() < MAX_CONTACTS
                    && self.reaches(place, next, seconds * (1.0 - contact.rest), &kept)
        })
    }

    /// Those that the box could rest on before it touched any other, one for each normal.
    fn first_contacts(&self, centre: DVec3, delta: DVec3) -> Vec<Contact> {
        let mut contacts =
            Vec::from_iter(self.obstacles.iter().filter_map(|it| self.contact(it, centre, delta)));
        let first_touch = contacts.iter().map(|contact| contact.touch).fold(f64::MAX, f64::min);
        contacts.retain(|contact| contact.rest <= first_touch);
        contacts.sort_by_key(|contact| !contact.is_broad_face);
        let mut distinct = Vec::<Contact>::new();
        for contact in contacts {
            if distinct.iter().all(|other| other.normal.dot(contact.normal) < SAME_PLANE) {
                distinct.push(contact);
            }
        }
        distinct
    }

    /// As in the engines, a face is also met by a box that comes to rest over it and then passes its edge.
    fn contact(&self, obstacle: &Obstacle, centre: DVec3, delta: DVec3) -> Option<Contact> {
        let face = obstacle.triangle;
        let at = |touch: f64, normal: DVec3| Contact {
            rest: (touch - REST_GAP / -delta.dot(normal)).max(0.0),
            touch,
            normal,
            is_broad_face: face.is_broad() && face.normal.dot(normal) > SAME_PLANE,
        };
        let (gap, closing) = (face.gap(centre, self.step.half), -delta.dot(face.normal));
        let on_face =
            (gap >= 0.0 && closing > 0.0 && gap < closing + ROUNDING).then(|| at(gap / closing, face.normal));
        on_face
            .filter(|contact| obstacle.gap(centre + delta * contact.rest) < REST_GAP + ROUNDING)
            .or_else(|| obstacle.contact(centre, delta).map(|(touch, normal)| at(touch, normal)))
    }

    /// Whether a box that slides along some other surface here, a lip's height above it, gets past.
    fn is_lip(&self, place: DVec3, velocity: DVec3, contact: Contact) -> bool {
        let near = self.obstacles.iter().filter(|obstacle| obstacle.gap(place) < NEAR);
        let mut supports = near.map(|obstacle| match obstacle.triangle.gap(place, self.step.half) {
            gap @ 0.0.. => ((gap, obstacle.triangle.normal), obstacle.gap(place) < gap + ROUNDING),
            _ => (obstacle.separation(place), false),
        });
        -velocity.dot(contact.normal) > self.tolerance / 2.0
            && supports.any(|((gap, support), is_over_face)| {
                let along = ghost::clip(velocity, support);
                let closing = -along.dot(contact.normal);
                // A broad face is no lip for costing little, nor for standing out of a wall.
                if support.dot(contact.normal) > SAME_PLANE
                    || contact.is_broad_face && (closing <= self.tolerance || support.z.abs() < WALL)
                {
                    return false;
                }
                if closing <= self.tolerance / 2.0 {
                    // Landing on that face would have spared the player this. Beside an edge, it is just a corner.
                    return is_over_face && velocity.dot(support) < 0.0;
                }
                let lift = support * (REST_GAP + LIP - gap).max(0.0);
                let continues = |normal: DVec3| {
                    normal.dot(support) >= SAME_RAMP && normal.dot(contact.normal) <= SAME_PLANE
                };
                let ahead = self.first_contacts(place + lift, along * ((LIP + PAST) / closing));
                first_contact(self.obstacles, place, lift).is_none()
                    && ahead.iter().all(|it| continues(it.normal))
            })
    }
}
