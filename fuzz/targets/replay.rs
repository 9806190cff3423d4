#![no_main]

use surfd::fuzz::{REPLAY, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&REPLAY), |bytes: &[u8]| {
    (REPLAY.run)(bytes);
});
