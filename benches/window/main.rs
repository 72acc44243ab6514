//! The window's start-up, memory, cost at rest and key-to-frame time, beside Debian's LTris and a
//! bare minifb loop. It needs Linux, `ltris`, libXtst and an Xvfb with no window manager.
//!
//! `xvfb-run -s '-screen 0 1920x1080x24' cargo bench --bench window`. With `-- large` it measures
//! only a window that fills that screen, and needs no LTris.

#[cfg(target_os = "linux")]
mod large;
#[cfg(target_os = "linux")]
mod running;
#[cfg(target_os = "linux")]
mod server;
#[cfg(target_os = "linux")]
mod small;

#[cfg(target_os = "linux")]
fn main() {
    let has = |word: &str| std::env::args().any(|arg| arg == word);
    if has(running::BARE) {
        small::bare_loop(if has("large") { large::SIZE } else { (640, 480) });
        return;
    }
    large::scaling();
    let Some(server) = server::Server::connect() else {
        println!("The rest is skipped: it needs an X server and libXtst.");
        return;
    };
    large::play(&server);
    large::rest(&server);
    if !has("large") {
        small::compare(&server);
        small::key_to_frame(&server);
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {}
