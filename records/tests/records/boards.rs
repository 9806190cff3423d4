//! What is stored, and how it ranks.

use surfd_movement::ZoneKind;
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::Replay;
use surfd_records::{Board, Filter, Finish, Page, Sanction, SanctionKind, Store, Verdict};

use crate::support::*;

#[tokio::test]
async fn each_board_keeps_its_best_with_its_own_replay_across_a_restart() {
    let (folder, store, course) = start().await;
    let runs = [
        run(1, 30),
        run(1, 28),
        run(1, 29),
        Run { mode: "kz", ..run(1, 27) },
        Run { track: 1, ..run(1, 26) },
    ];
    let mut told = Vec::new();
    for run in runs {
        let placing = store.save(&course.play(run)).await.unwrap().overall;
        told.push((placing.is_best, placing.previous_best.map(|best| best.round() as u32)));
    }
    assert_eq!(told, [(true, None), (true, Some(30)), (false, Some(28)), (true, None), (true, None)]);
    // The first is never closed, as after a kill.
    let store = folder.open().await;
    let records = store.records(&Filter::default(), Page::ALL).await.unwrap();
    let times: Vec<_> = records
        .iter()
        .map(|it| (it.board.mode.as_str(), it.board.track, it.seconds.round() as u32))
        .collect();
    assert_eq!(times, [("kz", 0, 27), ("surf", 0, 28), ("surf", 1, 26)]);
    for record in records {
        let replay = Replay::from_bytes(&store.replay(record.id).await.unwrap().unwrap()).unwrap();
        let playback = replay.simulate(&course.world).unwrap();
        assert_eq!(playback.outcome.seconds.to_bits(), record.seconds.to_bits());
        assert_eq!(store.path(record.id).await.unwrap(), Some(playback.path));
    }
    assert_eq!(
        [count(&folder, "finishes").await, count(&folder, "replays").await, count(&folder, "maps").await],
        [5, 4, 1]
    );
}

#[tokio::test]
async fn ranks_ties_names_bots_and_repeated_saves() {
    let (folder, store, course) = start().await;
    let mut told = Vec::new();
    let renamed = Finish { name: "'; DROP TABLE players; --".into(), ..course.play(run(1, 9)) };
    let bot = Finish { bot: true, ..course.play(run(9, 3)) };
    for finish in [run(1, 5), run(2, 7), run(3, 5), run(2, 4)]
        .map(|run| course.play(run))
        .iter()
        .chain([&renamed, &bot])
    {
        let saved = store.save(finish).await.unwrap();
        assert_eq!(store.save(finish).await.unwrap(), saved);
        told.push((saved.overall.rank, saved.overall.size, saved.overall.is_record));
    }
    assert_eq!(told, [(1, 1, true), (2, 2, false), (2, 3, false), (1, 3, true), (2, 3, false), (1, 1, true)]);
    assert_eq!(count(&folder, "finishes").await, 6);
    let main = board("surf", 0, false);
    assert_eq!(standings(&store, &main).await, [(2, 4), (1, 5), (3, 5)]);
    assert_eq!(standings(&store, &Board { bots: true, ..main.clone() }).await, [(9, 3)]);
    assert_eq!(store.board(&main, Page { offset: 1, limit: 1 }).await.unwrap()[0].player, renamed.name);
    let best = store.personal_best(&main, PlayerKey([3; 32])).await.unwrap().unwrap();
    assert_eq!((best.record.rank, best.record.board_size), (3, 3));
    let splits: Vec<_> =
        best.splits.iter().map(|split| (split.kind, split.number, split.seconds as u32)).collect();
    assert_eq!(splits, [(ZoneKind::Stage, 2, 3), (ZoneKind::Checkpoint, 1, 4)]);
    let record = store.server_record(&main).await.unwrap().unwrap().record;
    assert_eq!(store.recent(&Filter::default(), Page::first(1)).await.unwrap(), [record]);
}

#[tokio::test]
async fn pro_runs_have_a_board_of_their_own_and_deleting_falls_back_to_the_earlier_best() {
    let (folder, store, course) = start().await;
    let (overall, pro) = (board("kz", 0, false), board("kz", 0, true));
    let mut saves = Vec::new();
    for (seconds, teleport) in [(9, false), (4, true), (6, false), (5, true)] {
        saves.push(store.save(&course.play(Run { mode: "kz", teleport, ..run(1, seconds) })).await.unwrap());
    }
    let bests: Vec<_> = saves.iter().map(|it| (it.overall.is_best, it.pro.map(|pro| pro.is_best))).collect();
    assert_eq!(bests, [(true, Some(true)), (true, None), (false, Some(true)), (false, None)]);
    assert_eq!([standings(&store, &overall).await, standings(&store, &pro).await], [[(1, 4)], [(1, 6)]]);
    for (deleted, left) in [(1, 6), (2, 9)] {
        assert_eq!(store.delete(saves[deleted].id).await.unwrap(), Some(overall.clone()));
        assert_eq!([standings(&store, &overall).await, standings(&store, &pro).await], [[(1, left)]; 2]);
        assert_eq!(store.replay(saves[deleted].id).await.unwrap(), None);
    }
    assert_eq!(store.delete(saves[1].id).await.unwrap(), None);
    assert_eq!(store.wipe(PlayerKey([1; 32])).await.unwrap(), 2);
    for table in ["players", "finishes", "replays", "splits", "bests", "maps"] {
        assert_eq!(count(&folder, table).await, 0, "{table}");
    }
}

#[tokio::test]
async fn points_follow_the_formula() {
    let (_folder, store, course) = start().await;
    let finishes = [run(1, 5), run(2, 10), Run { track: 1, ..run(2, 8) }].map(|run| course.play(run));
    for finish in &finishes {
        store.save(finish).await.unwrap();
    }
    let [first, second, _] = finishes.map(|finish| finish.replay.header.label.outcome.seconds);
    let ranking = store.ranking(&Filter::default(), Page::ALL).await.unwrap();
    let rows: Vec<_> = ranking.iter().map(|it| (it.rank, it.points, it.boards, it.records)).collect();
    assert_eq!(rows, [(1, 200, 1, 1), (2, (100.0 * first / second + 50.0 + 50.0).round() as u64, 2, 1)]);
    assert_eq!(store.rank_of(&Filter::default(), PlayerKey([2; 32])).await.unwrap().as_ref(), ranking.last());
}

#[tokio::test]
async fn saves_at_once_all_land_and_a_backup_among_them_verifies() {
    let (folder, store, course) = start_in(Database::sqlite()).await;
    let save = |index: u8| {
        let (store, finish) = (store.clone(), course.play(run(index % 5, 3 + u32::from(index * 3 % 7))));
        tokio::spawn(async move { store.save(&finish).await.unwrap() })
    };
    save(0).await.unwrap();
    let saves: Vec<_> = (1..35).map(save).collect();
    let copy = tempfile::TempDir::new().unwrap();
    let file = copy.path().join(Store::FILE_NAME);
    store.back_up(&file).await.unwrap();
    for save in saves {
        save.await.unwrap();
    }
    assert_eq!(count(&folder, "finishes").await, 35);
    let times: Vec<_> = standings(&store, &board("surf", 0, false)).await.iter().map(|it| it.1).collect();
    assert_eq!(times, [3; 5]);
    let before = std::fs::read(&file).unwrap();
    assert!(store.back_up(&file).await.is_err() && std::fs::read(&file).unwrap() == before);
    let runs = Store::open(copy.path()).await.unwrap().verify(&Filter::default(), |_, _| ()).await.unwrap();
    assert!(!runs.is_empty() && runs.iter().all(|run| run.verdict == Verdict::Same));
}

#[tokio::test]
async fn bans_and_mutes_last_until_their_time_or_their_removal() {
    let (_folder, store, _) = start().await;
    let (key, address) = (PlayerKey([1; 32]), "192.0.2.1".parse().unwrap());
    let (name, reason) = ("a".to_owned(), "b".to_owned());
    let ban = Sanction {
        kind: SanctionKind::Ban,
        key: None,
        address: Some(address),
        name,
        reason,
        until: Some(100),
    };
    let mute =
        Sanction { kind: SanctionKind::Mute, key: Some(key), address: None, until: None, ..ban.clone() };
    assert!(store.add_sanction(&Sanction { address: None, ..ban.clone() }).await.is_err());
    let ids = [store.add_sanction(&ban).await.unwrap(), store.add_sanction(&mute).await.unwrap()];
    assert_eq!(store.sanctions(99).await.unwrap(), [(ids[0], ban.clone()), (ids[1], mute.clone())]);
    assert_eq!(store.sanctions(100).await.unwrap(), [(ids[1], mute)]);
    assert!(store.remove_sanction(ids[1]).await.unwrap() && !store.remove_sanction(ids[1]).await.unwrap());
    assert_eq!(store.sanctions(100).await.unwrap(), []);
}
