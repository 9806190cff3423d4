#![no_main]

use surfd::fuzz::{HTTP, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&HTTP), |bytes: &[u8]| {
    (HTTP.run)(bytes);
});
