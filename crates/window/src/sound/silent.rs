//! A build without the `sound` feature, which has no sound device.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::source::Source;

pub(super) fn play(_source: Arc<Source>) -> Result<()> {
    bail!("this build has no sound")
}
