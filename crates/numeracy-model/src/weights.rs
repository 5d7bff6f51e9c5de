//! A network's weights as a section of safetensors.
//!
//! Tensors are named after the fields of the modules, so renaming a field changes the format.

use burn::{
    module::Module,
    store::{ModuleSnapshot, SafetensorsStore},
};
use numeracy_lm::{ModelFile, ModelFileError};

pub(crate) const WEIGHTS: &str = "weights.safetensors";
const VERSION: u32 = 1;

pub(crate) fn save(network: &impl Module, file: &mut ModelFile, section: &str) {
    // Metadata would be written in a random order, and equal models should be equal files.
    let mut store = SafetensorsStore::from_bytes(None).clear_metadata();
    let bytes = network
        .save_into(&mut store)
        .and_then(|()| store.get_bytes());
    file.insert(
        section,
        VERSION,
        bytes.expect("f32 tensors can be written to memory"),
    );
}

/// `network`, with the section's weights in place of its own.
pub(crate) fn load<N: Module>(
    mut network: N,
    file: &ModelFile,
    section: &str,
) -> Result<N, ModelFileError> {
    let mut store = SafetensorsStore::from_bytes(Some(file.section(section, VERSION)?.into()));
    network
        .load_from(&mut store)
        .map_err(|cause| file.invalid(section, cause))?;
    Ok(network)
}

/// Refuses a file whose settings would have a far larger network built than it has weights for.
pub(crate) fn require_at_least(count: usize, file: &ModelFile) -> Result<(), ModelFileError> {
    if file.section(WEIGHTS, VERSION)?.len() / size_of::<f32>() < count {
        return Err(file.invalid(WEIGHTS, "it is too small for the model"));
    }
    Ok(())
}
