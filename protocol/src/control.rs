//! Messages on the reliable stream, after the hello.
//!
//! ```text
//! length u16 (of kind and body)   kind u16   body in bincode
//! ```
//!
//! A released body never changes. News gets a new kind, and readers skip the kinds they do not know.

use crate::wire::{Reader, put_sized};
use crate::{Answer, Error, Hello, PlayerKey, RunStatus, ServerFigures, codec};

/// The longest player name, in bytes of UTF-8.
pub const MAX_NAME_BYTES: usize = 64;
/// The longest line of chat, and the longest password.
pub const MAX_CHAT_BYTES: usize = 256;
/// The reason in the goodbye of a server that stops. It may come back, so a client may keep trying.
pub const SERVER_STOPPED: &str = "the server is shutting down";
/// The same, for a client that asks to join while the last runs are finishing.
pub const SERVER_STOPPING: &str = "the server is about to stop";

/// One direction's set of messages.
pub trait Message: Sized {
    /// The most that a message's kind and body may take.
    const MAX_BYTES: usize;

    /// Appends the whole frame.
    fn encode(&self, out: &mut Vec<u8>);

    /// Gives `None` for a kind that this release does not know.
    fn decode(kind: u16, body: &[u8]) -> Result<Option<Self>, Error>;
}

/// Declares messages with their kind numbers. A body is its fields in order.
macro_rules! messages {
    ($(#[$doc:meta])* $name:ident, up to $limit:literal bytes {
        $($(#[$variant_doc:meta])* $kind:literal => $variant:ident { $($field:ident: $type:ty),* },)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant { $($field: $type),* },)*
        }

        impl Message for $name {
            const MAX_BYTES: usize = $limit;

            fn encode(&self, out: &mut Vec<u8>) {
                put_sized(out, |out| match self {
                    $(Self::$variant { $($field),* } => {
                        out.extend(u16::to_le_bytes($kind));
                        codec::encode(&($($field,)*), out);
                    })*
                });
            }

            fn decode(kind: u16, body: &[u8]) -> Result<Option<Self>, Error> {
                match kind {
                    $($kind => codec::decode(body).map(|($($field,)*)| Some(Self::$variant { $($field),* })),)*
                    _ => Ok(None),
                }
            }
        }
    };
}

messages! {
    /// What a client says.
    ClientMessage, up to 2048 bytes {
        /// Asks for a place in the room. `proof` is the key's signature of the challenge.
        1 => Join { name: String, bot: bool, key: PlayerKey, proof: Vec<u8>, password: String },
        /// Asks for the offered map, which comes on a one-way stream of its own. Honoured once per epoch.
        2 => WantMap { epoch: u8 },
        /// The offered map is loaded.
        3 => Ready { epoch: u8 },
        /// A line of chat, or a command.
        4 => Say { text: String },
        /// Asks how the server is doing. It goes unanswered if asked more than about once a second.
        5 => WantFigures { since_tick: u64 },
        /// From now on, snapshots may give poses as changes from those of an acknowledged snapshot.
        6 => WantPoseChanges {},
    }
}

messages! {
    /// What a server says.
    ServerMessage, up to 65535 bytes {
        /// Begins an epoch: the map to have before reporting ready.
        1 => Map { epoch: u8, name: String, hash: [u8; 32], size: u64 },
        /// Begins an epoch on the same map: the player's own rules, and the state that command 1 starts from.
        2 => Spawn { epoch: u8, mode: String, rules: Vec<u8>, state: Vec<u8> },
        /// A change to apply before the next command. Numbers count from 1 in each epoch.
        3 => Order { epoch: u8, number: u16, order: Vec<u8> },
        /// Another player is in the room. `generation` tells apart successive holders of a slot.
        4 => Joined { slot: u16, generation: u8, name: String, bot: bool },
        5 => Left { slot: u16 },
        /// The player's run, as the server timed it.
        6 => Finished { seconds: f64, ranked: bool },
        /// The last message: why the server is closing the connection.
        7 => Goodbye { reason: String },
        /// The first message: what to sign in order to join.
        8 => Challenge { nonce: [u8; 32] },
        /// The player has joined, and is known to others by this slot.
        9 => Welcome { slot: u16, server_name: String },
        10 => Chat { name: String, admin: bool, text: String },
        /// A line from the server itself.
        11 => Notice { text: String },
        /// A typed command that is the client's to carry out: an action, or a switch of its display.
        12 => Perform { command: String },
        /// A time in the run of the player, or of whom they watch. The others are behind the best run's
        /// when positive.
        13 => Split { place: String, seconds: f64, to_own_best: Option<f64>, to_record: Option<f64> },
        /// Whether a ranked finish is now safe on disk.
        14 => Stored { seconds: f64, saved: bool },
        /// A player has begun or stopped spectating, and is not to be drawn meanwhile.
        15 => Spectating { slot: u16, spectating: bool },
        /// Whom the player now watches, if anyone. A replay shown to this player alone has no slot.
        16 => Watching { name: Option<String>, slot: Option<u16> },
        /// The vote for the next map, with each choice's count. No choices: it has ended.
        17 => Vote { choices: Vec<(String, u16)>, seconds_left: u16 },
        18 => Figures { figures: ServerFigures },
        /// The angles that the player's commands should now have, and the pitch to take on a teleport to their
        /// checkpoint. It comes with a resumed run, a loaded location or an earlier checkpoint.
        19 => View { yaw: Option<u16>, pitch: Option<i16>, checkpoint_pitch: i16 },
        /// The run of the player being watched, whenever it has changed.
        20 => WatchedRun { status: RunStatus },
        /// Follows `Watching` for a stored run: its id, by which a client can fetch it and play it by itself.
        21 => WatchedReplay { id: i64 },
        /// The player asked for this room. It is at `address`, or else at `port` of this server's host.
        22 => GoToRoom { name: String, port: u16, address: Option<String> },
        /// How late a command may come before a fill takes its place, from the next `Spawn` on.
        23 => MaxLateness { millis: u16 },
    }
}

/// Cuts a stream's bytes, however they arrive, into the greeting and then messages.
#[derive(Debug, Default)]
pub struct StreamReader {
    buffer: Vec<u8>,
    consumed: usize,
}

impl StreamReader {
    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.drain(..std::mem::take(&mut self.consumed));
        self.buffer.extend(bytes);
    }

    pub fn hello(&mut self) -> Result<Option<Hello>, Error> {
        self.read(Hello::read)
    }

    pub fn answer(&mut self) -> Result<Option<Answer>, Error> {
        self.read(Answer::read)
    }

    /// The next whole message of a known kind.
    pub fn message<M: Message>(&mut self) -> Result<Option<M>, Error> {
        loop {
            let Some(size) = self.read_ahead(|reader| reader.u16().map(usize::from)) else { return Ok(None) };
            if size > M::MAX_BYTES {
                return Err(Error::TooLong { size, limit: M::MAX_BYTES });
            }
            let Some(frame) = self.buffer[self.consumed + 2..].get(..size) else { return Ok(None) };
            self.consumed += 2 + size;
            let mut frame = Reader(frame);
            if let Some(message) = M::decode(frame.u16()?, frame.0)? {
                return Ok(Some(message));
            }
        }
    }

    fn read_ahead<T>(&self, read: impl FnOnce(&mut Reader) -> Result<T, Error>) -> Option<T> {
        read(&mut Reader(&self.buffer[self.consumed..])).ok()
    }

    /// Running out of bytes only means that more are on their way.
    fn read<T>(&mut self, read: impl FnOnce(&mut Reader) -> Result<T, Error>) -> Result<Option<T>, Error> {
        let mut reader = Reader(&self.buffer[self.consumed..]);
        match read(&mut reader) {
            Ok(value) => {
                self.consumed = self.buffer.len() - reader.0.len();
                Ok(Some(value))
            }
            Err(Error::Truncated) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

/// A peer's text with control characters replaced, so that it cannot forge a log line, drive a terminal or
/// reverse the text beside it.
pub fn printable(text: &str) -> String {
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if is_control(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// As much of `text` as fits in `max_bytes`.
pub fn shortened(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}
