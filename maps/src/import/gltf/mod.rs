//! glTF and GLB. The `gltf` crate gives the document's types; indices and ranges are checked here, since
//! its own accessors trust them.

mod look;

use std::borrow::Cow;
use std::path::{Component, Path};

use base64::Engine;
use glam::{DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::View;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Node, Root};

use super::binary::{Record, span};
use super::layers::{self, Part};
use super::map_file::MAX_MAP_BYTES;
use super::unpack;
use super::{Axes, Import, Level, UNITS_PER_METRE};
use crate::error::{Context, Result, bail, ensure, fault};
use crate::text;
use crate::{Format, Mesh};

const MAX_JSON_BYTES: usize = 64 << 20;

struct Document<'a> {
    import: &'a Import<'a>,
    root: &'a Root,
    buffers: Vec<Cow<'a, [u8]>>,
}

pub fn read(import: &Import, file: &[u8]) -> Result<Level> {
    let (json, blob) = if file.starts_with(b"glTF") { chunks(file)? } else { (file, &[][..]) };
    ensure!(
        json.len() <= MAX_JSON_BYTES,
        "the JSON is over the limit of {} MB; export as .glb",
        MAX_JSON_BYTES >> 20
    );
    let root: Root = serde_json::from_str(text::lenient_utf8(json).trim_end_matches('\0'))
        .at("truncated or damaged JSON")?;
    let changes_geometry = |name: &&String| {
        ["draco", "meshopt", "quantization", "instancing"].iter().any(|word| name.contains(word))
    };
    if let Some(extension) = root.extensions_required.iter().find(changes_geometry) {
        bail!("the extension {} is not supported; export without compression", text::excerpt(extension));
    }
    let (mut buffers, mut room) = (Vec::new(), MAX_MAP_BYTES);
    for (index, buffer) in root.buffers.iter().enumerate() {
        buffers.push(match &buffer.uri {
            None => Cow::Borrowed(blob),
            Some(uri) => {
                let bytes = fetch(import.path, uri, room).at(format_args!("buffer {index}"))?;
                room = room.saturating_sub(bytes.len() as u64);
                Cow::Owned(bytes)
            }
        });
    }
    layers::level(import, Format::Gltf, Document { import, root: &root, buffers }.parts()?)
}

/// A GLB's JSON and its binary chunk.
fn chunks(file: &[u8]) -> Result<(&[u8], &[u8])> {
    let header = Record::at(file, 0, 20, "the header")?;
    ensure!(header.i32(4) == 2, "GLB version {} is not supported; 2 is", header.i32(4));
    let file = span(file, 0, header.i32(8), "the content")?;
    let json = span(file, 20, header.i32(12), "the JSON chunk")?;
    let rest = &file[20 + json.len()..];
    if rest.is_empty() {
        return Ok((json, rest));
    }
    Ok((json, span(rest, 8, Record::at(rest, 0, 8, "the binary chunk")?.i32(0), "the binary chunk")?))
}

/// Data in the URI itself, or a file in or under the map's folder.
fn fetch(map: &Path, uri: &str, limit: u64) -> Result<Vec<u8>> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
        return base64::engine::general_purpose::STANDARD.decode(data).at("damaged base64");
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let is_inside =
        Path::new(&*name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    ensure!(is_inside && !name.contains(':'), "{} is not a file in the map's folder", text::excerpt(&name));
    unpack::file(&map.with_file_name(&*name), limit).at(text::excerpt(&name))
}

fn local_transform(node: &Node) -> DMat4 {
    node.matrix.map(|matrix| Mat4::from_cols_array(&matrix).as_dmat4()).unwrap_or_else(|| {
        let rotation =
            node.rotation.map_or(DQuat::IDENTITY, |turn| Quat::from_array(turn.0).as_dquat().normalize());
        let [scale, shift] = [node.scale.unwrap_or([1.0; 3]), node.translation.unwrap_or_default()]
            .map(|it| Vec3::from(it).as_dvec3());
        DMat4::from_scale_rotation_translation(scale, rotation, shift)
    })
}

fn item<'a, T>(items: &'a [T], index: Index<T>, what: &str) -> Result<&'a T> {
    items.get(index.value()).ok_or_else(|| fault!("damaged: there is no {what} {}", index.value()))
}

impl Document<'_> {
    fn parts(&self) -> Result<Vec<Part>> {
        let root = self.root;
        let scene = item(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?;
        let to_map = DMat4::from_mat3(self.import.axes.matrix());
        let mut pending: Vec<_> = scene.nodes.iter().rev().map(|&index| (index, DMat4::IDENTITY)).collect();
        let (mut parts, mut seen) = (Vec::new(), vec![false; root.nodes.len()]);
        while let Some((index, parent)) = pending.pop() {
            let node = item(&root.nodes, index, "node")?;
            let is_repeat = std::mem::replace(&mut seen[index.value()], true);
            ensure!(!is_repeat, "damaged: the tree is cyclic at node {}", index.value());
            let transform = parent * local_transform(node);
            pending.extend(node.children.iter().flatten().rev().map(|&child| (child, transform)));
            let Some(mesh) = node.mesh else { continue };
            let mesh = item(&root.meshes, mesh, "mesh")?;
            let name = node.name.as_deref().or(mesh.name.as_deref()).unwrap_or_default();
            let name = name.chars().take(256).collect::<String>().to_lowercase();
            // Source 2 Viewer leaves vertices as the game has them, which is where zone files expect them.
            let is_in_map_units = layers::is_source2_layer(&name)
                && self.import.axes == Axes::default()
                && (transform.x_axis.length() * UNITS_PER_METRE - 1.0).abs() < 1e-3;
            let transform = if is_in_map_units { DMat4::IDENTITY } else { to_map * transform };
            for primitive in &mesh.primitives {
                let material =
                    primitive.material.and_then(|index| root.materials.get(index.value())?.name.as_deref());
                let material = text::excerpt(material.unwrap_or(&name)).to_lowercase().into();
                let mesh = self.mesh(primitive, &transform).at(format_args!("node {}", index.value()))?;
                let surface = self.import.looks.and_then(|looks| self.surface(looks, primitive, &mesh));
                parts.push(Part { name: name.clone(), material, mesh, surface });
            }
        }
        Ok(parts)
    }

    fn mesh(&self, primitive: &Primitive, transform: &DMat4) -> Result<Mesh> {
        self.import.budget.faces(1)?;
        let (Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)), Some(&positions)) =
            (primitive.mode, primitive.attributes.get(&Valid(Semantic::Positions)))
        else {
            self.import.notes.count("mesh", "made of points or lines, so left out");
            return Ok(Mesh::default());
        };
        let (kind, positions) = self.elements(positions, Type::Vec3)?;
        ensure!(kind == ComponentType::F32, "positions are not floats");
        let vertices: Vec<DVec3> =
            positions.iter().map(|point| transform.transform_point3(point.vector(0))).collect();
        let indices: Vec<u32> = match primitive
            .indices
            .map(|indices| self.elements(indices, Type::Scalar))
            .transpose()?
        {
            None => (0..vertices.len() as u32).collect(),
            Some((ComponentType::U8, indices)) => indices.iter().map(|index| index.u8(0).into()).collect(),
            Some((ComponentType::U16, indices)) => indices.iter().map(|index| index.u16(0) as u32).collect(),
            Some((ComponentType::U32, indices)) => indices.iter().map(|index| index.bits(0)).collect(),
            Some(_) => bail!("indices are not unsigned integers"),
        };
        ensure!(
            indices.iter().all(|&index| (index as usize) < vertices.len()),
            "damaged: a triangle names a vertex that does not exist"
        );
        let pairs = indices.windows(2).skip(1);
        let mut triangles: Vec<[u32; 3]> = match mode {
            Mode::TriangleFan => pairs.map(|pair| [indices[0], pair[0], pair[1]]).collect(),
            Mode::TriangleStrip => {
                pairs.enumerate().map(|(at, pair)| [indices[at], pair[at % 2], pair[1 - at % 2]]).collect()
            }
            _ => indices.as_chunks().0.to_vec(),
        };
        self.import.budget.faces(triangles.len())?;
        // A mirror turns the faces inside out.
        if transform.determinant() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        Ok(Mesh { vertices, triangles })
    }

    fn view(&self, index: Index<View>) -> Result<(&[u8], &View)> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let buffer =
            self.buffers.get(view.buffer.value()).ok_or_else(|| fault!("damaged: a buffer is missing"))?;
        let offset = view.byte_offset.map_or(0, |offset| offset.0 as i64);
        Ok((span(buffer, offset, view.byte_length.0 as i64, "a buffer view")?, view))
    }

    fn elements(&self, index: Index<Accessor>, shape: Type) -> Result<(ComponentType, Vec<Record<'_>>)> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        let (Valid(GenericComponentType(kind)), Some(view), None) =
            (accessor.component_type, accessor.buffer_view, &accessor.sparse)
        else {
            bail!("accessor {} is sparse or of an unknown type, which is not supported", index.value());
        };
        ensure!(accessor.type_ == Valid(shape), "accessor {} has the wrong shape", index.value());
        let (bytes, view) = self.view(view)?;
        let size = kind.size() * shape.multiplicity();
        let (first, stride) = (
            accessor.byte_offset.map_or(0, |offset| offset.0),
            view.byte_stride.map_or(size, |stride| stride.0),
        );
        self.import
            .budget
            .steps(usize::try_from(accessor.count.0).unwrap_or(usize::MAX).saturating_mul(8))?;
        let element = |at: u64| {
            Record::at(
                bytes,
                first.saturating_add(at.saturating_mul(stride as u64)) as i64,
                size,
                "an accessor",
            )
        };
        Ok((kind, (0..accessor.count.0).map(element).collect::<Result<_>>()?))
    }
}
