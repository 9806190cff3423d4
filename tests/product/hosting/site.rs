//! The site, the feed and Discord.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use surfd_client_sim::ClientEvent;
use tempfile::tempdir;

use super::course::write_dash;
use super::guest::{Guest, dash};
use crate::process::Served;

const NAME: &str = "<b>@everyone";
const PATIENCE: Duration = Duration::from_secs(30);

/// Stands for a webhook. It gives these answers in turn, never answers an empty one, and reports each message.
fn mock_discord(answers: &'static [&'static str]) -> (String, Receiver<(Instant, Value)>) {
    let (listener, (report, messages)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let url = format!("http://{}/api/webhooks/1/secret", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut open = Vec::new();
        for (answer, stream) in answers.iter().zip(listener.incoming()) {
            let mut stream = BufReader::new(stream.unwrap());
            let head = Vec::from_iter(
                stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()),
            );
            let length =
                head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap();
            let message = serde_json::from_reader(stream.by_ref().take(length)).unwrap();
            let _ = report.send((Instant::now(), message));
            if let Some((status, body)) = answer.split_once('|') {
                write!(stream.get_mut(), "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
                    .unwrap();
            }
            open.push(stream);
        }
        std::thread::sleep(PATIENCE);
    });
    (url, messages)
}

fn run(guest: &mut Guest, rest: f64) {
    guest.client.say("!r");
    guest.play_until(dash(rest), |event| matches!(event, ClientEvent::Stored { saved: true, .. })).unwrap();
}

fn raw(server: &Served, path: &str) -> BufReader<TcpStream> {
    let mut stream = TcpStream::connect(server.http_address()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
    BufReader::new(stream)
}

fn head(stream: &mut BufReader<TcpStream>) -> String {
    String::from_iter(stream.lines().map(Result::unwrap).take_while(|line| !line.is_empty()))
}

#[test]
fn a_record_shows_in_the_json_on_the_pages_and_in_the_feed() {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    let server = Served::start(folder.path(), "dash.bsp");
    assert_eq!(server.get_json("/maps")[0]["map"], "dash");
    let mut feed = raw(&server, "/events");
    assert!(head(&mut feed).contains("text/event-stream"));
    let mut guest = Guest::join(&server, NAME).unwrap();
    run(&mut guest, 0.0);

    let events =
        feed.lines().filter_map(|line| serde_json::from_str(line.unwrap().strip_prefix("data: ")?).ok());
    let events: Vec<Value> = events.take(3).collect();
    let record = &server.get_json("/recent?utm_source=chat&fbclid=1")[0];
    assert_eq!(
        Vec::from_iter(events.iter().map(|it| it["kind"].as_str().unwrap())),
        ["join", "finish", "record"]
    );
    assert!(events.iter().all(|event| event["player"] == NAME && event["map"] == "dash"), "{events:?}");
    assert_eq!([&events[1]["seconds"], &events[2]["id"]], [&record["seconds"], &record["id"]]);

    let key = record["key"].as_str().unwrap();
    let player = server.get_json(&format!("/players/{key}"));
    assert_eq!((&player["player"], &player["times"][0]), (&NAME.into(), record));
    assert_eq!(server.get_json("/maps/dash")[0]["record"], record["seconds"]);
    assert_eq!(server.get_json("/maps")[0]["players"], 1);
    for path in ["/maps", "/recent", "/records?x=1", "/ranks", "/status", "/events", "/replays/1"] {
        let head = head(&mut raw(&server, path));
        assert!(head.contains(" 200 ") && head.contains("access-control-allow-origin: *"), "{path}: {head}");
    }
    assert!(!head(&mut raw(&server, "/metrics")).contains("access-control"));

    for path in ["", "board?map=dash", "recent", &format!("player?key={key}"), "player?q=%3CB%3E%40everyone"]
    {
        let (status, page) = server.request(&format!("GET /site/{path}"));
        assert!(
            status == 200 && page.contains("&lt;b&gt;@everyone") && !page.contains("<b>"),
            "{path}: {page}"
        );
        assert!(page.contains("href=\"../?replay=1\""), "{path}: {page}");
    }
    assert!(server.request("GET /site/ranks").1.contains(key));
    assert!(server.request("GET /site/maps").1.contains("board?map=dash"));
    assert!(!server.request("GET /site/board?map=%3Cb%3E&style=%3Cb%3E").1.contains("<b>"));
    let statuses = ["/site/player?q=nobody", "/players/x", &format!("/players/{}", "1".repeat(64))];
    assert_eq!(statuses.map(|path| server.request(&format!("GET {path}")).0), [404, 400, 404]);
}

#[test]
fn a_finish_in_the_feed_says_its_style() {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    let server = Served::start(folder.path(), "dash.bsp");
    let mut feed = raw(&server, "/events");
    head(&mut feed);
    let mut guest = Guest::join(&server, NAME).unwrap();
    guest.ask("!lg", "Your style is now");
    run(&mut guest, 0.0);
    let finish = feed.lines().map(Result::unwrap).find(|line| line.contains("\"finish\"")).unwrap();
    assert!(finish.contains("\"style\":\"low-gravity\""), "{finish}");
}

#[test]
fn discord_is_asked_again_after_its_rate_limit_and_never_holds_up_a_save() {
    let (folder, (url, messages)) =
        (tempdir().unwrap(), mock_discord(&["429 Slow|{\"retry_after\": 0.7}", "204 OK|", ""]));
    write_dash(folder.path());
    let server = Served::start(
        folder.path(),
        &format!("dash.bsp --discord-webhook {url} --public-url https://surf.example/"),
    );
    let mut guest = Guest::join(&server, NAME).unwrap();
    run(&mut guest, 0.9);
    let [(refused_at, refused), (sent_at, sent)] = [(); 2].map(|()| messages.recv_timeout(PATIENCE).unwrap());
    assert!(refused == sent && sent_at - refused_at >= Duration::from_millis(700));
    let embed = &sent["embeds"][0];
    assert_eq!((&sent["allowed_mentions"], sent.get("content")), (&json!({"parse": []}), None));
    assert_eq!(
        [&embed["author"]["name"], &embed["title"], &embed["url"]],
        [NAME, "New record on dash", "https://surf.example/?replay=1"]
    );

    run(&mut guest, 0.5);
    let (_, unanswered) = messages.recv_timeout(PATIENCE).unwrap();
    assert!(unanswered["embeds"][0]["description"].as_str().unwrap().contains("s faster than the last"));
    run(&mut guest, 0.0);
    assert!(messages.try_recv().is_err());
    assert_eq!(server.get_json("/records")[0]["id"], 3);
}
