//! Word prediction, word completion and number prediction with any language model (Spithourakis
//! 2019, sections 5.2 and 6.2).
//!
//! To help a writer, start from [`Completer`]. For the thesis's word prediction, start from
//! [`WordPredictor`]. For its number prediction:
//!
//! ```
//! use numeracy_data::{Document, Vocabulary};
//! use numeracy_lm::Ngram;
//! use numeracy_predict::{Candidates, predict_numbers};
//! use numeracy_text::Tokenizer;
//!
//! let train = ["EF 60%", "EF 60%", "EF 55%", "Mass 120 g"].map(Document::new);
//! let vocabulary = Vocabulary::fit(&train, &Tokenizer::Thesis, 1000);
//! let model = Ngram::fit(&train, &Tokenizer::Thesis, &vocabulary, 3)?;
//!
//! let candidates = Candidates::fit(&train, &Tokenizer::Thesis, &vocabulary);
//! let predictions = predict_numbers(&model, &[Document::new("EF 58%")], &candidates);
//! assert_eq!(predictions[0].truth, "58".parse()?);
//! assert_eq!(predictions[0].predicted, Some("60".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blanks;
mod candidates;
mod complete;
mod discretion;
mod entry;
mod fill;
mod histogram;
mod inspect;
mod numbers;
mod place;
mod rescore;
mod style;
mod suggestion;
mod typist;
mod words;
mod writer;

pub use blanks::MAX_BLANKS;
pub use candidates::Candidates;
pub use complete::Completer;
pub use entry::TextEntry;
pub use fill::{Alternative, Filling};
pub use histogram::Bin;
pub use inspect::Inspection;
pub use numbers::{NumberPrediction, predict_numbers};
pub use style::Style;
pub use suggestion::{CompleteOptions, Suggestion};
pub use typist::Oracle;
pub use words::{NextWords, WordPredictor};
