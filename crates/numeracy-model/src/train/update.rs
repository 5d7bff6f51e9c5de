//! One step of gradient descent.

use burn::{
    module::{Module, ModuleMapper, ModuleVisitor, Param},
    optim::GradientsParams,
    tensor::Tensor,
};
use numeracy_ops::{AdamStep, adam, to_vec};

use super::adadelta;
use crate::{Optimizer, TrainConfig};

/// What the optimizer remembers of one parameter.
#[derive(Clone, Debug)]
pub(super) struct Memory {
    pub(super) steps: u32,
    /// Running means, as flat as the parameter is long.
    pub(super) means: [Tensor<1>; 2],
}

/// The updated network and the value of `loss`, or `None` if it or its gradient is not finite.
///
/// `memories` follow the order of the parameters, and start empty. burn's own optimizers key
/// theirs by ids that differ in each process, which a checkpoint could not restore.
pub(super) fn step<N: Module>(
    network: N,
    memories: &mut Vec<Memory>,
    loss: Tensor<1>,
    training: &TrainConfig,
    rate: f64,
) -> Option<(N, f32)> {
    let gradients = GradientsParams::from_grads(loss.backward(), &network);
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
    let mut update = Update {
        gradients,
        memories,
        index: 0,
        training,
        rate,
        scale: (training.clip / norm).min(1.0),
    };
    Some((network.map(&mut update), loss))
}

struct SquaredNorms<'a> {
    gradients: &'a GradientsParams,
    values: Vec<Tensor<1>>,
}

impl ModuleVisitor for SquaredNorms<'_> {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        let gradient = self.gradients.get::<D>(param.id);
        self.values.extend(gradient.map(numeracy_ops::squared_norm));
    }
}

struct Update<'a> {
    gradients: GradientsParams,
    memories: &'a mut Vec<Memory>,
    index: usize,
    training: &'a TrainConfig,
    rate: f64,
    scale: f32,
}

impl Update<'_> {
    fn apply(&mut self, weights: Tensor<1>, gradient: Option<Tensor<1>>) -> Tensor<1> {
        if self.index == self.memories.len() {
            let means = [(); 2].map(|()| weights.zeros_like());
            self.memories.push(Memory { steps: 0, means });
        }
        let memory = &mut self.memories[self.index];
        self.index += 1;
        let Some(gradient) = gradient else {
            return weights;
        };
        memory.steps += 1;
        let (decay, [a, b]) = (self.training.weight_decay, memory.means.clone());
        let [weights, a, b] = match self.training.optimizer {
            Optimizer::Adam => {
                let step = AdamStep::new(memory.steps, self.rate, decay, self.scale);
                adam(step, gradient, [weights, a, b])
            }
            Optimizer::AdaDelta => {
                let weights = weights * (1.0 - self.rate * decay);
                adadelta::step(self.rate, gradient * self.scale, [weights, a, b])
            }
        };
        memory.means = [a, b];
        weights
    }
}

impl ModuleMapper for Update<'_> {
    fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
        let (id, weights, mapper) = param.consume();
        let shape = weights.dims();
        let flat = |tensor: Tensor<D>| tensor.reshape([shape.iter().product::<usize>()]);
        let gradient = self.gradients.remove::<D>(id).map(flat);
        let weights = self.apply(flat(weights.inner()), gradient).reshape(shape);
        Param::from_mapped_value(id, Tensor::from_inner(weights).require_grad(), mapper)
    }
}
