#![no_main]

use surfd::fuzz::{OBJ, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&OBJ), |bytes: &[u8]| {
    (OBJ.run)(bytes);
});
