//! Measures how a run was played, to tell a person's hands from a program.
//!
//! A proof shows only that the commands give the time. These figures point staff at runs to watch, and judge nobody.

use std::collections::BTreeMap;
use std::fmt;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use surfd_movement::{Buttons, Command, Rules, Step};

/// In units a second. A ramp changes the level velocity by 3 or more in a tick.
const FLIGHT_SLACK: f32 = 1.5;
/// In units a second along the wish. So near the best angle, a strafe gains 99.9% of what it can.
const EXACT_SLACK: f32 = 1.0;
/// A turn further than this from a change of key has nothing to do with it.
const TURN_SECONDS: f32 = 0.125;
/// No finger presses and releases a key in this time, again and again.
const BRIEF_SECONDS: f32 = 0.035;
/// A jump this soon after a landing was meant as a hop.
const HOP_SECONDS: f32 = 0.1;

/// A share above which a run is flagged, once it has been measured often enough that luck cannot reach it.
struct Limit {
    percent: u32,
    least: u32,
    what: &'static str,
}

/// A hand that keeps within a tenth of the best rate of turn is exact on a quarter of its ticks.
const EXACT: Limit = Limit { percent: 40, least: 100, what: "of strafing ticks are at the exact best angle" };
/// A hand that scatters by as little as 10 ms is on one tick of 64 a second 56% of the time.
const IN_STEP: Limit =
    Limit { percent: 90, least: 20, what: "of key changes have the same timing against the turn" };
const BRIEF: Limit = Limit { percent: 50, least: 20, what: "of strafes are too brief for a finger" };
/// Someone who hits three hops in four gets 29 of 30 once in 500 tries.
const PERFECT: Limit = Limit { percent: 95, least: 30, what: "of hops are perfect" };
/// Above what the timers' anti-cheats take for a person's best, which is about 85.
const GAIN: Limit = Limit { percent: 95, least: 300, what: "of the possible speed is gained" };

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub count: u32,
    pub of: u32,
}

impl Share {
    fn add(&mut self, is_hit: bool) {
        (self.count, self.of) = (self.count + u32::from(is_hit), self.of + 1);
    }

    pub fn percent(self) -> f64 {
        100.0 * f64::from(self.count) / f64::from(self.of.max(1))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Figures {
    /// The percentage of the possible speed that was gained, over the ticks of `exact`.
    pub gain: f64,
    /// Of the ticks of free flight with a key held.
    pub exact: Share,
    /// Of the changes of strafe key near a reversal of the turn, those at the commonest distance from it.
    pub in_step: Share,
    /// Of the strafes that ended in a change of key.
    pub brief: Share,
    /// Of the hops, those on the first tick on the ground. None is counted where a held key hops.
    pub perfect: Share,
}

impl Figures {
    /// Why staff should look at the run, if they should.
    pub fn suspicion(&self) -> Option<String> {
        let shares =
            [(EXACT, self.exact), (IN_STEP, self.in_step), (BRIEF, self.brief), (PERFECT, self.perfect)];
        let measures = shares.map(|(limit, share)| (limit, share.percent(), share.of));
        let reasons: Vec<String> = (measures.into_iter().chain([(GAIN, self.gain, self.exact.of)]))
            .filter(|(limit, percent, of)| *of >= limit.least && *percent >= f64::from(limit.percent))
            .map(|(limit, percent, _)| format!("{percent:.0}% {}", limit.what))
            .collect();
        (!reasons.is_empty()).then(|| reasons.join("; "))
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "gain {:.0}%", self.gain)?;
        [
            ("exact", self.exact),
            ("in step", self.in_step),
            ("brief", self.brief),
            ("perfect hops", self.perfect),
        ]
        .iter()
        .try_for_each(|(name, Share { count, of })| write!(f, ", {name} {count}/{of}"))
    }
}

/// A command, and the player after it. Another timer's recording has all of this too.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub command: Command,
    /// Added to the command's yaw.
    pub yaw_offset: u16,
    pub velocity: Vec3,
    pub on_ground: bool,
}

impl From<&Step<'_>> for Sample {
    fn from(Step { before, command, after, .. }: &Step) -> Self {
        Self {
            command: **command,
            yaw_offset: before.yaw_offset,
            velocity: after.velocity,
            on_ground: after.on_ground,
        }
    }
}

/// Takes a run's ticks in order.
pub struct Meter<'a> {
    rules: &'a Rules,
    last: Option<Sample>,
    tick: i64,
    figures: Figures,
    gained: f64,
    possible: f64,
    /// The strafe key last held in this flight: forward and side, each as a sign, and since when.
    key: Option<([i16; 2], i64)>,
    key_changes: Vec<i64>,
    turns_left: Option<bool>,
    reversals: Vec<i64>,
    landed_at: Option<i64>,
}

impl<'a> Meter<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            last: None,
            tick: 0,
            figures: Figures::default(),
            gained: 0.0,
            possible: 0.0,
            key: None,
            key_changes: Vec::new(),
            turns_left: None,
            reversals: Vec::new(),
            landed_at: None,
        }
    }

    pub fn add(&mut self, sample: Sample) {
        self.tick += 1;
        let Some(last) = self.last.replace(sample) else { return };
        self.follow_turn(&last, &sample);
        self.follow_hop(&last, &sample);
        if last.on_ground || sample.on_ground {
            self.key = None;
        } else {
            self.follow_key(&sample.command);
            self.follow_strafe(&last, &sample);
        }
    }

    fn ticks_in(&self, seconds: f32) -> i64 {
        (seconds / self.rules.tick_seconds()) as i64
    }

    fn follow_turn(&mut self, last: &Sample, now: &Sample) {
        let turn = (now.command.yaw_degrees() - last.command.yaw_degrees() + 180.0).rem_euclid(360.0) - 180.0;
        if turn != 0.0 && self.turns_left.replace(turn > 0.0) == Some(turn < 0.0) {
            self.reversals.push(self.tick);
        }
    }

    fn follow_key(&mut self, command: &Command) {
        let keys = [command.forward.signum(), command.side.signum()];
        // Sideways strafes change between forward and back, and all others between left and right.
        let keys = if keys[1] == 0 { keys } else { [0, keys[1]] };
        match self.key {
            _ if keys == [0, 0] => {}
            Some((held, _)) if held == keys => {}
            Some((held, since)) if held == keys.map(|sign| -sign) => {
                self.figures.brief.add(self.tick - since <= self.ticks_in(BRIEF_SECONDS));
                self.key_changes.push(self.tick);
                self.key = Some((keys, self.tick));
            }
            _ => self.key = Some((keys, self.tick)),
        }
    }

    fn follow_strafe(&mut self, last: &Sample, now: &Sample) {
        let (rules, command) = (self.rules, &now.command);
        let Some(keys) = Vec2::new(command.forward.into(), -f32::from(command.side)).try_normalize() else {
            return;
        };
        let yaw = command.yaw_degrees() + surfd_movement::angle_to_degrees(now.yaw_offset);
        let wish = Vec2::from_angle(yaw.to_radians() as f32).rotate(keys);
        let (from, to) = (last.velocity.truncate(), now.velocity.truncate());
        let cap = rules.air_wish_speed.min(rules.speed_limit());
        let most = rules.air_accelerate * rules.speed_limit() * rules.tick_seconds();
        let (along, speed) = (from.dot(wish), from.length());
        let is_free = to.distance(from + wish * (cap - along).min(most).max(0.0)) <= FLIGHT_SLACK;
        // At a crawl, any angle is near the best.
        if !is_free || speed < 4.0 * cap {
            return;
        }
        let added = most.min(cap);
        let best = cap - added;
        // A script may also just hold the wish square to the velocity.
        self.figures
            .exact
            .add(added > 4.0 * EXACT_SLACK && (along - best).abs().min(along.abs()) <= EXACT_SLACK);
        self.gained += f64::from(to.length() - speed);
        self.possible +=
            f64::from(speed).hypot(f64::from(added * (added + 2.0 * best)).sqrt()) - f64::from(speed);
    }

    fn follow_hop(&mut self, last: &Sample, now: &Sample) {
        if !last.on_ground && now.on_ground {
            self.landed_at = Some(self.tick);
        } else if last.on_ground
            && !now.on_ground
            && let Some(landed_at) = self.landed_at.take()
        {
            let has_jumped = now.command.buttons.contains(Buttons::JUMP) && now.velocity.z > 0.0;
            if has_jumped && !self.rules.auto_hop && self.tick - landed_at <= self.ticks_in(HOP_SECONDS) {
                self.figures.perfect.add(self.tick - landed_at == 1);
            }
        }
    }

    pub fn finish(self) -> Figures {
        let mut offsets = BTreeMap::<i64, u32>::new();
        for &tick in &self.key_changes {
            let next = self.reversals.partition_point(|&reversal| reversal < tick);
            let near =
                self.reversals.iter().skip(next.saturating_sub(1)).take(2).map(|reversal| reversal - tick);
            if let Some(offset) =
                near.min_by_key(|it| it.abs()).filter(|it| it.abs() <= self.ticks_in(TURN_SECONDS))
            {
                *offsets.entry(offset).or_default() += 1;
            }
        }
        let in_step =
            Share { count: offsets.values().copied().max().unwrap_or(0), of: offsets.values().sum() };
        let gain =
            if self.possible > 0.0 { (1000.0 * self.gained / self.possible).round() / 10.0 } else { 0.0 };
        Figures { gain, in_step, ..self.figures }
    }
}
