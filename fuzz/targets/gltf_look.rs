#![no_main]

use surfd::fuzz::{GLTF_LOOK, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&GLTF_LOOK), |bytes: &[u8]| {
    (GLTF_LOOK.run)(bytes);
});
