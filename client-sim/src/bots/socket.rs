//! A bot's real socket.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::Arc;

use quinn::{AsyncUdpSocket, Runtime, TokioRuntime};

/// Call it inside the runtime that will read it.
pub fn socket_for(server: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    let local: IpAddr = match server.ip() {
        ip if ip.is_loopback() => ip,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let socket = UdpSocket::bind((local, 0)).and_then(|socket| TokioRuntime.wrap_udp_socket(socket));
    socket.map_err(|error| {
        io::Error::other(format!("cannot open another socket (is `ulimit -n` too low?): {error}"))
    })
}
