//! A player's numbered checkpoints or saved locations.

use std::collections::VecDeque;

/// Past this, the oldest is forgotten.
const MAX_KEPT: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Pick {
    Current,
    Previous,
    Next,
    /// Counting from 1.
    Number(usize),
}

#[derive(Clone)]
pub(super) struct SavedPositions<T> {
    items: VecDeque<T>,
    forgotten: usize,
    /// The number of the one last added or picked.
    current: usize,
}

impl<T> Default for SavedPositions<T> {
    fn default() -> Self {
        Self { items: VecDeque::new(), forgotten: 0, current: 0 }
    }
}

impl<T: Copy> SavedPositions<T> {
    /// Gives its number.
    pub fn add(&mut self, item: T) -> usize {
        if self.items.len() == MAX_KEPT {
            self.items.pop_front();
            self.forgotten += 1;
        }
        self.items.push_back(item);
        self.current = self.forgotten + self.items.len();
        self.current
    }

    pub fn pick(&mut self, pick: Pick) -> Option<(usize, T)> {
        let number = match pick {
            Pick::Current => self.current,
            Pick::Previous => self.current.checked_sub(1)?,
            Pick::Next => self.current + 1,
            Pick::Number(number) => number,
        };
        let item = *self.items.get(number.checked_sub(self.forgotten + 1)?)?;
        self.current = number;
        Some((number, item))
    }

    pub fn clear(&mut self) {
        self.items.clear();
        (self.forgotten, self.current) = (0, 0);
    }
}
