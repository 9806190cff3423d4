//! Finds a map by name or path.

use std::path::Path;

use crate::error::{Result, bail};
use crate::{BUILT_IN, Map, built_in};

pub fn open(name_or_path: impl AsRef<Path>) -> Result<Map> {
    let path = name_or_path.as_ref();
    let Some(map) = path.to_str().and_then(built_in) else {
        bail!("{}: not one of the built-in maps, {}", path.display(), BUILT_IN.join(" and "));
    };
    Ok(map)
}
