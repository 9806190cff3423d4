//! Which certificate a handshake gets. Native clients pin the lasting one. Browsers accept a pinned
//! certificate only if it is P-256 and valid for two weeks at most, so they get one that is replaced in turn.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use rustls::pki_types::PrivateKeyDer;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use surfd_protocol::quic::{self, Fingerprint};

const DAY: Duration = Duration::from_secs(24 * 3600);
/// For a player whose clock is behind.
const BACKDATED: Duration = DAY;
/// With [`BACKDATED`], a little under the browsers' limit.
const VALID_FOR: Duration = Duration::from_secs(12 * 24 * 3600);
/// A certificate is announced for this long, and then used for as long.
const TURN: Duration = Duration::from_secs(5 * 24 * 3600);

#[derive(Debug)]
struct Passing {
    key: Arc<CertifiedKey>,
    made: SystemTime,
}

impl Passing {
    fn generate(now: SystemTime) -> Self {
        let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)
            .expect("the system has a random source");
        let mut params = rcgen::CertificateParams::new(["surfd".to_owned()]).expect("the name is valid");
        (params.not_before, params.not_after) = ((now - BACKDATED).into(), (now + VALID_FOR).into());
        let chain = vec![params.self_signed(&key).expect("the key can sign").into()];
        let key = CertifiedKey::from_der(
            chain,
            PrivateKeyDer::Pkcs8(key.serialize_der().into()),
            &quic::crypto_provider(),
        );
        Self { key: Arc::new(key.expect("a fresh certificate is sound")), made: now }
    }

    /// Also true once the clock has been set back to before it was valid.
    fn is_older_than(&self, age: Duration, now: SystemTime) -> bool {
        now >= self.made + age || now < self.made - BACKDATED / 2
    }
}

/// The browsers' certificate in use, and the next. Connections that are open do not notice a change.
#[derive(Clone, Debug, Default)]
pub struct BrowserCertificates(Arc<Mutex<Option<[Passing; 2]>>>);

impl BrowserCertificates {
    /// What a page must pin. The next is among them, so a page that connects just after a change gets in.
    pub(crate) fn fingerprints(&self) -> [Fingerprint; 2] {
        self.at(SystemTime::now()).map(|key| Fingerprint::of(&key.cert[0]))
    }

    fn at(&self, now: SystemTime) -> [Arc<CertifiedKey>; 2] {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let [current, next] = held.get_or_insert_with(|| [now; 2].map(Passing::generate));
        while next.is_older_than(TURN, now) || current.is_older_than(TURN * 2, now) {
            *current = std::mem::replace(next, Passing::generate(now));
        }
        [current.key.clone(), next.key.clone()]
    }
}

#[derive(Debug)]
pub(super) struct ByProtocol {
    pub lasting: Arc<CertifiedKey>,
    pub browsers: BrowserCertificates,
}

impl ResolvesServerCert for ByProtocol {
    fn resolve(&self, hello: ClientHello) -> Option<Arc<CertifiedKey>> {
        let is_native = hello.alpn()?.any(|protocol| protocol == quic::ALPN);
        Some(if is_native { self.lasting.clone() } else { self.browsers.at(SystemTime::now())[0].clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_certificate_in_use_is_always_valid_and_was_announced_unless_nobody_asked() {
        for step in [DAY / 3, DAY * 4, DAY * 9, DAY * 40] {
            let (certificates, start) = (BrowserCertificates::default(), SystemTime::now());
            let (mut announced, mut changes) = (certificates.at(start), 0);
            for now in (1..=40).map(|count| start + step * count) {
                let keys = certificates.at(now);
                let made = certificates.0.lock().unwrap().as_ref().unwrap()[0].made;
                assert!(made <= now && now + DAY < made + VALID_FOR);
                assert!(step >= TURN || announced.iter().any(|key| Arc::ptr_eq(key, &keys[0])));
                changes += usize::from(!Arc::ptr_eq(&announced[0], &keys[0]));
                announced = keys;
            }
            assert!(changes >= 2);
        }
    }
}
