//! The queues from the room to the office. Each kind of work has its own, so that none waits on another.

use std::sync::Arc;

use tokio::sync::mpsc::{self, Receiver, Sender};

use super::Office;
use super::admin::Admin;
use super::saving::{MAX_WAITING, NOT_SAVED};
use crate::room::{Finish, MAX_PLAYERS, Request, Room};

/// Room for every player's best runs to be looked up twice over, as two quick changes of map would ask.
const MAX_QUESTIONS: usize = 2 * MAX_PLAYERS;
const MAX_ERRANDS: usize = 64;

pub(crate) struct Inbox {
    office: Arc<Office>,
    finishes: Sender<Box<Finish>>,
    questions: Sender<Request>,
    errands: Sender<Request>,
}

impl Inbox {
    pub(super) fn open(office: Arc<Office>) -> (Self, impl Future<Output = ()>) {
        let (finishes, finishes_out) = mpsc::channel(MAX_WAITING);
        let (questions, questions_out) = mpsc::channel(MAX_QUESTIONS);
        let (errands, errands_out) = mpsc::channel(MAX_ERRANDS);
        let inbox = Self { office: office.clone(), finishes, questions, errands };
        let work = async move {
            tokio::spawn(office.clone().serve(questions_out));
            tokio::spawn(office.clone().serve(errands_out));
            tokio::spawn(office.clone().keep_room_informed());
            office.save_all(finishes_out).await;
        };
        (inbox, work)
    }

    /// Never waits. Whoever's request does not fit is told.
    pub fn deliver(&self, request: Request, room: &mut Room) {
        let refused = match request {
            Request::Save(finish) => {
                self.finishes.try_send(finish).map_err(|full| Request::Save(full.into_inner()))
            }
            Request::Bests(_) | Request::Answer(..) => {
                self.questions.try_send(request).map_err(|full| full.into_inner())
            }
            _ => self.errands.try_send(request).map_err(|full| full.into_inner()),
        };
        match refused {
            Ok(()) | Err(Request::Bests(_)) => {}
            Err(Request::Save(finish)) => {
                self.office.monitor.count_storage(|storage| storage.lost += 1);
                let text = format!("{NOT_SAVED}: too many finishes are waiting for the database.");
                room.report_stored(finish.player.key, finish.seconds, false, &text);
            }
            Err(Request::Answer(asker, _) | Request::Admin(asker, _)) => {
                room.notify(asker.id, "The server is busy: try again.")
            }
            Err(Request::Map(_)) => room.stay_on_map(room.next_tick()),
        }
    }
}

impl Office {
    async fn serve(self: Arc<Self>, mut requests: Receiver<Request>) {
        while let Some(request) = requests.recv().await {
            let (id, reply) = match request {
                Request::Answer(asker, question) => (asker.id, self.answer(&asker, question).await),
                Request::Admin(asker, line) => {
                    (asker.id, self.administer(&Admin::Player(asker), &line).await)
                }
                Request::Bests(asker) => {
                    self.look_up_bests(asker).await;
                    continue;
                }
                Request::Map(names) => {
                    self.go_to_first_of(names).await;
                    continue;
                }
                Request::Save(_) => continue,
            };
            let (Ok(text) | Err(text)) = reply;
            self.room.post(move |room, _| room.notify(id, &text)).await;
        }
    }
}
