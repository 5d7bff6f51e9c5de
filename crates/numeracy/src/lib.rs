//! Train a language model that understands numbers on your own reports, then complete and
//! proofread with it.
//!
//! ```
//! use numeracy::{Archive, ArchiveOptions, Document, ModelKind, TrainOptions};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (table, path) = (folder.path().join("echo.csv"), folder.path().join("echo.numeracy"));
//! # let row = |n| format!("Study {n}: the EF is {}%.\n", 50 + n % 20);
//! # std::fs::write(&table, format!("text\n{}", (0..400).map(row).collect::<String>()))?;
//! let archive = Archive::read(&[&table], &ArchiveOptions::default())?;
//! let mut options = TrainOptions::default();
//! options.model = ModelKind::Ngram; // The quickest. The default, `Grounded`, is the best.
//! numeracy::train(&archive, &options, &path, |_| {})?;
//!
//! let model = numeracy::open(&path)?;
//! let findings = model.assistant().check(&Document::new("Study 7: the EF is 5.5%."), 0.05);
//! assert_eq!(findings[0].suggestions[0], "55");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature, `cli`, builds the `numeracy` command; a library can turn it off. The others
//! are `xlsx`, `parquet` and `wgpu`.

mod archive;
mod doubts;
mod error;
mod kind;
mod language;
mod model;
mod summary;
mod train;

pub use archive::Archive;
pub use doubts::LocaleDoubts;
pub use error::Error;
pub use kind::ModelKind;
pub use model::{Model, open, open_on, replace_word_sets};
pub use numeracy_assist::{
    Alternative, Assistant, CompleteOptions, Dismissals, DismissalsError, Document, Drift, Field,
    FieldError, FieldType, Filling, Finding, FindingKind, Inspection, Proofreader, Quality, Record,
    Review, Session, Suggestion, Value,
};
pub use numeracy_correct::WordSets;
pub use numeracy_data::{
    ArchiveOptions, DateOrder, DecimalMark, Encoding, Entry, Fold, Layout, Note, TableError,
};
pub use numeracy_lm::{ModelFileError, NgramError};
pub use numeracy_model::{Backend, HeadKind, Progress};
pub use numeracy_text::{Locale, Tokenizer};
pub use summary::Summary;
pub use train::{Stage, TrainOptions, train};
