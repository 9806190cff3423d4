#![no_main]

use surfd::fuzz::{BAKED_MAP, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&BAKED_MAP), |bytes: &[u8]| {
    (BAKED_MAP.run)(bytes);
});
