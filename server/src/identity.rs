//! The server's certificate, made on first start and kept, because clients pin it.

use std::io;
use std::path::{Path, PathBuf};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use surfd_maps::MapHash;
use surfd_protocol::quic::{Fingerprint, crypto_provider};

use crate::secret_file;

pub(crate) const FILE_NAME: &str = "identity.pem";
/// PEM readers skip text outside the blocks.
const FILE_HEADER: &str = "surfd server identity, version 1. Keep this file secret.\n";

#[derive(Debug, thiserror::Error)]
pub enum IdentityError {
    #[error("cannot keep the server's certificate in {}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error(
        "{} is damaged: {cause}. Restore it from a backup, or delete it and give players the new fingerprint",
        path.display()
    )]
    Damaged { path: PathBuf, cause: String },
}

/// A self-signed certificate and its key.
#[derive(Clone)]
pub struct Identity(pub(crate) CertifiedKey, [u8; 32]);

impl Identity {
    /// A new identity that is kept nowhere.
    pub fn generate() -> Self {
        Self::from_pem(generate_pem().as_bytes()).expect("a fresh certificate is sound")
    }

    /// Reads the identity in the data folder, making both if need be. A damaged one is never replaced.
    pub fn load_or_create(data: &Path) -> Result<Self, IdentityError> {
        let path = data.join(FILE_NAME);
        let pem = secret_file::read_or_create(&path, generate_pem);
        let pem = pem.map_err(|source| IdentityError::Io { path: path.clone(), source })?;
        Self::from_pem(&pem).map_err(|cause| IdentityError::Damaged { path, cause })
    }

    fn from_pem(pem: &[u8]) -> Result<Self, String> {
        let pem = pem.strip_prefix("\u{feff}".as_bytes()).unwrap_or(pem);
        let certificate = CertificateDer::from_pem_slice(pem).map_err(|_| "it holds no whole certificate")?;
        let key = PrivateKeyDer::from_pem_slice(pem).map_err(|_| "it holds no whole private key")?;
        let bot_secret = MapHash::of(&[b"surfd bots", key.secret_der()].concat()).0;
        CertifiedKey::from_der(vec![certificate], key, &crypto_provider())
            .map(|key| Self(key, bot_secret))
            .map_err(|error| error.to_string())
    }

    /// What the keys of the server's own bots are made from, so that they last as long as its certificate.
    pub fn bot_secret(&self) -> [u8; 32] {
        self.1
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.0.cert[0])
    }
}

/// Ed25519 with a fixed serial number, so that every handshake has the same size and simulations repeat.
fn generate_pem() -> String {
    let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ED25519).expect("the system has a random source");
    let mut params = rcgen::CertificateParams::new(["surfd".to_owned()]).expect("the name is valid");
    params.serial_number = Some(1.into());
    let certificate = params.self_signed(&key).expect("the key can sign");
    format!("{FILE_HEADER}{}{}", certificate.pem(), key.serialize_pem())
}
