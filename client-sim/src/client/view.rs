//! What a client knows, for drawing it and for reports.

use std::time::Duration;

use surfd_movement::{Rules, State};
use surfd_protocol::Watched;

use super::Client;
use crate::{Accuracy, MapOffer, OtherPlayer};

impl Client {
    pub fn map_offer(&self) -> Option<&MapOffer> {
        self.offer.as_ref()
    }

    /// The predicted present, and the number of the command that led to it.
    #[doc(alias = "predicted_state")]
    pub fn present(&self) -> Option<(u32, &State)> {
        self.play.as_ref().map(|play| (play.predictor.newest(), play.predictor.state()))
    }

    pub fn rules(&self) -> Option<&Rules> {
        self.play.as_ref().map(|play| &play.predictor.rules)
    }

    /// How far `now` is from the newest command to the next, from 0 to 1.
    #[doc(alias("interpolation", "lerp_fraction"))]
    pub fn tick_share(&self, now: Duration) -> f32 {
        self.play.as_ref().map_or(1.0, |play| {
            let left = play.pace.next_due(play.predictor.newest()).saturating_sub(now);
            (1.0 - left.as_secs_f32() / play.predictor.rules.tick_seconds()).max(0.0)
        })
    }

    /// The other players who have been seen, where they should be drawn at `now`.
    #[doc(alias = "remote_players")]
    pub fn others(&self, now: Duration) -> impl Iterator<Item = OtherPlayer<'_>> {
        self.remote.view(self.room_time(now))
    }

    /// The player or replay being spectated, as it should be drawn at `now`.
    #[doc(alias = "spectated")]
    pub fn watched(&self, now: Duration) -> Option<Watched> {
        self.remote.watched(self.room_time(now))
    }

    fn room_time(&self, now: Duration) -> f64 {
        self.play.as_ref().map_or(0.0, |play| play.reception.room_time(now))
    }

    #[doc(hidden)]
    pub fn accuracy(&self) -> &Accuracy {
        &self.accuracy
    }

    /// The measurements so far, after which they begin afresh.
    #[doc(hidden)]
    pub fn take_accuracy(&mut self) -> Accuracy {
        std::mem::take(&mut self.accuracy)
    }
}
