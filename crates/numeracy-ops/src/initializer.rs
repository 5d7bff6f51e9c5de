//! Seeded starting weights.

use burn::{
    module::Param,
    tensor::{Device, Tensor},
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::tensor;

/// Draws parameters from its own generator, so that a seed gives the same weights on every back
/// end and beside any other model. burn's generator is shared by the whole process.
#[derive(Debug)]
pub struct Initializer {
    rng: ChaCha8Rng,
    device: Device,
}

impl Initializer {
    /// An initializer of parameters on `device`.
    pub fn new(seed: u64, device: &Device) -> Self {
        Self {
            rng: ChaCha8Rng::seed_from_u64(seed),
            device: device.clone(),
        }
    }

    /// A parameter drawn uniformly from `-bound..=bound`.
    pub fn uniform<const D: usize>(&mut self, shape: [usize; D], bound: f32) -> Param<Tensor<D>> {
        let count: usize = shape.iter().product();
        let values = (0..count)
            .map(|_| self.rng.random_range(-bound..=bound))
            .collect();
        Param::from_tensor(tensor(values, shape, &self.device))
    }

    /// A parameter that starts at `values`.
    pub fn vector(&self, values: Vec<f32>) -> Param<Tensor<1>> {
        let shape = [values.len()];
        Param::from_tensor(tensor(values, shape, &self.device))
    }
}
