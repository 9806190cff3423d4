#![no_main]

use surfd::fuzz::{TO_CLIENT, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&TO_CLIENT), |bytes: &[u8]| {
    (TO_CLIENT.run)(bytes);
});
