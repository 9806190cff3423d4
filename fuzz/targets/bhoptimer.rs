#![no_main]

use surfd::fuzz::{BHOPTIMER, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&BHOPTIMER), |bytes: &[u8]| {
    (BHOPTIMER.run)(bytes);
});
