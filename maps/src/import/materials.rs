//! What a material's name says about it. Editor sources have nothing else to go on.

use surfd_movement::Surface;

use crate::entities::body::Contents;

/// Tools that leave a brush empty to players.
const PASSABLE: &[&str] = &[
    "aaatrigger",
    "antiportal",
    "areaportal",
    "block_los",
    "blocklight",
    "botclip",
    "clusterportal",
    "donotenter",
    "droneclip",
    "fog",
    "grenadeclip",
    "hint",
    "hintskip",
    "lightgrid",
    "monsterclip",
    "nodrawnonsolid",
    "nodrop",
    "npcclip",
    "occluder",
    "origin",
    "skip",
    "trigger",
];
/// Tools that block but are not drawn.
const UNSEEN: &[&str] = &[
    "bevel",
    "blockbullets",
    "caulk",
    "clip",
    "full_clip",
    "invisible",
    "invisibleladder",
    "ladder",
    "ladderclip",
    "nodraw",
    "null",
    "playerclip",
    "sky",
    "skybox",
    "skybox2d",
    "slick",
    "weapclip",
];

/// The name without its folder or Source's `tools` prefix. Names are in lower case throughout.
fn tool(name: &str) -> &str {
    let base = name.rsplit('/').next().unwrap_or(name);
    base.strip_prefix("tools").or(base.strip_prefix("tool_")).unwrap_or(base)
}

fn is_passable(name: &str) -> bool {
    PASSABLE.contains(&tool(name)) || name.starts_with("tools/trigger")
}

/// A bare `ladder` outside the tool folders is an ordinary picture of one.
fn is_tool(name: &str) -> bool {
    let in_tool_folder = ["tools/", "common/"].iter().any(|folder| name.starts_with(folder));
    let base = tool(name);
    (UNSEEN.contains(&base) && (base != "ladder" || in_tool_folder))
        || (in_tool_folder && base.starts_with("clip"))
}

pub fn is_drawn(name: &str) -> bool {
    !is_passable(name) && !is_tool(name) && !name.starts_with("skies/")
}

/// GoldSrc and Quake mark liquids in the name.
fn is_marked_liquid(name: &str) -> bool {
    name.starts_with(['!', '*'])
}

/// Source and Quake 3 keep that in a material file, which a map's source does not come with.
fn sounds_liquid(name: &str) -> bool {
    name.contains('/')
        && (name.starts_with("liquids/") || ["water", "slime"].iter().any(|word| tool(name).contains(word)))
}

/// What a brush with these materials on its sides holds, and whether that is a guess.
pub fn contents<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> (Contents, bool) {
    let any = |test: &dyn Fn(&str) -> bool| names.clone().any(test);
    let has_tool = |wanted: &str| any(&|name| is_tool(name) && tool(name).contains(wanted));
    if any(&is_marked_liquid) {
        (Contents::Water, false)
    } else if any(&sounds_liquid) && !any(&|name| is_drawn(name) && !sounds_liquid(name)) {
        (Contents::Water, true)
    } else if has_tool("ladder") {
        (Contents::Solid(Surface::LADDER), false)
    } else if has_tool("slick") {
        (Contents::Solid(Surface::SLICK), false)
    } else if any(&|name| tool(name) == "hint") || names.all(is_passable) {
        (Contents::Empty, false)
    } else {
        (Contents::SOLID, false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn materials_decide_what_a_brush_holds() {
        for (sides, expected) in [
            (["tools/toolsplayerclip"; 2], Contents::SOLID),
            (["tools/toolsnpcclip"; 2], Contents::Empty),
            (["tools/toolshint", "tools/toolsskip"], Contents::Empty),
            (["brick/wall", "skip"], Contents::SOLID),
            (["tools/toolsinvisibleladder"; 2], Contents::Solid(Surface::LADDER)),
            (["metal/ladder"; 2], Contents::SOLID),
            (["dev/dev_water2", "tools/toolsnodraw"], Contents::Water),
            (["props/watertower", "metal/rust"], Contents::SOLID),
            (["!waterblue"; 2], Contents::Water),
        ] {
            assert_eq!(contents(sides.into_iter()).0, expected, "{sides:?}");
        }
    }
}
