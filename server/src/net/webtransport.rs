//! What a browser does before it has a control stream, and the prefixes on what it sends and gets.

use bytes::Bytes;
use quinn_proto::{Connection, Dir, StreamId};
use surfd_protocol::quic::{Backlog, read_stream};
use web_transport_proto::{
    ConnectError, ConnectRequest, ConnectResponse, Frame, Settings, StreamUni, VarInt,
};

pub(super) const ALPN: &[u8] = b"h3";
/// HTTP/3's code for a close that is nobody's fault.
pub(super) const NO_ERROR: u32 = 0x100;
/// A session is named by the stream of its request. That is always the first, which is written as one zero.
pub(super) const DATAGRAM_PREFIX: &[u8] = &[0];
/// A browser's request takes about two hundred.
const MAX_REQUEST_BYTES: usize = 4096;

#[derive(Default)]
pub(super) struct WebSession {
    settings: Option<(StreamId, Backlog)>,
    request: Option<StreamId>,
    response: Option<Backlog>,
    control: Option<StreamId>,
    /// The request while it is incomplete, and then the start of the control stream.
    unread: Vec<u8>,
}

impl WebSession {
    /// Gives the control stream once it is open, with the bytes that were read beyond its prefix.
    pub fn open(&mut self, connection: &mut Connection) -> Result<Option<(StreamId, Bytes)>, String> {
        if self.settings.is_none() {
            let id = connection.streams().open(Dir::Uni).ok_or("the client allows no stream")?;
            let mut settings = Settings::default();
            settings.enable_webtransport(1);
            self.settings = Some((id, backlog_of(|bytes| settings.encode(bytes))));
        }
        if self.response.is_none() {
            self.answer_request(connection)?;
        }
        if self.response.is_none() || !read_from(connection, &mut self.control, &mut self.unread)? {
            return Ok(None);
        }
        Ok(self.control.zip(strip_stream_prefix(&self.unread)?.map(Bytes::copy_from_slice)))
    }

    fn answer_request(&mut self, connection: &mut Connection) -> Result<(), String> {
        read_from(connection, &mut self.request, &mut self.unread)?;
        if is_whole_request(&self.unread)? {
            self.unread.clear();
            // Only a protocol's name could fail to encode, and there is none.
            self.response = Some(backlog_of(|bytes| drop(ConnectResponse::OK.encode(bytes))));
        }
        Ok(())
    }

    /// A browser closes its session by ending the stream of its request.
    pub fn has_ended(&self, connection: &mut Connection) -> bool {
        self.request.is_some_and(|request| !read_stream(connection, request, drop))
    }

    pub fn write(&mut self, connection: &mut Connection) {
        if let Some((id, settings)) = &mut self.settings {
            settings.write(connection, *id);
        }
        if let (Some(id), Some(response)) = (self.request, &mut self.response) {
            response.write(connection, id);
        }
    }
}

/// Gives `false` if more of the browser's first stream must come.
pub fn is_whole_request(mut bytes: &[u8]) -> Result<bool, String> {
    match ConnectRequest::decode(&mut bytes) {
        Ok(_) => Ok(true),
        Err(ConnectError::UnexpectedEnd) => Ok(false),
        Err(error) => Err(format!("not a WebTransport request: {error}")),
    }
}

/// Gives what follows the prefix of the control stream, or `None` if more of that must come.
pub fn strip_stream_prefix(mut bytes: &[u8]) -> Result<Option<&[u8]>, String> {
    match (Frame::decode(&mut bytes), VarInt::decode(&mut bytes).map(VarInt::into_inner)) {
        (Ok(Frame::WEBTRANSPORT), Ok(0)) => Ok(Some(bytes)),
        (Ok(_), Ok(_)) => Err("a stream belongs to no WebTransport session".into()),
        _ => Ok(None),
    }
}

/// What a one-way stream of the session starts with.
pub(super) fn one_way_prefix() -> Backlog {
    backlog_of(|bytes| {
        StreamUni::WEBTRANSPORT.encode(bytes);
        VarInt::from_u32(0).encode(bytes);
    })
}

fn backlog_of(encode: impl FnOnce(&mut Vec<u8>)) -> Backlog {
    let (mut bytes, mut backlog) = (Vec::new(), Backlog::default());
    encode(&mut bytes);
    backlog.push(bytes.into());
    backlog
}

/// Reads the client's next two-way stream into `unread`. Gives `false` if it has yet to open one.
fn read_from(
    connection: &mut Connection,
    stream: &mut Option<StreamId>,
    unread: &mut Vec<u8>,
) -> Result<bool, String> {
    *stream = stream.or_else(|| connection.streams().accept(Dir::Bi));
    let Some(id) = *stream else { return Ok(false) };
    if !read_stream(connection, id, |chunk| unread.extend(chunk)) {
        return Err("a stream ended during the handshake".into());
    }
    if unread.len() > MAX_REQUEST_BYTES {
        return Err(format!("more than {MAX_REQUEST_BYTES} bytes came during the handshake"));
    }
    Ok(true)
}
