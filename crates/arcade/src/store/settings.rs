//! The shared settings file, each player's own, what each computer remembers, and the titles'
//! choices.

use std::collections::BTreeMap;

use fangkuai_kit::Mode;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::data::Data;
use super::layout::{self, MIB, SETTINGS};
use super::versioned;
use crate::hosts::Storage;
use crate::player::{Player, PlayerId};
use crate::shell::settings::general::{FULL_SCREEN, OF_THE_COMPUTER};
use crate::shell::settings::{Change, Scope, SettingsFile};
use crate::shell::{Notice, Overrides, Settings};

const COMPUTER: &str = "computer";
const CHOICES: &str = "choices";

/// What the computers that share a data folder each keep for themselves.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Computer {
    /// Who was chosen last.
    pub player: Option<PlayerId>,
    settings: BTreeMap<String, u32>,
    /// By each game's name, the mode that this computer's players each played last.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub last_modes: BTreeMap<PlayerId, BTreeMap<String, String>>,
}

fn computer_file(data: &Data) -> String {
    format!("computers/@{}.json", layout::escape(&data.ids.computer().to_lowercase()))
}

pub fn computer(data: &mut Data) -> Computer {
    let read = |text: &str| versioned::read(text, COMPUTER);
    data.files.parse(&computer_file(data), MIB, read).unwrap_or_default()
}

pub fn change_computer(data: &mut Data, change: impl FnOnce(&mut Computer)) {
    let mut computer = computer(data);
    let before = versioned::write(COMPUTER, &computer);
    change(&mut computer);
    let text = versioned::write(COMPUTER, &computer);
    if text != before {
        data.save_roster();
        data.files.write(&computer_file(data), text);
    }
}

pub fn read_file(data: &mut Data, name: &str) -> SettingsFile {
    let catalog = data.catalog;
    let parse = |text: &str| SettingsFile::parse(text, catalog, name == SETTINGS);
    let file = data.files.parse(name, MIB, parse).unwrap_or_default();
    let place = data.files.storage.describe(name);
    let warnings = Vec::from_iter(file.problems.iter().map(|cause| format!("{place}: {cause}")));
    data.files.name_once(name, &warnings, Notice::PartlyRead);
    file
}

/// The shared file's settings, with the computer's and then the player's own over them.
pub fn load(data: &mut Data, player: Player, overrides: Overrides) -> Settings {
    let mut settings = Settings::new(data.catalog, overrides);
    settings.overlay(read_file(data, SETTINGS));
    let mut computer = computer(data);
    for setting in OF_THE_COMPUTER {
        if let Some(&value) = computer.settings.get(setting.name) {
            settings.prefs.set(
                setting,
                if setting.name == FULL_SCREEN.name {
                    value.min(1)
                } else {
                    setting.step(value, 0)
                },
            );
        }
    }
    for folder in data.roster.folders(&player.id).iter().rev() {
        settings.overlay(read_file(data, &layout::own_settings(folder)));
    }
    settings.last_modes = computer.last_modes.remove(&player.id).unwrap_or_default();
    settings.player = player;
    settings
}

pub fn save(data: &mut Data, player: &PlayerId, change: &Change) {
    for (scope, part) in change.by_scope() {
        match (scope, &part) {
            (Scope::Computer, Change::Values(values)) => change_computer(data, |computer| {
                let named = values.iter().map(|(setting, value)| (setting.name.to_owned(), *value));
                computer.settings.extend(named);
            }),
            (Scope::Player, _) => {
                data.save_roster();
                edit(data, &layout::own_settings(&data.roster.folder(player)), &part);
            }
            _ => edit(data, SETTINGS, &part),
        }
    }
}

/// Changes the file as it is now, which someone else may have edited since it was read.
fn edit(data: &mut Data, name: &str, change: &Change) {
    let _held = data.files.storage.lock(name);
    if let Some(text) = data.files.parse(name, MIB, |text| change.apply(text)) {
        data.files.write(name, text);
    }
}

/// What the player chose last on a mode's title.
pub fn choices(data: &mut Data, player: &PlayerId, mode: &Mode) -> Map<String, Value> {
    let mut choices = Map::new();
    for folder in data.roster.folders(player).iter().rev() {
        let read = |text: &str| versioned::read::<Map<_, _>>(text, CHOICES);
        choices.extend(
            data.files.parse(&layout::choices(folder, mode), MIB, read).unwrap_or_default(),
        );
    }
    choices
}

pub fn remember(data: &mut Data, player: &PlayerId, mode: &Mode, fields: Map<String, Value>) {
    let mut choices = choices(data, player, mode);
    choices.extend(fields);
    data.save_roster();
    let file = layout::choices(&data.roster.folder(player), mode);
    data.files.write(&file, versioned::write(CHOICES, &choices));
}
