//! GoldSrc hulls that disagree with each other.

use surfd_movement::{Buttons, Geometry, MeshData, Owner, Surface, World, WorldData};

use crate::scene::*;

/// The floor is at 0 for a standing player, and `ducked_floor` for a ducked one.
fn floors(ducked_floor: f64) -> World {
    let slab = |top: f64| {
        let mut mesh = MeshData::default();
        mesh.push_solid(
            &cuboid([-512.0, -512.0, -64.0], [512.0, 512.0, top]),
            Owner::WORLD,
            Surface::empty(),
        );
        mesh
    };
    let geometry =
        Geometry::Expanded { standing: slab(36.0), ducked: slab(18.0 + ducked_floor), rays: slab(0.0) };
    World::new(&WorldData { geometry, ..WorldData::default() })
}

#[test]
fn ducking_never_enters_a_hull_that_stands_higher() {
    for (ducked_floor, ducks, height) in [(0.0, true, 0.0), (2.5, true, 2.5), (100.0, false, 0.0)] {
        let world = floors(ducked_floor);
        let mut player = Player::new(&world, "cs16", [0.0, 0.0, 1.0]);
        player.run(20, idle());
        let state = player.run(100, keys(Buttons::DUCK));
        assert_eq!((state.ducked, state.on_ground, player.is_in_solid()), (ducks, true, false));
        assert_near(state.position.z, height, 0.05);
    }
}
