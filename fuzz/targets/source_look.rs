#![no_main]

use surfd::fuzz::{SOURCE_LOOK, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&SOURCE_LOOK), |bytes: &[u8]| {
    (SOURCE_LOOK.run)(bytes);
});
