//! The value of a position: a network with one hidden layer, in whole numbers.

use std::sync::{LazyLock, OnceLock};

use super::features::{self, FEATURES};
use super::state::{Outlook, State};

pub const HIDDEN: usize = 32;
/// A weight of 1 is stored as this.
pub const WEIGHT_SCALE: i32 = 512;
/// The value of one row of attack.
pub const ROW_VALUE: i32 = 1024;
/// A row of weights for each feature, and then the row that weighs the hidden layer.
pub const WEIGHT_ROWS: usize = FEATURES + 1;

/// The weights that `examples/tune` wrote. A browser fetches the file only when it is needed.
#[cfg(not(target_arch = "wasm32"))]
const EMBEDDED: Option<&[u8]> = Some(include_bytes!("weights.bin"));
#[cfg(target_arch = "wasm32")]
const EMBEDDED: Option<&[u8]> = None;

static LOADED: OnceLock<Vec<u8>> = OnceLock::new();

/// The network that the bot plays with.
pub static TUNED: LazyLock<Network> = LazyLock::new(|| {
    let bytes = match EMBEDDED {
        Some(bytes) => bytes,
        None => LOADED.get().expect("the host loads the weights before it asks the bot"),
    };
    Network::from_bytes(bytes).expect("the weights fit the features")
});

/// Whether the bot can think. In a browser it cannot until [`load_weights`] has been called.
pub fn has_weights() -> bool {
    EMBEDDED.is_some() || LOADED.get().is_some()
}

/// Hands in the file of weights. Once the bot has weights, it keeps them.
pub fn load_weights(bytes: &[u8]) -> anyhow::Result<()> {
    anyhow::ensure!(Network::from_bytes(bytes).is_some(), "the Tetris bot's weights are damaged");
    LOADED.get_or_init(|| bytes.to_vec());
    Ok(())
}

/// One feature's weights, or a sum of them. Each fills one line of the processor's cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Layer(pub [i16; HIDDEN]);

impl Layer {
    #[inline(always)]
    fn add(&mut self, other: &Layer) {
        self.0 = std::array::from_fn(|unit| self.0[unit].wrapping_add(other.0[unit]));
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network(pub Vec<Layer>);

impl Network {
    /// Reads little-endian weights. Returns `None` if the number of bytes is wrong.
    pub fn from_bytes(bytes: &[u8]) -> Option<Network> {
        if bytes.len() != 2 * HIDDEN * WEIGHT_ROWS {
            return None;
        }
        let weight =
            |row: &[u8], unit: usize| i16::from_le_bytes([row[2 * unit], row[2 * unit + 1]]);
        let rows = bytes.chunks_exact(2 * HIDDEN);
        let rows = rows.map(|row| Layer(std::array::from_fn(|unit| weight(row, unit))));
        Some(Network(rows.collect()))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes).collect()
    }

    /// The part of the hidden layer that all positions with this outlook share.
    pub fn prepare(&self, outlook: &Outlook) -> Layer {
        let mut sum = Layer([0; HIDDEN]);
        features::outlook_features(outlook, |feature| sum.add(&self.0[feature]));
        sum
    }

    /// The attack to expect from here on, less the risk of topping out.
    pub fn value(&self, state: &State, prepared: &Layer) -> i32 {
        let weights = &self.0[..WEIGHT_ROWS];
        // Listing the features first lets the sum stay in registers.
        let (mut listed, mut count) = ([0_u16; 128], 0);
        features::state_features(state, |feature| {
            listed[count % 128] = feature as u16;
            count += 1;
        });
        let mut sum = *prepared;
        for &feature in &listed[..count] {
            sum.add(&weights[usize::from(feature)]);
        }
        let products = sum.0.iter().zip(weights[FEATURES].0);
        let products = products.map(|(&unit, weight)| i32::from(unit.max(0)) * i32::from(weight));
        products.fold(0, i32::wrapping_add) / (WEIGHT_SCALE * WEIGHT_SCALE / ROW_VALUE)
    }
}
