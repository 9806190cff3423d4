//! Roles, immunity, and the host's own texts.

use std::fs;

use tempfile::tempdir;

use super::administration::admin;
use super::guest::Guest;
use super::links::code_in;
use crate::netcode::worlds::person;
use crate::process::{Served, assert_fails};

#[test]
fn staff_have_only_their_roles_commands_and_cannot_act_on_their_betters() {
    let (folder, key) = (tempdir().unwrap(), |name| person(name).key.public());
    let config = format!(
        "admins_file = 'admins_simple.ini'\n[roles.moderator]\nmembers = ['{}']\n\
        [roles.Linker]\npermissions = ['Link']\nimmunity = 50\nmembers = ['{}']",
        key("mod"),
        key("clerk")
    );
    fs::write(folder.path().join("surfd.toml"), config).unwrap();
    let admins = "\u{feff}//\r\n/* \"STEAM_0:1:9\" \"z\"\r\n*/\r\n\"STEAM_0:1:16\"\t\t\"40:bcm\" // Senior\r\n\
        \"!127.0.0.1\" \"99:z\"\r\n\"[U:1:7]\" \"@Full Admins\"\r\n";
    fs::write(folder.path().join("admins_simple.ini"), admins).unwrap();
    let server = Served::start(folder.path(), "");
    let [mut moderator, mut senior, mut clerk, mut guest] =
        ["mod", "senior", "clerk", "guest"].map(|name| Guest::join(&server, name).unwrap());

    senior.ask("!kick mod", "unknown, or for admins only");
    admin(folder.path(), "link senior STEAM_1:1:16");
    let offer = guest.ask("!link", "type !link");
    let answer = senior.ask(&format!("!link {}", code_in(&offer)), "linked");
    assert!(answer.contains("would give guest your Steam account"), "{answer}");
    moderator.ask("!shutdown", "Your role does not allow !shutdown");
    guest.ask("!shutdown", "unknown, or for admins only");
    for line in ["!kick senior", "!ban senior 5m", "!mute senior", "!ban STEAM_1:1:16", "!ban [U:1:7]"] {
        moderator.ask(line, "has higher immunity than you");
    }
    clerk.ask("!linkkeys clerk senior", "has permissions that you lack");
    clerk.ask("!linkkeys clerk [U:1:7]", "has higher immunity than you");
    admin(folder.path(), "link clerk [U:1:8]");
    moderator.ask("!kick [U:1:8]", "has higher immunity than you");
    moderator.ask("!mute guest", "Muted guest");
    admin(folder.path(), "link guest [U:1:9]");
    assert_fails(folder.path(), "admin banip [U:1:9]", 1, &["this machine's own"]);
    senior.ask("!kick [U:1:9]", "Kicked [U:1:9].");
    senior.ask("!ban guest", "Your role does not allow !ban");
    senior.ask("!kick mod", "Kicked mod.");

    admin(folder.path(), "ban mod");
    admin(folder.path(), "ban senior");
    assert!(Guest::join(&server, "mod").err().unwrap().to_string().ends_with("you are banned"));
    senior.ask("!who", "players");
    assert_eq!(server.request("GET /healthz").0, 200);
}

#[test]
fn a_mistake_in_the_staffs_files_is_named_with_its_place() {
    let folder = tempdir().unwrap();
    for (config, admins, expected) in [
        ("", "\n\"STEAM_0:1:16\" \"bcw\"", ["admins.ini: line 2", "'w' is not one of SourceMod's flags"]),
        ("", "\"STEAM_0:1:16\" \"@Moderater\"", ["line 1", "did you mean moderator?"]),
        ("", "\u{201c}STEAM_0:1:16\u{201d} \u{201c}z\u{201d}", ["line 1", "a curly quote"]),
        ("", "\"STEAM_0:1:16\"", ["line 1", "expected \"STEAM_ID\" \"FLAGS\""]),
        ("", "/**/\n/* Old\n\"STEAM_0:1:16\" \"z\"", ["line 2", "a comment is never closed"]),
        ("[roles.a]\npermissions = ['kik']", "", ["line 3", "\"kik\" is no permission"]),
        ("[roles.a]\nimmunity = 1", "", ["[roles.a]", "needs permissions"]),
        ("[commands]\nr = 'Rules'", "", ["line 2", "!r is a command already"]),
        ("[commands]\nvip = 'a'\n'!vip' = 'b'", "", ["line 2", "!vip is set twice"]),
        ("[commands]\nvip = 'a'\n[modes.kz.aliases]\nvip = 'top'", "", ["!vip", "[modes.kz.aliases]"]),
    ] {
        fs::write(folder.path().join("surfd.toml"), format!("admins_file = 'admins.ini'\n{config}")).unwrap();
        fs::write(folder.path().join("admins.ini"), admins).unwrap();
        assert_fails(folder.path(), "serve --check", 1, &expected);
    }
}

#[test]
fn the_message_of_the_day_greets_a_player_and_a_hosts_command_shows_its_text() {
    let folder = tempdir().unwrap();
    let config = "motd = '''\nHello!\nType !rules.'''\n[commands]\n'!Rules' = 'Be <b>kind</b>.'";
    fs::write(folder.path().join("surfd.toml"), config).unwrap();
    let server = Served::start(folder.path(), "");
    let mut guest = Guest::join(&server, "ann").unwrap();
    assert!(format!("{:?}", guest.heard).contains("Type !rules."), "{:?}", guest.heard);
    assert_eq!(guest.ask("/RULES", "kind"), "Be <b>kind</b>.");
    guest.ask("!motd", "Hello!");
    guest.ask("!help", "This server also has: !rules");
}
