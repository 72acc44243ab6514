//! On Linux, links the functions that run at start-up side by side.
//!
//! Linux maps a program 64 KiB at a time, so functions that lie scattered bring in three times their
//! size. A name that has gone from the list does no harm; `packaging/order-functions` renews it.

use std::{env, fs};

const SCRIPT: &str = "packaging/start-up.ld";

fn main() {
    println!("cargo::rerun-if-changed={SCRIPT}");
    let setting = |name| env::var(name).unwrap_or_default();
    // The default linkers read such a script, but mold and gold do not.
    let has_default_linker =
        setting("RUSTC_LINKER").is_empty() && !setting("CARGO_ENCODED_RUSTFLAGS").contains("link");
    if setting("CARGO_CFG_TARGET_OS") == "linux"
        && setting("PROFILE") == "release"
        && has_default_linker
    {
        // Cargo keeps this folder's path right when a checkout is moved.
        let copy = format!("{}/start-up.ld", setting("OUT_DIR"));
        fs::copy(SCRIPT, &copy).expect("the build folder can be written");
        println!("cargo::rustc-link-arg-bin=fangkuai=-T{copy}");
    }
}
