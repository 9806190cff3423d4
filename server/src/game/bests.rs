//! Splits and finishes, and how they compare with the best runs.

use std::collections::{BTreeMap, BTreeSet};

use surfd_movement::{Action, StageTime};
use surfd_protocol::control::ServerMessage;
use surfd_protocol::replay::{Header, Label, Outcome, Recorder, Replay};
use surfd_records::Mark;

use super::{Finish, Game, GameEvent, Request, Requester, StaleBests, clock_time, track_name};
use crate::room::{ClientId, PlayerEvent, SplitPoint};

/// A stored run, as far as comparing needs it.
#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    pub seconds: f64,
    pub splits: Vec<(SplitPoint, f64)>,
    pub mark: Option<Mark>,
}

/// By track.
pub type Bests = BTreeMap<u8, Best>;

impl Best {
    /// The splits, and then the finish.
    pub(crate) fn times(&self) -> impl Iterator<Item = (SplitPoint, f64)> {
        self.splits.iter().copied().chain([(SplitPoint::Finish, self.seconds)])
    }

    pub(crate) fn at(&self, wanted: SplitPoint) -> Option<f64> {
        self.times().find(|(point, _)| *point == wanted).map(|(_, seconds)| seconds)
    }
}

impl Game {
    pub(super) fn on_player_event(&mut self, id: ClientId, event: PlayerEvent) {
        match event {
            PlayerEvent::Split { track, point, seconds } => self.show_split(id, track, point, seconds),
            PlayerEvent::Stage { time, recorder } => self.complete_stage(id, time, *recorder),
            PlayerEvent::LocationSaved { number } => {
                self.send_notice(id, &format!("Saved location {number}."))
            }
            PlayerEvent::Finish { outcome, verdict } => {
                let (Outcome { seconds, track, .. }, ranked) = (outcome, verdict.is_ok());
                self.room.send(id, &ServerMessage::Finished { seconds, ranked });
                self.events.push_back(GameEvent::Finished { id, seconds, ranked });
                self.show_split(id, track, SplitPoint::Finish, seconds);
                let finished = format!("You finished {} in {}.", track_name(track), clock_time(seconds));
                match verdict {
                    Ok(recorder) => {
                        self.send_notice(id, &finished);
                        if let Some(mark) =
                            self.members.get(&id).and_then(|member| member.bests.get(&track)?.mark)
                        {
                            let how = if mark == Mark::Imported { "" } else { "set under " };
                            self.send_notice(id, &format!("Your best so far was {how}{mark}."));
                        }
                        let finish = self.finish_of(id, outcome, |header| recorder.finish(header));
                        self.requests.extend(finish.map(Request::Save));
                    }
                    Err(reason) => self.send_notice(id, &format!("{finished} It does not count. {reason}")),
                }
                if self.members.get(&id).is_some_and(|member| member.repeats) {
                    self.have_client_perform(id, Action::Restart);
                }
            }
        }
    }

    fn complete_stage(
        &mut self,
        id: ClientId,
        StageTime { track, stage, seconds }: StageTime,
        recorder: Recorder,
    ) {
        // A run shows its splits instead.
        let is_practice = self.room.player(id).is_some_and(|player| player.state().is_practising());
        if is_practice {
            self.send_notice(id, &format!("You finished stage {stage} in {}.", clock_time(seconds)));
        }
        // Every bot of a load test is a newcomer, whose first times would flood the database ahead of real finishes.
        let Some(member) = self.members.get_mut(&id).filter(|member| !member.bot) else { return };
        let best = member.stage_bests.entry((track, stage)).or_insert(f64::MAX);
        if seconds < *best {
            *best = seconds;
            let outcome = Outcome { seconds, track, teleports: 0 };
            let finish = self.finish_of(id, outcome, |header| recorder.finish_stage(header, stage));
            self.requests.extend(finish.map(Request::SaveStage));
        }
    }

    fn finish_of(
        &self,
        id: ClientId,
        outcome: Outcome,
        record: impl FnOnce(Header) -> Replay,
    ) -> Option<Box<Finish>> {
        let (player, map) = (self.room.player(id)?, self.map());
        let label =
            Label { map: map.name.clone(), map_hash: map.hash.0, mode: player.mode().into(), outcome };
        let replay = record(Header { label, rules: player.rules().clone(), zones: map.zones.clone() });
        Some(Box::new(Finish { player: self.requester(id)?, replay }))
    }

    fn show_split(&mut self, id: ClientId, track: u8, point: SplitPoint, seconds: f64) {
        let (Some(member), Some(player)) = (self.members.get(&id), self.room.player(id)) else { return };
        // A split has no room for a mark, and says nothing against a run under other rules.
        let behind = |bests: &Bests| {
            Some(seconds - bests.get(&track).filter(|best| best.mark != Some(Mark::OtherRules))?.at(point)?)
        };
        let to_own_best = behind(&member.bests);
        let to_record = self
            .records
            .get(&(player.mode().into(), player.rules().style.name.into(), member.bot))
            .and_then(behind);
        let split = ServerMessage::Split { place: point.to_string(), seconds, to_own_best, to_record };
        for viewer in [id].into_iter().chain(self.spectators_of(id)) {
            self.room.send(viewer, &split);
        }
    }

    /// Whether the player is still on the boards that `requester` was on.
    fn is_current(&self, requester: &Requester) -> bool {
        requester.map.name == self.map().name
            && self
                .player(requester.id)
                .is_some_and(|player| player.mode == requester.mode && *player.style == requester.style)
    }

    pub(super) fn set_bests(&mut self, requester: &Requester, own: Bests, records: Bests) {
        if self.is_current(requester) {
            self.records.insert((requester.mode.clone(), requester.style.into(), requester.bot), records);
            if let Some(member) = self.members.get_mut(&requester.id) {
                member.bests = own;
            }
        }
    }

    pub(super) fn refresh_bests(&mut self, stale: StaleBests) {
        if matches!(stale, StaleBests::All) {
            self.members.values_mut().for_each(|member| member.stage_bests.clear());
        }
        let mut boards = BTreeSet::new();
        let wanted = self.players().filter(|player| match stale {
            StaleBests::All => true,
            StaleBests::Records => boards.insert((player.mode, player.style.as_str(), player.bot)),
            StaleBests::Player(key) => player.key == key,
        });
        let requesters: Vec<Requester> = wanted.filter_map(|player| self.requester(player.id)).collect();
        self.requests.extend(requesters.into_iter().map(Request::Bests));
    }
}
