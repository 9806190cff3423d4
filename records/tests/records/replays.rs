//! What a replay proves, and what it cannot be made to.

use surfd_maps::MapHash;
use surfd_movement::{Action, Buttons, Command, Order, PHYSICS_REVISION, Revision, State};
use surfd_protocol::replay::{Label, MAX_TICKS, Mismatch, Path, Recorder, Replay, Step};
use surfd_records::{Filter, Finish, Store, Verdict};

use crate::support::*;

/// A kz run with a wandering view, jumps, a pause, and an order back to a checkpoint.
fn eventful(course: &Course) -> Finish {
    let mut tick = 0_u16;
    course.record(Run { mode: "kz", ..run(1, 0) }, |state| {
        tick += 1;
        let action = match tick {
            130 => Action::Checkpoint,
            150 | 250 => Action::Pause,
            280 => return Step::Order(Order::Checkpoint(state.checkpoint().unwrap())),
            _ => Action::None,
        };
        let buttons =
            if (300..340).contains(&tick) { Buttons::JUMP | Buttons::DUCK } else { Buttons::FORWARD };
        Step::Command(
            Command { action, buttons, ..FORWARD }.looking(f64::from(tick % 40), f64::from(tick % 21) - 10.0),
        )
    })
}

fn with_command_changed(replay: &Replay, index: usize, change: fn(&mut Command)) -> Replay {
    let mut recorder = Recorder::new();
    recorder.begin(&replay.start);
    for (at, step) in replay.steps().enumerate() {
        match step {
            Step::Order(order) => recorder.order(&order),
            Step::Command(mut command) => {
                if at == index {
                    change(&mut command);
                }
                recorder.command(&command);
            }
        }
    }
    recorder.finish(replay.header.clone())
}

async fn verdicts(store: &Store) -> Vec<Verdict> {
    store.verify(&Filter::default(), |_, _| ()).await.unwrap().into_iter().map(|run| run.verdict).collect()
}

#[test]
fn a_replay_and_its_path_survive_their_encodings() {
    let course = Course::new(532.0);
    let replay = eventful(&course).replay;
    assert_eq!(Replay::from_bytes(&replay.to_bytes()).unwrap(), *replay);
    let playback = replay.simulate(&course.world).unwrap();
    let (frames, outcome) = (&playback.path.frames, playback.outcome);
    assert_eq!((outcome.teleports, playback.splits.len()), (1, 2));
    assert!((frames.len() as f64 - outcome.seconds * 128.0).abs() < 2.0, "the pause is left out");
    assert!(
        frames[0].position.x < 19.0
            && frames[frames.len() - 1].position.x >= 516.0
            && frames.iter().any(|it| it.ducked)
    );
    assert_eq!(Path::from_bytes(&playback.path.to_bytes()).unwrap(), playback.path);
}

#[test]
fn a_replay_with_one_command_changed_does_not_give_its_time() {
    let course = Course::new(532.0);
    let replay = course.play(run(1, 2)).replay;
    assert!(with_command_changed(&replay, 9, |_| ()).simulate(&course.world).is_ok());
    for index in 1..replay.steps().count() {
        let changed = with_command_changed(&replay, index, |command| command.forward = 0);
        assert!(changed.simulate(&course.world).is_err(), "{index}");
    }
    let with_noclip = with_command_changed(&replay, 9, |command| command.action = Action::Noclip);
    assert_eq!(with_noclip.simulate(&course.world), Err(Mismatch::Unfinished));
}

#[tokio::test]
async fn any_change_to_a_stored_run_fails_verification() {
    let (folder, store, course) = start().await;
    let (finish, mut other) = (course.play(run(1, 2)), outsider(&folder).await);
    let id = store.save(&finish).await.unwrap().id;
    // The first changes the time, the second only the view, and the third nothing that can be seen.
    let changes: [(fn(&mut Command), _); _] = [
        (|it| it.side = 400, "it claims"),
        (|it| it.pitch = 5, "another path"),
        (|it| it.fine_yaw = 1, "has changed"),
    ];
    for (change, expected) in changes {
        let bytes = with_command_changed(&finish.replay, 50, change).to_bytes();
        sqlx::query("UPDATE replays SET replay = $1").bind(bytes).execute(&mut other).await.unwrap();
        let [verdict @ Verdict::Differs { .. }] = &verdicts(&store).await[..] else { panic!("{expected}") };
        assert!(format!("{verdict:?}").to_lowercase().contains(expected), "{verdict:?}");
    }
    for edit in [
        "UPDATE finishes SET seconds = seconds - 1e-12",
        "UPDATE bests SET seconds = 1",
        "UPDATE finishes SET mode = 'kz'",
        "UPDATE finishes SET physics = 2",
        "UPDATE finishes SET rules = '0'",
        "UPDATE splits SET seconds = 1",
        "UPDATE maps SET baked = substr(baked, 1, 1)",
        "UPDATE replays SET replay = substr(replay, 1, 1)",
        "DELETE FROM replays",
    ] {
        store.wipe(finish.key).await.unwrap();
        assert!(store.save(&finish).await.unwrap().id > id);
        assert_eq!(verdicts(&store).await, [Verdict::Same]);
        sqlx::query(edit).execute(&mut other).await.unwrap();
        assert!(matches!(verdicts(&store).await[..], [Verdict::Differs { .. }]), "{edit}");
    }
}

#[tokio::test]
async fn a_record_still_verifies_after_the_zones_have_changed() {
    let (folder, store, before) = start().await;
    let (after, old) = (Course::new(400.0), eventful(&before));
    store.save(&old).await.unwrap();
    assert!(store.save(&eventful(&after)).await.unwrap().overall.is_record);
    assert_eq!(old.replay.simulate(&after.world), Err(Mismatch::OtherZones));
    assert_eq!((verdicts(&store).await, count(&folder, "maps").await), (vec![Verdict::Same; 2], 2));
}

#[tokio::test]
async fn a_replay_of_an_unknown_physics_revision_keeps_its_label_and_its_path() {
    let (folder, store, course) = start().await;
    let (finish, mut other) = (course.play(run(1, 3)), outsider(&folder).await);
    let (id, revision, mut bytes) =
        (store.save(&finish).await.unwrap().id, PHYSICS_REVISION + 1, finish.replay.to_bytes());
    bytes[12..16].copy_from_slice(&revision.to_le_bytes());
    assert_eq!(Label::read(&bytes).unwrap(), (revision, finish.replay.header.label.clone()));
    assert!(Replay::from_bytes(&bytes).unwrap_err().to_string().contains("physics revision"));
    sqlx::query("UPDATE replays SET replay = $1").bind(&bytes).execute(&mut other).await.unwrap();
    assert!(matches!(verdicts(&store).await[..], [Verdict::Differs { .. }]));
    sqlx::query("UPDATE replays SET digest = $1")
        .bind(MapHash::of(&bytes).to_string())
        .execute(&mut other)
        .await
        .unwrap();
    assert_eq!(verdicts(&store).await, [Verdict::OtherPhysics { revision }]);
    assert!(store.path(id).await.unwrap().unwrap().frames.len() > 190);
}

#[test]
fn damaged_bytes_never_panic() {
    let (course, mut rng) = (Course::new(532.0), fastrand::Rng::with_seed(1));
    let replay = eventful(&course).replay;
    let (mut simulated, originals) =
        (0, [replay.to_bytes(), replay.simulate(&course.world).unwrap().path.to_bytes()]);
    for mut bytes in originals.into_iter().cycle().take(6000) {
        for _ in 0..rng.u8(1..4) {
            // Mostly the rules and the state.
            let at = if rng.bool() { rng.usize(..500) } else { rng.usize(..bytes.len()) };
            bytes[at] = rng.u8(..);
        }
        bytes.truncate(rng.usize(..8 * bytes.len()));
        drop(Path::from_bytes(&bytes));
        simulated += Replay::from_bytes(&bytes).map(|replay| replay.simulate(&course.world)).iter().count();
    }
    assert!(simulated > 500, "{simulated}");
}

#[test]
fn a_recorder_stops_at_its_limit_and_begins_again() {
    let (mut recorder, mut header) =
        (Recorder::new(), Course::new(532.0).play(run(1, 2)).replay.header.clone());
    // Its steps run to the end of the file, so one more byte is one more tick.
    header.rules.revision = Revision::R2;
    (0..MAX_TICKS + 9).for_each(|_| recorder.command(&FORWARD));
    let mut bytes = recorder.clone().finish(header.clone()).to_bytes();
    assert!(recorder.is_full() && Replay::from_bytes(&bytes).is_ok());
    bytes.push(0);
    assert!(Replay::from_bytes(&bytes).unwrap_err().to_string().contains("limit"));
    recorder.begin(&State::default());
    assert!(!recorder.is_full() && recorder.finish(header).steps().next().is_none());
}
