//! `fangkuai run`: the desktop's host of a `graphics.h` program.
//!
//! [`run`] does all of it, and [`fonts`] finds Borland's stroked fonts beside a program.
//!
//! ```no_run
//! use fangkuai_coursework::{Request, run};
//!
//! // This writes the program's picture without opening a window.
//! let png = Some("house.png".into());
//! run(&Request { paths: vec!["house.c".into()], png, ..Request::default() })?;
//! # anyhow::Ok(())
//! ```
//!
//! A problem comes back as an error for a beginner to read:
//!
//! ```
//! # use fangkuai_coursework::{Request, run};
//! let error = run(&Request { paths: vec!["missing.c".into()], ..Request::default() }).unwrap_err();
//! assert_eq!(error.to_string(), "cannot read missing.c");
//! ```
//!
//! Inside, `project` reads the program's files, and [`fangkuai_machine`] compiles and runs them,
//! with the files that `folders` lets it reach. A program that needs more of today's C++ goes to
//! the system's compiler, in `native`. Either is `running`, which `in_window` shows and `to_png`
//! takes one picture of.

mod dos_path;
mod folders;
pub mod fonts;
mod in_window;
mod linking;
mod native;
mod project;
mod request;
mod running;
mod to_png;
mod words;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use fangkuai_kit::{FileKind, Lang};
pub use fangkuai_machine::Dialect;
use fangkuai_machine::{Build, Machine, Setup, unifont};
use fangkuai_system::terminal::say;
use fangkuai_system::{files, signal};
use folders::Folders;
use project::Project;
pub use request::Request;
use running::{OnMachine, Running};
pub use words::tell_of_a_limit;

/// The error of a program that needs the system's compiler, which it may not use.
#[derive(Debug)]
pub struct NeedsCompiler(String);

impl fmt::Display for NeedsCompiler {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NeedsCompiler {}

pub fn run(request: &Request) -> Result<()> {
    let mut project = Project::read(&request.paths, &request.include_folders)?;
    let mut build = project.compile(request.dialect)?;
    if let Some(png) = &request.png {
        files::check_output(
            png,
            FileKind::Picture,
            &project.paths.iter().map(PathBuf::as_path).collect::<Vec<_>>(),
        )?;
    }
    let fonts = fonts::load(request.fonts.as_deref(), &project.paths[0])?;
    signal::catch(|| {})?;
    let is_live = request.png.is_none();
    let Some(program) = build.program.take() else {
        let mut process = with_system_compiler(request, &project, &build, fonts)?;
        return show(&mut process, request, &project.paths[0]);
    };
    report(&build, &project, request.lang);
    // Finding the time zone takes longer than most programs.
    let local_time = if program.reads_date() { (request.local_time)() } else { Duration::ZERO };
    let files = Box::new(Folders::new(&project.folders, true));
    let mut machine =
        Machine::new(program, Setup { files, fonts, wide_font: unifont, is_live, local_time });
    machine.speed = request.speed;
    show(&mut OnMachine::new(machine, request.lang), request, &project.paths[0])
}

fn show(program: &mut dyn Running, request: &Request, source: &Path) -> Result<()> {
    match &request.png {
        Some(png) => to_png::run(program, png, request),
        None => in_window::run(program, source, request.lang),
    }
}

/// Says which dialect was taken, and gives the errors and warnings.
fn report(build: &Build, project: &Project, lang: Lang) {
    let dialect = build.dialect.description()[usize::from(lang == Lang::Zh)];
    let units: Vec<_> =
        project.files.iter().filter(|file| file.is_unit).map(|file| &*file.name).collect();
    say(&format!("{}: {dialect}", units.join(", ")));
    for message in &build.messages {
        say(&message.render(lang));
    }
}

/// A program of today that the machine refuses may still be right, so the system's compiler judges
/// it. If that refuses it too, the machine's errors stand, unless they only say what it lacks.
fn with_system_compiler(
    request: &Request,
    project: &Project,
    build: &Build,
    fonts: fangkuai_bgi::borland::Fonts,
) -> Result<native::Session> {
    let (need, lang) = (build.needs_compiler(), request.lang);
    let is_modern = build.dialect != Dialect::TurboC;
    if request.may_use_compiler && is_modern {
        match (native::start(project, build.dialect, fonts, request), need) {
            (Ok(process), _) => {
                let reason = need.map_or(String::new(), |need| format!(" ({})", need.reason(lang)));
                say(&words::OWN_RIGHTS.fill(lang, &[&project.files[0].name, &reason]));
                return Ok(process);
            }
            (Err(error), Some(need)) => {
                say(&need.render(lang));
                return Err(error);
            }
            (Err(_), None) => {}
        }
    }
    report(build, project, lang);
    match need {
        Some(need) if is_modern => {
            Err(NeedsCompiler(words::COMPILER_FORBIDDEN.fill(lang, &[&need.reason(lang)])).into())
        }
        _ => bail!(words::NOT_BUILT.get(lang)),
    }
}
