//! Completion and proofreading of a draft as it is typed: all that a front end needs, over any
//! language model and with no generics.
//!
//! ```
//! use numeracy_assist::{Assistant, CompleteOptions};
//!
//! let assistant = Assistant::example();
//! let record = assistant.record([("age", "61")])?;
//! let mut session = assistant.session();
//!
//! let found = session.complete("The left ventr", &record, &CompleteOptions::default());
//! assert!(found[0].text.starts_with("ventricle"));
//!
//! let blank = &assistant.fill("EF is ___%", &record)[0];
//! assert!(45.0 <= blank.low && blank.high <= 70.0);
//! # Ok::<(), numeracy_assist::FieldError>(())
//! ```

mod assistant;
mod engine;
#[cfg(feature = "testing")]
mod example;
mod quality;
mod session;

pub use assistant::Assistant;
pub use numeracy_correct::{
    Dismissals, DismissalsError, Drift, Finding, FindingKind, Proofreader, Review,
};
pub use numeracy_data::{Document, Field, FieldError, FieldType, Record, Value};
pub use numeracy_lm::{LanguageModel, Privacy};
pub use numeracy_metrics::Perplexity;
pub use numeracy_predict::{
    Alternative, Bin, CompleteOptions, Filling, Inspection, MAX_BLANKS, Style, Suggestion,
};
pub use numeracy_text::Locale;
pub use quality::Quality;
pub use session::Session;

/// The longest text that is completed, filled or inspected: 256 KiB, or about 80 pages. A longer
/// one gets no answer, so a front end should refuse it and say why.
pub const MAX_TEXT_BYTES: usize = 256 << 10;
