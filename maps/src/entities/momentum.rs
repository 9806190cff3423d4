//! Momentum Mod's own triggers, other than its zones and its plain teleport.

use glam::Vec3;
use surfd_movement::{Buttons, Change, Moment, Quantity, Reaction, Relation, Teleport};

use super::entity::{Entity, rotation};
use super::inputs::{set_velocity, within_world};
use super::program::{is_on, set, test};
use super::reactions::{Reactor, reaction};
use super::spawn;

const PREFIX: &str = "trigger_momentum_";
/// Those that mark a player's progress, which the next kinds send them back to.
const MARKS: &[&str] = &["progress", "timer_checkpoint", "timer_stage", "timer_start"];
const SENDERS: &[&str] = &["multihop", "onehop", "teleport_checkpoint", "teleport_progress"];
const OTHERS: &[&str] =
    &["limitmovement", "push", "resetonehop", "setspeed", "slide", "teleport", "timer_stop", "userinput"];
const MAX_MARKS: usize = 128;

fn kind(entity: &Entity) -> &str {
    entity.class.strip_prefix(PREFIX).unwrap_or_default()
}

pub fn is_known(entity: &Entity) -> bool {
    [MARKS, SENDERS, OTHERS].iter().any(|kinds| kinds.contains(&kind(entity)))
}

/// Old maps give a progress teleport a target, which makes it a plain one.
pub fn is_plain_teleport(entity: &Entity) -> bool {
    kind(entity) == "teleport" || kind(entity).starts_with("teleport_") && entity.get("target").is_some()
}

fn barred_keys(entity: &Entity) -> Buttons {
    // Older maps have the lower flags.
    let flags = [1 << 13, 1 << 14, 1 << 15, 1 << 16, 1 << 17 | 32, 1 << 18 | 64];
    let keys = [Buttons::FORWARD, Buttons::LEFT, Buttons::RIGHT, Buttons::BACK, Buttons::JUMP, Buttons::DUCK];
    keys.into_iter().zip(flags).filter(|&(_, flag)| entity.has_flag(flag)).map(|(key, _)| key).collect()
}

fn set_speed(entity: &Entity) -> Change {
    let [level, rise] =
        ["horizontalspeedamount", "verticalspeedamount"].map(|key| entity.number(key).unwrap_or(0.0));
    let [keeps_level, keeps_rise] =
        ["keephorizontalspeed", "keepverticalspeed"].map(|key| f32::from(entity.is_set(key)));
    let way = rotation(entity.vector("direction").unwrap_or_default().with_x(0.0)).x_axis;
    let keep = Vec3::new(keeps_level, keeps_level, keeps_rise);
    Change::Velocity { keep, add: (way * level).with_z(rise).as_vec3() * (1.0 - keep) }
}

impl<'a> Reactor<'a, '_> {
    pub fn momentum_reactions(&mut self, entity: &'a Entity) -> Vec<Reaction> {
        let mut reactions = self.try_momentum_reactions(entity).unwrap_or_else(|| {
            self.scene.notes.count_at(entity, &entity.class, "its settings are not supported");
            Vec::new()
        });
        reactions.retain(|reaction| reaction.outputs.iter().all(|output| output.change.is_valid()));
        reactions
    }

    fn try_momentum_reactions(&mut self, entity: &'a Entity) -> Option<Vec<Reaction>> {
        const BARS_HOPS: u32 = 1 << 19 | 128;
        let on_entering = |changes: Vec<Change>| vec![reaction(Moment::Enter, 0.0, changes)];
        Some(match kind(entity) {
            _ if is_plain_teleport(entity) => Vec::new(),
            kind if MARKS.contains(&kind) => {
                let number = self.marks().iter().position(|it| it.id() == entity.id());
                on_entering(Vec::from_iter(number.and_then(|it| Some(set(self.progress()?, it as i32)))))
            }
            "teleport_checkpoint" | "teleport_progress" => on_entering(self.send_back(entity)?),
            "multihop" | "onehop" => self.hop_block(entity)?,
            "resetonehop" => on_entering(self.forget_hops()),
            "push" => vec![push(entity)?],
            "setspeed" if entity.is_set("onthink") => {
                vec![reaction(Moment::Inside, entity.number("interval").unwrap_or(0.0), [set_speed(entity)])]
            }
            "setspeed" => on_entering(vec![set_speed(entity)]),
            "limitmovement" if entity.has_flag(BARS_HOPS) && barred_keys(entity).is_empty() => return None,
            "limitmovement" => vec![
                reaction(Moment::Inside, 0.0, [Change::Bar(barred_keys(entity))]),
                reaction(Moment::Leave, 0.0, [Change::Bar(Buttons::empty())]),
            ],
            "slide" => vec![
                reaction(Moment::Inside, 0.0, [Change::Slide(Some(entity.is_set("allowingjump")))]),
                reaction(Moment::Leave, 0.0, [Change::Slide(None)]),
            ],
            "userinput" => {
                let keys = [
                    Buttons::FORWARD,
                    Buttons::BACK,
                    Buttons::LEFT,
                    Buttons::RIGHT,
                    Buttons::JUMP,
                    Buttons::DUCK,
                ];
                let key = *keys.get(entity.number("lookedkey").unwrap_or(0.0) as usize)?;
                let fire = self.event(entity, "onkeypressed");
                let changes = self.program.when(vec![test(Quantity::Pressed(key), Relation::Is, 1)], fire);
                vec![reaction(Moment::Inside, 0.0, changes)]
            }
            _ => Vec::new(),
        })
    }

    fn of_kinds(&self, kinds: &[&str]) -> Vec<&'a Entity> {
        let all = kinds.iter().flat_map(|kind| self.scene.of_class(&format!("{PREFIX}{kind}"))).copied();
        self.scene.notes.limited(all, MAX_MARKS, "of Momentum's triggers of one kind")
    }

    /// The start comes first. There are none if nothing sends a player back to them.
    fn marks(&self) -> Vec<&'a Entity> {
        let is_needed = self.of_kinds(SENDERS).iter().any(|it| !is_plain_teleport(it));
        let mut marks = if is_needed { self.of_kinds(MARKS) } else { Vec::new() };
        marks.sort_by_key(|it| kind(it) != "timer_start");
        marks
    }

    fn progress(&mut self) -> Option<Quantity> {
        self.program.variable("progress".into(), 0, 0..=MAX_MARKS as i16 - 1)
    }

    fn send_back(&mut self, sender: &Entity) -> Option<Vec<Change>> {
        let (progress, stop) =
            (self.progress()?, sender.is_set("stop") || sender.number("mode") == Some(1.0));
        let case = |(mark, number): (&Entity, i32)| {
            let place = self.scene.named_by(mark, "target").first().copied();
            let destination = place.map_or(mark.position().as_dvec3(), Entity::origin);
            let yaw = place.filter(|_| sender.is_set("resetang")).map(spawn::yaw);
            let teleport =
                Teleport { destination: within_world(destination)?, yaw, stop, ..Teleport::default() };
            Some((vec![test(progress, Relation::Is, number)], vec![Change::Teleport(teleport)]))
        };
        let cases: Vec<_> = self.marks().into_iter().zip(0..).filter_map(case).collect();
        let changes = Some(self.program.choose(cases)).filter(|it| !it.is_empty())?;
        Some([changes, self.forget_hops()].concat())
    }

    fn forget_hops(&mut self) -> Vec<Change> {
        let blocks = self.of_kinds(&["onehop"]);
        let undo: Vec<_> = blocks
            .iter()
            .filter_map(|it| self.switches.private(it, "hopped", false))
            .map(Change::Disable)
            .collect();
        undo.chunks(Reaction::MAX_OUTPUTS)
            .map(|part| Change::Run(self.program.after(0.0, part.to_vec())))
            .collect()
    }

    /// Staying for longer than `hold` sends the player back, and so does a second visit to a `onehop`.
    fn hop_block(&mut self, block: &'a Entity) -> Option<Vec<Reaction>> {
        const FORGETS_OTHERS: u32 = 1 << 15 | 2;
        let back = self.send_back(block)?;
        let hold = self.program.push(Vec::new());
        let delay_ms = super::program::milliseconds(block.number("hold").unwrap_or(1.0));
        self.program
            .fill(hold, back.iter().map(|&change| surfd_movement::Output { delay_ms, change }).collect());
        let mut enter = vec![Change::Run(hold)];
        if kind(block) == "onehop" {
            let hopped = self.switches.private(block, "hopped", false)?;
            enter.extend(if block.has_flag(FORGETS_OTHERS) { self.forget_hops() } else { Vec::new() });
            enter.push(Change::Enable(hopped));
            enter = self.program.choose(vec![(vec![is_on(hopped)], back), (Vec::new(), enter)]);
        }
        Some(vec![reaction(Moment::Enter, 0.0, enter), reaction(Moment::Leave, 0.0, [Change::Cancel(hold)])])
    }
}

/// Its direction is a vector, though editors offer it as angles.
fn push(entity: &Entity) -> Option<Reaction> {
    const DIRECTION_IS_FORCE: u32 = 1 << 19 | 256;
    const ON_LEAVING: u32 = 2048;
    let direction = entity.vector("pushdir").unwrap_or_default();
    let force = entity.number("force").unwrap_or(300.0);
    let velocity =
        if entity.has_flag(DIRECTION_IS_FORCE) { direction } else { direction.normalize_or_zero() * force };
    let change = match entity.number("increase").unwrap_or(3.0) as u8 {
        0 => set_velocity(velocity.as_vec3()),
        1 => Change::Velocity { keep: Vec3::ONE, add: velocity.as_vec3() },
        3 => Change::Boost(velocity.as_vec3()),
        _ => return None,
    };
    let moment = if entity.has_flag(ON_LEAVING) { Moment::Leave } else { Moment::Enter };
    Some(Reaction { wait_ms: Reaction::BOOSTER_REST_MS, ..reaction(moment, 0.0, [change]) })
}
