//! Gets and renews the page's certificate by ACME, with the HTTP challenge.

use std::io;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use axum::Router;
use axum::body::Body;
use axum::http::{Request, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect};
use bytes::Bytes;
use instant_acme::{
    Account, AccountCredentials, AuthorizationStatus, BodyWrapper, BytesResponse, ChallengeType, Error,
    HttpClient, Identifier, NewAccount, NewOrder, Order, OrderStatus, Problem, RetryPolicy,
};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde::{Deserialize, Serialize};
use surfd_protocol::control::printable;
use surfd_protocol::quic::Fingerprint;

use super::tls::{FILE_HEADER, FOLDER};
use super::{PublicHost, Tls, listener, response, text};
use crate::{ServiceUrl, secret_file};

pub const LETS_ENCRYPT: &str = "https://acme-v02.api.letsencrypt.org/directory";
/// The only one under which Let's Encrypt certifies an IP address.
const PROFILE_FOR_ADDRESSES: &str = "shortlived";
const ACCOUNT_VERSION: u32 = 1;
const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_secs(90));
/// Between failed renewals, and between looks at the clock, which a sleeping machine does not count.
const MAX_WAIT: Duration = Duration::from_secs(3600);

#[derive(Debug, thiserror::Error)]
pub enum AcmeError {
    /// Asking again at once would only use up the authority's patience.
    #[error("the certificate authority refused: {0}")]
    Refused(String),
    #[error("the certificate authority cannot be used: {0}")]
    Unusable(String),
    #[error("cannot use {}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
}

impl From<Error> for AcmeError {
    fn from(error: Error) -> Self {
        let Error::Api(Problem { r#type, detail, subproblems, .. }) = error else {
            return Self::Unusable(printable(&error.to_string()));
        };
        let advice = match r#type.as_deref().and_then(|kind| kind.rsplit(':').next()).unwrap_or_default() {
            "connection" => {
                "TCP port 80 must reach this machine from the internet: check the firewall and the router"
            }
            "unauthorized" => {
                "Another web server answers there. Check the name, and where port 80 is forwarded"
            }
            "dns" => "The name needs a DNS record with this machine's address",
            "rateLimited" => "Wait for as long as it says",
            "serverInternal" => return Self::Unusable(printable(&detail.unwrap_or_default())),
            _ => "",
        };
        let details = detail.into_iter().chain(subproblems.into_iter().filter_map(|part| part.detail));
        let sentences = details.chain([advice.into()]).filter(|sentence| !sentence.is_empty());
        Self::Refused(printable(&Vec::from_iter(sentences).join(". ")))
    }
}

fn at<Cause: ToString>(path: &Path) -> impl FnOnce(Cause) -> AcmeError {
    move |cause| AcmeError::File { path: path.into(), cause: cause.to_string() }
}

#[derive(Serialize, Deserialize)]
struct StoredAccount {
    version: u32,
    credentials: AccountCredentials,
}

/// Within the limits of every other request to an outside service.
struct Client;

impl HttpClient for Client {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, Error>> + Send>> {
        Box::pin(async move {
            let url = request.uri().to_string();
            let send = async { url.parse::<ServiceUrl>()?.send(request.map(Body::new)).await };
            let answer = send.await.map_err(|cause| Error::Other(format!("{url}: {cause}").into()))?;
            let (parts, body) = answer.into_parts();
            Ok(BytesResponse { parts, body: Box::new(body) })
        })
    }
}

pub struct Acme {
    host: PublicHost,
    directory: ServiceUrl,
    /// Each directory has files of its own, so that a trial's certificate is never served in earnest.
    account_file: PathBuf,
    /// With its key, so that both change at once.
    certificate_file: PathBuf,
    /// The token that the authority is about to ask for, and the answer.
    challenge: Arc<Mutex<Option<(String, String)>>>,
}

impl Acme {
    pub fn new(data: &Path, host: PublicHost, directory: ServiceUrl) -> Self {
        let (folder, id) = (data.join(FOLDER), Fingerprint::of(directory.to_string().as_bytes()).to_string());
        Self {
            account_file: folder.join(format!("account-{id:.8}.json")),
            certificate_file: folder.join(format!("{}-{id:.8}.pem", host.file_stem())),
            challenge: Arc::default(),
            host,
            directory,
        }
    }

    /// Answers challenges, and sends browsers on to `link`, until the current runtime ends.
    pub fn answer_on(&self, socket: std::net::TcpListener, link: String) -> io::Result<()> {
        let challenge = self.challenge.clone();
        let answer = async move |uri: Uri| {
            let Some(asked) = uri.path().strip_prefix("/.well-known/acme-challenge/") else {
                let rest = uri.path_and_query().map_or("", |rest| rest.as_str()).trim_start_matches('/');
                return Redirect::temporary(&format!("{}/{rest}", link.trim_end_matches('/')))
                    .into_response();
            };
            match challenge.lock().unwrap_or_else(PoisonError::into_inner).clone() {
                Some((token, proof)) if token == asked => response(StatusCode::OK, "text/plain", proof),
                _ => text(StatusCode::NOT_FOUND, "no such challenge"),
            }
        };
        listener::spawn(socket, None, Router::new().fallback(answer))
    }

    /// Gets a certificate unless the stored one is still valid, and renews it until the current runtime ends.
    pub async fn start(self) -> Result<Tls, AcmeError> {
        let validity = match self.stored_validity() {
            Some(validity @ [_, end]) if SystemTime::now() < end => validity,
            _ => {
                let (host, directory) = (&self.host, &self.directory);
                tracing::info!("asking {directory} for a certificate for {host}, under its terms of service");
                self.obtain().await?
            }
        };
        let tls =
            Tls::read(&self.certificate_file, &self.certificate_file).map_err(at(&self.certificate_file))?;
        tokio::spawn(self.keep_renewed(validity));
        Ok(tls)
    }

    fn stored_validity(&self) -> Option<[SystemTime; 2]> {
        Tls::read(&self.certificate_file, &self.certificate_file).ok()?;
        validity_of(&std::fs::read(&self.certificate_file).ok()?)
    }

    /// Halfway through its life, which leaves days to notice a failure.
    async fn keep_renewed(self, [mut start, mut end]: [SystemTime; 2]) {
        loop {
            let life = end.duration_since(start).unwrap_or_default();
            while let Ok(left) = (start + life / 2).duration_since(SystemTime::now()) {
                tokio::time::sleep(left.min(MAX_WAIT)).await;
            }
            match self.obtain().await {
                Ok(renewed) => [start, end] = renewed,
                Err(error) => {
                    let end = humantime::format_rfc3339_seconds(end);
                    tracing::error!(
                        "the HTTPS certificate, which ends at {end}, is not renewed yet: {error}"
                    );
                }
            }
            // After a success too, since with a wrong clock every certificate would be due at once.
            tokio::time::sleep((life / 100).clamp(Duration::from_secs(1), MAX_WAIT)).await;
        }
    }

    async fn obtain(&self) -> Result<[SystemTime; 2], AcmeError> {
        let mut order = match self.order(self.account().await?).await {
            Err(Error::Api(Problem { r#type: Some(kind), .. })) if kind.ends_with(":accountDoesNotExist") => {
                self.order(self.new_account().await?).await?
            }
            order => order?,
        };
        self.prove(&mut order).await?;
        let key = order.finalize().await?;
        let pem = format!("{FILE_HEADER}{}\n{key}", order.poll_certificate(&POLLING).await?);
        let validity = validity_of(pem.as_bytes()).ok_or(Error::Str("what it sent is no certificate"))?;
        secret_file::replace(&self.certificate_file, pem).map_err(at(&self.certificate_file))?;
        tracing::info!(until = %humantime::format_rfc3339_seconds(validity[1]), "got an HTTPS certificate");
        Ok(validity)
    }

    async fn account(&self) -> Result<Account, AcmeError> {
        let stored = match std::fs::read(&self.account_file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return self.new_account().await,
            read => read.map_err(at(&self.account_file))?,
        };
        let damaged =
            |cause: String| at(&self.account_file)(format!("{cause}. Delete it, and a new account is made"));
        match serde_json::from_slice(&stored).map_err(|error| damaged(error.to_string()))? {
            StoredAccount { version: ACCOUNT_VERSION, credentials } => {
                Ok(Account::builder_with_http(Box::new(Client)).from_credentials(credentials).await?)
            }
            StoredAccount { version, .. } => {
                Err(damaged(format!("it has version {version}, and this surfd reads {ACCOUNT_VERSION}")))
            }
        }
    }

    async fn new_account(&self) -> Result<Account, AcmeError> {
        let new = NewAccount { contact: &[], terms_of_service_agreed: true, only_return_existing: false };
        let (account, credentials) = Account::builder_with_http(Box::new(Client))
            .create(&new, self.directory.to_string(), None)
            .await?;
        let stored = serde_json::to_vec(&StoredAccount { version: ACCOUNT_VERSION, credentials })
            .map_err(Error::from)?;
        secret_file::replace(&self.account_file, stored).map_err(at(&self.account_file))?;
        Ok(account)
    }

    async fn order(&self, account: Account) -> Result<Order, Error> {
        let identifiers = [self.host.ip().map_or(Identifier::Dns(self.host.to_string()), Identifier::Ip)];
        let mut order = NewOrder::new(&identifiers);
        if self.host.ip().is_some() && account.profiles().any(|profile| profile.name == PROFILE_FOR_ADDRESSES)
        {
            order = order.profile(PROFILE_FOR_ADDRESSES);
        }
        account.new_order(&order).await
    }

    async fn prove(&self, order: &mut Order) -> Result<(), Error> {
        if let Some(mut authorization) = order.authorizations().next().await.transpose()?
            && authorization.status == AuthorizationStatus::Pending
        {
            let mut challenge =
                authorization.challenge(ChallengeType::Http01).ok_or("it offers no HTTP challenge")?;
            let answer = (challenge.token.clone(), challenge.key_authorization().as_str().to_owned());
            *self.challenge.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
            challenge.set_ready().await?;
        }
        if order.poll_ready(&POLLING).await? == OrderStatus::Ready {
            return Ok(());
        }
        // The order says only that it failed, and its challenge why.
        let mut authorizations = order.authorizations();
        let mut authorization = authorizations.next().await.ok_or("it names no challenge")??;
        let cause =
            authorization.refresh().await?.challenges.iter().find_map(|challenge| challenge.error.clone());
        Err(cause.map_or("it failed the order, and gave no cause".into(), Error::Api))
    }
}

/// When the first certificate in `pem` begins and ends.
fn validity_of(pem: &[u8]) -> Option<[SystemTime; 2]> {
    let der = CertificateDer::from_pem_slice(pem).ok()?;
    let validity = x509_parser::parse_x509_certificate(&der).ok()?.1.validity().clone();
    let time = |time: x509_parser::time::ASN1Time| {
        UNIX_EPOCH + Duration::from_secs(time.timestamp().max(0).cast_unsigned())
    };
    Some([validity.not_before, validity.not_after].map(time))
}
