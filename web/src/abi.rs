//! The exports. The page writes a request where [`reserve`] says, and reads the reply where [`call`] says.
//!
//! ```text
//! request   JSON, then any bytes
//! reply     parts, each a u32 length and its bytes; the first is JSON; u32::MAX ends them
//! ```
//!
//! What happens on every frame has an export of its own, which takes numbers and allocates nothing.

// Naming an export counts as unsafe, since it could clash with another. No code here is.
#![allow(unsafe_code)]

use std::cell::RefCell;

use crate::game::Game;
use crate::request::{Answer, Reply};

#[derive(Default)]
struct Module {
    game: Game,
    buffer: Vec<u8>,
}

thread_local! {
    static MODULE: RefCell<Module> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn reserve(bytes: usize) -> *mut u8 {
    MODULE.with_borrow_mut(|Module { buffer, .. }| {
        buffer.resize(bytes, 0);
        buffer.as_mut_ptr()
    })
}

/// Twelve floats for what stays still, and twelve for each brush, as of the last frame.
#[unsafe(no_mangle)]
extern "C" fn brush_poses() -> *const f32 {
    MODULE.with_borrow(|module| module.game.brush_poses.as_ptr().cast())
}

/// The floats of `crate::readout`, as of the last frame. They never move.
#[unsafe(no_mangle)]
extern "C" fn readout() -> *const f32 {
    MODULE.with_borrow(|module| module.game.readout.0.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn advance(now: f64) -> u32 {
    MODULE.with_borrow_mut(|module| module.game.advance(now).into())
}

#[unsafe(no_mangle)]
extern "C" fn frame(now: f64, shows_others: u32) -> u32 {
    MODULE.with_borrow_mut(|module| module.game.frame(now, shows_others != 0).is_some().into())
}

#[unsafe(no_mangle)]
extern "C" fn look(right: f64, down: f64, sensitivity: f64) {
    MODULE.with_borrow_mut(|module| module.game.look(right, down, sensitivity));
}

#[unsafe(no_mangle)]
extern "C" fn call(json_bytes: usize) -> *const u8 {
    MODULE.with_borrow_mut(|Module { game, buffer }| {
        let (json, bytes) = buffer.split_at(json_bytes);
        let reply = match serde_json::from_slice(json) {
            Ok(request) => game.answer(request, bytes),
            Err(error) => Reply::new(Answer::Error(error.to_string())),
        };
        buffer.clear();
        for part in reply.parts {
            buffer.extend((part.len() as u32).to_le_bytes());
            buffer.extend(part);
        }
        buffer.extend(u32::MAX.to_le_bytes());
        buffer.as_ptr()
    })
}
