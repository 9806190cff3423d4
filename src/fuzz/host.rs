//! A room's services on a real database, without sockets or a tick loop.

use std::cell::RefCell;
use std::future::poll_fn;
use std::path::PathBuf;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use surfd_maps::Map;
use surfd_records::Store;
use surfd_server::game::{Game, Settings};
use surfd_server::http::{Router, Site};
use surfd_server::services::{MapSource, RoomServices, Services};
use surfd_server::{Monitor, ServiceChannels};
use tokio::runtime::{Builder, Runtime};

use super::packets::room_settings;
use super::{course, saved};

// Opening a database takes far longer than an input does, so inputs share one.
thread_local!(pub static HOST: Host = Host::new());

pub struct Host {
    pub data: PathBuf,
    pub store: Store,
    pub room: Arc<RoomServices>,
    pub site: Router,
    pub runtime: Runtime,
    channels: RefCell<ServiceChannels>,
}

impl Host {
    fn new() -> Self {
        let data = saved("host/empty", &[]).with_file_name("data");
        let runtime = Builder::new_current_thread().enable_time().build().unwrap();
        let store = runtime.block_on(Store::open(&data)).unwrap();
        let mut channels = ServiceChannels::new(Monitor::default());
        let opening =
            RoomServices::open(Services::new(&data, store.clone()), channels.connect(), Arc::new(OneMap));
        let (room, _) = runtime.block_on(opening).unwrap();
        let site = Site::new(room.clone());
        Self { data, store, room, site: site.into_router(), runtime, channels: channels.into() }
    }

    /// Runs `work` to its end, while `game` answers whatever it asks of the room.
    pub fn run_with<T>(&self, game: &mut Game, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        self.runtime.block_on(poll_fn(|context| {
            let progress = work.as_mut().poll(context);
            self.channels.borrow_mut().receive(Duration::ZERO, game);
            progress
        }))
    }
}

struct OneMap;

impl MapSource for OneMap {
    fn map_names(&self) -> Result<Vec<String>, String> {
        Ok(vec![course::MAP.name.clone()])
    }

    fn open(&self, name: &str) -> Result<Map, String> {
        (name == course::MAP.name).then(|| course::MAP.clone()).ok_or(format!("there is no map {name}"))
    }

    fn settings(&self, _: &Map) -> Result<Settings, String> {
        Ok(room_settings())
    }

    fn reload(&self, name: &str) -> Result<(Map, Vec<String>), String> {
        Ok((self.open(name)?, Vec::new()))
    }
}
