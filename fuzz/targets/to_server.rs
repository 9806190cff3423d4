#![no_main]

use surfd::fuzz::{TO_SERVER, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&TO_SERVER), |bytes: &[u8]| {
    (TO_SERVER.run)(bytes);
});
