//! Standings that are kept up to date, against the same worked out from the boards. Styles, tiers and links.

use std::collections::BTreeMap;

use surfd_protocol::PlayerKey;
use surfd_records::{Filter, Finish, Page, SteamId, Store, TierOrigin, Variant};

use crate::support::*;

fn key(player: u8) -> PlayerKey {
    PlayerKey([player; 32])
}

/// `weight` is that of the main course.
async fn assert_as_the_formula_says(store: &Store, filter: &Filter, weight: f64) {
    let (mut totals, mut record, mut place) = (BTreeMap::<PlayerKey, (f64, u32, u32)>::new(), 0.0, 0);
    let records = store.records(filter, Page::ALL).await.unwrap();
    for (index, it) in records.iter().enumerate() {
        if index == 0 || records[index - 1].board != it.board {
            (record, place) = (it.seconds, 0);
        }
        place += 1;
        let size = records.iter().filter(|other| other.board == it.board).count() as u32;
        assert_eq!((it.rank, it.board_size), (place, size));
        let (total, weight) =
            (totals.entry(it.key).or_default(), if it.board.track == 0 { weight } else { 0.25 });
        let points = 100.0 * weight * (record / it.seconds + 1.0 / f64::from(place));
        *total = (total.0 + points, total.1 + 1, total.2 + u32::from(place == 1));
    }
    let ranking = store.ranking(filter, Page::ALL).await.unwrap();
    assert_eq!(ranking.len(), totals.len());
    for (offset, it) in (0..).zip(&ranking) {
        let (points, boards, records) = totals[&it.key];
        assert!((it.points as f64 - points).abs() < 0.501, "{it:?} for {points}");
        let ahead = ranking.iter().filter(|other| other.points > it.points).count() as u32;
        assert_eq!(
            (it.rank, it.players, it.boards, it.records),
            (ahead + 1, totals.len() as u32, boards, records)
        );
        assert_eq!(store.rank_of(filter, it.key).await.unwrap().as_ref(), Some(it));
        assert_eq!(store.ranking(filter, Page { offset, limit: 1 }).await.unwrap().first(), Some(it));
    }
}

#[tokio::test]
async fn standings_follow_saves_deletions_links_and_tiers() {
    let ((database, store, course), mut random) = (start().await, fastrand::Rng::with_seed(7));
    let (mut ids, mut tier) = (Vec::new(), 1);
    store.weigh_points_by_tier(true).await.unwrap();
    for step in 0..90 {
        let player = random.u8(1..9);
        match random.u8(..20) {
            0 | 1 => drop(store.delete(random.choice(ids.clone()).unwrap_or(0)).await.unwrap()),
            2 => drop(store.wipe(key(player)).await.unwrap()),
            3 | 4 => drop(store.link(key(player), key(random.u8(1..9))).await.unwrap()),
            5 | 6 => drop(store.unlink(key(player)).await.unwrap()),
            7 => {
                tier = random.u8(1..9);
                store.set_tiers(&[("lanes".into(), tier)].into(), TierOrigin::Admin).await.unwrap();
            }
            _ => {
                let (mode, track) = (["surf", "kz"][random.usize(..2)], random.u8(..2));
                let run = Run {
                    mode,
                    track,
                    teleport: mode == "kz" && random.bool(),
                    ..run(player, random.u32(3..9))
                };
                ids.push(store.save(&course.play(run)).await.unwrap().id);
            }
        }
        let mut filter = Filter { pro: step % 2 == 1, ..Filter::default() };
        filter.mode = [Some("surf"), Some("kz"), None][step % 3].map(String::from);
        filter.map = (step % 7 == 0).then(|| "lanes".into());
        assert_as_the_formula_says(&store, &filter, tier.into()).await;
    }
    store.weigh_points_by_tier(false).await.unwrap();
    store.settle().await.unwrap();
    assert_as_the_formula_says(&store, &Filter::default(), 1.0).await;

    // An older database gets the same from the migration, and goes on from there.
    let filter = Filter { mode: Some("surf".into()), ..Filter::default() };
    let kept = store.ranking(&filter, Page::ALL).await.unwrap();
    let again = concat!(
        "DELETE FROM categories; DELETE FROM boards; DELETE FROM bests; DELETE FROM standings; DELETE FROM point_buckets;",
        include_str!("../../migrations/5_first_standings.sql")
    );
    sqlx::raw_sql(again).execute(&mut outsider(&database).await).await.unwrap();
    assert!(kept.len() > 2 && store.ranking(&filter, Page::ALL).await.unwrap() == kept);
    store.save(&course.play(run(9, 2))).await.unwrap();
    assert_as_the_formula_says(&store, &filter, 1.0).await;
}

#[tokio::test]
async fn styles_and_stages_have_boards_of_their_own() {
    let (database, store, course) = start_in(Database::sqlite()).await;
    let views = |store: &Store| {
        [("normal", None), ("sideways", None), ("normal", Some(2))]
            .map(|(style, stage)| store.of(Variant { style: style.into(), stage }))
    };
    let mut sideways = course.play(run(1, 6));
    let rules = &mut std::sync::Arc::make_mut(&mut sideways.replay).header.rules;
    *rules = rules.in_style("sideways").unwrap();
    for finish in [course.play(run(1, 5)), sideways, course.stage_of(course.play(run(1, 3)), 2)] {
        assert!(store.save(&finish).await.unwrap().overall.is_record);
    }
    let verified = store.verify(&Filter::default(), |_, _| {}).await.unwrap();
    assert_eq!(
        Vec::from_iter(verified.into_iter().map(|it| it.verdict)),
        vec![surfd_records::Verdict::Same; 3]
    );
    let other = Database::new().await;
    let copy = other.open().await;
    copy.import(&database.path().join(Store::FILE_NAME)).await.unwrap();
    for store in [store, copy] {
        for (view, (seconds, points)) in views(&store).iter().zip([(5, Some(200)), (6, Some(200)), (0, None)])
        {
            assert_eq!(standings(view, &board("surf", 0, false)).await, [(1, seconds)]);
            assert_eq!(view.rank_of(&Filter::default(), key(1)).await.unwrap().map(|it| it.points), points);
            let recent = view.recent(&Filter::default(), Page::ALL).await.unwrap();
            assert_eq!(view.recent_records(&Filter::default(), Page::ALL).await.unwrap(), recent);
            assert_eq!(Vec::from_iter(store.record(recent[0].id).await.unwrap()), recent);
        }
        let [map] = &store.maps().await.unwrap()[..] else { panic!() };
        assert_eq!((map.players, map.times, map.stages, map.bonuses), (1, 3, 2, 0));
        assert_eq!(store.boards_of_map("lanes").await.unwrap().len(), 6);
        assert_eq!(store.times_of(key(1), Page::ALL).await.unwrap().len(), 3);
        assert_eq!(store.profile(key(1)).await.unwrap().unwrap().standings.len(), 4);
        assert_eq!(store.maps_done(&Filter::default(), key(1)).await.unwrap(), ["lanes".to_owned()].into());
        assert_eq!(store.find_player("PLAYER 1").await.unwrap(), Some((key(1), "player 1".into())));
    }
}

#[tokio::test]
async fn linked_keys_are_one_player_until_they_are_unlinked() {
    let (_database, store, course) = start().await;
    let main = board("surf", 0, false);
    for run in [run(1, 7), run(1, 6), run(2, 5), run(3, 8)] {
        store.save(&course.play(run)).await.unwrap();
    }
    assert!(store.link(key(2), key(1)).await.unwrap() && !store.link(key(1), key(2)).await.unwrap());
    assert_eq!(standings(&store, &main).await, [(1, 5), (3, 8)]);
    let placing = store.save(&course.play(run(2, 4))).await.unwrap().overall;
    assert_eq!((placing.rank, placing.size, placing.previous_best.map(f64::round)), (1, 2, Some(5.0)));
    assert_eq!(store.personal_best(&main, key(2)).await.unwrap().unwrap().record.key, key(1));

    let [steam, other] = ["STEAM_1:1:61", "[U:1:5]"].map(|text| text.parse::<SteamId>().unwrap());
    assert_eq!((steam.to_string(), SteamId::of_key(steam.key())), ("76561197960265851".into(), Some(steam)));
    store.link(key(2), steam.key()).await.unwrap();
    assert_eq!(store.profile(key(1)).await.unwrap().unwrap().steam_id, Some(steam));
    assert!(store.link(key(1), other.key()).await.is_err());

    assert!(store.unlink(key(1)).await.unwrap() && !store.unlink(key(1)).await.unwrap());
    assert_eq!(standings(&store, &main).await, [(2, 4), (1, 6), (3, 8)]);
    assert_eq!(store.links().await.unwrap().concat().len(), 2);
}

#[tokio::test]
async fn pruning_spares_bests_and_recent_finishes() {
    let (database, store, course) = start().await;
    for (seconds, finished_at) in [(6, 1), (5, 2), (7, 3), (8, 4), (9, 100)] {
        store.save(&Finish { finished_at, ..course.play(run(1, seconds)) }).await.unwrap();
    }
    assert_eq!((store.prune(50).await.unwrap(), count(&database, "finishes").await), (2, 3));
}

#[tokio::test]
async fn a_flag_is_listed_until_it_is_cleared_and_the_figures_stay() {
    let (database, store, course) = start().await;
    let id = store.save(&course.play(run(1, 5))).await.unwrap().id;
    let review = store.review(id).await.unwrap().unwrap();
    sqlx::query("UPDATE reviews SET reason = 'gain'").execute(&mut outsider(&database).await).await.unwrap();
    let [flagged] = &store.flagged(false, Page::ALL).await.unwrap()[..] else { panic!() };
    assert_eq!((flagged.record.id, &*flagged.reason), (id, "gain"));
    assert!(store.clear_flag(id).await.unwrap() && store.flagged(false, Page::ALL).await.unwrap().is_empty());
    assert_eq!(store.review(id).await.unwrap(), Some(review));
}

#[tokio::test]
async fn an_admins_tier_holds_over_the_settings_and_those_over_an_import() {
    let (_database, store, _) = start().await;
    use TierOrigin::*;
    for (tier, origin, expected) in
        [(1, Import, 1), (2, Settings, 2), (3, Import, 2), (4, Admin, 4), (2, Settings, 4), (0, Admin, 0)]
    {
        store.set_tiers(&[("a".into(), tier)].into(), origin).await.unwrap();
        assert_eq!(store.tiers().await.unwrap().get("a").copied().unwrap_or(0), expected);
    }
}
