//! The players: their folders, their names, and the report on all of them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use fangkuai_kit::{ModeProgress, TICKS_PER_SECOND, phrases};
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::files::Store;
use super::rounds::{Summary, file_name, split_at_end};
use super::settings::SETTINGS;
use crate::round::{End, Replay};
use crate::shell::settings::{Change, is_same_player, player_key};
use crate::shell::{Overrides, PlayerReport, Settings};

const PLAYERS: &str = "players";

phrases! {
    width 600, size 1, lines 1 {
        TAKEN = "There is a player named {} already.", "已经有一个叫 {} 的玩家了。";
    }
}

/// The `@` keeps names such as `con` from meaning anything to Windows.
fn folder_name(player: &str) -> String {
    let escape = |c: char| match c {
        _ if c.is_alphanumeric() => c.to_string(),
        _ => c.to_string().bytes().map(|byte| format!("%{byte:02x}")).collect(),
    };
    format!("@{}", player_key(player).chars().map(escape).collect::<String>())
}

fn player_of_folder(folder: &str) -> Option<String> {
    Some(percent_decode_str(folder.strip_prefix('@')?).decode_utf8().ok()?.into_owned())
}

/// The sum of a player's rounds.
#[derive(Default)]
struct Played {
    ticks: u64,
    /// The latest round's file name, and its end.
    last: Option<(String, Summary)>,
    /// By each mode's id, the file names of its first and its last round.
    spans: BTreeMap<String, [String; 2]>,
}

impl Played {
    fn add(&mut self, name: &str, end: Summary) {
        self.ticks += u64::from(end.state.tick);
        let (mode, file) = (name.rsplit('/').nth(1).unwrap_or_default(), file_name(name));
        let [first, last] =
            self.spans.entry(mode.into()).or_insert_with(|| [file; 2].map(Into::into));
        if file < first.as_str() {
            *first = file.into();
        } else if file > last.as_str() {
            *last = file.into();
        }
        if self.last.as_ref().is_none_or(|(last, _)| last.as_str() < file_name(name)) {
            self.last = Some((file_name(name).to_owned(), end));
        }
    }
}

impl Store {
    pub(super) fn player_folder(&self, player: &str) -> String {
        // The first release kept a name's accents as they were typed, composed or not.
        let mut spellings = if player.is_ascii() { Vec::new() } else { self.list(PLAYERS) };
        spellings
            .retain(|folder| player_of_folder(folder).is_some_and(|p| is_same_player(&p, player)));
        format!("{PLAYERS}/{}", spellings.into_iter().max().unwrap_or_else(|| folder_name(player)))
    }

    /// Writes a player's name down, if it is not yet, so that the picker lists it as it is spelt.
    pub fn add_player(&mut self, player: &str) {
        let own = self.own_settings(player);
        if self.settings_file(&own).name.is_none() {
            self.edit_settings(&own, &Change::Name(player.to_owned()));
        }
    }

    /// Makes a player, who may be new, the one that the arcade starts with.
    pub fn choose_player(&mut self, player: String, overrides: Overrides) -> Settings {
        self.add_player(&player);
        self.edit_settings(SETTINGS, &Change::Name(player.clone()));
        self.settings(Overrides { player: Some(player), ..overrides })
    }

    /// Each player who has a folder, by their key, with their name if it is written down.
    fn known_players(&mut self) -> BTreeMap<String, Option<String>> {
        let unwritten = self.unwritten.keys().filter_map(|name| name.strip_prefix("players/"));
        let mut folders = self.list(PLAYERS);
        folders.extend(unwritten.filter_map(|rest| Some(rest.split_once('/')?.0.to_owned())));
        let with_name = |player: String| {
            let name = self.settings_file(&self.own_settings(&player)).name;
            (player_key(&player), name.filter(|name| is_same_player(name, &player)))
        };
        folders.iter().filter_map(|folder| player_of_folder(folder)).map(with_name).collect()
    }

    /// A row for everybody who has a folder or a round, in the order of their names.
    pub fn report(&mut self, current: Option<&str>) -> Vec<PlayerReport> {
        let mut known = self.known_players();
        known.extend(current.map(|current| (player_key(current), Some(current.to_owned()))));
        let mut played: BTreeMap<String, Played> = BTreeMap::new();
        for (end, name) in self.shelved().filter_map(|name| Some((self.summary(&name)?, name))) {
            played.entry(player_key(&end.player)).or_default().add(&name, end);
        }
        for key in known.keys() {
            let sum = played.entry(key.clone()).or_default();
            for mode in self.catalog.modes() {
                let saves = self.rounds_in(&self.saves_folder(mode, key));
                for save in saves.iter().filter(|save| !self.has_ended(mode, save)) {
                    self.summary(save).into_iter().for_each(|end| sum.add(save, end));
                }
            }
        }
        let row = |(key, Played { ticks, last, spans }): (String, Played)| {
            let (spelt, last_played) = last.map(|(_, end)| (end.player, end.date)).unzip();
            let spelt = spelt.filter(|spelt| is_same_player(spelt, &key));
            let name = known.remove(&key).flatten().or(spelt).unwrap_or(key);
            let minute = u64::from(60 * TICKS_PER_SECOND);
            let (minutes, cells) =
                ((ticks + minute / 2) / minute, self.report_cells(&name, &spans));
            PlayerReport { name, last_played, minutes, cells }
        };
        played.into_iter().map(row).collect()
    }

    fn report_cells(&mut self, player: &str, spans: &BTreeMap<String, [String; 2]>) -> Vec<Value> {
        let mut cells = Vec::new();
        for (game, report) in
            self.catalog.games.iter().filter_map(|g| Some((g, g.report.as_ref()?)))
        {
            let mut progress = BTreeMap::new();
            for mode in game.modes {
                let span = spans.get(&mode.id());
                let own = ModeProgress {
                    stored: self.progress(mode, player),
                    first_round: span.map(|[first, _]| first.clone()),
                    last_round: span.map(|[_, last]| last.clone()),
                };
                progress.insert(mode.name, own);
            }
            let own = (report.cells)(&|mode| progress.get(mode).cloned().unwrap_or_default());
            cells.extend(own.unwrap_or_else(|_| vec![Value::Null; report.columns.len()]));
        }
        cells
    }

    /// Gives a player's folder and rounds another name. Returns the settings as they then are.
    pub fn rename_player(&mut self, from: &str, to: &str, now: Settings) -> Result<Settings> {
        if !is_same_player(from, to) {
            if self.report(Some(now.player())).iter().any(|other| is_same_player(&other.name, to)) {
                bail!("{}", TAKEN.fill(now.lang(), &[&to]));
            }
            self.add_player(from);
            let (old, new) = (self.player_folder(from), self.player_folder(to));
            if self.keeps {
                self.storage.rename(&old, &new)?;
            }
            let moved = |(name, text): (String, String)| match name.strip_prefix(&format!("{old}/"))
            {
                Some(rest) => (format!("{new}/{rest}"), text),
                None => (name, text),
            };
            self.unwritten = std::mem::take(&mut self.unwritten).into_iter().map(moved).collect();
        }
        let change = Change::Name(to.to_owned());
        self.edit_settings(&self.own_settings(to), &change);
        if is_same_player(self.settings(Overrides::default()).player(), from) {
            self.edit_settings(SETTINGS, &change);
        }
        let is_theirs =
            |name: &String| self.summary(name).is_some_and(|end| is_same_player(&end.player, from));
        for name in self.shelved().filter(is_theirs).collect::<Vec<_>>() {
            if let Some(text) = self.parse(&name, Replay::SIZE_LIMIT, |text| with_player(text, to))
            {
                self.write(&name, text);
            }
        }
        let player = if is_same_player(now.player(), from) { to } else { now.player() };
        Ok(self.settings(Overrides { player: Some(player.to_owned()), ..now.overrides.clone() }))
    }
}

/// A replay's text with another player's name.
fn with_player(replay: &str, player: &str) -> Result<String> {
    let (before, end) = split_at_end(replay).context("it has no end line")?;
    let end = End { player: player.to_owned(), ..serde_json::from_str(end)? };
    Ok(format!("{before} {}\n", serde_json::to_string(&end)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_within_its_own_folder() {
        assert_eq!(folder_name("Ann"), "@ann");
        assert_eq!(folder_name("小明"), "@小明");
        assert_eq!(folder_name("../%2e"), "@%2e%2e%2f%252e");
        assert_eq!(player_of_folder("@%2e%2e%2f%252e").unwrap(), "../%2e");
    }
}
