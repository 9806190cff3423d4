//! The materials that a glTF map brings with it.

use glam::{Affine2, Vec3, Vec4};
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::material::AlphaMode;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Texture};
use image::RgbaImage;

use super::{Document, fetch, item};
use crate::Mesh;
use crate::appearance::{Blend, Look, Material, Surface, Vertex, picture, to_gamma};
use crate::error::{Result, bail};
use crate::import::binary::Record;
use crate::import::looks::Looks;
use crate::import::map_file::MAX_PART_BYTES;

impl Document<'_> {
    /// `None` if it has no material of its own.
    pub(super) fn surface(&self, looks: &Looks, primitive: &Primitive, mesh: &Mesh) -> Option<Surface> {
        let index = primitive.material?.value();
        let own = self.root.materials.get(index)?;
        let (colours, mut look) = (&own.pbr_metallic_roughness, looks.look.borrow_mut());
        let texture = colours.base_color_texture.as_ref();
        let material = look.material(&format!(" {index}"), |look: &mut Look| {
            let picture = texture.map(|it| it.index).and_then(|texture| {
                let warn =
                    |error: &_| looks.notes.say(format!("texture {} is not used: {error}", texture.value()));
                let name = format!(" {:?}", self.root.textures.get(texture.value()).map(|it| it.source));
                look.pictures.get(&name, |_| self.picture(texture).inspect_err(warn).ok())
            });
            let factor = Vec4::from(colours.base_color_factor.0).clamp(Vec4::ZERO, Vec4::ONE);
            let (name, colour) = (own.name.as_deref().unwrap_or_default(), to_gamma(factor.truncate()));
            let plain = match picture {
                Some(_) => Material { colour: colour.extend(1.0), ..Material::new(name, picture) },
                // A bare colour gives no sense of speed.
                None => look.stand_in("", Some(colour)),
            };
            let (blend, opacity) = match own.alpha_mode {
                Valid(AlphaMode::Mask) => (Blend::Masked, factor.w),
                Valid(AlphaMode::Blend) => (Blend::Translucent, factor.w),
                _ => (Blend::Opaque, 1.0),
            };
            Material { colour: plain.colour.with_w(opacity), blend, is_two_sided: own.double_sided, ..plain }
        });
        let mut vertices = Vec::from_iter(mesh.vertices.iter().map(|it| Vertex::at(it.as_vec3())));
        let mapping =
            texture.and_then(|it| it.extensions.as_ref()?.texture_transform.clone()).unwrap_or_default();
        let (scale, offset) = (mapping.scale.0.into(), mapping.offset.0.into());
        let transform = Affine2::from_scale_angle_translation(scale, -mapping.rotation.0, offset);
        let set = mapping.tex_coord.or(texture.map(|it| it.tex_coord)).unwrap_or(0);
        let uvs = self.shares(primitive, Semantic::TexCoords(set), Type::Vec2);
        vertices
            .iter_mut()
            .zip(uvs)
            .for_each(|(vertex, uv)| vertex.uv = transform.transform_point2(uv.truncate()));
        let tints = [Type::Vec3, Type::Vec4].map(|shape| self.shares(primitive, Semantic::Colors(0), shape));
        for (vertex, tint) in vertices.iter_mut().zip(tints.concat()) {
            vertex.colour = to_gamma(tint.min(Vec3::ONE)).extend(1.0);
        }
        Some(Surface::new(material, vertices, mesh.triangles.clone())).filter(Surface::is_sound)
    }

    /// Up to three numbers for each vertex. Empty if the attribute is missing, damaged or of another shape.
    fn shares(&self, primitive: &Primitive, semantic: Semantic, shape: Type) -> Vec<Vec3> {
        let Some(Ok((kind, elements))) =
            primitive.attributes.get(&Valid(semantic)).map(|&it| self.elements(it, shape))
        else {
            return Vec::new();
        };
        let number = |element: &Record, at: usize| match kind {
            _ if at >= shape.multiplicity() => 0.0,
            ComponentType::F32 => element.f32(4 * at) as f32,
            ComponentType::U16 => element.u16(2 * at) as f32 / 65535.0,
            _ => f32::from(element.u8(at)) / 255.0,
        };
        elements.iter().map(|element| Vec3::from([0, 1, 2].map(|at| number(element, at)))).collect()
    }

    fn picture(&self, texture: Index<Texture>) -> Result<RgbaImage> {
        let image = item(&self.root.images, item(&self.root.textures, texture, "texture")?.source, "image")?;
        match (&image.uri, image.buffer_view) {
            (Some(uri), _) => picture::decode(&fetch(self.import.path, uri, MAX_PART_BYTES)?),
            (_, Some(view)) => picture::decode(self.view(view)?.0),
            _ => bail!("damaged: its image has no data"),
        }
    }
}
