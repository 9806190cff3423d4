//! The crate from outside, on small maps of our own and, where they are present, on real ones.

mod appearance;
mod baking;
mod damaged;
mod databases;
mod devices;
mod editors;
mod entities;
mod goldsrc;
mod meshes;
mod play;
mod props;
mod quake3;
mod samples;
mod shared;
mod shared_logic;
mod shared_play;
mod side_file;
mod source;
mod stripper;
mod support;
mod zones;
