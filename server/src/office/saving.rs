//! Storing finishes, in order, and telling each player only what is true of the disk.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use surfd_protocol::quic::random_bytes;
use surfd_records::{Placing, Saved, StoreError};
use tokio::sync::mpsc::Receiver;
use tokio::time::{Instant, sleep};

use super::{Office, time_of_day};
use crate::room::{Asker, Finish, clock_time, track_name};

/// Finishes that may wait on the way to the office, and as many again in it.
pub(super) const MAX_WAITING: usize = 2048;
pub(super) const NOT_SAVED: &str = "Your time was NOT saved";
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// How long a stopping server waits for a database that is locked or away.
const LAST_CHANCE: Duration = Duration::from_secs(8);

struct Waiting {
    player: Asker,
    finish: surfd_records::Finish,
    was_told_to_wait: bool,
}

impl From<Box<Finish>> for Waiting {
    fn from(finish: Box<Finish>) -> Self {
        let Finish { player, replay, .. } = *finish;
        let finish = surfd_records::Finish {
            // A save whose answer was lost is tried again, and this keeps it from being stored twice.
            run: u128::from_le_bytes(random_bytes()),
            key: player.key,
            name: player.name.clone(),
            bot: player.bot,
            finished_at: time_of_day(),
            replay: Arc::new(replay),
            baked: player.map.baked.clone(),
            world: player.map.world.clone(),
        };
        Self { player, finish, was_told_to_wait: false }
    }
}

impl Office {
    /// Returns once the room has stopped and nothing is left.
    pub(super) async fn save_all(&self, mut finishes: Receiver<Box<Finish>>) {
        let (mut queue, mut give_up_at) = (VecDeque::<Waiting>::new(), None);
        loop {
            if queue.is_empty() {
                queue.extend(finishes.recv().await.map(Waiting::from));
            }
            let room_left = MAX_WAITING - queue.len();
            queue.extend(std::iter::from_fn(|| finishes.try_recv().ok()).take(room_left).map(Waiting::from));
            self.monitor.count_storage(|storage| storage.waiting = (queue.len() + finishes.len()) as u64);
            let Some(next) = queue.pop_front() else { break };
            let is_too_late = finishes.is_closed()
                && Instant::now() > *give_up_at.get_or_insert(Instant::now() + LAST_CHANCE);
            let started = Instant::now();
            let outcome =
                if is_too_late { Err(StoreError::Locked) } else { self.store.save(&next.finish).await };
            self.monitor.count_storage(|storage| storage.time_saving += started.elapsed());
            match outcome {
                Err(error) if error.is_transient() && !is_too_late => {
                    queue.push_front(next);
                    self.ask_for_patience(&mut queue, &error).await;
                }
                outcome => {
                    give_up_at = give_up_at.filter(|_| outcome.is_err());
                    self.monitor.count_storage(|storage| storage.waiting -= 1);
                    self.report(next, outcome).await;
                }
            }
        }
        self.store.close().await;
    }

    async fn ask_for_patience(&self, queue: &mut VecDeque<Waiting>, error: &StoreError) {
        self.monitor.count_storage(|storage| storage.retries += 1);
        if !queue[0].was_told_to_wait {
            tracing::warn!("{error}; finishes wait until it is back");
        }
        let untold = queue.iter_mut().filter_map(|waiting| {
            (!std::mem::replace(&mut waiting.was_told_to_wait, true)).then_some(waiting.player.id)
        });
        let players: Vec<_> = untold.collect();
        let text = "Your time is not saved yet: the database is busy. You will be told when it is.";
        self.room.post(move |room, _| players.into_iter().for_each(|id| room.notify(id, text))).await;
        sleep(RETRY_INTERVAL).await;
    }

    async fn report(&self, Waiting { player, finish, .. }: Waiting, outcome: Result<Saved, StoreError>) {
        let label = &finish.replay.header.label;
        let (key, seconds) = (player.key, label.outcome.seconds);
        let saved = match outcome {
            Ok(saved) => saved,
            Err(error) => {
                tracing::error!(name = player.name, %key, map = label.map, seconds, %error, "a finish was not saved");
                self.monitor.count_storage(|storage| storage.lost += 1);
                let cause = match error {
                    StoreError::Full => "the server's database is full",
                    StoreError::Unproved(_) => {
                        "its recording does not give the same time, which is a fault in surfd"
                    }
                    _ => "the server's database failed",
                };
                let text = format!("{NOT_SAVED}: {cause}.");
                return self.room.post(move |room, _| room.report_stored(key, seconds, false, &text)).await;
            }
        };
        self.monitor.count_storage(|storage| storage.saved += 1);
        // On a map without teleports the two boards are the same, and one line is enough.
        let pro = saved.pro.filter(|pro| *pro != saved.overall);
        let lines = [("", saved.overall)].into_iter().chain(pro.map(|pro| ("Without teleports: ", pro)));
        let lines: Vec<String> =
            lines.map(|(board, placing)| format!("{board}{}", describe(&placing, seconds))).collect();
        let text = format!("Saved. {}", lines.join("\n"));
        let kind =
            if saved.overall.is_record { Some("") } else { pro.filter(|pro| pro.is_record).map(|_| "pro ") };
        let news = kind.filter(|_| !player.bot).map(|kind| {
            let (track, time) = (track_name(label.outcome.track), clock_time(seconds));
            format!("{} set the {kind}record on {track} in mode {}: {time}.", player.name, player.mode)
        });
        let tell = move |room: &mut crate::room::Room, _| {
            room.report_stored(key, seconds, true, &text);
            news.inspect(|news| room.announce(news));
        };
        self.room.post(tell).await;
        if saved.overall.is_best {
            self.look_up_bests(player).await;
        }
        if saved.overall.is_record && label.outcome.track == 0 {
            self.ghost_is_stale.notify_one();
        }
    }
}

fn describe(placing: &Placing, seconds: f64) -> String {
    let Placing { rank, size, .. } = placing;
    match placing.previous_best {
        Some(best) if placing.is_best => {
            format!("A personal best by {:.3} s: rank {rank} of {size}.", best - seconds)
        }
        Some(best) => format!("{:.3} s behind your best, which has rank {rank} of {size}.", seconds - best),
        None => format!("Your first time here: rank {rank} of {size}."),
    }
}
