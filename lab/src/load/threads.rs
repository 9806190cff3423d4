//! The threads that bots run on. Each has a runtime of its own, so bots never move and share no timer.

use std::io;

use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;

/// A thread is given this many before the next gets any, since a few bots on each would mostly wake it.
const BOTS_IN_A_BLOCK: usize = 250;

pub struct Threads {
    most: usize,
    /// The first is the caller's own. Each of the others ends when its sender is dropped.
    running: Vec<(Handle, Option<oneshot::Sender<()>>)>,
}

impl Threads {
    pub fn new(most: usize) -> Self {
        Self { most, running: vec![(Handle::current(), None)] }
    }

    pub fn count(&self) -> usize {
        self.running.len()
    }

    /// For the bot that has so many before it.
    pub fn for_bot(&mut self, index: usize) -> io::Result<Handle> {
        let place = index / BOTS_IN_A_BLOCK % self.most;
        while self.running.len() <= place {
            let (runtime, (stop, stopped)) =
                (Builder::new_current_thread().enable_all().build()?, oneshot::channel());
            self.running.push((runtime.handle().clone(), Some(stop)));
            std::thread::Builder::new().name("bots".into()).spawn(move || runtime.block_on(stopped))?;
        }
        Ok(self.running[place].0.clone())
    }
}
