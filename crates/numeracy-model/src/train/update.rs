//! One step of gradient descent.

use burn::{
    module::{Module, ModuleVisitor, Param},
    optim::{AdamConfig, GradientsParams, ModuleOptimizer},
    tensor::Tensor,
};
use numeracy_ops::to_vec;

use super::adadelta::AdaDelta;
use crate::{Optimizer, TrainConfig, network::Network};

pub(super) struct Updater {
    optimizer: ModuleOptimizer,
    clip: f32,
}

impl Updater {
    pub(super) fn new(training: &TrainConfig) -> Self {
        let optimizer = match training.optimizer {
            Optimizer::Adam => AdamConfig::new().with_epsilon(1e-8).init(),
            Optimizer::AdaDelta => AdaDelta.into(),
        };
        Self {
            optimizer,
            clip: training.clip,
        }
    }

    /// The updated network and the value of `loss`, or `None` if it or its gradient is not finite.
    pub(super) fn step(
        &mut self,
        network: Network,
        loss: Tensor<1>,
        rate: f64,
    ) -> Option<(Network, f32)> {
        let mut gradients = GradientsParams::from_grads(loss.backward(), &network);
        // burn clips each parameter on its own, which changes the gradient's direction.
        let mut squares = SquaredNorms {
            gradients: &gradients,
            values: vec![loss.inner()],
        };
        network.visit(&mut squares);
        // One read for all of them, since each read makes a GPU wait.
        let values = to_vec(Tensor::cat(squares.values, 0));
        let (loss, norm) = (values[0], values[1..].iter().sum::<f32>().sqrt());
        if !(loss.is_finite() && norm.is_finite()) {
            return None;
        }
        if norm > self.clip {
            network.visit(&mut Scale {
                gradients: &mut gradients,
                factor: self.clip / norm,
            });
        }
        Some((self.optimizer.step(rate, network, gradients), loss))
    }
}

struct SquaredNorms<'a> {
    gradients: &'a GradientsParams,
    values: Vec<Tensor<1>>,
}

impl ModuleVisitor for SquaredNorms<'_> {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        self.values.extend(
            self.gradients
                .get::<D>(param.id)
                .map(|gradient| gradient.square().sum()),
        );
    }
}

struct Scale<'a> {
    gradients: &'a mut GradientsParams,
    factor: f32,
}

impl ModuleVisitor for Scale<'_> {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        if let Some(gradient) = self.gradients.remove::<D>(param.id) {
            self.gradients.register(param.id, gradient * self.factor);
        }
    }
}
