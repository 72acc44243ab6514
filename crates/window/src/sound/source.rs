//! The samples that a device asks for, and whether it still does.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use fangkuai_kit::synth::Synth;

/// A device that asks for no samples for this long is lost.
const PATIENCE: Duration = Duration::from_secs(2);

/// What the game and the device share.
#[derive(Default)]
pub struct Source {
    pub synth: Mutex<Synth>,
    asked: AtomicBool,
    /// Set if there is no device or it is lost. Closing a lost device may hang, so this is set
    /// before it is closed.
    given_up: AtomicBool,
}

impl Source {
    pub fn fill(&self, samples: &mut [i16]) {
        self.asked.store(true, Ordering::Relaxed);
        if let Ok(mut synth) = self.synth.lock() {
            synth.fill(samples);
        }
    }

    /// Returns once the device has stopped asking for samples.
    pub fn wait_until_lost(&self) {
        thread::sleep(PATIENCE);
        while self.asked.swap(false, Ordering::Relaxed) {
            thread::sleep(PATIENCE);
        }
        self.give_up();
    }

    pub fn give_up(&self) {
        self.given_up.store(true, Ordering::Relaxed);
    }

    pub fn is_given_up(&self) -> bool {
        self.given_up.load(Ordering::Relaxed)
    }
}
