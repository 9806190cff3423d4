#![no_main]

use surfd::fuzz::{VPK, plant_seeds};

libfuzzer_sys::fuzz_target!(init: plant_seeds(&VPK), |bytes: &[u8]| {
    (VPK.run)(bytes);
});
