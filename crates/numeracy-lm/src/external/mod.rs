//! The thesis's metrics for anyone's model, from JSON Lines of its scores.
//!
//! Each line is one [`Item`], of one of three kinds:
//!
//! ```json
//! {"tokens": [{"text": "ef", "log_prob": -2.1}, {"text": "55", "log_prob": -3.0, "unknown": true}]}
//! {"text": "EF 55", "pieces": [{"start": 0, "end": 2, "log_prob": -2.1}, {"start": 2, "end": 5, "log_prob": -3.0}]}
//! {"predicted": 55, "true": 60}
//! ```
//!
//! `docs/score.md` in the repository gives every key, and how pieces are summed into tokens.
//!
//! ```
//! use numeracy_lm::external::Items;
//! use numeracy_text::Tokenizer;
//!
//! let lines = r#"{"tokens": [{"text": "ef", "log_prob": -1}, {"text": "55", "log_prob": 0}]}
//!                {"predicted": 55, "true": 60}"#;
//! let total = Items::new(lines.as_bytes(), "example", Tokenizer::Thesis).total()?;
//! assert_eq!(total.language.unwrap().app_numerals, Some(1.0));
//! assert_eq!(total.numbers.unwrap().mdae, 5.0);
//! # Ok::<(), numeracy_lm::external::ScoreError>(())
//! ```

mod error;
mod items;
mod line;
mod metrics;
mod pieces;
mod total;

#[cfg(test)]
mod error_tests;
#[cfg(test)]
mod score_tests;

pub use error::{Place, ScoreError, ScoreProblem};
pub use items::{Item, Items, MAX_LINE_BYTES};
pub use metrics::{LanguageMetrics, Metrics, NumberMetrics};
pub use total::Total;
