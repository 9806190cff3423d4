#![no_main]

use surfd::fuzz::{SURFTIMER, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&SURFTIMER), |bytes: &[u8]| {
    (SURFTIMER.run)(bytes);
});
