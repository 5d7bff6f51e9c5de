//! Device choice, and fused CPU kernels as burn operations.
//!
//! Each operation runs a kernel of `numeracy-kernels` when its tensors are `f32` on the ndarray
//! back end. Anywhere else it runs its twin, written in ordinary tensor operations. Both are
//! differentiable, and both panic on shapes or indices that do not fit, as burn's own do.

mod adam;
mod bags;
mod device;
mod dropout;
mod fused;
mod host;
mod initializer;
mod lstm;
mod rectify;
mod rows;
mod softmax;
#[cfg(test)]
mod twin_tests;

pub use adam::{adam, squared_norm};
pub use bags::sum_rows;
pub use burn;
pub use device::{Backend, BackendError};
pub use dropout::dropout;
pub use host::{tensor, to_vec};
pub use initializer::Initializer;
pub use lstm::Lstm;
pub use numeracy_kernels::{AdamStep, Bags, instruction_set};
pub use rectify::rectify;
pub use rows::{gather_rows, log_sum_exp, scatter_add_rows, stack_rows};
pub use softmax::log_softmax_at;
