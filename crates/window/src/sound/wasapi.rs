//! The sound device on Windows, through cpal: maudio does not build for the GNU target.

use std::sync::Arc;

use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, StreamConfig};
use fangkuai_kit::synth::SAMPLES_PER_SECOND;

use super::source::Source;

/// Plays on the usual device, for as long as that works. Windows converts the samples to its own.
pub(super) fn play(source: Arc<Source>) -> Result<()> {
    let device = cpal::default_host().default_output_device().context("no sound device")?;
    let config = StreamConfig {
        channels: 1,
        sample_rate: SAMPLES_PER_SECOND,
        buffer_size: BufferSize::Default,
    };
    let played = Arc::clone(&source);
    let fill = move |samples: &mut [i16], _: &_| played.fill(samples);
    let stream = device.build_output_stream(config, fill, |_| {}, None)?;
    stream.play()?;
    source.wait_until_lost();
    Ok(())
}
