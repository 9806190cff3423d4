#![no_main]

use surfd::fuzz::{WEBTRANSPORT, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&WEBTRANSPORT), |bytes: &[u8]| {
    (WEBTRANSPORT.run)(bytes);
});
