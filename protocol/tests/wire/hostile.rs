//! Bytes that no honest peer sends.

use glam::Vec3;
use surfd_movement::{Buttons, Command, Rules, State};
use surfd_protocol::control::{ClientMessage, ServerMessage, StreamReader};
use surfd_protocol::input::{self, Input};
use surfd_protocol::snapshot::{self, Snapshot};
use surfd_protocol::{Error, decode_order, decode_rules, decode_state, encode_rules, encode_state};

fn reader_of(bytes: &[u8]) -> StreamReader {
    let mut reader = StreamReader::default();
    reader.push(bytes);
    reader
}

fn wild_commands(random: &mut fastrand::Rng, count: usize) -> Vec<Input> {
    let mut wild = || Input {
        command: Command {
            buttons: Buttons::from_bits_truncate(random.u8(..)),
            forward: random.i16(..),
            side: random.i16(..),
            up: random.i16(..),
            pitch: random.i16(..),
            yaw: random.u16(..),
            fine_yaw: random.i8(..),
            ..Command::default()
        },
        orders: random.u16(..),
    };
    (0..count).map(|_| wild()).collect()
}

#[test]
fn a_string_that_claims_exabytes_is_refused_without_allocating() {
    let join = [11, 0, 1, 0, 253, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x3f];
    assert!(matches!(reader_of(&join).message::<ClientMessage>(), Err(Error::Invalid(_))));
}

#[test]
fn an_overlong_frame_is_refused_at_its_length() {
    assert_eq!(
        reader_of(&[1, 8]).message::<ClientMessage>(),
        Err(Error::TooLong { size: 2049, limit: 2048 })
    );
}

#[test]
fn another_protocol_is_refused_at_its_fourth_byte() {
    assert_eq!(reader_of(b"GET ").hello(), Err(Error::NotSurfd));
}

#[test]
fn a_state_or_rules_that_would_break_the_step_are_refused() {
    let (mut state, mut rules) = (Vec::new(), Vec::new());
    encode_state(&State::new(Vec3::NAN, Vec3::ZERO, false), &mut state);
    assert!(decode_state(&state).is_err());
    let mut timeless = Rules::preset("surf").unwrap();
    timeless.tick_ns = 0;
    encode_rules(&timeless, &mut rules);
    assert!(decode_rules(&rules).unwrap_err().to_string().contains("tick_ms"));
}

#[test]
fn commands_too_wild_to_fit_lose_only_the_oldest() {
    let commands = wild_commands(&mut fastrand::Rng::with_seed(1), 250);
    let (mut bytes, mut decoded) = (Vec::new(), Vec::new());
    input::encode(&input::Header { newest: 250, ..Default::default() }, commands.iter().copied(), &mut bytes);
    input::decode(&bytes, &mut decoded).unwrap();
    assert!(bytes.len() <= input::MAX_BYTES && decoded.len() >= 39);
    assert_eq!(decoded, commands[..decoded.len()]);
}

#[test]
fn damaged_bytes_give_errors_and_never_a_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut samples = [(); 4].map(|()| Vec::new());
    input::encode(
        &input::Header { newest: 9, ..Default::default() },
        wild_commands(&mut random, 9),
        &mut samples[0],
    );
    snapshot::encode(&snapshot::Header::default(), &State::default(), &mut samples[1]);
    encode_state(&State::default(), &mut samples[2]);
    encode_rules(&Rules::preset("surf").unwrap(), &mut samples[3]);
    let mut errors = [0; 7];
    for round in 0..20_000 {
        let mut bytes = samples[round % samples.len()].clone();
        for _ in 0..random.usize(1..8) {
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
        }
        if random.bool() {
            bytes.truncate(random.usize(..bytes.len()));
        }
        let framed = [&(bytes.len() as u16 + 2).to_le_bytes()[..], &[random.u8(1..8), 0], &bytes].concat();
        let failed = [
            input::decode(&bytes, &mut Vec::new()).is_err(),
            Snapshot::decode(&bytes).is_err(),
            decode_state(&bytes).is_err(),
            decode_rules(&bytes).is_err(),
            decode_order(&bytes).is_err(),
            reader_of(&framed).message::<ClientMessage>().is_err(),
            reader_of(&framed).message::<ServerMessage>().is_err(),
        ];
        errors.iter_mut().zip(failed).for_each(|(count, failed)| *count += u32::from(failed));
    }
    assert!(errors.iter().all(|&count| count > 1000), "{errors:?}");
}
