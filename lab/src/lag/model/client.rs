//! A model's client.

use std::collections::VecDeque;
use std::time::Duration;

use surfd_client_sim::bots::pilot::Pilot;
use surfd_client_sim::bots::{FRAME, Poses, Predictor, Sighting};
use surfd_client_sim::{Accuracy, Confirmed, Motion};
use surfd_protocol::pose_changes::PoseHistory;
use surfd_protocol::snapshot::{Header, Snapshot};
use surfd_protocol::{Stamp, Watched, decode_state, encode_state, input, ticks_per_send};

use super::Design;

pub struct Client {
    pub accuracy: Accuracy,
    /// With the server's true motion, and not what its snapshot said.
    pub confirmed: Vec<Confirmed>,
    design: Design,
    predictor: Predictor,
    pilot: Pilot,
    /// The newest command of each of the latest packets, newest first.
    sent: VecDeque<u32>,
    latest: Header,
    history: PoseHistory,
    /// By slot. Empty for a bot that draws nothing.
    others: Vec<Poses>,
    /// Of the quickest snapshot.
    delay: Duration,
    next_frame: Duration,
}

impl Client {
    pub fn new(design: &Design, predictor: Predictor, pilot: Pilot, others: usize) -> Self {
        let kept = 8 + (design.snapshot_rate * design.interp_ms / 1e3) as usize;
        Self {
            accuracy: Accuracy::default(),
            confirmed: Vec::new(),
            design: *design,
            predictor,
            pilot,
            sent: VecDeque::new(),
            latest: Header::default(),
            history: PoseHistory::default(),
            others: (0..others).map(|_| Poses::keeping(kept)).collect(),
            delay: Duration::MAX,
            next_frame: Duration::ZERO,
        }
    }

    /// Predicts one command, and gives a datagram if one is due.
    pub fn advance(&mut self, slot: usize) -> Option<Vec<u8>> {
        let predictor = &mut self.predictor;
        if predictor.can_predict() {
            let command = self.pilot.command(&predictor.world, &predictor.rules, predictor.state());
            predictor.predict(Some(command), |_| ());
            self.accuracy.commands += 1;
        }
        let newest = predictor.newest();
        if predictor.can_predict()
            && !(newest + slot as u32).is_multiple_of(ticks_per_send(predictor.rules.tick_ns))
        {
            return None;
        }
        let acknowledged = self.latest.last_run + u32::from(self.latest.queued);
        let left_behind = self.design.repeat.and_then(|repeat| self.sent.get(repeat as usize).copied());
        self.sent.push_front(newest);
        self.sent.truncate(self.design.repeat.map_or(0, |repeat| repeat as usize + 1));
        let header = input::Header { epoch: 0, newest, echo: self.latest.stamp, snapshots_lost: 0 };
        let mut datagram = Vec::new();
        input::encode(
            &header,
            predictor.newest_first(newest, acknowledged.max(left_behind.unwrap_or(0))),
            &mut datagram,
        );
        Some(datagram)
    }

    /// `truth` gives the server's motion after a command.
    pub fn receive(
        &mut self,
        now: Duration,
        datagram: &[u8],
        truth: impl Fn(u32) -> Option<Motion>,
    ) -> anyhow::Result<()> {
        let Some(snapshot) = Snapshot::decode(datagram)? else { return Ok(()) };
        let header = snapshot.header;
        self.accuracy.snapshots_received += 1;
        let Ok(gap) = u64::try_from(header.sequence.wrapping_sub(self.latest.sequence).cast_signed() - 1)
        else {
            return Ok(());
        };
        let age = Stamp::at(now).since(header.stamp).unwrap_or_default();
        (self.latest, self.delay) = (header, self.delay.min(age));
        self.accuracy.snapshots_lost += gap;
        self.accuracy.snapshot_age_ms.record(age.as_secs_f64() * 1e3);
        if !self.others.is_empty() {
            for pose in self.history.read(&snapshot)?.iter().map(|pose| pose.unpack()) {
                let sent = now.saturating_sub(age).as_secs_f64();
                self.others[usize::from(pose.slot)].record(sent, Watched { pose, ..Watched::default() });
            }
        }

        let (mut owner, told, tolerance) =
            (snapshot.owner.to_vec(), decode_state(snapshot.owner)?, self.design.tolerance);
        if let Some(own) = self.predictor.state_after(header.last_run)
            && tolerance > 0.0
            && own.position.distance(told.position).max(own.velocity.distance(told.velocity)) <= tolerance
        {
            owner.clear();
            encode_state(own, &mut owner);
        }
        let mut found = Accuracy::default();
        found.trace = Some(Vec::new());
        self.predictor.reconcile(&header, &owner, &mut found)?;
        // The predictor measures against what it was told, which a model may round or ignore.
        (found.error, found.velocity_error) = Default::default();
        for mut confirmed in found.trace.take().into_iter().flatten() {
            confirmed.actual = confirmed.actual.and(truth(confirmed.command));
            if let Some(actual) = confirmed.actual {
                found.error.record(actual.position.distance(confirmed.predicted.position).into());
                found.velocity_error.record(actual.velocity.distance(confirmed.predicted.velocity).into());
            }
            self.confirmed.push(confirmed);
        }
        self.accuracy.take_from(&mut found);
        Ok(())
    }

    /// The frames that fall before `now`.
    pub fn draw_others(&mut self, now: Duration, sightings: &mut Vec<Sighting>) {
        while self.next_frame < now {
            let seconds =
                self.next_frame.saturating_sub(self.delay).as_secs_f64() - self.design.interp_ms / 1e3;
            let seen = (0..)
                .zip(&self.others)
                .filter_map(|(slot, poses)| Some((slot, poses.at(seconds)?.pose.position)));
            sightings.extend(seen.map(|(slot, position)| Sighting { slot, seconds, position }));
            self.next_frame += FRAME;
        }
    }
}
