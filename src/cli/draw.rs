//! `fangkuai draw`: a script of BGI calls to a PNG.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use fangkuai_bgi::Canvas;
use fangkuai_bgi::script::Script;
use fangkuai_coursework::fonts;
use fangkuai_kit::FileKind;
use fangkuai_system::files::{self, MIB};
use fangkuai_system::png;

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
    /// A folder with Borland's .CHR fonts, which are also looked for beside the script
    #[arg(long, value_name = "DIR")]
    fonts: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let source = files::read_text(&args.script, SCRIPT_LIMIT)?;
    files::check_output(&args.output, FileKind::Picture, &[&args.script])?;
    let fonts = fonts::load(args.fonts.as_deref(), &args.script)?;
    let mut canvas = Canvas::new();
    Script::parse(&source)
        .and_then(|script| script.draw_with(&mut canvas, fonts))
        .map_err(|error| anyhow!("{}: {error}", args.script.display()))?;
    png::write(&canvas, &args.output)
}
