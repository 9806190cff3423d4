//! A cursor over a file, whose errors give the byte and the field.

use anyhow::{Context, Result, ensure};
use glam::Vec3;

use super::{Frame, MAX_FRAMES};

/// SourceMod's longest path, and so the longest name that a timer writes.
const MAX_TEXT: usize = 256;
/// The ticks that surfd can run, in seconds.
pub const TICK_SECONDS: std::ops::RangeInclusive<f64> = 0.001..=0.05;

#[derive(Clone)]
pub struct Bytes<'a> {
    all: &'a [u8],
    at: usize,
}

impl<'a> Bytes<'a> {
    pub fn new(all: &'a [u8], at: usize) -> Self {
        Self { all, at: at.min(all.len()) }
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn left(&self) -> usize {
        self.all.len() - self.at
    }

    pub fn take(&mut self, length: usize, what: &str) -> Result<&'a [u8]> {
        ensure!(length <= self.left(), "the file ends at byte {}, within {what}", self.all.len());
        self.at += length;
        Ok(&self.all[self.at - length..self.at])
    }

    pub fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N]> {
        Ok(self.take(N, what)?.try_into()?)
    }

    pub fn u8(&mut self, what: &str) -> Result<u8> {
        self.array(what).map(u8::from_le_bytes)
    }

    pub fn u32(&mut self, what: &str) -> Result<u32> {
        self.array(what).map(u32::from_le_bytes)
    }

    pub fn f32(&mut self, what: &str) -> Result<f32> {
        self.array(what).map(f32::from_le_bytes)
    }

    pub fn vector(&mut self, what: &str) -> Result<Vec3> {
        Ok(Vec3::new(self.f32(what)?, self.f32(what)?, self.f32(what)?))
    }

    pub fn count(&mut self, what: &str) -> Result<usize> {
        let (at, count) = (self.at, self.u32(what)?.cast_signed());
        let fits = usize::try_from(count).ok().filter(|&count| count <= MAX_FRAMES);
        fits.with_context(|| format!("byte {at}: {what} is {count}, and the limit is {MAX_FRAMES} frames"))
    }

    /// A tick's length in seconds, from a number that `to_seconds` converts.
    pub fn tick(&mut self, what: &str, to_seconds: fn(f64) -> f64) -> Result<f64> {
        let (at, value) = (self.at, self.f32(what)?);
        // To a tenth of a microsecond, which undoes the rounding of a rate such as 66.667.
        let seconds = (to_seconds(value.into()) * 1e7).round() / 1e7;
        ensure!(
            TICK_SECONDS.contains(&seconds),
            "byte {at}: {what} is {value}, but a tick must last 1 to 50 ms"
        );
        Ok(seconds)
    }

    pub fn text(&mut self, length: usize, what: &str) -> Result<String> {
        ensure!(length <= MAX_TEXT, "byte {}: {what} is longer than the limit of {MAX_TEXT} bytes", self.at);
        Ok(String::from_utf8_lossy(self.take(length, what)?).into_owned())
    }

    /// With a byte for its length in front.
    pub fn short_text(&mut self, what: &str) -> Result<String> {
        let length = self.u8(what)?;
        self.text(length.into(), what)
    }

    pub fn text_until(&mut self, end: u8, what: &str) -> Result<String> {
        let length = self.all[self.at..].iter().position(|&byte| byte == end).unwrap_or(self.left());
        let text = self.text(length, what)?;
        self.take(1, what).map(|_| text)
    }

    /// Reads and checks frame `number`.
    pub fn frame(&mut self, number: usize, read: impl FnOnce(&mut Self) -> Result<Frame>) -> Result<Frame> {
        let at = self.at;
        read(self).with_context(|| format!("frame {number}, at byte {at}"))
    }

    pub fn frames(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Result<Frame>,
    ) -> Result<Vec<Frame>> {
        ensure!(count <= MAX_FRAMES, "it has {count} frames, and the limit is {MAX_FRAMES} frames");
        (0..count).map(|number| self.frame(number, &mut read)).collect()
    }

    /// More than the header counts means that the count or the layout is wrong.
    pub fn end(&self) -> Result<()> {
        ensure!(self.left() == 0, "byte {}: {} bytes follow the last frame", self.at, self.left());
        Ok(())
    }
}
