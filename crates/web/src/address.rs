//! The flags in the page's query, and the file in its fragment.

use anyhow::{Context, Error, Result, anyhow};
use encoding_rs::Encoding;
use fangkuai_arcade::player::player_name;
use fangkuai_arcade::round::{Playback, Replay};
use fangkuai_arcade::shell::{Overrides, RoomEntry};
use fangkuai_arcade::{Launch, Options, flags_of, pick_mode};
use fangkuai_catalog::ROOM_MODES;
use fangkuai_class::{Card, card_code};
use fangkuai_kit::{Flag, Flags, GameEntry, GivenFile, Lang, Phrase, Takes};
use fangkuai_online::{Link, plain_code};

use super::catalog::CATALOG;
use super::choices::Choices;
use super::messages::{Address, AddressFile};
use super::network::origin;

/// The name of a fragment that holds a replay. Any other is that of a flag which takes a file.
pub const REPLAY: &str = "replay";
/// The flag that holds a title's choices, as JSON.
pub const CHOICES: &str = "choices";
const LARGEST_SCALE: u32 = 16;

// The page shows these in the browser's own font, so they need no room on the canvas.
const EXPECTED_NUMBER: Phrase =
    Phrase { en: "expected a number from {} to {}", zh: "应为 {} 到 {} 的整数" };
const EXPECTED_ONE_OF: Phrase = Phrase { en: "expected one of {}", zh: "应为其中之一：{}" };
const WRONG_VALUE: Phrase = Phrase { en: "this cannot be used: {}", zh: "这个值不能用：{}" };
const WRONG_NAME: Phrase =
    Phrase { en: "a name has 1 to 40 letters", zh: "名字要有 1 到 40 个字" };
const WRONG_CHOICES: Phrase = Phrase { en: "the link is cut short", zh: "链接不完整" };
const WRONG_CODE: Phrase = Phrase { en: "this is no room's code", zh: "这不是房间号" };
const NO_SUCH_FLAG: Phrase = Phrase { en: "{} has no flag `{}`", zh: "{} 没有 {} 这个选项" };
const NO_GAME: Phrase = Phrase {
    en: "the address names no game, as in ?game={}",
    zh: "网址中没有游戏，例如 ?game={}",
};
const NAMES_A_FILE: Phrase = Phrase {
    en: "an address cannot name a file; open the file here, and copy a link",
    zh: "网址不能指定文件。请在这里打开文件，再复制链接",
};
const NO_SUCH_FILE: Phrase = Phrase {
    en: "{}: this game takes no such file",
    zh: "{}：这个游戏不能打开这种文件",
};

impl Address {
    fn get(&self, name: &str) -> Option<&str> {
        let given = self.query.iter().rfind(|(given, _)| given.eq_ignore_ascii_case(name));
        given.map(|(_, value)| value.trim())
    }

    fn system_lang(&self) -> Lang {
        if self.chinese { Lang::Zh } else { Lang::En }
    }

    fn given_lang(&self) -> Option<Lang> {
        serde_json::from_value(self.get("lang")?.to_lowercase().into()).ok()
    }

    fn fault(&self, phrase: Phrase, values: &[&dyn std::fmt::Display]) -> Error {
        anyhow!(phrase.fill(self.given_lang().unwrap_or(self.system_lang()), values))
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
            _ => Err(self.fault(EXPECTED_ONE_OF, &[&"1, 0"])),
        };
        Ok(self.parsed(name, read)?.unwrap_or(false))
    }

    fn number(&self, name: &str, least: u64, most: u64) -> Result<Option<u64>> {
        self.parsed(name, |text| {
            let number = text.parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| self.fault(EXPECTED_NUMBER, &[&least, &most]))
        })
    }

    pub fn is_scripted(&self) -> bool {
        self.get("script").is_some()
    }

    pub fn options(&self) -> Result<Options> {
        let lang = |_: &str| self.given_lang().ok_or(self.fault(EXPECTED_ONE_OF, &[&"en, zh"]));
        let player = |name: &str| player_name(name).map_err(|_| self.fault(WRONG_NAME, &[]));
        let overrides = Overrides {
            player: self.parsed("player", player)?,
            lang: self.parsed("lang", lang)?,
            system_lang: self.system_lang(),
            scale: self.number("scale", 1, LARGEST_SCALE.into())?.map(|scale| scale as u32),
            mute: self.is_on("mute")?,
            // A script sees just what it would on the desktop.
            stays_open: !self.is_scripted(),
            ..Overrides::default()
        };
        let asks_who = !self.is_scripted() && !self.reloaded;
        // Without a whole code, that is asked for.
        let card = self.get("card").map(|code| Card { server: origin(), code: card_code(code) });
        let seed = self.number("seed", 0, u64::MAX)?;
        Ok(Options { seed, overrides, asks_who, card, signs_out: false })
    }

    pub fn choices(&self) -> Result<Choices> {
        let read = |text: &str| serde_json::from_str(text).or(Err(self.fault(WRONG_CHOICES, &[])));
        Ok(self.parsed(CHOICES, read)?.unwrap_or_default())
    }

    /// Names that are no flag of any game are passed over, since mail and chat programs add some.
    pub fn launch(&self, fragment: Vec<u8>) -> Result<Launch> {
        let file = self.file.as_ref().map(|file| (file.flag.as_str(), file.given(fragment)));
        if let Some((REPLAY, file)) = &file {
            let playback = file.parse(|text| Playback::new(Replay::parse(text, CATALOG)?))?;
            return Ok(Launch::Replay(Box::new(playback)));
        }
        let game = self.parsed("game", |name| self.find_game(name))?;
        let own = game.map(flags_of).unwrap_or_default();
        let mut others = CATALOG.games.iter().flat_map(|game| flags_of(game)).map(|flag| flag.name);
        let is_stray =
            |name: &&str| self.get(name).is_some() && own.iter().all(|f| f.name != *name);
        match (game, others.find(is_stray)) {
            (Some(game), Some(stray)) => Err(self.fault(NO_SUCH_FLAG, &[&game.name, &stray])),
            (Some(game), None) if self.get("room").is_some() => {
                self.room(game, self.flags(&own, file)?)
            }
            (Some(game), None) => self.launch_game(game, self.flags(&own, file)?),
            (None, None) if self.get("room").is_some() => {
                self.room(CATALOG.games[0], Flags::default())
            }
            (None, None) if file.is_none() && self.get("mode").is_none() => Ok(Launch::Menu),
            (None, _) => Err(self.fault(NO_GAME, &[&CATALOG.games[0].name])),
        }
    }

    fn launch_game(&self, game: &GameEntry, flags: Flags) -> Result<Launch> {
        let names = Vec::from_iter(game.modes.iter().map(|mode| mode.name));
        let named = self.parsed("mode", |given| {
            let name = names.iter().copied().find(|name| name.eq_ignore_ascii_case(given));
            name.ok_or_else(|| self.fault(EXPECTED_ONE_OF, &[&names.join(", ")]))
        })?;
        let mode = pick_mode(game, named, &Vec::from_iter(flags.given()))?;
        Ok(if self.resume { Launch::Reloaded(mode, flags) } else { Launch::Game(mode, flags) })
    }

    fn find_game(&self, name: &str) -> Result<&'static GameEntry> {
        CATALOG.game(&name.to_lowercase()).ok_or_else(|| {
            let names = Vec::from_iter(CATALOG.games.iter().map(|game| game.name));
            self.fault(EXPECTED_ONE_OF, &[&names.join(", ")])
        })
    }

    fn checked(&self, flag: &Flag, value: &str) -> Result<String> {
        match (&flag.takes, flag.check(value)) {
            (Takes::File(_), _) => Err(self.fault(NAMES_A_FILE, &[])),
            (_, Ok(plain)) => Ok(plain),
            (Takes::Number(range), _) => {
                Err(self.fault(EXPECTED_NUMBER, &[range.start(), range.end()]))
            }
            (Takes::OneOf(words), _) => Err(self.fault(EXPECTED_ONE_OF, &[&words.join(", ")])),
            (_, Err(cause)) => Err(self.fault(WRONG_VALUE, &[&format!("{cause:#}")])),
        }
    }

    /// A room of the page's own server. Without a code, a new one is opened.
    fn room(&self, game: &GameEntry, flags: Flags) -> Result<Launch> {
        let code = self.parsed("room", |code| match code {
            "" => Ok(None),
            _ => plain_code(code).map(Some).ok_or_else(|| self.fault(WRONG_CODE, &[])),
        })?;
        let link = Link { server: origin(), code: code.flatten() };
        let given = Vec::from_iter(flags.given());
        let mode = RoomEntry::pick_mode(ROOM_MODES, game.name, self.get("mode"), &given)?;
        Ok(Launch::Room(RoomEntry { link, mode, flags }))
    }

    fn flags(&self, known: &[&'static Flag], file: Option<(&str, GivenFile)>) -> Result<Flags> {
        let mut flags = Flags::default();
        for &flag in known {
            let value = match flag.takes {
                Takes::Nothing => self.is_on(flag.name)?.then(String::new),
                _ => self.parsed(flag.name, |value| self.checked(flag, value))?,
            };
            if let Some(value) = value {
                flags = flags.with(flag, &value);
            }
        }
        let Some((name, file)) = file else { return Ok(flags) };
        let taker = known.iter().find_map(|&flag| {
            flag.accepted_files().filter(|_| flag.name == name).map(|kind| (flag, kind.limit))
        });
        let (flag, limit) = taker.ok_or_else(|| self.fault(NO_SUCH_FILE, &[&file.name]))?;
        file.check_size(limit)?;
        Ok(flags.with_file(flag, file))
    }
}

impl AddressFile {
    fn given(&self, bytes: Vec<u8>) -> GivenFile {
        let name = self.name.as_ref().unwrap_or(&self.flag);
        let encoding =
            self.encoding.as_ref().and_then(|label| Encoding::for_label(label.as_bytes()));
        GivenFile { name: format!("{name:.255}"), bytes, encoding }
    }
}
