//! Seeded dropout.

use burn::tensor::Tensor;

use crate::{
    fused::{self, Kernel, Operand},
    tensor,
};

/// Zeroes each value with probability `rate`, and scales up the rest to keep the mean. A seed
/// gives the same mask on every back end.
pub fn dropout(values: Tensor<2>, rate: f32, seed: u64) -> Tensor<2> {
    match Operand::of(&values) {
        _ if rate == 0.0 => values,
        Some(operand) => fused::run(Dropout { rate, seed }, [operand], values.dims()),
        None => twin(values, rate, seed),
    }
}

pub(crate) fn twin(values: Tensor<2>, rate: f32, seed: u64) -> Tensor<2> {
    let [rows, width] = values.dims();
    let mask = numeracy_kernels::dropout(&vec![1.0; rows * width], rate, seed);
    tensor(mask, [rows, width], &values.device()) * values
}

#[derive(Debug)]
struct Dropout {
    rate: f32,
    seed: u64,
}

impl Kernel<1> for Dropout {
    fn forward(&self, [values]: [&[f32]; 1]) -> Vec<f32> {
        numeracy_kernels::dropout(values, self.rate, self.seed)
    }

    fn backward(&self, _: [&[f32]; 1], d_output: &[f32]) -> [Vec<f32>; 1] {
        [self.forward([d_output])]
    }
}
