//! The softmax of a few rows, and its gradients, while their logits are in cache.

use pulp::Simd;

use super::Softmax;
use crate::{
    buffer::{Buffer, row, row_mut},
    gemm::{Left, Write, gemm},
    simd::exp,
};

/// Rows scored together. Vector lanes run along them, so the weights need no packing and the
/// softmax no sums across lanes.
pub(super) const TILE: usize = 48;
/// Classes whose logits for one tile fit in the L1 cache.
const PANEL: usize = 64;

/// The length of a class's gradient: its weights, its bias, and padding to whole vectors.
pub(super) fn padded_width<S: Simd>(width: usize) -> usize {
    (width + 1).next_multiple_of(S::F32_LANES)
}

/// Scratch space for up to [`TILE`] rows, which lie in columns here.
pub(super) struct Tile<'a, S> {
    simd: S,
    layer: &'a Softmax<'a>,
    /// The number of rows, rounded up to whole vectors.
    columns: usize,
    /// `[width, columns]`: the hidden states, and later their gradients.
    transposed: Buffer,
    /// `[classes, columns]`: the logits, and later the unnormalised probabilities.
    masses: Buffer,
    totals: [f32; TILE],
    /// `[rows, padded width]`: hidden states and a 1 for the bias, scaled.
    scaled: Buffer,
}

impl<'a, S: Simd> Tile<'a, S> {
    pub(super) fn new(simd: S, layer: &'a Softmax<'a>, rows: usize) -> Self {
        let columns = rows.min(TILE).next_multiple_of(S::F32_LANES);
        Self {
            simd,
            layer,
            columns,
            transposed: Buffer::zeros(layer.width * columns),
            masses: Buffer::zeros(layer.bias.len() * columns),
            totals: [0.0; TILE],
            scaled: Buffer::zeros(columns * padded_width::<S>(layer.width)),
        }
    }

    #[inline(always)]
    pub(super) fn score(&mut self, hidden: &[f32], targets: &[u32], log_probs: &mut [f32]) {
        let (
            simd,
            columns,
            Softmax {
                weight,
                bias,
                width,
            },
        ) = (self.simd, self.columns, *self.layer);
        let (transposed, masses) = (&mut *self.transposed, &mut *self.masses);
        for (column, state) in hidden.chunks_exact(width).enumerate() {
            for (unit, &value) in state.iter().enumerate() {
                transposed[unit * columns + column] = value;
            }
        }

        let mut maxima = [f32::MIN; TILE];
        let panels = weight.chunks(PANEL * width).zip(bias.chunks(PANEL));
        for ((weight, bias), logits) in panels.zip(masses.chunks_mut(PANEL * columns)) {
            gemm(
                simd,
                [bias.len(), width, columns],
                Left::rows(weight, width),
                transposed,
                logits,
                Write::Replace,
            );
            for (logits, &bias) in logits.chunks_exact_mut(columns).zip(bias) {
                for (logit, maximum) in vectors::<S>(logits)
                    .iter_mut()
                    .zip(vectors::<S>(&mut maxima))
                {
                    *logit = simd.add_f32s(*logit, simd.splat_f32s(bias));
                    *maximum = simd.max_f32s(*maximum, *logit);
                }
            }
        }
        for (column, (&target, log_prob)) in targets.iter().zip(&mut *log_probs).enumerate() {
            *log_prob = masses[target as usize * columns + column] - maxima[column];
        }

        self.totals = [0.0; TILE];
        let maxima: &[S::f32s] = vectors::<S>(&mut maxima);
        for logits in masses.chunks_exact_mut(columns) {
            let lanes = vectors::<S>(logits)
                .iter_mut()
                .zip(vectors::<S>(&mut self.totals));
            for ((logit, total), &maximum) in lanes.zip(maxima) {
                *logit = exp(simd, simd.sub_f32s(*logit, maximum));
                *total = simd.add_f32s(*total, *logit);
            }
        }
        for (log_prob, total) in log_probs.iter_mut().zip(self.totals) {
            *log_prob -= total.ln();
        }
    }

    /// Follows [`Tile::score`]. The logits' gradient is `scale * (one_hot - mass / total)`; the
    /// factor `-scale / total` goes on the narrow operands, which saves a pass over the masses.
    #[inline(always)]
    pub(super) fn differentiate(
        &mut self,
        hidden: &[f32],
        targets: &[u32],
        scales: &[f32],
        d_hidden: &mut [f32],
        d_layer: &mut [f32],
    ) {
        let (simd, columns, Softmax { weight, width, .. }) = (self.simd, self.columns, *self.layer);
        let padded = padded_width::<S>(width);
        let mut factors = [0.0; TILE];
        for (column, &target) in targets.iter().enumerate() {
            self.masses[target as usize * columns + column] -= self.totals[column];
            factors[column] = -scales[column] / self.totals[column];
            let scaled = row_mut(&mut self.scaled, column, padded);
            for (scaled, value) in scaled.iter_mut().zip(row(hidden, column, width)) {
                *scaled = value * factors[column];
            }
            scaled[width] = factors[column];
        }

        let transposed = &mut *self.transposed;
        transposed.fill(0.0);
        let panels = weight
            .chunks(PANEL * width)
            .zip(self.masses.chunks(PANEL * columns));
        for ((weight, masses), d_layer) in panels.zip(d_layer.chunks_mut(PANEL * padded)) {
            let classes = weight.len() / width;
            gemm(
                simd,
                [width, classes, columns],
                Left::transposed(weight, width),
                masses,
                transposed,
                Write::Add,
            );
            gemm(
                simd,
                [classes, targets.len(), padded],
                Left::rows(masses, columns),
                &self.scaled,
                d_layer,
                Write::Add,
            );
        }
        for (column, d_state) in d_hidden.chunks_exact_mut(width).enumerate() {
            for (unit, d_value) in d_state.iter_mut().enumerate() {
                *d_value = transposed[unit * columns + column] * factors[column];
            }
        }
    }
}

#[inline(always)]
fn vectors<S: Simd>(values: &mut [f32]) -> &mut [S::f32s] {
    S::as_mut_simd_f32s(values).0
}
