//! Lines to rows, by RFC 4180.
//!
//! The `csv` crate never refuses its input: after an unclosed quote it merges rows in silence. So
//! it serves only to check this reader in tests.

use super::{MAX_COLUMNS, MAX_ROW_BYTES, Row, TableProblem, lines::Lines};

/// From the likeliest to be part of a column's name to the least likely.
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// No line holds this, so it delimits a table of one column.
const NO_DELIMITER: char = '\n';

pub(super) struct Delimited {
    lines: Lines,
    /// Unknown until the header is reached.
    delimiter: Option<char>,
}

impl Delimited {
    pub(super) fn new(lines: Lines) -> Self {
        Self {
            lines,
            delimiter: None,
        }
    }

    fn read_cells(&mut self) -> Result<Option<Vec<String>>, TableProblem> {
        let Some(line) = self.lines.read()? else {
            return Ok(None);
        };
        // Joining files leaves their byte-order marks at the start of a line.
        let line = line.trim_start_matches('\u{feff}');
        let delimiter = match self.delimiter {
            Some(delimiter) => delimiter,
            None => {
                let is_filler = |c: char| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c);
                self.delimiter = excel_hint(line);
                if self.delimiter.is_some() || line.chars().all(is_filler) {
                    return Ok(Some(Vec::new()));
                }
                *self.delimiter.insert(sniff(line))
            }
        };
        self.split(line, delimiter).map(Some)
    }

    /// Takes further lines while a quote is open.
    fn split(&mut self, line: &str, delimiter: char) -> Result<Vec<String>, TableProblem> {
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
                    later_line = self.lines.read()?.ok_or(TableProblem::UnclosedQuote)?;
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

impl Iterator for Delimited {
    type Item = Result<Row, (u64, TableProblem)>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.lines.number + 1;
        Some(match self.read_cells().transpose()? {
            Ok(cells) => Ok(Row { line, cells }),
            Err(problem @ TableProblem::Encoding(_)) => Err((self.lines.number, problem)),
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

/// The delimiter that a first line such as `sep=;` declares.
fn excel_hint(line: &str) -> Option<char> {
    line.strip_prefix("sep=")?.parse().ok()
}

/// Goes by kind and not by count, for `weight, kg;height, cm` has two columns.
fn sniff(header: &str) -> char {
    let unquoted = || header.split('"').step_by(2);
    let mut delimiters = DELIMITERS.into_iter();
    let found = delimiters.rfind(|&delimiter| unquoted().any(|part| part.contains(delimiter)));
    // A first name with a line break in it hides the delimiter.
    let quote_is_open = header.starts_with('"') && header.matches('"').count() % 2 == 1;
    found.unwrap_or(if quote_is_open { ',' } else { NO_DELIMITER })
}
