//! Zones belong to their track.

use super::timed::*;
use super::*;

const ON_THE_WAY: [i32; 2] = [400, 500];
const FAR: [i32; 2] = [1500, 1600];

#[test]
fn a_run_goes_on_through_every_zone_of_another_track() {
    for kind in ["start", "end", "stop", "respawn", "slay", "teleport"] {
        let other = |track| zone(kind, track, ON_THE_WAY, r#", "dest": [0, 2000, 8]"#);
        assert_eq!(finishes(&run_through(&main_course_with(&[other(1)]))), [(0, None)], "{kind}");
        let bonus = bhoptimer(&[], &[zone("start", 1, START, ""), zone("end", 1, END, ""), other(0)]);
        assert_eq!(finishes(&run_through(&bonus)), [(1, None)], "{kind}");
    }
}

#[test]
fn a_tracks_own_respawn_and_teleport_act_and_so_do_surftimers_of_any_track() {
    for kind in ["respawn", "slay", "teleport"] {
        let player =
            run_through(&main_course_with(&[zone(kind, 0, ON_THE_WAY, r#", "dest": [0, 2000, 8]"#)]));
        assert!(player.state.teleports > 0 && finishes(&player).is_empty(), "{kind}");
    }
    for kind in [0, 6] {
        let map = surftimer(
            &[],
            &[(1, 1, START, "None", 0), (2, 1, END, "None", 0), (kind, 0, ON_THE_WAY, "None", 0)],
        );
        let player = run_through(&map);
        assert!(player.events.contains(&Event::TimerStop) && finishes(&player).is_empty(), "{kind}");
    }
}

#[test]
fn a_shared_start_keeps_the_track_that_the_player_chose() {
    let zones = [
        zone("start", 1, START, ""),
        zone("start", 0, START, ""),
        zone("end", 0, END, ""),
        zone("end", 1, FAR, ""),
    ];
    for order in [[0, 1, 2, 3], [1, 0, 3, 2]] {
        let mut player = run_through(&bhoptimer(&[], &order.map(|at| zones[at].clone())));
        for actions in [[Action::Track(1), Action::SetStart], [Action::Restart; 2], [Action::Track(0); 2]] {
            for action in actions {
                ask(&mut player, action);
                player.run(4, IDLE);
            }
            player.run(512, FORWARD);
        }
        assert_eq!(finishes(&player), [0, 1, 1, 0].map(|track| (track, None)));
    }
}

#[test]
fn another_start_takes_a_player_without_a_run_and_one_who_stops_in_it_during_a_void_run() {
    let map = main_course_with(&[zone("start", 1, ON_THE_WAY, ""), zone("end", 1, FAR, "")]);
    for (actions, rests, track) in [
        (&[Action::Stop][..], false, 1),
        (&[Action::Noclip; 2], true, 1),
        (&[Action::Noclip; 2], false, 0),
        (&[], true, 0),
    ] {
        let mut player = Player::new(&map, ORIGIN);
        player.until(FORWARD, |state| state.position.x > 200.0).unwrap();
        actions.iter().for_each(|&action| ask(&mut player, action));
        player.until(FORWARD, |state| state.position.x > 410.0).unwrap();
        player.run(if rests { 64 } else { 0 }, IDLE);
        player.run(400, FORWARD);
        let [(finished, reason)] = finishes(&player)[..] else { panic!("{:?}", player.events) };
        assert_eq!((finished, reason.is_none()), (track, track == 1 || actions.is_empty()), "{actions:?}");
    }
}

#[test]
fn another_tracks_button_starts_it_unless_the_safeguard_is_on() {
    let button =
        block("classname=func_button|targetname=climb_bonus1_startbutton", [[540, -8, 48], [548, 8, 72]]);
    for (action, track) in [(Action::None, 1), (Action::Safeguard, 0)] {
        let mut player = player(&[named("climb_startzone", START), button.clone()]);
        ask(&mut player, action);
        player.run(192, FORWARD);
        let timer = player.run(1, Buttons::USE).timer;
        assert_eq!((timer.counts(), timer.track), (true, track));
    }
}

#[test]
fn a_zone_of_track_minus_one_is_on_every_track() {
    let zone = |track, kind, [from, to]: [i32; 2]| {
        format!(
            r#""{track}" {{ "0" {{ "triggers" {{ "1" {{ "type" "{kind}" "pointsZPos" "0" "pointsHeight" "128"
            "points" {{ "p0" "{from} -64" "p1" "{to} -64" "p2" "{to} 64" "p3" "{from} 64" }} }} }} }} }}"#
        )
    };
    let zones = [zone(0, 1, START), zone(2, 1, ON_THE_WAY), zone(-1, 0, END)].concat();
    let mut player = run_through(&zoned(&[], "a.zon", &format!(r#""tracks" {{ {zones} }}"#)));
    ask(&mut player, Action::Track(2));
    player.run(256, FORWARD);
    assert_eq!(finishes(&player), [(0, None), (2, None)]);
}
