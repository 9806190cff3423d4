use std::time::Duration;

use surfd_movement::Rules;

use super::*;

fn saved<T>(bytes: impl AsRef<[u8]>, read: fn(&Path) -> anyhow::Result<T>) -> anyhow::Result<T> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, bytes)?;
    read(file.path())
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_file_saved_on_windows_in_other_case_reads_like_a_clean_one() {
    let clean =
        "version = 1\nmode = \"bhop\"\nmax_players = 8\n[cvars]\nsv_gravity = 400\n[maps.a-b]\ntier = 2";
    let clean = saved(clean, file::read).unwrap();
    let windows = "\u{feff}Version = 1\r\nMODE = \"BHOP\" # hops\r\nMax-Players = 8\r\n[CVARS]\r\n\
        SV_Gravity = \"400.0\"\r\n[Maps.A-B]\r\nTier = 2";
    assert_eq!(saved(windows, file::read).unwrap(), clean);
    assert_eq!(saved(utf16(windows), file::read).unwrap(), clean);
    assert_eq!((clean.max_players, clean.of_map("a-b").tier), (Some(8), Some(2)));
}

#[test]
fn hyphens_count_in_the_names_of_maps_and_aliases() {
    let text = "[maps.Surf_A-B]\ntier = 1\ntime-limit = '1m'\n[maps.surf_a_b]\ntier = 2\n\
        [Modes.surf-css.Aliases]\nMy-Top = 'maptop'\nmy_top = 'restart'";
    let config = saved(text, file::read).unwrap();
    let tiers = ["surf_a-b", "surf_a_b", "surf-a-b", "surf_ab"].map(|map| config.of_map(map).tier);
    assert_eq!(tiers, [Some(1), Some(2), Some(1), None]);
    assert_eq!(config.of_map("surf_a-b").time_limit, Some(Duration::from_secs(60)));
    let aliases = [("my-top".into(), "maptop".into()), ("my_top".into(), "restart".into())];
    assert_eq!(config.of_mode("surf-css").aliases, aliases.into());
}

#[test]
fn a_maps_name_is_not_a_file_beside_the_config() {
    assert_eq!(saved("map = 'KZ_Intro'", file::read).unwrap().map, Some("KZ_Intro".into()));
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (text, expected) in [
        ("\nmax_player = 3", ["line 2", "`max_player`; did you mean max_players?"]),
        ("[maps.x]\ntire = 3", ["line 2", "did you mean tier?"]),
        ("[cvars]\n\nsv_gravty = 1", ["line 3", "did you mean sv_gravity?"]),
        ("[cvars]\nsv_gravity = 1e30", ["line 2", "must be from"]),
        ("[modes.kzz]", ["modes.kzz", "did you mean kz?"]),
        ("[modes.kz.aliases]\nx = '!restrat'", ["line 1", "did you mean restart?"]),
        ("admins = ['abc']", ["line 1", "64 hex digits"]),
        ("time_limit = 30", ["line 1", "such as 30m"]),
        ("max_players = 0", ["line 1", "from 1 to 2048"]),
        ("fix = \"yes\"", ["line 1", "server-only"]),
        ("[cvars]\nsv_gravity = \"high\"", ["line 2", "expected a number"]),
        ("version = 2\nnew_key = 1", ["version 2", "reads 1"]),
        ("bots = 1\nBOTS = 2", ["bots", "set twice"]),
    ] {
        let message = format!("{:#}", saved(text, file::read).unwrap_err());
        assert!(expected.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn the_file_that_init_writes_names_every_option_and_is_valid_with_all_of_them_on() {
    let template = TEMPLATE;
    assert_eq!(saved(template, file::read).unwrap(), Config { version: Some(1), ..Config::default() });
    saved(template.replace("\n#", "\n").replace("\n ", "\n# "), file::read).unwrap();
    for argument in Config::command().get_arguments().map(|argument| argument.get_id().as_str()) {
        assert!(
            template.contains(&format!("\n#{argument} = ")) || ["config", "cvar"].contains(&argument),
            "{argument}"
        );
    }
    saved(include_str!("../../deploy/surfd.toml"), file::read).unwrap();
}

#[test]
fn a_server_cfg_gives_what_is_known_and_lists_the_rest_once() {
    let text = "\u{feff}// surf\r\nSV_AirAccelerate \"150\"; sv_cheats 1 // both\r\nsm_cvar sv_gravity\t700//low\r\n\
        hostname \"a; b // c\"\r\nsv_autobunnyhopping TRUE\r\nsv_staminamax 0.000\r\nmp_timelimit 20\r\nsv_cheats 0\r\nexec x";
    let cfg = saved(text, ServerCfg::read).unwrap();
    assert_eq!(saved(utf16(text), ServerCfg::read).unwrap(), cfg);
    let mut rules = Rules::preset("cs16").unwrap();
    cfg.cvars.apply(&mut rules).unwrap();
    assert_eq!(
        (rules.air_accelerate, rules.gravity, rules.auto_hop, rules.stamina),
        (150.0, 700.0, true, false)
    );
    assert_eq!((cfg.name.as_deref(), cfg.time_limit), (Some("a; b // c"), Some(Duration::from_secs(1200))));
    assert_eq!(Vec::from_iter(cfg.ignored), ["exec", "sv_cheats"]);

    let message = ServerCfg::parse("\nsv_gravity 1,5").unwrap_err().to_string();
    assert_eq!(message, "line 2: sv_gravity takes a number, and \"1,5\" is not one");
}

#[test]
fn files_in_a_windows_code_page_keep_their_letters() {
    let cp1251 = b"hostname \"\xd0\xf3\xf1\xf1\xea\xe8\xe9 \xf1\xe5\xf0\xe2\xe5\xf0\"\r\n\
        sv_password \xef\xe0\xf0\xee\xeb\xfc\r\nsv_gravity 700\r\n";
    let cfg = saved(cp1251, ServerCfg::read).unwrap();
    assert_eq!((cfg.name.as_deref(), cfg.password.as_deref()), (Some("Русский сервер"), Some("пароль")));

    let cp1252 = b"name = 'Caf\xe9 \x93Surf\x94\x99, 5 \x80'\r\n";
    assert_eq!(saved(cp1252, file::read).unwrap().name.as_deref(), Some("Café “Surf”™, 5 €"));
}

#[test]
fn a_map_cycle_may_have_comments_and_workshop_folders() {
    let text = "\u{feff}kz_a\r\n\r\n// kz_b\r\n# kz_c\r\n  workshop/123/kz_d  // new\r\n\"kz_e.bsp\"";
    assert_eq!(saved(text, read_mapcycle).unwrap(), ["kz_a", "kz_d", "kz_e.bsp"]);
}

#[test]
fn the_sample_of_version_1_means_what_the_same_flags_do() {
    use clap::FromArgMatches;
    let flags = format!(
        "surfd /srv/surf_a.bsp --mode kz --allowed-modes cs16,bhop --zones /srv/zones.sql --map-folder /srv/maps
        --mapcycle /srv/mapcycle.txt --cycle surf_a,kz_b --time-limit 20m --server-cfg /srv/server.cfg
        --name Sample --password friends --admins {} --listen :27016 --public-address surf.example:27017
        --tls-cert /srv/cert.pem --tls-key /srv/key.pem --http 127.0.0.1:27081 --admin-http 127.0.0.1:27082
        --data /srv/data --database postgres://surfd@db.example/surfd --drain-time 2m --max-players 40
        --max-per-address 4 --bots 3 --replay-bot false --reconnect-time 5m --fix classic",
        PlayerKey([7; 32])
    );
    let flags =
        Config::from_arg_matches(&Config::command().get_matches_from(flags.split_whitespace())).unwrap();
    let cvar = |text| Cvars::from_flag(text).unwrap();
    let kz =
        ModeConfig { cvars: cvar("sv_maxvelocity=2000"), aliases: [("top".into(), "maptop".into())].into() };
    let surf_a = MapConfig {
        mode: Some("surf".into()),
        allowed_modes: Some(vec!["surf-css".into()]),
        zones: Some("/srv/surf_a.json".into()),
        stripper: None,
        tier: Some(2),
        time_limit: Some(Duration::from_secs(3600)),
        cvars: cvar("timer_start_speed=290"),
    };
    let (modes, maps) = ([("kz".into(), kz)].into(), [("surf_a".into(), surf_a)].into());
    assert_eq!(
        saved(include_str!("../../tests/formats/1/surfd.toml"), file::read).unwrap(),
        Config { version: Some(1), cvars: cvar("sv_gravity=700"), modes, maps, ..flags }
    );
}

#[test]
fn rooms_take_the_ports_after_listen_and_are_forwarded_alike() {
    let text = "listen = ':27015'\npublic_address = 'a.example:4000'\npractice_rooms = 1\ncycle = ['x']\n\
        [rooms.z]\n[rooms.y]\nmapcycle = 'y.txt'\n[rooms.x]\nlisten = ':27030'\n[rooms.w]\npublic_address = 'b.example:1'";
    let config = saved(text, file::read).unwrap();
    let rooms = Vec::from_iter(config.room_names().into_iter().map(|name| config.in_room(name).unwrap()));
    let places =
        rooms.iter().map(|room| (room.listen.unwrap().port(), room.public_address.as_deref().unwrap()));
    assert_eq!(
        Vec::from_iter(places),
        [
            (27015, "a.example:4000"),
            (27016, "a.example:4001"),
            (27030, "a.example:4015"),
            (27018, "b.example:1")
        ]
    );
    assert_eq!(config.practice_addresses().unwrap()[0].public.as_deref(), Some("a.example:4004"));
    assert!(
        rooms[0].cycle.is_some()
            && rooms[1].cycle.is_none()
            && rooms[1].mapcycle.as_ref().unwrap().is_absolute()
    );
}
