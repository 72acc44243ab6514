//! The sound device.

mod synth;

use std::sync::{Arc, Mutex};
use std::thread;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::kit::Sound;
use synth::Synth;

/// The device opens at the first sound and on a thread of its own, so it delays nothing.
#[derive(Default)]
pub struct Speaker(Option<Arc<Mutex<Synth>>>);

impl Speaker {
    /// `volume` is from 0 to 100.
    pub fn play(&mut self, sounds: &[Sound], volume: u32) {
        if self.0.is_none() && volume > 0 && !sounds.is_empty() {
            let synth = Arc::clone(self.0.insert(Arc::default()));
            // No device means silence.
            thread::spawn(move || _ = play_for_ever(synth));
        }
        if let Some(mut synth) = self.0.as_ref().and_then(|synth| synth.lock().ok()) {
            synth.volume = volume;
            sounds.iter().for_each(|&sound| synth.start(sound));
        }
    }
}

fn play_for_ever(synth: Arc<Mutex<Synth>>) -> maudio::MaResult<()> {
    let _alsa = quiet_alsa();
    // Left to itself, miniaudio would go on to JACK, which prints errors, and to a null device.
    let backends = [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa];
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut device = DeviceBuilder::playback()
        .i16()
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .context(&context)
        .with_callback(move |_, samples| _ = synth.lock().map(|mut synth| synth.fill(samples)))?;
    device.device_start()?;
    loop {
        thread::park();
    }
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
