//! Counts what an import left out or guessed, so that nothing is dropped in silence.

use std::cell::RefCell;
use std::collections::BTreeMap;

use glam::Vec3;

use crate::Map;
use crate::entities::entity::Entity;
use crate::error::printable;
use crate::text::excerpt;

/// One entity that does not work as it does in its game, or one fault that has a place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Remark {
    /// Its class, or the output or command concerned. Empty if `fate` is a whole sentence.
    pub subject: String,
    pub fate: String,
    pub position: Vec3,
}

impl Remark {
    /// The fate of a teleport that leads nowhere.
    pub const NO_TARGET: &str = "its target does not exist, so it does nothing";
    /// How the warning ends that lists a Stripper file's rules which did nothing.
    pub const IDLE_RULE: &str = "the block matches no entity";
    /// The fates of a prop whose collision model was not found, without a game folder and with one.
    pub const MODEL_NOT_PACKED: &str = "solid, but its model is not packed in the map, so left out";
    pub const MODEL_NOT_IN_GAME: &str =
        "solid, but its model is in neither the map nor the game, so left out";
    // How the sentences end that tell of a course which cannot work.
    pub const LOOP: &str = "leads back into itself, so it fires without end";
    pub const ADJOINS: &str = "adjoins its start, so no run to it counts";
    pub const NO_ROOM: &str = "has no room for a player: it is in solid or outside the map";
    pub const NO_ARRIVAL: &str = "where there is no room or no floor";
    const MAX: usize = 65_536;

    /// Whether this is one of those that a warning of [`Map::warnings`] counts.
    pub fn is_counted_by(&self, warning: &str) -> bool {
        (self.subject.is_empty() && warning == self.fate)
            || warning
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

    /// Gives the first `limit` of `all`, and says so if there are more.
    pub fn limited<T>(&self, all: impl IntoIterator<Item = T>, limit: usize, what: &str) -> Vec<T> {
        let mut kept = Vec::from_iter(all.into_iter().take(limit + 1));
        if kept.len() > limit {
            kept.pop();
            self.say(format!("there are more than the limit of {limit} {what}, and the rest are left out"));
        }
        kept
    }

    /// Something that has a place.
    pub fn say_at(&self, position: Vec3, sentence: String) {
        self.keep(Remark { subject: String::new(), fate: printable(&sentence), position });
        self.say(sentence);
    }

    /// One more `thing` that met this `fate`. It reads `trigger_hurt (3): not supported`.
    pub fn count(&self, thing: &str, fate: &str) {
        *self.counted.borrow_mut().entry((excerpt(thing).into(), fate.into())).or_default() += 1;
    }

    /// Counts it, and keeps the entity's place for the mapper.
    pub fn count_at(&self, entity: &Entity, thing: &str, fate: &str) {
        self.count(thing, fate);
        let (subject, fate) = (printable(excerpt(thing)), printable(fate));
        self.keep(Remark { subject, fate, position: entity.position() });
    }

    fn keep(&self, remark: Remark) {
        let mut remarks = self.remarks.borrow_mut();
        // Faults of the course are found last, and must not be crowded out.
        if remarks.len() < Remark::MAX || remark.subject.is_empty() {
            remarks.push(remark);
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
