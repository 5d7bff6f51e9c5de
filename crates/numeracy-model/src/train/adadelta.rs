//! AdaDelta (Zeiler 2012, Algorithm 1), which burn lacks.

use burn::{
    optim::{LearningRate, Optimizer, RecordState},
    tensor::{Device, Tensor},
};

/// The paper's own values.
const DECAY: f32 = 0.95;
const EPSILON: f32 = 1e-6;

#[derive(Clone)]
pub(super) struct AdaDelta;

/// Running means of squares.
#[derive(Clone, RecordState)]
pub(super) struct Squares<const D: usize> {
    gradients: Tensor<D>,
    updates: Tensor<D>,
}

impl Optimizer for AdaDelta {
    type State<const D: usize> = Squares<D>;

    fn step<const D: usize>(
        &self,
        rate: LearningRate,
        weights: Tensor<D>,
        gradient: Tensor<D>,
        squares: Option<Squares<D>>,
    ) -> (Tensor<D>, Option<Squares<D>>) {
        let old = squares.unwrap_or_else(|| Squares {
            gradients: gradient.zeros_like(),
            updates: gradient.zeros_like(),
        });
        let gradients = old.gradients * DECAY + gradient.clone().square() * (1.0 - DECAY);
        let update =
            gradient * ((old.updates.clone() + EPSILON) / (gradients.clone() + EPSILON)).sqrt();
        let updates = old.updates * DECAY + update.clone().square() * (1.0 - DECAY);
        (
            weights - update * rate,
            Some(Squares { gradients, updates }),
        )
    }

    fn to_device<const D: usize>(squares: Squares<D>, device: &Device) -> Squares<D> {
        Squares {
            gradients: squares.gradients.to_device(device),
            updates: squares.updates.to_device(device),
        }
    }
}

#[cfg(test)]
mod tests {
    use numeracy_ops::{Backend, tensor, to_vec};

    use super::*;

    /// The expected weights come from `torch.optim.Adadelta(lr=1, rho=0.95, eps=1e-6)`.
    #[test]
    fn agrees_with_pytorch() {
        let device = Backend::NdArray.device().unwrap();
        let (mut weights, mut squares) = (tensor(vec![1.0, -2.0], [2], &device), None);
        for gradient in [[0.5, 0.001], [-3.0, 0.002], [0.25, 0.0]] {
            (weights, squares) =
                AdaDelta.step(1.0, weights, tensor(gradient.into(), [2], &device), squares);
        }
        approx::assert_abs_diff_eq!(to_vec(weights)[..], [1.001028, -2.002809], epsilon = 1e-6);
    }
}
