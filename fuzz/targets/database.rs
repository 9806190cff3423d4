#![no_main]

use surfd::fuzz::{DATABASE, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&DATABASE), |bytes: &[u8]| {
    (DATABASE.run)(bytes);
});
