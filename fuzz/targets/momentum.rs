#![no_main]

use surfd::fuzz::{MOMENTUM, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&MOMENTUM), |bytes: &[u8]| {
    (MOMENTUM.run)(bytes);
});
