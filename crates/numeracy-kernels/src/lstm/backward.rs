//! Back-propagation through time over one group of sequences.

use pulp::Simd;

use super::{Group, GroupTape, Lstm};
use crate::{
    buffer::{Buffer, add_to, row, row_mut},
    gemm::{Left, Write, gemm},
};

/// Rows of gate gradients gathered before they are multiplied into the layer's gradient.
const BLOCK: usize = 64;

pub(super) struct GroupGradients {
    pub(super) first_hidden: Vec<f32>,
    /// `[joined, padded gates]`: the weights, then the bias.
    pub(super) layer: Buffer,
}

impl Lstm<'_> {
    #[inline(always)]
    pub(super) fn backward_group<S: Simd>(
        &self,
        simd: S,
        transposed_weight: &[f32],
        group: &Group,
        tape: &GroupTape,
        d_outputs: &[f32],
        d_inputs: &mut [f32],
    ) -> GroupGradients {
        let (input, width, joined_width, padded) = (
            self.input,
            self.hidden,
            self.joined(),
            self.padded_gates::<S>(),
        );
        let stride = transposed_weight.len() / (4 * width);
        let d_outputs = &d_outputs[group.rows.start * width..];
        let mut d_joined = Buffer::zeros(group.members.len() * stride);
        let mut d_cells = Buffer::zeros(group.members.len() * width);
        let mut d_layer = Buffer::zeros(joined_width * padded);
        // Filled from its end, so that the pending rows are in the order of the tape's.
        let capacity = BLOCK + group.members.len();
        let mut d_gates = Buffer::zeros(capacity * padded);
        let (mut at, mut pending) = (group.rows.len(), 0);

        for step in (0..group.steps()).rev() {
            let running = group.running(step);
            at -= running.len();
            pending += running.len();
            let d_gates = &mut d_gates[(capacity - pending) * padded..];
            for (slot, member) in running.iter().enumerate() {
                let d_hidden = &mut d_joined[slot * stride + input..][..width];
                add_to(d_hidden, row(d_outputs, member.first_row + step, width));
                differentiate_cell(
                    row(&tape.gates, at + slot, padded),
                    row(&tape.previous_cells, at + slot, width),
                    row(&tape.squashed_cells, at + slot, width),
                    d_hidden,
                    row_mut(&mut d_cells, slot, width),
                    row_mut(d_gates, slot, padded),
                );
            }
            let shape = [running.len(), 4 * width, stride];
            gemm(
                simd,
                shape,
                Left::rows(d_gates, padded),
                transposed_weight,
                &mut d_joined,
                Write::Replace,
            );
            for (member, d_joined) in running.iter().zip(d_joined.chunks_exact(stride)) {
                row_mut(d_inputs, member.first_row + step, input)
                    .copy_from_slice(&d_joined[..input]);
            }
            if pending >= BLOCK || step == 0 {
                let joined = Left::transposed(&tape.joined[at * joined_width..], joined_width);
                gemm(
                    simd,
                    [joined_width, pending, padded],
                    joined,
                    d_gates,
                    &mut d_layer,
                    Write::Add,
                );
                pending = 0;
            }
        }

        let mut first_hidden = vec![0.0; group.members.len() * width];
        for (member, d_joined) in group.members.iter().zip(d_joined.chunks_exact(stride)) {
            row_mut(&mut first_hidden, member.index, width)
                .copy_from_slice(&d_joined[input..][..width]);
        }
        GroupGradients {
            first_hidden,
            layer: d_layer,
        }
    }
}

/// Writes the gradients of one step's gates, and moves `d_cell` back to the previous step.
#[inline(always)]
fn differentiate_cell(
    gates: &[f32],
    previous_cell: &[f32],
    squashed_cell: &[f32],
    d_hidden: &[f32],
    d_cell: &mut [f32],
    d_gates: &mut [f32],
) {
    let width = d_cell.len();
    let (previous_cell, squashed_cell, d_hidden) = (
        &previous_cell[..width],
        &squashed_cell[..width],
        &d_hidden[..width],
    );
    let (input, forget) = (row(gates, 0, width), row(gates, 1, width));
    let (candidate, output) = (row(gates, 2, width), row(gates, 3, width));
    let (d_input, rest) = d_gates.split_at_mut(width);
    let (d_forget, rest) = rest.split_at_mut(width);
    let (d_candidate, rest) = rest.split_at_mut(width);
    let d_output = &mut rest[..width];
    for unit in 0..width {
        let (i, f, g, o) = (
            input[unit],
            forget[unit],
            2.0 * candidate[unit] - 1.0,
            output[unit],
        );
        let squashed = squashed_cell[unit];
        let d = d_cell[unit] + d_hidden[unit] * o * (1.0 - squashed * squashed);
        d_input[unit] = d * g * i * (1.0 - i);
        d_forget[unit] = d * previous_cell[unit] * f * (1.0 - f);
        d_candidate[unit] = d * i * (1.0 - g * g);
        d_output[unit] = d_hidden[unit] * squashed * o * (1.0 - o);
        d_cell[unit] = d * f;
    }
}
