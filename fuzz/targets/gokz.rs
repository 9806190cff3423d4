#![no_main]

use surfd::fuzz::{GOKZ, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&GOKZ), |bytes: &[u8]| {
    (GOKZ.run)(bytes);
});
