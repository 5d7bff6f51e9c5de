//! A model's sections of the model file.

use burn::store::{ModuleSnapshot, SafetensorsStore};
use numeracy_heads::{Backend, HeadConfig};
use numeracy_lm::ModelFile;
use rand::{SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use crate::{Error, ModelConfig, NeuralModel, lexicon::Lexicon, network::Network};

const ARCHITECTURE: &str = "network.json";
/// Tensors are named after the fields of [`Network`]: renaming one changes the format.
const WEIGHTS: &str = "weights.safetensors";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Architecture {
    model: ModelConfig,
    head: HeadConfig,
    fields: Option<Vec<String>>,
}

impl NeuralModel {
    /// Adds the vocabulary, the architecture and the weights to `file`.
    pub fn save(&self, file: &mut ModelFile) {
        let Lexicon {
            tokenizer,
            vocabulary,
            fields,
        } = &self.lexicon;
        file.insert_vocabulary(tokenizer, vocabulary);
        let architecture = Architecture {
            model: self.config.clone(),
            head: self.head_config.clone(),
            fields: fields.clone(),
        };
        file.insert_json(ARCHITECTURE, VERSION, &architecture);
        // Metadata would be written in a random order, and equal models should be equal files.
        let mut store = SafetensorsStore::from_bytes(None).clear_metadata();
        let bytes = self
            .network
            .save_into(&mut store)
            .and_then(|()| store.get_bytes());
        file.insert(
            WEIGHTS,
            VERSION,
            bytes.expect("f32 tensors can be written to memory"),
        );
    }

    /// Opens a saved model on any back end, whichever it was trained on.
    ///
    /// # Errors
    ///
    /// If a section is missing, newer or inconsistent, or the back end is not available.
    pub fn load(file: &ModelFile, backend: Backend) -> Result<Self, Error> {
        let (tokenizer, vocabulary) = file.vocabulary()?;
        let Architecture {
            model: config,
            head: head_config,
            fields,
        } = file.json(ARCHITECTURE, VERSION)?;
        let lexicon = Lexicon {
            tokenizer,
            vocabulary,
            fields,
        };
        config
            .validate()
            .map_err(|cause| file.invalid(ARCHITECTURE, cause))?;
        if (
            head_config.kind(),
            head_config.width(),
            head_config.symbols(),
        ) != (config.head, config.width, &lexicon.output_symbols())
        {
            return Err(file
                .invalid(ARCHITECTURE, "the head does not fit the model")
                .into());
        }
        let weights = file.section(WEIGHTS, VERSION)?;
        if weights.len() / size_of::<f32>() < lexicon.vocabulary.size() * config.width {
            return Err(file
                .invalid(WEIGHTS, "it is too small for the model")
                .into());
        }

        let device = backend.device()?;
        let mut network = Network::new(
            &config,
            &head_config,
            &lexicon,
            &mut ChaCha8Rng::seed_from_u64(0),
            &device,
        );
        let mut store = SafetensorsStore::from_bytes(Some(weights.into()));
        network
            .load_from(&mut store)
            .map_err(|cause| file.invalid(WEIGHTS, cause))?;
        Ok(Self {
            config,
            head_config,
            lexicon,
            network,
            device,
        })
    }
}
