//! A replay's frames for a picture or a GIF.

use anyhow::Result;

use super::{Overrides, Play, Scene, Settings, Shell, viewer};
use crate::bgi::Canvas;
use crate::kit::Screen;
use crate::round::Playback;

pub struct Film {
    playback: Playback,
    /// The arcade as it stood at the replay's end.
    end: Shell,
}

impl Film {
    pub fn new(playback: Playback, settings: Settings, overrides: Overrides) -> Result<Film> {
        let replay = playback.replay().clone();
        let (setup, phase) = (replay.start.load_setup()?, replay.end.outcome().phase);
        let keymap = settings.keymap(replay.start.mode.controls);
        let play = Play::resumed(setup, playback.into_round(), keymap, phase);
        let end = Shell::new(Scene::Play(Box::new(play)), settings, overrides);
        Ok(Film { playback: Playback::at_start(replay)?, end })
    }

    /// In ticks.
    pub fn length(&self) -> u32 {
        self.playback.length()
    }

    /// The frame after so many ticks, with a progress bar.
    pub fn draw_at(&mut self, tick: u32, canvas: &mut Canvas) {
        self.playback.seek(tick);
        let (prefs, mode) = (self.end.settings.prefs(), self.playback.replay().start.mode);
        let keys = self.end.settings.keymap(mode.controls);
        let mut screen = Screen::new(canvas, self.end.lang(), &prefs, &keys);
        viewer::draw_with_progress(&mut screen, &self.playback, &[]);
    }

    /// The last frame, as the player saw it.
    pub fn draw_end(&self, canvas: &mut Canvas) {
        self.end.draw(canvas);
    }
}
