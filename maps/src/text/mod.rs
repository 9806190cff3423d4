//! The text of maps, and the tokens that entity lumps, `.vmf`, `.map` and `.zon` share.

pub mod keyvalues;

use std::fmt::Display;

use encoding_rs::{Encoding, UTF_8};
use glam::DVec3;

use crate::error::{MapError, Result, fault};

/// Decodes a map, or a file that names its entities. No code page is guessed, unlike in [`crate::decode_text`]:
/// the games compare names as bytes, so the same bytes must give the same name in each file.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let body = &bytes[mark_length..];
    with_unix_line_ends(if encoding == UTF_8 {
        lenient_utf8(body)
    } else {
        encoding.decode_without_bom_handling(body).0.into_owned()
    })
}

pub fn with_unix_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Bytes that are not UTF-8 are read as Latin-1, which keeps different names different.
pub fn lenient_utf8(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

/// What to add to a syntax error on this line, if it has a character that only looks like a space or a quote.
pub fn lookalike_hint(line: &str) -> String {
    let describe = |c: char| match c {
        '\u{2018}'..='\u{201f}' => Some("a curly quote, in place of a straight one"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some("a dash, in place of a hyphen"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => Some("an invisible character"),
        _ if c.is_whitespace() && !c.is_ascii() => Some("a no-break or wide space, in place of a plain one"),
        _ => None,
    };
    let found = line.chars().zip(1..).find_map(|(c, column): (char, usize)| Some((c, column, describe(c)?)));
    found.map_or_else(String::new, |(c, column, what)| {
        format!(" (column {column} holds U+{:04X}, {what})", u32::from(c))
    })
}

/// The start of a user's text, short enough for a message.
pub fn excerpt(text: &str) -> &str {
    text.char_indices().nth(64).map_or(text, |(end, _)| &text[..end])
}

pub fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|value: &f64| value.is_finite())
}

/// Exactly `N` numbers, with any spaces, commas and brackets between them.
pub fn numbers<const N: usize>(text: &str) -> Option<[f64; N]> {
    let mut words = number_words(text);
    let mut values = [0.0; N];
    for value in &mut values {
        *value = number(words.next()?)?;
    }
    words.next().is_none().then_some(values)
}

pub fn number_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || "()[],".contains(c)).filter(|word| !word.is_empty())
}

pub fn vector(text: &str) -> Option<DVec3> {
    numbers(text).map(DVec3::from_array)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A word or a quoted string.
    Text(&'a str),
    /// A brace or bracket.
    Mark(char),
    End,
}

const MARKS: &[u8] = b"{}()[]";

#[derive(Clone)]
pub struct Lexer<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn fault(&self, cause: impl Display) -> MapError {
        fault!("line {}: {cause}", self.line)
    }

    pub fn unexpected(&self, found: Token, wanted: &str) -> MapError {
        match found {
            Token::Text(text) => self.fault(format_args!("expected {wanted}, found \"{}\"", excerpt(text))),
            Token::Mark(mark) => self.fault(format_args!("expected {wanted}, found {mark}")),
            Token::End => self.fault(format_args!("truncated: expected {wanted}, but the text ends")),
        }
    }

    pub fn next(&mut self) -> Result<Token<'a>> {
        self.skip_blanks();
        Ok(match self.rest.bytes().next() {
            None => Token::End,
            Some(b'"') => Token::Text(self.quoted()?),
            Some(mark) if MARKS.contains(&mark) => {
                self.take(1);
                Token::Mark(mark.into())
            }
            Some(_) => Token::Text(self.take_while(|b| b > b' ' && b != b'"' && !MARKS.contains(&b))),
        })
    }

    pub fn peek(&self) -> Result<Token<'a>> {
        self.clone().next()
    }

    pub fn expect(&mut self, mark: char) -> Result<()> {
        match self.next()? {
            Token::Mark(found) if found == mark => Ok(()),
            found => Err(self.unexpected(found, &mark.to_string())),
        }
    }

    pub fn text(&mut self, wanted: &str) -> Result<&'a str> {
        match self.next()? {
            Token::Text(text) => Ok(text),
            found => Err(self.unexpected(found, wanted)),
        }
    }

    pub fn number(&mut self) -> Result<f64> {
        let text = self.text("a number")?;
        number(text).ok_or_else(|| self.unexpected(Token::Text(text), "a number"))
    }

    /// A material's name, which may hold braces: `{fence`.
    pub fn material(&mut self) -> Result<&'a str> {
        self.skip_blanks();
        if self.rest.starts_with('"') { self.quoted() } else { Ok(self.take_while(|byte| byte > b' ')) }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        self.take(self.rest.bytes().take_while(|&byte| wanted(byte)).count())
    }

    fn skip_blanks(&mut self) {
        self.take_while(|byte| byte <= b' ');
        while self.rest.starts_with("//") {
            self.take_while(|byte| byte != b'\n');
            self.take_while(|byte| byte <= b' ');
        }
    }

    /// Some editors escape quotes, while Hammer ends Windows paths with a backslash. A quote after a
    /// backslash therefore closes the string only at the end of its line.
    fn quoted(&mut self) -> Result<&'a str> {
        let body = &self.rest[1..];
        let closes = |&at: &usize| {
            let after = body[at + 1..].trim_start_matches([' ', '\t']);
            !body[..at].ends_with('\\') || after.is_empty() || after.starts_with('\n')
        };
        let end = body.match_indices('"').map(|(at, _)| at).find(closes);
        let end = end.ok_or_else(|| self.fault("truncated: a quoted string never ends"))?;
        self.take(end + 2);
        Ok(&body[..end])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encodings_and_line_ends_read_alike() {
        let utf16: Vec<u8> = "\u{feff}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in ["é\nb".as_bytes(), "\u{feff}é\r\nb".as_bytes(), b"\xe9\rb", &utf16] {
            assert_eq!(decode(saved), "é\nb");
        }
    }

    /// Baked maps hold these names, and their hashes must not change.
    #[test]
    fn a_name_in_a_code_page_does_not_depend_on_the_text_around_it() {
        assert_eq!(decode(b"\xf1\xf2\xe0\xf0\xf2 \x80"), "ñòàðò \u{80}");
        assert_eq!(decode(b"caf\xc3\xa9 \xf1\xf2\xe0\xf0\xf2"), "café ñòàðò");
    }

    #[test]
    fn a_backslash_escapes_a_quote_except_at_the_end_of_a_path() {
        let mut lexer = Lexer::new("\"C:\\wads\\\"\n\"say \\\"hi\\\" now\" // note\n}");
        assert_eq!(lexer.next(), Ok(Token::Text("C:\\wads\\")));
        assert_eq!(lexer.next(), Ok(Token::Text("say \\\"hi\\\" now")));
        assert_eq!(lexer.next(), Ok(Token::Mark('}')));
        assert_eq!(lexer.line(), 3);
    }
}
