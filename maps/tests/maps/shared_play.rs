//! The entities of real maps, played.

use glam::Vec3;
use surfd_maps::{Map, OpenOptions};
use surfd_movement::{
    Action, Activation, Buttons, Command, Effect, Event, Geometry, Rules, Stance, State, Trigger, Zone,
    ZoneKind,
};

use crate::play::{IDLE, Player};
use crate::shared::folder;
use crate::support::effects_at;

fn open(file: &str) -> Map {
    surfd_maps::open(folder().join(file)).unwrap()
}

/// Drops a hopping player and an idle one on each piece of each block, and counts the blocks where the first
/// stays and the second is taken within a quarter of a second of landing.
fn working_blocks(map: &Map, is_block: fn(&Trigger) -> bool) -> (usize, usize) {
    let mut player = Player::new(map, Vec3::ZERO);
    player.rules.auto_hop = true;
    let blocks: Vec<_> = map.world.triggers.iter().filter(|trigger| is_block(trigger)).collect();
    let mut works = |above: Vec3| {
        let start = State::new(above, Vec3::ZERO, false);
        player.state = start;
        let hopper = player.run(128, Buttons::JUMP);
        player.state = start;
        let has_landed = player.until(IDLE, |state| state.on_ground).is_some() && player.state.teleports == 0;
        has_landed
            && hopper.teleports == 0
            && player.run(16, IDLE).teleports == 1
            && !player.world.is_solid(&player.rules, Stance::Standing, player.state.position)
    };
    let working = blocks.iter().filter(|block| {
        let bounds = block.volumes[0].bounds;
        works(bounds.centre().with_z(bounds.max.z + 8.0))
    });
    (working.count(), blocks.len())
}

#[test]
#[ignore = "reads ../shared"]
fn every_door_of_bhop_eazy_is_a_block() {
    let map = open("source-bsp/bhop_eazy.bsp.bz2");
    assert_eq!(working_blocks(&map, |trigger| trigger.wiring.activation == Activation::Linger), (188, 188));
}

#[test]
#[ignore = "reads ../shared"]
fn every_renaming_trigger_of_bhop_cyber_is_a_block() {
    let map = open("source-bsp/bhop_cyber.bsp");
    assert_eq!(working_blocks(&map, |trigger| !trigger.wiring.reactions.is_empty()), (97, 97));
}

#[test]
#[ignore = "reads ../shared"]
fn the_filtered_teleports_of_trigger_tests_follow_the_name_last_given() {
    let map = open("vmf/TriggerTests.vmf");
    let filtered: Vec<_> =
        map.world.triggers.iter().filter(|it| !it.wiring.filter.tests.is_empty()).collect();
    assert_eq!(filtered.len(), 4);
    let (lower, upper) = ([120.0, -3176.0, -128.0], [-1032.0, -3176.0, 352.0]);
    let mut player = Player::new(&map, Vec3::ZERO);
    let mut taken_by = |namers: &[[f32; 3]]| {
        let takes = |trigger: &&Trigger| {
            player.state = State::new(Vec3::ZERO, Vec3::ZERO, false);
            namers.iter().for_each(|&namer| _ = player.put(namer).run(1, IDLE));
            let (Effect::Teleport(teleport), bounds) = (trigger.effect, trigger.bounds()) else { panic!() };
            player
                .put(bounds.centre().with_z(bounds.min.z + 1.0))
                .run(1, IDLE)
                .position
                .distance(teleport.destination)
                < 16.0
        };
        filtered.iter().map(takes).collect::<Vec<_>>()
    };
    // The two at x = −464 come first, and are those for the upper name.
    assert_eq!(taken_by(&[]), [false; 4]);
    assert_eq!(taken_by(&[lower, upper]), [true, true, false, false]);
    assert_eq!(taken_by(&[upper, lower]), [false, false, true, true]);
}

#[test]
#[ignore = "reads ../shared"]
fn the_timer_buttons_of_goldsrc_kz_maps_can_be_pressed_from_the_floor() {
    for name in ["kz_bhopwarehouse", "kz_kzfr_bhopspace", "kz_megabhop_hard", "kzy_fastclimb", "toon_climb"] {
        let map = open(&format!("goldsrc-bsp/{name}.bsp"));
        let mut player = Player::new(&map, Vec3::ZERO);
        player.rules = Rules::preset("cs16").unwrap();
        for kind in [ZoneKind::Start, ZoneKind::End] {
            let is_button = |it: &&Trigger| matches!(it.effect, Effect::Zone(zone) if zone.kind == kind);
            let button = map.world.triggers.iter().find(is_button).unwrap().bounds().centre();
            let is_running = kind == ZoneKind::Start;
            assert_ne!(player.state.timer.running, is_running, "{name}");
            let sides = [(Vec3::X, 0.0), (Vec3::Y, 90.0), (Vec3::NEG_X, 180.0), (Vec3::NEG_Y, 270.0)];
            let is_pressed = sides.into_iter().any(|(way, yaw)| {
                if player.world.is_solid(&player.rules, Stance::Standing, button - way * 48.0) {
                    return false;
                }
                let State { position, on_ground, .. } = player.put(button - way * 48.0).run(64, IDLE);
                let to_button = (button - position - Vec3::Z * player.rules.standing_eyes).normalize();
                let pitch = libm::asin((-to_button.z).into()).to_degrees();
                let press = Command { buttons: Buttons::USE, ..Command::default() }.looking(pitch, yaw);
                player.state.yaw_offset = 0;
                on_ground && player.obey(press).timer.running == is_running
            });
            assert!(is_pressed, "{name}: {kind:?}");
        }
        assert!(matches!(player.events.last(), Some(Event::TimerFinish { ranked: true, .. })), "{name}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn a_restart_on_a_map_with_a_zone_file_ends_in_its_start_zone_and_each_bonus_and_stage_can_be_gone_to() {
    for (file, zones) in [
        ("source-bsp/bhop_cyber.bsp", "bhop_cyber.json"),
        ("source-bsp/bhop_eazy.bsp.bz2", "bhop_eazy.json"),
        ("source-bsp/surf_legends_lite.bsp.bz2", "zones_surf_legends_lite.sql"),
        ("source-bsp/surf_year3000.bsp.bz2", "zones_surf_year3000.sql"),
        ("map/utopia.map", "zones_surf_utopia_njv.sql"),
    ] {
        let options = OpenOptions { zones: Some(folder().join("zones").join(zones)), cache: None };
        let map = surfd_maps::open_with(folder().join(file), &options).unwrap();
        let mut player = Player::new(&map, Vec3::ZERO);
        player.obey(Command { action: Action::Restart, ..Command::default() });
        let state = player.run(256, IDLE);
        let start = Effect::Zone(Zone { kind: ZoneKind::Start, track: 0, number: 0 });
        assert!(
            state.on_ground && effects_at(&map, state.position.into()).contains(&start),
            "{file}: {state:?}"
        );
        let zones: Vec<_> = player.world.zones().map(|(zone, _)| zone).collect();
        for zone in zones {
            let action = match zone.kind {
                ZoneKind::Start => Action::Restart,
                ZoneKind::Stage => Action::Stage(zone.number),
                _ => continue,
            };
            for action in [Action::Track(zone.track), action] {
                player.obey(Command { action, ..Command::default() });
            }
            let state = player.run(64, IDLE);
            let is_there = effects_at(&map, state.position.into()).contains(&Effect::Zone(zone));
            assert!(state.on_ground && is_there, "{file}, {zone:?}: {:?}", player.events.last());
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn after_a_restart_on_a_button_map_the_use_key_starts_the_timer() {
    let census = "2bbhop bhop_crossfire bhop_dark bhop_inuyasha bhop_jackmap bhop_lego bhop_seu_chico \
        clintmo_bhoptoon kz_man_bhopforest";
    let others = "kz_bhopwarehouse kz_kzfr_bhopspace kz_megabhop_hard kzy_fastclimb toon_climb";
    let files = (census.split(' ').map(|name| format!("census/{name}.bsp.bz2")))
        .chain(others.split(' ').map(|name| format!("goldsrc-bsp/{name}.bsp")));
    let starts = |file: &String| {
        let map = open(file);
        let mut player = Player::new(&map, Vec3::ZERO);
        player.rules = Rules::preset(map.default_mode()).unwrap();
        player.obey(Command { action: Action::Restart, ..Command::default() });
        player.run(16, IDLE);
        player.run(1, Buttons::USE).timer.running
    };
    assert_eq!(Vec::from_iter(files.filter(|file| !starts(file))), [""; 0]);
}

#[test]
#[ignore = "reads ../shared"]
fn a_hosts_tables_give_each_map_its_start_speed_its_boxes_and_its_speed_limit() {
    let files = surfd_maps::HostFiles { zones: vec![folder().join("census/csgo")], ..Default::default() };
    for (name, tier, start_speed, limit) in
        [("surf_eon", 5, 260.0, None), ("surf_caged", 2, 350.0, None), ("surf_mesa", 1, 250.0, Some(10000.0))]
    {
        let mut stand_in = surfd_maps::open("surf_intro").unwrap();
        stand_in.name = name.into();
        let surfd_maps::Opened { map, rating, .. } = files.rezone(stand_in).unwrap();
        let is_start = |it: &surfd_movement::Trigger| matches!(it.effect, Effect::Zone(zone) if (zone.kind, zone.track) == (ZoneKind::Start, 0));
        let start = map.extras.trigger(map.world.triggers.iter().position(is_start).unwrap()).unwrap();
        assert_eq!(
            (rating.tier, start.start_speed, rating.max_velocity),
            (Some(tier), Some(start_speed), limit)
        );
        assert_eq!(map.to_world().tracks().next(), Some(0), "{name}");
    }
}

/// The places are those of the census's faults.
#[test]
#[ignore = "reads ../shared"]
fn what_the_census_found_missing_bears_a_player() {
    for (name, feet, least) in [
        ("clintmo_bhoptoon", [-32.0, -64.0, 0.0], -33.0),
        ("2bbhop", [-3648.0, -1952.0, -60.0], -89.0),
        ("bhop_dark", [1600.0, -1280.0, -280.0], -289.0),
        ("bhop_jackmap", [2848.0, -171.0, 160.0], 100.0),
        ("surf_egypt-winter_final", [2816.0, -3648.0, 1736.0], 1400.0),
        ("surf_gravel", [57.0, -1088.0, 785.0], 600.0),
        ("surf_abhorrence", [2304.0, -2048.0, 528.0], 400.0),
    ] {
        let map = open(&format!("census/{name}.bsp.bz2"));
        let mut player = Player::new(&map, feet);
        player.rules = Rules::preset(map.default_mode()).unwrap();
        player.until(IDLE, |state| state.on_ground || state.teleports > 0).unwrap();
        assert!(
            player.state.teleports == 0 && player.state.position.z > least,
            "{name}: {}",
            player.state.position
        );
    }
}

#[test]
#[ignore = "reads ../shared"]
fn random_play_around_every_real_moving_brush_leaves_nobody_in_a_solid() {
    let (mut rng, mut rides) = (fastrand::Rng::with_seed(1), 0);
    for kind in ["census", "goldsrc-bsp", "source-bsp"] {
        let mut files =
            Vec::from_iter(std::fs::read_dir(folder().join(kind)).unwrap().map(|it| it.unwrap().path()));
        files.retain(|path| path.to_string_lossy().contains(".bsp"));
        files.sort();
        for map in files.iter().map(|path| surfd_maps::open(path).unwrap()) {
            let mut player = Player::new(&map, Vec3::ZERO);
            player.rules = Rules::preset(map.default_mode()).unwrap();
            println!(
                "{}: {} brushes, {} routines",
                map.name,
                map.extras.brushes.len(),
                map.extras.routines.len()
            );
            for (brush, number) in map.extras.brushes.iter().zip(0..).flat_map(|it| [it; 8]) {
                let (Geometry::Mesh(mesh) | Geometry::Expanded { rays: mesh, .. }) = &brush.geometry;
                let Some(&vertex) = rng.choice(&mesh.vertices) else { continue };
                let place = player.world.brush_pose(&State::default(), number).place(vertex);
                player.state = State::new(
                    place + Vec3::from([(); 3].map(|()| rng.f32() * 60.0 - 20.0)),
                    Vec3::ZERO,
                    false,
                );
                let mut command = Command::default();
                for tick in 0..600 {
                    if tick % 20 == 0 {
                        let buttons = Buttons::from_bits_truncate(rng.u8(..));
                        command = Command { buttons, forward: rng.i16(0..200), ..command }
                            .looking(0.0, rng.f64() * 360.0);
                    }
                    let before = player.state;
                    if player.world.is_stuck(&player.rules, &before) {
                        break;
                    }
                    let after = player.obey(command);
                    let is_stuck =
                        player.world.is_stuck(&player.rules, &after) && after.teleports == before.teleports;
                    assert!(!is_stuck, "{}, brush {number}: {before:?}", map.name);
                    rides += usize::from(after.ground_brush().is_some());
                }
            }
        }
    }
    assert!(rides > 5000, "{rides}");
}
