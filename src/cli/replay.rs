//! `fangkuai replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use fangkuai_arcade::Launch;
use fangkuai_arcade::round::{Playback, Replay};
use fangkuai_arcade::shell::GifFrames;
use fangkuai_bgi::Canvas;
use fangkuai_kit::FileKind;
use fangkuai_system::files::{self};
use fangkuai_system::png;

use super::play::{Program, View};
use crate::host::gif;

/// Watch a recorded round, check it, or turn it into a picture
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("output").args(["verify", "png", "gif", "script"]),
    after_help = "Example:\n  fangkuai replay best.replay --gif best.gif"
)]
pub struct Args {
    /// A file from --record, or one that `fangkuai scores` names [default: the last round]
    file: Option<PathBuf>,
    /// Play it without a window, print the last state, and fail if the file records another
    #[arg(long)]
    verify: bool,
    /// Write the last frame
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
    /// Write the whole round, at up to 10 frames a second; more than 10 minutes are sped up
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    #[command(flatten)]
    view: View,
}

pub fn run(args: Args, program: Program) -> Result<()> {
    for out in args.png.iter().chain(&args.gif) {
        files::check_output(out, FileKind::Picture, args.file.as_deref().as_slice())?;
    }
    let mut store = args.view.store(program);
    let path = args.file.or_else(|| store.last_round().map(|name| store.describe(&name).into()));
    let path = path.context("no round has been played yet; name a replay's file")?;
    let name = || path.display().to_string();
    let replay =
        files::parse(&path, Replay::SIZE_LIMIT, |text| Replay::parse(text, program.catalog))?;
    let playback = Playback::unverified(replay).with_context(name)?;
    let verified = playback.verify().with_context(name);
    if args.verify {
        let printed = writeln!(io::stdout(), "{}", playback.state());
        return verified.and(printed.map_err(Into::into));
    }
    verified?;
    let frames = |playback| GifFrames::new(playback, args.view.settings(program));
    if let Some(out) = &args.png {
        let mut canvas = Canvas::new();
        frames(playback)?.draw_end(&mut canvas);
        png::write(&canvas, out)
    } else if let Some(out) = &args.gif {
        gif::write(frames(playback)?, out)
    } else {
        let launch = Launch::Replay(Box::new(playback));
        args.view.into_common().run(program, launch, program.answerer(), &[&path])
    }
}
