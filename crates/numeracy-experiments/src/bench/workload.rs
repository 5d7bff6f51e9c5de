//! The work that both sides of the race do.

use anyhow::{Result, ensure};
use numeracy_data::{Document, Vocabulary};
use numeracy_datasets::Corpus;
use numeracy_model::{
    Backend, HeadKind, InputKind, ModelConfig, NeuralModel, TrainConfig, TrainingData,
};

use crate::study::TOKENIZER;

const VOCABULARY: usize = 1000;
const BATCH: usize = 64;
/// Tokens in each sequence, the end included. They are all alike, so PyTorch pads nothing.
const LENGTH: usize = 200;

pub(super) struct Workload {
    pub(super) vocabulary: Vocabulary,
    pub(super) documents: Vec<Document>,
    pub(super) training: TrainConfig,
    model: ModelConfig,
}

impl Workload {
    pub(super) fn new(corpus: &Corpus, batches: usize) -> Result<Self> {
        let train = &corpus.folds.train;
        let tokens = train.iter().flat_map(|document| {
            TOKENIZER
                .spans(&document.text)
                .map(|token| &document.text[token.span])
        });
        let needed = batches * BATCH * (LENGTH - 1);
        let tokens: Vec<&str> = tokens.take(needed).collect();
        ensure!(
            tokens.len() == needed,
            "{} is too small: the benchmark needs {needed} training tokens",
            corpus.name
        );

        let mut model = ModelConfig::new(HeadKind::Softmax);
        model.input = InputKind::Token;
        let mut training = TrainConfig::default();
        // The first epoch warms up, and the second is timed.
        (training.epochs, training.batch_size) = (2, BATCH);
        Ok(Self {
            vocabulary: Vocabulary::fit(train, &TOKENIZER, VOCABULARY),
            documents: tokens
                .chunks(LENGTH - 1)
                .map(|tokens| Document::new(tokens.join(" ")))
                .collect(),
            training,
            model,
        })
    }

    pub(super) fn describe(&self) -> String {
        let (width, steps) = (self.model.width, self.documents.len() / BATCH);
        format!(
            "V = {VOCABULARY}, width {width}, token input, dropout, clipping and Adam; {steps} batches of {BATCH} x {LENGTH} after as many to warm up."
        )
    }

    /// A trained model, and the seconds that its last epoch took.
    pub(super) fn train(&self) -> Result<(NeuralModel, f64)> {
        let data = TrainingData::new(
            TOKENIZER,
            &self.vocabulary,
            &self.documents,
            &self.documents[..1],
        );
        // From one of the pool's threads, as in an experiment, so that no third thread competes.
        let (model, epochs) = rayon::scope(|_| {
            numeracy_model::train(&self.model, &self.training, data, Backend::NdArray, |_| {})
        })?;
        Ok((model, epochs[1].seconds))
    }

    pub(super) fn tokens_per_second(&self) -> Result<f64> {
        Ok((self.documents.len() * LENGTH) as f64 / self.train()?.1)
    }
}
