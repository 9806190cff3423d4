//! What the server records of a run, through lag and reconnection.

use glam::Vec3;
use surfd_client_sim::ClientEvent;
use surfd_client_sim::bots::pilot::NavData;
use surfd_movement::{Action, Buttons, Command, Effect, Teleport, Void, World};
use surfd_server::game::{Best, GameCommand, Request};

use super::rig::Rig;
use super::worlds::{band, forward, person, sprint};

/// The time of the one ranked finish, having checked that its replay gives the same bits.
fn proved_time(rig: &Rig) -> f64 {
    let finishes = rig
        .requests
        .iter()
        .filter_map(|request| if let Request::Save(finish) = request { Some(finish) } else { None });
    let [finish] = finishes.collect::<Vec<_>>()[..] else { panic!("expected one ranked finish") };
    let replayed = finish.replay.simulate(&World::new(&sprint().world)).unwrap().outcome.seconds;
    assert_eq!(replayed.to_bits(), finish.seconds().to_bits());
    finish.seconds()
}

fn even_time() -> f64 {
    let mut rig = Rig::new(&sprint());
    rig.seat(100, forward);
    rig.run(8000);
    proved_time(&rig)
}

#[test]
fn commands_held_back_at_the_start_line_or_sent_twice_do_not_change_the_time() {
    let even = even_time();
    assert!((even - 6.0).abs() < 0.001, "{even}");

    let mut rig = Rig::new(&sprint());
    rig.seat(100, forward);
    while rig.seats[0].client.present().is_none_or(|(_, state)| state.position.x < 85.0) {
        rig.run(1);
    }
    rig.run_with(250, |rig| &mut rig.seats[0].loses_input);
    assert!(rig.seats[0].client.present().unwrap().1.timer.running && !rig.state(0).timer.running);
    rig.run(7000);
    assert_eq!(proved_time(&rig), even);

    let mut rig = Rig::new(&sprint());
    rig.seat(100, forward).repeats_input = true;
    rig.run(8000);
    assert_eq!(proved_time(&rig), even);
}

#[test]
fn a_run_goes_on_from_its_last_real_command_after_a_reconnect_but_not_for_ever() {
    for (absence, resumes) in [(0, true), (2000, true), (4000, false)] {
        let mut settings = super::worlds::settings("surf");
        settings.server.reconnect_time = super::rig::ms(3000);
        settings.server.max_lateness = surfd_protocol::WINDOW;
        let mut rig = Rig::with(&sprint(), settings);
        rig.seat_as(person("a"), 100, forward);
        rig.run(3000);
        let last = rig.state(0).position.x;
        rig.seats[0].stalled = true;
        rig.run(2000);
        assert!(rig.state(0).position.x > last + 300.0, "fills have carried the player on");
        if absence > 0 {
            rig.game.disconnect(rig.now, rig.seats[0].id, "timed out");
            rig.run(absence);
        }
        rig.seat_as(person("a"), 100, forward);
        rig.run(500);
        let back_at = rig.state(1).position.x;
        assert_eq!((last..last + 100.0).contains(&back_at), resumes, "{absence}: from {last} to {back_at}");
        rig.run(7000);
        assert_eq!(proved_time(&rig), even_time());
        rig.seats[1].assert_exact();
    }
}

#[test]
fn reconnecting_voids_a_run_where_a_pause_would_be_refused() {
    let hopping = |number| Command { buttons: Buttons::FORWARD | Buttons::JUMP, ..forward(number) };
    for (is_in_the_air, gaps, counts) in
        [(true, &[500][..], false), (false, &[500, 500], false), (false, &[1500, 500], true)]
    {
        let mut rig = Rig::new(&sprint());
        rig.seat_as(person("a"), 0, forward);
        rig.run(2000);
        if is_in_the_air {
            rig.seats[0].script = hopping;
            rig.run(300);
        }
        assert!(rig.state(0).timer.counts() && rig.state(0).on_ground != is_in_the_air);
        for (seat, &gap) in gaps.iter().enumerate() {
            rig.game.disconnect(rig.now, rig.seats[seat].id, "left");
            rig.seat_as(person("a"), 0, forward);
            rig.run(gap);
        }
        let (timer, notices) = (rig.state(gaps.len()).timer, rig.seats[gaps.len()].notices());
        assert_eq!((timer.running, timer.void), (true, (!counts).then_some(Void::Interrupted)), "{gaps:?}");
        assert_eq!(notices.contains("It does not count"), !counts, "{notices}");
        rig.run(7000);
        assert_eq!(rig.requests.iter().any(|request| matches!(request, Request::Save(_))), counts);
        rig.seats[gaps.len()].assert_exact();
    }
}

#[test]
fn a_shortened_reconnect_time_holds_behind_a_run_that_waits_longer() {
    let mut rig = Rig::new(&sprint());
    let names = ["early", "late"];
    for name in names {
        rig.seat_as(person(name), 0, forward);
    }
    rig.run(3000);
    rig.game.disconnect(rig.now, rig.seats[0].id, "left");
    let mut settings = rig.game.settings().clone();
    settings.server.reconnect_time = super::rig::ms(500);
    rig.game.reconfigure(settings);
    rig.game.disconnect(rig.now, rig.seats[1].id, "left");
    rig.run(1000);
    for name in names {
        rig.seat_as(person(name), 0, forward);
    }
    rig.run(200);
    assert_eq!([2, 3].map(|seat| rig.seats[seat].notices().starts_with("Welcome back")), [true, false]);
}

#[test]
fn a_refused_restart_in_the_tick_of_a_teleport_leaves_the_recording_whole() {
    let mut map = sprint();
    let teleport = Teleport { destination: Vec3::new(900.0, 0.0, 1.0), ..Teleport::default() };
    map.world.triggers.push(band(400.0, 500.0, 128.0, Effect::Teleport(teleport)));
    let mut rig = Rig::new(&map);
    rig.seat(0, |number| Command { action: Action::Track(9), ..forward(number) });
    rig.run(6000);
    let Some(Request::Save(finish)) = rig.requests.pop() else { panic!() };
    assert_eq!(finish.replay.simulate(&World::new(&map.world)).unwrap().outcome.seconds, finish.seconds());
}

#[test]
fn a_finish_is_compared_with_the_best_runs() {
    let mut rig = Rig::new(&sprint());
    rig.seat(0, forward);
    rig.run(100);
    let Some(Request::Bests(requester)) = rig.requests.pop() else { panic!() };
    let best = |seconds| [(0, Best { seconds, splits: vec![], mark: None })].into();
    rig.game.apply(rig.now, GameCommand::SetBests { requester, own: best(7.0), records: best(5.5) }).unwrap();
    rig.run(7000);
    let seconds = proved_time(&rig);
    let (to_own_best, to_record) = (Some(seconds - 7.0), Some(seconds - 5.5));
    assert!(rig.seats[0].heard.contains(&ClientEvent::Split {
        place: "finish".into(),
        seconds,
        to_own_best,
        to_record
    }));
}

#[test]
fn a_run_that_does_not_count_says_why_and_is_not_stored() {
    let mut rig = Rig::new(&sprint());
    rig.seat(0, forward);
    rig.run(1000);
    rig.say(0, "!nc");
    rig.say(0, "!nc");
    rig.run(7000);
    assert!(
        rig.seats[0].notices().contains("It does not count. You used noclip."),
        "{}",
        rig.seats[0].notices()
    );
    assert!(!rig.requests.iter().any(|request| matches!(request, Request::Save(_))));
}

#[test]
fn a_run_after_a_restart_is_recorded_from_there_so_that_bots_can_play_it() {
    for (line, is_playable) in [("!r", true), ("hello", false)] {
        let mut rig = Rig::new(&sprint());
        rig.seat(100, super::worlds::idle);
        rig.run(500);
        rig.say(0, line);
        rig.seats[0].script = forward;
        rig.run(8000);
        proved_time(&rig);
        let Some(Request::Save(finish)) = rig.requests.pop() else { panic!() };
        let (map, rules) = (sprint(), finish.replay.header.rules.clone());
        let nav_data = NavData::with_replays(&map, &World::new(&map.world), &[finish.replay]);
        assert_eq!(nav_data.routes(&rules), (1, usize::from(is_playable)));
    }
}
