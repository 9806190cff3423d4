//! Entities of every kind with keys and outputs at random, imported and played.

use fastrand::Rng;
use surfd_movement::Rules;

use super::*;

const BRUSHES: &str = "func_door func_door_rotating func_movelinear func_button func_rot_button func_plat func_platrot \
    func_train func_tracktrain func_rotating func_pendulum func_bobbing func_breakable func_brush func_wall_toggle \
    func_friction game_zone_player trigger_multiple trigger_multiple trigger_once trigger_teleport trigger_push \
    trigger_catapult trigger_momentum_onehop trigger_momentum_progress trigger_momentum_push";
const POINTS: &str = "path_corner path_corner path_track logic_auto trigger_auto logic_relay logic_timer logic_case \
    logic_branch logic_branch_listener logic_compare math_counter game_counter multisource env_global multi_manager \
    trigger_changetarget point_teleport player_speedmod filter_activator_name";
const EVENTS: &str = "OnStartTouch OnEndTouch OnTrigger OnPressed OnIn OnOut OnOpen OnFullyOpen OnFullyClosed OnPass \
    OnMapSpawn OnTimer OnCase01 OnCase02 OnTrue OutValue OnHitMax OnBreak OnAllTrue OnUseLocked OnUser1";
const INPUTS: &str = "Open Close Toggle Start Stop Reverse StartBackward SetSpeed SetPosition Lock Unlock Enable Disable \
    Kill Trigger CancelPending Add Divide SetValue SetValueTest SetValueCompare InValue PickRandomShuffle Teleport \
    ModifySpeed Break TestActivator FireUser1 FireTimer Press";
const NUMBER_KEYS: &str = "speed maxspeed startspeed wait lip distance height wheels MoveDistance StartPosition spawnpos \
    dmg health min max RefireTime UseRandomTime fanfriction hold modifier playerSpeed StartDisabled";
const NAME_KEYS: &str =
    "target target parentname master landmark filtername Branch01 m_iszNewTarget globalstate";
const NUMBERS: &str = "0 1 1 -1 0.5 2 30 100 400 -400 0.000001 1e9 -1e30";

fn any<'a>(rng: &mut Rng, words: &'a str) -> &'a str {
    rng.choice(Vec::from_iter(words.split_whitespace())).unwrap()
}

fn random_entity(rng: &mut Rng, material: &str) -> String {
    let name = |rng: &mut Rng| format!("e{}", rng.u8(0..8));
    let (is_brush, [x, y, z]) = (rng.u8(0..5) < 3, [(); 3].map(|()| rng.i32(-150..150)));
    let class = any(rng, if is_brush { BRUSHES } else { POINTS });
    let mut keys = format!(
        "classname={class}|origin={x} {y} {z}|spawnflags={}",
        rng.u16(..) & rng.u16(..) & 0xfff | rng.u16(..2)
    );
    for _ in 0..rng.u8(0..12) {
        keys += &match rng.u8(0..8) {
            0 | 1 => format!("|targetname={}", name(rng)),
            2 => format!("|{}={}", any(rng, NAME_KEYS), name(rng)),
            3 => format!("|{}={}", any(rng, NUMBER_KEYS), any(rng, NUMBERS)),
            4 => format!(
                "|{}={} {} 0",
                any(rng, "movedir angles"),
                any(rng, "0 90 -90 30 1e30"),
                any(rng, NUMBERS)
            ),
            _ => {
                let (event, target) = (any(rng, EVENTS), name(rng));
                let input = if rng.u8(0..12) == 0 {
                    format!("AddOutput,target {}", name(rng))
                } else {
                    format!("{},{}", any(rng, INPUTS), any(rng, NUMBERS))
                };
                format!("|{event}={target},{input},{},{}", any(rng, "0 0 0.1 1 100"), any(rng, "-1 -1 1 3"))
            }
        };
    }
    let size = [(); 3].map(|()| rng.i32(4..120));
    let body = brush([[x, y, z.abs() / 4], [x + size[0], y + size[1], z.abs() / 4 + size[2]]], material);
    entity(&keys, if is_brush { &body } else { "" })
}

/// `SURFD_TEST_SEEDS=20000` plays for longer.
#[test]
fn any_wiring_imports_survives_baking_and_plays() {
    let (seeds, mut seen) = (std::env::var("SURFD_TEST_SEEDS").map_or(150, |it| it.parse().unwrap()), [0; 3]);
    for seed in 0..seeds {
        let (mut rng, material) =
            (Rng::with_seed(seed), ["dev/floor", "floor", "dev/floor", "common/caulk"][seed as usize % 4]);
        let entities = Vec::from_iter((0..40).map(|_| random_entity(&mut rng, material)));
        let map = try_open(&[("a.map", map_text(material, &entities).as_bytes())])
            .unwrap_or_else(|it| panic!("seed {seed}: {it}"));
        assert!(Map::from_bytes(&map.to_bytes()).unwrap() == map, "seed {seed}");
        let (mut player, mut command) = (Player::new(&map, [0.0, 0.0, 300.0]), Command::default());
        player.rules = Rules::preset(map.default_mode()).unwrap();
        for tick in 0..600 {
            if tick % 15 == 0 {
                let home = -player.state.position;
                let yaw = f64::from(home.y.atan2(home.x).to_degrees()) + rng.f64() * 180.0 - 90.0;
                command =
                    Command { buttons: Buttons::from_bits_truncate(rng.u8(..)), forward: 400, ..command }
                        .looking(20.0, yaw);
            }
            let state = player.obey(command);
            assert!(state.is_finite(), "seed {seed}, tick {tick}");
            seen[0] += usize::from(state.ground_brush().is_some());
        }
        seen[1] += map.extras.routines.len();
        seen[2] += map.extras.variables.len();
    }
    assert!(seen.iter().all(|&count| count > 20), "ticks on brushes, routines and variables: {seen:?}");
}
