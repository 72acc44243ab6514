//! A game's subcommand, made from what the game declares.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use fangkuai_arcade::shell::RoomEntry;
use fangkuai_arcade::{Launch, flags_of, pick_mode};
use fangkuai_kit::{Flag, Flags, GameEntry, GivenFile, Mode, Setup, Takes};
use fangkuai_online::Link;
use fangkuai_system::{files, terminal};

use super::play::{Common, Program};
use crate::host::threads::Answerer;

/// What a game offers on the command line besides its window, such as a tool or a console.
pub struct Extra {
    pub game: &'static str,
    /// Adds its flags or subcommands.
    pub extend: fn(Command) -> Command,
    /// Returns whether it has done all that was asked, so that no window opens.
    pub run: fn(&mut Session) -> Result<bool>,
}

/// A game's command line, as it was given.
pub struct Session<'a> {
    pub matches: &'a ArgMatches,
    pub common: Common,
    pub program: Program,
    /// What answers the game's questions in this run.
    pub answerer: Answerer,
    game: &'static GameEntry,
}

fn usage(cause: anyhow::Error) -> anyhow::Error {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{cause}\n")).into()
}

fn to_arg(flag: &'static Flag) -> Arg {
    let arg = Arg::new(flag.name).help(flag.help);
    let arg = if flag.positional { arg } else { arg.long(flag.name).short(flag.short) };
    let valued = arg.clone().value_name(flag.value_name);
    match flag.takes {
        Takes::Nothing => arg.action(ArgAction::SetTrue),
        Takes::File(_) => valued.value_parser(clap::value_parser!(PathBuf)),
        Takes::OneOf(words) => {
            valued.value_parser(PossibleValuesParser::new(words)).ignore_case(true)
        }
        _ => valued.allow_negative_numbers(true).value_parser(move |value: &str| flag.check(value)),
    }
}

pub fn command(game: &'static GameEntry, program: Program) -> Command {
    let modes = game.modes.iter().map(|mode| PossibleValue::new(mode.name).help(mode.help));
    let mode = Arg::new("mode")
        .long("mode")
        .value_name("MODE")
        .help(format!("What to play [default: {}]", game.modes[0].name))
        .value_parser(PossibleValuesParser::new(modes))
        .ignore_case(true)
        .hide(game.modes.len() == 1);
    let room = Arg::new("room")
        .long("room")
        .value_name("LINK")
        .help("Enter this online room, or open it with these flags. A server's address alone opens a new one")
        .value_parser(Link::parse)
        .hide(program.room_modes.is_empty());
    let flags = flags_of(game).into_iter().map(to_arg);
    let own = Command::new(game.name).arg(mode).args(flags).arg(room);
    let examples = game.examples.iter().map(|line| format!("\n  {} {line}", program.name));
    let only_for_the_arcade = |flag: Arg| flag.hide(!program.is_the_arcade);
    Common::augment_args(own)
        .mut_arg("card", only_for_the_arcade)
        .mut_arg("sign_out", only_for_the_arcade)
        .about(game.help)
        .after_help(format!("Examples:{}", examples.collect::<String>()))
        .args_conflicts_with_subcommands(true)
}

impl<'a> Session<'a> {
    pub fn new(
        game: &'static GameEntry,
        program: Program,
        matches: &'a ArgMatches,
    ) -> Result<Session<'a>> {
        let common = Common::from_arg_matches(matches)?;
        Ok(Session { matches, common, program, answerer: program.answerer(), game })
    }

    fn given(&self) -> Vec<&'static Flag> {
        let source = |flag: &Flag| self.matches.value_source(flag.name);
        let mut flags = flags_of(self.game);
        flags.retain(|flag| source(flag) == Some(clap::parser::ValueSource::CommandLine));
        flags
    }

    /// The mode that is named, or that the flags lead to.
    pub fn mode(&self) -> Result<&'static Mode> {
        pick_mode(self.game, self.named_mode(), &self.given()).map_err(usage)
    }

    fn named_mode(&self) -> Option<&'a str> {
        self.matches.get_one::<String>("mode").map(String::as_str)
    }

    fn launch(&self) -> Result<Launch> {
        let Some(link) = self.matches.get_one::<Link>("room").cloned() else {
            return Ok(Launch::Game(self.mode()?, self.flags()?));
        };
        let (modes, game) = (self.program.room_modes, self.game.name);
        let mode =
            RoomEntry::pick_mode(modes, game, self.named_mode(), &self.given()).map_err(usage)?;
        Ok(Launch::Room(RoomEntry { link, mode, flags: self.flags()? }))
    }

    fn path(&self, flag: &Flag) -> Option<&'a Path> {
        flag.accepted_files()
            .and_then(|_| self.matches.get_one::<PathBuf>(flag.name))
            .map(PathBuf::as_path)
    }

    /// The flags that were given, with their files read.
    pub fn flags(&self) -> Result<Flags> {
        let mut flags = Flags::default();
        for flag in self.given() {
            flags = match &flag.takes {
                Takes::Nothing => flags.with(flag, ""),
                Takes::File(kind) => {
                    let path = self.path(flag).context("no file is named")?;
                    let bytes = files::read(path, kind.limit)?;
                    flags.with_file(flag, GivenFile::new(path.display().to_string(), bytes))
                }
                _ => {
                    let value = self.matches.get_one::<String>(flag.name).context("no value")?;
                    flags.with(flag, &flag.check(value)?)
                }
            };
        }
        Ok(flags)
    }

    /// The mode's default setup with the flags, for play without the arcade.
    pub fn setup(&self) -> Result<Box<dyn Setup>> {
        let mut setup = (self.mode()?.setup)(None)?;
        for warning in setup.take_flags(&self.flags()?)? {
            terminal::warn(&warning);
        }
        Ok(setup)
    }

    /// Plays until the player leaves.
    pub fn play(self) -> Result<()> {
        let launch = self.launch()?;
        let inputs: Vec<&Path> = self.given().iter().filter_map(|flag| self.path(flag)).collect();
        self.common.run(self.program, launch, self.answerer, &inputs)
    }
}
