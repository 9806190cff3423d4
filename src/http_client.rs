//! One HTTP request to a surfd server, or to the Agones sidecar.

use std::net::SocketAddr;

use http_body_util::{BodyExt, Limited};
use hyper::{Request, StatusCode, header};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

const MAX_BODY_BYTES: usize = 16 << 20;

/// It has no deadline of its own.
pub async fn send(address: SocketAddr, request: Request<String>) -> anyhow::Result<(StatusCode, Vec<u8>)> {
    exchange(TcpStream::connect(address).await?, request).await
}

pub async fn exchange(
    stream: TcpStream,
    mut request: Request<String>,
) -> anyhow::Result<(StatusCode, Vec<u8>)> {
    request.headers_mut().insert(header::HOST, stream.peer_addr()?.to_string().parse()?);
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
    tokio::spawn(connection);
    let (head, body) = sender.send_request(request).await?.into_parts();
    let body = Limited::new(body, MAX_BODY_BYTES).collect().await.map_err(anyhow::Error::from_boxed)?;
    Ok((head.status, body.to_bytes().into()))
}
