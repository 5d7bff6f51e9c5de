//! Lines to rows, by RFC 4180.
//!
//! The `csv` crate never refuses its input: after an unclosed quote it merges rows in silence. So
//! it serves only to check this reader in tests.

use super::{MAX_COLUMNS, MAX_ROW_BYTES, Row, TableProblem};

pub(super) struct Delimited<L> {
    lines: L,
    delimiter: char,
    /// The number of the line last asked for.
    number: u64,
}

impl<L: Iterator<Item = Result<String, TableProblem>>> Delimited<L> {
    pub(super) fn new(lines: L, delimiter: char) -> Self {
        Self {
            lines,
            delimiter,
            number: 0,
        }
    }

    fn line(&mut self) -> Option<Result<String, TableProblem>> {
        self.number += 1;
        self.lines.next()
    }

    /// Takes further lines while a quote is open.
    fn split(&mut self, line: &str) -> Result<Vec<String>, TableProblem> {
        let delimiter = self.delimiter;
        let is_padding = |c: char| c.is_whitespace() && c != delimiter;
        let mut later_line;
        let (mut rest, mut bytes, mut cells) = (line, line.len(), Vec::new());
        while cells.len() < MAX_COLUMNS {
            if let Some(mut quoted) = rest.trim_start_matches(is_padding).strip_prefix('"') {
                let mut cell = String::new();
                rest = loop {
                    if let Some(after) = unquote(quoted, &mut cell) {
                        break after.trim_start_matches(is_padding);
                    }
                    later_line = self.line().ok_or(TableProblem::UnclosedQuote)??;
                    bytes += later_line.len() + 1;
                    if bytes > MAX_ROW_BYTES {
                        return Err(TableProblem::TooLarge);
                    }
                    cell.push('\n');
                    quoted = &later_line;
                };
                cells.push(cell.trim().to_owned());
            } else {
                let cell;
                (cell, rest) = rest.split_at(rest.find(delimiter).unwrap_or(rest.len()));
                cells.push(cell.trim().to_owned());
            }
            if rest.is_empty() {
                return Ok(cells);
            }
            rest = rest
                .strip_prefix(delimiter)
                .ok_or(TableProblem::UnclosedQuote)?;
        }
        Err(TableProblem::TooLarge)
    }
}

impl<L: Iterator<Item = Result<String, TableProblem>>> Iterator for Delimited<L> {
    type Item = Result<Row, (u64, TableProblem)>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.number + 1;
        Some(match self.line()?.and_then(|text| self.split(&text)) {
            Ok(cells) => Ok(Row::new(line, cells)),
            Err(problem @ TableProblem::Encoding(_)) => Err((self.number, problem)),
            Err(problem) => Err((line, problem)),
        })
    }
}

/// Adds `text` to `cell` as far as the closing quote, and returns what follows, if there is one.
fn unquote<'a>(mut text: &'a str, cell: &mut String) -> Option<&'a str> {
    while let Some((inside, after)) = text.split_once('"') {
        cell.push_str(inside);
        let Some(after) = after.strip_prefix('"') else {
            return Some(after);
        };
        cell.push('"');
        text = after;
    }
    cell.push_str(text);
    None
}
