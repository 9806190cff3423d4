//! The limit on connections from one address.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

#[derive(Clone, Copy)]
pub(crate) struct AddressLimit {
    pub max: usize,
    /// The address that the server listens on, from which its own bots come.
    pub own: IpAddr,
}

impl AddressLimit {
    /// Whether `others` already hold all that the address of `newcomer` may have.
    pub fn is_reached(self, newcomer: SocketAddr, others: impl Iterator<Item = SocketAddr>) -> bool {
        others.filter(|&other| self.counts_together(newcomer, other)).count() >= self.max
            && self.origin_of(newcomer).is_some()
    }

    pub fn counts_together(self, one: SocketAddr, other: SocketAddr) -> bool {
        self.origin_of(one) == self.origin_of(other)
    }

    /// This machine has no limit.
    fn origin_of(self, address: SocketAddr) -> Option<IpAddr> {
        let ip = address.ip().to_canonical();
        (!ip.is_loopback() && ip != self.own.to_canonical()).then(|| network_of(ip))
    }
}

/// What counts as one address. An IPv6 customer has a whole /64.
pub(crate) fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(ip) if !ip.is_loopback() => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ipv6_network_is_one_address_and_the_servers_own_has_no_limit() {
        let limit = AddressLimit { max: 1, own: "2001:db8::1".parse().unwrap() };
        for (newcomer, other, is_reached) in [
            ("[2001:db8::2]:1", "[2001:db8::3]:2", true),
            ("[2001:db8::2]:1", "[2001:db8:0:1::2]:1", false),
            ("[::ffff:192.0.2.1]:1", "192.0.2.1:2", true),
            ("[2001:db8::1]:1", "[2001:db8::1]:2", false),
            ("[2001:db8::2]:1", "[2001:db8::1]:2", false),
        ] {
            let others = [other.parse().unwrap()].into_iter();
            assert_eq!(limit.is_reached(newcomer.parse().unwrap(), others), is_reached, "{newcomer} {other}");
        }
    }
}
