//! Prediction through every kind of trigger, logic and moving brush.

use surfd_maps::Map;
use surfd_movement::{Buttons, Command, Mover, MovingBrush, Reaction, Rules, State, Trigger, Variable};
use surfd_protocol::{decode_state, encode_state};
use surfd_server::game::Request;

use super::rig::Rig;
use super::worlds::forward;
use crate::map_text::{self, entity, movers, slab};

const TICKS: u32 = 256;

/// A floor with these entities, in Source's or Quake 3's materials.
fn course(entities: &str, material: &str) -> Map {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("course.map");
    std::fs::write(&path, map_text::course(entities).replace("dev/floor", material)).unwrap();
    surfd_maps::open(path).unwrap()
}

fn band(keys: &str, x: i32) -> String {
    entity(keys, &slab([x, x + 64], [0, 128]))
}

fn output(line: &str) -> String {
    band(&format!("trigger_multiple|OnStartTouch={line},-1"), 200)
}

/// Runs ahead, tapping the use key.
fn script(number: u32) -> Command {
    let tap = if number.is_multiple_of(8) { Buttons::USE } else { Buttons::empty() };
    Command { buttons: Buttons::FORWARD | tap, ..forward(number) }
}

/// What a tick shows that only the trigger can have caused, given the state before it and after.
type Evidence = fn(&State, &State) -> bool;

fn kinds() -> Vec<(&'static str, Map, Evidence)> {
    let source = |entities: &[String]| course(&entities.concat(), "dev/floor");
    let teleport = |keys: &str| band(&format!("trigger_teleport|target=away{keys}"), 400);
    let wall = band("func_brush|targetname=wall", 400);
    let filter = entity("filter_activator_name|targetname=filter|filtername=a", "");
    let step = |keys| entity(keys, &slab([200, 400], [0, 16]));
    let renames = "OnTrigger=!activator,AddOutput,targetname a,0.09,-1|OnTrigger=!activator,AddOutput,targetname b,0.1,-1";
    let is_away: Evidence = |before, after| after.position.x - before.position.x > 2000.0;
    let is_fast: Evidence = |before, after| after.position.x - before.position.x > 7.0;
    let is_past_the_wall: Evidence = |_, after| after.position.x > 500.0;
    let is_aloft: Evidence = |_, after| after.position.z > 80.0;
    let is_carried: Evidence = |before, after| {
        let moved = after.position - before.position - after.velocity / 64.0;
        // The first steps also take a player down to the floor that they have landed just above.
        before.velocity.length() > 200.0
            && before.ground_brush().is_some()
            && after.ground_brush().is_some()
            && moved.length() > 0.2
    };
    let hop = band("trigger_push|pushdir=-90 0 0|speed=300|spawnflags=129", 400);
    vec![
        ("teleport", source(&[teleport("")]), is_away),
        (
            "landmark",
            source(&[teleport("|landmark=mark"), entity("info_landmark|targetname=mark", "")]),
            is_away,
        ),
        (
            "filter",
            source(&[
                output("!activator,AddOutput,targetname a,0.2"),
                filter.clone(),
                teleport("|filtername=filter"),
            ]),
            is_away,
        ),
        (
            "enable",
            source(&[output("gate,Enable,,0.3"), teleport("|targetname=gate|StartDisabled=1")]),
            is_away,
        ),
        ("disable", source(&[output("wall,Disable,,0.3"), wall.clone()]), is_past_the_wall),
        (
            "button",
            source(&[entity("func_button|OnPressed=wall,Disable,,0,-1", &slab([300, 308], [80, 96])), wall]),
            is_past_the_wall,
        ),
        ("timer button", source(&[band("func_button|targetname=climb_startbutton", 300)]), |_, after| {
            after.timer.running
        }),
        ("push", source(&[band("trigger_push|speed=500", 200)]), is_fast),
        ("single push", source(&[band("trigger_push|speed=500|spawnflags=129", 200)]), is_fast),
        ("booster", source(&[output("!activator,AddOutput,basevelocity 0 0 500,0.1")]), is_aloft),
        ("conveyor", source(&[step("func_conveyor|speed=300")]), is_fast),
        // The hop alone is 56 units high.
        ("gravity", source(&[band("trigger_gravity|gravity=0.5", 200), hop]), is_aloft),
        (
            "gravity output",
            source(&[
                output("!activator,AddOutput,gravity 0.1,0"),
                output("!activator,AddOutput,basevelocity 0 0 300,0.1"),
            ]),
            is_aloft,
        ),
        (
            "speed",
            source(&[output("speed,ModifySpeed,2,0"), entity("player_speedmod|targetname=speed", "")]),
            is_fast,
        ),
        (
            "hurt",
            source(&[entity("trigger_hurt|damage=100", &slab([200, 600], [0, 128]))]),
            |before, after| before.position.x > 300.0 && after.position.x == 0.0,
        ),
        (
            "door block",
            source(&[
                step("func_door|movedir=90 0 0|spawnflags=1024"),
                entity("trigger_teleport|target=away", &slab([290, 310], [0, 4])),
            ]),
            |before, after| before.position.x < 270.0 && after.position.x == 3000.0,
        ),
        (
            "renaming block",
            source(&[
                band(&format!("trigger_multiple|wait=0.01|{renames}"), 400),
                filter,
                teleport("|filtername=filter"),
            ]),
            is_away,
        ),
        (
            "jump pad",
            course(&entity("trigger_push|target=away", &slab([200, 264], [0, 8])), "common/caulk"),
            is_aloft,
        ),
        (
            "counter",
            source(&[
                entity("logic_timer|RefireTime=0.3|OnTimer=count,Add,1,0,-1", ""),
                entity("math_counter|targetname=count|max=3|OnHitMax=gate,Enable,,0,-1", ""),
                teleport("|targetname=gate|StartDisabled=1"),
            ]),
            is_away,
        ),
        (
            "random case",
            source(&[
                output("case,PickRandom,,0"),
                entity(&format!("logic_case|targetname=case|{}|{}", origin(1, 3000), origin(2, 4000)), ""),
            ]),
            is_away,
        ),
        (
            "catapult",
            source(&[band("trigger_catapult|launchDirection=-90 0 0|playerSpeed=400", 200)]),
            is_aloft,
        ),
    ]
    .into_iter()
    .chain(movers().into_iter().map(|(name, entities)| (name, course(&entities, "dev/floor"), is_carried)))
    .collect()
}

fn origin(case: u8, x: i32) -> String {
    format!("OnCase0{case}=!activator,AddOutput,origin {x} 0 100,0,-1")
}

fn wire(state: &State) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode_state(state, &mut bytes);
    bytes
}

/// Every state of a run, checked against a player who is restored from the wire on every tick.
fn run_restored(name: &str, map: &Map) -> Vec<State> {
    let (world, rules) = (map.to_world(), Rules::preset("surf").unwrap());
    let (mut mover, mut state) = (Mover::new(), State::spawn(&world, &rules, 0));
    let step = |number| {
        let mut restored = decode_state(&wire(&state)).unwrap();
        let events = mover.step(&world, &rules, &mut state, &script(number));
        assert_eq!(Mover::new().step(&world, &rules, &mut restored, &script(number)), events);
        assert_eq!(restored.first_difference(&state), None, "{name}, tick {number}");
        state
    };
    (0..TICKS).map(step).collect()
}

fn shows(states: &[State], evidence: Evidence) -> bool {
    states.windows(2).any(|pair| evidence(&pair[0], &pair[1]))
}

#[test]
fn every_kind_of_trigger_fires_alike_for_a_state_restored_on_every_tick() {
    for (name, map, evidence) in kinds() {
        assert_eq!(map.warnings, [""; 0], "{name}");
        assert!(shows(&run_restored(name, &map), evidence), "{name} did not fire");
        let mut bare = map.clone();
        bare.world.triggers.clear();
        bare.extras.opening = None;
        bare.extras.brushes.iter_mut().for_each(|brush| brush.start_rate = 0);
        assert!(!shows(&run_restored(name, &bare), evidence), "{name} seems to fire without triggers");
    }
}

#[test]
fn every_kind_of_trigger_is_predicted_exactly_at_300_ms() {
    for (name, map, evidence) in kinds() {
        let mut rig = Rig::new(&map);
        rig.seat(300, script);
        rig.run(6000);
        let seat = &rig.seats[0];
        seat.assert_exact();
        let last_confirmed = *seat.confirmed.last_key_value().unwrap().0;
        let shown: Vec<_> = seat.shown.range(..=last_confirmed).map(|(_, state)| *state).collect();
        assert!(shows(&shown, evidence), "{name} did not fire");
    }
}

#[test]
fn a_run_that_rides_a_train_to_the_end_verifies() {
    let corner =
        |name, next, x| entity(&format!("path_corner|targetname={name}|target={next}|origin={x} 0 8"), "");
    let entities = [
        entity("func_train|target=a|speed=300", &slab([-64, 64], [0, 16])),
        corner("a", "b", 0) + &corner("b", "a", 2000),
        entity("trigger_multiple|targetname=map_start", &slab([-64, 200], [0, 128])),
        band("trigger_multiple|targetname=map_end", 1000),
    ];
    let map = course(&entities.concat(), "dev/floor");
    let mut rig = Rig::new(&map);
    rig.seat(300, |_| Command::default());
    rig.run(8000);
    rig.seats[0].assert_exact();
    let saved =
        rig.requests.iter().find_map(|it| if let Request::Save(finish) = it { Some(finish) } else { None });
    let (finish, mut still) = (saved.unwrap(), map.clone());
    assert!((finish.seconds() - 768.0 / 300.0).abs() < 1.0 / 32.0, "{}", finish.seconds());
    assert_eq!(finish.replay.simulate(&map.to_world()).unwrap().outcome.seconds, finish.seconds());
    still.extras.brushes[0].start_rate = 0;
    assert!(finish.replay.simulate(&still.to_world()).is_err());
}

#[test]
fn a_state_with_its_lists_full_fits_its_share_of_a_snapshot() {
    // Trigger numbers past 250 take the most bytes.
    let padding = (0..256)
        .map(|n| band("trigger_gravity", -4000 + n * 8).replace(" 256 ", " -250 "))
        .collect::<String>();
    let busy = "trigger_multiple|wait=0.01|OnTrigger=!activator,AddOutput,gravity 1,50,-1";
    let busy = entity(busy, &slab([-64, 4000], [0, 128])).repeat(Trigger::MAX_TOUCHED);
    let counted = "math_counter|targetname=count|OutValue=!activator,AddOutput,gravity 1,0,-1";
    let logic = entity(counted, "").repeat(4 * Variable::WORDS)
        + &entity("func_rotating|targetname=fan", &slab([-9, -8], [900, 901]))
            .repeat(MovingBrush::MAX_DRIVEN)
        + &entity("logic_auto|OnMapSpawn=count,Add,-1000,0,-1|OnMapSpawn=fan,StartBackward,,0,-1", "");
    let busy = busy + &logic;
    let sizes: Vec<_> = run_restored("full", &course(&(padding + &busy), "dev/floor"))
        .iter()
        .map(|it| wire(it).len())
        .collect();
    let (empty, full) = (wire(&run_restored("empty", &course("", "dev/floor"))[255]).len(), sizes[255]);
    let lists = 3 * Trigger::MAX_TOUCHED
        + 5 * Reaction::MAX_RUNNING
        + 9 * Variable::WORDS
        + 8 * MovingBrush::MAX_DRIVEN;
    assert!(full >= empty + lists, "{empty} and {full}");
    // The rest is for a climb, a water jump, a long run, checkpoints and every switch.
    assert!(full <= 512 - 128, "{full}");
    println!("{empty} bytes, and {full} with full lists");
}
