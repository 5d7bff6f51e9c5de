//! The language-model trait, its evaluation, an n-gram model and the model file.

#[cfg(any(test, feature = "conformance"))]
pub mod conformance;

mod chunks;
mod evaluation;
mod expectation;
mod file;
mod model;
mod ngram;
mod source;

pub use chunks::tokenize_in_chunks;
pub use evaluation::{Evaluation, evaluate};
pub use expectation::Expectation;
pub use file::{ModelFile, ModelFileError};
pub use model::{LanguageModel, Score};
pub use ngram::{Ngram, NgramError, NgramState};
pub use source::{Operation, Source};
