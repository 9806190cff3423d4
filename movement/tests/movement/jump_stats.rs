//! Jump statistics, against mechanics.

use glam::Vec3;
use surfd_movement::JumpKind::*;
use surfd_movement::*;

use crate::scene::*;

/// A player, and what the watcher has said.
struct Watched<'a> {
    player: Player<'a>,
    watcher: JumpWatcher,
    jumps: Vec<JumpStats>,
}

impl<'a> Watched<'a> {
    /// On the ground at `x`, moving along +x at 250 with nothing to slow it.
    fn running(world: &'a World, mode: &str, x: f32) -> Self {
        let player =
            Player::new(world, mode, [x, 0.0, REST]).moving([250.0, 0.0, 0.0]).with("sv_friction", 0.0);
        Self { player, watcher: JumpWatcher::default(), jumps: Vec::new() }
    }

    fn tick(&mut self, command: Command) -> State {
        let Player { world, rules, state, mover, .. } = &mut self.player;
        let before = *state;
        let events = mover.step(world, rules, state, &command);
        let step = Step { world, rules, before: &before, command: &command, after: state, events };
        self.jumps.extend(self.watcher.watch(&step));
        *state
    }

    fn hold(&mut self, ticks: u32, buttons: Buttons) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.tick(keys(buttons)));
        self
    }

    fn until(&mut self, buttons: Buttons, is_done: impl Fn(&State) -> bool) -> &mut Self {
        assert!((0..5000).any(|_| is_done(&self.tick(keys(buttons)))), "it never happened");
        self
    }

    fn land(&mut self, buttons: Buttons) -> &mut Self {
        self.until(buttons, |state| state.on_ground)
    }

    fn jump(&mut self) -> &mut Self {
        self.hold(1, Buttons::JUMP).land(NONE)
    }

    fn double_duck(&mut self) -> &mut Self {
        self.hold(1, Buttons::DUCK).hold(1, NONE).land(NONE)
    }

    fn last(&self) -> JumpStats {
        *self.jumps.last().unwrap()
    }

    fn kinds(&self) -> Vec<JumpKind> {
        self.jumps.iter().map(|jump| jump.kind).collect()
    }
}

const NONE: Buttons = Buttons::empty();

/// A floor that ends at x = 0, and another `gap` further on with its top at `top`.
fn blocks(gap: f64, top: f64) -> Scene {
    Scene::default()
        .block([-999.0, -99.0, -200.0], [0.0, 99.0, 0.0])
        .block([gap, -99.0, -200.0], [9999.0, 99.0, top])
}

#[test]
fn a_plain_jump_covers_its_parabola_and_the_box_at_any_tick_rate() {
    let world = Scene::floor().world();
    for tick_ms in [15.625, 10.0, 7.8125, 1.0] {
        let mut run = Watched::running(&world, "kz", 0.0);
        run.player.rules.set("tick_ms", tick_ms).unwrap();
        let jump = run.jump().last();
        // A standing jump keeps half a tick of gravity.
        let rise = 302.0 - 0.4 * tick_ms as f32;
        assert_near(jump.distance, 250.0 * 2.0 * rise / 800.0 + 32.0, 0.02);
        assert_near(jump.height, rise * rise / 1600.0, 0.03);
        assert_near(jump.offset, 0.0, 0.001);
        assert_eq!(
            (jump.kind, jump.pre, jump.max, jump.strafes, jump.sync),
            (LongJump, 250.0, 250.0, 0, 0.0)
        );
        assert_eq!((jump.dead_air, jump.block, jump.edge, jump.void), (jump.air_time, None, None, None));
    }
}

#[test]
fn strafes_sync_overlap_and_dead_air_are_counted() {
    let world = Scene::floor().world();
    let mut run = Watched::running(&world, "kz", 0.0);
    let mut state = run.tick(keys(Buttons::JUMP));
    for key in [Buttons::LEFT, Buttons::RIGHT, Buttons::LEFT] {
        // Looking along the velocity, each tick adds 30 squared to the square of the speed.
        for tick in 0..20 {
            let bearing = f64::from(state.velocity.y.atan2(state.velocity.x)).to_degrees();
            let is_first = tick == 0 && state.velocity.y == 0.0;
            state = run.tick(keys(key).looking(0.0, if is_first { 0.0 } else { bearing }));
        }
    }
    let yaw = f64::from(state.velocity.y.atan2(state.velocity.x)).to_degrees();
    (0..8).for_each(|_| _ = run.tick(keys(Buttons::LEFT | Buttons::RIGHT).looking(0.0, yaw)));
    while !run.tick(idle().looking(0.0, yaw)).on_ground {}
    let jump = run.last();
    let ticks = jump.air_time * 128.0;
    assert_eq!((jump.strafes, jump.overlap * 128.0, jump.dead_air * 128.0), (3, 8.0, ticks - 68.0));
    assert_near(jump.sync, 6000.0 / ticks, 0.01);
    assert_near(jump.max, (250.0f32.powi(2) + 60.0 * 900.0).sqrt(), 0.1);
    assert!(jump.air_path > 1.1 && jump.width > 100.0, "{jump:?}");
}

#[test]
fn hops_are_named_by_what_came_before() {
    let world = Scene::floor().world();
    for mode in ["kz", "cs16"] {
        let mut run = Watched::running(&world, mode, 0.0);
        run.jump().jump().hold(4, NONE).jump().jump().hold(8, NONE).jump();
        assert_eq!(run.kinds(), [LongJump, Bhop, MultiBhop, MultiBhop, LongJump]);
    }
}

#[test]
fn pre_is_the_speed_after_the_hop_cap() {
    let world = Scene::floor().world();
    let mut run = Watched::running(&world, "cs16", 0.0);
    run.player.state.velocity.x = 400.0;
    assert_near(run.hold(1, Buttons::JUMP | Buttons::LEFT).land(NONE).last().pre, 240.0, 0.05);
}

#[test]
fn a_hop_after_a_drop_of_up_to_64_is_a_weird_jump() {
    for (drop, kind) in [(30.0, WeirdJump), (64.0, WeirdJump), (65.0, Other)] {
        let world = blocks(0.0, -drop).world();
        let mut run = Watched::running(&world, "kz", -20.0);
        run.until(NONE, |state| !state.on_ground).land(NONE).jump();
        assert_eq!((run.kinds(), run.jumps[0].tier), (vec![Fall, kind], None));
        assert_near(run.jumps[0].offset, -drop as f32, 0.001);
    }
}

#[test]
fn standing_up_and_jumping_just_above_the_floor_is_a_jumpbug() {
    let world = Scene::floor().world();
    let mut run = Watched::running(&world, "kz", 0.0);
    run.player.rules.set("tick_ms", 4.0).unwrap();
    run.hold(1, Buttons::JUMP)
        .until(Buttons::DUCK, |state| state.velocity.z < 0.0 && state.position.z < 11.0);
    assert_eq!(run.jump().kinds(), [LongJump, Jumpbug]);
    assert_near(run.last().offset, 0.0, 0.001);
}

#[test]
fn cs16_has_count_jumps_and_hops_of_its_own() {
    let (flat, drop) = (Scene::floor().world(), blocks(0.0, -30.0).world());
    for (ducks, kind) in [(1, CountJump), (2, DoubleCountJump), (4, MultiCountJump)] {
        let mut run = Watched::running(&flat, "cs16", 0.0);
        run.hold(1, NONE);
        (0..ducks).for_each(|_| _ = run.double_duck());
        assert_eq!(run.jump().kinds(), [kind]);
    }
    let mut run = Watched::running(&flat, "cs16", 0.0);
    run.hold(1, Buttons::JUMP).hold(50, Buttons::DUCK).land(NONE).hold(1, Buttons::JUMP).land(Buttons::DUCK);
    run.hold(1, Buttons::JUMP | Buttons::DUCK).land(Buttons::DUCK);
    assert_eq!(run.kinds(), [LongJump, StandUpBhop, DuckBhop]);
    assert_eq!(Watched::running(&drop, "cs16", -20.0).jump().jump().last().kind, DropBhop);
    let mut run = Watched::running(&drop, "cs16", -20.0);
    run.until(NONE, |state| !state.on_ground).land(NONE).double_duck().jump();
    assert_eq!(run.kinds(), [Fall, DropCountJump]);
}

#[test]
fn leaving_the_top_of_a_ladder_is_a_ladder_jump_with_no_box_added() {
    let scene = Scene::floor().block([40.0, -99.0, 0.0], [999.0, 99.0, 100.0]);
    let world = scene.ladder(&cuboid([38.0, -99.0, 0.0], [40.0, 99.0, 100.0])).world();
    let mut run = Watched::running(&world, "cs16", 0.0);
    run.until(Buttons::FORWARD, |state| state.position.z > 100.0);
    let from = run.player.state.position.x;
    let jump = run.land(Buttons::FORWARD).last();
    assert_eq!(jump.kind, LadderJump);
    assert_near(jump.distance, run.player.state.position.x - from, 0.3);
}

#[test]
fn a_ground_jump_straight_off_a_ladder_is_a_ladder_hop() {
    let world = Scene::floor().ladder(&cuboid([-20.0, -99.0, 0.0], [-15.0, 99.0, 100.0])).world();
    let mut run = Watched::running(&world, "kz", 0.0);
    assert!(run.tick(keys(Buttons::FORWARD).looking(-45.0, 0.0)).on_ladder);
    assert_eq!(run.jump().kinds(), [LadderHop]);
}

#[test]
fn block_and_edge_are_measured_from_the_sides_of_the_gap() {
    for (gap, top, block) in
        [(200.0, 0.0, Some(200)), (186.4, 0.0, Some(186)), (185.0, 0.0, None), (200.0, -8.0, None)]
    {
        let world = blocks(gap, top).world();
        let jump = Watched::running(&world, "kz", 12.5).jump().last();
        assert_eq!((jump.kind, jump.block, jump.tier.is_some()), (LongJump, block, top == 0.0));
        assert_near(jump.edge.unwrap(), 3.5, 0.01);
    }
}

#[test]
fn a_long_jump_over_a_drop_of_70_is_a_high_jump_where_edges_have_friction() {
    for (depth, friction, kind) in [(69.0, 2.0, LongJump), (70.0, 2.0, HighJump), (70.0, 1.0, LongJump)] {
        let world = blocks(190.0, 0.0).block([0.0, -99.0, -200.0], [190.0, 99.0, -depth]).world();
        let mut run = Watched::running(&world, "cs16", 14.0);
        run.player.rules.set("edgefriction", friction).unwrap();
        assert_eq!(run.jump().last().kind, kind, "{depth}");
    }
}

#[test]
fn help_from_outside_voids_a_jump() {
    let band = |effect| Scene::floor().trigger([80.0, -99.0, 0.0], [90.0, 99.0, 200.0], effect);
    let push = |once| band(Effect::Push { velocity: Vec3::X * 20.0, once });
    for (scene, key, void) in [
        (push(true), NONE, Some(JumpVoid::Pushed)),
        (push(false), NONE, Some(JumpVoid::Pushed)),
        (blocks(0.0, -40.0), NONE, Some(JumpVoid::AirTime)),
        (
            Scene::floor().block([-99.0, 17.0, 0.0], [999.0, 99.0, 200.0]),
            Buttons::LEFT,
            Some(JumpVoid::WallContact),
        ),
        (Scene::floor().block([-99.0, 17.0, 0.0], [999.0, 99.0, 200.0]), Buttons::RIGHT, None),
    ] {
        let world = scene.world();
        let jump = Watched::running(&world, "kz", 0.0).hold(1, Buttons::JUMP).land(key).last();
        assert_eq!((jump.void, jump.tier.is_none()), (void, void.is_some()));
    }
    let world = band(teleport_to([500.0, 0.0, 30.0])).world();
    assert_eq!(Watched::running(&world, "kz", 0.0).jump().kinds(), []);
}

#[test]
fn borrowed_speed_voids_every_jump_until_the_player_has_slowed_to_a_walk() {
    let boost = Effect::Push { velocity: Vec3::X * 100.0, once: true };
    type Help = fn(&mut Watched);
    let helps: [(Scene, Help); 3] = [
        (Scene::floor(), |run| {
            run.tick(Command { action: Action::Noclip, ..keys(Buttons::FORWARD) });
            run.tick(Command { action: Action::Noclip, ..idle() });
        }),
        (Scene::floor(), |run| {
            run.player.order(Order::Teleport { position: Vec3::Z * REST, velocity: Vec3::X * 350.0 })
        }),
        (gate(Scene::floor(), 40.0, 41.0, boost), |run| _ = run.hold(64, NONE)),
    ];
    for (index, (scene, help)) in helps.into_iter().enumerate() {
        let world = scene.world();
        let mut run = Watched::running(&world, "surf", 0.0);
        help(run.hold(2, NONE));
        run.hold(2, NONE).jump().jump();
        run.player.state.velocity.x = 250.0;
        run.hold(8, NONE).jump();
        let voids = Vec::from_iter(run.jumps.iter().map(|jump| jump.void));
        assert_eq!(voids, [Some(JumpVoid::Pushed), Some(JumpVoid::Pushed), None], "{index}");
    }
}

#[test]
fn a_jump_under_other_gravity_or_time_is_void_though_it_lasts_only_for_the_take_off() {
    for (change, normal) in
        [(Change::Gravity(0.5), Change::Gravity(1.0)), (Change::TimeScale(1.001), Change::TimeScale(1.0))]
    {
        let world = wired_gate(Scene::floor(), 0.0, 1.0, &[(0, change), (1, normal)]).world();
        assert_eq!(
            Watched::running(&world, "kz", 0.0).hold(1, NONE).jump().last().void,
            Some(JumpVoid::Pushed)
        );
    }
}

#[test]
fn tiers_begin_at_the_distances_that_players_know() {
    use JumpTier::*;
    for (mode, kind, distance, tier) in [
        ("kz", LongJump, 216.9, None),
        ("kz", LongJump, 275.0, Some(Godlike)),
        ("kz", Bhop, 275.0, Some(Impressive)),
        ("kz", LadderJump, 200.0, Some(Wrecker)),
        ("kz", LongJump, 501.0, None),
        ("kz", Fall, 300.0, None),
        ("cs16", HighJump, 252.9, Some(Holy)),
        ("cs16", CountJump, 267.0, Some(God)),
    ] {
        assert_eq!(JumpTier::of(&Rules::preset(mode).unwrap(), kind, distance), tier);
    }
    let mut vanilla = Rules::preset("kz").unwrap();
    vanilla.set("sv_airaccelerate", 12.0).unwrap();
    assert_eq!(JumpTier::of(&vanilla, LongJump, 240.0), Some(Godlike));
}
