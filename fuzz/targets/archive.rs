#![no_main]

use surfd::fuzz::{ARCHIVE, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&ARCHIVE), |bytes: &[u8]| {
    (ARCHIVE.run)(bytes);
});
