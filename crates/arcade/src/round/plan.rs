//! What the next round will be: a mode and its setup.

use std::collections::BTreeMap;

use anyhow::Result;
use fangkuai_kit::{Catalog, Flags, Keeps, Mode, Prefs, Setup};
use serde_json::{Map, Value, json};

use super::format::check_json_size;
use super::live::Round;
use super::replay::Start;

/// A mode and a setup of it.
///
/// Some games have one kind of setup for several modes, and a flag or a choice decides between
/// them. The plan then moves to the other mode, so that the two always agree.
pub struct Plan {
    catalog: Catalog,
    mode: &'static Mode,
    setup: Box<dyn Setup>,
    day: Option<u32>,
}

impl Plan {
    /// From the mode's default setup, or from a stored one.
    pub fn new(catalog: Catalog, mode: &'static Mode, stored: Option<Value>) -> Result<Plan> {
        let mut plan = Plan { catalog, mode, setup: (mode.setup)(stored)?, day: None };
        plan.follow_setup();
        Ok(plan)
    }

    /// For playing a round like this one.
    pub fn of_round(catalog: Catalog, start: &Start) -> Result<Plan> {
        Plan::new(catalog, start.mode, Some(Value::clone(&start.setup)))
    }

    /// The mode's default setup with the player's last choices, if they can still be played in it.
    pub fn remembered(
        catalog: Catalog,
        mode: &'static Mode,
        choices: Map<String, Value>,
    ) -> Result<Plan> {
        let default = Plan::new(catalog, mode, None)?;
        let Value::Object(mut fields) = default.setup.to_json() else { return Ok(default) };
        if choices.is_empty() {
            return Ok(default);
        }
        for (name, value) in choices {
            if mode.remembered.contains(&name.as_str()) {
                fields.insert(name, value);
            }
        }
        match Plan::new(catalog, mode, Some(fields.into())) {
            Ok(chosen) if chosen.mode.name == mode.name && chosen.open(0).is_ok() => Ok(chosen),
            _ => Ok(default),
        }
    }

    fn follow_setup(&mut self) {
        if let Some(mode_of) = self.catalog.game(self.mode.game).and_then(|game| game.mode_of) {
            self.mode = mode_of(&self.setup.to_json());
        }
    }

    pub fn mode(&self) -> &'static Mode {
        self.mode
    }

    pub fn setup(&self) -> &dyn Setup {
        self.setup.as_ref()
    }

    /// The day for which it was last prepared.
    pub fn day(&self) -> Option<u32> {
        self.day
    }

    /// A plan with what a replay would keep of this one.
    pub fn copy(&self) -> Result<Plan> {
        Plan::new(self.catalog, self.mode, Some(self.setup.to_json()))
    }

    /// Returns the setup's warnings.
    pub fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        let warnings = self.setup.take_flags(flags)?;
        if flags.given().any(|flag| flags.file(flag).is_some()) {
            // What is accepted must be readable again as a save, with the start line around it.
            let start = json!({"game": "", "mode": "", "rules": 0, "seed": 0, "setup": [self.setup.to_json()]});
            check_json_size(&start.to_string())?;
        }
        let before = self.mode.name;
        self.follow_setup();
        if self.mode.name != before {
            // A file may lead to a mode that has another kind of setup.
            self.setup = (self.mode.setup)(Some(self.setup.to_json()))?;
        }
        Ok(warnings)
    }

    /// Moves the title's choice in this row to its previous (-1) or next (1) value.
    pub fn choose(&mut self, row: usize, step: i32) {
        self.setup.choose(row, step);
        self.follow_setup();
    }

    /// Takes in the day, the player's settings, and their progress by the ids of its modes.
    /// Progress that cannot be used counts as none.
    pub fn prepare(
        &mut self,
        prefs: &Prefs,
        progress: &BTreeMap<String, Value>,
        today: u32,
    ) -> Result<()> {
        self.day = Some(today);
        self.setup.take_day(today);
        let of = |mode: &Mode| progress.get(&mode.id()).unwrap_or(&Value::Null);
        for other in self.catalog.modes().filter(|other| other.game == self.mode.game) {
            if other.name != self.mode.name && other.keeps == Keeps::Progress {
                self.setup.take_other_progress(other.name, of(other));
            }
        }
        let own = of(self.mode);
        self.setup.prepare(prefs, own).or_else(|_| self.setup.prepare(prefs, &Value::Null))
    }

    /// The setup's fields that are remembered for the player, and differ from those of `before`.
    pub fn changes_since(&self, before: &Start) -> Map<String, Value> {
        let now = self.setup.to_json();
        let mut changed = Map::new();
        for &name in before.mode.remembered {
            if now[name] != before.setup[name] {
                changed.insert(name.to_owned(), now[name].clone());
            }
        }
        changed
    }

    /// Moves on to what follows the round that has just ended.
    pub fn advance(&mut self) {
        self.setup.advance();
    }

    pub fn open(&self, seed: u64) -> Result<Round> {
        Round::new(self.mode, self.setup.as_ref(), seed)
    }
}
