//! Just enough SQL to read the rows that a dump inserts. It keeps none but those that are asked for.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::tables::{MAX_COLUMNS, TableKind, Visit};
use crate::error::{Result, bail, ensure};

const MAX_SLIPS: usize = 4;

#[derive(PartialEq)]
enum Token<'a> {
    Word(&'a str),
    /// As written, with its quotes.
    Quoted(&'a str),
    Mark(char),
    End,
}

#[derive(Clone)]
struct Lexer<'a> {
    rest: &'a str,
    line: usize,
    /// MySQL's strings have them, and SQLite's do not.
    has_escapes: bool,
}

impl<'a> Lexer<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn take_until(&mut self, end: Option<usize>) -> &'a str {
        self.take(end.unwrap_or(self.rest.len()))
    }

    fn next(&mut self) -> Result<Token<'a>> {
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '+' | '-');
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            match (self.rest.as_bytes(), self.rest.chars().next()) {
                (_, None) => return Ok(Token::End),
                ([b'#', ..] | [b'-', b'-', ..], _) => self.take_until(self.rest.find('\n')),
                ([b'/', b'*', ..], _) => self.take_until(self.rest.find("*/").map(|at| at + 2)),
                (&[quote @ (b'\'' | b'"' | b'`'), ..], _) => return self.quoted(quote),
                (_, Some(c)) if is_word(c) => {
                    return Ok(Token::Word(self.take_until(self.rest.find(|c| !is_word(c)))));
                }
                (_, Some(c)) => {
                    self.take(c.len_utf8());
                    return Ok(Token::Mark(c));
                }
            };
        }
    }

    fn quoted(&mut self, quote: u8) -> Result<Token<'a>> {
        let mut at = 1;
        loop {
            at += match self.rest.as_bytes().get(at..).unwrap_or_default() {
                [] => bail!("line {}: truncated: a quoted string never ends", self.line),
                [b'\\', ..] if self.has_escapes => 2,
                &[a, b, ..] if a == quote && b == quote => 2,
                &[a, ..] if a == quote => return Ok(Token::Quoted(self.take(at + 1))),
                _ => 1,
            };
        }
    }

    fn text(&self, token: &Token<'a>) -> Option<Cow<'a, str>> {
        let (quote, body) = match *token {
            Token::Word(word) => return Some(word.into()),
            Token::Quoted(written) => (char::from(written.as_bytes()[0]), &written[1..written.len() - 1]),
            _ => return None,
        };
        if !body.contains([quote, '\\']) {
            return Some(body.into());
        }
        let mut chars = body.chars();
        let is_escape = |c| c == quote || (c == '\\' && self.has_escapes);
        Some(
            std::iter::from_fn(|| {
                chars.next().and_then(|c| if is_escape(c) { chars.next() } else { Some(c) })
            })
            .collect(),
        )
    }

    /// Takes the next token if it is this mark.
    fn skip(&mut self, mark: char) -> Result<bool> {
        let mut ahead = self.clone();
        let is_next = ahead.next()? == Token::Mark(mark);
        if is_next {
            *self = ahead;
        }
        Ok(is_next)
    }

    /// The rest of a bracketed list.
    fn list(&mut self) -> Result<Vec<Cow<'a, str>>> {
        let (line, mut words) = (self.line, Vec::new());
        loop {
            match self.next()? {
                Token::Mark(',') => {}
                Token::Mark(')') => return Ok(words),
                // A call such as `NOW()` leaves its name, which is no number if a column needs one.
                Token::Mark('(') => drop(self.definition()?),
                Token::Mark(mark) => bail!("line {}: expected a plain value, found {mark}", self.line),
                Token::End => bail!("line {line}: truncated: a row never ends"),
                // It only says how the string after it is encoded.
                Token::Word(word) if word.starts_with('_') => {}
                word => words.extend(self.text(&word)),
            }
            let is_plausible = words.len() <= MAX_COLUMNS;
            ensure!(is_plausible, "line {line}: more than {MAX_COLUMNS} columns");
        }
    }

    /// The names in the rest of a table's definition. Those of its keys come last, and so do no harm.
    fn definition(&mut self) -> Result<Vec<String>> {
        let (mut names, mut depth, mut is_name) = (Vec::new(), 1_usize, true);
        while depth > 0 {
            let token = self.next()?;
            match token {
                Token::End => bail!("line {}: truncated: a bracket is never closed", self.line),
                Token::Mark('(') => depth += 1,
                Token::Mark(')') => depth -= 1,
                _ if is_name && names.len() < MAX_COLUMNS => {
                    names.extend(self.text(&token).map(|name| name.to_lowercase()));
                }
                _ => {}
            }
            is_name = depth == 1 && token == Token::Mark(',');
        }
        Ok(names)
    }
}

/// Shows `visit` each row of the tables that surfd knows.
pub fn read<T: TableKind>(text: &str, visit: &mut Visit<T>, slips: &mut Vec<String>) -> Result<()> {
    let mut slip = |line: usize, what: &str| {
        if slips.len() < MAX_SLIPS {
            slips.push(format!("line {line}: {what}"));
        }
    };
    let is_sqlite = ["PRAGMA", "BEGIN TRANSACTION"].iter().any(|start| text.trim_start().starts_with(start));
    let mut lexer = Lexer { rest: text, line: 1, has_escapes: !is_sqlite };
    // Upgrades reorder columns, and a statement need not name them.
    let mut defined = BTreeMap::<T, Vec<String>>::new();
    let (mut is_creating, mut is_inserting) = (false, false);
    loop {
        let token = lexer.next()?;
        match token {
            Token::End => return Ok(()),
            Token::Mark(';' | '(') => (is_creating, is_inserting) = (false, false),
            Token::Word(word) if word.eq_ignore_ascii_case("create") => is_creating = true,
            Token::Word(word)
                if ["index", "view", "trigger"].iter().any(|it| word.eq_ignore_ascii_case(it)) =>
            {
                is_creating = false;
            }
            Token::Word(word) if word.eq_ignore_ascii_case("into") => is_inserting = true,
            Token::Word(word) if word.eq_ignore_ascii_case("update") => {
                let name = lexer.clone().next()?;
                if lexer.text(&name).is_some_and(|name| T::named(&name).is_some()) {
                    slip(lexer.line, "UPDATE is not supported, so a row may be out of date");
                }
            }
            _ if is_creating || is_inserting => {
                let Some(table) = lexer.text(&token).and_then(|name| T::named(&name)) else { continue };
                if is_inserting {
                    let flaw = insert(&mut lexer, table, defined.get(&table), visit)?;
                    flaw.inspect(|flaw| slip(lexer.line, flaw));
                } else if lexer.skip('(')? {
                    defined.insert(table, lexer.definition()?);
                }
                (is_creating, is_inserting) = (false, false);
            }
            _ => {}
        }
    }
}

/// Gives what the host should know, if some of the rows could not be had.
fn insert<T: TableKind>(
    lexer: &mut Lexer,
    table: T,
    defined: Option<&Vec<String>>,
    visit: &mut Visit<T>,
) -> Result<Option<&'static str>> {
    let (line, is_named) = (lexer.line, lexer.skip('(')?);
    let columns: Vec<String> = match defined {
        _ if is_named => lexer.list()?.iter().map(|name| name.to_lowercase()).collect(),
        Some(columns) => columns.clone(),
        None => table.usual_columns().split_whitespace().map(String::from).collect(),
    };
    ensure!(columns.iter().all(|name| name.len() <= 64), "line {line}: a column has a name over 64 bytes");
    let has_values = matches!(lexer.next()?, Token::Word(word) if word.eq_ignore_ascii_case("values"));
    ensure!(has_values || !table.needs_values(), "line {line}: expected VALUES");
    if !has_values {
        return Ok(Some("INSERT without VALUES is not supported, so its rows are left out"));
    }
    while lexer.skip('(')? {
        let (line, values) = (lexer.line, lexer.list()?);
        let (have, want) = (values.len(), columns.len());
        ensure!(!is_named || have == want, "line {line}: {have} values for {want} columns");
        visit(table, ("line", line), &columns, &values)?;
        if lexer.skip(',')? && lexer.clone().next()? == Token::End {
            return Ok(Some("truncated: it ends between two rows, so more may be missing"));
        }
    }
    Ok(None)
}
