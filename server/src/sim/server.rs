//! The services of one server, from its start to its end.

use std::path::Path;
use std::sync::{Arc, Mutex};

use surfd_maps::Map;
use surfd_records::{Finish, Saved, Spool, Store, StoreError};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use crate::Monitor;
use crate::channels::ServiceChannels;
use crate::game::Settings;
use crate::services::{Destination, MapSource, RoomServices, SaveQueue, Services};

pub type Write = (Finish, oneshot::Sender<Result<Saved, StoreError>>);

impl Destination for mpsc::UnboundedSender<Write> {
    async fn save(&self, finish: &Finish) -> Result<Saved, StoreError> {
        let (reply, outcome) = oneshot::channel();
        let _ = self.send((finish.clone(), reply));
        outcome.await.unwrap_or(Err(StoreError::Locked))
    }
}

pub struct Server {
    /// `None` once the room has stopped.
    pub channels: Option<ServiceChannels>,
    pub services: Arc<RoomServices>,
    pub store: Store,
    pub spool: Arc<Mutex<Spool>>,
    pub monitor: Monitor,
    pub writes: mpsc::UnboundedReceiver<Write>,
    pub saving: JoinHandle<()>,
    /// Runs the saving, on a paused clock.
    pub paused: Runtime,
}

impl Server {
    pub fn start(data: &Path, real: &Runtime) -> Self {
        let paused = Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
        let (store, monitor) = (real.block_on(Store::open(data)).unwrap(), Monitor::default());
        let (mut channels, (to_disk, writes)) =
            (ServiceChannels::new(monitor.clone()), mpsc::unbounded_channel());
        let (room, shared) = (channels.connect(), Services::new(data, store.clone()));
        let services = Arc::new(RoomServices::new(shared, &room, Arc::new(NoMaps)));
        let queue = paused.block_on(SaveQueue::open(&services, room.requests.finishes));
        let (saver, spool) = (services.clone(), queue.spool.clone());
        let saving = paused.spawn(async move { saver.save_all(queue, &to_disk).await });
        Self { channels: Some(channels), services, store, spool, monitor, writes, saving, paused }
    }
}

struct NoMaps;

impl MapSource for NoMaps {
    fn map_names(&self) -> Result<Vec<String>, String> {
        Ok(Vec::new())
    }

    fn open(&self, name: &str) -> Result<Map, String> {
        Err(format!("there is no map {name}"))
    }

    fn settings(&self, map: &Map) -> Result<Settings, String> {
        Err(format!("there are no settings for {}", map.name))
    }

    fn reload(&self, name: &str) -> Result<(Map, Vec<String>), String> {
        self.open(name).map(|map| (map, Vec::new()))
    }
}
