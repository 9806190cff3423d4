//! From a timer's numbers for its styles to surfd's names.

use std::collections::BTreeMap;

use surfd_movement::StyleName;
use surfd_records::Variant;

use super::rows::{Flaw, Source};

/// Leaves a style out.
const NONE: &str = "none";

/// As each timer is shipped, from style 1. What begins with `-` has no board here.
fn shipped(source: Source) -> &'static [&'static str] {
    match source {
        Source::Bhoptimer => &[
            "sideways",
            "w-only",
            "scroll",
            "-400 velocity",
            "half-sideways",
            "a-d-only",
            "-segmented",
            "low-gravity",
            "-slow motion",
            "-TAS",
        ],
        Source::SurfTimer => &[
            "sideways",
            "half-sideways",
            "backwards",
            "low-gravity",
            "-slow motion",
            "-fast forward",
            "-freestyle",
        ],
        Source::SharpTimer => &[
            "low-gravity",
            "sideways",
            "w-only",
            "-400 velocity",
            "-high gravity",
            "-A only",
            "-D only",
            "-S only",
            "half-sideways",
            "-fast forward",
        ],
        Source::Gokz => &[],
    }
}

/// What a host has said of their own numbers.
#[derive(Default)]
pub struct Styles(pub BTreeMap<u8, String>);

impl Styles {
    /// One `NUMBER=NAME`.
    pub fn parse_pair(text: &str) -> Result<(u8, String), String> {
        let read = |(number, name): (&str, &str)| {
            Some((number.trim().parse().ok()?, StyleName::new(&name.trim().to_lowercase())?.into()))
        };
        text.split_once('=').and_then(read).ok_or_else(|| {
            format!("expected a style's number and its name here, such as 11=sideways or 3={NONE}")
        })
    }

    pub fn name(&self, source: Source, number: u8) -> Result<&str, Flaw> {
        let advice = format!("--styles {number}=NAME gives it boards");
        match (self.0.get(&number), number.checked_sub(1).map(|at| shipped(source).get(usize::from(at)))) {
            (Some(name), _) if name == NONE => Err(format!("--styles leaves style {number} out").into()),
            (Some(name), _) => Ok(name),
            (None, None) => Ok(Variant::NORMAL),
            (None, Some(None)) => {
                Err(format!("style {number} is not one that {} comes with; {advice}", source.name()).into())
            }
            (None, Some(Some(name))) => match name.strip_prefix('-') {
                Some(name) => Err(format!("style {number}, {name}, is not a style here; {advice}").into()),
                None => Ok(name),
            },
        }
    }
}
