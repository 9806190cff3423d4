//! The owner's timeline: predict each command, compare with the server bit for bit, replay on a difference.

use std::collections::VecDeque;
use std::sync::Arc;

use surfd_movement::{Command, Mover, Order, Rules, State, World};
use surfd_protocol::input::Input;
use surfd_protocol::snapshot::Header;
use surfd_protocol::{decode_state, encode_state};

use crate::{Accuracy, Cause, ClientError, Confirmed, Correction, Motion};

/// Unconfirmed commands: 4 s at the fastest tick, and at the usual ones longer than a silent connection lasts.
const MAX_HISTORY: usize = 4096;
/// Unconfirmed orders: four times what a server leaves unclaimed.
const MAX_ORDERS: usize = 256;

#[derive(Clone, Copy)]
struct Predicted {
    input: Input,
    /// After the command. A replay overwrites it.
    state: State,
    /// What the player was shown. No replay touches it.
    first_guess: Motion,
}

pub struct Predictor {
    pub world: Arc<World>,
    pub rules: Rules,
    mover: Mover,
    /// Never empty: the first is command `confirmed`, with the server's own state.
    history: VecDeque<Predicted>,
    confirmed: u32,
    /// With their numbers.
    orders: VecDeque<(u16, Order)>,
    orders_known: u16,
    /// The server's counts as of `confirmed`.
    fills: u16,
    forced_orders: u8,
    encoded: Vec<u8>,
}

pub enum Reconciled {
    Compared,
    /// The server was past the newest command, and its state is now the present.
    Resynced,
    /// The snapshot has an order applied that is still on its way.
    NeedsOrder,
}

impl Predictor {
    pub fn new(world: Arc<World>, rules: Rules, state: State) -> Self {
        let input = Input { command: Command::default(), orders: state.orders_applied };
        Self {
            world,
            rules,
            mover: Mover::new(),
            history: [Predicted { input, state, first_guess: motion(&state) }].into(),
            confirmed: 0,
            orders: VecDeque::new(),
            orders_known: state.orders_applied,
            fills: 0,
            forced_orders: 0,
            encoded: Vec::new(),
        }
    }

    fn present(&self) -> &Predicted {
        &self.history[self.history.len() - 1]
    }

    pub fn state(&self) -> &State {
        &self.present().state
    }

    /// After an unconfirmed command, as it is now predicted.
    #[cfg(feature = "bots")]
    pub fn state_after(&self, number: u32) -> Option<&State> {
        Some(&self.history.get(number.checked_sub(self.confirmed)? as usize)?.state)
    }

    pub fn newest(&self) -> u32 {
        self.confirmed + (self.history.len() - 1) as u32
    }

    pub fn can_predict(&self) -> bool {
        self.history.len() <= MAX_HISTORY && self.newest() < u32::MAX
    }

    /// The unconfirmed commands from number `newest` down to the one after `after`.
    pub fn newest_first(&self, newest: u32, after: u32) -> impl Iterator<Item = Input> {
        let count = newest.saturating_sub(after.max(self.confirmed));
        self.history
            .iter()
            .rev()
            .skip((self.newest() - newest) as usize)
            .take(count as usize)
            .map(|step| step.input)
    }

    pub fn receive_order(&mut self, number: u16, order: Order) -> Result<(), ClientError> {
        if number != self.orders_known.wrapping_add(1) || self.orders.len() == MAX_ORDERS {
            return Err(ClientError::Unexpected("an order is out of sequence, or one too many"));
        }
        self.orders_known = number;
        self.orders.push_back((number, order));
        Ok(())
    }

    /// Runs the next command, or without one the fill that the server would run, and shows it to `watch`.
    pub fn predict(&mut self, command: Option<Command>, watch: impl FnOnce(&surfd_movement::Step)) {
        let Predicted { input: previous, mut state, .. } = *self.present();
        let input = command.map_or(previous.fill(), |command| Input { command, orders: self.orders_known });
        self.apply_orders(&mut state, input.orders);
        let (world, rules, command, before) = (&*self.world, &self.rules, &input.command, &{ state });
        let events = self.mover.step(world, rules, &mut state, command);
        watch(&surfd_movement::Step { world, rules, before, command, after: &state, events });
        self.history.push_back(Predicted { input, state, first_guess: motion(&state) });
    }

    fn apply_orders(&self, state: &mut State, claimed: u16) {
        for (number, order) in &self.orders {
            if is_after(*number, state.orders_applied) && !is_after(*number, claimed) {
                order.apply(&self.world, &self.rules, state);
            }
        }
    }

    /// Takes a snapshot that is newer than any before it.
    pub fn reconcile(
        &mut self,
        header: &Header,
        owner: &[u8],
        accuracy: &mut Accuracy,
    ) -> Result<Reconciled, ClientError> {
        let Some(ahead) = header.last_run.checked_sub(self.confirmed).map(|ahead| ahead as usize) else {
            return Err(ClientError::Unexpected("a snapshot takes back a command"));
        };
        let predicted = self.history.get(ahead).copied();
        self.encoded.clear();
        predicted.inspect(|step| encode_state(&step.state, &mut self.encoded));
        let agrees = predicted.is_some() && self.encoded == owner;
        let actual = match predicted {
            Some(step) if agrees => step.state,
            _ => decode_state(owner).map_err(ClientError::malformed("state"))?,
        };
        if is_after(actual.orders_applied, self.orders_known) {
            return Ok(Reconciled::NeedsOrder);
        }

        let cause = self.cause(header);
        accuracy.fills += u64::from(header.fills.wrapping_sub(self.fills));
        if let Some(trace) = &mut accuracy.trace {
            let passed = (self.confirmed..).zip(&self.history).take(ahead).skip(1);
            trace.extend(passed.map(|(command, step)| Confirmed {
                command,
                input: step.input.command,
                predicted: step.first_guess,
                actual: None,
                correction: None,
            }));
        }
        (self.confirmed, self.fills, self.forced_orders) =
            (header.last_run, header.fills, header.forced_orders);
        self.history.drain(..ahead.min(self.history.len() - 1));
        self.orders.retain(|(number, _)| is_after(*number, actual.orders_applied));
        let snap = (!agrees).then(|| self.replay_from(actual));
        snap.inspect(|&snap| accuracy.snap.record(snap.into()));
        let Some(Predicted { state, first_guess, input }) = &predicted else {
            accuracy.resyncs += 1;
            return Ok(Reconciled::Resynced);
        };

        accuracy.snapshots_compared += 1;
        let error = first_guess.position.distance(actual.position);
        let velocity_error = first_guess.velocity.distance(actual.velocity);
        let correction = snap.map(|snap| Correction {
            command: header.last_run,
            cause,
            field: state.first_difference(&actual).unwrap_or("the sign of a zero"),
            position: actual.position,
            error,
            velocity_error,
            snap,
            rollback_depth: self.newest() - self.confirmed,
        });
        correction.inspect(|&correction| accuracy.count_correction(correction));
        if ahead > 0 {
            accuracy.error.record(error.into());
            accuracy.velocity_error.record(velocity_error.into());
            if let Some(trace) = &mut accuracy.trace {
                let (command, actual) = (header.last_run, Some(motion(&actual)));
                trace.push(Confirmed {
                    command,
                    input: input.command,
                    predicted: *first_guess,
                    actual,
                    correction,
                });
            }
        }
        Ok(Reconciled::Compared)
    }

    /// What would explain a difference in the snapshot that follows the confirmed one.
    fn cause(&self, header: &Header) -> Cause {
        if header.forced_orders != self.forced_orders {
            Cause::ForcedOrder
        } else if header.fills != self.fills {
            Cause::Fill
        } else {
            Cause::Desync
        }
    }

    /// Gives how far the present moved. Events are dropped: they fired when each command was first predicted.
    fn replay_from(&mut self, mut state: State) -> f32 {
        let before = self.state().position;
        self.history[0].state = state;
        for at in 1..self.history.len() {
            let input = self.history[at].input;
            self.apply_orders(&mut state, input.orders);
            self.mover.step(&self.world, &self.rules, &mut state, &input.command);
            self.history[at].state = state;
        }
        before.distance(state.position)
    }
}

fn motion(state: &State) -> Motion {
    Motion { position: state.position, velocity: state.velocity }
}

/// Compares wrapping counts.
fn is_after(a: u16, b: u16) -> bool {
    a.wrapping_sub(b).cast_signed() > 0
}
