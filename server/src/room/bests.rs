//! Splits and finishes, and how they compare with the best runs.

use std::collections::BTreeMap;

use surfd_protocol::PlayerKey;
use surfd_protocol::control::ServerMessage;
use surfd_protocol::replay::{Header, Label, Outcome, Recorder};

use super::player::Happening;
use super::session::Session;
use super::{Asker, ClientId, Finish, PlayerView, Request, Room, RoomEvent, clock_time, track_name};

/// A stored run, as far as comparing needs it.
#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    pub seconds: f64,
    /// By the name of the place, as in "stage 2".
    pub splits: Vec<(String, f64)>,
}

/// By track.
pub type Bests = BTreeMap<u8, Best>;

/// Of a stage or a checkpoint zone.
pub(crate) fn place_name(is_stage: bool, number: u8) -> String {
    format!("{} {number}", if is_stage { "stage" } else { "checkpoint" })
}

const FINISH: &str = "finish";

impl Best {
    /// The splits, and then the finish.
    pub(crate) fn places(&self) -> impl Iterator<Item = (&str, f64)> {
        self.splits.iter().map(|(place, seconds)| (place.as_str(), *seconds)).chain([(FINISH, self.seconds)])
    }

    pub(crate) fn at(&self, place: &str) -> Option<f64> {
        self.places().find(|(name, _)| *name == place).map(|(_, seconds)| seconds)
    }
}

impl Room {
    pub(super) fn handle_happening(&mut self, id: ClientId, happening: Happening) {
        match happening {
            Happening::Split { track, is_stage, number, seconds } => {
                self.show_split(id, track, place_name(is_stage, number), seconds);
            }
            Happening::LocationSaved { number } => self.notify(id, &format!("Saved location {number}.")),
            Happening::Finish { outcome, verdict } => {
                let (Outcome { seconds, track, .. }, ranked) = (outcome, verdict.is_ok());
                self.counters.finishes += 1;
                self.outbox.tell(id, &ServerMessage::Finished { seconds, ranked });
                self.outbox.events.push_back(RoomEvent::Finished { id, seconds, ranked });
                self.show_split(id, track, FINISH.into(), seconds);
                let finished = format!("You finished {} in {}.", track_name(track), clock_time(seconds));
                match verdict {
                    Ok(recorder) => {
                        self.notify(id, &finished);
                        let finish = self.finish_of(id, *recorder, outcome);
                        self.outbox.requests.extend(finish.map(Request::Save));
                    }
                    Err(reason) => self.notify(id, &format!("{finished} It does not count. {reason}")),
                }
                if self.member_mut(id).is_some_and(|member| member.repeats) {
                    self.have_client_perform(id, "restart");
                }
            }
        }
    }

    fn finish_of(&self, id: ClientId, recorder: Recorder, outcome: Outcome) -> Option<Box<Finish>> {
        let (timeline, map) = (self.sessions.get(id)?.player.as_ref()?, &self.map);
        let label =
            Label { map: map.name.clone(), map_hash: map.hash.0, mode: timeline.mode.clone(), outcome };
        let replay =
            recorder.finish(Header { label, rules: timeline.rules.clone(), zones: map.zones.clone() });
        Some(Box::new(Finish { player: self.asker(id)?, replay }))
    }

    fn show_split(&mut self, id: ClientId, track: u8, place: String, seconds: f64) {
        let Some(Session { member: Some(member), player: Some(player), .. }) = self.sessions.get(id) else {
            return;
        };
        let behind = |bests: &Bests| Some(seconds - bests.get(&track)?.at(&place)?);
        let to_own_best = behind(&member.bests);
        let to_record = self.records.get(&(player.mode.clone(), member.bot)).and_then(behind);
        let split = ServerMessage::Split { place, seconds, to_own_best, to_record };
        for viewer in [id].into_iter().chain(self.spectators_of(id)) {
            self.outbox.tell(viewer, &split);
        }
    }

    /// Whether the player is still on the boards that `asker` was on.
    fn is_current(&self, asker: &Asker) -> bool {
        asker.map.name == self.map.name
            && self.player(asker.id).is_some_and(|player| player.mode == asker.mode)
    }

    /// Answers [`Request::Bests`]: the player's own best runs, and the records of the same boards.
    pub fn set_bests(&mut self, asker: &Asker, own: Bests, records: Bests) {
        if self.is_current(asker) {
            self.records.insert((asker.mode.clone(), asker.bot), records);
            if let Some(member) = self.member_mut(asker.id) {
                member.bests = own;
            }
        }
    }

    /// Has some players' best runs looked up again, and the records of their boards.
    pub(crate) fn refresh_bests(&mut self, mut is_wanted: impl FnMut(&PlayerView) -> bool) {
        let wanted = self.players().filter(|player| is_wanted(player));
        let askers: Vec<Asker> = wanted.filter_map(|player| self.asker(player.id)).collect();
        self.outbox.requests.extend(askers.into_iter().map(Request::Bests));
    }

    /// Answers [`Request::Save`]. The player is found by key, having perhaps reconnected meanwhile.
    pub(crate) fn report_stored(&mut self, key: PlayerKey, seconds: f64, saved: bool, text: &str) {
        if let Some(id) = self.id_of(key) {
            self.outbox.tell(id, &ServerMessage::Stored { seconds, saved });
            self.notify(id, text);
        }
    }
}
