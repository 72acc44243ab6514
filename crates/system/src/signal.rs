//! Requests from outside to end the program, which are handled like closing the window.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

static STOP: AtomicBool = AtomicBool::new(false);

/// Catches Ctrl-C, SIGTERM, and SIGHUP unless `nohup` has had it ignored. The handler calls `wake`,
/// which must end any wait of the main thread so that it sees [`is_asked_to_stop`].
pub fn catch(wake: impl Fn() + Send + 'static) -> Result<()> {
    // SAFETY, for both calls: ignoring a signal runs no code.
    #[cfg(unix)]
    let under_nohup = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } == libc::SIG_IGN;
    ctrlc::set_handler(move || {
        ask_to_stop();
        wake();
    })?;
    #[cfg(unix)]
    if under_nohup {
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
    #[cfg(windows)]
    outlive_the_console();
    Ok(())
}

/// When its console is closed, Windows ends a program as soon as the handler returns. This one
/// waits, so that the main thread has the time to save and leave.
#[cfg(windows)]
fn outlive_the_console() {
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

    extern "system" fn on_event(event: u32) -> i32 {
        if event == CTRL_CLOSE_EVENT {
            ask_to_stop();
            std::thread::sleep(std::time::Duration::from_secs(4));
        }
        0
    }
    // SAFETY: the handler has the signature that Windows calls.
    unsafe { SetConsoleCtrlHandler(Some(on_event), 1) };
}

/// Asks the program to stop, as a signal does.
pub fn ask_to_stop() {
    STOP.store(true, Ordering::Relaxed);
}

/// Whether the program should save and end.
pub fn is_asked_to_stop() -> bool {
    STOP.load(Ordering::Relaxed)
}
