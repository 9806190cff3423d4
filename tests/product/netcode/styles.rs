//! Changing style, and what becomes of a run in one.

use surfd_movement::{Buttons, Command};
use surfd_protocol::replay::Replay;
use surfd_server::game::Request;

use super::rig::Rig;
use super::worlds::{forward, idle, sprint};

#[test]
fn habitual_words_change_the_style_which_is_predicted_and_goes_into_the_replay() {
    let mut rig = Rig::new(&sprint());
    rig.seat(100, idle);
    rig.run(1000);
    assert!(rig.say(0, "!style").starts_with("Your style is normal. The styles: normal, sideways, half-"));
    assert!(rig.say(0, "!style fast").starts_with("There is no style \"fast\" here."));
    for (line, style) in
        [("!hsw", "half-sideways"), ("!style LG", "low-gravity"), ("!n", "normal"), ("!sw", "sideways")]
    {
        assert!(rig.say(0, line).starts_with(&format!("Your style is now {style},")), "{line}");
    }
    rig.seats[0].script = |number| match number % 64 {
        20 => Command { buttons: Buttons::JUMP, ..forward(number) },
        30..40 => Command { buttons: Buttons::RIGHT, side: 400, ..Command::default() },
        _ => forward(number),
    };
    // The script may begin with its side key, on the ground.
    rig.run(3000);
    let lane = rig.state(0).position.y;
    rig.run(9000);
    rig.seats[0].assert_exact();
    assert!((rig.state(0).position.y - lane).abs() < 1.0);
    let finish =
        rig.requests.iter().find_map(|it| if let Request::Save(finish) = it { Some(finish) } else { None });
    let mut replay = Replay::from_bytes(&finish.unwrap().replay.to_bytes()).unwrap();
    assert_eq!(replay.header.rules.style.name.as_str(), "sideways");
    let world = sprint().to_world();
    let played = replay.simulate(&world).unwrap();
    replay.header.rules.style = Default::default();
    assert_ne!(replay.simulate(&world), Ok(played));
}
