//! The layers: embedding, LSTM and head.

use burn::{
    module::Module,
    tensor::{Device, Tensor},
};
use numeracy_heads::{Embedding, Head, HeadConfig};
use numeracy_ops::{Initializer, Lstm, dropout, gather_rows};
use rand::{Rng, RngExt};

use crate::{ModelConfig, encoded::Batch, lexicon::Lexicon};

#[derive(Module, Debug)]
pub(crate) struct Network {
    pub(crate) embedding: Embedding,
    pub(crate) lstm: Lstm,
    pub(crate) head: Head,
}

/// The dropout of one step: its rate, and the seeds of the masks before and after the LSTM.
#[derive(Clone, Copy, Default)]
pub(crate) struct Dropout {
    pub(crate) rate: f32,
    pub(crate) seeds: [u64; 2],
}

impl Network {
    pub(crate) fn new(
        config: &ModelConfig,
        head: &HeadConfig,
        lexicon: &Lexicon,
        rng: &mut impl Rng,
        device: &Device,
    ) -> Self {
        let embedding = Embedding::new(
            config.input,
            config.width,
            lexicon.input_symbols(),
            rng.random(),
            device,
        );
        let embedding = embedding.with_magnitude(config.magnitude);
        let lstm = Lstm::new(
            embedding.output_width(),
            config.width,
            &mut Initializer::new(rng.random(), device),
        );
        Self {
            embedding,
            lstm,
            head: head.init(rng.random(), device),
        }
    }

    /// The log-probability of each target of a batch that has at least one.
    pub(crate) fn log_probs(&self, batch: &Batch, Dropout { rate, seeds }: Dropout) -> Tensor<1> {
        let inputs = dropout(self.embedding.forward(&batch.inputs), rate, seeds[0]);
        let mut hidden = self.lstm.forward(inputs, &batch.lengths, None);
        if batch.target_rows.len() < batch.inputs.len() {
            hidden = gather_rows(hidden, &batch.target_rows);
        }
        self.head
            .log_probs(dropout(hidden, rate, seeds[1]), &batch.targets)
    }
}
