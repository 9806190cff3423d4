//! Counts what an import left out or guessed, so that nothing is dropped in silence.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::Map;
use crate::error::printable;
use crate::import::text::excerpt;

#[derive(Default)]
pub struct Notes {
    plain: RefCell<Vec<String>>,
    counted: RefCell<BTreeMap<(String, String), usize>>,
}

impl Notes {
    /// Something about the map as a whole.
    pub fn say(&self, sentence: impl Into<String>) {
        self.plain.borrow_mut().push(sentence.into());
    }

    /// One more `thing` that met this `fate`. It reads `trigger_hurt (3): not supported`.
    pub fn count(&self, thing: &str, fate: &str) {
        *self.counted.borrow_mut().entry((excerpt(thing).into(), fate.into())).or_default() += 1;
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
