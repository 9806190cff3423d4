//! Two releases of one type: the second has gained fields at every depth.

use bincode::config::{Config, standard};

use super::{Error, Unboxed, decode, encode};

mod first {
    #[derive(Debug, PartialEq)]
    pub struct Part {
        pub size: u8,
    }

    #[derive(Debug, PartialEq)]
    pub enum Slot {
        Empty,
        Full(Box<Part>),
    }

    #[derive(Debug, PartialEq)]
    pub struct Whole {
        pub slots: Vec<Slot>,
        pub spare: Option<(u8, Part)>,
    }
}

mod second {
    #[derive(Debug, PartialEq)]
    pub struct Part {
        pub size: u8,
        pub weight: f32,
    }

    #[derive(Debug, PartialEq)]
    pub enum Slot {
        Empty,
        Full(Box<Part>),
    }

    #[derive(Debug, PartialEq)]
    pub struct Whole {
        pub slots: Vec<Slot>,
        pub spare: Option<(u8, Part)>,
        pub lives: u8,
    }
}

crate::frozen! {
    struct OldPart for first::Part { size: u8 }
    enum OldSlot for first::Slot { Empty, Full(part: Unboxed<OldPart>) }
    struct Old for first::Whole { slots: Vec<OldSlot>, spare: Option<(u8, OldPart)> }

    struct NewPart for second::Part { size: u8 } later { 1 => weight: f32 = 0.0 }
    enum NewSlot for second::Slot { Empty, Full(part: Unboxed<NewPart>) }
    struct New for second::Whole { slots: Vec<NewSlot>, spare: Option<(u8, NewPart)> } later { 1 => lives: u8 = 3 }
}

fn config() -> impl Config {
    standard().with_limit::<1024>()
}

fn whole(lives: u8, [full, spare]: [f32; 2]) -> second::Whole {
    let slots =
        vec![second::Slot::Empty, second::Slot::Full(Box::new(second::Part { size: 5, weight: full }))];
    second::Whole { slots, spare: Some((1, second::Part { size: 6, weight: spare })), lives }
}

fn bytes_of(whole: &second::Whole) -> Vec<u8> {
    let mut out = Vec::new();
    encode::<New>(whole, config(), &mut out);
    out
}

#[test]
fn old_bytes_give_the_defaults_and_the_defaults_give_old_bytes() {
    let slots = vec![first::Slot::Empty, first::Slot::Full(Box::new(first::Part { size: 5 }))];
    let mut old = Vec::new();
    encode::<Old>(&first::Whole { slots, spare: Some((1, first::Part { size: 6 })) }, config(), &mut old);
    assert_eq!(decode::<New>(&old, config()), Ok(whole(3, [0.0; 2])));
    assert_eq!(bytes_of(&whole(3, [0.0; 2])), old);
}

#[test]
fn later_fields_keep_every_bit_at_any_depth_and_an_older_reader_refuses_them() {
    for new in [whole(0, [0.0; 2]), whole(3, [-0.0, 0.0]), whole(3, [0.0, 2.5]), whole(9, [1.0, 2.0])] {
        let read = decode::<New>(&bytes_of(&new), config()).unwrap();
        assert_eq!(format!("{read:?}"), format!("{new:?}"));
        assert!(matches!(decode::<Old>(&bytes_of(&new), config()), Err(Error::UnknownSection(_))), "{new:?}");
    }
}

#[test]
fn a_section_that_is_cut_repeated_or_empty_is_refused() {
    let (plain, bytes) = (bytes_of(&whole(3, [0.0; 2])), bytes_of(&whole(9, [0.0; 2])));
    let section = &bytes[plain.len()..];
    assert_eq!(section, [1, 1, 9]);
    for (tail, error) in [
        (&section[..1], Error::Trailing),
        (&section[..2], Error::Truncated),
        (&section.repeat(2), Error::Trailing),
        (&[1, 0], Error::Trailing),
        (&[1, 2, 9, 0], Error::Trailing),
        (&[2, 1, 9], Error::UnknownSection(2)),
    ] {
        assert_eq!(decode::<New>(&[&plain, tail].concat(), config()), Err(error), "{tail:?}");
    }
}
