//! The macro that declares frozen types.

/// Declares frozen types with their conversions. Each names every field or variant of its live type, so the
/// compiler refuses a live type that has outgrown what is stored.
///
/// Once released, a struct's fields never change. A new one goes under `later`, with the next tag below 128 and the
/// value that older bytes mean. An enum may gain variants at its end.
#[macro_export]
#[doc(hidden)]
macro_rules! frozen {
    () => {};

    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident for $live:ty { $($field:ident: $kind:ty),* $(,)? }
        later { $($tag:literal => $later:ident: $later_kind:ty = $default:expr),* $(,)? }
        $($rest:tt)*
    ) => {
        $(#[$attribute])*
        #[derive(::serde::Serialize, ::serde::Deserialize)]
        $visibility struct $name { $($field: $kind),* }

        const _: () = {
            use $crate::stored::{self, Frozen};
            use ::bincode::config::Config;
            type Live = $live;
            assert!(stored::are_in_order(&[$($tag),*]), "later tags must count up from 1");

            impl Frozen for $name {
                type Live = Live;
                const HAS_LATER: bool = $(<$kind>::HAS_LATER ||)* $($tag > 0 ||)* false;

                #[inline]
                fn freeze(Live { $($field,)* $($later: _,)* }: &Live) -> Self {
                    Self { $($field: Frozen::freeze($field)),* }
                }

                #[inline]
                fn thaw(self) -> Live {
                    Live { $($field: self.$field.thaw(),)* $($later: $default,)* }
                }

                fn write_later(live: &Live, config: impl Config, out: &mut Vec<u8>) {
                    $(stored::write_field::<$later_kind>($tag, [&live.$later, &$default], config, out);)*
                    let Live { $($field,)* .. } = live;
                    $crate::frozen!(@write config, out, $($field: $kind),*);
                }

                fn read_later(live: &mut Live, config: impl Config, bytes: &[u8]) -> Result<(), stored::Error> {
                    stored::read_sections(bytes, config, |tag, body| {
                        $(if tag == $tag {
                            live.$later = stored::decode::<$later_kind>(body, config)?;
                            return Ok(());
                        })*
                        let Live { $($field,)* .. } = live;
                        $crate::frozen!(@read config, tag, body, $($field: $kind),*)
                    })
                }
            }
        };
        $crate::frozen!($($rest)*);
    };

    (
        $(#[$attribute:meta])* $visibility:vis struct $name:ident for $live:ty { $($fields:tt)* }
        $($rest:tt)*
    ) => {
        $crate::frozen!($(#[$attribute])* $visibility struct $name for $live { $($fields)* } later {} $($rest)*);
    };

    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident for $live:ty {
            $($variant:ident $(($($item:ident: $item_kind:ty),*))? $({ $($field:ident: $kind:ty),* })?),* $(,)?
        }
        $($rest:tt)*
    ) => {
        $(#[$attribute])*
        #[derive(::serde::Serialize, ::serde::Deserialize)]
        $visibility enum $name { $($variant $(($($item_kind),*))? $({ $($field: $kind),* })?),* }

        #[allow(unused, reason = "a variant may have no fields")]
        const _: () = {
            use $crate::stored::{self, Frozen};
            use ::bincode::config::Config;
            type Live = $live;

            impl Frozen for $name {
                type Live = Live;
                const HAS_LATER: bool = $($($(<$item_kind>::HAS_LATER ||)*)? $($(<$kind>::HAS_LATER ||)*)?)* false;

                #[inline]
                fn freeze(live: &Live) -> Self {
                    match live {$(
                        Live::$variant $(($($item),*))? $({ $($field),* })? => Self::$variant
                            $(($(Frozen::freeze($item)),*))? $({ $($field: Frozen::freeze($field)),* })?,
                    )*}
                }

                #[inline]
                fn thaw(self) -> Live {
                    match self {$(
                        Self::$variant $(($($item),*))? $({ $($field),* })? => Live::$variant
                            $(($($item.thaw()),*))? $({ $($field: $field.thaw()),* })?,
                    )*}
                }

                fn write_later(live: &Live, config: impl Config, out: &mut Vec<u8>) {
                    match live {$(
                        Live::$variant $(($($item),*))? $({ $($field),* })? => {
                            $crate::frozen!(@write config, out, $($($item: $item_kind),*)? $($($field: $kind),*)?);
                        }
                    )*}
                }

                fn read_later(live: &mut Live, config: impl Config, bytes: &[u8]) -> Result<(), stored::Error> {
                    stored::read_sections(bytes, config, |tag, body| match live {$(
                        Live::$variant $(($($item),*))? $({ $($field),* })? => {
                            $crate::frozen!(@read config, tag, body, $($($item: $item_kind),*)? $($($field: $kind),*)?)
                        }
                    )*})
                }
            }
        };
        $crate::frozen!($($rest)*);
    };

    (@write $config:ident, $out:ident, $($field:ident: $kind:ty),*) => {
        let mut tags = stored::FIRST_FIELD_TAG..;
        $(stored::write_part::<$kind>(tags.next().unwrap_or_default(), $field, $config, $out);)*
    };

    (@read $config:ident, $tag:ident, $body:ident, $($field:ident: $kind:ty),*) => {{
        let mut tags = stored::FIRST_FIELD_TAG..;
        $(if tags.next() == Some($tag) {
            return stored::read_part::<$kind>($tag, $field, $config, $body);
        })*
        Err(stored::Error::UnknownSection($tag))
    }};
}
