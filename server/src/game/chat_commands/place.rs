//! A place as players type it.

use glam::Vec3;

#[derive(Debug, PartialEq)]
pub(super) struct Place {
    pub position: Vec3,
    /// Pitch and yaw, in degrees.
    pub view: Option<[f32; 2]>,
}

impl Place {
    /// Takes what Source's `getpos` prints, and coordinates as surfd prints them, bare or in brackets.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        let words = text.split(|c: char| c.is_whitespace() || ",;()[]".contains(c));
        let is_label = |word: &str| ["", "setpos", "setang"].contains(&word.trim_end_matches("_exact"));
        let number = |word: &str| word.parse().ok().filter(|it: &f32| it.is_finite());
        match words.filter(|word| !is_label(word)).map(number).collect::<Option<Vec<_>>>()?[..] {
            [x, y, z] => Some(Self { position: Vec3::new(x, y, z), view: None }),
            [x, y, z, pitch, yaw] | [x, y, z, pitch, yaw, _] => {
                Some(Self { position: Vec3::new(x, y, z), view: Some([pitch, yaw]) })
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_read_as_each_tool_prints_it() {
        let place = |view| Some(Place { position: Vec3::new(1.0, -2.5, 3.0), view });
        for text in ["1 -2.5 3", "[1, -2.5, 3]", "(1 -2.5 3)", "setpos 1 -2.5 3"] {
            assert_eq!(Place::parse(text), place(None), "{text}");
        }
        for text in [
            "1 -2.5 3 10 90",
            "1.000000 -2.500000 3.000000;setang 10 90 0",
            "setpos_exact 1 -2.5 3;setang_exact 10 90 0",
        ] {
            assert_eq!(Place::parse(text), place(Some([10.0, 90.0])), "{text}");
        }
        for text in ["1 2", "1 2 3 4", "1 2 nan", "1 2 inf", "1 2 three", "1,5 2,5 3,5 4,5"] {
            assert_eq!(Place::parse(text), None, "{text}");
        }
    }
}
