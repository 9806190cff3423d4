//! Several servers on one database, and the ways that finishes get there later.

use std::sync::Arc;

use surfd_protocol::PlayerKey;
use surfd_records::{Filter, Finish, Imported, Page, Sanction, SanctionKind, Spool, Store, Verdict};

use crate::support::*;

async fn assert_verified(store: &Store, runs: usize) {
    let verified = store.verify(&Filter::default(), |_, _| ()).await.unwrap();
    assert_eq!(verified.into_iter().map(|run| run.verdict).collect::<Vec<_>>(), vec![Verdict::Same; runs]);
}

#[tokio::test]
async fn servers_that_start_and_save_at_once_agree_on_ranks_and_records() {
    let (database, course) = (Arc::new(Database::new().await), Course::new(532.0));
    let finishes: Vec<Finish> =
        (0..12).map(|player| course.play(run(player, 3 + u32::from(player * 5 % 12)))).collect();
    let serve = |first: usize| {
        // Each finish is saved by two servers, as when both find it in one spool.
        let (database, finishes) =
            (database.clone(), finishes[first..].iter().step_by(2).cloned().collect::<Vec<_>>());
        tokio::spawn(async move {
            let (store, mut told) = (database.open().await, Vec::new());
            for finish in finishes {
                let saved = loop {
                    match store.save(&finish).await {
                        Err(surfd_records::StoreError::Locked) => {}
                        outcome => break outcome.unwrap(),
                    }
                };
                told.push((
                    saved.id,
                    finish.replay.header.label.outcome.seconds,
                    saved.overall.previous_record,
                ));
            }
            told
        })
    };
    let mut told = Vec::new();
    for server in [0, 1, 0, 1].map(serve) {
        told.extend(server.await.unwrap());
    }
    told.sort_by_key(|&(id, ..)| id);
    told.dedup();
    assert_eq!((told.len(), count(&database, "finishes").await, count(&database, "maps").await), (12, 12, 1));
    // Each was compared with all that came before it, and with nothing else.
    let mut record = None::<f64>;
    for (_, seconds, previous_record) in told {
        assert_eq!(previous_record, record);
        record = Some(record.map_or(seconds, |record| record.min(seconds)));
    }
    assert_verified(&database.open().await, 12).await;
}

#[tokio::test]
async fn a_stamp_shows_another_servers_record_and_deletion_but_not_a_slower_time() {
    let (database, store, course) = start().await;
    let other = database.open().await;
    other.save(&course.play(run(1, 5))).await.unwrap();
    let first = store.stamp("lanes").await.unwrap();
    let slower = other.save(&course.play(run(2, 6))).await.unwrap().id;
    assert_eq!(store.stamp("lanes").await.unwrap(), first);
    other.delete(slower).await.unwrap();
    assert_ne!(store.stamp("lanes").await.unwrap().edits, first.edits);
    other.save(&course.play(run(2, 4))).await.unwrap();
    assert!(store.stamp("lanes").await.unwrap().records[0] < first.records[0]);
}

#[tokio::test]
async fn any_text_is_stored_and_names_sort_by_their_bytes() {
    let (_database, store, course) = start().await;
    for map in ["ab", "a_c", "Ab", "a-d"] {
        let mut finish = Finish { name: "a\0b \u{1f3c4} $1 \\".into(), ..course.play(run(1, 2)) };
        Arc::make_mut(&mut finish.replay).header.label.map = map.into();
        store.save(&finish).await.unwrap();
    }
    let records = store.records(&Filter::default(), Page::ALL).await.unwrap();
    assert_eq!(records.iter().map(|it| &it.board.map).collect::<Vec<_>>(), ["Ab", "a-d", "a_c", "ab"]);
    assert_eq!(records[0].player, "a\u{fffd}b \u{1f3c4} $1 \\");
    let with_nul = Filter { map: Some("ab\0".into()), ..Filter::default() };
    assert_eq!(store.records(&with_nul, Page::ALL).await.unwrap(), []);
}

#[tokio::test]
async fn files_of_several_servers_are_imported_once_and_what_was_removed_stays_away() {
    let (database, store, course) = start().await;
    let files = [Database::sqlite(), Database::sqlite()];
    let (first, second) = (files[0].open().await, files[1].open().await);
    let renamed = Finish { name: "new name".into(), finished_at: 1_900_000_000, ..course.play(run(1, 9)) };
    for finish in [course.play(run(1, 6)), course.play(run(2, 7)), renamed] {
        first.save(&finish).await.unwrap();
    }
    // More than one batch.
    for seconds in [4; 70].into_iter().chain([3]) {
        second.save(&course.play(run(1, seconds))).await.unwrap();
    }
    let (key, name, reason) = (Some(PlayerKey([7; 32])), "a".into(), "b".into());
    let ban = Sanction { kind: SanctionKind::Ban, key, address: None, name, reason, until: None };
    first.add_sanction(&ban).await.unwrap();
    let import = async |file: usize| store.import(&files[file].path().join(Store::FILE_NAME)).await.unwrap();

    assert_eq!(import(0).await, Imported { finishes: 3, sanctions: 1, skipped: 0 });
    assert_eq!(import(1).await, Imported { finishes: 71, sanctions: 0, skipped: 0 });
    let main = board("surf", 0, false);
    assert_eq!(standings(&store, &main).await, [(1, 3), (2, 7)]);
    assert_eq!(store.server_record(&main).await.unwrap().unwrap().record.player, "new name");
    assert_verified(&store, 4).await;

    let [(id, imported_ban)] = &store.sanctions(0).await.unwrap()[..] else { panic!() };
    assert_eq!(*imported_ban, ban);
    store.remove_sanction(*id).await.unwrap();
    store.wipe(PlayerKey([2; 32])).await.unwrap();
    first.save(&course.play(run(3, 5))).await.unwrap();
    assert_eq!(import(0).await, Imported { finishes: 1, sanctions: 0, skipped: 4 });
    assert_eq!(standings(&store, &main).await, [(1, 3), (3, 5)]);
    assert_eq!((count(&database, "finishes").await, count(&database, "sanctions").await), (74, 0));
}

#[tokio::test]
async fn a_spool_gives_its_finishes_back_in_order_and_refuses_a_damaged_one() {
    let (database, store, course) = start().await;
    let finishes = [5, 4, 3].map(|seconds| course.play(run(1, seconds)));
    for finish in &finishes {
        Spool::open(database.path()).unwrap().0.put(finish).unwrap();
    }
    let (mut spool, waiting) = Spool::open(database.path()).unwrap();
    let files =
        || std::fs::read_dir(database.path().join(Spool::FOLDER)).unwrap().map(|file| file.unwrap().path());
    let last = files().filter(|file| file.extension().unwrap() == "finish").max().unwrap();
    let whole = std::fs::read(&last).unwrap();
    for length in 0..200 {
        std::fs::write(&last, &whole[..length]).unwrap();
        assert!(spool.read(&waiting[2]).is_err_and(|error| error.to_string().contains(".finish")));
    }
    std::fs::write(&last, whole).unwrap();
    for (spooled, original) in waiting.iter().zip(&finishes) {
        let finish = spool.read(spooled).unwrap().unwrap();
        assert_eq!((finish.run, finish.key, &finish.name), (original.run, original.key, &original.name));
        assert_eq!((finish.finished_at, &finish.replay), (original.finished_at, &original.replay));
        store.save(&finish).await.unwrap();
        spool.remove(spooled);
    }
    assert_eq!(files().count(), 0);
    assert_verified(&store, 3).await;
}
