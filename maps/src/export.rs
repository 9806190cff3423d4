//! Writes a map's triangles as binary glTF, in metres with Y up, so that any viewer opens them and
//! importing them again gives the same coordinates.

use glam::Vec3;
use serde_json::{Value, json};
use surfd_movement::{Bounds, Geometry, MeshData, State};

use crate::{Map, Visible};

pub const METRES_PER_UNIT: f64 = 0.0254;
pub const FLOAT: u32 = 5126;
pub const UNSIGNED_INT: u32 = 5125;

impl Map {
    /// The collision mesh. A GoldSrc map gives three nodes: its true surfaces and its two hulls.
    #[doc(hidden)]
    pub fn collision_glb(&self) -> Vec<u8> {
        let part = |(name, mesh): (&str, &MeshData)| Visible {
            material: name.into(),
            vertices: mesh.vertices.clone(),
            triangles: mesh.faces.iter().map(|face| face.vertices).collect(),
        };
        let parts = |geometry: &Geometry| match geometry {
            Geometry::Mesh(mesh) => vec![part(("collision", mesh))],
            Geometry::Expanded { standing, ducked, rays } => {
                [("surfaces", rays), ("standing_hull", standing), ("ducked_hull", ducked)].map(part).into()
            }
        };
        let brushes = self.extras.brushes.iter().map(|brush| parts(&brush.geometry));
        glb(&[parts(&self.world.geometry), self.at_start(brushes)].concat())
    }

    /// The parts of each moving brush, where a restart leaves them.
    fn at_start(&self, brushes: impl Iterator<Item = Vec<Visible>>) -> Vec<Visible> {
        let (world, mut placed) = ((!self.extras.brushes.is_empty()).then(|| self.to_world()), Vec::new());
        for (parts, brush) in brushes.zip(0..) {
            let pose = world.as_ref().map(|it| it.brush_pose(&State::default(), brush)).unwrap_or_default();
            placed.extend(parts.into_iter().map(|part| Visible {
                material: format!("{} on brush {brush}", part.material),
                vertices: part.vertices.into_iter().map(|vertex| pose.place(vertex)).collect(),
                triangles: part.triangles,
            }));
        }
        placed
    }

    /// The visible mesh, with one node for each material.
    #[doc(hidden)]
    pub fn visible_glb(&self) -> Vec<u8> {
        glb(&[self.visible.clone(), self.at_start(self.visible_on_brushes.iter().cloned())].concat())
    }
}

fn glb(parts: &[Visible]) -> Vec<u8> {
    let mut data: Vec<u8> = Vec::new();
    let [mut nodes, mut meshes, mut materials, mut accessors, mut views]: [Vec<Value>; 5] =
        Default::default();
    for (index, part) in parts.iter().filter(|part| !part.triangles.is_empty()).enumerate() {
        // Vertices stay in map units, and the node converts them, so nothing is rounded.
        let vertices: Vec<Vec3> =
            part.vertices.iter().map(|vertex| Vec3::new(vertex.x, vertex.z, -vertex.y)).collect();
        let Bounds { min, max } = Bounds::of(vertices.iter().copied());
        let mut add_view = |words: &mut dyn Iterator<Item = u32>| {
            let start = data.len();
            data.extend(words.flat_map(u32::to_le_bytes));
            views.push(json!({"buffer": 0, "byteOffset": start, "byteLength": data.len() - start}));
        };
        add_view(&mut vertices.iter().flat_map(|vertex| vertex.to_array().map(f32::to_bits)));
        add_view(&mut part.triangles.iter().flatten().copied());
        let (positions, indices, count) = (2 * index, 2 * index + 1, 3 * part.triangles.len());
        accessors.extend([
            json!({"bufferView": positions, "componentType": FLOAT, "type": "VEC3", "count": vertices.len(), "min": min, "max": max}),
            json!({"bufferView": indices, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": count}),
        ]);
        materials.push(json!({"name": part.material, "doubleSided": true, "pbrMetallicRoughness": {"metallicFactor": 0}}));
        meshes.push(json!({"primitives": [{"attributes": {"POSITION": positions}, "indices": indices, "material": index}]}));
        nodes.push(json!({"name": part.material, "mesh": index, "scale": ([METRES_PER_UNIT; 3])}));
    }
    let document = json!({
        "asset": {"version": "2.0", "generator": "surfd"},
        "scene": 0,
        "scenes": [{"nodes": (0..nodes.len()).collect::<Vec<_>>()}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": data.len()}],
    });
    glb_file(&document, &data)
}

/// The length of `data` is a multiple of 4.
pub fn glb_file(document: &Value, data: &[u8]) -> Vec<u8> {
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let total = 28 + text.len() + data.len();
    [
        b"glTF",
        &word(2),
        &word(total),
        &word(text.len()),
        b"JSON",
        &text[..],
        &word(data.len()),
        b"BIN\0",
        data,
    ]
    .concat()
}
