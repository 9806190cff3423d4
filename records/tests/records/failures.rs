//! A database that is locked, full, newer or absent.

use std::sync::Arc;

use sqlx::Executor;
use surfd_records::{Filter, Store, StoreError, Verdict};

use crate::support::*;

#[tokio::test]
async fn a_locked_database_can_be_read_and_takes_the_finish_once_when_it_is_free() {
    let (folder, store, course) = start_in(Database::sqlite()).await;
    store.save(&course.play(run(1, 5))).await.unwrap();
    let (mut other, finish) = (outsider(&folder).await, course.play(run(1, 4)));
    other.execute("BEGIN EXCLUSIVE").await.unwrap();
    let error = store.save(&finish).await.unwrap_err();
    assert!(matches!(error, StoreError::Locked) && error.is_transient(), "{error}");
    let reader = Store::open_existing(folder.path()).await.unwrap().unwrap();
    assert_eq!(standings(&reader, &board("surf", 0, false)).await, [(1, 5)]);
    other.execute("ROLLBACK").await.unwrap();
    assert!(store.save(&finish).await.unwrap().overall.is_best);
    assert_eq!(count(&folder, "finishes").await, 2);
}

#[tokio::test]
async fn a_full_database_keeps_no_part_of_a_finish_and_works_again_once_there_is_room() {
    let (folder, course) = (Database::sqlite(), Course::new(532.0));
    folder.open().await.close().await;
    let empty = folder.path().join(Store::FILE_NAME).metadata().unwrap().len();
    let store = Store::open_limited(folder.path(), empty + 64_000).await.unwrap();
    let mut ids = Vec::new();
    let error = loop {
        match store.save(&course.play(run(ids.len() as u8, 20))).await {
            Ok(saved) => ids.push(saved.id),
            Err(error) => break error,
        }
        assert!(ids.len() < 200);
    };
    assert!(matches!(error, StoreError::Full) && !error.is_transient() && ids.len() > 2, "{error}");
    for table in ["players", "finishes", "replays"] {
        assert_eq!(count(&folder, table).await, ids.len() as i64, "{table}");
    }
    for &id in &ids[1..] {
        store.delete(id).await.unwrap();
    }
    store.save(&course.play(run(255, 20))).await.unwrap();
    let runs = store.verify(&Filter::default(), |_, _| ()).await.unwrap();
    assert_eq!(runs.iter().map(|run| &run.verdict).collect::<Vec<_>>(), [&Verdict::Same; 2]);
}

#[tokio::test]
async fn a_time_that_is_one_bit_off_or_a_wrong_map_is_not_stored() {
    let (folder, store, course) = start().await;
    let mut finish = course.play(run(1, 5));
    let seconds = &mut Arc::make_mut(&mut finish.replay).header.label.outcome.seconds;
    *seconds = seconds.next_down();
    assert!(matches!(store.save(&finish).await, Err(StoreError::Unproved(_))));
    let mut finish = course.play(run(1, 5));
    finish.baked = Course::new(600.0).baked;
    assert!(matches!(store.save(&finish).await, Err(StoreError::Invalid(_))));
    assert_eq!(count(&folder, "finishes").await, 0);
}

#[tokio::test]
async fn a_newer_or_foreign_database_is_refused_and_an_absent_one_is_not_made() {
    let (folder, store, _) = start_in(Database::sqlite()).await;
    store.close().await;
    let newer = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                 VALUES (99, '', TRUE, x'00', 0)";
    outsider(&folder).await.execute(newer).await.unwrap();
    assert!(matches!(Store::open(folder.path()).await, Err(StoreError::Newer(99))));
    let other = folder.path().join("other");
    assert!(Store::open_existing(&other).await.unwrap().is_none() && !other.exists());
    std::fs::create_dir(&other).unwrap();
    std::fs::write(other.join(Store::FILE_NAME), [b'x'; 8192]).unwrap();
    assert!(Store::open(&other).await.unwrap_err().to_string().contains("not a database"));
    assert_eq!(std::fs::read(other.join(Store::FILE_NAME)).unwrap(), [b'x'; 8192]);
}

#[tokio::test]
async fn two_programs_can_make_the_database_at_once() {
    for _ in 0..5 {
        let folder = tempfile::TempDir::new().unwrap();
        let open = || {
            let path = folder.path().to_owned();
            tokio::spawn(async move { Store::open(&path).await })
        };
        for opening in [open(), open()] {
            opening.await.unwrap().unwrap();
        }
    }
}
