#![no_main]

use surfd::fuzz::{SCENARIO, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&SCENARIO), |bytes: &[u8]| {
    (SCENARIO.run)(bytes);
});
