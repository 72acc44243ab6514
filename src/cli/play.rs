//! The flags that the menu, the games and the replay viewer share, and starting the arcade.

use std::path::PathBuf;

use anyhow::Result;

use crate::host::store::Store;
use crate::host::{Arcade, Launch, Options, desktop, files, script, seed_or_new};
use crate::kit::{Lang, Mode, Setup};
use crate::shell::{Overrides, Settings};

#[derive(Clone, Copy, clap::ValueEnum)]
enum LangName {
    /// English
    En,
    /// Chinese
    Zh,
}

/// How the arcade is shown.
#[derive(clap::Args)]
pub struct View {
    /// Open the window at N times 640×480 [default: the largest that fits]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(*Settings::SCALE.end())))]
    scale: Option<u32>,
    /// The language on screen [default: the system's]
    #[arg(long, value_enum, ignore_case = true)]
    lang: Option<LangName>,
    /// Start without sound; F2 brings it back
    #[arg(long)]
    mute: bool,
    /// Run this script (- for standard input) without a window or sound
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Common {
    /// Start from this seed, so that the same keys give the same round
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write the last round's replay to this file too
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    view: View,
}

impl View {
    /// A script gives the same result on every machine, so it knows neither the system's language
    /// nor the usual folder.
    pub fn store(&self) -> Store {
        if self.script.is_some() { Store::named() } else { Store::usual() }
    }

    pub fn overrides(&self) -> Overrides {
        let locale = sys_locale::get_locale().filter(|_| self.script.is_none());
        let chinese = locale.is_some_and(|locale| locale.starts_with("zh"));
        Overrides {
            lang: self.lang.map(|name| match name {
                LangName::En => Lang::En,
                LangName::Zh => Lang::Zh,
            }),
            system_lang: if chinese { Lang::Zh } else { Lang::En },
            scale: self.scale,
            mute: self.mute,
        }
    }

    /// Runs the arcade until the player leaves. The round is kept after an error too.
    pub fn run(&self, launch: Launch, seed: Option<u64>, record: Option<PathBuf>) -> Result<()> {
        if let (Some(script), Some(record)) = (&self.script, &record) {
            files::ensure_apart(script, record)?;
        }
        let options = Options { seed, record, overrides: self.overrides() };
        let mut arcade = Arcade::new(launch, options, self.store())?;
        let played = match &self.script {
            Some(path) => script::run(&mut arcade, path),
            None => desktop::run(&mut arcade),
        };
        let closed = arcade.close();
        played.and(closed)
    }
}

impl Common {
    /// The language that the flag, the settings or the system asks for.
    pub fn lang(&self) -> Lang {
        self.view.overrides().lang(&self.view.store().settings())
    }

    /// The seed that `--seed` gives, or a new one.
    pub fn seed(&self) -> Result<u64> {
        seed_or_new(self.seed)
    }

    pub fn menu(self) -> Result<()> {
        self.view.run(Launch::Menu, self.seed, self.record)
    }

    /// Plays a mode until the player leaves. With `named_round`, a file or a queue says what to
    /// play, so an unfinished round is not resumed.
    pub fn play(self, mode: &'static Mode, setup: Box<dyn Setup>, named_round: bool) -> Result<()> {
        self.view.run(Launch::Game { mode, setup, named_round }, self.seed, self.record)
    }
}
