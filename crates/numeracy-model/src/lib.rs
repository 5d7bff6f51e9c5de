//! A recurrent language model with a numeral head, and its training.
//!
//! Every neural model of the thesis is one [`ModelConfig`]: an input embedding, one LSTM layer, a
//! head, and optionally the record. [`Grounded`] goes beyond them. One loop trains them all.
//!
//! ```
//! use numeracy_data::{Document, Vocabulary};
//! use numeracy_model::{Backend, HeadKind, ModelConfig, TrainConfig, TrainingData, train};
//! use numeracy_text::Tokenizer;
//!
//! let documents = ["EF is 61%.", "EF is 58.5%."].map(Document::new);
//! let vocabulary = Vocabulary::fit(&documents, &Tokenizer::Thesis, 1000);
//! let data = TrainingData::new(Tokenizer::Thesis, &vocabulary, &documents, &documents);
//!
//! let config = ModelConfig::new(HeadKind::DigitRnn);
//! let (model, epochs) = train(&config, &TrainConfig::default(), data, Backend::NdArray, |_| {})?;
//! assert!(epochs.last().unwrap().dev_loss < epochs[0].dev_loss);
//! assert!(numeracy_lm::evaluate(&model, &documents).numerals.app().unwrap() > 1.0);
//! # Ok::<(), numeracy_model::Error>(())
//! ```

mod config;
mod encoded;
mod error;
mod grounded;
mod inspect;
#[cfg(test)]
mod invariant_tests;
mod lexicon;
mod model;
mod network;
mod store;
mod train;
mod vectors;
mod weights;

pub use config::{ModelConfig, Optimizer, Schedule, TrainConfig};
pub use error::Error;
pub use grounded::{Grounded, GroundedConfig, GroundedState, Ingredient};
pub use model::{NeuralModel, State};
pub use numeracy_heads::{Backend, BackendError, HeadKind, InputKind, Magnitude};
pub use train::{Epoch, Progress, TrainingData, train};
