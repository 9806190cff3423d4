//! The name or address by which players reach this machine.

use std::net::IpAddr;
use std::str::FromStr;

use rustls::pki_types::DnsName;

/// No authority on the internet certifies names that end in these.
const LOCAL_ENDINGS: [&str; 7] = ["local", "lan", "home", "arpa", "internal", "localhost", "test"];

/// It prints without brackets.
#[derive(Clone, Debug, PartialEq)]
pub struct PublicHost(String);

impl FromStr for PublicHost {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().trim_end_matches('.').to_lowercase();
        match text.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(ip) if ip.is_unspecified() => {
                Err("expected the address that players see, which this is not".into())
            }
            Ok(ip) => Ok(Self(ip.to_canonical().to_string())),
            Err(_) if DnsName::try_from(text.as_str()).is_ok() => Ok(Self(text)),
            Err(_) => Err(
                "expected a name such as surf.example.org, or an IP address, with no https:// and no port"
                    .into(),
            ),
        }
    }
}

impl std::fmt::Display for PublicHost {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl PublicHost {
    pub fn ip(&self) -> Option<IpAddr> {
        self.0.parse().ok()
    }

    /// Whether the internet cannot reach it.
    pub fn is_local(&self) -> bool {
        match self.ip() {
            Some(IpAddr::V4(ip)) => {
                let is_shared = matches!(ip.octets(), [100, 64..128, ..]);
                ip.is_private() || ip.is_loopback() || ip.is_link_local() || is_shared
            }
            Some(IpAddr::V6(ip)) => ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local(),
            None => self.0.rsplit_once('.').is_none_or(|(_, ending)| LOCAL_ENDINGS.contains(&ending)),
        }
    }

    pub fn link(&self, port: u16) -> String {
        let host = if self.0.contains(':') { format!("[{self}]") } else { self.0.clone() };
        if port == 443 { format!("https://{host}/") } else { format!("https://{host}:{port}/") }
    }

    /// For a part of a file's name.
    pub(super) fn file_stem(&self) -> String {
        self.0.replace(':', "_")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosts_are_told_from_other_text_and_local_ones_from_public() {
        let host = |text: &str| text.parse::<PublicHost>().map(|host| (host.link(443), host.is_local()));
        for (text, link, is_local) in [
            (" Surf.Example.org. ", "surf.example.org", false),
            ("203.0.113.9", "203.0.113.9", false),
            ("[2001:DB8::1]", "[2001:db8::1]", false),
            ("192.168.1.5", "192.168.1.5", true),
            ("100.100.1.1", "100.100.1.1", true),
            ("fd00::1", "[fd00::1]", true),
            ("attic", "attic", true),
            ("attic.local", "attic.local", true),
        ] {
            assert_eq!(host(text), Ok((format!("https://{link}/"), is_local)));
        }
        for text in ["", "https://a.example", "a.example:443", "0.0.0.0", "1.2.3", "../a", "*.a.example"] {
            assert!(host(text).is_err(), "{text}");
        }
    }
}
