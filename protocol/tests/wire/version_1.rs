//! Worked out by hand from the documented layouts. States, rules and orders are opaque here.

use std::fmt::Debug;
use std::time::Duration;

use glam::Vec3;
use surfd_movement::{Action, Buttons, Command, State};
use surfd_protocol::control::{ClientMessage, Message, ServerMessage, StreamReader};
use surfd_protocol::input::{self, Input};
use surfd_protocol::pose_changes::{self, Change, PoseHistory, Span};
use surfd_protocol::snapshot::{self, Snapshot};
use surfd_protocol::{Answer, Hello, PackedPose, PlayerKey, Pose, Stamp, Watched, decode_state};

fn written(write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes);
    bytes
}

/// Reads `bytes` as they might arrive, one at a time, expecting nothing until the last.
fn trickled<T>(bytes: &[u8], read: impl Fn(&mut StreamReader) -> Option<T>) -> Option<T> {
    let mut reader = StreamReader::default();
    for byte in bytes {
        assert!(read(&mut reader).is_none());
        reader.push(&[*byte]);
    }
    read(&mut reader)
}

fn check<M: Message + PartialEq + Debug>(message: M, bytes: &[u8]) {
    assert_eq!(written(|out| message.encode(out)), bytes, "{message:?}");
    assert_eq!(trickled(bytes, |reader| reader.message().unwrap()), Some(message));
}

#[test]
fn greetings() {
    let (hello, bytes) =
        (Hello { oldest_version: 1, newest_version: 2, physics_revision: 3 }, b"SURF\x01\0\x02\0\x03\0\0\0");
    assert_eq!(written(|out| hello.encode(out)), bytes);
    assert_eq!(trickled(bytes, |reader| reader.hello().unwrap()), Some(hello));
    for (answer, bytes) in [
        (Answer::Accepted { version: 1 }, &b"SURF\x01\0\0\0"[..]),
        (Answer::Refused { reason: "no".into() }, b"SURF\0\0\x02\0no"),
    ] {
        assert_eq!(written(|out| answer.encode(out)), bytes);
        assert_eq!(trickled(bytes, |reader| reader.answer().unwrap()), Some(answer));
    }
}

#[test]
fn client_messages() {
    let (name, key, proof, password) = ("ab".into(), PlayerKey([7; 32]), vec![8], "c".into());
    check(
        ClientMessage::Join { name, bot: true, key, proof, password },
        &[&[42, 0, 1, 0, 2, b'a', b'b', 1][..], &[7; 32], &[1, 8, 1, b'c']].concat(),
    );
    check(ClientMessage::Say { text: "x".into() }, &[4, 0, 4, 0, 1, b'x']);
    check(ClientMessage::WantFigures { since_tick: 9 }, &[3, 0, 5, 0, 9]);
    check(ClientMessage::WantPoseChanges {}, &[2, 0, 6, 0]);
    check(ClientMessage::WantMap { epoch: 9 }, &[3, 0, 2, 0, 9]);
    check(ClientMessage::Ready { epoch: 9 }, &[3, 0, 3, 0, 9]);
}

#[test]
fn server_messages() {
    // In a body, an integer above 250 is a marker (251 for 16 bits) and then its bytes.
    let map = ServerMessage::Map { epoch: 9, name: "m".into(), hash: [7; 32], size: 1000 };
    check(map, &[&[40, 0, 1, 0, 9, 1, b'm'][..], &[7; 32], &[251, 0xe8, 0x03]].concat());
    let spawn = ServerMessage::Spawn { epoch: 9, mode: "kz".into(), rules: vec![5], state: vec![6, 7] };
    check(spawn, &[11, 0, 2, 0, 9, 2, b'k', b'z', 1, 5, 2, 6, 7]);
    check(ServerMessage::Order { epoch: 9, number: 4, order: vec![5] }, &[6, 0, 3, 0, 9, 4, 1, 5]);
    let joined = ServerMessage::Joined { slot: 256, generation: 2, name: "a".into(), bot: false };
    check(joined, &[9, 0, 4, 0, 251, 0, 1, 2, 1, b'a', 0]);
    check(ServerMessage::Left { slot: 3 }, &[3, 0, 5, 0, 3]);
    check(
        ServerMessage::Finished { seconds: 2.0, ranked: true },
        &[11, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0x40, 1],
    );
    check(ServerMessage::Goodbye { reason: "x".into() }, &[4, 0, 7, 0, 1, b'x']);
    check(ServerMessage::Challenge { nonce: [7; 32] }, &[&[34, 0, 8, 0][..], &[7; 32]].concat());
    check(ServerMessage::Welcome { slot: 3, server_name: "x".into() }, &[5, 0, 9, 0, 3, 1, b'x']);
    let chat = ServerMessage::Chat { name: "a".into(), admin: true, text: "x".into() };
    check(chat, &[7, 0, 10, 0, 1, b'a', 1, 1, b'x']);
    check(ServerMessage::Notice { text: "x".into() }, &[4, 0, 11, 0, 1, b'x']);
    check(ServerMessage::Perform { command: "r".into() }, &[4, 0, 12, 0, 1, b'r']);
    let two = [0, 0, 0, 0, 0, 0, 0, 0x40];
    let split =
        ServerMessage::Split { place: "x".into(), seconds: 2.0, to_own_best: None, to_record: Some(2.0) };
    check(split, &[&[22, 0, 13, 0, 1, b'x'][..], &two, &[0, 1], &two].concat());
    check(ServerMessage::Stored { seconds: 2.0, saved: true }, &[&[11, 0, 14, 0][..], &two, &[1]].concat());
    check(ServerMessage::Spectating { slot: 3, spectating: true }, &[4, 0, 15, 0, 3, 1]);
    check(ServerMessage::Watching { name: Some("a".into()), slot: None }, &[6, 0, 16, 0, 1, 1, b'a', 0]);
    let vote = ServerMessage::Vote { choices: vec![("m".into(), 2)], seconds_left: 9 };
    check(vote, &[7, 0, 17, 0, 1, 1, b'm', 2, 9]);
    let figures = surfd_protocol::ServerFigures {
        uptime_ms: 1,
        tick_ns: 2,
        players: 3,
        ticks: 4,
        overruns: 5,
        tick_micros: vec![6, 300],
        cpu_ms: Some(7),
        resident_bytes: None,
    };
    check(ServerMessage::Figures { figures }, &[15, 0, 18, 0, 1, 2, 3, 4, 5, 2, 6, 251, 44, 1, 1, 7, 0]);
    let view = ServerMessage::View { yaw: None, pitch: Some(-2), checkpoint_pitch: 2 };
    check(view, &[6, 0, 19, 0, 0, 1, 3, 4]);
    let status =
        surfd_protocol::RunStatus { void: Some("x".into()), paused: true, track: 2, stage: 3, teleports: 4 };
    check(ServerMessage::WatchedRun { status }, &[9, 0, 20, 0, 1, 1, b'x', 1, 2, 3, 4]);
    check(ServerMessage::WatchedReplay { id: 3 }, &[3, 0, 21, 0, 6]);
    let room = ServerMessage::GoToRoom { name: "a".into(), port: 7, address: Some("b".into()) };
    check(room, &[8, 0, 22, 0, 1, b'a', 7, 1, 1, b'b']);
    check(ServerMessage::MaxLateness { millis: 3000 }, &[5, 0, 23, 0, 251, 0xb8, 0x0b]);
}

#[test]
fn a_message_from_a_later_release_is_skipped() {
    let bytes = [5, 0, 0xff, 0x7f, 1, 2, 3, /* then a known one */ 3, 0, 5, 0, 3];
    assert_eq!(trickled(&bytes, |reader| reader.message().unwrap()), Some(ServerMessage::Left { slot: 3 }));
}

#[test]
fn input_datagram() {
    let header = input::Header { epoch: 9, newest: 258, echo: Stamp(0x0403_0201), snapshots_lost: 5 };
    let command = Command { buttons: Buttons::JUMP, side: -400, yaw: 65_535, ..Command::default() };
    let earlier = Input { command: Command { yaw: 2, action: Action::Restart, ..command }, orders: 0 };
    let commands = [Input { command, orders: 1 }, earlier, earlier];
    #[rustfmt::skip]
    let bytes = [
        1, 9, 2, 1, 0, 0, 1, 2, 3, 4, 5, 0,
        0b1010_0101, 32, 0x9f, 0x06, 1, 2, // buttons +16, side -400, yaw -1, orders +1
        0b1110_0000, 6, 2, 1,              // yaw +3, action +1, orders -1
        0,                                 // no change
    ];
    assert_eq!(written(|out| input::encode(&header, commands, out)), bytes);
    let mut decoded = Vec::new();
    assert_eq!(input::decode(&bytes, &mut decoded), Ok(Some(header)));
    assert_eq!(decoded, commands);
}

fn pose() -> (Pose, PackedPose) {
    let pose = Pose {
        slot: 0x123,
        generation: 2,
        position: Vec3::new(1.0, -0.0625, 16_384.0),
        velocity: Vec3::new(32.0, -32.0, 3488.0),
        yaw: 0x8000,
        pitch: -512,
        ducked: true,
        teleports: 3,
        age: Duration::from_millis(1),
    };
    let fields: [(u128, u32); 13] = [
        (0x123, 0),
        (2, 12),
        (16, 14),
        (0xf_ffff, 34),
        (0x4_0000, 54),
        (1, 74),
        (0xff, 82),
        (109, 90),
        (0x80, 98),
        (0x3f, 106),
        (1, 112),
        (3, 113),
        (8, 115),
    ];
    (pose, PackedPose(fields.iter().map(|(value, bit)| value << bit).sum::<u128>().to_le_bytes()))
}

#[test]
fn a_pose_in_128_bits() {
    let (pose, packed) = pose();
    assert_eq!(pose.pack(), packed);
    assert_eq!(packed.unpack(), pose);
}

#[test]
fn a_pose_out_of_range_is_clamped_and_does_not_wrap() {
    let extreme = Pose {
        position: Vec3::splat(-1e6),
        velocity: Vec3::splat(1e4),
        age: Duration::MAX,
        ..Pose::default()
    };
    let Pose { position, velocity, age, .. } = extreme.pack().unpack();
    assert_eq!((position.x, velocity.x, age.as_millis()), (-32_768.0, 4064.0, 1023));
}

#[test]
fn snapshot_datagram() {
    let header = snapshot::Header {
        epoch: 9,
        sequence: 258,
        stamp: Stamp(0x0403_0201),
        last_run: 7,
        queued: 1,
        newest_seen: 8,
        slack: -2,
        fills: 3,
        forced_orders: 4,
    };
    let head = [1, 9, 2, 1, 1, 2, 3, 4, 7, 0, 0, 0, 1, 0, 8, 0, 0, 0, 0xfe, 0xff, 3, 0, 4];
    let (state, packed) = (State::new(Vec3::X, Vec3::Y, true), pose().1);
    let mut bytes = written(|out| snapshot::encode(&header, &state, out));
    let owner_bytes = bytes.len() - head.len() - 3;
    assert_eq!(bytes[..26], [&head[..], &[1], &(owner_bytes as u16).to_le_bytes()].concat());
    snapshot::append_poses([packed], &mut bytes);
    assert_eq!(bytes[26 + owner_bytes..], [&[2, 16, 0][..], &packed.0].concat());

    let pose =
        Pose { position: Vec3::X * 2.0, yaw: 258, pitch: -2, ducked: true, teleports: 3, ..Pose::default() };
    let watched = Watched { pose, buttons: Buttons::JUMP, seconds: Some(2.0) };
    let (two, start) = ([0, 0, 0, 0x40], bytes.len());
    snapshot::append_watched(&watched, &mut bytes);
    assert_eq!(
        bytes[start..],
        [&[3, 37, 0][..], &two, &[0; 20], &[2, 1, 0xfe, 0xff, 16, 1, 3, 0, 0], &two].concat()
    );

    // A section from a later release.
    bytes.extend([200, 1, 0, 0]);
    let decoded = Snapshot::decode(&bytes).unwrap().unwrap();
    assert_eq!((decoded.header, decode_state(decoded.owner)), (header, Ok(state)));
    assert_eq!(decoded.watched, Some(watched));
    assert_eq!(decoded.poses().collect::<Vec<_>>(), [packed]);
}

#[test]
fn pose_changes() {
    let at = |slot, x: f32, yaw| Pose {
        slot,
        position: Vec3::X * x,
        velocity: Vec3::X * 320.0,
        yaw,
        ..Pose::default()
    };
    let old = [0, 1, 2].map(|slot| at(slot, 0.0, 0).pack());
    // Two ticks on, one is where its velocity leads, one is left out, and one is a step further and has turned.
    let new = [at(0, 10.0, 0).pack(), at(2, 10.0625, 256).pack()];
    let span = Span::new(Stamp(1000), Stamp(1250), 15_625);
    let changes = [Change::between(old[0], new[0], span), None, Change::between(old[2], new[1], span)];
    // In the order of reading: sent, ticks, age, as extrapolated; left out; sent, ticks, age, not as extrapolated,
    // three velocities, x (+1, of order 2), y, z, yaw (+1), pitch, and the rest.
    let bits = "1 1 1 0   0   1 1 1 1  1 1 1  101 1 1  011 1 1".replace(' ', "");
    let bits = bits.bytes().rev().fold(0u32, |all, bit| all << 1 | u32::from(bit - b'0'));
    let section = [&[4, 6, 0, 1, 0x09, 0x3d][..], &bits.to_le_bytes()[..3]].concat();
    assert_eq!(written(|out| pose_changes::append(1, span, changes.into_iter(), out)), section);

    let start = |sequence, stamp| {
        let header = snapshot::Header { sequence, stamp: Stamp(stamp), ..Default::default() };
        written(|out| snapshot::encode(&header, &State::default(), out))
    };
    let (mut history, mut first, second) =
        (PoseHistory::default(), start(7, 1000), [start(8, 1250), section].concat());
    snapshot::append_poses(old, &mut first);
    let mut read = |bytes: &[u8]| history.read(&Snapshot::decode(bytes).unwrap().unwrap()).map(<[_]>::to_vec);
    assert!(read(&second).unwrap_err().to_string().contains("baseline"));
    assert_eq!([read(&first), read(&second)], [Ok(old.into()), Ok(new.into())]);

    let mut random = fastrand::Rng::with_seed(1);
    let noise = (0..5000).map(|_| {
        let body = Vec::from_iter((0..random.u8(2..40)).map(|_| random.u8(..) & random.u8(..)));
        read(&[&start(8, random.u32(..))[..], &[4, body.len() as u8 + 1, 0, 1], &body].concat()).is_ok()
    });
    assert!((1..2500).contains(&noise.filter(|&is_read| is_read).count()));
}

/// A new kind needs its bytes above, and then its number here.
#[test]
fn no_message_is_left_out() {
    fn kinds<M: Message>() -> Vec<u16> {
        (0..=u16::MAX).filter(|&kind| !matches!(M::decode(kind, &[]), Ok(None))).collect()
    }
    assert_eq!(kinds::<ClientMessage>(), Vec::from_iter(1..=6));
    assert_eq!(kinds::<ServerMessage>(), Vec::from_iter(1..=23));
}
