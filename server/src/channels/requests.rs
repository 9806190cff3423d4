//! From a room to the services. Each kind of work has its own queue, so that none waits behind another.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::mpsc::{self, Receiver, Sender};

use crate::Monitor;
use crate::commands::{Invocation, Queue};
use crate::game::{Finish, GameCommand, MAX_PLAYERS, RecordsQuery, Request, Requester};
use crate::room::ClientId;

/// Finishes that may wait on the way to the services, and as many again in their memory. The fault simulation
/// must be able to reach it.
pub(crate) const MAX_WAITING_FINISHES: usize = if cfg!(test) { 3 } else { 2048 };
/// Enough for every player's best runs to be looked up twice over, as two quick changes of map would ask.
const MAX_LOOK_UPS: usize = 2 * MAX_PLAYERS;
const MAX_JOBS: usize = 64;
pub(crate) const NOT_SAVED: &str = "Your time was NOT saved";

pub(crate) enum LookUp {
    Bests(Requester),
    Records(Requester, RecordsQuery),
}

pub(crate) enum Job {
    Admin(Requester, Invocation),
    Map(Vec<String>),
}

pub(super) struct RequestSink {
    finishes: Sender<Box<Finish>>,
    look_ups: Sender<LookUp>,
    /// By [`Queue`].
    jobs: [Sender<Job>; 3],
    has_missed_bests: Arc<AtomicBool>,
    monitor: Monitor,
}

pub(crate) struct RequestQueues {
    pub finishes: Receiver<Box<Finish>>,
    pub look_ups: Receiver<LookUp>,
    pub jobs: [Receiver<Job>; 3],
    /// A look-up of best runs was dropped or failed, and must be made good later.
    pub has_missed_bests: Arc<AtomicBool>,
}

impl RequestSink {
    pub fn new(monitor: Monitor) -> (Self, RequestQueues) {
        let (finishes, look_ups) = (mpsc::channel(MAX_WAITING_FINISHES), mpsc::channel(MAX_LOOK_UPS));
        let [room, database, slow] = [MAX_JOBS; 3].map(mpsc::channel);
        let queues = RequestQueues {
            finishes: finishes.1,
            look_ups: look_ups.1,
            jobs: [room.1, database.1, slow.1],
            has_missed_bests: Arc::default(),
        };
        let sink = Self {
            finishes: finishes.0,
            look_ups: look_ups.0,
            jobs: [room.0, database.0, slow.0],
            has_missed_bests: queues.has_missed_bests.clone(),
            monitor,
        };
        (sink, queues)
    }

    /// Never waits. If the request does not fit, gives what the game must do about it.
    pub fn try_send(&self, request: Request) -> Option<GameCommand> {
        match request {
            Request::Save(finish) => {
                let (key, seconds) = (finish.player.key, finish.seconds());
                self.finishes.try_send(finish).err()?;
                self.monitor.count_storage(|storage| storage.lost += 1);
                let text = format!("{NOT_SAVED}: too many finishes are waiting for the database.");
                Some(GameCommand::Stored { key, seconds, saved: false, text })
            }
            Request::SaveStage(finish) => {
                let id = finish.player.id;
                // Full runs come first.
                let has_room = self.finishes.capacity() > MAX_WAITING_FINISHES / 2;
                (!has_room || self.finishes.try_send(finish).is_err()).then(|| {
                    GameCommand::Notify(
                        id,
                        "Your stage time was NOT saved: too many finishes are waiting for the database."
                            .into(),
                    )
                })
            }
            Request::Bests(requester) => {
                let is_missed = self.look_ups.try_send(LookUp::Bests(requester)).is_err();
                self.has_missed_bests.fetch_or(is_missed, Ordering::Relaxed);
                None
            }
            Request::Records(requester, query) => {
                send_or_refuse(&self.look_ups, requester.id, LookUp::Records(requester, query))
            }
            Request::Admin(requester, invocation) => {
                let queue = &self.jobs[invocation.spec.queue() as usize];
                send_or_refuse(queue, requester.id, Job::Admin(requester, invocation))
            }
            Request::Map(names) => self.jobs[Queue::Slow as usize]
                .try_send(Job::Map(names))
                .is_err()
                .then_some(GameCommand::StayOnMap),
        }
    }
}

fn send_or_refuse<T>(queue: &Sender<T>, from: ClientId, work: T) -> Option<GameCommand> {
    queue.try_send(work).is_err().then(|| GameCommand::Notify(from, "The server is busy: try again.".into()))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use surfd_movement::Rules;
    use surfd_protocol::SecretKey;

    use super::*;
    use crate::commands::Caller;
    use crate::game::{Game, Settings};
    use crate::room::{ConnectionInfo, HostedMap};

    #[test]
    fn a_kick_does_not_queue_behind_changes_of_map_or_the_database() {
        let map = Arc::new(HostedMap::new(&surfd_maps::open(surfd_maps::DEFAULT_MAP).unwrap()));
        let mut game = Game::new(map.clone(), Settings::new("surf", Rules::preset("surf").unwrap(), 1));
        let id = game.connect(Duration::ZERO, ConnectionInfo::default()).unwrap();
        let (key, name, mode) = (SecretKey::from_bytes([1; 32]).public(), "boss".into(), "surf".into());
        let admin = Requester {
            id,
            key,
            name,
            bot: false,
            mode,
            style: surfd_movement::StyleName::NORMAL,
            map,
            position: None,
            rights: Default::default(),
        };
        let (sink, mut queues) = RequestSink::new(Monitor::default());
        let send =
            |line| sink.try_send(Request::Admin(admin.clone(), Caller::CONSOLE.resolve(line).unwrap()));

        assert!((0..MAX_JOBS).all(|_| send("map kz_intro").is_none() && send("ban bob").is_none()));
        assert!(matches!(send("reload"), Some(GameCommand::Notify(told, _)) if told == id));
        assert!(send("kick ann").is_none());
        assert!(
            matches!(queues.jobs[Queue::Room as usize].try_recv(), Ok(Job::Admin(_, first)) if first.spec.name == "kick")
        );
    }
}
