//! Where the page is served, and how it gets its certificate.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;

use anyhow::{Context, bail};
use surfd_server::ServiceUrl;
use surfd_server::http::{Acme, LETS_ENCRYPT, PublicHost, Tls};

use super::{bind_tcp, reachable};
use crate::config::Config;

const DEFAULT_HTTP: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 27080);

enum Certificate {
    None,
    Files(Tls),
    SelfSigned(PublicHost),
    Acme { host: PublicHost, directory: ServiceUrl, challenges: SocketAddr },
}

/// What the settings ask for. Nothing has been bound, written or asked.
pub struct Page {
    address: SocketAddr,
    certificate: Certificate,
    host: Option<PublicHost>,
    public_url: Option<ServiceUrl>,
}

pub struct OpenPage {
    pub listener: TcpListener,
    pub tls: Option<Tls>,
    /// It ends in a slash.
    pub link: String,
    /// Where other machines reach it, if that is known.
    pub public_url: Option<ServiceUrl>,
    /// Whole lines, for the host.
    pub advice: String,
}

impl Page {
    pub fn new(config: &Config) -> anyhow::Result<Self> {
        let certificate =
            match (&config.tls_cert, &config.tls_key, config.public.clone(), config.acme_directory.clone()) {
                (Some(chain), Some(key), ..) => Certificate::Files(Tls::read(chain, key)?),
                (None, None, None, None) => Certificate::None,
                (None, None, None, Some(_)) => {
                    bail!("--acme-directory needs --public, the name or address to certify")
                }
                (None, None, Some(host), None) if host.is_local() => Certificate::SelfSigned(host),
                (None, None, Some(host), directory) => Certificate::Acme {
                    host,
                    directory: directory
                        .map_or_else(|| LETS_ENCRYPT.parse(), Ok)
                        .map_err(anyhow::Error::msg)?,
                    challenges: config.acme_http.unwrap_or(config.any_address(80)),
                },
                _ => bail!("HTTPS needs both --tls-cert and --tls-key"),
            };
        let address = config.http.unwrap_or(match &config.public {
            Some(host) => config.any_address(if host.is_local() { DEFAULT_HTTP.port() } else { 443 }),
            None => DEFAULT_HTTP,
        });
        let public_url = config.public_url.clone().or(config.steam_sign_in.clone());
        if let Some(host) = &config.public
            && address.ip().is_loopback()
            && !host.ip().is_some_and(|ip| ip.is_loopback())
            && public_url.is_none()
        {
            tracing::warn!(
                "`http` is {address}, which only this machine can reach, so the link will not work for others"
            );
        }
        Ok(Self { address, certificate, host: config.public.clone(), public_url })
    }

    /// With ACME, it returns once there is a certificate. Call it inside the runtime that is to renew it.
    pub async fn open(self, data: &Path, mut game_ports: Vec<u16>) -> anyhow::Result<OpenPage> {
        let listener = bind_tcp(self.address, "--http")?;
        let address = listener.local_addr()?;
        let scheme = if matches!(self.certificate, Certificate::None) { "http" } else { "https" };
        let link = match (&self.host, &self.public_url) {
            (Some(_), Some(url)) => format!("{}/", url.to_string().trim_end_matches('/')),
            (Some(host), None) => host.link(address.port()),
            (None, _) => format!("{scheme}://{}/", reachable(address)),
        };
        game_ports.sort();
        let udp = match game_ports[..] {
            [first, .., last] if usize::from(last - first) + 1 == game_ports.len() => {
                format!("{first} to {last}")
            }
            _ => Vec::from_iter(game_ports.iter().map(u16::to_string)).join(", "),
        };
        let ports = |tcp: String| {
            format!(
                "Open these ports in the firewall, and forward them on a router: TCP {tcp}, and UDP {udp}.\n"
            )
        };
        let mut advice = self.host.as_ref().map(|_| ports(address.port().to_string())).unwrap_or_default();
        let tls = match self.certificate {
            Certificate::None => None,
            Certificate::Files(tls) => Some(tls),
            Certificate::SelfSigned(host) => {
                advice = format!(
                    "{host} is on a private network, so the certificate is the server's own: each browser warns once, and \
                     players choose Advanced to go on.\nLet TCP {} and UDP {udp} through this machine's firewall.\n",
                    address.port()
                );
                Some(
                    Tls::self_signed(data, &host)
                        .with_context(|| format!("cannot keep a certificate in {}", data.display()))?,
                )
            }
            Certificate::Acme { host, directory, challenges } => {
                let (socket, failure) =
                    (bind_tcp(challenges, "--acme-http")?, format!("cannot get a certificate for {host}"));
                advice = ports(format!("{} and {}", socket.local_addr()?.port(), address.port()));
                let acme = Acme::new(data, host, directory);
                acme.answer_on(socket, link.clone())?;
                Some(acme.start().await.context(failure)?)
            }
        };
        let public_url = self.public_url.or_else(|| self.host.and(link.parse().ok()));
        Ok(OpenPage { listener, tls, link, public_url, advice })
    }
}
