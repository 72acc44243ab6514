//! The weights, and their file.
//!
//! The file holds the codebook as signed bytes, and then the heads. A head is its four layers, and
//! a layer is the weights and then the bias of each output, as little-endian 16-bit numbers.

use std::array::from_fn;
use std::convert::identity;
use std::sync::{Arc, OnceLock};

use super::arms::PATTERNS;
use super::lanes::{Lanes, Vector};
use crate::rules::{Rule, Stone};

/// Channels in a group, for one side.
pub const GROUP: usize = 16;
/// A point has two local groups and a relayed one.
pub const GROUPS: usize = 3;
pub const RELAYED: usize = 2;
/// What a point adds to the pool, for both sides.
pub(crate) const FEATURES: usize = GROUPS * 2 * GROUP;
/// What a head sees: each feature's sum over the board, and then the peak of each relayed one.
pub(crate) const POOLED: usize = FEATURES + 2 * GROUP;
/// A peak counts as much as a sum over so many points.
pub const PEAK_WEIGHT: i16 = 8;
/// The value, and the risks that it is far too low and far too high.
pub const JUDGEMENTS: usize = 3;
/// The integer that stands for 1 in the weights of a layer, as a power of two.
pub const LAYER_SHIFT: u32 = 11;
/// The integer that stands for 1 between layers.
pub const ACTIVATION_UNIT: i32 = 512;

/// What one line through a point gives it, for one side. A row is one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row(pub [[u8; GROUP]; 4]);
pub(crate) type Codebook = [Row; 2 * PATTERNS];
/// The parts of a row: two local groups, the base of the relayed group, and the hearing.
pub(crate) const LOCAL: [usize; 2] = [0, 1];
pub const BASE: usize = 2;
pub const HEARING: usize = 3;
/// No number of the codebook is larger, so that the sum of two fits in a byte.
pub const MAX_ROW_WEIGHT: u8 = 63;

/// The outputs of a head's hidden layers.
const FIRST: usize = 80;
const SECOND: usize = 64;
/// The inputs and outputs of a head's layers: first, second, value and policy.
pub const LAYERS: [(usize, usize); 4] =
    [(POOLED, FIRST), (FIRST, SECOND), (SECOND, JUDGEMENTS), (SECOND, FEATURES)];
/// There are heads for freestyle, for standard, and for black and white to move in renju.
pub const HEADS: usize = 4;
pub const CODEBOOK_BYTES: usize = size_of::<Codebook>();
const HEAD_BYTES: usize =
    2 * ((POOLED + 1) * FIRST + (FIRST + 1) * SECOND + (SECOND + 1) * (JUDGEMENTS + FEATURES));
pub(crate) const WEIGHTS_BYTES: usize = CODEBOOK_BYTES + HEADS * HEAD_BYTES;

/// Which head judges a position with `side` to move.
pub fn head_number(rule: Rule, side: Stone) -> usize {
    match (rule, side) {
        (Rule::Freestyle, _) => 0,
        (Rule::Standard, _) => 1,
        (Rule::Renju, Stone::Black) => 2,
        (Rule::Renju, Stone::White) => 3,
    }
}

pub struct Weights {
    pub(super) codebook: Box<Codebook>,
    pub(super) heads: Vec<Head>,
}

impl Weights {
    /// Reads a file of weights.
    pub fn read(bytes: &[u8]) -> Result<Weights, String> {
        if bytes.len() != WEIGHTS_BYTES {
            return Err(format!(
                "the weights must have {WEIGHTS_BYTES} bytes, not {}",
                bytes.len()
            ));
        }
        let (codebook, heads) = bytes.split_at(CODEBOOK_BYTES);
        if codebook.iter().map(|&byte| (byte as i8).unsigned_abs()).max() > Some(MAX_ROW_WEIGHT) {
            return Err("the weights are damaged: a number of the codebook is too large".into());
        }
        let rows: Vec<_> = codebook.as_chunks().0.as_chunks().0.iter().copied().map(Row).collect();
        Ok(Weights {
            codebook: rows.try_into().unwrap_or_else(|_| unreachable!("the length was checked")),
            heads: heads.chunks(HEAD_BYTES).map(Head::read).collect(),
        })
    }
}

/// The file of weights, except in a browser, which fetches it only when it is needed.
#[cfg(not(target_arch = "wasm32"))]
pub const EMBEDDED_WEIGHTS: Option<&[u8]> = Some(include_bytes!("weights.bin"));
#[cfg(target_arch = "wasm32")]
pub const EMBEDDED_WEIGHTS: Option<&[u8]> = None;

static SHIPPED: OnceLock<Arc<Weights>> = OnceLock::new();

/// Gives the engine its file of weights, where none is embedded. Once the engine has weights, it
/// keeps them.
pub fn load_weights(bytes: &[u8]) -> Result<(), String> {
    let weights = Weights::read(bytes)?;
    SHIPPED.get_or_init(|| Arc::new(weights));
    Ok(())
}

/// Whether the engine can think: always, except on wasm32 before [`load_weights`].
pub fn has_weights() -> bool {
    EMBEDDED_WEIGHTS.is_some() || SHIPPED.get().is_some()
}

/// The weights that the engine plays with. It must [have some](has_weights).
pub fn shipped_weights() -> Arc<Weights> {
    let embedded = || Weights::read(EMBEDDED_WEIGHTS.unwrap_or_default());
    SHIPPED.get_or_init(|| Arc::new(embedded().expect("the weights were loaded"))).clone()
}

/// A dense layer whose outputs fill `VECTORS` vectors of eight sums.
pub(crate) struct Layer<const INPUTS: usize, const OUTPUTS: usize, const VECTORS: usize> {
    /// For each pair of inputs, its two weights for every output.
    weights: Vec<[Vector; VECTORS]>,
    biases: [Vector; VECTORS],
}

impl<const INPUTS: usize, const OUTPUTS: usize, const VECTORS: usize>
    Layer<INPUTS, OUTPUTS, VECTORS>
{
    /// Takes the weights and then the bias of each output. `orders` say where the file has each
    /// input and each output.
    fn read(numbers: &mut impl Iterator<Item = i16>, orders: [fn(usize) -> usize; 2]) -> Self {
        let mut numbers: Vec<_> = numbers.take(OUTPUTS * (INPUTS + 1)).collect();
        numbers.resize(8 * VECTORS * (INPUTS + 1), 0);
        let at = |output: usize, input: usize| numbers[orders[1](output) * (INPUTS + 1) + input];
        let weight = |output: usize, input: usize| at(output, orders[0](input));
        let weights = |pair: usize| {
            from_fn(|v| Vector::from_words(from_fn(|i| weight(8 * v + i / 2, 2 * pair + i % 2))))
        };
        let bias =
            |output| i32::from(at(output, INPUTS)) * ACTIVATION_UNIT + (1 << (LAYER_SHIFT - 1));
        Layer {
            weights: (0..INPUTS / 2).map(weights).collect(),
            biases: from_fn(|v| Vector::from_sums(from_fn(|i| bias(8 * v + i)))),
        }
    }

    /// The outputs, none below `least`.
    #[inline(always)]
    pub fn apply(&self, lanes: impl Lanes, inputs: &[i16; INPUTS], least: i16) -> [i16; OUTPUTS] {
        let mut sums = self.biases;
        for (&[a, b], weights) in inputs.as_chunks().0.iter().zip(&self.weights) {
            let pair = Vector::from_sums([i32::from(a as u16) | i32::from(b) << 16; 8]);
            for (sum, &weights) in sums.iter_mut().zip(weights) {
                *sum = lanes.add_products(*sum, pair, weights);
            }
        }
        let mut outputs = [0; OUTPUTS];
        for (outputs, sums) in outputs.chunks_mut(8).zip(sums) {
            for (output, sum) in outputs.iter_mut().zip(sums.sums()) {
                *output = (sum >> LAYER_SHIFT).clamp(least.into(), i16::MAX.into()) as i16;
            }
        }
        outputs
    }
}

/// The layers that turn the pooled features into a value, and into weights for judging moves.
pub(crate) struct Head {
    pub first: Layer<POOLED, FIRST, { FIRST / 8 }>,
    pub second: Layer<FIRST, SECOND, { SECOND / 8 }>,
    pub value: Layer<SECOND, JUDGEMENTS, 1>,
    pub policy: Layer<SECOND, FEATURES, { FEATURES / 8 }>,
}

/// Which feature has this place once each group is [split](Lanes::split).
fn split_feature(place: usize) -> usize {
    place / (2 * GROUP) * 2 * GROUP + place % GROUP * 2 + place / GROUP % 2
}

impl Head {
    fn read(bytes: &[u8]) -> Head {
        let numbers = &mut bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        Head {
            first: Layer::read(numbers, [split_feature, identity]),
            second: Layer::read(numbers, [identity; 2]),
            value: Layer::read(numbers, [identity; 2]),
            policy: Layer::read(numbers, [identity, split_feature]),
        }
    }
}
