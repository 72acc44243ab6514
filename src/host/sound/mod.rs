//! The sound device: opened at the first sound, and again whenever it is missing or lost.

#[cfg_attr(windows, path = "wasapi.rs")]
#[cfg_attr(not(windows), path = "miniaudio.rs")]
mod device;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::kit::Sound;
use crate::kit::synth::{SAMPLES_PER_SECOND, Synth};

/// The least time between two tries at opening a device.
const TRY_AGAIN: Duration = Duration::from_secs(2);
/// A device that asks for no samples for this long is lost.
const PATIENCE: Duration = Duration::from_secs(2);

/// What the game and the device share.
#[derive(Default)]
struct Source {
    synth: Mutex<Synth>,
    asked: AtomicBool,
    /// There was no device, or it is lost. Closing a lost one may never end, so nobody waits for that.
    given_up: AtomicBool,
}

impl Source {
    fn fill(&self, samples: &mut [i16]) {
        self.asked.store(true, Ordering::Relaxed);
        _ = self.synth.lock().map(|mut synth| synth.fill(samples));
    }

    /// Returns once the device has stopped asking for samples.
    fn wait_until_lost(&self) {
        thread::sleep(PATIENCE);
        while self.asked.swap(false, Ordering::Relaxed) {
            thread::sleep(PATIENCE);
        }
        self.give_up();
    }

    fn give_up(&self) {
        self.given_up.store(true, Ordering::Relaxed);
    }
}

/// The device lives on a thread of its own, so it delays nothing. Without one there is silence.
#[derive(Default)]
pub struct Speaker {
    source: Arc<Source>,
    /// When a device was last tried.
    tried: Option<Instant>,
}

impl Speaker {
    /// `volume` is from 0 to 100.
    pub fn play(&mut self, sounds: &[Sound], volume: u32) {
        self.change(volume, !sounds.is_empty(), |synth| {
            sounds.iter().for_each(|&sound| synth.start(sound));
        });
    }

    /// Holds a pitch until the next call. A pitch of 0 is silence.
    pub fn tone(&mut self, hertz: u32, volume: u32) {
        self.change(volume, hertz > 0, |synth| synth.tone = hertz);
    }

    fn change(&mut self, volume: u32, audible: bool, change: impl FnOnce(&mut Synth)) {
        let given_up = self.source.given_up.load(Ordering::Relaxed);
        let may_try = self.tried.is_none_or(|tried| given_up && tried.elapsed() >= TRY_AGAIN);
        let opens = audible && volume > 0 && may_try;
        if opens {
            // What nobody heard is not played late.
            self.source = Arc::default();
        }
        if let Ok(mut synth) = self.source.synth.lock() {
            synth.volume = volume;
            change(&mut synth);
        }
        if opens {
            let source = Arc::clone(&self.source);
            thread::spawn(move || {
                _ = device::play(Arc::clone(&source)).map_err(|_| source.give_up())
            });
            self.tried = Some(Instant::now());
        }
    }
}
