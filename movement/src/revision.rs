//! Which edition of the physics a player moves under.

use serde::{Deserialize, Serialize};

/// A released revision gives the same bits for good. The step makes a later change only from the revision that
/// brought it: `if rules.revision >= Revision::R3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
#[non_exhaustive]
pub enum Revision {
    R2 = 2,
    R3 = 3,
}

impl Revision {
    const ALL: [Self; 2] = [Self::R2, Self::R3];
    pub const OLDEST: Self = Self::ALL[0];
    /// The one that [`crate::Rules::preset`] gives, and that servers run.
    pub const NEWEST: Self = Self::ALL[Self::ALL.len() - 1];

    pub const fn number(self) -> u32 {
        self as u32
    }

    /// For rules that were saved before they held a revision.
    pub(crate) fn unstated() -> Self {
        Self::R2
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "it has physics revision {0}, and this surfd runs {oldest} to {newest}",
    oldest = Revision::OLDEST.number(),
    newest = Revision::NEWEST.number()
)]
pub struct UnknownRevision(u32);

impl TryFrom<u32> for Revision {
    type Error = UnknownRevision;

    fn try_from(number: u32) -> Result<Self, UnknownRevision> {
        Self::ALL.into_iter().find(|revision| revision.number() == number).ok_or(UnknownRevision(number))
    }
}

impl From<Revision> for u32 {
    fn from(revision: Revision) -> Self {
        revision.number()
    }
}
