//! The settings in force: the shared file's, the player's own over them, and the flags over both.

use std::collections::BTreeMap;

use fangkuai_kit::{
    ARCADE_CONTROLS, Catalog, Controls, EFFECTS, Frame, KeyChanges, KeyMarks, Keymap, Lang, Prefs,
    Setting,
};

use super::file::{Change, SettingsFile};
use super::general::{FULL_SCREEN, LANGUAGE, SCALE, WINDOW_HEIGHT, WINDOW_WIDTH};
use crate::player::{Player, PlayerId, UNNAMED};

static NO_GAME: Controls = Controls { name: "", bindings: &[], ..ARCADE_CONTROLS };

/// What holds for one run and is never written to a file.
#[derive(Clone, Default)]
pub struct Overrides {
    pub player: Option<String>,
    pub lang: Option<Lang>,
    pub system_lang: Lang,
    pub scale: Option<u32>,
    pub mute: bool,
    pub frame: Frame,
    pub key_marks: KeyMarks,
    /// Whether the system asks for less motion. Effects are then off, unless the player has set them.
    pub reduced_motion: bool,
    /// Whether leaving the menu would close nothing, as on a page. It is then not offered.
    pub stays_open: bool,
}

/// How the window should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowWish {
    /// 0 is the largest that fits the screen.
    pub scale: u32,
    /// What the window was dragged to, which goes before the scale.
    pub size: Option<(u32, u32)>,
    pub full_screen: bool,
}

#[derive(Clone)]
pub struct Settings {
    pub catalog: Catalog,
    pub overrides: Overrides,
    pub prefs: Prefs,
    pub player: Player,
    /// By each game's name, the mode that the player played last.
    pub last_modes: BTreeMap<String, String>,
    /// By the name of the controls.
    keys: BTreeMap<&'static str, KeyChanges>,
}

impl Settings {
    /// The settings of no file.
    pub fn new(catalog: Catalog, overrides: Overrides) -> Settings {
        let name = overrides.player.clone().unwrap_or(UNNAMED.to_owned());
        Settings {
            catalog,
            overrides,
            prefs: Prefs::default(),
            player: Player { id: PlayerId::default(), name, is_removed: false },
            last_modes: BTreeMap::new(),
            keys: BTreeMap::new(),
        }
    }

    /// Lays a file's settings over what there is.
    pub fn overlay(&mut self, file: SettingsFile) {
        self.prefs.overlay(file.prefs);
        self.keys.extend(file.keys);
    }

    /// The values to draw by, in which effects follow the system unless the player has set them.
    pub fn prefs_in_force(&self) -> Prefs {
        let mut prefs = Prefs::default();
        prefs.set(&EFFECTS, u32::from(!self.overrides.reduced_motion));
        prefs.overlay(self.prefs.clone());
        prefs
    }

    /// The name of the player who is playing.
    pub fn player(&self) -> &str {
        &self.player.name
    }

    pub fn lang(&self) -> Lang {
        let chosen = match self.prefs.get(&LANGUAGE) {
            0 => self.overrides.system_lang,
            1 => Lang::En,
            _ => Lang::Zh,
        };
        self.overrides.lang.unwrap_or(chosen)
    }

    /// From 0 to 100.
    pub fn volume(&self) -> u32 {
        if self.overrides.mute { 0 } else { self.prefs.get(&super::general::VOLUME) }
    }

    pub fn window_wish(&self) -> WindowWish {
        let size = (self.prefs.get(&WINDOW_WIDTH), self.prefs.get(&WINDOW_HEIGHT));
        match self.overrides.scale {
            Some(scale) => WindowWish { scale, size: None, full_screen: false },
            None => WindowWish {
                scale: self.prefs.get(&SCALE),
                size: Some(size).filter(|&(width, height)| width > 0 && height > 0),
                full_screen: self.prefs.is_on(&FULL_SCREEN),
            },
        }
    }

    pub fn key_changes(&self, controls: &Controls) -> KeyChanges {
        self.keys.get(controls.name).cloned().unwrap_or_default()
    }

    pub fn keymap(&self, controls: &'static Controls) -> Keymap {
        let controls = if controls.name == ARCADE_CONTROLS.name { &NO_GAME } else { controls };
        let changes = [controls, &ARCADE_CONTROLS].map(|controls| self.key_changes(controls));
        let mut keymap = Keymap::new(controls, &changes[0], &changes[1]);
        keymap.marks.clone_from(&self.overrides.key_marks);
        keymap
    }

    /// Changes a setting, which then takes over from the flag that overrode it. Returns what the
    /// files must follow.
    pub fn set(&mut self, setting: &'static Setting, value: u32) -> Change {
        let mut values = vec![(setting, value)];
        if setting.name == LANGUAGE.name {
            self.overrides.lang = None;
        } else if setting.name == FULL_SCREEN.name {
            self.overrides.scale = None;
        } else if setting.name == SCALE.name {
            self.overrides.scale = None;
            let dragged = [&WINDOW_WIDTH, &WINDOW_HEIGHT].into_iter();
            values.extend(dragged.filter(|side| self.prefs.is_on(side)).map(|side| (side, 0)));
        }
        self.set_all(values)
    }

    pub fn set_window_size(&mut self, width: u32, height: u32) -> Change {
        self.overrides.scale = None;
        let values = [(&WINDOW_WIDTH, width), (&WINDOW_HEIGHT, height)];
        self.set_all(values.map(|(side, pixels)| (side, side.step(pixels, 0))).into())
    }

    fn set_all(&mut self, values: Vec<(&'static Setting, u32)>) -> Change {
        for &(setting, value) in &values {
            self.prefs.set(setting, value);
        }
        Change::Values(values)
    }

    pub fn set_keys(&mut self, controls: &'static Controls, changes: KeyChanges) -> Change {
        self.keys.insert(controls.name, changes.clone());
        Change::Keys(controls.name, changes)
    }
}
