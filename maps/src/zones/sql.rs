//! Just enough SQL to read the rows that a dump inserts into one table.

use std::collections::BTreeMap;
use std::iter::Peekable;

use crate::error::{Result, bail, ensure};

/// Values by lower-case column name, and the line on which the row starts.
pub struct Row {
    pub line: usize,
    pub values: BTreeMap<String, String>,
}

#[derive(PartialEq)]
enum Token {
    Word(String),
    Mark(char),
}

type Tokens = Peekable<std::vec::IntoIter<(usize, Token)>>;

fn tokens(text: &str) -> Result<Tokens> {
    let is_word = |c: &char| c.is_alphanumeric() || "_.+-".contains(*c);
    let (mut found, mut line) = (Vec::new(), 1);
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match (c, chars.peek().copied()) {
            ('\n', _) => line += 1,
            ('#', _) | ('-', Some('-')) => while chars.next_if(|&c| c != '\n').is_some() {},
            ('/', Some('*')) => {
                while let Some(c) = chars.next().filter(|&c| c != '*' || chars.next_if_eq(&'/').is_none()) {
                    line += usize::from(c == '\n');
                }
            }
            ('\'' | '"' | '`', _) => {
                let mut word = String::new();
                loop {
                    match chars.next() {
                        None => bail!("line {line}: truncated: a quoted string never ends"),
                        Some('\\') => word.extend(chars.next()),
                        Some(quote) if quote == c && chars.next_if_eq(&c).is_none() => break,
                        Some(other) => word.push(other),
                    }
                }
                line += word.matches('\n').count();
                found.push((line, Token::Word(word)));
            }
            _ if is_word(&c) => {
                let word = std::iter::once(c).chain(std::iter::from_fn(|| chars.next_if(is_word)));
                found.push((line, Token::Word(word.collect())));
            }
            _ if c.is_whitespace() => {}
            _ => found.push((line, Token::Mark(c))),
        }
    }
    Ok(found.into_iter().peekable())
}

/// A bracketed list, if one comes next.
fn list(tokens: &mut Tokens) -> Result<Option<(usize, Vec<String>)>> {
    let Some((line, _)) = tokens.next_if(|(_, token)| *token == Token::Mark('(')) else { return Ok(None) };
    let mut words = Vec::new();
    loop {
        match tokens.next() {
            Some((_, Token::Word(word))) => words.push(word),
            Some((_, Token::Mark(','))) => {}
            Some((_, Token::Mark(')'))) => return Ok(Some((line, words))),
            Some((line, Token::Mark(mark))) => bail!("line {line}: expected a plain value, found {mark}"),
            None => bail!("line {line}: truncated: a row never ends"),
        }
    }
}

/// `default_columns` apply to statements that name none.
pub fn inserted_rows(text: &str, table: &str, default_columns: &[&str]) -> Result<Vec<Row>> {
    const MAX_COLUMNS: usize = 64;
    let is = |token: &Token, name: &str| matches!(token, Token::Word(word) if word.rsplit('.').next().is_some_and(|w| w.eq_ignore_ascii_case(name)));
    let mut tokens = tokens(text)?;
    let (mut rows, mut inserting) = (Vec::new(), false);
    while let Some((line, token)) = tokens.next() {
        inserting = (inserting || is(&token, "into")) && token != Token::Mark(';');
        if !inserting || !is(&token, table) {
            continue;
        }
        let named = list(&mut tokens)?.map(|(_, names)| names);
        let columns = named.clone().unwrap_or(default_columns.iter().map(|&name| name.into()).collect());
        let plausible = columns.len() <= MAX_COLUMNS && columns.iter().all(|name| name.len() <= 64);
        ensure!(plausible, "line {line}: more than {MAX_COLUMNS} columns, or a name over 64 bytes");
        ensure!(tokens.next().is_some_and(|(_, token)| is(&token, "values")), "line {line}: expected VALUES");
        while let Some((line, values)) = list(&mut tokens)? {
            let (have, want) = (values.len(), columns.len());
            ensure!(named.is_none() || have == want, "line {line}: {have} values for {want} columns");
            rows.push(Row {
                line,
                values: columns.iter().map(|name| name.to_lowercase()).zip(values).collect(),
            });
            tokens.next_if(|(_, token)| *token == Token::Mark(','));
        }
        inserting = false;
    }
    Ok(rows)
}
