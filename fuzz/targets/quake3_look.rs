#![no_main]

use surfd::fuzz::{QUAKE3_LOOK, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&QUAKE3_LOOK), |bytes: &[u8]| {
    (QUAKE3_LOOK.run)(bytes);
});
