//! The text of a Stripper file. The plugin passes over whatever it does not understand, and hosts' files rely on
//! that, so a slip costs a warning and not the map.

use fancy_regex::{BytesMode, Regex, RegexBuilder};

use crate::error::{Result, ensure};
use crate::text::{excerpt, lookalike_hint};

const MAX_PAIRS: usize = 65_536;
const MAX_PATTERNS: usize = 1024;
const MAX_PATTERN_BYTES: usize = 1024;
const MAX_COMPILED_BYTES: usize = 64 << 10;
const MAX_BACKTRACKS: usize = 10_000;

pub struct Pair {
    pub key: String,
    pub value: String,
    /// For a value between slashes that is compared.
    pub pattern: Option<Regex>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Action {
    #[default]
    Remove,
    Add,
    Modify,
}

#[derive(Default)]
pub struct Rule {
    pub line: usize,
    pub action: Action,
    pub matching: Vec<Pair>,
    pub delete: Vec<Pair>,
    pub replace: Vec<Pair>,
    /// Also the keys of an added entity.
    pub insert: Vec<Pair>,
    /// Without its bad pattern it would act on more than was meant.
    is_spoilt: bool,
}

#[derive(Default)]
pub struct Parsed {
    pub rules: Vec<Rule>,
    /// What was passed over, each with its line.
    pub slips: Vec<(usize, String)>,
    pub has_header: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Match,
    Delete,
    Replace,
    Insert,
}

#[derive(Default)]
struct Parser {
    parsed: Parsed,
    line: usize,
    action: Action,
    /// The part of a `modify:` block that was named, and is yet to open.
    next_part: Option<Part>,
    open_part: Option<Part>,
    rule: Option<Rule>,
    pairs: usize,
    patterns: usize,
}

pub fn parse(text: &str) -> Result<Parsed> {
    let mut parser = Parser::default();
    for (line, number) in text.lines().zip(1..) {
        parser.line = number;
        let mut rest = line.trim();
        while !rest.is_empty() && !rest.starts_with([';', '#']) && !rest.starts_with("//") {
            let Some(after) = parser.item(rest)? else {
                parser.slip(format!("`{}` is not understood{}", excerpt(rest), lookalike_hint(line)));
                break;
            };
            rest = after.trim_start();
        }
    }
    if let Some(rule) = parser.rule {
        parser.parsed.slips.push((rule.line, "the block is never closed".into()));
    }
    Ok(parser.parsed)
}

impl Parser {
    fn slip(&mut self, what: impl Into<String>) {
        if self.parsed.slips.len() < MAX_PAIRS {
            self.parsed.slips.push((self.line, what.into()));
        }
    }

    /// Takes a brace, a pair or a header from the start of `text`, and gives the rest.
    fn item<'a>(&mut self, text: &'a str) -> Result<Option<&'a str>> {
        if let Some(rest) = text.strip_prefix('{') {
            self.open();
            return Ok(Some(rest));
        }
        if let Some(rest) = text.strip_prefix('}') {
            self.close();
            return Ok(Some(rest));
        }
        if let Some((key, rest)) = quoted(text) {
            let Some((value, rest)) = quoted(rest.trim_start()) else { return Ok(None) };
            self.pair(key, value)?;
            return Ok(Some(rest.trim_start_matches('"')));
        }
        let Some((header, rest)) = text.split_once(':') else { return Ok(None) };
        match (header.trim_end().to_ascii_lowercase().as_str(), self.action) {
            ("filter" | "remove", _) => self.action = Action::Remove,
            ("add", _) => self.action = Action::Add,
            ("modify", _) => (self.action, self.next_part) = (Action::Modify, None),
            ("match", Action::Modify) => self.next_part = Some(Part::Match),
            ("delete", Action::Modify) => self.next_part = Some(Part::Delete),
            ("replace", Action::Modify) => self.next_part = Some(Part::Replace),
            ("insert", Action::Modify) => self.next_part = Some(Part::Insert),
            _ => return Ok(None),
        }
        self.parsed.has_header = true;
        Ok(Some(rest))
    }

    fn open(&mut self) {
        // The plugin reads two blocks as one if the first is not closed, and so must we to remove what it does.
        if self.open_part.is_some()
            && self.next_part.is_none()
            && self.rule.as_ref().is_some_and(|it| it.action == self.action)
        {
            return self.slip("{ opens a block inside another");
        }
        let part = match self.action {
            Action::Remove => Some(Part::Match),
            Action::Add => Some(Part::Insert),
            Action::Modify => self.next_part.take(),
        };
        let is_inner = self.action == Action::Modify && part.is_some();
        if let Some(unclosed) = self.rule.take_if(|rule| !is_inner || rule.action != Action::Modify) {
            self.parsed.slips.push((unclosed.line, "the block is never closed".into()));
        }
        self.open_part = part;
        let rule = self.rule.get_or_insert(Rule { line: self.line, action: self.action, ..Rule::default() });
        // A part that is given twice holds as it was last given.
        if part.is_some_and(|part| !std::mem::take(rule.part(part)).is_empty()) {
            self.slip("it repeats a part of the block, and the earlier one does not count");
        }
    }

    fn close(&mut self) {
        let was_in_part = self.open_part.take().is_some();
        match self.rule.take() {
            Some(rule) if rule.action == Action::Modify && was_in_part => self.rule = Some(rule),
            Some(rule) if rule.is_spoilt => {}
            Some(rule) => self.parsed.rules.push(rule),
            None => self.slip("} closes nothing"),
        }
    }

    fn pair(&mut self, key: &str, value: &str) -> Result<()> {
        let line = self.line;
        self.pairs += 1;
        ensure!(self.pairs <= MAX_PAIRS, "line {line}: more than the limit of {MAX_PAIRS} keys");
        let (Some(part), Some(rule)) = (self.open_part, &mut self.rule) else {
            self.slip(format!("\"{}\" is outside any block", excerpt(key)));
            return Ok(());
        };
        if key.is_empty() || value.is_empty() {
            self.slip(format!("\"{}\" has no value", excerpt(key)));
            return Ok(());
        }
        let source = value.strip_prefix('/').and_then(|rest| rest.strip_suffix('/'));
        let source = source.filter(|_| matches!(part, Part::Match | Part::Delete));
        self.patterns += usize::from(source.is_some());
        ensure!(self.patterns <= MAX_PATTERNS, "line {line}: more than the limit of {MAX_PATTERNS} patterns");
        match source.map(compile).transpose() {
            Ok(pattern) => rule.part(part).push(Pair { key: key.into(), value: value.into(), pattern }),
            Err(cause) => {
                rule.is_spoilt = true;
                self.slip(format!("the pattern of this block, {}, is not valid: {cause}", excerpt(value)));
            }
        }
        Ok(())
    }
}

impl Rule {
    fn part(&mut self, part: Part) -> &mut Vec<Pair> {
        match part {
            Part::Match => &mut self.matching,
            Part::Delete => &mut self.delete,
            Part::Replace => &mut self.replace,
            Part::Insert => &mut self.insert,
        }
    }
}

fn quoted(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('"')?.split_once('"')
}

fn compile(source: &str) -> std::result::Result<Regex, String> {
    if source.len() > MAX_PATTERN_BYTES {
        return Err(format!("it is longer than the limit of {MAX_PATTERN_BYTES} bytes"));
    }
    let mut builder = RegexBuilder::new(source);
    builder.bytes_mode(BytesMode::Ascii).case_insensitive(true).backtrack_limit(MAX_BACKTRACKS);
    builder.delegate_size_limit(MAX_COMPILED_BYTES).delegate_dfa_size_limit(MAX_COMPILED_BYTES);
    builder.max_prog_size(MAX_COMPILED_BYTES).build().map_err(|error| error.to_string())
}
