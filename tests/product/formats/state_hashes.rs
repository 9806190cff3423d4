//! A replay reduced to hashes of its states. The `routes` example writes pins with this same code.

use surfd_maps::MapHash;
use surfd_movement::stored::{self, v1};
use surfd_movement::{Event, Mover, Revision, World};
use surfd_protocol::replay::{Replay, Step};

/// One hash for each `every` ticks. Each covers every bit of every state so far, and every time reported.
pub fn hashes(replay: &Replay, world: &World, every: usize) -> Vec<String> {
    let (rules, mut mover, mut state) = (&replay.header.rules, Mover::new(), replay.start);
    let (mut hash, mut hashes) = (MapHash::default(), Vec::new());
    for step in replay.steps() {
        let command = match step {
            Step::Command(command) => command,
            Step::Order(order) => {
                order.apply(world, rules, &mut state);
                continue;
            }
        };
        let mut bytes = hash.0.to_vec();
        for event in mover.step(world, rules, &mut state, &command) {
            if let Event::TimerFinish { seconds, .. }
            | Event::Stage { seconds, .. }
            | Event::Split { seconds, .. } = event
            {
                bytes.extend(seconds.to_le_bytes());
            }
        }
        // Revision 2 was pinned before any field came later. Another pin covers all those that it sets.
        match rules.revision {
            Revision::R2 => {
                stored::encode_frozen::<v1::State>(&state, bincode::config::standard(), &mut bytes)
            }
            _ => surfd_protocol::encode_state(&state, &mut bytes),
        }
        hash = MapHash::of(&bytes);
        hashes.push(hash);
    }
    hashes.chunks(every).map(|chunk| format!("{:.8}", chunk[chunk.len() - 1])).collect()
}
