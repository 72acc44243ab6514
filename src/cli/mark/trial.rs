//! Running one program, as a child process in a temporary copy of its files.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fangkuai_kit::Lang;
use fangkuai_system::files::{self, MIB};
use fangkuai_system::signal;

use super::plan::{Program, folder_of};
use super::tree;

pub const LARGEST_COPY: u64 = 1024 * MIB;
const LARGEST_PICTURE: u64 = 64 * MIB;
/// The page shows this much of a text.
pub const LONGEST_TEXT: usize = 128 << 10;
/// The exit codes of `fangkuai run`.
const BAD_PROGRAM: i32 = 2;
const NEEDS_COMPILER: i32 = 3;
/// `run` keeps the time limit itself. It is stopped only if it takes this much longer, which leaves
/// room for the system's compiler.
const BUILDING: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(5);
/// The time that `run` gets to end by itself, when it is asked to.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Ran,
    Stopped,
    Crashed,
    NotBuilt,
    NeedsCompiler,
    NoProgram,
    Failed,
}

#[derive(Default)]
pub struct Excerpt {
    pub text: String,
    pub is_cut: bool,
}

impl Excerpt {
    /// The beginning of a file, or nothing if it cannot be read.
    pub fn of(path: &Path) -> Excerpt {
        let mut bytes = Vec::new();
        let most = LONGEST_TEXT as u64 + 1;
        let _ = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
        let is_cut = bytes.len() > LONGEST_TEXT;
        if is_cut {
            // Half a character at the end would make all the text look like another encoding.
            let end = bytes.iter().rposition(|&byte| byte == b'\n').filter(|&end| end > 0);
            bytes.truncate(end.unwrap_or(LONGEST_TEXT));
        }
        Excerpt { text: tree::text_of(&bytes), is_cut }
    }
}

pub struct Outcome {
    pub status: Status,
    pub picture: Option<Vec<u8>>,
    pub printed: Excerpt,
    pub messages: Excerpt,
}

/// What is the same for every program.
pub struct Trial {
    pub executable: PathBuf,
    /// For `fangkuai run`.
    pub flags: Vec<OsString>,
    pub keys: Vec<u8>,
    /// The teacher's files, by name.
    pub given: Vec<(OsString, Vec<u8>)>,
    pub lang: Lang,
    pub time_limit: Duration,
}

impl Trial {
    pub fn run(&self, program: &Program) -> Outcome {
        self.try_run(program).unwrap_or_else(|error| Outcome {
            status: Status::Failed,
            picture: None,
            printed: Excerpt::default(),
            messages: Excerpt { text: format!("{error:#}"), is_cut: false },
        })
    }

    fn try_run(&self, program: &Program) -> Result<Outcome> {
        let folder = tree::temporary_folder()?;
        // The results lie outside the copy, where the program cannot reach them.
        let [copy, keys, picture, printed, messages] =
            ["copy", "keys", "picture.png", "printed", "messages"].map(|n| folder.path().join(n));
        self.copy(program, &copy)?;
        fs::write(&keys, &self.keys)?;
        let mut command = Command::new(&self.executable);
        command.arg("run").args(&self.flags).arg("--png").arg(&picture);
        for folder in BTreeSet::from_iter(program.included.iter().map(|file| folder_of(file))) {
            command.arg("-I").arg(Path::new(".").join(relative(folder, program.folder)));
        }
        command.arg("--").args(program.sources.iter().map(|f| relative(&f.path, program.folder)));
        command.current_dir(copy.join(program.folder)).stdin(File::open(keys)?);
        command.stdout(File::create(&printed)?).stderr(File::create(&messages)?);
        let mut child = command.spawn().context("cannot start it")?;
        let exit = finish(&mut child, self.time_limit + BUILDING)?;

        let picture = files::read(&picture, LARGEST_PICTURE).ok();
        let (printed, messages) = (Excerpt::of(&printed), Excerpt::of(&messages));
        let met_a_limit = fangkuai_coursework::tell_of_a_limit(&messages.text, self.lang);
        let status = match exit.map(|exit| exit.code()) {
            None => Status::Stopped,
            Some(Some(0)) if met_a_limit => Status::Stopped,
            Some(Some(0)) => Status::Ran,
            Some(Some(BAD_PROGRAM)) if picture.is_some() => Status::Crashed,
            Some(Some(BAD_PROGRAM)) => Status::NotBuilt,
            Some(Some(NEEDS_COMPILER)) => Status::NeedsCompiler,
            Some(_) => Status::Failed,
        };
        Ok(Outcome { status, picture, printed, messages })
    }

    fn copy(&self, program: &Program, copy: &Path) -> Result<()> {
        let size: u64 = program.files.iter().map(|file| file.size).sum();
        ensure!(size <= LARGEST_COPY, "its folder holds over {} MiB", LARGEST_COPY / MIB);
        for file in &program.files {
            // `fs::copy` would keep a file read-only, and the program could then not write it.
            let copy_it = || {
                fs::create_dir_all(copy.join(folder_of(file)))?;
                io::copy(&mut File::open(&file.stored)?, &mut File::create(copy.join(&file.path))?)
            };
            copy_it().with_context(|| format!("cannot copy {}", file.path.display()))?;
        }
        let beside = folder_of(program.sources[0]);
        for (name, bytes) in &self.given {
            let path = beside.join(name);
            let is_it = |own: &Path| own.as_os_str().eq_ignore_ascii_case(&path);
            if !program.files.iter().any(|own| is_it(&own.path)) {
                fs::write(copy.join(path), bytes)?;
            }
        }
        Ok(())
    }
}

/// The way from a folder to a path, both below the same folder.
fn relative(path: &Path, folder: &Path) -> PathBuf {
    let common = path.iter().zip(folder).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(common).map(|_| "..".as_ref());
    up.chain(path.iter().skip(common)).collect()
}

/// Waits for the child's end. `None` means that it had to be stopped.
fn finish(child: &mut Child, limit: Duration) -> io::Result<Option<ExitStatus>> {
    if let Some(exit) = wait(child, limit, signal::is_asked_to_stop)? {
        return Ok(Some(exit));
    }
    // When it is asked, `run` also ends what it has started, and removes its temporary files.
    #[cfg(unix)]
    // SAFETY: the child has not been waited for, so the number is still its own.
    unsafe {
        libc::kill(child.id() as libc::pid_t, libc::SIGTERM);
    }
    if wait(child, GRACE, || false)?.is_none() {
        child.kill()?;
        child.wait()?;
    }
    Ok(None)
}

fn wait(
    child: &mut Child,
    limit: Duration,
    gives_up: fn() -> bool,
) -> io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    loop {
        let exit = child.try_wait()?;
        if exit.is_some() || start.elapsed() >= limit || gives_up() {
            return Ok(exit);
        }
        thread::sleep(POLL);
    }
}
