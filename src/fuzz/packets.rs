//! Packets into a real room and a real client. An input is a list of steps, each a letter and its bytes.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use glam::Vec3;
use surfd_client_sim::{Client, ClientError, ClientEvent, ClientSettings, Transmit as Up};
use surfd_movement::{Action, Command, Order, Rules, State};
use surfd_protocol::control::{ClientMessage, Message, ServerMessage};
use surfd_protocol::input::{self, Input};
use surfd_protocol::snapshot::Snapshot;
use surfd_protocol::{Challenge, Hello, SecretKey, decode_state};
use surfd_server::commands::player_command_names;
use surfd_server::game::{Game, Request, Settings};
use surfd_server::room::{ClientId, ConnectionInfo, HostedMap, Transmit as Down};

use super::course::{self, FORWARD, holding};
use super::{SEPARATOR, Target, parts};

const DATAGRAM: u8 = b'd';
/// Bytes of the control stream, as they are.
const STREAM: u8 = b's';
/// A control message's kind and body, which get their length.
const MESSAGE: u8 = b'm';
/// A line of chat.
const SAY: u8 = b'c';
/// Time passes: 16 ms for each unit of the next byte.
const WAIT: u8 = b'w';
/// The steps that follow are those of a new connection.
const CONNECT: u8 = b'n';
/// Bytes of the map's stream, or with none its end.
const MAP: u8 = b'f';
/// Keeps an input quick, since time costs ticks.
const MAX_TIME: Duration = Duration::from_secs(12);

static HOSTED: LazyLock<Arc<HostedMap>> = LazyLock::new(|| Arc::new(HostedMap::new(&course::MAP)));

pub const TO_SERVER: Target = Target { name: "to_server", run: to_server, made_seeds: sessions_of_clients };
pub const TO_CLIENT: Target = Target { name: "to_client", run: to_client, made_seeds: sessions_of_servers };

pub(super) fn room_settings() -> Settings {
    let mut settings = Settings::new("kz", Rules::preset("kz").unwrap(), 2);
    settings.other_modes.insert("cs16".into(), Rules::preset("cs16").unwrap());
    settings.server.cycle = vec!["kz_sample".into(), "surf_intro".into()];
    settings.server.admins = vec![SecretKey::from_bytes([1; 32]).public()];
    settings
}

fn steps(bytes: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    parts(bytes).into_iter().filter_map(|part| part.split_first().map(|(kind, rest)| (*kind, rest)))
}

fn step(kind: u8, bytes: &[u8]) -> Vec<u8> {
    [&[kind], bytes, SEPARATOR].concat()
}

fn later(now: Duration, wait: &[u8]) -> Duration {
    (now + Duration::from_millis(16) * wait.first().map_or(1, |&units| units.into())).min(MAX_TIME)
}

fn framed(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u16).to_le_bytes(), body].concat()
}

fn encoded(message: &impl Message) -> Vec<u8> {
    let mut frame = Vec::new();
    message.encode(&mut frame);
    frame
}

/// All that a client sends in order to play.
fn joining(name: &str, key: u8) -> Vec<u8> {
    let (secret, mut hello) = (SecretKey::from_bytes([key; 32]), Vec::new());
    Hello::CURRENT.encode(&mut hello);
    let (key, proof) = (secret.public(), secret.prove(&Challenge::default()));
    let join = ClientMessage::Join { name: name.into(), bot: false, key, proof, password: String::new() };
    [hello, encoded(&join), encoded(&ClientMessage::Ready { epoch: 1 })].concat()
}

pub(super) fn game_with_player() -> (Game, ClientId) {
    static JOINING: LazyLock<Vec<u8>> = LazyLock::new(|| joining("ann", 1));
    let mut game = Game::new(HOSTED.clone(), room_settings());
    let id = game.connect(Duration::ZERO, ConnectionInfo::default()).unwrap();
    game.handle_control(Duration::ZERO, id, &JOINING);
    (game, id)
}

/// Whatever a client sends, the room's snapshots must be sound and its records true.
fn to_server(bytes: &[u8]) -> bool {
    let ((mut game, mut id), mut now) = (game_with_player(), Duration::ZERO);
    for (kind, bytes) in steps(bytes) {
        match kind {
            DATAGRAM => game.handle_datagram(now, id, bytes),
            STREAM => game.handle_control(now, id, bytes),
            MESSAGE => game.handle_control(now, id, &framed(bytes)),
            SAY => {
                let text = String::from_utf8_lossy(bytes).into();
                game.handle_control(now, id, &encoded(&ClientMessage::Say { text }));
            }
            CONNECT => id = game.connect(now, ConnectionInfo::default()).unwrap_or(id),
            _ => now = later(now, bytes),
        }
        game.advance(now);
        while let Some((_, transmit)) = game.poll_transmit() {
            if let Down::Datagram(bytes) = transmit {
                decode_state(Snapshot::decode(&bytes).unwrap().unwrap().owner).unwrap();
            }
        }
        while let Some(request) = game.poll_request() {
            if let Request::Save(finish) = request {
                assert_eq!(finish.replay.simulate(&course::WORLD).unwrap().outcome.seconds, finish.seconds());
            }
        }
    }
    game.player(id).is_some()
}

fn sessions_of_clients() -> Vec<Vec<u8>> {
    let commands = |newest, action| {
        let (running, mut datagram) = (Input { command: holding(FORWARD), orders: 0 }, Vec::new());
        let first = Input { command: Command { action, ..running.command }, ..running };
        let header = input::Header { epoch: 2, newest, ..input::Header::default() };
        input::encode(&header, [first].into_iter().chain([running; 15]), &mut datagram);
        [step(DATAGRAM, &datagram), step(WAIT, &[8])].concat()
    };
    let second = [step(CONNECT, &[]), step(STREAM, &joining("bob", 2))].concat();
    let asking = step(MESSAGE, &encoded(&ClientMessage::WantFigures { since_tick: 1 })[2..]);
    let run = (1..16).flat_map(|part| commands(16 * part, Action::None)).collect();
    let actions = (0..32).filter_map(Action::from_byte).map(|action| commands(16, action));
    let lines = player_command_names().map(|name| {
        let said = ["", " 1", " ann"].map(|argument| step(SAY, format!("!{name}{argument}").as_bytes()));
        [commands(16, Action::Checkpoint), said.concat(), commands(32, Action::None)].concat()
    });
    let visit = [second, asking, step(SAY, b"!spec ann"), step(WAIT, &[40]), step(SAY, b"hello")].concat();
    [run, visit].into_iter().chain(actions).chain(lines).collect()
}

fn person() -> ClientSettings {
    let (key, password) = (SecretKey::from_bytes([3; 32]), String::new());
    ClientSettings { name: "cy".into(), bot: false, watch_others: true, key, server: [0; 32], password }
}

fn to_client(bytes: &[u8]) -> bool {
    static PERSON: LazyLock<ClientSettings> = LazyLock::new(person);
    let (mut client, mut now) = (Client::new(PERSON.clone()), Duration::ZERO);
    let outcome = steps(bytes).try_for_each(|(kind, bytes)| {
        match kind {
            DATAGRAM => client.handle_datagram(now, bytes)?,
            STREAM => client.handle_control(bytes)?,
            MESSAGE => client.handle_control(&framed(bytes))?,
            MAP => client.handle_map(Some(bytes).filter(|bytes| !bytes.is_empty()))?,
            _ => now = later(now, bytes),
        }
        frame(&mut client, now)
    });
    outcome.is_ok() && client.accuracy().snapshots_compared > 0
}

/// All that a page asks of its client between two pictures.
fn frame(client: &mut Client, now: Duration) -> Result<(), ClientError> {
    while let Some(event) = client.poll_event() {
        if let ClientEvent::MapOffered(_) = event {
            client.download_map()?;
            client.enter(course::WORLD.clone());
        }
    }
    client.advance(now, |_, _, _| holding(FORWARD));
    let seen = (client.others(now).count(), client.watched(now), client.tick_share(now), client.next_wake());
    std::hint::black_box(seen);
    Ok(())
}

/// What a real room sends in a short visit.
fn sessions_of_servers() -> Vec<Vec<u8>> {
    let saved = State::new(Vec3::Z * 40.0, Vec3::X, true);
    let teleport = Order::Teleport { position: Vec3::Z * 90.0, velocity: Vec3::X };
    let visit = |(line, order): (&str, Option<Order>)| {
        let ((mut game, _), mut client) = (game_with_player(), Client::new(person()));
        let (id, mut script) = (game.connect(Duration::ZERO, ConnectionInfo::default()).unwrap(), Vec::new());
        for turn in 0..12 {
            let now = Duration::from_millis(32 * turn);
            script.extend(step(WAIT, &[2]));
            if turn == 5 {
                client.say(line);
                order.iter().for_each(|order| assert!(game.order(now, id, order.clone())));
            }
            while let Some(transmit) = client.poll_transmit() {
                match transmit {
                    Up::Datagram(bytes) => game.handle_datagram(now, id, &bytes),
                    Up::Control(bytes) => game.handle_control(now, id, &bytes),
                }
            }
            game.advance(now);
            for (_, transmit) in std::iter::from_fn(|| game.poll_transmit()).filter(|(to, _)| *to == id) {
                match transmit {
                    Down::Datagram(bytes) => {
                        client.handle_datagram(now, &bytes).unwrap();
                        script.extend(step(DATAGRAM, &bytes));
                    }
                    Down::Control(bytes) => {
                        client.handle_control(&bytes).unwrap();
                        let is_one = bytes[..] == framed(&bytes[2..]);
                        script.extend(if is_one { step(MESSAGE, &bytes[2..]) } else { step(STREAM, &bytes) });
                    }
                    Down::Map(_) | Down::Close { .. } => {}
                }
            }
            frame(&mut client, now).unwrap();
        }
        script
    };
    let visits = [
        ("hello", Some(teleport)),
        ("!spec ann", None),
        ("!rtv", Some(Order::Load(Box::new(saved)))),
        ("!mode cs16", None),
    ];
    let mut scripts = visits.map(visit).to_vec();
    let vote = ServerMessage::Vote { choices: vec![("a".into(), 1)], seconds_left: 9 };
    let rest = [step(STREAM, &encoded(&vote)), step(MAP, HOSTED.baked()), step(MAP, &[])];
    scripts.push([scripts[0].clone(), rest.concat()].concat());
    scripts
}
