#![no_main]

use surfd::fuzz::{SOURCE_BSP, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&SOURCE_BSP), |bytes: &[u8]| {
    (SOURCE_BSP.run)(bytes);
});
