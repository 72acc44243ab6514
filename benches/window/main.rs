//! The window's start-up, memory, cost at rest and key-to-frame time, beside Debian's LTris and a
//! bare minifb loop. It needs Linux, `ltris`, libXtst and an Xvfb with no window manager.
//!
//! `xvfb-run -s '-screen 0 1920x1080x24' cargo bench --bench window`. With `-- large` it measures
//! only a window that fills that screen, and needs no LTris.

#[cfg(target_os = "linux")]
mod large;
#[cfg(target_os = "linux")]
mod measure;
#[cfg(target_os = "linux")]
mod server;

fn main() {
    #[cfg(target_os = "linux")]
    measure::run();
}
