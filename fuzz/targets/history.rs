#![no_main]

use surfd::fuzz::{HISTORY, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&HISTORY), |bytes: &[u8]| {
    (HISTORY.run)(bytes);
});
