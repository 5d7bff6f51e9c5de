//! Pattern labels, and log-linear and elastic-net models over words and records.
//!
//! Section and table numbers are those of Spithourakis (2019), *Numeracy of Language Models*.
//! A [`Labeller`] finds the graded word of each text, and [`Features`] turn texts and records into
//! a [`Matrix`]. From that, a [`LogLinear`] predicts the word and an [`ElasticNet`] a number.
//! Nothing is random, and everything runs on the caller's thread.
//!
//! ```
//! use numeracy_linear::{ElasticNetParams, Example, Features, Input, LogLinearParams};
//! use numeracy_text::Tokenizer;
//!
//! let texts = ["a small heart", "a large heart"].repeat(3);
//! let tokens: Vec<Vec<_>> = texts.iter().map(|t| Tokenizer::Thesis.tokens(t).collect()).collect();
//! let record = Default::default();
//! let examples: Vec<_> = tokens.iter().map(|tokens| Example::new(tokens, &record, "")).collect();
//! let x = Features::fit(&[Input::TEXT], &examples).matrix(&examples);
//!
//! let labels = ["no", "severe"].repeat(3);
//! let classifier = LogLinearParams::new(0.01)?.fit(&x, &labels, None)?;
//! assert_eq!(classifier.predict(&x)?, labels);
//!
//! let volumes = [120.0, 340.0].repeat(3);
//! let regressor = ElasticNetParams::new(0.001, 0.5)?.fit(&x, &volumes, None)?;
//! assert_eq!(regressor.predict(&x)?[1].round(), 340.0);
//! # Ok::<(), numeracy_linear::Error>(())
//! ```

mod descent;
mod elastic_net;
mod error;
mod features;
mod labels;
mod lbfgs;
mod log_linear;
mod mask;
mod matrix;
mod ngrams;
mod pattern;

pub use elastic_net::{ElasticNet, ElasticNetParams};
pub use error::Error;
pub use features::{Example, Features, Input};
pub use labels::{LabelRules, Labeller, Match};
pub use log_linear::{LogLinear, LogLinearParams};
pub use mask::mask_numbers;
pub use matrix::Matrix;
