//! A player who only types.

use std::time::Duration;

use anyhow::Context;
use quinn::{Connection, Endpoint, RecvStream, SendStream};
use surfd_client_sim::bots::Trust;
use surfd_client_sim::{Client, ClientEvent, ClientSettings, Transmit};
use surfd_protocol::SecretKey;
use surfd_protocol::quic::Fingerprint;

use crate::host::Host;

pub fn secret() -> SecretKey {
    SecretKey::from_bytes([1; 32])
}

pub struct Typist {
    client: Client,
    send: SendStream,
    receive: RecvStream,
    _connection: Connection,
}

impl Typist {
    pub async fn join(host: &Host) -> anyhow::Result<Self> {
        let fingerprint: Fingerprint = host.fingerprint.parse().ok().context("no fingerprint")?;
        let (endpoint, config) =
            (Endpoint::client(([127, 0, 0, 1], 0).into())?, Trust::new(Some(fingerprint)).client_config());
        let connection = endpoint.connect_with(config, host.address, "surfd")?.await?;
        let (send, receive) = connection.open_bi().await?;
        let settings = ClientSettings {
            name: "typist".into(),
            bot: false,
            watch_others: false,
            key: secret(),
            server: fingerprint.to_bytes(),
            password: String::new(),
        };
        let mut typist = Self { client: Client::new(settings), send, receive, _connection: connection };
        typist.wait_for(|event| matches!(event, ClientEvent::MapOffered(_))).await?;
        Ok(typist)
    }

    /// Waits for an answer that has `expected` in it.
    pub async fn ask(&mut self, line: &str, expected: &str) -> anyhow::Result<()> {
        self.client.say(line);
        let is_it =
            |event: &ClientEvent| matches!(event, ClientEvent::Notice(text) if text.contains(expected));
        self.wait_for(is_it).await.with_context(|| format!("{line} was not answered with {expected:?}"))
    }

    async fn wait_for(&mut self, is_it: impl Fn(&ClientEvent) -> bool) -> anyhow::Result<()> {
        while !std::iter::from_fn(|| self.client.poll_event()).any(|event| is_it(&event)) {
            while let Some(transmit) = self.client.poll_transmit() {
                if let Transmit::Control(bytes) = transmit {
                    self.send.write_all(&bytes).await?;
                }
            }
            let chunk =
                tokio::time::timeout(Duration::from_secs(20), self.receive.read_chunk(usize::MAX, true));
            self.client.handle_control(&chunk.await??.context("the server has left")?.bytes)?;
        }
        Ok(())
    }
}
