//! One timeline: its prediction, its pace, and the datagrams that go up.

use std::time::Duration;

use surfd_protocol::pose_changes::PoseHistory;
use surfd_protocol::{SEND_INTERVAL, WINDOW, input, snapshot, ticks_in, ticks_per_send};

use crate::pace::Pace;
use crate::predict::{Predictor, Reconciled};
use crate::reception::Reception;
use crate::{Accuracy, ClientError};

/// Input is sent this often even with no new command, so that a pause is not taken for a dead link.
const MAX_SEND_GAP: Duration = SEND_INTERVAL.saturating_mul(2);

/// What lasts from a spawn to the end of its epoch.
pub(crate) struct Play {
    pub predictor: Predictor,
    pub pace: Pace,
    pub reception: Reception,
    pub poses: Box<PoseHistory>,
    /// The server has every command up to this one.
    pub acknowledged: u32,
    /// The time and newest command of the last input datagram.
    last_sent: Option<(Duration, u32)>,
    /// A snapshot that overtook an order, with its owner's state.
    pub waiting: Option<(snapshot::Header, Vec<u8>)>,
}

impl Play {
    pub fn new(predictor: Predictor) -> Self {
        Self {
            pace: Pace::new(predictor.rules.tick_ns),
            predictor,
            reception: Reception::default(),
            poses: Box::default(),
            acknowledged: 0,
            last_sent: None,
            waiting: None,
        }
    }

    /// When a command or a datagram next falls due.
    pub fn next_wake(&self) -> Duration {
        self.wake_after(self.predictor.newest())
    }

    /// When a datagram next falls due.
    #[cfg(feature = "bots")]
    pub fn next_send(&self) -> Duration {
        let sent = self.last_sent.map_or(0, |(_, sent)| sent);
        self.wake_after(sent.saturating_add(ticks_per_send(self.predictor.rules.tick_ns) - 1))
    }

    fn wake_after(&self, command: u32) -> Duration {
        let resend = self.last_sent.map_or(Duration::ZERO, |(time, _)| time + MAX_SEND_GAP);
        let command = self.predictor.can_predict().then(|| self.pace.next_due(command));
        command.map_or(resend, |command| command.min(resend))
    }

    pub fn reconcile(
        &mut self,
        header: &snapshot::Header,
        owner: &[u8],
        accuracy: &mut Accuracy,
    ) -> Result<(), ClientError> {
        self.waiting = None;
        match self.predictor.reconcile(header, owner, accuracy)? {
            Reconciled::Compared => {}
            Reconciled::Resynced => self.pace.resync(header.last_run),
            Reconciled::NeedsOrder => self.waiting = Some((*header, owner.to_vec())),
        }
        Ok(())
    }

    pub fn input_datagram(&mut self, now: Duration, epoch: u8) -> Option<Vec<u8>> {
        let (newest, tick_ns) = (self.predictor.newest(), self.predictor.rules.tick_ns);
        if let Some((time, sent)) = self.last_sent
            && newest - sent < ticks_per_send(tick_ns)
            && now < time + MAX_SEND_GAP
        {
            return None;
        }
        self.last_sent = Some((now, newest));
        let (echo, snapshots_lost) = (self.reception.latest_stamp(), self.reception.lost);
        // Anything older than a window would arrive after its fill.
        let commands =
            self.predictor.newest_first(self.acknowledged).take(ticks_in(WINDOW, tick_ns).max(1) as usize);
        let mut datagram = Vec::with_capacity(200);
        input::encode(&input::Header { epoch, newest, echo, snapshots_lost }, commands, &mut datagram);
        Some(datagram)
    }
}
