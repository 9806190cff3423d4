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
