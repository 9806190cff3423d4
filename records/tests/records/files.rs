//! An SQLite file that is deleted, replaced or damaged while it is open.

use std::fs;
use std::path::{Path, PathBuf};

use surfd_records::{Store, StoreError};
use tempfile::TempDir;

use crate::support::*;

struct Open {
    root: TempDir,
    data: PathBuf,
    file: PathBuf,
    store: Store,
    course: Course,
}

impl Open {
    /// With a time of player 1, and `backup` made after it.
    async fn new() -> Self {
        let root = TempDir::new().unwrap();
        let data = root.path().join("data");
        let (file, store) = (data.join(Store::FILE_NAME), Store::open(&data).await.unwrap());
        let open = Self { root, data, file, store, course: Course::new(532.0) };
        open.save(1).await.unwrap();
        open.store.back_up(&open.backup()).await.unwrap();
        open
    }

    fn backup(&self) -> PathBuf {
        self.root.path().join("backup")
    }

    async fn save(&self, player: u8) -> Result<(), StoreError> {
        self.store.save(&self.course.play(run(player, 3 + u32::from(player)))).await.map(drop)
    }

    /// The players that a crash would leave.
    async fn on_disk(&self) -> Vec<u8> {
        let copy = TempDir::new().unwrap();
        for name in ["records.sqlite", "records.sqlite-wal"] {
            fs::copy(self.data.join(name), copy.path().join(name)).unwrap();
        }
        let store = Store::open(copy.path()).await.unwrap();
        standings(&store, &board("surf", 0, false)).await.into_iter().map(|(player, _)| player).collect()
    }
}

#[tokio::test]
async fn what_is_deleted_is_written_again_with_all_that_it_held() {
    let losses: [fn(&Path) -> std::io::Result<()>; 5] = [
        |data| fs::remove_dir_all(data),
        |data| fs::rename(data, data.with_file_name("moved")),
        |data| fs::remove_file(data.join("records.sqlite")),
        |data| fs::remove_file(data.join("records.sqlite-wal")),
        |data| fs::remove_file(data.join("records.sqlite-shm")),
    ];
    for (case, lose) in losses.into_iter().enumerate() {
        let open = Open::new().await;
        for player in [2, 3] {
            lose(&open.data).unwrap();
            open.save(player).await.unwrap();
            let _ = fs::remove_dir_all(open.data.with_file_name("moved"));
        }
        assert_eq!(open.on_disk().await, [1, 2, 3], "case {case}");
    }
}

#[tokio::test]
async fn a_backup_that_is_moved_or_copied_over_the_file_is_used() {
    for is_moved in [true, false] {
        let open = Open::new().await;
        open.save(2).await.unwrap();
        if is_moved {
            fs::rename(open.backup(), &open.file).unwrap();
        } else {
            open.store.check_file().await.unwrap();
            fs::copy(open.backup(), &open.file).unwrap();
        }
        open.save(3).await.unwrap();
        assert_eq!(open.on_disk().await, [1, 3], "moved: {is_moved}");
    }
}

#[tokio::test]
async fn an_emptied_or_damaged_file_takes_nothing_until_it_is_restored_even_if_it_is_removed() {
    let damages: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |bytes| bytes.truncate(10_000),
        |bytes| bytes[..100].fill(7),
        |bytes| bytes[4096..].chunks_mut(8192).for_each(|pages| pages[..4096].fill(7)),
    ];
    for (case, damage) in damages.into_iter().enumerate() {
        for is_removed in [false, true] {
            let open = Open::new().await;
            open.store.check_file().await.unwrap();
            let mut bytes = fs::read(&open.file).unwrap();
            damage(&mut bytes);
            fs::write(&open.file, bytes).unwrap();
            // The clock of files is coarse, and a person is slower than this test.
            fs::File::open(&open.file).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
            assert!(open.save(2).await.is_err_and(|error| error.is_transient()), "case {case}");
            if is_removed {
                fs::remove_file(&open.file).unwrap();
            }
            assert!(open.store.check_file().await.is_err(), "case {case}");
            assert!(open.save(2).await.is_err_and(|error| error.is_transient()), "case {case}");
            fs::copy(open.backup(), &open.file).unwrap();
            open.save(2).await.unwrap();
            assert_eq!(open.on_disk().await, [1, 2], "case {case}");
        }
    }
}

#[tokio::test]
async fn damage_to_any_one_page_is_found_before_a_save_and_leaves_no_log_to_spoil_the_backup() {
    let whole = {
        let open = Open::new().await;
        fs::read(open.backup()).unwrap()
    };
    for page in 1..whole.len() / 4096 {
        let open = Open::new().await;
        open.store.check_file().await.unwrap();
        let mut bytes = whole.clone();
        bytes[4096 * page..][..4096].fill(7);
        fs::write(&open.file, bytes).unwrap();
        fs::File::open(&open.file).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        assert!(open.save(2).await.is_err_and(|error| error.is_transient()), "page {page}");
        assert!(open.store.check_file().await.is_err());
        assert_eq!(fs::metadata(open.data.join("records.sqlite-wal")).map_or(0, |log| log.len()), 0);
    }
}

#[tokio::test]
async fn two_programs_agree_on_one_file_after_its_folder_is_deleted() {
    let open = Open::new().await;
    let other = Store::open(&open.data).await.unwrap();
    fs::remove_dir_all(&open.data).unwrap();
    let finish = open.course.play(run(3, 6));
    let (first, second) = tokio::join!(open.save(2), other.save(&finish));
    for outcome in [first, second.map(drop)] {
        assert!(outcome.as_ref().err().is_none_or(StoreError::is_transient), "{outcome:?}");
    }
    open.save(2).await.unwrap();
    other.save(&finish).await.unwrap();
    assert_eq!(open.on_disk().await, [1, 2, 3]);
}
