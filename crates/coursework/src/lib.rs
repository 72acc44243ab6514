//! `fangkuai run`: compiling a `graphics.h` program and serving its calls.
//!
//! `source` rewrites a copy of the program, and `build` compiles it against the headers and the
//! runtime in `c/`. It then runs as a process of its own, so that a crash or an endless loop harms
//! nothing here. Its calls come over the `channel` to the `machine`, which is the PC that it sees.
//! `in_window` shows that machine, and `to_png` takes one picture of it.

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
    video_memory.iter().for_each(|place| warn(&format!("{place}: {}", machine::NO_VIDEO_MEMORY)));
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
