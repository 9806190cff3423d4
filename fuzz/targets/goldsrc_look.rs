#![no_main]

use surfd::fuzz::{GOLDSRC_LOOK, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&GOLDSRC_LOOK), |bytes: &[u8]| {
    (GOLDSRC_LOOK.run)(bytes);
});
