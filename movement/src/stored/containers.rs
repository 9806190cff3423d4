//! Numbers, text and lists as frozen types.

use bincode::config::Config;
use glam::{Vec2, Vec3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tinyvec::{Array, ArrayVec};

use super::{Error, Frozen, read_part, read_sections, write_part};
use crate::Revision;

macro_rules! as_it_is {
    ($($kind:ty),*) => {$(
        impl Frozen for $kind {
            type Live = Self;

            #[inline]
            fn freeze(live: &Self) -> Self {
                live.clone()
            }

            #[inline]
            fn thaw(self) -> Self {
                self
            }
        }
    )*};
}

as_it_is!(bool, u8, u16, u32, u64, u128, i8, i16, i32, f32, f64, String, Vec2, Vec3, Revision);

/// The later fields of a list's items are in sections, whose tags are the items' places.
macro_rules! later_by_item {
    () => {
        const HAS_LATER: bool = F::HAS_LATER;

        fn write_later(live: &Self::Live, config: impl Config, out: &mut Vec<u8>) {
            live.iter().zip(0..).for_each(|(item, tag)| write_part::<F>(tag, item, config, out));
        }

        fn read_later(live: &mut Self::Live, config: impl Config, bytes: &[u8]) -> Result<(), Error> {
            read_sections(bytes, config, |tag, body| {
                read_part::<F>(tag, live.iter_mut().nth(tag as usize).ok_or(Error::Trailing)?, config, body)
            })
        }
    };
}

impl<F: Frozen> Frozen for Option<F> {
    type Live = Option<F::Live>;
    later_by_item!();

    fn freeze(live: &Self::Live) -> Self {
        live.as_ref().map(F::freeze)
    }

    fn thaw(self) -> Self::Live {
        self.map(F::thaw)
    }
}

impl<F: Frozen> Frozen for Vec<F> {
    type Live = Vec<F::Live>;
    later_by_item!();

    fn freeze(live: &Self::Live) -> Self {
        live.iter().map(F::freeze).collect()
    }

    fn thaw(self) -> Self::Live {
        self.into_iter().map(F::thaw).collect()
    }
}

impl<F: Frozen, const N: usize> Frozen for [F; N]
where
    Self: Serialize + DeserializeOwned,
{
    type Live = [F::Live; N];
    later_by_item!();

    fn freeze(live: &Self::Live) -> Self {
        live.each_ref().map(F::freeze)
    }

    fn thaw(self) -> Self::Live {
        self.map(F::thaw)
    }
}

impl<F: Frozen + Default, const N: usize> Frozen for ArrayVec<[F; N]>
where
    [F; N]: Array<Item = F>,
    [F::Live; N]: Array<Item = F::Live>,
{
    type Live = ArrayVec<[F::Live; N]>;
    later_by_item!();

    fn freeze(live: &Self::Live) -> Self {
        live.iter().map(F::freeze).collect()
    }

    fn thaw(self) -> Self::Live {
        self.into_iter().map(F::thaw).collect()
    }
}

impl<A: Frozen, B: Frozen> Frozen for (A, B) {
    type Live = (A::Live, B::Live);
    const HAS_LATER: bool = A::HAS_LATER || B::HAS_LATER;

    fn freeze((a, b): &Self::Live) -> Self {
        (A::freeze(a), B::freeze(b))
    }

    fn thaw(self) -> Self::Live {
        (self.0.thaw(), self.1.thaw())
    }

    fn write_later((a, b): &Self::Live, config: impl Config, out: &mut Vec<u8>) {
        write_part::<A>(0, a, config, out);
        write_part::<B>(1, b, config, out);
    }

    fn read_later((a, b): &mut Self::Live, config: impl Config, bytes: &[u8]) -> Result<(), Error> {
        read_sections(bytes, config, |tag, body| match tag {
            0 => read_part::<A>(tag, a, config, body),
            1 => read_part::<B>(tag, b, config, body),
            _ => Err(Error::Trailing),
        })
    }
}

/// A box, frozen without one, so that a tick can write it without allocating.
#[derive(Serialize, Deserialize)]
pub struct Unboxed<F>(F);

impl<F: Frozen> Frozen for Unboxed<F> {
    type Live = Box<F::Live>;
    const HAS_LATER: bool = F::HAS_LATER;

    fn freeze(live: &Self::Live) -> Self {
        Self(F::freeze(live))
    }

    fn thaw(self) -> Self::Live {
        Box::new(self.0.thaw())
    }

    fn write_later(live: &Self::Live, config: impl Config, out: &mut Vec<u8>) {
        F::write_later(live, config, out);
    }

    fn read_later(live: &mut Self::Live, config: impl Config, bytes: &[u8]) -> Result<(), Error> {
        F::read_later(live, config, bytes)
    }
}
