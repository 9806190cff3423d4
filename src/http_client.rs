//! One HTTP request to a surfd server, or to the Agones sidecar.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Context;
use http_body_util::{BodyExt, Limited};
use hyper::{Request, StatusCode, header};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

const MAX_BODY_BYTES: usize = 16 << 20;
/// Loading the largest map takes a few seconds.
const PATIENCE: Duration = Duration::from_secs(60);

pub async fn send(
    address: SocketAddr,
    mut request: Request<String>,
) -> anyhow::Result<(StatusCode, Vec<u8>)> {
    request.headers_mut().insert(header::HOST, address.to_string().parse()?);
    let exchange = async {
        let stream = TokioIo::new(TcpStream::connect(address).await?);
        let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await?;
        tokio::spawn(connection);
        let (head, body) = sender.send_request(request).await?.into_parts();
        let body = Limited::new(body, MAX_BODY_BYTES).collect().await.map_err(anyhow::Error::from_boxed)?;
        Ok((head.status, body.to_bytes().into()))
    };
    tokio::time::timeout(PATIENCE, exchange).await.context("no answer came")?
}
