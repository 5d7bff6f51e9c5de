//! The numbers that a writer has at hand: the record's, the text's earlier ones, and what follows
//! from them by arithmetic that the training text itself uses.
//!
//! A [`Grounding`] lists them at each place, each with features from which a model learns which
//! one the writer will use.
//!
//! ```
//! use numeracy_data::{Document, Vocabulary};
//! use numeracy_lm::History;
//! use numeracy_sources::Grounding;
//! use numeracy_text::Tokenizer;
//!
//! let share = |n: u32| format!("{n} of {} ({:.0}%)", 50 + n * n, f64::from(100 * n) / f64::from(50 + n * n) );
//! let train: Vec<_> = (3..60).map(|n| Document::new(share(n))).collect();
//! let vocabulary = Vocabulary::fit(&train, &Tokenizer::Thesis, 10);
//! let grounding = Grounding::fit(&train, &Tokenizer::Thesis, &vocabulary);
//!
//! let tokens: Vec<_> = Tokenizer::Thesis.tokens("12 of 48 (").collect();
//! let history = History::default().extended(&tokens, &vocabulary);
//! let facts = grounding.facts(&Default::default());
//! let candidates = grounding.candidates(&facts, history.recent());
//! assert!(candidates.iter().any(|candidate| candidate.value.value() == 25.0));
//! ```

mod candidates;
mod facts;
mod features;
mod grounding;
mod mining;
mod place;
mod relation;

pub use candidates::Candidate;
pub use facts::Facts;
pub use grounding::Grounding;
