//! The training loop.

mod adadelta;
mod update;

use std::time::Instant;

use burn::module::Module;
use numeracy_data::{Document, Vocabulary};
use numeracy_heads::{Backend, HeadConfig};
use numeracy_text::Tokenizer;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use self::update::Updater;
use crate::{
    Error, ModelConfig, NeuralModel, TrainConfig,
    encoded::Encoded,
    lexicon::Lexicon,
    network::{Dropout, Network},
    vectors,
};

/// What a model learns from.
#[derive(Clone, Copy, Debug)]
pub struct TrainingData<'a> {
    tokenizer: Tokenizer,
    vocabulary: &'a Vocabulary,
    train: &'a [Document],
    dev: &'a [Document],
}

impl<'a> TrainingData<'a> {
    /// `train` fits the weights, and `dev` decides when to stop.
    pub fn new(
        tokenizer: Tokenizer,
        vocabulary: &'a Vocabulary,
        train: &'a [Document],
        dev: &'a [Document],
    ) -> Self {
        Self {
            tokenizer,
            vocabulary,
            train,
            dev,
        }
    }
}

/// One pass over the training fold. Losses are in nats a token.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Epoch {
    /// The mean loss during the pass, with dropout.
    pub train_loss: f64,
    /// The loss on whole dev documents after it.
    pub dev_loss: f64,
    /// The time that the pass took, without the dev documents.
    pub seconds: f64,
}

/// How far training has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The steps taken.
    pub step: usize,
    /// The steps in all, unless training stops early.
    pub steps: usize,
    /// The epochs finished.
    pub epochs: &'a [Epoch],
}

/// Trains a model, and gives the weights of the epoch with the best dev loss, and every epoch's
/// record. `report` is called after each step and each epoch.
///
/// # Errors
///
/// If a setting is out of range, a fold is empty, the back end or the pretrained vectors cannot be
/// used, or the loss stops being finite.
pub fn train(
    config: &ModelConfig,
    training: &TrainConfig,
    data: TrainingData,
    backend: Backend,
    mut report: impl FnMut(Progress),
) -> Result<(NeuralModel, Vec<Epoch>), Error> {
    let mut rng = ChaCha8Rng::seed_from_u64(training.seed);
    let (mut model, encoded) = prepare(config, training, data, backend, &mut rng)?;
    let mut network = model.network.clone().train();
    let mut best = (f64::INFINITY, 0, model.network.clone());
    let mut updater = Updater::new(training);

    let steps_per_epoch = encoded.window_count().div_ceil(training.batch_size);
    let steps = steps_per_epoch * training.epochs;
    // Dividing by each batch's own size would weigh the tokens of short documents more.
    let tokens_per_step = encoded.target_count() as f64 / steps_per_epoch as f64;
    let mut epochs = Vec::new();
    for epoch in 1..=training.epochs {
        let (started, mut total_loss) = (Instant::now(), 0.0);
        for (index, windows) in encoded
            .shuffled_batches(training.batch_size, &mut rng)
            .into_iter()
            .enumerate()
        {
            let step = epochs.len() * steps_per_epoch + index;
            let dropout = Dropout {
                rate: training.dropout,
                seeds: rng.random(),
            };
            let loss = network.log_probs(&encoded.batch(windows), dropout).sum() / -tokens_per_step;
            let rate = training.learning_rate
                * training.schedule.factor((step as f64 + 0.5) / steps as f64);
            let (updated, loss) = updater.step(network, loss, rate).ok_or(Error::Diverged {
                epoch,
                step: index + 1,
            })?;
            network = updated;
            total_loss += f64::from(loss);
            report(Progress {
                step: step + 1,
                steps,
                epochs: &epochs,
            });
        }
        let seconds = started.elapsed().as_secs_f64();

        model.network = network.valid();
        let dev_loss = dev_loss(&model, data.dev);
        if !dev_loss.is_finite() {
            return Err(Error::Diverged {
                epoch,
                step: steps_per_epoch,
            });
        }
        epochs.push(Epoch {
            train_loss: total_loss / steps_per_epoch as f64,
            dev_loss,
            seconds,
        });
        report(Progress {
            step: epoch * steps_per_epoch,
            steps,
            epochs: &epochs,
        });
        if dev_loss <= best.0 {
            best = (dev_loss, epoch, model.network.clone());
        } else if epoch - best.1 >= training.patience {
            break;
        }
    }
    model.network = best.2;
    Ok((model, epochs))
}

/// The untrained model, and the training fold as it reads it.
pub(crate) fn prepare(
    config: &ModelConfig,
    training: &TrainConfig,
    data: TrainingData,
    backend: Backend,
    rng: &mut ChaCha8Rng,
) -> Result<(NeuralModel, Encoded), Error> {
    config.validate()?;
    training.validate()?;
    if data.train.is_empty() || data.dev.is_empty() {
        return Err(Error::NoDocuments);
    }
    let device = backend.device()?;
    let TrainingData {
        tokenizer,
        vocabulary,
        train,
        ..
    } = data;
    let fields = config.record.then(|| Lexicon::fields_of(train));
    let lexicon = Lexicon {
        tokenizer,
        vocabulary: vocabulary.clone(),
        fields,
    };
    let encoded = Encoded::new(
        &lexicon,
        train.iter().map(|document| document.tokenize(&tokenizer)),
        training.window,
    );
    let head_config = HeadConfig::new(
        config.head,
        config.width,
        lexicon.output_symbols(),
        encoded.target_numerals(),
    );

    let mut network = Network::new(config, &head_config, &lexicon, rng, &device);
    if let Some(path) = &training.vectors {
        let mut vectors = vectors::read(path, &tokenizer, vocabulary, config.width)?;
        network.head = network.head.starting_from(&vectors);
        let words = vocabulary.word_count();
        vectors.splice(words..words, vec![None; lexicon.input_only_words()]);
        network.embedding = network.embedding.starting_from(&vectors);
    }
    Ok((
        NeuralModel {
            config: config.clone(),
            head_config,
            lexicon,
            network,
            device,
        },
        encoded,
    ))
}

/// `MoG` gives a numeral far beyond its components a loss so large that rounding in that one term
/// would choose the best epoch. So no token counts for more than this.
const MAX_DEV_LOSS: f32 = 1000.0;

fn dev_loss(model: &NeuralModel, dev: &[Document]) -> f64 {
    let scores = numeracy_lm::evaluate(model, dev).scores.concat();
    // `clamp` keeps a NaN.
    let losses = scores
        .iter()
        .map(|score| f64::from((-score.log_prob).clamp(f32::MIN, MAX_DEV_LOSS)));
    losses.sum::<f64>() / scores.len() as f64
}
