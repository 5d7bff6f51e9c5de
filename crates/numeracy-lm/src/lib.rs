//! The language-model trait, its evaluation, an n-gram model and the model file.

#[cfg(any(test, feature = "conformance"))]
pub mod conformance;

mod chunks;
mod evaluation;
mod file;
mod model;
mod ngram;

pub use chunks::tokenize_in_chunks;
pub use evaluation::{Evaluation, evaluate};
pub use file::{ModelFile, ModelFileError};
pub use model::{LanguageModel, Score};
pub use ngram::{Ngram, NgramError, NgramState};
