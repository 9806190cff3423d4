#![no_main]

use surfd::fuzz::{STRIPPER, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&STRIPPER), |bytes: &[u8]| {
    (STRIPPER.run)(bytes);
});
