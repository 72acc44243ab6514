//! `fangkuai mark`: a class's submissions, as one page.
//!
//! `tree` lists what was handed in, zip files included. `plan` finds the programs in it, with the
//! help of `outline`, and decides which files each may see. `trial` runs one in a copy of those
//! files, and `page` shows the results.

mod outline;
mod page;
mod plan;
mod tree;
mod trial;
mod words;

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use fangkuai_kit::Lang;
use fangkuai_system::files::{self, Durability, MIB};
use fangkuai_system::{signal, terminal};
use indicatif::ProgressBar;
use plan::Program;
use tree::Tree;
use trial::{Outcome, Trial};

const LONGEST_INPUT: u64 = 16 * MIB;

const NOTES: &str = "\
Examples:
  fangkuai mark lab3 -o lab3.html                    a file, a folder or a zip file a student
  fangkuai mark download.zip -o lab3.html            a whole download
  fangkuai mark lab3 -o lab3.html --input keys.txt   every program gets these keys
  fangkuai mark lab3 -o lab3.html --with points.dat  every program finds this file

Each program runs in a temporary copy of its own files, and nothing in FOLDER changes.
The exit code is 0 once the page is written, whatever the programs did.";

/// Run a class's graphics.h programs, and write one page with each one's picture, text and status
#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Args {
    /// The folder of submissions, or a zip file of them
    folder: PathBuf,
    /// The page to write. In a folder that exists, it is index.html
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What every program gets from the keyboard [default: no key]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Put this file beside every program that has none of its name. May be repeated
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
    /// A folder with Borland's .CHR fonts
    #[arg(long, value_name = "DIR")]
    fonts: Option<PathBuf>,
    /// Take the picture when a program's delays add up to this. They take no real time
    #[arg(long, value_name = "N", default_value_t = 600)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Stop a program after this many real seconds
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: u32,
    /// Run this many programs at once [default: one a processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Also run programs that need the system's compiler. They get your rights, and all your files
    #[arg(long)]
    allow_compiler: bool,
    /// The language of the page [default: the system's]
    #[arg(long, ignore_case = true, value_parser = ["en", "zh"])]
    lang: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let output = page_path(&args.output)?;
    let locale = args.lang.clone().or_else(sys_locale::get_locale).unwrap_or_default();
    let lang = if locale.to_lowercase().starts_with("zh") { Lang::Zh } else { Lang::En };
    let trial = trial_of(&args, lang)?;
    // The signal is caught so that the temporary folders are removed.
    signal::catch(|| {})?;
    let teachers = [&output].into_iter().chain(&args.input).chain(&args.with);
    let tree = Tree::read(&args.folder, teachers)?;
    let plan = plan::make(&tree);
    ensure!(
        !plan.programs.is_empty() || !plan.misses.is_empty(),
        "{}: no .c, .cpp or .zip file is there",
        args.folder.display()
    );
    if args.allow_compiler {
        terminal::warn("programs that need the system's compiler run with your own rights");
    }
    let jobs = args.jobs.or_else(|| thread::available_parallelism().ok());
    let outcomes = run_all(&trial, &plan.programs, jobs.map_or(1, NonZeroUsize::get));
    ensure!(!signal::is_asked_to_stop(), "stopped, so {} was not written", output.display());

    let folder = args.folder.canonicalize().unwrap_or(args.folder);
    let title = folder.file_name().unwrap_or_default().to_string_lossy();
    let report = page::Report::new(&title, &plan, &outcomes, lang);
    files::write(&output, report.html().as_bytes(), Durability::OnDisk)?;
    terminal::say(&format!("{}\n{}", report.summary(), output.display()));
    Ok(())
}

/// Where the page goes. This fails before any program has run, if the place will not do.
fn page_path(output: &Path) -> Result<PathBuf> {
    let path = if output.is_dir() { output.join("index.html") } else { output.to_owned() };
    let cannot_write = || format!("cannot write {}", path.display());
    if path.is_file() {
        let mut beginning = Vec::new();
        let file = fs::File::open(&path).with_context(cannot_write)?;
        file.take(1024).read_to_end(&mut beginning).with_context(cannot_write)?;
        ensure!(
            String::from_utf8_lossy(&beginning).contains(page::SIGNATURE),
            "{}: the output would replace a file that `mark` did not write; give it another name",
            path.display()
        );
    }
    let whole = path::absolute(&path).with_context(cannot_write)?;
    let names_a_folder = path.to_string_lossy().ends_with(path::is_separator);
    if names_a_folder || !whole.parent().is_some_and(Path::is_dir) {
        let error = io::Error::new(io::ErrorKind::NotFound, "there is no such folder");
        return Err(error).with_context(cannot_write);
    }
    Ok(path)
}

fn trial_of(args: &Args, lang: Lang) -> Result<Trial> {
    let mut keys = Vec::new();
    if let Some(input) = &args.input {
        files::decoding(files::read(input, LONGEST_INPUT)?.as_slice()).read_to_end(&mut keys)?;
    }
    let mut given = Vec::new();
    for path in &args.with {
        let bytes = files::read(path, trial::LARGEST_COPY)?;
        given.push((path.file_name().unwrap_or_default().to_owned(), bytes));
    }
    let mut flags = vec!["--seconds".into(), args.seconds.to_string().into()];
    flags.extend(["--time-limit".into(), args.time_limit.to_string().into()]);
    flags.extend(["--lang".into(), words::TAG.get(lang).into()]);
    if !args.allow_compiler {
        flags.push("--no-compiler".into());
    }
    if let Some(fonts) = &args.fonts {
        fs::read_dir(fonts).with_context(|| format!("cannot read {}", fonts.display()))?;
        flags.extend(["--fonts".into(), path::absolute(fonts)?.into()]);
    }
    Ok(Trial {
        executable: env::current_exe().context("cannot find fangkuai's own program")?,
        flags,
        keys,
        given,
        lang,
        time_limit: Duration::from_secs(args.time_limit.into()),
    })
}

/// The programs' outcomes, in their order. Some are missing only after a request to stop.
fn run_all(trial: &Trial, programs: &[Program], jobs: usize) -> Vec<Outcome> {
    let outcomes: Vec<OnceLock<Outcome>> = programs.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let progress = ProgressBar::new(programs.len() as u64);
    let work = || {
        while !signal::is_asked_to_stop() {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(program) = programs.get(at) else { break };
            outcomes[at].get_or_init(|| trial.run(program));
            progress.inc(1);
        }
    };
    thread::scope(|scope| {
        for _ in 0..jobs.min(programs.len()) {
            scope.spawn(work);
        }
    });
    progress.finish_and_clear();
    outcomes.into_iter().filter_map(OnceLock::into_inner).collect()
}
