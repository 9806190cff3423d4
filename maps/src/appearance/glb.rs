//! Writes a pack as binary glTF. `docs/appearance.md` lists its `extras`.

use std::collections::{BTreeMap, HashMap};

use glam::{Vec2, Vec3, Vec4};
use serde_json::{Value, json};
use surfd_movement::Bounds;

use super::atlas::Atlas;
use super::pack::{Part, Textures};
use super::picture::Encoded;
use super::{Blend, Fog, Look, Material, Surface, to_linear};
use crate::export::{FLOAT, METRES_PER_UNIT, UNSIGNED_INT, glb_file};

const VERSION: u32 = 1;
const UNSIGNED_SHORT: u32 = 5123;
const CLAMP_TO_EDGE: u32 = 33071;
const LINEAR: u32 = 9729;

/// The bits of a vertex's position, place in its texture, place in the lightmap, and colour.
type Stored = ([u32; 3], [u32; 2], [u16; 2], [u16; 4]);

#[derive(Default)]
struct Buffer {
    data: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.data.len();
        self.data.extend(bytes);
        self.views.push(json!({"buffer": 0, "byteOffset": start, "byteLength": self.data.len() - start}));
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor(&mut self, mut accessor: Value, count: usize, bytes: impl IntoIterator<Item = u8>) -> usize {
        (accessor["bufferView"], accessor["count"]) = (self.view(bytes).into(), count.into());
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn primitive(&mut self, look: &Look, surfaces: &[&Surface], atlas: &Atlas) -> Value {
        let (mut known, mut vertices, mut indices) =
            (HashMap::new(), Vec::<Stored>::new(), Vec::<u32>::new());
        for surface in surfaces {
            let is_sky = look.materials[surface.material].blend == Blend::Sky;
            let numbers = Vec::from_iter(surface.vertices.iter().map(|vertex| {
                let (Vec3 { x, y, z }, patch) = (vertex.position, surface.patch.unwrap_or(Look::FULL_BRIGHT));
                let colour = to_linear(vertex.colour.truncate()).extend(vertex.colour.w);
                let stored = (
                    [x, z, -y].map(f32::to_bits),
                    if is_sky { Vec2::ZERO } else { vertex.uv }.to_array().map(f32::to_bits),
                    (atlas.uv(patch, vertex.luxel) * 65535.0 + 0.5).as_u16vec2().to_array(),
                    (colour * 65535.0 + 0.5).as_u16vec4().to_array(),
                );
                *known.entry(stored).or_insert_with(|| {
                    vertices.push(stored);
                    vertices.len() as u32 - 1
                })
            }));
            indices.extend(surface.triangles.as_flattened().iter().map(|&index| numbers[index as usize]));
        }
        let (count, all) = (vertices.len(), || vertices.iter());
        let Bounds { min, max } = Bounds::of(all().map(|it| Vec3::from(it.0.map(f32::from_bits))));
        let shares = |shape| json!({"componentType": UNSIGNED_SHORT, "normalized": true, "type": shape});
        let positions = json!({"componentType": FLOAT, "type": "VEC3", "min": min, "max": max});
        let uvs = json!({"componentType": FLOAT, "type": "VEC2"});
        let mut attributes = json!({
            "POSITION": self.accessor(positions, count, all().flat_map(|it| it.0).flat_map(u32::to_le_bytes)),
            "TEXCOORD_0": self.accessor(uvs, count, all().flat_map(|it| it.1).flat_map(u32::to_le_bytes)),
            "TEXCOORD_1": self.accessor(shares("VEC2"), count, all().flat_map(|it| it.2).flat_map(u16::to_le_bytes)),
        });
        if all().any(|vertex| vertex.3 != [u16::MAX; 4]) {
            let bytes = all().flat_map(|it| it.3).flat_map(u16::to_le_bytes);
            attributes["COLOR_0"] = self.accessor(shares("VEC4"), count, bytes).into();
        }
        let (kind, size) =
            if count < usize::from(u16::MAX) { (UNSIGNED_SHORT, 2) } else { (UNSIGNED_INT, 4) };
        let bytes = indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(size));
        let indices = self.accessor(json!({"componentType": kind, "type": "SCALAR"}), indices.len(), bytes);
        json!({"attributes": attributes, "indices": indices})
    }
}

/// `texture` gives a picture's number in the file.
fn material(material: &Material, texture: impl Fn(usize) -> Value) -> Value {
    let (mode, blend) = match material.blend {
        Blend::Opaque => ("OPAQUE", None),
        Blend::Masked => ("MASK", None),
        Blend::Translucent => ("BLEND", None),
        Blend::Additive => ("BLEND", Some("additive")),
        Blend::Water => ("BLEND", Some("water")),
        Blend::Sky => ("MASK", Some("sky")),
    };
    let Vec4 { w: opacity, .. } = if material.blend == Blend::Sky { Vec4::ZERO } else { material.colour };
    let colour = to_linear(material.colour.truncate()).extend(opacity).clamp(Vec4::ZERO, Vec4::ONE);
    let mut value = json!({
        "name": material.name,
        "alphaMode": mode,
        "doubleSided": material.is_two_sided,
        "pbrMetallicRoughness": {"metallicFactor": 0, "baseColorFactor": colour},
        "extras": {"blend": blend, "pattern": material.is_pattern, "second": material.second.map(&texture)},
    });
    if let Some(picture) = material.picture {
        value["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": texture(picture)});
    }
    match material.is_unlit {
        true => value["extensions"] = json!({"KHR_materials_unlit": {}}),
        false => value["occlusionTexture"] = json!({"index": 0, "texCoord": 1}),
    }
    value
}

pub fn write(
    look: &Look,
    parts: &BTreeMap<Part, Vec<Surface>>,
    atlas: &Atlas,
    light: &Encoded,
    textures: &Textures,
) -> Vec<u8> {
    let mut buffer = Buffer::default();
    let pictures =
        textures.iter().map(|(&picture, encoded)| (encoded, look.pictures.at(picture).dimensions()));
    let images = Vec::from_iter([(light, atlas.picture.dimensions())].into_iter().chain(pictures).map(|(it, size)| {
        json!({"bufferView": buffer.view(it.bytes.iter().copied()), "mimeType": it.media_type, "extras": {"size": size}})
    }));
    let numbers: HashMap<usize, usize> = textures.keys().copied().zip(1..).collect();
    let (mut nodes, mut meshes, mut materials, mut known) =
        (Vec::new(), Vec::new(), Vec::new(), HashMap::new());
    for (part, surfaces) in parts {
        // Few surfaces have colours, and the others should not pay for them.
        let mut alike = BTreeMap::<(usize, bool), Vec<&Surface>>::new();
        for surface in surfaces {
            let has_colours = surface.vertices.iter().any(|vertex| vertex.colour != Vec4::ONE);
            alike.entry((surface.material, has_colours)).or_default().push(surface);
        }
        let primitives = Vec::from_iter(alike.into_iter().map(|((index, _), surfaces)| {
            let mut primitive = buffer.primitive(look, &surfaces, atlas);
            primitive["material"] = json!(*known.entry(index).or_insert_with(|| {
                materials.push(material(&look.materials[index], |picture| numbers[&picture].into()));
                materials.len() - 1
            }));
            primitive
        }));
        let (name, extras) = match *part {
            Part::Sky => ("sky", json!({"layer": "sky"})),
            Part::Backdrop => ("3D skybox", json!({"layer": "backdrop"})),
            Part::World { switch, brush } => {
                ("world", json!({"layer": "world", "switch": switch, "brush": brush}))
            }
        };
        nodes.push(
            json!({"name": name, "mesh": meshes.len(), "scale": ([METRES_PER_UNIT; 3]), "extras": extras}),
        );
        meshes.push(json!({"primitives": primitives}));
    }
    let fog = |Fog { colour, start, end, max_density }| json!({"colour": colour, "range": [start, end, max_density]});
    let extras =
        json!({"version": VERSION, "fog": look.fog.map(fog), "backdrop_fog": look.backdrop_fog.map(fog)});
    let textures = (0..images.len()).map(|image| json!({"source": image, "sampler": usize::from(image > 0)}));
    let document = json!({
        "asset": {"version": "2.0", "generator": "surfd"},
        "extensionsUsed": ["KHR_materials_unlit"],
        "scene": 0,
        "scenes": [{"nodes": Vec::from_iter(0..nodes.len()), "extras": extras}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "samplers": [{"minFilter": LINEAR, "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE}, {}],
        "textures": Vec::from_iter(textures),
        "images": images,
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": buffer.data.len()}],
    });
    glb_file(&document, &buffer.data)
}
