//! Reading a table, one row at a time.
//!
//! Bytes pass through [`unpack`], [`lines`] and [`delimited`] to become rows. Another file format
//! needs only to yield [`Rows`]: headers, empty rows and ragged rows are dealt with here.

mod delimited;
mod error;
mod lines;
mod unpack;

use std::path::{Path, PathBuf};

pub use error::{TableError, TableProblem};
pub use lines::Encoding;

use crate::nearest_names;

/// The most bytes in a row, and so in a line or a cell.
const MAX_ROW_BYTES: usize = 16 << 20;
const MAX_COLUMNS: usize = 16_384;

/// Every row of a file, the header included. A problem comes with its line.
type Rows = Box<dyn Iterator<Item = Result<Row, (u64, TableProblem)>> + Send>;

/// What a table's bytes cannot tell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableOptions {
    /// The encoding, unless the file has a byte-order mark.
    pub encoding: Encoding,
    /// The file to read in a zip that holds several.
    pub member: Option<String>,
}

/// The cells of a row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The line on which the row starts, from 1.
    pub line: u64,
    /// One cell for each column, without the spaces around it. A line break is always `\n`.
    pub cells: Vec<String>,
}

impl Row {
    fn is_empty(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

/// A CSV or TSV file (plain, gzip or in a zip), as an iterator over the rows below its header.
///
/// The delimiter is found from the header. Empty rows and repeats of the header are skipped, and
/// their number is logged. The first error ends the iteration.
///
/// ```
/// use numeracy_data::{Table, TableOptions};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("reports.csv");
/// std::fs::write(&path, "Age;Text\n76;\"Dilated; impaired.\"\n")?;
/// let mut table = Table::open(&path, &TableOptions::default())?;
/// let text = table.column("text")?;
/// assert_eq!(table.next().unwrap()?.cells[text], "Dilated; impaired.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table {
    path: PathBuf,
    header: Row,
    rows: Option<Rows>,
    empty_rows: u64,
    repeated_headers: u64,
}

impl Table {
    /// Opens the file and reads its header, which is its first row that is not empty.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not a table, or is empty.
    pub fn open(path: &Path, options: &TableOptions) -> Result<Self, TableError> {
        let error = |line, problem| TableError::new(path, line, problem);
        let bytes = unpack::open(path, options.member.as_deref()).map_err(|p| error(None, p))?;
        let mut rows = delimited::Delimited::new(lines::Lines::new(bytes, options.encoding));
        let header = rows
            .find(|row| !row.as_ref().is_ok_and(Row::is_empty))
            .ok_or_else(|| error(None, TableProblem::Empty))?
            .map_err(|(line, problem)| error(Some(line), problem))?;
        Ok(Self {
            path: path.into(),
            header,
            rows: Some(Box::new(rows)),
            empty_rows: 0,
            repeated_headers: 0,
        })
    }

    /// The names of the columns, as written.
    pub fn columns(&self) -> &[String] {
        &self.header.cells
    }

    /// The place of the column called `name`, whatever its case, and with spaces as underscores.
    ///
    /// # Errors
    ///
    /// If no column has the name, or several have.
    pub fn column(&self, name: &str) -> Result<usize, TableError> {
        let key = column_key(name);
        let names = self.columns();
        let mut places = (0..names.len()).filter(|&place| column_key(&names[place]) == key);
        let name = name.to_owned();
        let problem = match (places.next(), places.next()) {
            (Some(place), None) => return Ok(place),
            (Some(_), Some(_)) => TableProblem::RepeatedColumn { name },
            (None, _) => {
                let names = names.iter().map(String::as_str).filter(|n| !n.is_empty());
                let nearest = nearest_names(&name, names, 3).into_iter();
                // In a file that lacks a header these are whole texts.
                let nearest = nearest.map(|n| n.chars().take(40).collect()).collect();
                TableProblem::MissingColumn { name, nearest }
            }
        };
        Err(self.error(self.header.line, problem))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn error(&self, line: u64, problem: TableProblem) -> TableError {
        TableError::new(&self.path, Some(line), problem)
    }

    fn log_skipped(&self) {
        let path = self.path.display();
        if self.empty_rows > 0 {
            tracing::info!("{path}: empty rows skipped: {}", self.empty_rows);
        }
        if self.repeated_headers > 0 {
            let count = self.repeated_headers;
            tracing::warn!("{path}: rows skipped that repeat the header: {count}");
        }
    }
}

impl Iterator for Table {
    type Item = Result<Row, TableError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut rows = self.rows.take()?;
        let expected = self.header.cells.len();
        while let Some(row) = rows.next() {
            match row {
                Err((line, problem)) => return Some(Err(self.error(line, problem))),
                Ok(row) if row.is_empty() => self.empty_rows += 1,
                Ok(row) if row.cells == self.header.cells => self.repeated_headers += 1,
                Ok(Row { line, cells }) if cells.len() != expected => {
                    let found = cells.len();
                    let problem = TableProblem::Ragged { expected, found };
                    return Some(Err(self.error(line, problem)));
                }
                Ok(row) => {
                    self.rows = Some(rows);
                    return Some(Ok(row));
                }
            }
        }
        self.log_skipped();
        None
    }
}

/// A column's name in lower case, with an underscore for each run of spaces.
pub(crate) fn column_key(name: &str) -> String {
    let words: Vec<_> = name.split_whitespace().collect();
    words.join("_").to_lowercase()
}
