//! Requests from outside to end the program, which are handled like closing the window.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

static STOP: AtomicBool = AtomicBool::new(false);

/// Catches Ctrl-C, SIGTERM and SIGHUP. `wake` ends whatever the main thread is waiting for.
pub fn catch(wake: impl Fn() + Send + 'static) -> Result<()> {
    Ok(ctrlc::set_handler(move || {
        ask_to_stop();
        wake();
    })?)
}

pub fn ask_to_stop() {
    STOP.store(true, Ordering::Relaxed);
}

pub fn is_asked_to_stop() -> bool {
    STOP.load(Ordering::Relaxed)
}
