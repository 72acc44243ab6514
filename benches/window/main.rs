//! The window's start-up, memory, cost at rest and key-to-frame time, beside Debian's LTris and a
//! bare minifb loop. It needs Linux, `ltris`, libXtst and an Xvfb with no window manager.
//!
//! `xvfb-run -s '-screen 0 1280x1024x24' cargo bench --bench window`

#[cfg(target_os = "linux")]
mod measure;
#[cfg(target_os = "linux")]
mod server;

fn main() {
    #[cfg(target_os = "linux")]
    measure::run();
}
