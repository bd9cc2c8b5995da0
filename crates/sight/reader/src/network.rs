//! Runs a stack of 3×3 convolutions, as `train/network.py` saves one.

use std::sync::LazyLock;

use nalgebra::{DMatrix, DVector};
use safetensors::SafeTensors;

use crate::Kind;
use crate::convolution::{Convolution, Geometry};
use crate::tensor::Tensor;

/// For each [`Kind`], its finder and its reader.
const WEIGHTS: [&[u8]; 4] = [
    include_bytes!("../models/go-finder.safetensors"),
    include_bytes!("../models/go-reader.safetensors"),
    include_bytes!("../models/cell-finder.safetensors"),
    include_bytes!("../models/cell-reader.safetensors"),
];
static NETWORKS: [LazyLock<Network>; 4] = [
    LazyLock::new(|| Network::load(WEIGHTS[0])),
    LazyLock::new(|| Network::load(WEIGHTS[1])),
    LazyLock::new(|| Network::load(WEIGHTS[2])),
    LazyLock::new(|| Network::load(WEIGHTS[3])),
];

pub(crate) struct Network {
    layers: Vec<Convolution>,
    head: Linear,
}

struct Linear {
    weights: DMatrix<f32>,
    bias: DVector<f32>,
}

impl Network {
    pub fn finder(kind: Kind) -> &'static Self {
        &NETWORKS[2 * kind as usize]
    }

    pub fn reader(kind: Kind) -> &'static Self {
        &NETWORKS[2 * kind as usize + 1]
    }

    /// The input's pixels to one of the output's cells.
    pub fn stride(&self) -> usize {
        self.layers.iter().map(Convolution::stride).product()
    }

    /// From a safetensors file that is built into kibitz.
    fn load(file: &[u8]) -> Self {
        let read = || {
            let (_, header) = SafeTensors::read_metadata(file).ok()?;
            let geometries: Vec<Geometry> =
                serde_json::from_str(header.metadata().as_ref()?.get("layers")?).ok()?;
            let tensors = SafeTensors::deserialize(file).ok()?;
            let linear = |name: &str| {
                let bias = DVector::from_vec(floats(&tensors, &format!("{name}.bias"))?);
                let weights = floats(&tensors, &format!("{name}.weight"))?;
                let weights =
                    DMatrix::from_row_slice(bias.len(), weights.len() / bias.len(), &weights);
                Some(Linear { weights, bias })
            };
            let layer = |(index, geometry): (u32, _)| {
                let Linear { weights, bias } = linear(&index.to_string())?;
                Convolution::new(geometry, &weights, bias.as_slice())
            };
            let layers = (0..).zip(geometries).map(layer).collect::<Option<_>>()?;
            Some(Self { layers, head: linear("head")? })
        };
        read().expect("the built-in networks are as the trainer saved them")
    }

    pub fn run(&self, input: Tensor) -> Tensor {
        let Tensor { width, values } =
            self.layers.iter().fold(input, |cells, layer| layer.run(&cells));
        let mut values = &self.head.weights * values;
        values.column_iter_mut().for_each(|mut cell| cell += &self.head.bias);
        Tensor { width, values }
    }
}

fn floats(tensors: &SafeTensors, name: &str) -> Option<Vec<f32>> {
    let bytes = tensors.tensor(name).ok()?.data();
    Some(bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect())
}

/// The probability that has these log odds.
pub(crate) fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_network_answers_as_it_did_in_pytorch() {
        for file in WEIGHTS {
            let tensors = SafeTensors::deserialize(file).unwrap();
            let [probe, answer] = ["probe", "answer"].map(|name| floats(&tensors, name).unwrap());
            let width = tensors.tensor("probe").unwrap().shape()[1];
            let values = DMatrix::from_vec(3, probe.len() / 3, probe);
            let output = Network::load(file).run(Tensor { width, values }).values;
            assert_eq!(output.len(), answer.len());
            assert!(output.iter().zip(&answer).all(|(ours, theirs)| (ours - theirs).abs() < 1e-3));
        }
    }
}
