//! Where a map came from, and the mode that suits it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The game whose conventions a map's entities follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Game {
    Source,
    GoldSrc,
    Quake3,
}

/// The kind of file that a map was baked from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Format {
    /// Built in code.
    #[default]
    BuiltIn,
    SourceBsp {
        version: u8,
    },
    GoldSrcBsp,
    Quake3Bsp,
    Vmf,
    /// An editor's `.map` text.
    Map(Game),
    Gltf,
    Obj,
}

impl Format {
    #[doc(hidden)]
    pub fn game(self) -> Game {
        match self {
            Self::GoldSrcBsp => Game::GoldSrc,
            Self::Quake3Bsp => Game::Quake3,
            Self::Map(game) => game,
            _ => Game::Source,
        }
    }

    #[doc(hidden)]
    pub fn default_mode(self, map_name: &str) -> &'static str {
        let prefix = map_name.split('_').next().unwrap_or_default().to_ascii_lowercase();
        let is_kz = prefix.contains("kz") || ["xc", "climb"].contains(&prefix.as_str());
        match (self.game(), prefix.as_str()) {
            (Game::GoldSrc, "surf") => "cs16-surf",
            (Game::GoldSrc, _) => "cs16",
            (_, "bhop") => "bhop",
            (_, "parkour") => "parkour",
            _ if is_kz => "kz",
            // Defrag is strafe jumping with a short box, and `bhop` comes nearest.
            (Game::Quake3, prefix) if prefix != "surf" => "bhop",
            // Version 21 is CS:GO, whose box is the taller one.
            _ if matches!(self, Self::SourceBsp { version: ..=20 } | Self::Vmf) => "surf-css",
            _ => "surf",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BuiltIn => "built-in",
            Self::SourceBsp { version } => return write!(f, "Source BSP v{version}"),
            Self::GoldSrcBsp => "GoldSrc BSP v30",
            Self::Quake3Bsp => "Quake 3 BSP",
            Self::Vmf => "Hammer VMF",
            Self::Map(Game::Source) => "Source .map",
            Self::Map(Game::GoldSrc) => "GoldSrc .map",
            Self::Map(Game::Quake3) => "Quake 3 .map",
            Self::Gltf => "glTF",
            Self::Obj => "OBJ",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_and_prefix_choose_the_mode() {
        let [css, csgo] = [20, 21].map(|version| Format::SourceBsp { version });
        for (format, name, mode) in [
            (css, "surf_mesa", "surf-css"),
            (csgo, "surf_mesa", "surf"),
            (css, "BHOP_Eazy", "bhop"),
            (csgo, "bkz_goldbhop", "kz"),
            (Format::GoldSrcBsp, "surf_ski_2", "cs16-surf"),
            (Format::GoldSrcBsp, "kz_longjumps2", "cs16"),
            (Format::Gltf, "parkour_roofs", "parkour"),
            (Format::BuiltIn, "surf_intro", "surf"),
        ] {
            assert_eq!(format.default_mode(name), mode, "{name}");
        }
    }
}
