//! `fangkuai replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::play::View;
use crate::bgi::Canvas;
use crate::host::store::read_replay;
use crate::host::{Launch, files, gif, image};
use crate::round::Playback;
use crate::shell::{Film, Viewer};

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

pub fn run(args: Args) -> Result<()> {
    let path = args.file.or_else(|| args.view.store().last_round());
    let path = path.context("no round has been played yet; name a replay's file")?;
    args.png.iter().chain(&args.gif).try_for_each(|out| files::ensure_apart(&path, out))?;
    let name = || path.display().to_string();
    let playback = Playback::unverified(read_replay(&path)?).with_context(name)?;
    let verified = playback.verify().with_context(name);
    if args.verify {
        let printed = writeln!(io::stdout(), "{}", playback.state());
        return verified.and(printed.map_err(Into::into));
    }
    verified?;
    let film = |playback| Film::new(playback, args.view.store().settings(), args.view.overrides());
    if let Some(out) = &args.png {
        let mut canvas = Canvas::new();
        film(playback)?.draw_end(&mut canvas);
        image::write_png(&canvas, out)
    } else if let Some(out) = &args.gif {
        gif::write(film(playback)?, out)
    } else {
        args.view.run(Launch::Replay(Box::new(Viewer::new(playback))), None, None)
    }
}
