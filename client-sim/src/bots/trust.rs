//! Which server a client will talk to. Certificates are self-signed, so they are known by fingerprint.

use std::sync::{Arc, OnceLock};

use quinn::crypto::rustls::QuicClientConfig;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, DigitallySignedStruct, SignatureScheme};
use surfd_protocol::quic::{self, Fingerprint};

#[derive(Debug)]
pub struct Trust {
    expected: OnceLock<Fingerprint>,
    rejected: OnceLock<Fingerprint>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Trust {
    /// Trusts the `pinned` certificate, or without one the first that is shown, and no other after it.
    pub fn new(pinned: Option<Fingerprint>) -> Arc<Self> {
        Arc::new(Self {
            expected: pinned.map_or_else(OnceLock::new, OnceLock::from),
            rejected: OnceLock::new(),
            algorithms: quic::crypto_provider().signature_verification_algorithms,
        })
    }

    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.expected.get().copied()
    }

    /// The first certificate that was turned down.
    pub(super) fn rejected(&self) -> Option<Fingerprint> {
        self.rejected.get().copied()
    }

    pub fn client_config(self: &Arc<Self>) -> quinn::ClientConfig {
        let mut tls = rustls::ClientConfig::builder_with_provider(quic::crypto_provider())
            .with_protocol_versions(&[&rustls::version::TLS13])
            .expect("ring supports TLS 1.3")
            .dangerous()
            .with_custom_certificate_verifier(self.clone())
            .with_no_client_auth();
        tls.alpn_protocols = vec![quic::ALPN.into()];
        tls.resumption = rustls::client::Resumption::disabled();
        let tls = QuicClientConfig::try_from(tls).expect("ring has the cipher that QUIC starts with");
        let mut config = quinn::ClientConfig::new(Arc::new(tls));
        config.transport_config(Arc::new(quic::transport_config()));
        config
    }
}

impl ServerCertVerifier for Trust {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        _intermediates: &[CertificateDer],
        _name: &ServerName,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let shown = Fingerprint::of(certificate);
        if *self.expected.get_or_init(|| shown) == shown {
            return Ok(ServerCertVerified::assertion());
        }
        self.rejected.get_or_init(|| shown);
        Err(CertificateError::ApplicationVerificationFailure.into())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
