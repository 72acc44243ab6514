//! The flags that the menu, the games and the replay viewer share, and starting the arcade.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::Result;
use fangkuai_arcade::player::player_name;
use fangkuai_arcade::shell::settings::general::LARGEST_SCALE;
use fangkuai_arcade::shell::{Overrides, Settings};
use fangkuai_arcade::{
    Arcade, ClassNetwork, Hosts, InlineQueue, Launch, Options, Recorder, Storage, Store,
    StoreHosts, StoreQueue,
};
use fangkuai_class::Card;
use fangkuai_kit::{Catalog, FileKind, Lang, Question};
use fangkuai_online::RoomModes;
use fangkuai_system::files;
use fangkuai_system::terminal::printable;
use serde_json::Value;

use crate::host::folder::DataFolder;
use crate::host::network::DesktopNetwork;
use crate::host::system::{SystemClock, new_seed, today};
use crate::host::threads::{Answerer, StoreThread, WorkerThread};
use crate::host::user_files::{DesktopOutbox, FileSystem, RecordFile};
use crate::host::{desktop, script};

/// The arcade, or one game from outside.
#[derive(Clone, Copy)]
pub struct Program {
    pub name: &'static str,
    pub catalog: Catalog,
    pub is_the_arcade: bool,
    /// What it can play online.
    pub room_modes: RoomModes,
    pub answer_on_cores: AnswerOnCores,
}

/// Answers the questions that can use several cores, and gives `None` for all others. Such answers
/// do not repeat, so only the window asks for them.
pub type AnswerOnCores = fn(&Question, &dyn Fn() -> bool) -> Option<Value>;

impl Program {
    fn folder(self, or_usual: bool) -> Option<DataFolder> {
        DataFolder::find((!self.is_the_arcade).then_some(self.name), or_usual)
    }

    fn store_in(self, folder: Option<DataFolder>, record: Option<PathBuf>) -> Store {
        let hosts = StoreHosts {
            outbox: Box::new(DesktopOutbox(folder.clone())),
            storage: folder.map(|folder| Box::new(folder) as Box<dyn Storage>),
            clock: Box::new(SystemClock),
            recorder: record.map(|path| Box::new(RecordFile(path)) as Box<dyn Recorder>),
            outside: Some(Box::new(FileSystem)),
        };
        Store::new(self.catalog, hosts)
    }

    /// For a command that looks at all rounds, in the folder that `FANGKUAI_HOME` names or the
    /// usual one.
    pub fn store(self) -> Store {
        let folder = self.folder(true);
        if let Some(folder) = &folder {
            folder.tidy_rounds();
        }
        self.store_in(folder, None)
    }

    pub fn answerer(self) -> Answerer {
        Arc::new(move |question, stop| self.catalog.answer(question, stop))
    }

    /// Lets several cores take the questions that they can, and leaves the rest to `answerer`.
    fn with_cores(self, answerer: Answerer) -> Answerer {
        Arc::new(move |question, stop| {
            (self.answer_on_cores)(question, stop).unwrap_or_else(|| answerer(question, stop))
        })
    }
}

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
    /// Play as this player, who may be new [default: the one who was chosen last]
    #[arg(long, value_name = "NAME", value_parser = player_name)]
    player: Option<String>,
    /// Open the window at N times 640×480 [default: as it was last]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(LARGEST_SCALE)))]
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
    seed: Option<u64>,
    /// Write the last round's replay to this file too
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Sign this data folder in to a class, by the link on a pupil's card. With a server's address alone, the code is asked for
    #[arg(long, value_name = "LINK", value_parser = Card::parse)]
    card: Option<Card>,
    /// Sign the pupil out first. What she has not sent goes later
    #[arg(long)]
    sign_out: bool,
    #[command(flatten)]
    view: View,
}

impl View {
    /// A script gives the same result on every machine, so it knows neither the system's language
    /// nor the usual folder.
    fn folder(&self, program: Program) -> Option<DataFolder> {
        program.folder(self.script.is_none())
    }

    pub fn store(&self, program: Program) -> Store {
        program.store_in(self.folder(program), None)
    }

    fn overrides(&self) -> Overrides {
        let locale = sys_locale::get_locale().filter(|_| self.script.is_none());
        let chinese = locale.is_some_and(|locale| locale.starts_with("zh"));
        Overrides {
            player: self.player.clone(),
            lang: self.lang.map(|name| match name {
                LangName::En => Lang::En,
                LangName::Zh => Lang::Zh,
            }),
            system_lang: if chinese { Lang::Zh } else { Lang::En },
            scale: self.scale,
            mute: self.mute,
            ..Overrides::default()
        }
    }

    pub fn settings(&self, program: Program) -> Settings {
        self.store(program).settings(self.overrides())
    }

    /// With no seed, and nothing to record.
    pub fn into_common(self) -> Common {
        Common { seed: None, record: None, card: None, sign_out: false, view: self }
    }
}

impl Common {
    /// The language that the flag, the settings or the system asks for.
    pub fn lang(&self, program: Program) -> Lang {
        self.view.settings(program).lang()
    }

    /// The seed that `--seed` gives, or a new one.
    pub fn seed(&self) -> Result<u64> {
        self.seed.map_or_else(new_seed, Ok)
    }

    /// Runs the arcade until the player leaves. The round is kept after an error too. No output
    /// may replace one of the `inputs`.
    pub fn run(
        self,
        program: Program,
        launch: Launch,
        answerer: Answerer,
        inputs: &[&Path],
    ) -> Result<()> {
        let Common { seed, record, card, sign_out, view } = self;
        let inputs: Vec<&Path> = inputs.iter().copied().chain(view.script.as_deref()).collect();
        if let Some(record) = &record {
            files::check_output(record, FileKind::Replay, &inputs)?;
        }
        let folder = view.folder(program);
        // Tidying walks every player's folder, so it runs beside the game.
        let tidying = folder.clone().map(|folder| thread::spawn(move || folder.tidy()));
        let network = Box::new(DesktopNetwork::new(program.room_modes, folder.clone()));
        let class_network = program
            .is_the_arcade
            .then(|| Box::new(DesktopNetwork::new(&[], None)) as Box<dyn ClassNetwork>);
        let store = program.store_in(folder, record);
        let store: Box<dyn StoreQueue> = match view.script {
            Some(_) => Box::new(InlineQueue::new(store)),
            None => Box::new(StoreThread::new(store)),
        };
        let answerer = if view.script.is_some() { answerer } else { program.with_cores(answerer) };
        let worker = Box::new(WorkerThread::new(answerer));
        let hosts = Hosts { store, worker, new_seed, today, network: Some(network), class_network };
        // Without a game or a script, signing in or out is the whole job.
        let is_job_enough = matches!(launch, Launch::Menu)
            && (sign_out || card.as_ref().is_some_and(|card| card.code.is_some()));
        let (overrides, asks_who) = (view.overrides(), view.script.is_none());
        let has_card = card.is_some();
        let options = Options { seed, overrides, asks_who, card, signs_out: sign_out };
        let mut arcade = Arcade::new(launch, options, hosts)?;
        let played = match &view.script {
            Some(path) => script::run(&mut arcade, path, &inputs),
            None if is_job_enough => {
                let name = printable(arcade.shell.settings.player());
                let done =
                    if has_card { format!("{name} is signed in") } else { "Signed out".into() };
                writeln!(io::stdout(), "{done}.").map_err(Into::into)
            }
            None => desktop::run(&mut arcade),
        };
        let closed = arcade.close();
        if let Some(tidying) = tidying {
            tidying.join().expect("tidying does not panic");
        }
        played.and(closed)
    }
}
