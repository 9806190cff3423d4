#![no_main]

use surfd::fuzz::{GLTF, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&GLTF), |bytes: &[u8]| {
    (GLTF.run)(bytes);
});
