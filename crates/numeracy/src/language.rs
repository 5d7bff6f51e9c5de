//! A language model of any kind.

use numeracy_lm::{ModelFile, Ngram};
use numeracy_model::{Backend, Grounded, NeuralModel};

use crate::Error;

pub(crate) enum Language {
    Grounded(Box<Grounded>),
    Ngram(Box<Ngram>),
    Thesis(Box<NeuralModel>),
}

/// Runs generic code on the model, which a trait object cannot: each kind has its own state.
macro_rules! with_model {
    ($language:expr, $model:ident => $body:expr) => {
        match $language {
            Language::Grounded($model) => $body,
            Language::Ngram($model) => $body,
            Language::Thesis($model) => $body,
        }
    };
}
pub(crate) use with_model;

impl Language {
    pub(crate) fn load(file: &ModelFile, backend: Backend) -> Result<Self, Error> {
        Ok(if file.version(Grounded::SECTION).is_some() {
            Self::Grounded(Grounded::load(file, backend)?.into())
        } else if file.version(NeuralModel::SECTION).is_some() {
            Self::Thesis(NeuralModel::load(file, backend)?.into())
        } else {
            Self::Ngram(Ngram::load(file)?.into())
        })
    }
}
