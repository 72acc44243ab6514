//! `fangkuai run`: a `graphics.h` program, in the window or to a PNG.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use fangkuai_coursework::{Dialect, Request};
use fangkuai_kit::Lang;

const NOTES: &str = "\
Examples:
  fangkuai run house.c                            in a window; F12 saves the picture
  fangkuai run game.cpp board.cpp                 one program of several files
  fangkuai run my-project                         a folder, with its include folders
  fangkuai run house.c --png house.png <keys.txt  no window; keys come from standard input

It needs no compiler, and the program reaches only its own folder and the current one.
A program that needs more of today's C++ goes to gcc or clang, and runs with your own rights.
Exit codes: 2 if it does not compile or crashes, 3 if --no-compiler stops it.";

#[derive(Clone, Copy, clap::ValueEnum)]
enum DialectName {
    TurboC,
    Winbgim,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LangName {
    En,
    Zh,
}

/// Run a Turbo C or WinBGIm program that uses graphics.h
#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Args {
    /// The .c or .cpp files of one program, or its folder
    #[arg(value_name = "FILE|FOLDER", required = true)]
    paths: Vec<PathBuf>,
    /// Look for headers in this folder too
    #[arg(short = 'I', value_name = "DIR")]
    include_folders: Vec<PathBuf>,
    /// The compiler that it was written for [default: what its source shows]
    #[arg(long)]
    dialect: Option<DialectName>,
    /// Write the picture to this file, and open no window
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
    /// With --png, cut the picture when the program's delays pass this many seconds
    #[arg(long, value_name = "N", default_value = "3", value_parser = seconds)]
    seconds: Duration,
    /// With --png, stop the program after this many real seconds
    #[arg(long, value_name = "N", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// In the window, run this many times as fast as under DOSBox; Alt+Up and Alt+Down change it
    #[arg(long, value_name = "N", default_value = "1", value_parser = speed)]
    speed: f64,
    /// Never use the system's compiler, whose programs run with your own rights
    #[arg(long)]
    no_compiler: bool,
    /// A folder with Borland's .CHR fonts, which are also looked for beside the program
    #[arg(long, value_name = "DIR")]
    fonts: Option<PathBuf>,
    /// The language of errors and warnings [default: the system's]
    #[arg(long)]
    lang: Option<LangName>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it must be a number of seconds, such as 30")
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().filter(|speed| (0.01..=10_000.0).contains(speed));
    speed.ok_or("it must be a number from 0.01 to 10000")
}

fn local_time() -> Duration {
    let now = jiff::ZonedDateTime::now();
    let seconds = now.timestamp().as_second() + i64::from(now.offset().seconds());
    Duration::from_secs(seconds.max(0) as u64)
}

pub fn run(args: Args) -> Result<()> {
    let is_chinese = match args.lang {
        Some(name) => matches!(name, LangName::Zh),
        None => sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh")),
    };
    fangkuai_coursework::run(&Request {
        paths: args.paths,
        include_folders: args.include_folders,
        dialect: args.dialect.map(|name| match name {
            DialectName::TurboC => Dialect::TurboC,
            DialectName::Winbgim => Dialect::WinBgim,
        }),
        png: args.png,
        longest_delays: args.seconds,
        longest_run: args.time_limit,
        fonts: args.fonts,
        speed: args.speed,
        may_use_compiler: !args.no_compiler,
        lang: if is_chinese { Lang::Zh } else { Lang::En },
        local_time,
    })
}
