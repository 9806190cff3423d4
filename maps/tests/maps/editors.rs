//! `.vmf` and `.map`.

use surfd_maps::{Format, Game};
use surfd_movement::Change;

use crate::samples::*;
use crate::support::*;

/// `top` goes inside the top side.
pub fn solid(corners: Corners, material: &str, top: &str) -> String {
    let side = |(index, plane)| {
        format!(
            "side\n{{\n{}{}}}\n",
            pairs(&format!("plane={plane}|material={material}")),
            if index == 0 { top } else { "" }
        )
    };
    format!("solid\n{{\n{}}}\n", box_sides(corners).into_iter().enumerate().map(side).collect::<String>())
}

pub fn vmf() -> String {
    let block = |x: i32| [[x, 1024, -64], [x + 512, 1536, 0]];
    let rows = |row: &str| (0..5).map(|index| pairs(&format!("row{index}={row}"))).collect::<String>();
    let displacement = format!(
        "dispinfo\n{{\n{}normals\n{{\n{}}}\ndistances\n{{\n{}}}\n}}\n",
        pairs("power=2|startposition=[0 1536 0]|elevation=5"),
        rows(&"0 0 1 ".repeat(5)),
        pairs("row1=100 100 100 100 100"),
    );
    let world = [
        solid(SLAB, "DEV/FLOOR", ""),
        solid(block(0), "nature/grass", &displacement),
        solid(block(1024), "tools/toolsplayerclip", ""),
        solid(block(2048), "tools/toolshint", ""),
        format!("hidden\n{{\n{}}}\n", solid(block(3072), "dev/floor", "")),
    ];
    let connections =
        format!("connections\n{{\n{}}}\n", pairs("OnStartTouch=!activator,AddOutput,gravity 0.5,0,-1"));
    [
        format!("versioninfo\n{{\n}}\nworld\n{{\n{}}}\n", world.concat()),
        format!("entity\n{}", entity("classname=func_detail", &solid(block(4096), "dev/floor", ""))),
        format!(
            "entity\n{}",
            entity(
                "classname=trigger_multiple|message=é",
                &(connections + &solid(block(5120), "dev/floor", ""))
            )
        ),
        format!("entity\n{}", entity("classname=info_player_start|origin=0 0 8", "")),
    ]
    .concat()
}

pub fn radiant() -> String {
    let sides = box_sides(SLAB).map(|side| format!("{side} ( ( 1 0 0 ) ( 0 1 0 ) ) base/floor 0 0 0\n"));
    let column = |x, z| format!("( ( {x} -256 {z} 0 0 ) ( {x} 0 {z} 0 0 ) ( {x} 256 {z} 0 0 ) )\n");
    let columns = [column(1000, 0), column(1256, 256), column(1512, 0)].concat();
    let patch = format!("{{\npatchDef2\n{{\nbase/floor\n( 3 3 0 0 0 )\n(\n{columns})\n}}\n}}\n");
    entity(
        "classname=worldspawn",
        &format!("// brush 0\n{{\nbrushDef\n{{\n{}}}\n}}\n{patch}", sides.concat()),
    )
}

#[test]
fn a_vmf_builds_what_the_compiler_would() {
    let map = open("a.vmf", vmf());
    let floors = [128.0, 384.0, 1280.0, 2304.0, 3328.0, 4352.0, 5376.0]
        .map(|x| floor(&map, [x, 1280.0, 500.0]).map(f32::round));
    assert_eq!(floors, [Some(105.0), Some(5.0), Some(0.0), None, None, Some(0.0), None]);
    assert_eq!(floor(&map, [384.0, 1280.0, -75.0]), None, "a displaced solid has no other faces");
    assert_eq!(
        map.visible.iter().map(|part| &*part.material).collect::<Vec<_>>(),
        ["dev/floor", "nature/grass"]
    );
    assert_eq!(map.world.triggers[0].wiring.reactions[0].outputs[0].change, Change::Gravity(0.5));
}

#[test]
fn the_three_map_syntaxes_give_the_same_floor() {
    let standard = map_text("{fence", &[]);
    let valve = standard.replace(" 0 0 0 1 1", " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1");
    for (text, game) in [(standard, Game::GoldSrc), (valve, Game::GoldSrc), (radiant(), Game::Quake3)] {
        let map = open("a.map", text);
        assert_eq!(map.format, Format::Map(game));
        assert_floor(&map, [500.0, -500.0, 100.0], 0.0);
    }
    assert_floor(&open("a.map", radiant()), [1256.0, 0.0, 500.0], 128.0);
}

#[test]
fn the_way_text_was_saved_changes_nothing() {
    for (name, text) in [("a.vmf", vmf()), ("a.map", radiant()), ("a.obj", crate::meshes::OBJ.into())] {
        let clean = open(name, &text);
        for saved in [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.to_uppercase().into_bytes(),
            text.chars().map(|c| c as u8).collect(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            assert_eq!(open(&name.to_uppercase(), saved), clean, "{name}");
        }
    }
}

#[test]
fn broken_text_is_refused_with_its_line() {
    let text = vmf();
    assert_refused(&[("a.vmf", &text.as_bytes()[..text.len() - 2])], "truncated");
    assert_refused(&[("a.vmf", text.replacen("( -512 512 0 )", "( x )", 1).as_bytes())], "line 9");
    assert_refused(&[("a.vmf", text.replace("\"power\" \"2\"", "\"power\" \"30\"").as_bytes())], "power 30");
    assert_refused(&[("a.vmf", "world {".repeat(100_000).as_bytes())], "deeper than the limit");
    assert_refused(
        &[("a.map", radiant().replace("( 3 3 0", "( 99999 99999 0").as_bytes())],
        "a patch is 99999",
    );
    assert_refused(
        &[("a.map", b"{\n\"classname\" \"worldspawn\"\n{\n( 0 0 nan )")],
        "line 4: expected a number",
    );
    assert_refused(&[("a.bsp", b"<html>404</html>")], "not a map");
    assert_refused(&[("a.bsp", b"")], "empty");
}
