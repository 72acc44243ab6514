//! The weights, and their file.
//!
//! The file holds the codebook as signed bytes, and then the heads. A head is its four layers, and
//! a layer is the weights and then the bias of each output, as little-endian 16-bit numbers.

use std::array::from_fn;
use std::sync::{Arc, OnceLock};

use super::super::position::{Line, REACH};
use super::super::rules::{Rule, Stone};
use super::lanes::{Lanes, Vector};

/// Channels in a group, for one side.
pub const GROUP: usize = 16;
/// What a point adds to the pool: two local groups and a relayed one, for both sides.
pub const FEATURES: usize = 3 * 2 * GROUP;
/// The integer that stands for 1 in the weights of a layer, as a power of two.
pub const LAYER_SHIFT: u32 = 11;
/// The integer that stands for 1 between layers.
pub const ACTIVATION_UNIT: i32 = 512;

/// The ways to fill the points on one side of a cell, up to the edge: 1 + 3 + 9 + 27 + 81.
pub const ARMS: usize = 121;
pub const PATTERNS: usize = ARMS * (ARMS + 1) / 2;

/// What one line through a point gives it, for one side. A row is one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [[u8; GROUP]; 4]);
pub const LOCAL: [usize; 2] = [0, 1];
pub const BASE: usize = 2;
pub const HEARING: usize = 3;
/// No number of the codebook is larger, so that the sum of two fits in a byte.
pub const MAX_ROW_WEIGHT: u8 = 63;

/// The inputs and outputs of a head's layers: first, second, value and policy.
pub const LAYERS: [(usize, usize); 4] = [(FEATURES, 64), (64, 32), (32, 1), (32, FEATURES)];
/// For freestyle, for standard, and for black and white to move in renju.
pub const HEADS: usize = 4;
pub const CODEBOOK_BYTES: usize = 2 * PATTERNS * size_of::<Row>();
const HEAD_BYTES: usize = 2 * ((FEATURES + 1) * 64 + 65 * 32 + 33 * (1 + FEATURES));
pub const WEIGHTS_BYTES: usize = CODEBOOK_BYTES + HEADS * HEAD_BYTES;

/// Which head judges a position with `side` to move.
pub fn head_number(rule: Rule, side: Stone) -> usize {
    rule as usize + usize::from(rule == Rule::Renju && side == Stone::White)
}

pub struct Weights {
    /// The rows for straight lines, then those for diagonals.
    pub(super) codebook: Vec<Row>,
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
        let rows = codebook.as_chunks().0.as_chunks().0;
        Ok(Weights {
            codebook: rows.iter().copied().map(Row).collect(),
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

/// Hands in the file of weights. Once the engine has weights, it keeps them.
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

/// The number of an arm for black and for white, by four bits of black stones and four of white
/// ones. Both bits mark a point off the board. First where the nearest point is the lowest bit.
static ARM_NUMBERS: [[[u8; 2]; 256]; 2] = [arm_numbers(false), arm_numbers(true)];

const fn arm_numbers(backwards: bool) -> [[u8; 2]; 256] {
    let mut numbers = [[0; 2]; 256];
    let mut bits = 0;
    while bits < 256 {
        let (mut distance, mut weight) = (0, 1);
        while distance < REACH {
            let place = if backwards { REACH - 1 - distance } else { distance };
            let (black, white) = ((bits >> place & 1) as u8, (bits >> (place + REACH) & 1) as u8);
            if black + white == 2 {
                break;
            }
            numbers[bits][0] += weight * (1 + black + 2 * white);
            numbers[bits][1] += weight * (1 + white + 2 * black);
            (distance, weight) = (distance + 1, weight * 3);
        }
        bits += 1;
    }
    numbers
}

/// The rows of the codebook, for black and for white, of the point at this place of a line.
#[inline(always)]
pub fn row_numbers(line: &Line, place: u32, direction: usize) -> [u16; 2] {
    let (black, white) = (!(line.stones[1] | line.empty), !(line.stones[0] | line.empty));
    let bits = |start: u32| ((black >> start & 15) | (white >> start & 15) << REACH) as usize;
    let (ahead, behind) = (ARM_NUMBERS[0][bits(place + 1)], ARM_NUMBERS[1][bits(place - REACH)]);
    let row = |a: u8, b: u8| {
        let (high, low) = (u16::from(a.max(b)), u16::from(a.min(b)));
        (direction / 2 * PATTERNS) as u16 + high * (high + 1) / 2 + low
    };
    [row(ahead[0], behind[0]), row(ahead[1], behind[1])]
}

/// A dense layer whose outputs fill `VECTORS` vectors of eight sums.
pub struct Layer<const INPUTS: usize, const OUTPUTS: usize, const VECTORS: usize> {
    /// For each pair of inputs, its two weights for every output.
    weights: Vec<[Vector; VECTORS]>,
    biases: [Vector; VECTORS],
}

impl<const INPUTS: usize, const OUTPUTS: usize, const VECTORS: usize>
    Layer<INPUTS, OUTPUTS, VECTORS>
{
    /// Takes the weights and then the bias of each output.
    fn read(numbers: &mut impl Iterator<Item = i16>) -> Self {
        let mut numbers: Vec<_> = numbers.take(OUTPUTS * (INPUTS + 1)).collect();
        numbers.resize(8 * VECTORS * (INPUTS + 1), 0);
        let at = |output: usize, input: usize| numbers[output * (INPUTS + 1) + input];
        let weights = |pair: usize| {
            from_fn(|v| Vector::from_words(from_fn(|i| at(8 * v + i / 2, 2 * pair + i % 2))))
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
pub struct Head {
    pub first: Layer<FEATURES, 64, 8>,
    pub second: Layer<64, 32, 4>,
    pub value: Layer<32, 1, 1>,
    pub policy: Layer<32, FEATURES, 12>,
}

impl Head {
    fn read(bytes: &[u8]) -> Head {
        let numbers = &mut bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        Head {
            first: Layer::read(numbers),
            second: Layer::read(numbers),
            value: Layer::read(numbers),
            policy: Layer::read(numbers),
        }
    }
}
