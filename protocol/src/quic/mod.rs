//! The QUIC settings and machinery that both ends share.

mod congestion;
mod port;
mod stream;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use quinn::{EndpointConfig, TransportConfig};
use quinn_proto::RandomConnectionIdGenerator;
use ring::rand::SecureRandom;

pub use self::congestion::MAX_WINDOW_BYTES;
use self::congestion::RateWindow;
pub use self::port::{AlwaysWritable, Port, split_packets};
pub use self::stream::{Backlog, read_stream};

pub const ALPN: &[u8] = b"surfd/1";

/// A peer that is silent for this long is gone.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
/// Play never pauses for this long, but a join does. QUIC notices a lost packet when a later one is acknowledged, so
/// with a steady flow a join recovers as fast as play, and not after timeouts that double.
const KEEP_ALIVE: Duration = Duration::from_millis(200);

/// ring has no post-quantum key exchange, which rustls warns of. Play is not worth recording to decrypt years
/// later, and the other provider takes more memory per connection and far longer to build.
#[allow(deprecated)]
pub fn crypto_provider() -> Arc<rustls::crypto::CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// From the system's source, and fit for secrets.
pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    ring::rand::SystemRandom::new().fill(&mut bytes).expect("the system has a random source");
    bytes
}

/// What a simulation uses in place of [`random_bytes`].
pub fn seeded_bytes(seed: u64) -> [u8; 32] {
    std::array::from_fn(|at| seed.to_le_bytes()[at % 8])
}

/// With a seed, the endpoint's packet numbering repeats from run to run. That is for simulations only: it
/// makes the numbers guessable.
pub fn endpoint_config(seed: Option<u64>) -> EndpointConfig {
    let mut config = EndpointConfig::default();
    // The default has only 24 random bits, and in a crowd a newcomer could be given another's.
    config.cid_generator(|| Box::new(RandomConnectionIdGenerator::new(8)));
    config.rng_seed(seed.map(seeded_bytes));
    config
}

pub fn transport_config() -> TransportConfig {
    let mut config = TransportConfig::default();
    config
        .congestion_controller_factory(Arc::new(RateWindow::default()))
        // Two datagrams: when the link blocks, the older is dropped instead of arriving stale.
        .datagram_send_buffer_size(2400)
        .datagram_receive_buffer_size(Some(16 * 1024))
        // Room for a download to go on past a lost packet.
        .stream_receive_window(const { 4 * MAX_WINDOW_BYTES as u32 }.into())
        .max_concurrent_bidi_streams(4u8.into())
        .max_concurrent_uni_streams(4u8.into())
        .max_idle_timeout(IDLE_TIMEOUT.try_into().ok())
        .keep_alive_interval(Some(KEEP_ALIVE))
        // The default of 333 ms waits a whole second for a lost first packet.
        .initial_rtt(Duration::from_millis(150))
        // Nothing in play needs more than the 1,200 bytes that every path carries.
        .mtu_discovery_config(None);
    config
}

/// The SHA-256 of a server's certificate, written as 64 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    pub fn to_bytes(self) -> [u8; 32] {
        self.0
    }

    pub fn of(certificate_der: &[u8]) -> Self {
        let digest = ring::digest::digest(&ring::digest::SHA256, certificate_der);
        Self(std::array::from_fn(|at| digest.as_ref()[at]))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for Fingerprint {
    type Err = crate::Error;

    /// Also takes capitals and colons, as `openssl x509 -fingerprint` prints them.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bytes = hex::FromHex::from_hex(text.trim().replace(':', ""));
        bytes.map(Self).map_err(|_| crate::Error::invalid("a fingerprint is 64 hex digits"))
    }
}
