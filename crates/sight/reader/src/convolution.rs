//! One layer of a network, where nearly all the time to read a photo goes.
//!
//! It sums straight from the input. As a matrix product, two thirds of the time would go to
//! gathering and packing each cell's neighbours.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use nalgebra::DMatrix;
use serde::Deserialize;

use crate::tensor::Tensor;

/// So many channels of so many cells are summed at once. They take 12 of AVX2's 16 registers.
const LANES: usize = 16;
const TOGETHER: usize = 6;

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Geometry {
    stride: usize,
    dilation: usize,
}

/// A 3×3 convolution with zeros round the input, a ReLU, and the input added if it has the output's shape.
pub(crate) struct Convolution {
    geometry: Geometry,
    blocks: Vec<Block>,
}

/// What makes [`LANES`] of the output's channels.
struct Block {
    bias: Lanes,
    /// Tap by tap, for each of the input's channels.
    weights: Vec<Lanes>,
}

/// It lies in one cache line.
#[repr(align(64))]
struct Lanes([f32; LANES]);

impl Convolution {
    /// `weights` has a row for each of the output's channels. There is no answer unless they fill whole blocks.
    pub fn new(geometry: Geometry, weights: &DMatrix<f32>, bias: &[f32]) -> Option<Self> {
        let (biases, []) = bias.as_chunks() else { return None };
        let blocks = biases.iter().enumerate().map(|(block, &bias)| {
            let lanes = |input| Lanes(from_fn(|lane| weights[(block * LANES + lane, input)]));
            Block { bias: Lanes(bias), weights: (0..weights.ncols()).map(lanes).collect() }
        });
        Some(Self { geometry, blocks: blocks.collect() })
    }

    pub fn stride(&self) -> usize {
        self.geometry.stride
    }

    pub fn run(&self, input: &Tensor) -> Tensor {
        let mut output = dispatch!(Level::new(), simd => self.convolve(simd, input));
        if output.values.shape() == input.values.shape() {
            output.values += &input.values;
        }
        output
    }

    /// Inlined, so that it is compiled anew for each set of vector instructions.
    #[inline(always)]
    fn convolve<S: Simd>(&self, simd: S, input: &Tensor) -> Tensor {
        let (Geometry { stride, dilation }, channels) = (self.geometry, input.values.nrows());
        let (padded, row) = (input.padded(dilation), (input.width + 2 * dilation) * channels);
        // Taps that lie side by side are one run of inputs.
        let (taps, run) = if dilation == 1 { (1, 3 * channels) } else { (3, channels) };
        let runs = (0..3).flat_map(|y| (0..taps).map(move |x| (y * row + x * channels) * dilation));
        let runs = Vec::from_iter(runs);

        let (width, height) = (input.width.div_ceil(stride), input.height().div_ceil(stride));
        let starts = (0..height).flat_map(|y| (0..width).map(move |x| y * row + x * channels));
        let starts = Vec::from_iter(starts.map(|start| start * stride));
        let mut values = DMatrix::zeros(LANES * self.blocks.len(), width * height);
        let groups = values.as_mut_slice().as_chunks_mut::<LANES>().0;
        let groups = groups.chunks_mut(TOGETHER * self.blocks.len());
        for (outputs, starts) in groups.zip(starts.chunks(TOGETHER)) {
            let starts: [_; TOGETHER] = from_fn(|cell| starts[cell.min(starts.len() - 1)]);
            for (index, Block { bias, weights }) in self.blocks.iter().enumerate() {
                let mut sums = [f32x16::from_slice(simd, &bias.0); TOGETHER];
                for (offset, weights) in runs.iter().zip(weights.chunks_exact(run)) {
                    let inputs = starts.map(|start| &padded[start + offset..][..weights.len()]);
                    for (at, weight) in weights.iter().enumerate() {
                        let weight = f32x16::from_slice(simd, &weight.0);
                        for (sum, input) in sums.iter_mut().zip(inputs) {
                            *sum = weight.mul_add(input[at], *sum);
                        }
                    }
                }
                for (cell, sum) in outputs.chunks_exact_mut(self.blocks.len()).zip(sums) {
                    sum.max(0.0).store_slice(&mut cell[index]);
                }
            }
        }
        Tensor { width, values }
    }
}
