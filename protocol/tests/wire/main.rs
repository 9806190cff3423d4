//! The bytes of each released version, which must decode for ever, and what decoders make of bad ones.

mod hostile;
mod version_1;
