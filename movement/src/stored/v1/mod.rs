//! The types as they were first released. Only their `later` lists, and the ends of enums, may grow.

mod logic;
mod player;
mod rules;
mod world;

pub use self::player::{Order, State};
pub use self::rules::Rules;
pub use self::world::{Trigger, WorldData, WorldExtras};

/// A frozen type that wraps one number or array.
macro_rules! wrapper {
    ($name:ident($kind:ty) for $live:ty, $freeze:expr, $thaw:expr) => {
        #[derive(Default, serde::Serialize, serde::Deserialize)]
        pub(super) struct $name($kind);

        impl crate::stored::Frozen for $name {
            type Live = $live;

            fn freeze(live: &$live) -> Self {
                let freeze: fn(&$live) -> $kind = $freeze;
                Self(freeze(live))
            }

            fn thaw(self) -> $live {
                $thaw(self.0)
            }
        }
    };
}
use wrapper;
