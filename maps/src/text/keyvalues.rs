//! Valve's KeyValues text: nested blocks whose keys repeat and ignore case.

use super::{Lexer, Token};
use crate::error::Result;

/// Real files nest under ten deep.
const MAX_DEPTH: usize = 32;
/// Keys and blocks in one file. A `.vmf` of 100 MB has about half as many.
const MAX_ITEMS: usize = 8_000_000;

#[derive(Default)]
pub struct Block<'a> {
    /// Empty in an entity lump.
    pub name: &'a str,
    pub line: usize,
    pub keys: Vec<(&'a str, &'a str)>,
    pub children: Vec<Block<'a>>,
}

impl<'a> Block<'a> {
    /// The whole text, as the contents of one nameless block.
    pub fn parse(text: &'a str) -> Result<Self> {
        Self::contents(&mut Lexer::new(text), "", 0, &mut 0)
    }

    fn contents(lexer: &mut Lexer<'a>, name: &'a str, depth: usize, items: &mut usize) -> Result<Self> {
        if depth > MAX_DEPTH {
            return Err(lexer.fault(format_args!("blocks nest deeper than the limit of {MAX_DEPTH}")));
        }
        let mut block = Self { name, line: lexer.line(), ..Self::default() };
        loop {
            *items += 1;
            if *items > MAX_ITEMS {
                return Err(lexer.fault(format_args!("more than the limit of {MAX_ITEMS} keys and blocks")));
            }
            match lexer.next()? {
                Token::End if depth == 0 => return Ok(block),
                Token::Mark('}') if depth > 0 => return Ok(block),
                Token::Mark('{') => block.children.push(Self::contents(lexer, "", depth + 1, items)?),
                Token::Text(key) => match lexer.next()? {
                    Token::Text(value) => block.keys.push((key, value)),
                    Token::Mark('{') => block.children.push(Self::contents(lexer, key, depth + 1, items)?),
                    found => return Err(lexer.unexpected(found, "a value or {")),
                },
                found => return Err(lexer.unexpected(found, "a key or }")),
            }
        }
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.keys.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
    }

    pub fn all<'b>(&'b self, name: &'b str) -> impl Iterator<Item = &'b Self> {
        self.children.iter().filter(move |child| child.is(name))
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.is(name))
    }
}
