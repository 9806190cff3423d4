//! The entities that zones are made of. A zone acts only when its entity would: filter, switch and all.

use glam::DVec3;
use surfd_movement::{Activation, Effect, Filter, Owner, Spawn, Trigger, Wiring, ZoneKind};

use super::entity::Entity;
use super::filter::Labels;
use super::switches::fires_once;
use super::{Ownership, Scene, spawn, timer};

const MAX_HOOKED: usize = 64;
/// In units: zone files round an origin.
const ORIGIN_SLACK: f64 = 0.01;

/// How a zone names entities.
#[derive(Clone)]
pub enum Hook {
    /// A name, a Hammer id or a model.
    Name(String),
    /// The teleports that lead to this name, or else as [`Hook::Name`].
    Destination(String),
    /// An entity whose class ends with this word.
    Origin(DVec3, &'static str),
    /// A place in the map's list.
    Index(usize),
}

impl std::fmt::Display for Hook {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Name(name) | Self::Destination(name) => f.write_str(name),
            Self::Origin(origin, _) => write!(f, "{origin}"),
            Self::Index(index) => write!(f, "entity {index}"),
        }
    }
}

pub struct Hooks<'a> {
    pub scene: &'a Scene<'a>,
    pub(super) labels: Labels,
    /// For each entity.
    pub owners: Vec<Ownership>,
}

impl Hooks<'_> {
    /// The indices of those that have a volume.
    pub fn find(&self, hook: &Hook) -> Vec<usize> {
        let has = |entity: &Entity, key, name: &str| {
            entity.get(key).is_some_and(|it| it.eq_ignore_ascii_case(name))
        };
        let those = |is_meant: &dyn Fn(&Entity) -> bool| -> Vec<usize> {
            let entities = self.scene.entities.iter().enumerate();
            let bodies = entities.filter(|(_, it)| it.class != "worldspawn" && !it.body.is_empty());
            bodies.filter(|(_, it)| is_meant(it)).map(|(index, _)| index).take(MAX_HOOKED).collect()
        };
        match hook {
            Hook::Name(name) => {
                those(&|it| ["targetname", "hammerid", "id", "model"].iter().any(|key| has(it, key, name)))
            }
            Hook::Destination(name) => {
                let teleports = those(&|it| it.class.ends_with("_teleport") && has(it, "target", name));
                if teleports.is_empty() { self.find(&Hook::Name(name.clone())) } else { teleports }
            }
            &Hook::Origin(origin, class) => {
                those(&|it| it.class.ends_with(class) && it.origin().abs_diff_eq(origin, ORIGIN_SLACK))
            }
            &Hook::Index(index) => vec![index],
        }
    }

    /// One for each way in which these entities are set off. `is_wired` is false to take only their shapes.
    pub fn triggers(&self, entities: &[usize], effect: Effect, is_wired: bool) -> Vec<Trigger> {
        let mut triggers = Vec::<Trigger>::new();
        for &index in entities {
            let entity = &self.scene.entities[index];
            let (volumes, activation) = timer::contact(self.scene.game, entity);
            if volumes.is_empty() {
                self.scene.notes.count_at(entity, &entity.class, "has no volume, so left out");
                continue;
            }
            let Some(wiring) = (if is_wired { self.wiring(index, effect) } else { Some(Wiring::default()) })
            else {
                continue;
            };
            let wiring = Wiring { activation, ..wiring };
            // A button is reached by its bounds, which must not take in another's.
            match triggers.iter_mut().find(|it| it.wiring == wiring && activation != Activation::Use) {
                Some(trigger) => trigger.volumes.extend(volumes),
                None => triggers.push(Trigger { volumes, effect, wiring }),
            }
        }
        triggers
    }

    /// `None`, with a warning, for an entity that can act on nobody.
    fn wiring(&self, index: usize, effect: Effect) -> Option<Wiring> {
        let entity = &self.scene.entities[index];
        let Some(switch) = self.owners[index].switch else {
            self.scene.notes.count_at(entity, "zone", "starts disabled, and nothing enables it");
            return None;
        };
        // A start would be left at its first touch if it switched itself off, or were reset to off.
        let is_start = matches!(effect, Effect::Zone(zone) if zone.kind == ZoneKind::Start);
        let is_always_on = if switch.starts_on() { fires_once(entity) } else { is_start };
        let switch = if is_always_on { Owner::WORLD } else { switch };
        Some(Wiring { switch, filter: self.labels.filter_of(self.scene, entity)?, ..Wiring::default() })
    }

    /// `None` if the map has no such filter, or surfd cannot run it.
    pub fn filter(&self, name: &str) -> Option<Filter> {
        self.labels.translate(self.scene, self.scene.named(&name.to_ascii_lowercase()).first()?)
    }

    /// Where an entity of this name is, and how it faces.
    pub fn place(&self, name: &str) -> Option<Spawn> {
        let entity = self.scene.named(&name.to_ascii_lowercase()).first()?;
        Some(Spawn { position: entity.origin().as_vec3(), yaw: spawn::yaw(entity) })
    }
}
