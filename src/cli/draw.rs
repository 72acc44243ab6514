//! `fangkuai draw`: a script of BGI calls to a PNG.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use crate::bgi;
use crate::host::files::{self, MIB};
use crate::host::image;

const SCRIPT_LIMIT: u64 = 16 * MIB;

/// Draw a script of Borland BGI calls to a PNG
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fangkuai draw house.bgi -o house.png")]
pub struct Args {
    /// One call a line, such as `bar 10 10 99 49`
    #[arg(value_name = "SCRIPT.bgi")]
    script: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let source = files::read_text(&args.script, SCRIPT_LIMIT)?;
    files::ensure_apart(&args.script, &args.output)?;
    let canvas =
        bgi::script::run(&source).map_err(|error| anyhow!("{}: {error}", args.script.display()))?;
    image::write_png(&canvas, &args.output)
}
