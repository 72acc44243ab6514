//! The engine's network in floating point: its numbers, and their form in the file of weights.
//!
//! A feature counts in the engine's own steps, and an activation or a layer's weight in ones.

use fangkuai_gomoku_engine::network::weights::{
    CODEBOOK_BYTES, GROUP, HEADS, LAYER_SHIFT, LAYERS, MAX_ROW_WEIGHT,
};
use wide::f32x16 as Group;

/// A row of the codebook: two local groups, the base and the hearing.
pub type Row = [Group; 4];
/// The numbers of a row.
pub const ROW: usize = 4 * GROUP;
/// An `f32` this large has no bits for a fraction, so adding it rounds to a whole number.
const NO_FRACTION_LEFT: f32 = (3 << 22) as f32;
const LAYER_UNIT: f32 = (1 << LAYER_SHIFT) as f32;

/// The numbers of one head. For each output of each layer: its weights, then its bias.
pub const HEAD: usize = layer_start(LAYERS.len());

/// Where a layer begins in its head.
pub const fn layer_start(layer: usize) -> usize {
    match layer.checked_sub(1) {
        Some(before) => layer_start(before) + (LAYERS[before].0 + 1) * LAYERS[before].1,
        None => 0,
    }
}

/// All the weights, or a gradient for them.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub codebook: Vec<Row>,
    pub heads: Vec<f32>,
}

impl Model {
    pub fn zero() -> Model {
        Model {
            codebook: vec![Row::default(); CODEBOOK_BYTES / ROW],
            heads: vec![0.0; HEADS * HEAD],
        }
    }

    /// From a file that the engine accepts.
    pub fn read(bytes: &[u8]) -> Model {
        let (codebook, heads) = bytes.split_at(CODEBOOK_BYTES);
        let weight = |&pair| f32::from(i16::from_le_bytes(pair)) / LAYER_UNIT;
        let group = |bytes: [u8; GROUP]| Group::new(bytes.map(|byte| f32::from(byte as i8)));
        let (groups, _) = codebook.as_chunks();
        let (rows, _) = groups.as_chunks();
        Model {
            codebook: rows.iter().map(|row| row.map(group)).collect(),
            heads: heads.as_chunks().0.iter().map(weight).collect(),
        }
    }

    pub fn add(&mut self, other: &Model) {
        for (to, from) in self.parts_mut().into_iter().zip(other.parts()) {
            for (to, from) in to.iter_mut().zip(from) {
                *to += from;
            }
        }
    }

    pub fn mean(models: &[Model]) -> Model {
        let mut mean = Model::zero();
        for model in models.iter() {
            mean.add(model);
        }
        for sum in mean.parts_mut().into_iter().flatten() {
            *sum /= models.len() as f32;
        }
        mean
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let codebook = self.parts()[0].iter().map(|&weight| stored_row_weight(weight) as i8 as u8);
        let heads = self.heads.iter().map(|weight| (weight * LAYER_UNIT).round() as i16);
        codebook.chain(heads.flat_map(i16::to_le_bytes)).collect()
    }

    #[inline(always)]
    pub fn row(&self, number: u16) -> &Row {
        &self.codebook[usize::from(number)]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, number: u16) -> &mut Row {
        &mut self.codebook[usize::from(number)]
    }

    /// The codebook as plain numbers, and then the heads.
    pub fn parts(&self) -> [&[f32]; 2] {
        [bytemuck::cast_slice(&self.codebook), &self.heads]
    }

    pub fn parts_mut(&mut self) -> [&mut [f32]; 2] {
        [bytemuck::cast_slice_mut(&mut self.codebook), &mut self.heads]
    }
}

/// The nearest number that the codebook can hold.
#[inline(always)]
pub fn stored_row_weight(weight: f32) -> f32 {
    let most = f32::from(MAX_ROW_WEIGHT);
    rounded(weight.clamp(-most, most))
}

/// The nearest whole number, for numbers below 2²². Unlike `round`, it is one vector instruction
/// or two on every processor.
#[inline(always)]
pub fn rounded(number: f32) -> f32 {
    number + NO_FRACTION_LEFT - NO_FRACTION_LEFT
}

#[inline(always)]
pub fn rounded_group(group: Group) -> Group {
    group + NO_FRACTION_LEFT - NO_FRACTION_LEFT
}
