//! Documents and records, table readers, folds and vocabularies.

mod atomic;
mod cell;
mod date;
mod document;
mod field;
mod fold;
mod infer;
mod nearest;
mod number;
mod record;
mod table;
mod typed;
mod vocabulary;

pub use atomic::write_atomically;
pub use cell::{DateOrder, DecimalMark};
pub use date::Date;
pub use document::{Document, TokenizedDocument};
pub use field::{Field, FieldType, RecordReader};
pub use fold::{Fold, Folds};
pub use infer::infer_fields;
pub use nearest::nearest_names;
pub use number::{Number, ParseNumberError};
pub use record::{Record, Value};
pub use table::{Encoding, Row, Table, TableError, TableOptions, TableProblem};
pub use typed::{FieldError, record_from};
pub use vocabulary::{TokenId, Vocabulary};
