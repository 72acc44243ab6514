//! A replay's frames for a picture or a GIF.

use anyhow::Result;
use fangkuai_bgi::Canvas;
use fangkuai_kit::Screen;

use super::play::Play;
use super::settings::Settings;
use super::stack::{Scene, Shell};
use super::viewer;
use crate::round::{Plan, Playback};

pub struct GifFrames {
    playback: Playback,
    /// The arcade as it stood at the replay's end.
    end: Shell,
}

impl GifFrames {
    pub fn new(playback: Playback, mut settings: Settings) -> Result<GifFrames> {
        let replay = playback.replay().clone();
        let plan = Plan::of_round(settings.catalog, &replay.start)?;
        let phase = replay.end.outcome().phase;
        settings.player.name.clone_from(&replay.end.player);
        let mut play = Play::new(plan, playback.into_round(), &settings).resumed(phase);
        play.seat_people_of(&replay.end);
        let end = Shell::new(Scene::Play(Box::new(play)), settings);
        Ok(GifFrames { playback: Playback::at_start(replay)?, end })
    }

    /// In ticks.
    pub fn length(&self) -> u32 {
        self.playback.length()
    }

    /// The frame after so many ticks, with a progress bar.
    pub fn draw_at(&mut self, tick: u32, canvas: &mut Canvas) {
        self.playback.seek(tick);
        let settings = &self.end.settings;
        let keys = settings.keymap(self.playback.round().controls());
        let mut screen = Screen::new(canvas, settings.lang(), &settings.prefs, &keys);
        viewer::draw_with_progress(&mut screen, &self.playback, &[]);
    }

    /// The last frame, as the player saw it.
    pub fn draw_end(&self, canvas: &mut Canvas) {
        self.end.draw(canvas);
    }
}
