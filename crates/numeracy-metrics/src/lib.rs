//! Metrics for language models, numbers and classifiers, over plain numbers.
//!
//! Equation and table numbers are those of Spithourakis (2019), *Numeracy of Language Models*.
//! Rates are fractions, logs are natural, and a metric of no data is `None`.
//!
//! | task | start from |
//! |---|---|
//! | language modelling | [`Perplexity`] |
//! | number prediction, regression | [`RegressionErrors`] |
//! | classification | [`ConfusionMatrix`] |
//! | word prediction | [`Rankings`] |
//! | word completion | [`Keystrokes`] |
//! | error detection | [`Detection`] |
//! | error correction | [`Retrieval`], [`Rankings`] |
//! | comparing two systems | [`Bootstrap`] |

mod bootstrap;
mod classification;
mod completion;
mod detection;
mod perplexity;
mod ranking;
mod regression;
mod retrieval;
mod statistics;

pub use bootstrap::{Bootstrap, Interval};
pub use classification::{Average, ConfusionMatrix};
pub use completion::Keystrokes;
pub use detection::Detection;
pub use perplexity::{Perplexity, adjusted_log_prob};
pub use ranking::{Rankings, position_by_score};
pub use regression::RegressionErrors;
pub use retrieval::{Retrieval, f_score};
pub use statistics::{mean, median, percentile, standard_deviation};
