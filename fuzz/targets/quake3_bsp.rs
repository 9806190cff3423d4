#![no_main]

use surfd::fuzz::{QUAKE3_BSP, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&QUAKE3_BSP), |bytes: &[u8]| {
    (QUAKE3_BSP.run)(bytes);
});
