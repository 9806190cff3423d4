#![no_main]

use surfd::fuzz::{ZONES, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&ZONES), |bytes: &[u8]| {
    (ZONES.run)(bytes);
});
