#![no_main]

use surfd::fuzz::{CONFIG, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&CONFIG), |bytes: &[u8]| {
    (CONFIG.run)(bytes);
});
