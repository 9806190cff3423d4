//! Counts what an import left out or guessed, so that nothing is dropped in silence.

use std::cell::RefCell;
use std::collections::BTreeMap;

use glam::Vec3;

use crate::Map;
use crate::entities::entity::Entity;
use crate::error::printable;
use crate::text::excerpt;

/// One entity that does not work as it does in its game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Remark {
    /// Its class, or the output or command concerned.
    pub subject: String,
    pub fate: String,
    pub position: Vec3,
}

impl Remark {
    /// The fate of a teleport that leads nowhere.
    pub const NO_TARGET: &str = "its target does not exist, so it does nothing";
    /// How the warning ends that lists a Stripper file's rules which did nothing.
    pub const IDLE_RULE: &str = "the block matches no entity";
    const MAX: usize = 65_536;

    /// Whether this is one of those that a warning of [`Map::warnings`] counts.
    pub fn is_counted_by(&self, warning: &str) -> bool {
        warning
            .strip_prefix(&self.subject)
            .is_some_and(|rest| rest.starts_with(" (") && rest.ends_with(&self.fate))
    }
}

#[derive(Default)]
pub struct Notes {
    plain: RefCell<Vec<String>>,
    counted: RefCell<BTreeMap<(String, String), usize>>,
    remarks: RefCell<Vec<Remark>>,
}

impl Notes {
    /// Something about the map as a whole.
    pub fn say(&self, sentence: impl Into<String>) {
        let (mut plain, sentence) = (self.plain.borrow_mut(), sentence.into());
        // A baked map that is given other zones is checked a second time.
        if !plain.iter().take(Map::MAX_WARNINGS).any(|said| *said == sentence) {
            plain.push(sentence);
        }
    }

    /// One more `thing` that met this `fate`. It reads `trigger_hurt (3): not supported`.
    pub fn count(&self, thing: &str, fate: &str) {
        *self.counted.borrow_mut().entry((excerpt(thing).into(), fate.into())).or_default() += 1;
    }

    /// Counts it, and keeps the entity's place for the mapper.
    pub fn count_at(&self, entity: &Entity, thing: &str, fate: &str) {
        self.count(thing, fate);
        let mut remarks = self.remarks.borrow_mut();
        if remarks.len() < Remark::MAX {
            let (subject, fate) = (printable(excerpt(thing)), printable(fate));
            remarks.push(Remark { subject, fate, position: entity.position() });
        }
    }

    pub fn take_remarks(&self) -> Vec<Remark> {
        self.remarks.take()
    }

    pub fn into_warnings(self) -> Vec<String> {
        let counted = self.counted.into_inner().into_iter();
        let counted = counted.map(|((thing, fate), count)| format!("{thing} ({count}): {fate}"));
        let mut warnings: Vec<_> =
            self.plain.into_inner().into_iter().chain(counted).map(|text| printable(&text)).collect();
        if let Some(more @ 1..) = warnings.len().checked_sub(Map::MAX_WARNINGS) {
            warnings.truncate(Map::MAX_WARNINGS);
            warnings.push(format!("and {more} more warnings"));
        }
        warnings
    }
}
