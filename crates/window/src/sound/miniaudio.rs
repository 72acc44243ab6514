//! The sound device on Linux and macOS, through miniaudio, which links no sound library.

use std::sync::Arc;

use fangkuai_kit::synth::SAMPLES_PER_SECOND;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::source::Source;

const _: () = assert!(SAMPLES_PER_SECOND == 44_100);

/// Plays on the usual device, for as long as that works.
pub(super) fn play(source: Arc<Source>) -> maudio::MaResult<()> {
    let _alsa = quiet_alsa();
    // Left to itself, miniaudio would go on to JACK, which prints errors, and to a null device.
    let backends = [Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa];
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let played = Arc::clone(&source);
    let mut device = DeviceBuilder::playback()
        .i16()
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .context(&context)
        .with_callback(move |_, samples| played.fill(samples))?;
    device.device_start()?;
    source.wait_until_lost();
    Ok(())
}

/// Keeps ALSA from printing its search for a device, for as long as the result lives.
fn quiet_alsa() -> Option<libloading::Library> {
    extern "C" fn ignore() {}

    if !cfg!(target_os = "linux") {
        return None;
    }
    // SAFETY: loading ALSA runs no code of note, the function takes one pointer to a handler, and
    // a C function may ignore the arguments that it is called with.
    unsafe {
        let alsa = libloading::Library::new("libasound.so.2").ok()?;
        alsa.get::<unsafe extern "C" fn(extern "C" fn()) -> i32>(b"snd_lib_error_set_handler")
            .ok()?(ignore);
        Some(alsa)
    }
}
