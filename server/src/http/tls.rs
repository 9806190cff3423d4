//! HTTPS from a certificate in files, which are read again when they change.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use surfd_protocol::quic::crypto_provider;
use tokio_rustls::TlsAcceptor;

use super::PublicHost;
use crate::secret_file;

/// In the data folder: the certificates that the server has got or made.
pub(super) const FOLDER: &str = "https";
/// PEM readers skip text outside the blocks.
pub(super) const FILE_HEADER: &str = "surfd HTTPS certificate, version 1. Keep this file secret.\n";

type Changed = [Option<SystemTime>; 2];

/// A certificate chain and its key, in PEM.
#[derive(Debug)]
pub struct Tls {
    files: [PathBuf; 2],
    /// With the files' times as last tried.
    loaded: Mutex<(Arc<CertifiedKey>, Changed)>,
}

impl Tls {
    pub fn read(chain: &Path, key: &Path) -> io::Result<Self> {
        let files = [chain, key].map(PathBuf::from);
        let changed = changed(&files);
        Ok(Self { loaded: Mutex::new((load(&files)?, changed)), files })
    }

    /// For a network that no authority can reach. It is kept, so that a browser warns only once.
    pub fn self_signed(data: &Path, host: &PublicHost) -> io::Result<Self> {
        let file = data.join(FOLDER).join(format!("{}-self-signed.pem", host.file_stem()));
        let made = rcgen::generate_simple_self_signed([host.to_string()]).map_err(io::Error::other)?;
        secret_file::read_or_create(&file, || {
            [FILE_HEADER, &made.cert.pem(), &made.signing_key.serialize_pem()].concat()
        })?;
        Self::read(&file, &file)
    }

    pub(super) fn into_acceptor(self) -> io::Result<TlsAcceptor> {
        let config = rustls::ServerConfig::builder_with_provider(crypto_provider())
            .with_safe_default_protocol_versions()
            .map_err(io::Error::other)?
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(self));
        Ok(Arc::new(config).into())
    }
}

fn changed(files: &[PathBuf; 2]) -> Changed {
    files.each_ref().map(|file| file.metadata().and_then(|file| file.modified()).ok())
}

fn load([chain_file, key_file]: &[PathBuf; 2]) -> io::Result<Arc<CertifiedKey>> {
    let failure = |what: &str, file: &Path, cause: &dyn std::fmt::Display| {
        io::Error::other(format!("cannot use the HTTPS {what} in {}: {cause}", file.display()))
    };
    let read = |what, file| {
        std::fs::read(file)
            .map(|bytes| surfd_maps::decode_text(&bytes))
            .map_err(|error| failure(what, file, &error))
    };
    let chain = CertificateDer::pem_slice_iter(read("certificate", chain_file)?.as_bytes())
        .collect::<Result<Vec<_>, _>>();
    let chain = (chain.ok().filter(|chain| !chain.is_empty()))
        .ok_or_else(|| failure("certificate", chain_file, &"it holds no whole certificate in PEM"))?;
    let key = PrivateKeyDer::from_pem_slice(read("key", key_file)?.as_bytes())
        .map_err(|_| failure("key", key_file, &"it holds no whole private key in PEM"))?;
    CertifiedKey::from_der(chain, key, &crypto_provider())
        .map(Arc::new)
        .map_err(|error| failure("key", key_file, &error))
}

impl ResolvesServerCert for Tls {
    /// A renewal writes two files, so a pair that does not match leaves the old one in use until the next change.
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        let (key, tried) = &mut *self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let changed = changed(&self.files);
        if std::mem::replace(tried, changed) != changed {
            match load(&self.files) {
                Ok(renewed) => {
                    tracing::info!("took the renewed HTTPS certificate");
                    *key = renewed;
                }
                Err(error) => tracing::warn!("{error}; the old one stays in use"),
            }
        }
        Some(key.clone())
    }
}
