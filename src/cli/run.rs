//! `fangkuai run`: a `graphics.h` program, in the window or to a PNG.

use std::path::PathBuf;

use anyhow::Result;

const NOTES: &str = "\
Examples:
  fangkuai run house.c                            in a window; F12 saves the picture
  fangkuai run game.cpp board.cpp                 one program of several files
  fangkuai run house.c --png house.png <keys.txt  no window; keys come from standard input

It needs gcc or clang, and takes another compiler from CC or CXX.
The program runs with your own rights, so run only what you trust.";

/// Compile and run a Turbo C or WinBGIm program that uses graphics.h
#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Args {
    /// The .c or .cpp files of one program
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write the picture to this file, and open no window
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
    /// A folder with Borland's .CHR fonts, which are also looked for beside the program
    #[arg(long, value_name = "DIR")]
    fonts: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    fangkuai_coursework::run(&args.files, args.png.as_deref(), args.fonts.as_deref())
}
