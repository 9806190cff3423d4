//! One player with several keys, signing in with Steam, and the chat commands that look across the records.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use super::administration::admin;
use super::course::write_dash;
use super::guest::Guest;
use super::storage::saved_run;
use crate::history::with_dumps;
use crate::process::{Served, assert_fails, http, json};

const NAMESPACE: &str = "http://specs.openid.net/auth/2.0";
const STEAM_ID: &str = "76561197960265851";

pub fn code_in(text: &str) -> &str {
    &text.split_once("!link ").unwrap().1.trim_start_matches("<b>")[..9]
}

#[test]
fn a_code_or_an_admin_makes_one_player_of_several_keys_and_bans_follow() {
    let folder = with_dumps();
    write_dash(folder.path());
    json(folder.path(), "records import surftimer.sql");
    let server = Served::start(folder.path(), "dash.bsp --mode surf");
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| Guest::join(&server, name).unwrap());
    saved_run(&mut ann, "!r", 0.0);
    let offer = ann.ask("!link", "type !link");
    bob.ask("!link AAAA-AAAA", "wrong");
    bob.ask(&format!("!link {}", code_in(&offer)), "now linked with ann");
    ann.await_notice("bob used your code");
    bob.ask("!pb", "1. 0:0");
    bob.ask("!steam", "no sign-in");
    assert_eq!([server.request("GET /steam").0, server.request("GET /steam/return").0], [404; 2]);

    admin(folder.path(), "link bob STEAM_0:1:61");
    ann.ask("!key", STEAM_ID);
    assert_eq!(admin(folder.path(), "keys ann").lines().count(), 3);
    assert_eq!(server.get_json("/records").as_array().unwrap().len(), 2);
    admin(folder.path(), "ban ann");
    assert!(Guest::join(&server, "bob").is_err_and(|error| error.to_string().contains("banned")));
    admin(folder.path(), "unban [U:1:123]");
    let _bob = Guest::join(&server, "bob").unwrap();
    admin(folder.path(), &format!("unlink {STEAM_ID}"));
    assert_eq!(server.get_json("/records").as_array().unwrap().len(), 3);
}

#[test]
fn chat_reaches_absent_players_other_maps_stages_and_tiers() {
    let folder = with_dumps();
    write_dash(folder.path());
    json(folder.path(), "records import surftimer.sql sharptimer.sql");
    let server = Served::start(folder.path(), "dash.bsp --mode surf --tier-points true");
    server.status_when(|status| status["tier"] == 3);
    admin(folder.path(), "settier 4");
    server.status_when(|_| server.get_json("/ranks")[0]["points"] == 800 + 200 + 50);
    for questions in [
        [
            ("!pb René", "0:45.460 [imported]"),
            ("!pb nobody", "Nobody here or in the records"),
            ("!wr surf_b", "0:10.000"),
            ("!wr surf", "Which map? surf_b, surf_other."),
            ("!stagetop", "Stage 2: 0:08.250"),
        ],
        [
            ("!stagetop 2", "1. 0:08.250"),
            ("!profile STEAM_1:1:61", "surf, half-sideways: rank 1 of 1, 800 points"),
            ("!profile", "none yet"),
            ("!mapsleft", "2 of 2 maps left: dash (tier 4), surf_b."),
            ("!tier", "tier 4"),
        ],
    ] {
        let mut guest = Guest::join(&server, "ann").unwrap();
        questions.into_iter().for_each(|(line, expected)| drop(guest.ask(line, expected)));
    }
    assert_fails(folder.path(), "admin settier nowhere 2", 1, &["no map"]);
}

#[test]
fn a_tier_in_the_settings_weighs_a_map_that_is_neither_played_nor_in_the_cycle() {
    let folder = with_dumps();
    write_dash(folder.path());
    json(folder.path(), "records import surftimer.sql");
    let config = "map_folder = '.'\ntier_points = true\n[maps.dash]\ntier = 5";
    std::fs::write(folder.path().join("surfd.toml"), config).unwrap();
    let server = Served::start(folder.path(), "surf_intro");
    server.status_when(|_| server.get_json("/ranks")[0]["points"] == 5 * 200);
}

/// Stands for Steam, and confirms whatever has the signature `good`. Also gives what it is asked.
fn mock_steam() -> (String, Arc<Mutex<Vec<String>>>) {
    let (listener, asked) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<Vec<String>>>::default());
    let answer = (format!("http://{}/openid/login", listener.local_addr().unwrap()), asked.clone());
    std::thread::spawn(move || {
        for stream in listener.incoming().take(16) {
            let mut stream = BufReader::new(stream.unwrap());
            let head =
                Vec::from_iter((&mut stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()));
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
            let mut body = String::new();
            (&mut stream).take(length.parse().unwrap()).read_to_string(&mut body).unwrap();
            let status = if body.contains("sig=limited") { 429 } else { 200 };
            let verdict =
                format!("ns:{NAMESPACE}\nis_valid:{}\n", body.contains("openid.sig=good") || status == 429);
            asked.lock().unwrap().push(body);
            write!(
                stream.get_mut(),
                "HTTP/1.1 {status} X\r\nContent-Length: {}\r\n\r\n{verdict}",
                verdict.len()
            )
            .unwrap();
        }
    });
    answer
}

#[test]
fn only_steams_own_fresh_answer_to_this_browser_signs_in() {
    let (folder, (endpoint, asked)) = (with_dumps(), mock_steam());
    write_dash(folder.path());
    json(folder.path(), "records import surftimer.sql");
    let options = "dash.bsp --mode surf --steam-sign-in https://surf.example --steam-endpoint";
    assert_fails(
        folder.path(),
        &format!("serve --check {options} https://other.example"),
        1,
        &["this machine"],
    );
    let server = Served::start(folder.path(), &format!("{options} {endpoint}"));
    let (mut stream, mut redirect) = (TcpStream::connect(server.http_address()).unwrap(), String::new());
    stream.write_all(b"GET /steam HTTP/1.0\r\n\r\n").unwrap();
    stream.read_to_string(&mut redirect).unwrap();
    let state = &redirect.split_once("surfd_sign_in=").unwrap().1[..32];
    assert!(
        redirect.contains(&format!("location: {endpoint}?openid.ns="))
            && redirect.contains(&format!("state%3D{state}"))
    );

    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let identity = format!("https://steamcommunity.com/openid/id/{STEAM_ID}");
    let answer = format!(
        "GET /steam/return?state={state}&openid.ns={NAMESPACE}&openid.mode=id_res&openid.op_endpoint={endpoint}\
         &openid.claimed_id={identity}&openid.identity={identity}\
         &openid.return_to=https://surf.example/steam/return%3Fstate%3D{state}&openid.response_nonce={now}n\
         &openid.assoc_handle=1&openid.signed=signed,op_endpoint,claimed_id,identity,return_to,response_nonce,assoc_handle\
         &openid.sig=good"
    );
    let cookie = format!("Cookie: a=b; surfd_sign_in={state}\r\n");
    let send = |answer: &str, cookie: &str| http(server.http_address(), answer, cookie);
    assert_eq!(send(&answer, "").0, 400);
    for (from, to, status) in [
        ("id_res", "cancel", 400),
        ("/openid/login", "/elsewhere", 400),
        ("surf.example", "other.example", 400),
        ("signed,op_endpoint,claimed_id,", "signed,op_endpoint,", 400),
        ("steamcommunity.com", "other.example", 400),
        (STEAM_ID, "76561197960265851/1", 400),
        ("851&openid.identity", "852&openid.identity", 400),
        (&now, "2020-01-01T00:00:00Z", 400),
        ("&openid.sig", "&openid.mode=id_res&openid.sig", 400),
        ("good", "bad", 403),
        ("good", "limited", 502),
    ] {
        assert_eq!(send(&answer.replace(from, to), &cookie).0, status, "{to}");
    }
    let (status, page) = send(&answer, &cookie);
    assert_eq!((status, send(&answer, &cookie).0), (200, 403));
    let asked = asked.lock().unwrap().clone();
    assert!(asked.len() == 4 && asked.iter().all(|body| body.contains("openid.mode=check_authentication")));

    // A second sign-in gives a new key the times of one that was lost.
    let mut first = Guest::join(&server, "ann").unwrap();
    first.ask(&format!("!link {}", code_in(&page)), STEAM_ID);
    first.ask("!pb", "0:45.460 [imported]");
    saved_run(&mut first, "!r", 0.0);
    let page = send(&answer.replace("Zn&", "Zm&"), &cookie).1;
    let mut second = Guest::join(&server, "bob").unwrap();
    second.ask(&format!("!link {}", code_in(&page)), STEAM_ID);
    second.ask("!pb", "1. 0:0");
}
