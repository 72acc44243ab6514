//! The flags in the page's query, and the file in its fragment.

use anyhow::{Context, Result, bail};
use fangkuai_arcade::player::player_name;
use fangkuai_arcade::round::{Playback, Replay};
use fangkuai_arcade::shell::Overrides;
use fangkuai_arcade::{Launch, Options, flags_of, pick_mode};
use fangkuai_catalog::CATALOG;
use fangkuai_kit::{Flag, Flags, GameEntry, GivenFile, Lang, Takes};

use super::messages::Address;

/// The name of a fragment that holds a replay. Any other is that of a flag which takes a file.
pub const REPLAY: &str = "replay";
const LARGEST_SCALE: u32 = 16;

impl Address {
    fn get(&self, name: &str) -> Option<&str> {
        let given = self.query.iter().rfind(|(given, _)| given.eq_ignore_ascii_case(name));
        given.map(|(_, value)| value.trim())
    }

    /// A flag's value as a parser reads it. Its errors get the flag's name.
    fn parsed<T>(&self, name: &str, parser: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let parse = |value| parser(value).with_context(|| format!("{name}={value:.40}"));
        self.get(name).map(parse).transpose()
    }

    fn is_on(&self, name: &str) -> Result<bool> {
        let read = |value: &str| match value.to_ascii_lowercase().as_str() {
            "" | "1" | "true" => Ok(true),
            "0" | "false" => Ok(false),
            _ => bail!("expected 1 or 0"),
        };
        Ok(self.parsed(name, read)?.unwrap_or(false))
    }

    pub fn is_scripted(&self) -> bool {
        self.get("script").is_some()
    }

    pub fn options(&self) -> Result<Options> {
        let lang = |name: &str| {
            serde_json::from_value(name.to_lowercase().into()).ok().context("expected en or zh")
        };
        let scale = |text: &str| {
            let scale = text.parse().ok().filter(|scale| (1..=LARGEST_SCALE).contains(scale));
            scale.with_context(|| format!("expected a number from 1 to {LARGEST_SCALE}"))
        };
        let seed = |text: &str| text.parse().ok().context("expected a whole number, from 0");
        let overrides = Overrides {
            player: self.parsed("player", player_name)?,
            lang: self.parsed("lang", lang)?,
            system_lang: if self.chinese { Lang::Zh } else { Lang::En },
            scale: self.parsed("scale", scale)?,
            mute: self.is_on("mute")?,
            ..Overrides::default()
        };
        Ok(Options { seed: self.parsed("seed", seed)?, overrides, asks_who: !self.is_scripted() })
    }

    /// Names that are no flag of any game are passed over, since mail and chat programs add some.
    pub fn launch(&self, fragment: Vec<u8>) -> Result<Launch> {
        let file = self
            .file
            .as_deref()
            .map(|name| (name, GivenFile::new(format!("#{name:.40}"), fragment)));
        if let Some((REPLAY, file)) = &file {
            let playback = file.parse(|text| Playback::new(Replay::parse(text, CATALOG)?))?;
            return Ok(Launch::Replay(Box::new(playback)));
        }
        let game = self.parsed("game", find_game)?;
        let own = game.map(flags_of).unwrap_or_default();
        let mut others = CATALOG.games.iter().flat_map(|game| flags_of(game)).map(|flag| flag.name);
        let is_stray =
            |name: &&str| self.get(name).is_some() && own.iter().all(|f| f.name != *name);
        match (game, others.find(is_stray)) {
            (Some(game), Some(stray)) => bail!("{} has no flag `{stray}`", game.name),
            (Some(game), None) => {
                let flags = self.flags(&own, file)?;
                let mode = pick_mode(game, self.get("mode"), &Vec::from_iter(flags.given()))?;
                Ok(if self.resume {
                    Launch::Reloaded(mode, flags)
                } else {
                    Launch::Game(mode, flags)
                })
            }
            (None, None) if file.is_none() && self.get("mode").is_none() => Ok(Launch::Menu),
            (None, _) => bail!("the address names no game, as in ?game={}", CATALOG.games[0].name),
        }
    }

    fn flags(&self, known: &[&'static Flag], file: Option<(&str, GivenFile)>) -> Result<Flags> {
        let mut flags = Flags::default();
        for &flag in known {
            let value = match flag.takes {
                Takes::Nothing => self.is_on(flag.name)?.then(String::new),
                Takes::File(_) => self.parsed(flag.name, |_| {
                    bail!("an address cannot name a file; open the file here, and copy a link")
                })?,
                _ => self.parsed(flag.name, |value| flag.check(value))?,
            };
            if let Some(value) = value {
                flags = flags.with(flag, &value);
            }
        }
        let Some((name, file)) = file else { return Ok(flags) };
        let taker = known.iter().find_map(|&flag| {
            flag.accepted_files().filter(|_| flag.name == name).map(|kind| (flag, kind.limit))
        });
        let (flag, limit) =
            taker.with_context(|| format!("{}: this game takes no such file", file.name))?;
        file.check_size(limit)?;
        Ok(flags.with_file(flag, file))
    }
}

fn find_game(name: &str) -> Result<&'static GameEntry> {
    CATALOG.game(&name.to_lowercase()).with_context(|| {
        format!(
            "expected one of {}",
            Vec::from_iter(CATALOG.games.iter().map(|g| g.name)).join(", ")
        )
    })
}
