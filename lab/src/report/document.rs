//! A report that prints as text, or as one HTML page that needs no other file.

use std::fmt::{self, Write};

use surfd_protocol::control::printable;

use super::{Chart, Verdict};

const STYLE: &str = include_str!("page.css");

pub struct Document {
    title: String,
    subtitle: String,
    blocks: Vec<Block>,
}

enum Block {
    /// Side by side on the page.
    Tables(Vec<Table>),
    Note(String),
    Warning(String),
    // The rest are on the page only.
    Failure(String),
    Tiles(Vec<(&'static str, String)>),
    Charts(Vec<Chart>),
}

pub struct Table {
    title: String,
    header: Vec<String>,
    /// These come first and are aligned left. The rest are numbers.
    text_columns: usize,
    rows: Vec<Vec<String>>,
    alarm: Option<&'static str>,
}

impl Table {
    pub fn new(
        title: impl Into<String>,
        header: impl IntoIterator<Item = impl Into<String>>,
        text_columns: usize,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let header = header.into_iter().map(Into::into).collect();
        Self { title: title.into(), header, text_columns, rows: rows.into_iter().collect(), alarm: None }
    }

    /// On a page, the cells that hold just this word stand out.
    pub fn alarming(self, word: &'static str) -> Self {
        Self { alarm: Some(word), ..self }
    }

    /// Without its title.
    pub fn text(&self) -> String {
        let header: Vec<_> = self.header.iter().map(String::as_str).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect());
        super::table(&header, self.text_columns, rows).trim_start_matches('\n').into()
    }

    fn write_html(&self, page: &mut String) -> fmt::Result {
        write!(page, "<section><h2>{}</h2><div><table>", escaped(&self.title))?;
        for (tag, row) in [("th", &self.header)].into_iter().chain(self.rows.iter().map(|row| ("td", row))) {
            page.push_str("<tr>");
            for (column, cell) in row.iter().enumerate() {
                let class = match column < self.text_columns {
                    true if self.alarm == Some(cell) => " class=\"text alarm\"",
                    true => " class=\"text\"",
                    false => "",
                };
                write!(page, "<{tag}{class}>{}</{tag}>", escaped(cell))?;
            }
            page.push_str("</tr>\n");
        }
        writeln!(page, "</table></div></section>")
    }
}

impl Document {
    pub fn new(title: impl Into<String>, subtitle: impl Into<String>) -> Self {
        Self { title: title.into(), subtitle: subtitle.into(), blocks: Vec::new() }
    }

    /// One with no rows is left out.
    pub fn table(&mut self, table: Table) {
        self.blocks.extend((!table.rows.is_empty()).then(|| Block::Tables(vec![table])));
    }

    pub fn side_by_side(&mut self, tables: [Table; 2]) {
        self.blocks.push(Block::Tables(tables.into()));
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    pub fn warning(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Warning(text.into()));
    }

    /// One that bears on all the rest.
    pub fn first_warning(&mut self, text: impl Into<String>) {
        self.blocks.insert(0, Block::Warning(text.into()));
    }

    /// A table of them here, and those that failed at the top of the page.
    pub fn verdicts(&mut self, verdicts: &[Verdict]) {
        const CROSSED: &str = "CROSSED";
        let lines = verdicts.iter().map(|verdict| {
            vec![
                verdict.threshold.clone(),
                if verdict.passed { "passed" } else { CROSSED }.into(),
                verdict.measured(),
            ]
        });
        self.table(Table::new("Thresholds", ["test", "result", "measured"], 3, lines).alarming(CROSSED));
        let crossed = verdicts.iter().filter(|verdict| !verdict.passed);
        let failures = crossed
            .map(|it| Block::Failure(format!("Threshold crossed: {} ({})", it.threshold, it.measured())));
        self.blocks.splice(..0, failures);
    }

    /// Headline figures, each with its label.
    pub fn tiles(&mut self, tiles: impl IntoIterator<Item = (&'static str, String)>) {
        self.blocks.push(Block::Tiles(tiles.into_iter().collect()));
    }

    /// Those with nothing to show are left out.
    pub fn charts(&mut self, charts: impl IntoIterator<Item = Chart>) {
        self.blocks.push(Block::Charts(charts.into_iter().filter(|chart| !chart.is_empty()).collect()));
    }

    pub fn html(&self) -> anyhow::Result<String> {
        let (title, subtitle) = (escaped(&self.title), escaped(&self.subtitle));
        let mut page = format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title><style>\n{STYLE}</style>\n<header><h1>{title}</h1><p>{subtitle}</p></header>\n"
        );
        for block in &self.blocks {
            match block {
                Block::Tables(tables) => {
                    page.push_str("<div class=\"tables\">");
                    tables.iter().try_for_each(|table| table.write_html(&mut page))?;
                    page.push_str("</div>\n");
                }
                Block::Note(text) => writeln!(page, "<p>{}</p>", escaped(text))?,
                Block::Warning(text) => writeln!(page, "<p class=\"warning\">{}</p>", escaped(text))?,
                Block::Failure(text) => writeln!(page, "<p class=\"failure\">{}</p>", escaped(text))?,
                Block::Tiles(tiles) => {
                    page.push_str("<dl>");
                    for (label, value) in tiles {
                        write!(page, "<div><dt>{}</dt><dd>{}</dd></div>", escaped(label), escaped(value))?;
                    }
                    page.push_str("</dl>\n");
                }
                Block::Charts(charts) => {
                    page.push_str("<div class=\"charts\">");
                    for chart in charts {
                        let class = chart.shape();
                        writeln!(page, "<figure class=\"{class}\">{}</figure>", chart.svg()?)?;
                    }
                    page.push_str("</div>\n");
                }
            }
        }
        writeln!(page, "<footer>surfd {}</footer></html>", env!("CARGO_PKG_VERSION"))?;
        Ok(page)
    }
}

impl fmt::Display for Document {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let version = env!("CARGO_PKG_VERSION");
        write!(out, "{}: {} (surfd {version})", printable(&self.title), printable(&self.subtitle))?;
        self.blocks.iter().try_for_each(|block| match block {
            Block::Tables(tables) => tables
                .iter()
                .try_for_each(|table| write!(out, "\n\n{}\n{}", printable(&table.title), table.text())),
            Block::Note(text) => write!(out, "\n\n{}", printable(text)),
            Block::Warning(text) => write!(out, "\n\nWarning: {}", printable(text)),
            Block::Failure(_) | Block::Tiles(_) | Block::Charts(_) => Ok(()),
        })
    }
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
