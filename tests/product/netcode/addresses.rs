//! Which address a player is known by.

use std::net::SocketAddr;

use surfd_client_sim::bots::Trust;
use surfd_client_sim::{Client, ClientSettings, Transmit};
use tokio::time::sleep;

use super::host::{Host, endpoint_on};
use super::rig::ms;
use super::worlds::{floor, person};

#[tokio::test(start_paused = true)]
async fn bans_and_limits_go_by_the_address_that_shook_hands() {
    let host = Host::start(&floor(vec![]), 15.625);
    let [proven, claimed] = [1, 2].map(|last| SocketAddr::from(([192, 0, 2, last], 1)));
    let endpoint = endpoint_on(host.network.socket_at(proven));
    let connecting = endpoint.connect_with(Trust::new(None).client_config(), host.address, "surfd");
    let connection = connecting.unwrap().await.unwrap();
    sleep(ms(200)).await;
    endpoint.rebind_abstract(host.network.socket_at(claimed)).unwrap();

    let (mut send, mut receive) = connection.open_bi().await.unwrap();
    let mut client = Client::new(ClientSettings { server: host.fingerprint, ..person("mover") });
    while client.map_offer().is_none() {
        while let Some(Transmit::Control(bytes)) = client.poll_transmit() {
            send.write_all(&bytes).await.unwrap();
        }
        client.handle_control(&receive.read_chunk(4096, true).await.unwrap().unwrap().bytes).unwrap();
    }
    let known = host.handle.players().await.unwrap()[0].address;
    assert_eq!(known, Some(proven.ip()));
}
