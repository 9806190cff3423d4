//! Changing and reloading the map.

use std::sync::Arc;

use super::{Office, ROOM_STOPPED};
use crate::room::{HostedMap, Reply, Settings};

impl Office {
    async fn stage_aside(&self, name: &str) -> Result<(Arc<HostedMap>, Settings), String> {
        let (host, data, name) = (self.host.clone(), self.data.clone(), name.to_owned());
        let staging = tokio::task::spawn_blocking(move || Self::stage(&*host, &data, &name));
        staging.await.map_err(|error| error.to_string())?
    }

    /// Play goes on until the new map is ready, and also if it never is.
    pub(super) async fn change_map(&self, name: &str) -> Reply {
        let _desk = self.map_desk.lock().await;
        let (map, settings) = self.stage_aside(name).await?;
        let reply = format!("Now playing {} in mode {}.", map.name, settings.mode);
        self.room.call(|room, now| room.change_map(now, map, settings)).await.ok_or(ROOM_STOPPED)?;
        self.room_is_stale.notify_one();
        Ok(reply)
    }

    pub(super) async fn go_to_first_of(&self, names: Vec<String>) {
        for name in names {
            let Err(error) = self.change_map(&name).await else { return };
            tracing::warn!(map = name, error, "cannot change to a map of the cycle");
        }
        self.room.post(|room, now| room.stay_on_map(now)).await;
    }

    pub(super) async fn present_map(&self) -> Result<Arc<HostedMap>, String> {
        Ok(self.room.call(|room, _| room.map().clone()).await.ok_or(ROOM_STOPPED)?)
    }

    /// Opens the present map again, and disturbs play only as far as it or its rules have changed.
    pub(super) async fn restage(&self) -> Reply {
        let _desk = self.map_desk.lock().await;
        let (map, settings) = self.stage_aside(&self.present_map().await?.name).await?;
        self.replace_present_map(map, settings).await
    }

    async fn replace_present_map(&self, map: Arc<HostedMap>, settings: Settings) -> Reply {
        let apply = move |room: &mut crate::room::Room, now| {
            if room.map().hash != map.hash {
                room.change_map(now, map, settings);
                return "The map or its zones changed, so everyone starts again.".into();
            }
            match room.reconfigure(settings) {
                0 => "All runs go on.".into(),
                players => format!("The movement rules changed for {players} players, who start again."),
            }
        };
        let reply = self.room.call(apply).await.ok_or(ROOM_STOPPED)?;
        self.room_is_stale.notify_one();
        Ok(reply)
    }

    pub(super) async fn reload(&self) -> Reply {
        let _desk = self.map_desk.lock().await;
        let (host, data, present) = (self.host.clone(), self.data.clone(), self.present_map().await?);
        let reading = tokio::task::spawn_blocking(move || {
            let (map, remarks) =
                host.reload(&present.name).map_err(|error| format!("The old settings stand: {error}"))?;
            Self::stage_opened(&*host, &data, map).map(|staged| (staged, remarks))
        });
        let ((map, settings), remarks) = reading.await.map_err(|error| error.to_string())??;
        let outcome = self.replace_present_map(map, settings).await?;
        Ok(remarks
            .iter()
            .fold(format!("Reloaded. {outcome}"), |text, remark| format!("{text}\nNote: {remark}")))
    }
}
