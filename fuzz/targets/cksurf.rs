#![no_main]

use surfd::fuzz::{CKSURF, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&CKSURF), |bytes: &[u8]| {
    (CKSURF.run)(bytes);
});
