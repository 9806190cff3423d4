//! A small course, and runs of a chosen length on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bytes::Bytes;
use glam::{DVec3, Vec3};
use surfd_maps::{Draft, MapHash};
use surfd_movement::*;
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::{Header, Label, Outcome, Recorder, Step, zones_of};
use surfd_records::{Board, Finish, Page, Store};

pub use crate::database::{Database, count, outsider};

pub const FORWARD: Command = Command {
    buttons: Buttons::FORWARD,
    forward: Command::KEY_SPEED,
    side: 0,
    up: 0,
    pitch: 0,
    yaw: 0,
    fine_yaw: 0,
    action: Action::None,
};

pub struct Course {
    pub baked: Bytes,
    pub world: Arc<World>,
}

/// One run, by default a pro one of the main course in `surf`.
#[derive(Clone, Copy)]
pub struct Run {
    pub player: u8,
    pub mode: &'static str,
    pub track: u8,
    /// About how long it takes. Running takes 2.
    pub seconds: u32,
    pub teleport: bool,
}

pub fn run(player: u8, seconds: u32) -> Run {
    Run { player, mode: "surf", track: 0, seconds, teleport: false }
}

impl Course {
    /// The main course and a bonus side by side, each with a stage and a checkpoint zone. `end` is 532 for a
    /// run of 500 units.
    pub fn new(end: f64) -> Self {
        let cuboid =
            |min: [f64; 3], max: [f64; 3]| Polyhedron::cuboid(DVec3::from(min), DVec3::from(max)).unwrap();
        let mut draft = Draft::new("lanes");
        draft.add_solid(cuboid([-1024.0, -1024.0, -64.0], [1024.0, 1024.0, 0.0]));
        draft.add_spawn(Spawn { position: Vec3::new(-128.0, 0.0, 1.0), yaw: 0 });
        let zones = [
            (ZoneKind::Start, -256.0, 0),
            (ZoneKind::Stage, 200.0, 2),
            (ZoneKind::Checkpoint, 300.0, 1),
            (ZoneKind::End, end, 0),
        ];
        for (track, (kind, x, number)) in [0, 1].into_iter().flat_map(|track| zones.map(|zone| (track, zone)))
        {
            let y = f64::from(track) * 512.0;
            let volume = cuboid([x, y - 128.0, 0.0], [x + 256.0, y + 128.0, 128.0]).volume();
            draft.add_trigger(Trigger::new(vec![volume], Effect::Zone(Zone { kind, track, number })));
        }
        let map = draft.bake().unwrap();
        Self { baked: map.to_bytes().into(), world: Arc::new(map.to_world()) }
    }

    pub fn play(&self, run: Run) -> Finish {
        let rules = Rules::preset(run.mode).unwrap();
        let act = |action| Step::Command(Command { action, ..Command::default() });
        let ticks = |seconds: u32| (u64::from(seconds) * 1_000_000_000 / u64::from(rules.tick_ns)) as usize;
        let mut steps = vec![act(Action::Track(run.track))];
        steps.extend(vec![Step::Command(FORWARD); ticks(1)]);
        steps.extend(vec![act(Action::None); ticks(run.seconds - 2)]);
        if run.teleport {
            steps.extend([Action::Checkpoint, Action::Teleport].map(act));
        }
        let mut steps = steps.into_iter();
        self.record(run, |_| steps.next().unwrap_or(Step::Command(FORWARD)))
    }

    /// Cuts one stage out of a run.
    pub fn stage_of(&self, run: Finish, stage: u8) -> Finish {
        let (mut header, mut state, world) = (run.replay.header.clone(), run.replay.start, &*self.world);
        let (mut mover, mut clock, mut recorder) = (Mover::new(), StageClock::default(), Recorder::new());
        for step in run.replay.steps() {
            let (Step::Command(command), before, rules) = (&step, &{ state }, &header.rules) else {
                continue;
            };
            mover.step(world, rules, &mut state, command);
            let step =
                surfd_movement::Step { world, rules, before, command, after: &state, events: mover.events() };
            let time = clock.watch(&step, &mover).filter(|time| time.stage == stage);
            if clock.has_just_started() {
                recorder.begin(before);
            }
            recorder.command(command);
            if let Some(time) = time {
                header.label.outcome.seconds = time.seconds;
                return Finish { replay: Arc::new(recorder.finish_stage(header, stage)), ..run.clone() };
            }
        }
        panic!("the run has no such stage");
    }

    /// Plays to the finish, as a server would.
    pub fn record(&self, run: Run, mut next: impl FnMut(&State) -> Step) -> Finish {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let (rules, world) = (Rules::preset(run.mode).unwrap(), &self.world);
        let (mut state, mut mover, mut recorder) =
            (State::spawn(world, &rules, 0), Mover::new(), Recorder::new());
        for _ in 0..100_000 {
            let (before, mut outcome) = (state, None);
            let command = match next(&state) {
                Step::Command(command) => command,
                Step::Order(order) => {
                    order.apply(world, &rules, &mut state);
                    recorder.order(&order);
                    continue;
                }
            };
            for event in mover.step(world, &rules, &mut state, &command) {
                match *event {
                    Event::TimerStart { .. } => recorder.begin(&before),
                    Event::TimerFinish { seconds, track, teleports, .. } => {
                        outcome = Some(Outcome { seconds, track, teleports })
                    }
                    _ => {}
                }
            }
            recorder.command(&command);
            let Some(outcome) = outcome else { continue };
            let label = Label {
                map: "lanes".into(),
                map_hash: MapHash::of(&self.baked).0,
                mode: run.mode.into(),
                outcome,
            };
            return Finish {
                run: RUNS.fetch_add(1, Ordering::Relaxed).into(),
                key: PlayerKey([run.player; 32]),
                name: format!("player {}", run.player),
                bot: false,
                finished_at: 1_800_000_000,
                replay: Arc::new(recorder.finish(Header { label, rules, zones: zones_of(world) })),
                baked: self.baked.clone(),
                world: world.clone(),
            };
        }
        panic!("the run did not finish");
    }
}

pub async fn start() -> (Database, Store, Course) {
    start_in(Database::new().await).await
}

pub async fn start_in(database: Database) -> (Database, Store, Course) {
    let store = database.open().await;
    // PostgreSQL gets its tables at the first call.
    store.sanctions(0).await.unwrap();
    (database, store, Course::new(532.0))
}

pub fn board(mode: &str, track: u8, pro: bool) -> Board {
    Board { map: "lanes".into(), mode: mode.into(), track, bots: false, pro }
}

/// Each player on a board, with their time to the nearest second.
pub async fn standings(store: &Store, board: &Board) -> Vec<(u8, u32)> {
    let records = store.board(board, Page::ALL).await.unwrap();
    records.iter().map(|record| (record.key.0[0], record.seconds.round() as u32)).collect()
}
