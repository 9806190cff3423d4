//! Opening rooms, each on a port and a thread of its own.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError};

use surfd_protocol::PlayerKey;
use surfd_records::StoreError;
use tokio::sync::oneshot;
use tracing::{Instrument, Span};

use super::room::Entrance;
use super::{MapSource, RoomServices, Services};
use crate::game::Game;
use crate::{Identity, Monitor, Server, TickSocket};

type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// What all rooms are opened with.
pub struct Hosting {
    pub identity: Identity,
    /// Connections from one address to each room.
    pub max_per_address: usize,
    /// Whether metrics, events and logs name their room.
    pub has_labels: bool,
    /// One for each practice room that may be open at a time.
    pub practice: Vec<RoomAddress>,
}

#[derive(Clone)]
pub struct RoomAddress {
    pub listen: SocketAddr,
    /// Where browsers connect, if not at the page's host and the port of `listen`.
    pub public: Option<String>,
}

pub struct NewRoom {
    pub name: String,
    pub game: Game,
    pub maps: Arc<dyn MapSource>,
    pub socket: TickSocket,
    pub public_address: Option<String>,
    /// The player who opened it, if it is a practice room.
    pub owner: Option<PlayerKey>,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Database(#[from] StoreError),
    #[error("cannot start the room {room}: {cause}")]
    Start { room: String, cause: io::Error },
}

impl Services {
    /// Call it before any room is opened.
    pub fn host(&self, hosting: Hosting) {
        let _ = self.hosting.set(hosting);
    }

    pub(crate) fn has_labels(&self) -> bool {
        self.hosting.get().is_some_and(|hosting| hosting.has_labels)
    }

    /// For a room's log lines, at any level.
    pub(super) fn span_of(&self, room: &str) -> Span {
        if self.has_labels() { tracing::error_span!(parent: None, "in", room) } else { Span::none() }
    }

    /// The room runs until it, or the services, are closed. If it fails, the server is asked to stop.
    pub fn open_room<'a>(
        self: &'a Arc<Self>,
        room: NewRoom,
    ) -> BoxFuture<'a, Result<Arc<RoomServices>, OpenError>> {
        // A room's own work opens practice rooms, so the future's type would contain itself.
        Box::pin(self.start_room(room))
    }

    async fn start_room(self: &Arc<Self>, room: NewRoom) -> Result<Arc<RoomServices>, OpenError> {
        let NewRoom { name, game, maps, socket, public_address, owner } = room;
        let failure = |cause| OpenError::Start { room: name.clone(), cause };
        let Hosting { identity, max_per_address, has_labels, .. } =
            self.hosting.get().expect("host() came first");
        let span = self.span_of(&name);
        let monitor = Monitor::with_feed(self.feed.of_room(has_labels.then(|| name.clone())));
        let port = socket.address().map_err(failure)?.port();
        let mut server =
            Server::for_room(game, socket, identity.clone(), *max_per_address, monitor).map_err(failure)?;
        let (certificates, fingerprint) = (server.browser_certificates(), identity.fingerprint());
        let entrance =
            Entrance { name: name.clone(), owner, port, public_address, fingerprint, certificates };
        let spool = if self.rooms().is_empty() { Ok(self.folder.number) } else { self.folder.claim_spool() };
        let spool = spool.map_err(failure)?;
        let opening = RoomServices::open_at(self.clone(), server.channels(), maps, entrance, spool);
        let (room, work) =
            opening.instrument(span.clone()).await.inspect_err(|_| self.folder.release_spool(spool))?;

        // Packets wait in the socket until the thread has started.
        room.monitor().set_accepting(true);
        let (mut is_closing, (stopped, has_stopped)) = (self.is_closing.subscribe(), oneshot::channel());
        let (this, in_thread) = (room.clone(), span.clone());
        let tick = move || {
            let stop = async {
                tokio::select! {
                    _ = is_closing.wait_for(|is_closing| *is_closing) => {}
                    () = this.close.notified() => {}
                }
            };
            match tokio::runtime::Builder::new_current_thread().enable_all().build() {
                Ok(runtime) => {
                    in_thread.in_scope(|| runtime.block_on(server.run(stop)));
                    let _ = stopped.send(());
                }
                Err(error) => tracing::error!(%error, "cannot run a room"),
            }
        };
        if let Err(error) = std::thread::Builder::new().name(format!("room {name}")).spawn(tick) {
            self.forget(&room);
            return Err(failure(error));
        }

        let (this, services, running) = (self.clone(), room.clone(), self.is_closing.subscribe());
        let work = tokio::spawn(work.instrument(span));
        tokio::spawn(async move {
            let check = |is_well: bool| {
                if !is_well {
                    this.has_failed.store(true, Ordering::Relaxed);
                    this.stop.notify_one();
                }
            };
            tokio::join!(async { check(has_stopped.await.is_ok()) }, async { check(work.await.is_ok()) });
            if owner.is_some() {
                this.forget(&services);
            }
            drop(running);
        });
        Ok(room)
    }

    fn forget(&self, room: &Arc<RoomServices>) {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner).retain(|other| !Arc::ptr_eq(other, room));
        self.folder.release_spool(room.spool_number);
    }
}
