//! The files of finishes that wait for the database.

use std::fs;

use surfd_maps::MapHash;
use surfd_records::{Filter, Page, Spool, StoreError};

use super::host::HOST;
use super::{SEPARATOR, Target, parts, saved};

const FINISH: &[u8] = include_bytes!("../../tests/formats/1/spooled.finish");
const MAP: &[u8] = include_bytes!("../../tests/formats/1/kz_sample.surfmap");

/// A finish, the start of its file's name, and perhaps another map in place of its own.
pub const SPOOL: Target = Target {
    name: "spool",
    run: spool,
    made_seeds: || {
        let named = [FINISH, b"000000000007"].join(SEPARATOR);
        vec![FINISH.into(), [&named, MAP].join(SEPARATOR), named]
    },
};

/// A finish that reads must survive being spooled again. The database must store it or find fault with it: any
/// other error would hold up the finishes behind it.
fn spool(bytes: &[u8]) -> bool {
    let parts = parts(bytes);
    let stem = parts.get(1).into_iter().copied().flatten().filter(|byte| byte.is_ascii_alphanumeric());
    let stem: String = stem.take(64).map(|&byte| char::from(byte)).collect();
    let file = saved(&format!("waiting/spool/{stem}-0.finish"), parts[0]);
    saved(&format!("waiting/spool/{}.map", MapHash::of(MAP)), parts.get(2).unwrap_or(&MAP));
    let data = file.ancestors().nth(2).unwrap();
    let (mut spool, waiting) = Spool::open(data).unwrap();
    let is_stored = spool.read(&waiting[0]).is_ok_and(|finish| {
        let finish = finish.unwrap();
        let again = spool.put(&finish).unwrap();
        let again = spool.read(&again).unwrap().unwrap();
        assert_eq!((again.run, &again.name), (finish.run, &finish.name));
        assert_eq!(again.replay.to_bytes(), finish.replay.to_bytes());
        HOST.with(|host| {
            host.runtime.block_on(async {
                match host.store.save(&finish).await {
                    Err(StoreError::Unproved(_) | StoreError::Invalid(_)) => return false,
                    outcome => outcome.unwrap(),
                };
                let all = Filter { bots: finish.bot, ..Filter::default() };
                assert_eq!(host.store.records(&all, Page::ALL).await.unwrap().len(), 1);
                host.store.wipe(finish.key).await.unwrap() == 1
            })
        })
    });
    fs::remove_dir_all(data).unwrap();
    is_stored
}
