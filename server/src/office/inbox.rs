//! The queues from the room to the office. Each kind of work has its own, so that none waits on another.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use surfd_records::StoreError;
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::Office;
use super::admin::Admin;
use super::backlog::{Backlog, MAX_WAITING};
use super::saving::NOT_SAVED;
use crate::room::{Asker, ClientId, Finish, MAX_PLAYERS, Question, Reply, Request, Room};

/// Room for every player's best runs to be looked up twice over, as two quick changes of map would ask.
const MAX_LOOK_UPS: usize = 2 * MAX_PLAYERS;
const MAX_ERRANDS: usize = 64;

enum LookUp {
    Bests(Asker),
    Answer(Asker, Question),
}

enum Errand {
    Admin(Asker, String),
    Map(Vec<String>),
}

pub(super) struct Inbox {
    office: Arc<Office>,
    finishes: Sender<Box<Finish>>,
    look_ups: Sender<LookUp>,
    errands: Sender<Errand>,
}

/// The office's ends.
pub(super) struct Queues {
    pub backlog: Backlog,
    look_ups: Receiver<LookUp>,
    errands: Receiver<Errand>,
}

impl Inbox {
    pub(super) fn new(office: Arc<Office>) -> Result<(Self, Queues), StoreError> {
        let (finishes, finishes_out) = mpsc::channel(MAX_WAITING);
        let (look_ups, look_ups_out) = mpsc::channel(MAX_LOOK_UPS);
        let (errands, errands_out) = mpsc::channel(MAX_ERRANDS);
        let backlog = Backlog::open(&office.data, finishes_out, office.monitor.clone())?;
        let queues = Queues { backlog, look_ups: look_ups_out, errands: errands_out };
        Ok((Self { office, finishes, look_ups, errands }, queues))
    }

    pub(super) fn open(office: Arc<Office>) -> Result<(Self, impl Future<Output = ()>), StoreError> {
        let (inbox, Queues { backlog, look_ups, errands }) = Self::new(office.clone())?;
        let work = async move {
            tokio::spawn(office.clone().serve_look_ups(look_ups));
            tokio::spawn(office.clone().run_errands(errands));
            tokio::spawn(office.clone().keep_room_informed());
            office.save_all(backlog, &office.store).await;
        };
        Ok((inbox, work))
    }

    /// Never waits. Whoever's request does not fit is told.
    pub fn deliver(&self, request: Request, room: &mut Room) {
        match request {
            Request::Save(finish) => {
                let (key, seconds) = (finish.player.key, finish.seconds());
                if self.finishes.try_send(finish).is_err() {
                    self.office.monitor.count_storage(|storage| storage.lost += 1);
                    let text = format!("{NOT_SAVED}: too many finishes are waiting for the database.");
                    room.report_stored(key, seconds, false, &text);
                }
            }
            Request::Bests(asker) => {
                let is_missed = self.look_ups.try_send(LookUp::Bests(asker)).is_err();
                self.office.has_missed_bests.fetch_or(is_missed, Ordering::Relaxed);
            }
            Request::Answer(asker, question) => {
                send_or_apologise(room, asker.id, &self.look_ups, LookUp::Answer(asker, question))
            }
            Request::Admin(asker, line) => {
                send_or_apologise(room, asker.id, &self.errands, Errand::Admin(asker, line))
            }
            Request::Map(names) => {
                if self.errands.try_send(Errand::Map(names)).is_err() {
                    room.stay_on_map(room.next_tick());
                }
            }
        }
    }
}

fn send_or_apologise<T>(room: &mut Room, id: ClientId, queue: &Sender<T>, work: T) {
    if queue.try_send(work).is_err() {
        room.notify(id, "The server is busy: try again.");
    }
}

impl Office {
    async fn serve_look_ups(self: Arc<Self>, mut queue: Receiver<LookUp>) {
        while let Some(look_up) = queue.recv().await {
            match look_up {
                LookUp::Bests(asker) => self.look_up_bests(asker).await,
                LookUp::Answer(asker, question) => {
                    self.reply(asker.id, self.answer(&asker, question).await).await
                }
            }
        }
    }

    async fn run_errands(self: Arc<Self>, mut queue: Receiver<Errand>) {
        while let Some(errand) = queue.recv().await {
            match errand {
                Errand::Admin(asker, line) => {
                    self.reply(asker.id, self.administer(&Admin::Player(asker), &line).await).await
                }
                Errand::Map(names) => self.go_to_first_of(names).await,
            }
        }
    }

    async fn reply(&self, id: ClientId, reply: Reply) {
        let (Ok(text) | Err(text)) = reply;
        self.room.post(move |room, _| room.notify(id, &text)).await;
    }
}
