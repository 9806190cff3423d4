//! Writes small Source `.map` files.

/// A brush on a rectangle, from z = `bottom` up to a top that is `top[0]` high at its least y and `top[1]` at
/// its greatest.
pub fn wedge([x, xx]: [i32; 2], [y, yy]: [i32; 2], bottom: i32, top: [f32; 2]) -> String {
    let ([x, xx, y, yy, z], [near, far]) = ([x, xx, y, yy, bottom].map(|it| it as f32), top);
    let sides = [
        [[x, yy, far], [xx, yy, far], [xx, y, near]],
        [[x, y, z], [xx, y, z], [xx, yy, z]],
        [[x, yy, far], [x, y, near], [x, y, z]],
        [[xx, yy, z], [xx, y, z], [xx, y, near]],
        [[xx, yy, far], [x, yy, far], [x, yy, z]],
        [[xx, y, z], [x, y, z], [x, y, near]],
    ];
    let side = |points: [[f32; 3]; 3]| {
        points.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat() + "dev/floor 0 0 0 1 1\n"
    };
    format!("{{\n{}}}\n", sides.map(side).concat())
}

/// A box across the x axis.
pub fn slab(x: [i32; 2], [bottom, top]: [i32; 2]) -> String {
    wedge(x, [-256, 256], bottom, [top as f32; 2])
}

/// `keys` reads `light|origin=0 0 0`.
pub fn entity(keys: &str, brushes: &str) -> String {
    let pair = |pair: &str| format!("\"{}\"\n", pair.replacen('=', "\" \"", 1));
    format!("{{\n{}{brushes}}}\n", format!("classname={keys}").split('|').map(pair).collect::<String>())
}

/// A floor with a spawn at the origin, and these entities.
pub fn course(entities: &str) -> String {
    let fixtures = [
        entity("worldspawn", &slab([-4096, 8192], [-64, 0])),
        entity("info_player_start|origin=0 0 25", ""),
        entity("info_target|targetname=away|origin=3000 0 100", ""),
    ];
    fixtures.concat() + entities
}

/// For each kind of moving brush, entities of which one moves under that spawn.
pub fn movers() -> Vec<(&'static str, String)> {
    let deck = |keys: &str| entity(keys, &slab([-1500, 1500], [0, 16]));
    let path = |class: &str| {
        let node = |name, next, origin| {
            entity(&format!("{class}|targetname={name}|target={next}|origin={origin}"), "")
        };
        node("a", "b", "0 0 8") + &node("b", "c", "300 0 60") + &node("c", "a", "500 60 8")
    };
    let shuttles = "OnFullyOpen=!self,Close,,0.2,-1|OnFullyClosed=!self,Open,,0,-1";
    let hub = entity(
        "func_rotating|targetname=hub|origin=0 0 0|maxspeed=10|spawnflags=65",
        &slab([-8, 8], [-32, -16]),
    );
    vec![
        ("sliding door", deck("func_door|spawnflags=1024|movedir=-90 0 0|lip=-300|wait=0.5")),
        (
            "turning door",
            deck("func_door_rotating|origin=-500 0 0|spawnflags=1024|distance=20|speed=8|wait=0.5"),
        ),
        ("moving button", deck("func_button|spawnflags=256|movedir=0 90 0|lip=400")),
        ("lift", entity("func_plat|height=200", &slab([-1500, 1500], [200, 216]))),
        (
            "linear mover",
            deck(&format!("func_movelinear|targetname=m|movedir=-20 0 0|MoveDistance=200|{shuttles}"))
                + &entity("logic_auto|OnMapSpawn=m,Open,,0,1", ""),
        ),
        ("train", deck("func_train|target=a") + &path("path_corner")),
        (
            "track train",
            deck("func_tracktrain|target=a|origin=0 0 8|speed=60|spawnflags=1") + &path("path_track"),
        ),
        ("rotating", deck("func_rotating|origin=0 0 0|maxspeed=10|spawnflags=1")),
        ("pendulum", deck("func_pendulum|origin=0 0 2000|distance=3|speed=3|spawnflags=65")),
        ("child", deck("func_brush|parentname=hub") + &hub),
    ]
}
