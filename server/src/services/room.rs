//! One room's share of the services, and the tasks that serve its requests.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glam::Vec3;
use surfd_protocol::PlayerKey;
use surfd_records::StoreError;
use tokio::sync::mpsc::Receiver;
use tokio::sync::{Mutex, Notify, Semaphore};
use tokio::task::JoinHandle;

use super::links::KnownLinks;
use super::news::News;
use super::save_queue::SaveQueue;
use super::{Admin, MapSource, Services};
use crate::Monitor;
use crate::channels::{Job, LookUp, RequestQueues, RoomChannels, RoomHandle};
use crate::commands::Reply;
use crate::game::GameCommand;
use crate::room::ClientId;

/// Past this they wait in their queue.
const MAX_LOOK_UPS_UNDER_WAY: usize = 256;

pub struct RoomServices {
    pub(super) shared: Arc<Services>,
    pub(super) maps: Arc<dyn MapSource>,
    pub(super) room: RoomHandle,
    pub(super) monitor: Monitor,
    /// Held from opening a map to handing it over, so that changes happen in the order asked.
    pub(super) map_lock: Mutex<()>,
    /// Held from reading the bans to handing them over. They follow these links.
    pub(super) sanctions_lock: Mutex<KnownLinks>,
    /// The first corners of the zones that admins are marking.
    pub(super) corners: Mutex<BTreeMap<PlayerKey, Vec3>>,
    pub(super) news: News,
    pub(super) room_is_stale: Notify,
    /// The last finish that waited has been stored.
    pub(super) has_caught_up: Notify,
    pub(super) has_missed_bests: Arc<AtomicBool>,
}

impl RoomServices {
    pub(crate) fn new(shared: Arc<Services>, channels: &RoomChannels, maps: Arc<dyn MapSource>) -> Self {
        Self {
            shared,
            maps,
            room: channels.handle.clone(),
            monitor: channels.monitor.clone(),
            map_lock: Mutex::default(),
            sanctions_lock: Mutex::default(),
            corners: Mutex::default(),
            news: News::default(),
            room_is_stale: Notify::new(),
            has_caught_up: Notify::new(),
            has_missed_bests: channels.requests.has_missed_bests.clone(),
        }
    }

    /// Takes on a room's requests. Run the future on another thread than the room's: it ends once the room has
    /// stopped and its last finish is stored.
    pub async fn open(
        shared: Arc<Services>,
        channels: RoomChannels,
        maps: Arc<dyn MapSource>,
    ) -> Result<(Arc<Self>, impl Future<Output = ()> + use<>), StoreError> {
        let _ = shared.maps_to_watch.source.set(maps.clone());
        let services = Arc::new(Self::new(shared, &channels, maps));
        // Now, so that bans hold from the first tick.
        match services.refresh_sanctions().await {
            Err(error @ (StoreError::Away(_) | StoreError::Locked)) => {
                tracing::warn!("{error}; starting without records and bans until it is back")
            }
            outcome => outcome?,
        }
        let RequestQueues { finishes, look_ups, jobs, .. } = channels.requests;
        let save_queue = SaveQueue::open(&services.shared, finishes, channels.monitor).await;
        let this = services.clone();
        let work = async move {
            tokio::spawn(this.clone().serve_look_ups(look_ups));
            for queue in jobs {
                tokio::spawn(this.clone().run_jobs(queue));
            }
            tokio::spawn(this.clone().keep_room_informed());
            tokio::spawn(this.clone().keep_records());
            tokio::spawn(this.clone().watch_files());
            tokio::spawn(this.clone().publish_records());
            this.save_all(save_queue, &this.shared.store).await;
        };
        Ok((services, work))
    }

    pub fn shared(&self) -> &Arc<Services> {
        &self.shared
    }

    /// Each player's answers keep their order, and so do the look-ups of bests. None waits for another's.
    async fn serve_look_ups(self: Arc<Self>, mut queue: Receiver<LookUp>) {
        let places = Arc::new(Semaphore::new(MAX_LOOK_UPS_UNDER_WAY));
        let mut latest = BTreeMap::<Option<ClientId>, JoinHandle<()>>::new();
        while let Some(look_up) = queue.recv().await
            && let Ok(place) = places.clone().acquire_owned().await
        {
            let asker = if let LookUp::Records(requester, _) = &look_up { Some(requester.id) } else { None };
            latest.retain(|_, task| !task.is_finished());
            let (this, earlier) = (self.clone(), latest.remove(&asker));
            let task = async move {
                if let Some(earlier) = earlier {
                    let _ = earlier.await;
                }
                match look_up {
                    LookUp::Bests(requester) => this.look_up_bests(requester).await,
                    LookUp::Records(requester, query) => {
                        this.reply(requester.id, this.answer(&requester, query).await).await
                    }
                }
                drop(place);
            };
            latest.insert(asker, tokio::spawn(task));
        }
    }

    async fn run_jobs(self: Arc<Self>, mut queue: Receiver<Job>) {
        while let Some(job) = queue.recv().await {
            match job {
                Job::Admin(requester, invocation) => {
                    self.reply(requester.id, self.invoke(&Admin::Player(requester), &invocation).await).await
                }
                Job::Map(names) => self.go_to_first_of(names).await,
            }
        }
    }

    async fn reply(&self, id: ClientId, reply: Reply) {
        let (Ok(text) | Err(text)) = reply;
        self.room.send(GameCommand::Notify(id, text)).await;
    }
}
