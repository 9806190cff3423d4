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
/// Nothing has been acknowledged for this long, so the link is down. Input then goes only at [`MAX_SEND_GAP`], or
/// it would fill QUIC's congestion window, which stays shut for a while after the link is back.
const OUTAGE: Duration = WINDOW;

/// What lasts from a spawn to the end of its epoch.
pub(crate) struct Play {
    pub predictor: Predictor,
    pub pace: Pace,
    pub reception: Reception,
    pub poses: Box<PoseHistory>,
    /// The server has every command up to this one.
    acknowledged: u32,
    /// When that last rose.
    acknowledged_at: Option<Duration>,
    max_lateness: Duration,
    /// Where the next datagram of older commands starts, when not all fit in one. They take turns.
    next_older: u32,
    /// The time and newest command of the last input datagram.
    last_sent: Option<(Duration, u32)>,
    /// A snapshot that overtook an order, with its owner's state.
    pub waiting: Option<(snapshot::Header, Vec<u8>)>,
}

impl Play {
    pub fn new(predictor: Predictor, max_lateness: Duration) -> Self {
        Self {
            pace: Pace::new(predictor.rules.tick_ns, max_lateness),
            predictor,
            reception: Reception::default(),
            poses: Box::default(),
            acknowledged: 0,
            acknowledged_at: None,
            max_lateness,
            next_older: 0,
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
        self.wake_after(sent.saturating_add(self.commands_per_send() - 1))
    }

    fn commands_per_send(&self) -> u32 {
        let is_down =
            self.last_sent.zip(self.acknowledged_at).is_some_and(|((sent, _), at)| sent > at + OUTAGE);
        ticks_per_send(self.predictor.rules.tick_ns) * if is_down { 2 } else { 1 }
    }

    pub fn acknowledge(&mut self, now: Duration, number: u32) {
        if number > self.acknowledged {
            self.acknowledged_at = Some(now);
        }
        self.acknowledged = number;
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

    /// The newest commands, and at most one datagram more of older ones.
    pub fn send_input(&mut self, now: Duration, epoch: u8, mut send: impl FnMut(Vec<u8>)) {
        let newest = self.predictor.newest();
        if let Some((time, sent)) = self.last_sent
            && newest - sent < self.commands_per_send()
            && now < time + MAX_SEND_GAP
        {
            return;
        }
        self.last_sent = Some((now, newest));
        let (echo, snapshots_lost) = (self.reception.latest_stamp(), self.reception.lost);
        // Anything older would arrive after its fill.
        let useful = ticks_in(self.max_lateness, self.predictor.rules.tick_ns).max(1);
        let after = self.acknowledged.max(newest.saturating_sub(useful));
        // Gives the newest that did not fit.
        let mut send_from = |newest| {
            let (header, mut datagram) =
                (input::Header { epoch, newest, echo, snapshots_lost }, Vec::with_capacity(200));
            let count =
                input::encode_counting(&header, self.predictor.newest_first(newest, after), &mut datagram);
            send(datagram);
            newest - count
        };
        let left_out = send_from(newest);
        if left_out > after {
            self.next_older =
                send_from(if self.next_older > after { self.next_older.min(left_out) } else { left_out });
        }
    }
}
