//! Stages' times, in full runs and in practice.

use surfd_maps::Map;
use surfd_movement::{Effect, Zone, ZoneKind};
use surfd_protocol::replay::Replay;
use surfd_server::game::Request;

use super::rig::Rig;
use super::worlds::{band, floor, forward, idle};

/// A runner's box has 250, 500 and 375 units between the zones.
pub fn staged() -> Map {
    let zone = |from, to, kind, number| band(from, to, 128.0, Effect::Zone(Zone { kind, track: 0, number }));
    floor(vec![
        zone(-64.0, 200.0, ZoneKind::Start, 0),
        zone(482.0, 882.0, ZoneKind::Stage, 2),
        zone(1414.0, 1814.0, ZoneKind::Stage, 3),
        zone(2221.0, 2300.0, ZoneKind::End, 0),
    ])
}

/// Takes the stages that have gone to be stored, each proved from its bytes, with its time in ms.
fn proved(rig: &mut Rig) -> Vec<(u8, u32)> {
    let prove = |request| {
        let Request::SaveStage(finish) = request else { return None };
        let replay = Replay::from_bytes(&finish.replay.to_bytes()).unwrap();
        let seconds = replay.simulate(&staged().to_world()).unwrap().outcome.seconds;
        Some((replay.stage().unwrap(), (seconds * 1000.0).round() as u32))
    };
    rig.requests.drain(..).filter_map(prove).collect()
}

fn practise(lines: &[&str], later: &str) -> Rig {
    let mut rig = Rig::new(&staged());
    rig.seat(50, idle);
    rig.run(1000);
    lines.iter().for_each(|line| drop(rig.say(0, line)));
    rig.seats[0].script = forward;
    rig.run(1200);
    rig.say(0, later);
    rig.run(6000);
    rig
}

#[test]
fn a_full_run_sets_every_stage_and_a_changed_claim_fails() {
    let mut rig = Rig::new(&staged());
    rig.seat(100, forward);
    rig.run(11_000);
    let first =
        rig.requests.iter().find_map(|it| if let Request::SaveStage(it) = it { Some(it) } else { None });
    let mut bytes = first.unwrap().replay.to_bytes();
    // Only the section with the run's lateness follows.
    *bytes.iter_mut().nth_back(4).unwrap() = 2;
    let mismatch = Replay::from_bytes(&bytes).unwrap().simulate(&staged().to_world()).unwrap_err();
    assert_eq!(mismatch.to_string(), "it claims stage 2, but is of stage 1");
    assert_eq!(proved(&mut rig), [(1, 1000), (2, 2000), (3, 1500)]);
}

#[test]
fn practice_sets_stages_unless_something_typed_has_helped() {
    let mut rig = practise(&["!stage 2"], "hello");
    assert!(rig.seats[0].notices().contains("You finished stage 3 in"));
    assert_eq!(proved(&mut rig), [(2, 2000), (3, 1500)]);
    assert_eq!(proved(&mut practise(&["!stage 2"], "!back")), [(2, 2000), (3, 1500)]);
    assert_eq!(proved(&mut practise(&["!stage 2", "!nc", "!nc", "!back"], "hello")), [(2, 2000), (3, 1500)]);
    for (lines, later) in [
        (&["!stage 2"][..], "!setpos 1300 0 1"),
        (&["!stage 2"], "!noclip"),
        (&["!stage 2", "!nc", "!nc"], "hello"),
        (&["!stage 2", "!saveloc"], "!loadloc"),
        (&["!stage 2", "!checkpoint"], "!teleport"),
    ] {
        assert_eq!(proved(&mut practise(lines, later)), [], "{lines:?} {later}");
    }
}

#[test]
fn a_bots_run_is_stored_without_its_stages() {
    let mut rig = Rig::new(&staged());
    rig.seat_as(surfd_client_sim::ClientSettings { bot: true, ..super::worlds::person("bot") }, 0, forward);
    rig.run(11_000);
    assert!(rig.finish(0).is_some() && proved(&mut rig).is_empty());
}
