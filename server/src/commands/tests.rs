use surfd_movement::{Action, Rules};

use super::*;

fn player<'a>(mode: &'a str, own: Option<&'a HostAliases>) -> Caller<'a> {
    Caller { source: Source::Chat, permissions: Permissions::empty(), mode: Some((mode, own)) }
}

fn meaning(caller: Caller, line: &str) -> String {
    let Invocation { spec, arguments } = caller.look_up(line).unwrap();
    format!("{} {arguments}", spec.name).trim().into()
}

#[test]
fn a_word_means_what_the_modes_players_expect_unless_the_host_says_otherwise() {
    let meanings = |line| ["surf", "bhop", "kz"].map(|mode| meaning(player(mode, None), line));
    assert_eq!(meanings("S  2"), ["stage 2", "restart 2", "mode 2"]);
    assert_eq!(meanings("sm_cp"), ["saveloc", "saveloc", "checkpoint"]);
    let own = [("top".into(), "maptop 1".into())].into();
    assert_eq!(meaning(player("kz", Some(&own)), "top"), "maptop 1");
}

#[test]
fn every_habitual_word_is_a_command_in_every_mode() {
    let habits = "r restart b m end stop pause pb wr sr top maptop rank rr tier mi spec specs goto hide nc \
        replay style help s stage rs back stuck saveloc loadloc tele prac startpos setstart wrcp cpr btop \
        repeat showzones cp checkpoint tp gocheck undo prev next pcp ncp ssp csp mode vnl kzt skz pro \
        safeguard lj js measure course rtv nominate timeleft nextmap 3 b1 b12 sw hsw lg bw normal";
    for mode in Rules::MODES {
        for word in habits.split_whitespace() {
            assert!(player(mode, None).look_up(word).is_ok(), "{word} in {mode}");
        }
    }
}

/// A key bind runs these without asking the server.
#[test]
fn an_actions_own_name_means_that_action_in_every_mode() {
    for action in (1..=u8::MAX).filter_map(Action::from_byte) {
        let line = action.to_command();
        assert_eq!(Action::from_command(&line), Some(action));
        for mode in Rules::MODES {
            let found = player(mode, None).resolve(&line).unwrap();
            assert!(matches!(found.spec.handler, Handler::Player(PlayerCommand::Action)), "{line}");
            assert_eq!(meaning(player(mode, None), &line), line);
        }
    }
}

#[test]
fn who_calls_and_from_where_decides_what_a_word_does() {
    let (guest, admin) =
        (player("surf", None), Caller { permissions: Permissions::all(), ..player("surf", None) });
    let stops_server = |word| {
        [guest, admin, Caller::CONSOLE].map(|caller| {
            let handler = caller.resolve(word).map(|found| found.spec.handler);
            matches!(handler, Ok(Handler::Admin(AdminCommand::Shutdown)))
        })
    };
    assert_eq!(["quit", "exit", "stop", "sm_quit"].map(stops_server), [[false, false, true]; 4]);
    assert_eq!(stops_server("shutdown"), [false, true, true]);
    assert_eq!([admin, Caller::CONSOLE].map(|caller| meaning(caller, "maps")), ["nominate", "maplist"]);
    assert!(Caller::CONSOLE.resolve("restart").is_err());
}

#[test]
fn an_argument_too_many_or_too_few_gets_the_usage() {
    let refusal = |line| player("surf", None).resolve(line).unwrap_err();
    assert_eq!(refusal("top ann"), "!top: the players with the most points.");
    assert!(refusal("tier surf_other").starts_with("!mapinfo: this map's tier"));
    assert!(refusal("goto").starts_with("!goto PLAYER: "));
    assert!(Caller::CONSOLE.resolve("backup in 5m").unwrap_err().starts_with("backup: copy"));
}

#[test]
fn a_hosts_alias_may_have_a_hyphen() {
    let own = [("my-top".into(), "maptop 1".into())].into();
    assert_eq!(["my-top", "my_top"].map(|word| meaning(player("kz", Some(&own)), word)), ["maptop 1"; 2]);
}
