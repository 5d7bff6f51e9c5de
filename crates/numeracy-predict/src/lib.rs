//! Word prediction, word completion and number prediction with any language model (Spithourakis
//! 2019, sections 5.2 and 6.2).
//!
//! For words, start from [`WordPredictor`]. For numbers:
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

mod candidates;
mod entry;
mod numbers;
mod typist;
mod words;

pub use candidates::Candidates;
pub use entry::TextEntry;
pub use numbers::{NumberPrediction, predict_numbers};
pub use typist::Oracle;
pub use words::{NextWords, Suggestion, WordPredictor};
