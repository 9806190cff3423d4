#![no_main]

use surfd::fuzz::{SPOOL, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&SPOOL), |bytes: &[u8]| {
    (SPOOL.run)(bytes);
});
