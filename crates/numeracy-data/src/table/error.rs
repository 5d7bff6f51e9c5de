//! What can be wrong with a table.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use super::{MAX_COLUMNS, MAX_ROW_BYTES};

/// A table could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct TableError {
    /// The file.
    pub path: PathBuf,
    /// The line, from 1, unless the whole file is at fault.
    pub line: Option<u64>,
    /// The cause.
    pub problem: TableProblem,
}

impl TableError {
    pub(super) fn new(path: &Path, line: Option<u64>, problem: TableProblem) -> Self {
        let path = path.into();
        Self {
            path,
            line,
            problem,
        }
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", self.problem)
    }
}

/// Why a table could not be read. No message quotes a cell below the header, which may be private.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableProblem {
    /// The file is absent, unreadable or damaged.
    #[error("cannot read it: {0}")]
    Io(io::Error),
    /// The file is of another kind.
    #[error("this is {0}; save the table as CSV or TSV")]
    Format(&'static str),
    /// It is not clear which file of a zip to read.
    #[error("the zip holds {names:?}; unpack the table, or name it as `member` in a corpus card")]
    Member {
        /// The first few of the zip's files.
        names: Vec<String>,
    },
    /// The bytes are not text in the expected encoding.
    #[error(
        "this is not {0} text; save the file as UTF-8, or give its `encoding` \
         (such as \"windows-1252\") in a corpus card"
    )]
    Encoding(&'static str),
    /// There is not even a header.
    #[error("the table is empty; its first row should name the columns")]
    Empty,
    /// A row passes the limit on bytes or on columns.
    #[error(
        "the row is larger than {} MiB or has more than {MAX_COLUMNS} cells; look for a quote \
         that is never closed, or split the row",
        MAX_ROW_BYTES >> 20
    )]
    TooLarge,
    /// A cell opens with a quote, and does not end with one.
    #[error(
        "a cell opens with a quote that is not closed at the cell's end; put quotes around the \
         whole cell, and double each quote inside it"
    )]
    UnclosedQuote,
    /// A row is longer or shorter than the header.
    #[error(
        "the row has {found} cells and the header has {expected}; give every row one cell for \
         each column, and put quotes around a cell that holds the delimiter or a line break"
    )]
    Ragged {
        /// The cells in the header.
        expected: usize,
        /// The cells in the row.
        found: usize,
    },
    /// No column has a name that was asked for.
    #[error(
        "no column is called {name:?}; the nearest are {nearest:?} (the first row must be the \
         header, divided by commas, semicolons or tabs)"
    )]
    MissingColumn {
        /// The name asked for.
        name: String,
        /// The names most like it.
        nearest: Vec<String>,
    },
    /// Several columns have a name that was asked for.
    #[error("more than one column is called {name:?}; rename or remove the others")]
    RepeatedColumn {
        /// The name asked for.
        name: String,
    },
    /// A cell is not of its column's type.
    #[error(
        "column {column:?} should hold {expected}; correct the cell, or list it as `missing` in \
         a corpus card"
    )]
    Cell {
        /// The column's name.
        column: String,
        /// What the column holds.
        expected: &'static str,
    },
    /// A column can be read in more than one way.
    #[error("column {column:?} is ambiguous: {advice}")]
    Ambiguous {
        /// The column's name.
        column: String,
        /// The readings, and how to choose one.
        advice: &'static str,
    },
}

// Not `#[from]`: the message holds the cause already, and a chain of sources would repeat it.
impl From<io::Error> for TableProblem {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
