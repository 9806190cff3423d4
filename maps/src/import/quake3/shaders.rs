//! As much of Quake 3's shader scripts as one texture can show.

use std::collections::{BTreeMap, BTreeSet};

use crate::appearance::Blend;
use crate::error::ensure;
use crate::import::looks::Files;
use crate::text;

const MAX_SCRIPTS: usize = 256;
const MAX_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Shader {
    /// Without its extension.
    pub picture: Option<String>,
    pub sky: Option<String>,
    pub blend: Blend,
    pub is_two_sided: bool,
}

/// Those that are `wanted`. Of two with one name the first counts, and so the map's own.
pub fn find(files: &mut Files, wanted: &BTreeSet<String>) -> BTreeMap<String, Shader> {
    let names = files
        .archive
        .iter()
        .flat_map(|archive| archive.names())
        .chain(files.others.names())
        .filter(|it| it.ends_with(".shader"));
    let read = |bytes: &[u8]| {
        ensure!(bytes.len() <= MAX_BYTES, "larger than the limit of {} MB", MAX_BYTES >> 20);
        Ok(parse(&text::decode(bytes)))
    };
    let mut found = BTreeMap::new();
    for script in files.at_most(MAX_SCRIPTS, "shader script", names.map(String::from)) {
        let shaders = files.parse(&script, read).into_iter().flatten();
        for (name, shader) in shaders.filter(|(name, _)| wanted.contains(name)) {
            found.entry(name).or_insert(shader);
        }
    }
    found
}

fn parse(script: &str) -> Vec<(String, Shader)> {
    let (mut shaders, mut depth, mut stages) = (Vec::<(String, Shader)>::new(), 0_usize, 0);
    for line in script.lines() {
        let line = line.split("//").next().unwrap_or_default().to_ascii_lowercase().replace('\\', "/");
        let line = line.replace('{', "\n{\n").replace('}', "\n}\n");
        for words in line.lines().map(|part| Vec::from_iter(part.split_whitespace())) {
            let stem = |path: &str| Some(path.rsplit_once('.').map_or(path, |(stem, _)| stem).to_owned());
            match (&words[..], depth, shaders.last_mut().map(|(_, shader)| shader)) {
                (["{"], ..) => (depth, stages) = (depth + 1, if depth == 0 { 0 } else { stages + 1 }),
                (["}"], ..) => depth = depth.saturating_sub(1),
                ([name], 0, _) => shaders.push(((*name).into(), Shader::default())),
                (["skyparms", sky, ..], 1, Some(shader)) if *sky != "-" => shader.sky = Some((*sky).into()),
                (["cull", "none" | "disable" | "twosided"], 1, Some(shader)) => shader.is_two_sided = true,
                (["map" | "clampmap", path] | ["animmap", _, path, ..], 2, Some(shader))
                    if !path.starts_with('$') =>
                {
                    shader.picture = shader.picture.take().or(stem(path));
                }
                // Later stages blend with the first, and not with what lies behind.
                (words, 2, Some(shader)) if stages == 1 => {
                    shader.blend = match words {
                        ["alphafunc", ..] => Blend::Masked,
                        ["blendfunc", "add"] | ["blendfunc", _, "gl_one"] => Blend::Additive,
                        ["blendfunc", "blend"] | ["blendfunc", "gl_src_alpha", _] => Blend::Translucent,
                        _ => shader.blend,
                    }
                }
                _ => {}
            }
        }
    }
    shaders
}
