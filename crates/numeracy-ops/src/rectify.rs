//! The rectified linear unit.

use burn::tensor::{Tensor, activation::relu};
use numeracy_kernels as kernels;

use crate::fused::{self, Kernel, Operand};

/// Each value, or zero if it is negative.
pub fn rectify(values: Tensor<2>) -> Tensor<2> {
    match Operand::of(&values) {
        Some(operand) => fused::run(Rectify, [operand], values.dims()),
        None => relu(values),
    }
}

#[derive(Debug)]
struct Rectify;

impl Kernel<1> for Rectify {
    fn forward(&self, [values]: [&[f32]; 1]) -> Vec<f32> {
        kernels::rectify(values)
    }

    fn backward(&self, [values]: [&[f32]; 1], d_output: &[f32]) -> [Vec<f32>; 1] {
        [kernels::rectify_gradient(values, d_output)]
    }
}
