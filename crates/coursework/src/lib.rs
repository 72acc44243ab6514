//! `fangkuai run`: compiling a `graphics.h` program and serving its calls.
//!
//! [`run`] does all of it, and [`fonts`] finds Borland's stroked fonts beside a program.
//!
//! ```no_run
//! use std::path::Path;
//!
//! // This needs a C compiler, and writes the program's picture without opening a window.
//! fangkuai_coursework::run(&["house.c".into()], Some(Path::new("house.png")), None)?;
//! # anyhow::Ok(())
//! ```
//!
//! A problem comes back as an error for a beginner to read:
//!
//! ```
//! let error = fangkuai_coursework::run(&["missing.c".into()], None, None).unwrap_err();
//! assert_eq!(error.to_string(), "cannot read missing.c");
//! ```
//!
//! Inside, `source` rewrites a copy of the program, and `build` compiles it against the headers and
//! the runtime in `c/`. The program runs as a process of its own, so that a crash or an endless
//! loop harms nothing here. A `session` carries its calls over the `channel` to the `machine`,
//! which is the PC that it sees. `in_window` shows that machine, and `to_png` takes one picture of
//! it.

mod build;
mod channel;
mod dialect;
mod dos_path;
pub mod fonts;
mod frame;
mod in_window;
mod library;
mod machine;
mod process;
mod session;
mod source;
mod to_png;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use fangkuai_kit::FileKind;
use fangkuai_system::terminal::warn;
use fangkuai_system::{files, signal};
use machine::{Clock, Machine};
use session::Session;
use source::Program;

/// Runs the program made of `files`, of which there is at least one.
///
/// With `png`, it writes one picture there and opens no window. `fonts` is a folder of `.CHR`
/// files.
pub fn run(files: &[PathBuf], png: Option<&Path>, fonts: Option<&Path>) -> Result<()> {
    let mut program = Program::read(files)?;
    if let Some(png) = png {
        files::check_output(png, FileKind::Picture, &program.paths().collect::<Vec<_>>())?;
    }
    let fonts = fonts::load(fonts, &files[0])?;
    signal::catch(|| {})?;
    let folder = tempfile::Builder::new().prefix("fangkuai-").tempdir();
    let folder = folder.context("cannot make a temporary folder")?;
    let executable = build::executable(&mut program, folder.path())?;

    let video_memory = program.video_memory_uses();
    for place in video_memory.iter() {
        warn(&format!("{place}: {}", machine::NO_VIDEO_MEMORY));
    }
    let clock = if png.is_some() { Clock::simulated() } else { Clock::real() };
    let machine = Machine::new(program.dialect, fonts, clock, dos_path::parent(&files[0]));
    let mut session = Session::new(machine, &executable, folder.path())?;
    match png {
        Some(png) => to_png::run(&mut session, png)?,
        None => in_window::run(&mut session, &files[0])?,
    }
    if session.machine.used_video_memory || !video_memory.is_empty() {
        bail!("the picture lacks what the program wrote to video memory");
    }
    Ok(())
}
