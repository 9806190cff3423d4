//! What the page asks, and what it gets back. `app/core/generated.ts` is made from these types.

use serde::{Deserialize, Serialize};
use surfd_movement::Command;

use crate::Route;
use crate::controls::Control;
use crate::frame::Details;
use crate::lag::Lag;
use crate::net_graph::NetStats;
use crate::practice::PracticeRequest;
use crate::ui_event::UiEvent;
use crate::zone_editor::ZoneEdit;

/// Times are milliseconds from any fixed moment.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Begins a connection.
    Connect {
        name: String,
        password: String,
        #[cfg_attr(test, ts(as = "Vec<u8>"))]
        key: [u8; 32],
        #[cfg_attr(test, ts(as = "Vec<u8>"))]
        server: [u8; 32],
    },
    /// Carries bytes of the control stream.
    Control {
        now: f64,
    },
    /// Carries a datagram.
    Datagram {
        now: f64,
    },
    /// Carries bytes of a map's stream. Gives whether it is still wanted.
    Map {
        first: bool,
        last: bool,
    },
    /// The transport has ended.
    Closed {},
    /// Gives whether the player's own timer is running.
    Running {},
    /// Gives the events since the last time, then the control stream's next bytes, then datagrams.
    Collect {
        now: f64,
    },
    /// Gives those of the last frame.
    Details {},
    /// Gives the name of the other player in this slot.
    Name {
        now: f64,
        slot: u16,
    },
    /// Gives nothing, then the lines of the debug view and the zone editor.
    Lines {
        now: f64,
        debug: bool,
    },
    /// Carries a baked map, or nothing for none, to be shown with no connection. Gives why it cannot be, if so.
    Visit {},
    /// Gives the number of poses that the map is drawn with, then its batches.
    Scenery {},
    /// Gives a batch of all that is solid.
    Clips {},
    /// Gives the edges of the collision triangles.
    Wireframe {},
    Hold {
        control: Control,
        down: bool,
    },
    /// An action by its name, or else a command for the server.
    Perform {
        command: String,
    },
    Say {
        text: String,
    },
    EditZone {
        now: f64,
        edit: ZoneEdit,
    },
    Practice(PracticeRequest),
    /// Gives the public half of a key, in hex.
    PublicKey(#[cfg_attr(test, ts(as = "Vec<u8>"))] [u8; 32]),
    Lag(Lag),
    /// As the server measures it.
    Ping {
        ms: f64,
    },
    /// Gives the link's figures since the last time.
    Measure {},
    /// Gives nothing, then the last ten seconds as a scenario file.
    Scenario {},
    /// Plays these in place of the player's input.
    #[cfg_attr(test, ts(skip))]
    Script(Vec<Command>),
    /// Carries a baked map. Gives the route's hash, to compare with another target's.
    #[cfg_attr(test, ts(skip))]
    Hash(Box<Route>),
}

/// The value in a reply, under the name of the request that gives it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Answer<'a> {
    Map(bool),
    Running(bool),
    Collect(Vec<UiEvent>),
    Details(&'a Details),
    Name(&'a str),
    Visit(String),
    Scenery(usize),
    Measure(NetStats),
    Practice(String),
    PublicKey(String),
    Hash(String),
    /// The request could not be read.
    Error(String),
}

/// An answer or `null` as JSON, then any bytes.
pub struct Reply {
    pub parts: Vec<Vec<u8>>,
}

impl Reply {
    pub fn new<'a>(answer: impl Into<Option<Answer<'a>>>) -> Self {
        Self { parts: vec![serde_json::to_vec(&answer.into()).expect("plain data always encodes")] }
    }

    pub fn with(mut self, parts: impl IntoIterator<Item = Vec<u8>>) -> Self {
        self.parts.extend(parts);
        self
    }
}

pub fn float_bytes(floats: &[f32]) -> Vec<u8> {
    floats.iter().flat_map(|float| float.to_le_bytes()).collect()
}
