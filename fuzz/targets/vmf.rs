#![no_main]

use surfd::fuzz::{VMF, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&VMF), |bytes: &[u8]| {
    (VMF.run)(bytes);
});
