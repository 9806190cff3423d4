//! The timer's commands in `surfd simulate`, and its room on the wire.

use serde_json::{Value, json};
use surfd_movement::State;

use crate::simulate::{lines, save};

#[test]
fn saved_locations_and_earlier_checkpoints_work_offline() {
    let walk = json!({"forwardmove": 400, "repeat": 20});
    let act = |name: &str| json!({"action": name});
    let ticks = json!([
        act("loadloc"),
        walk,
        act("CP"),
        walk,
        act("checkpoint"),
        act("saveloc"),
        walk,
        act("prev"),
        act("prev"),
        act("next"),
        act("loadloc 1"),
    ]);
    let lines = lines(&save(json!({"mode": "kz", "ticks": ticks}).to_string()), "--map kz_intro");
    let x = |tick: usize| lines[tick]["position"][0].as_f64().unwrap();
    let refusal = |tick: usize| lines[tick]["events"].as_array().unwrap().last().unwrap()["reason"].clone();
    assert_eq!([refusal(0), refusal(65)], ["no_location", "no_checkpoint"]);
    assert_eq!([x(64), x(66)], [x(20), x(41)]);
    assert!(x(67) > x(43) && x(67) < x(43) + 2.0 && x(63) > x(43) + 20.0);
}

#[test]
fn the_fullest_state_fits_in_512_bytes() {
    let (point, long, short) = (json!([1.0, 1.0, 1.0]), u32::MAX, u16::MAX);
    let place = json!({"position": point, "yaw": short});
    let traits = json!({"gravity_scale": 1.0, "time_scale": 1.0, "labels": [short, short]});
    let checkpoint =
        json!({"place": place, "ducked": true, "ladder": [1, 1, 1], "traits": traits, "run": [9, 9, 9, 9]});
    let mut state = serde_json::to_value(State::default()).unwrap();
    let fullest = json!({
        "yaw_offset": short, "orders_applied": short, "command_yaw": short, "runs": long, "taint": "moved",
        "timer": {
            "running": true, "paused": true, "track": 1, "stage": 1, "teleports": short, "void": "moved",
            "ticks": long, "start_fraction": 1.0, "passed": u64::MAX, "pause_from": long,
        },
        "checkpoint": checkpoint, "undo": checkpoint, "own_start": [1, place],
        "stage_entry": {"trigger": short, "ready_at": long, "passed": u64::MAX, "switches": "ALL", "traits": traits},
        "ducking_ns": long, "water_jump": {"left_ns": long, "velocity": [1.0, 1.0]},
        "climb": {"start": point, "dip": 1.0, "brink": point, "destination": point, "ticks_done": short},
        "touching": vec![short; surfd_movement::Trigger::MAX_TOUCHED], "switches": "ALL", "labels": [short, short],
        "running": vec![[255; 5]; surfd_movement::Reaction::MAX_RUNNING],
    });
    state.as_object_mut().unwrap().extend(fullest.as_object().unwrap().clone());
    assert!(!state.as_object().unwrap().values().any(Value::is_null), "an option is left empty: {state}");
    let text = state.to_string().replace("\"ALL\"", &u128::MAX.to_string());
    let mut bytes = Vec::new();
    surfd_protocol::encode_state(&serde_json::from_str(&text).unwrap(), &mut bytes);
    assert!(bytes.len() <= 512, "{}", bytes.len());
}
