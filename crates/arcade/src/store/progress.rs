//! What a player has reached in a mode, such as open letters and levels, and has chosen on its title.

use anyhow::{Result, ensure};
use fangkuai_kit::{ArcadeGame, Mode, Prefs};
use serde_json::{Map, Value, json};

use super::files::{MIB, Store};
use super::rounds::Save;

const VERSION: u64 = 1;
const SIZE_LIMIT: u64 = 8 * MIB;
const PROGRESS: &str = "progress";
const CHOICES: &str = "choices";

/// What a mode opens with.
pub struct Opened {
    /// By the ids of all the game's modes.
    pub progress: Vec<(String, Value)>,
    pub choices: Map<String, Value>,
    /// The player's latest unfinished round, and whether they have ended another since.
    pub save: Option<Save>,
    pub is_overtaken: bool,
}

/// What `{"version": 1, FIELD: …}` holds, or `null` if the text is empty.
pub fn unwrap_versioned(text: &str, field: &str) -> Result<Value> {
    if text.is_empty() {
        return Ok(Value::Null);
    }
    let mut file: Map<String, Value> = serde_json::from_str(text)?;
    let version = file.get("version").and_then(Value::as_u64).unwrap_or(0);
    ensure!(version <= VERSION, "{field} format {version} is from a later version");
    let contents = file.remove(field).unwrap_or_default();
    ensure!(!contents.is_null(), "it has no `{field}`");
    Ok(contents)
}

pub fn wrap_versioned(field: &str, contents: &Value) -> String {
    format!("{{\"version\":{VERSION},{}:{contents}}}\n", json!(field))
}

impl Store {
    pub fn open(&mut self, mode: &'static Mode, player: &str, resumes: bool) -> Opened {
        // Another running copy may have stored rounds since.
        self.ids.latest = None;
        let modes = self.catalog.modes().filter(|other| other.game == mode.game);
        let progress = modes.map(|mode| (mode.id(), self.progress(mode, player))).collect();
        let save = resumes.then(|| self.last_save(mode, player)).flatten();
        let is_overtaken = save.as_ref().is_some_and(|save| self.is_overtaken(save, player));
        Opened { progress, choices: self.choices(mode, player), save, is_overtaken }
    }

    fn players_file(&self, kind: &str, mode: &Mode, player: &str) -> String {
        format!("{}/{kind}/{}.json", self.player_folder(player), mode.id())
    }

    /// `null` at first, and if the mode finds it damaged.
    pub(super) fn progress(&mut self, mode: &Mode, player: &str) -> Value {
        let check = |text: &str| {
            let stored = unwrap_versioned(text, PROGRESS)?;
            if !stored.is_null() {
                (mode.setup)(None)?.prepare(&Prefs::default(), &stored)?;
            }
            Ok(stored)
        };
        self.parse(&self.players_file(PROGRESS, mode, player), SIZE_LIMIT, check)
            .unwrap_or_default()
    }

    /// Adds a finished round to what is stored now, and returns the sum.
    pub(super) fn add_progress(
        &mut self,
        mode: &Mode,
        player: &str,
        game: &dyn ArcadeGame,
    ) -> Option<Value> {
        let from_nothing = game.progress(&Value::Null).ok()??;
        let name = self.players_file(PROGRESS, mode, player);
        let _held = self.storage.lock(&name);
        let add = |text: &str| game.progress(&unwrap_versioned(text, PROGRESS)?);
        let sum = self.parse(&name, SIZE_LIMIT, add).flatten().unwrap_or(from_nothing);
        self.write(&name, wrap_versioned(PROGRESS, &sum));
        Some(sum)
    }

    fn choices(&mut self, mode: &Mode, player: &str) -> Map<String, Value> {
        let read = |text: &str| Ok(serde_json::from_value(unwrap_versioned(text, CHOICES)?)?);
        let choices = self.parse::<Option<_>>(&self.players_file(CHOICES, mode, player), MIB, read);
        choices.flatten().unwrap_or_default()
    }

    pub fn remember(&mut self, mode: &Mode, player: &str, fields: Map<String, Value>) {
        let mut choices = self.choices(mode, player);
        choices.extend(fields);
        self.write(
            &self.players_file(CHOICES, mode, player),
            wrap_versioned(CHOICES, &choices.into()),
        );
    }
}
