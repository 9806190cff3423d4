//! Times that were set under other rules, or other physics, than their board has now.

use std::sync::Arc;

use surfd_movement::{Revision, Rules};
use surfd_records::{Filter, Finish, Mark, Marked, Page, Store, Verdict};

use crate::support::*;

fn surf(change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::preset("surf").unwrap();
    change(&mut rules);
    rules
}

/// A run along the floor, which neither gravity nor the revision changes.
fn finish_under(course: &Course, run: Run, rules: Rules) -> Finish {
    let mut finish = course.play(run);
    Arc::make_mut(&mut finish.replay).header.rules = rules;
    finish
}

async fn marks(store: &Store) -> Vec<String> {
    let records = store.board(&board("surf", 0, false), Page::ALL).await.unwrap();
    records.iter().map(|record| record.mark.map(|mark| mark.to_string()).unwrap_or_default()).collect()
}

#[tokio::test]
async fn a_time_is_marked_while_its_board_has_other_rules_or_physics() {
    let (database, store, course) = start().await;
    let (usual, heavy) = (surf(|_| ()), surf(|it| it.gravity = 1100.0));
    assert_eq!(store.set_board_rules("lanes", "surf", &usual).await.unwrap(), Marked::default());
    for (player, rules) in
        [(1, heavy.clone()), (2, usual.clone()), (3, surf(|it| it.revision = Revision::R2))]
    {
        store.save(&finish_under(&course, run(player, 2 + u32::from(player)), rules)).await.unwrap();
    }
    assert_eq!(marks(&store).await, ["other rules", "", "physics 2"]);
    let record = store.server_record(&board("surf", 0, false)).await.unwrap().unwrap().record;
    assert_eq!(
        [record.mark, store.record(record.id).await.unwrap().unwrap().mark],
        [Some(Mark::OtherRules); 2]
    );
    let differences = vec!["sv_gravity 1100 (now 800)".to_owned()];
    assert_eq!(
        store.set_board_rules("lanes", "surf", &usual).await.unwrap(),
        Marked { other_rules: 1, other_physics: 1, differences }
    );

    // A second server goes by its own rules, and a program that serves nothing by the last that were served.
    let second = database.open().await;
    assert_eq!(second.set_board_rules("lanes", "surf", &heavy).await.unwrap().other_rules, 2);
    assert_eq!(marks(&second).await, ["", "other rules", "other rules"]);
    assert_eq!(marks(&database.open().await).await, marks(&second).await);
    assert_eq!(marks(&store).await, ["other rules", "", "physics 2"]);
}

#[tokio::test]
async fn a_best_that_an_older_surfd_stored_gets_its_fingerprint_from_its_replay() {
    let (database, store, course) = start().await;
    let old = |gravity| surf(|it| (it.revision, it.gravity) = (Revision::R2, gravity));
    store.save(&finish_under(&course, run(1, 4), old(800.0))).await.unwrap();
    store.save(&finish_under(&course, run(2, 3), old(1100.0))).await.unwrap();
    for edit in ["UPDATE finishes SET rules = NULL", "DELETE FROM board_rules"] {
        sqlx::query(edit).execute(&mut outsider(&database).await).await.unwrap();
    }
    assert_eq!(marks(&store).await, ["", ""]);
    let reopened = database.open().await;
    assert_eq!(marks(&reopened).await, ["other rules", ""]);
    let verified = reopened.verify(&Filter::default(), |_, _| ()).await.unwrap();
    assert_eq!(Vec::from_iter(verified.into_iter().map(|run| run.verdict)), vec![Verdict::Same; 2]);
}
