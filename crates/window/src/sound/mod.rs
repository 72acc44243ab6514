//! The sound device: opened at the first sound, and again whenever it is missing or lost.

#[cfg_attr(all(feature = "sound", windows), path = "wasapi.rs")]
#[cfg_attr(all(feature = "sound", not(windows)), path = "miniaudio.rs")]
#[cfg_attr(not(feature = "sound"), path = "silent.rs")]
mod device;
#[cfg_attr(not(feature = "sound"), allow(dead_code, reason = "no device asks for samples"))]
mod source;

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use fangkuai_kit::Sound;
use fangkuai_kit::synth::Synth;
use source::Source;

/// The least time between two tries at opening a device.
const TRY_AGAIN: Duration = Duration::from_secs(2);

/// Plays sounds. The device is opened on a thread of its own, so no call waits for it. Without a
/// device there is silence, and no error.
#[derive(Default)]
pub struct Speaker {
    source: Arc<Source>,
    /// When a device was last tried.
    tried: Option<Instant>,
}

impl Speaker {
    /// Starts these sounds. `volume` is from 0 to 100.
    pub fn play(&mut self, sounds: &[Sound], volume: u32) {
        self.change(volume, !sounds.is_empty(), |synth| {
            for &sound in sounds.iter() {
                synth.start(sound);
            }
        });
    }

    /// Holds a pitch until the next call. A pitch of 0 is silence.
    pub fn tone(&mut self, hertz: u32, volume: u32) {
        self.change(volume, hertz > 0, |synth| synth.tone = hertz);
    }

    fn change(&mut self, volume: u32, audible: bool, change: impl FnOnce(&mut Synth)) {
        let given_up = self.source.is_given_up();
        let may_try = self.tried.is_none_or(|tried| given_up && tried.elapsed() >= TRY_AGAIN);
        let opens = audible && volume > 0 && may_try;
        if opens {
            // A fresh source drops the sounds that were queued while there was no device.
            self.source = Arc::default();
        }
        if let Ok(mut synth) = self.source.synth.lock() {
            synth.volume = volume;
            change(&mut synth);
        }
        if opens {
            let source = Arc::clone(&self.source);
            thread::spawn(move || {
                if device::play(Arc::clone(&source)).is_err() {
                    source.give_up();
                }
            });
            self.tried = Some(Instant::now());
        }
    }
}
