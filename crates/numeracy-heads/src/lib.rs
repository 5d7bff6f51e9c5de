//! Numeral input embeddings and output heads for any burn encoder.
//!
//! A [`Head`] maps hidden states to the log-probabilities of words and numerals, by one of the
//! seven strategies in chapter 6 of Spithourakis (2019), *Numeracy of Language Models*. An
//! [`Embedding`] maps words and numerals to vectors. A [`GroundedHead`] goes beyond the thesis: it
//! also copies and rounds values that you give it.
//!
//! ```
//! use numeracy_heads::{Backend, HeadConfig, HeadKind, Symbols, TokenBatch, burn::tensor::Tensor};
//!
//! let device = Backend::NdArray.device()?.autodiff();
//! let symbols = Symbols::new(100, vec!["60".parse()?]);
//! let training = ["55".parse()?, "60".parse()?, "60".parse()?, "72.5".parse()?];
//! let head = HeadConfig::new(HeadKind::Combination, 16, symbols, &training).init(0, &device);
//!
//! let mut targets = TokenBatch::new();
//! targets.push_word(7);
//! targets.push_numeral("61.5".parse()?);
//!
//! let hidden = Tensor::zeros([2, 16], &device); // From your own encoder.
//! let loss = -head.log_probs(hidden, &targets).mean();
//! let gradients = loss.backward();
//! assert!(loss.into_scalar::<f32>() > 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod characters;
mod combination;
mod config;
mod digits;
mod drawing;
mod embedding;
mod gaussians;
mod grounded;
mod head;
mod inspect;
mod linear;
mod mog;
#[cfg(test)]
mod normalisation_tests;
mod numerals;
mod softmax;
mod speller;
mod symbols;

pub use batch::TokenBatch;
pub use config::{HeadConfig, HeadKind};
pub use embedding::{Embedding, InputKind, Magnitude};
pub use grounded::{GroundedHead, GroundedHeadConfig, Mixture, Sources};
pub use head::Head;
pub use numeracy_ops::{Backend, BackendError, burn};
pub use numeracy_text::Numeral;
pub use symbols::Symbols;

/// Stands for the log of zero. An infinity would turn gradients into NaN.
const LOG_ZERO: f32 = -1e30;
