//! One room's share of the services, and the tasks that serve its requests.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, PoisonError};

use glam::Vec3;
use surfd_protocol::PlayerKey;
use surfd_protocol::quic::Fingerprint;
use surfd_records::StoreError;
use tokio::sync::mpsc::Receiver;
use tokio::sync::{Mutex, Notify, Semaphore};
use tokio::task::{JoinHandle, JoinSet};
use tracing::Instrument;

use super::links::KnownLinks;
use super::news::News;
use super::save_queue::SaveQueue;
use super::{Admin, MapSource, Services};
use crate::channels::{Job, LookUp, RequestQueues, RoomChannels, RoomHandle};
use crate::commands::Reply;
use crate::game::GameCommand;
use crate::room::ClientId;
use crate::{BrowserCertificates, Monitor};

/// Past this they wait in their queue.
const MAX_LOOK_UPS_UNDER_WAY: usize = 256;

/// How players reach a room.
pub(super) struct Entrance {
    pub name: String,
    /// The player who opened it, if it is a practice room.
    pub owner: Option<PlayerKey>,
    pub port: u16,
    pub public_address: Option<String>,
    pub fingerprint: Fingerprint,
    pub certificates: BrowserCertificates,
}

pub struct RoomServices {
    pub(super) shared: Arc<Services>,
    pub(super) entrance: Entrance,
    pub(super) spool_number: u32,
    /// Stops this room alone.
    pub(super) close: Notify,
    pub(crate) maps: Arc<dyn MapSource>,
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
    pub(super) has_missed_bests: Arc<AtomicBool>,
}

impl RoomServices {
    /// A server's only room, on no socket.
    pub(crate) fn new(shared: Arc<Services>, channels: &RoomChannels, maps: Arc<dyn MapSource>) -> Self {
        let entrance = Entrance {
            name: "main".into(),
            owner: None,
            port: 0,
            public_address: None,
            fingerprint: Fingerprint::of(&[]),
            certificates: BrowserCertificates::default(),
        };
        Self {
            entrance,
            spool_number: shared.folder.number,
            close: Notify::new(),
            shared,
            maps,
            room: channels.handle.clone(),
            monitor: channels.monitor.clone(),
            map_lock: Mutex::default(),
            sanctions_lock: Mutex::default(),
            corners: Mutex::default(),
            news: News::default(),
            room_is_stale: Notify::new(),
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
        let Self { entrance, spool_number, .. } = Self::new(shared.clone(), &channels, maps.clone());
        Self::open_at(shared, channels, maps, entrance, spool_number).await
    }

    pub(super) async fn open_at(
        shared: Arc<Services>,
        channels: RoomChannels,
        maps: Arc<dyn MapSource>,
        entrance: Entrance,
        spool_number: u32,
    ) -> Result<(Arc<Self>, impl Future<Output = ()> + use<>), StoreError> {
        let services = Arc::new(Self { entrance, spool_number, ..Self::new(shared, &channels, maps) });
        // Now, so that bans hold from the first tick.
        match services.refresh_sanctions().await {
            Err(error @ (StoreError::Away(_) | StoreError::Locked)) => {
                tracing::warn!("{error}; starting without records and bans until it is back")
            }
            outcome => outcome?,
        }
        let RequestQueues { finishes, look_ups, jobs, .. } = channels.requests;
        let save_queue = SaveQueue::open(&services, finishes).await;
        services.shared.rooms.lock().unwrap_or_else(PoisonError::into_inner).push(services.clone());
        let this = services.clone();
        let work = async move {
            // These end with their queues, and the loops when they are dropped.
            tokio::spawn(this.clone().serve_look_ups(look_ups).in_current_span());
            for queue in jobs {
                tokio::spawn(this.clone().run_jobs(queue).in_current_span());
            }
            let mut loops = JoinSet::new();
            loops.spawn(this.clone().keep_room_informed().in_current_span());
            loops.spawn(this.clone().keep_records().in_current_span());
            loops.spawn(this.clone().publish_records().in_current_span());
            if this.is_first() {
                loops.spawn(this.clone().watch_files());
            }
            this.save_all(save_queue, &this.shared.store).await;
        };
        Ok((services, work))
    }

    pub fn name(&self) -> &str {
        &self.entrance.name
    }

    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    pub(crate) fn is_for_practice(&self) -> bool {
        self.entrance.owner.is_some()
    }

    /// The first room also does the work that is the whole server's.
    pub(super) fn is_first(&self) -> bool {
        self.spool_number == self.shared.folder.number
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
            latest.insert(asker, tokio::spawn(task.in_current_span()));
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
