//! Error detection and correction with any language model.
//!
//! A [`Proofreader`] reports [`Finding`]s at a chosen rate of false alerts, and [`Dismissals`]
//! remember those that were no errors. [`plant()`] and [`RangeRule`] measure it.
//!
//! ```
//! use numeracy_correct::Proofreader;
//! use numeracy_data::{Document, Vocabulary};
//! use numeracy_lm::{Ngram, Privacy};
//! use numeracy_text::Tokenizer;
//!
//! let report = |n| Document::new(format!("The EF is {}%.", 50 + n % 20));
//! let archive: Vec<_> = (0..300).map(report).collect();
//! let (train, calibration) = archive.split_at(200);
//! let tokenizer = Tokenizer::Thesis;
//! let model = Ngram::fit(train, &tokenizer, &Vocabulary::fit(train, &tokenizer, 1000), 3)?;
//! let privacy = Privacy::fit(train, &Vec::from_iter(0..200), &tokenizer, 5);
//! let proofreader = Proofreader::fit(&model, train, calibration, &privacy);
//!
//! let findings = proofreader.check(&model, &privacy, &Document::new("The EF is 5.5%."), 0.05);
//! assert_eq!(findings[0].suggestions[0], "55");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The thesis's method
//!
//! Spithourakis (2019), section 5.3, needs its confusion sets supplied.
//! [`ConfusionSets`] propose [`Hypotheses`], and a [`LikelihoodRatio`] scores them. A [`TestSet`]
//! plants errors in trusted documents, to measure a model or a [`Baseline`].
//!
//! ```
//! use numeracy_correct::{ConfusionSets, LikelihoodRatio, best_hypothesis};
//! use numeracy_data::{Document, Vocabulary};
//! use numeracy_lm::Ngram;
//! use numeracy_text::Tokenizer;
//!
//! let train = ["The volume is 120 ml", "The wall is 12 mm"].map(Document::new);
//! let vocabulary = Vocabulary::fit(&train, &Tokenizer::Thesis, 1000);
//! let model = Ngram::fit(&train, &Tokenizer::Thesis, &vocabulary, 3)?;
//! let sets = ConfusionSets::new(&Tokenizer::Thesis, [("units", ["mm", "ml", "kg"])])?;
//!
//! let text = [sets.hypotheses(Document::new("The volume is 120 mm").tokenize(&Tokenizer::Thesis))];
//! let log_ratios = LikelihoodRatio::new(&model, &train).log_ratios(&text);
//! let edit = &text[0].edits()[best_hypothesis(&log_ratios[0]).unwrap()];
//! assert_eq!((edit.span.clone(), edit.replacement[0].text()), (4..5, "ml"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calibration;
mod confusion;
mod dismissals;
mod drift;
mod finding;
mod hypotheses;
mod identity;
mod mining;
mod plant;
mod proofread;
mod range_rule;
mod ratio;
mod test_set;
mod toml_file;
mod verdict;
mod word_sets;

pub use calibration::Calibration;
pub use confusion::{ConfusionError, ConfusionSets, Site};
pub use dismissals::{Dismissals, DismissalsError};
pub use drift::Drift;
pub use finding::{Finding, FindingKind};
pub use hypotheses::{Edit, Hypotheses, best_hypothesis};
pub use plant::{Plant, Planted, plant};
pub use proofread::{Proofreader, Review};
pub use range_rule::RangeRule;
pub use ratio::LikelihoodRatio;
pub use test_set::{Baseline, TestSet};
pub use toml_file::TomlError;
pub use verdict::{Summary, Verdict};
pub use word_sets::{WordSet, WordSetKind, WordSets};
