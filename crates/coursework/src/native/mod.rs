//! Programs that need more of today's C++ than the machine has.
//!
//! `source` rewrites a copy of the program, and `build` compiles it with the system's compiler,
//! against the headers and the runtime in `c/`. It runs as a process of its own, and a `session`
//! carries its calls over the `channel` to the PC.

mod build;
mod channel;
mod library;
mod process;
mod session;
mod source;

use anyhow::{Context, Result};
use fangkuai_bgi::borland::Fonts;
use fangkuai_pc::{Dialect, Pc};
pub use session::Session;

use crate::folders::Folders;
use crate::project::Project;
use crate::request::Request;

pub fn start(
    project: &Project,
    dialect: Dialect,
    fonts: Fonts,
    request: &Request,
) -> Result<Session> {
    let folder = tempfile::Builder::new().prefix("fangkuai-").tempdir();
    let folder = folder.context("cannot make a temporary folder")?;
    let executable = build::executable(&mut source::Program::new(project), folder.path())?;
    let pc = Pc::new(dialect, fonts, Box::new(Folders::new(&project.folders, false)));
    Session::new(pc, executable, folder, request.png.is_none(), request.lang)
}
