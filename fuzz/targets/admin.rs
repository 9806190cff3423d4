#![no_main]

use surfd::fuzz::{ADMIN, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&ADMIN), |bytes: &[u8]| {
    (ADMIN.run)(bytes);
});
