#![no_main]

use surfd::fuzz::{GOLDSRC_BSP, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&GOLDSRC_BSP), |bytes: &[u8]| {
    (GOLDSRC_BSP.run)(bytes);
});
