//! Storing finishes, in order, and telling each player only what is true of the disk.

use std::sync::atomic::Ordering;
use std::time::Duration;

use surfd_records::{Finish, Placing, Saved, Store, StoreError};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout};

use super::RoomServices;
use super::save_queue::SaveQueue;
use crate::channels::NOT_SAVED;
use crate::game::{GameCommand, StaleBests, category_name, clock_time, track_name};

/// Also how long a save may take before those that wait go to disk.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// How long a server that has stopped goes on saving.
const LAST_CHANCE: Duration = Duration::from_secs(8);
/// Tries at a finish that the database objects to, before it is set aside so that the others can pass.
const MAX_FAILURES: u32 = 4;

/// Where finishes are written: the store, or in the fault simulation a bad disk in front of it.
pub(crate) trait Destination: Sync {
    fn save(&self, finish: &Finish) -> impl Future<Output = Result<Saved, StoreError>> + Send;
}

impl Destination for Store {
    async fn save(&self, finish: &Finish) -> Result<Saved, StoreError> {
        Store::save(self, finish).await
    }
}

impl RoomServices {
    /// Returns once the room has stopped, and what is left is in the database or the data folder.
    pub(crate) async fn save_all(&self, mut queue: SaveQueue, to: &impl Destination) {
        let (mut stopped_at, mut is_failing, mut failures) = (None, false, 0);
        let mut is_too_late = |queue: &SaveQueue| {
            queue.has_room_stopped()
                && (self.shared.is_in_a_hurry.load(Ordering::Relaxed)
                    || stopped_at.get_or_insert_with(Instant::now).elapsed() > LAST_CHANCE)
        };
        while let Some(finish) = self.next_to_save(&mut queue).await
            && !is_too_late(&queue)
            && let Some(outcome) = self.try_saving(&finish, to, &mut queue, &mut is_too_late).await
        {
            let must_wait = match &outcome {
                Ok(_) | Err(StoreError::Unproved(_) | StoreError::Invalid(_)) => false,
                Err(error) if error.is_transient() || matches!(error, StoreError::Full) => true,
                Err(_) => {
                    failures += 1;
                    failures < MAX_FAILURES && !queue.is_retrying()
                }
            };
            let was_failing = std::mem::replace(&mut is_failing, must_wait);
            self.monitor.count_storage(|storage| storage.is_save_failing = must_wait);
            match outcome {
                Err(error) if must_wait => {
                    if !was_failing {
                        tracing::warn!("{error}; finishes wait until that is over");
                    }
                    self.wait_to_retry(&mut queue).await;
                    continue;
                }
                // Its player has been told already.
                Err(error) if queue.is_retrying() => {
                    tracing::warn!(name = finish.name, %error, "a finish that was set aside still cannot be saved");
                    queue.settle(false).await;
                }
                outcome => {
                    queue.settle(outcome.is_ok()).await;
                    self.report(finish, outcome).await;
                }
            }
            failures = 0;
            if queue.is_empty() {
                self.shared.has_caught_up.notify_one();
            }
        }
        for finish in queue.abandon().await {
            self.report(finish, Err(StoreError::Away("the server has stopped".into()))).await;
        }
    }

    async fn next_to_save(&self, queue: &mut SaveQueue) -> Option<Finish> {
        loop {
            let (key, seconds) = match queue.oldest().await? {
                Ok(finish) => return Some(finish),
                Err(claim) => claim,
            };
            self.monitor.count_storage(|storage| storage.lost += 1);
            let text = format!("{NOT_SAVED} by this server: its file was taken from the data folder.");
            self.room.send(GameCommand::Stored { key, seconds, saved: false, text }).await;
        }
    }

    /// Gives `None` if it was broken off, as too late.
    async fn try_saving(
        &self,
        finish: &Finish,
        to: &impl Destination,
        queue: &mut SaveQueue,
        mut is_too_late: impl FnMut(&SaveQueue) -> bool,
    ) -> Option<Result<Saved, StoreError>> {
        let (started, done, break_off) = (Instant::now(), Notify::new(), Notify::new());
        let saving = async {
            let outcome = tokio::select! {
                biased;
                outcome = to.save(finish) => Some(outcome),
                () = break_off.notified() => None,
            };
            done.notify_one();
            outcome
        };
        // A database that hangs gives no error for a long while.
        let watching = async {
            while timeout(RETRY_INTERVAL, done.notified()).await.is_err() {
                queue.spill().await;
                if is_too_late(queue) {
                    break_off.notify_one();
                }
            }
        };
        let (outcome, ()) = tokio::join!(saving, watching);
        self.monitor.count_storage(|storage| storage.time_saving += started.elapsed());
        outcome
    }

    async fn wait_to_retry(&self, queue: &mut SaveQueue) {
        self.monitor.count_storage(|storage| storage.retries += 1);
        queue.spill().await;
        let text =
            "Your time is not saved yet: the database cannot take it just now. You will be told when it is.";
        self.room.send(GameCommand::NotifyKeys(queue.take_unnotified(), text.into())).await;
        sleep(RETRY_INTERVAL).await;
    }

    async fn report(&self, finish: Finish, outcome: Result<Saved, StoreError>) {
        if let Some(stage) = finish.replay.stage() {
            return self.report_stage(&finish, stage, outcome).await;
        }
        let label = &finish.replay.header.label;
        let (key, seconds) = (finish.key, label.outcome.seconds);
        let saved = match outcome {
            Ok(saved) => saved,
            Err(error) => {
                tracing::error!(name = finish.name, %key, map = label.map, seconds, %error, "a finish was not saved");
                self.monitor.count_storage(|storage| storage.lost += 1);
                let cause = match error {
                    StoreError::Unproved(_) => {
                        "its recording does not give the same time, which is a fault in surfd"
                    }
                    _ => "the server's database would not take it",
                };
                let text = format!("{NOT_SAVED}: {cause}.");
                return self.room.send(GameCommand::Stored { key, seconds, saved: false, text }).await;
            }
        };
        self.monitor.count_storage(|storage| storage.saved += 1);
        self.news.add(&saved);
        // On a map without teleports the two boards are the same, and one line is enough.
        let pro = saved.pro.filter(|pro| *pro != saved.overall);
        let lines = [("", saved.overall)].into_iter().chain(pro.map(|pro| ("Without teleports: ", pro)));
        let lines: Vec<String> =
            lines.map(|(board, placing)| format!("{board}{}", describe(&placing, seconds))).collect();
        let text = format!("Saved. {}", lines.join("\n"));
        let kind =
            if saved.overall.is_record { Some("") } else { pro.filter(|pro| pro.is_record).map(|_| "pro ") };
        let announcement = kind.filter(|_| !finish.bot).map(|kind| {
            let (track, time) = (track_name(label.outcome.track), clock_time(seconds));
            format!(
                "{} set the {kind}record on {track} in mode {}: {time}.",
                finish.name,
                category_of(&finish)
            )
        });
        self.room.send(GameCommand::Stored { key, seconds, saved: true, text }).await;
        if let Some(text) = announcement {
            self.room.send(GameCommand::AnnounceOnMap { map: label.map.clone(), text }).await;
        }
        if saved.overall.is_best {
            self.room.send(GameCommand::RefreshBests(StaleBests::Player(key))).await;
        }
        if saved.overall.is_record {
            self.room_is_stale.notify_one();
            let others = self.shared.rooms().into_iter().filter(|room| room.monitor.read().map == label.map);
            others.for_each(|room| room.room_is_stale.notify_one());
        }
    }

    async fn report_stage(&self, finish: &Finish, stage: u8, outcome: Result<Saved, StoreError>) {
        let label = &finish.replay.header.label;
        let (seconds, time) = (label.outcome.seconds, clock_time(label.outcome.seconds));
        let tell = |text| self.room.send(GameCommand::NotifyKeys([finish.key].into(), text));
        let placing = match outcome {
            Ok(saved) => {
                self.news.add(&saved);
                saved.overall
            }
            Err(error) => {
                tracing::error!(name = finish.name, map = label.map, stage, seconds, %error, "a stage's time was not saved");
                return tell(format!("Your time on stage {stage} was NOT saved.")).await;
            }
        };
        if placing.is_best {
            tell(format!("Stage {stage} in {time}. {}", describe(&placing, seconds))).await;
        }
        // Or a new server would tell everyone of each stage of its first run.
        if placing.is_record && placing.previous_record.is_some() && !finish.bot {
            let (track, category) = (track_name(label.outcome.track), category_of(finish));
            let text = format!(
                "{} set the record on stage {stage} of {track} in mode {category}: {time}.",
                finish.name
            );
            self.room.send(GameCommand::AnnounceOnMap { map: label.map.clone(), text }).await;
        }
    }
}

fn category_of(finish: &Finish) -> String {
    category_name(&finish.replay.header.label.mode, finish.replay.header.rules.style.name.as_str())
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
