//! typing.

use crate::kit::Mode;

pub const MODES: &[&Mode] = &[];
