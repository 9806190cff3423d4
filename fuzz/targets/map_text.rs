#![no_main]

use surfd::fuzz::{MAP_TEXT, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&MAP_TEXT), |bytes: &[u8]| {
    (MAP_TEXT.run)(bytes);
});
