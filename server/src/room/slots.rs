//! Sessions by slot. Slots are reused, and a generation keeps an old id from reaching the new holder.

use std::fmt;

use surfd_protocol::Pose;

use super::session::Session;

/// The replay bot's, which no client gets.
pub(crate) const GHOST_SLOT: u16 = Pose::SLOTS as u16 - 1;

/// One connection, for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId {
    pub(super) slot: u16,
    pub(super) generation: u32,
}

impl ClientId {
    /// The number by which other clients know this one.
    pub fn slot(self) -> u16 {
        self.slot
    }

    /// The part of the generation that poses carry.
    pub(crate) fn wire_generation(self) -> u8 {
        self.generation as u8
    }
}

impl fmt::Display for ClientId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.slot, self.generation)
    }
}

#[derive(Default)]
struct Slot {
    generation: u32,
    session: Option<Session>,
}

#[derive(Default)]
pub(super) struct Slots(Vec<Slot>);

impl Slots {
    pub fn insert(&mut self, session: impl FnOnce(ClientId) -> Session) -> Option<ClientId> {
        let free = self.0.iter().position(|slot| slot.session.is_none()).unwrap_or(self.0.len());
        if free == usize::from(GHOST_SLOT) {
            return None;
        }
        if free == self.0.len() {
            self.0.push(Slot::default());
        }
        let slot = &mut self.0[free];
        slot.generation = slot.generation.wrapping_add(1);
        let id = ClientId { slot: free as u16, generation: slot.generation };
        slot.session = Some(session(id));
        Some(id)
    }

    pub fn remove(&mut self, id: ClientId) -> Option<Session> {
        self.0.get_mut(usize::from(id.slot))?.session.take_if(|session| session.id == id)
    }

    pub fn get(&self, id: ClientId) -> Option<&Session> {
        self.0.get(usize::from(id.slot))?.session.as_ref().filter(|session| session.id == id)
    }

    pub fn get_mut(&mut self, id: ClientId) -> Option<&mut Session> {
        self.0.get_mut(usize::from(id.slot))?.session.as_mut().filter(|session| session.id == id)
    }

    /// One more than the highest slot ever used.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn id_at(&self, slot: usize) -> Option<ClientId> {
        Some(self.0.get(slot)?.session.as_ref()?.id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Session> {
        self.0.iter().filter_map(|slot| slot.session.as_ref())
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Session> {
        self.0.iter_mut().filter_map(|slot| slot.session.as_mut())
    }
}
