//! The shared settings file, and each player's own.

use anyhow::ensure;

use super::files::{MIB, Store};
use crate::shell::settings::{Change, SettingsFile};
use crate::shell::{Notice, Overrides, Settings};

pub const SETTINGS: &str = "settings.toml";

impl Store {
    pub fn settings(&mut self, overrides: Overrides) -> Settings {
        let mut settings = Settings::new(self.catalog, overrides);
        settings.overlay(self.settings_file(SETTINGS), true);
        let own = self.own_settings(settings.player());
        settings.overlay(self.settings_file(&own), false);
        settings
    }

    pub(super) fn own_settings(&self, player: &str) -> String {
        format!("{}/{SETTINGS}", self.player_folder(player))
    }

    pub(super) fn settings_file(&mut self, name: &str) -> SettingsFile {
        let catalog = self.catalog;
        let parse = |text: &str| SettingsFile::parse(text, catalog, name == SETTINGS);
        let file = self.parse(name, MIB, parse).unwrap_or_default();
        let place = self.describe(name);
        let warnings =
            Vec::from_iter(file.problems.iter().map(|cause| format!("{place}: {cause}")));
        self.name_once(name, &warnings, Notice::PartlyRead);
        file
    }

    pub fn save_setting(&mut self, player: &str, change: &Change) {
        if change.is_shared() {
            self.edit_settings(SETTINGS, change);
        } else {
            self.add_player(player);
            self.edit_settings(&self.own_settings(player), change);
        }
    }

    /// Changes the file as it is now, which someone else may have edited since it was read.
    pub(super) fn edit_settings(&mut self, name: &str, change: &Change) {
        let _held = self.storage.lock(name);
        let edit = |text: &str| {
            ensure!(!text.contains(char::REPLACEMENT_CHARACTER), "not UTF-8 text");
            change.apply(text)
        };
        if let Some(text) = self.parse(name, MIB, edit) {
            self.write(name, text);
        }
    }
}
