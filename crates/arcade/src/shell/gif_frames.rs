//! A replay's frames for a picture or a GIF.

use anyhow::Result;
use fangkuai_bgi::Canvas;
use fangkuai_kit::{EFFECTS, END_EFFECT_TICKS, Screen};

use super::play::Play;
use super::settings::Settings;
use super::stack::{Scene, Shell};
use super::viewer;
use crate::round::{Phase, Plan, Playback};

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

    /// In ticks, with those of the effects at a finished round's end.
    pub fn length(&self) -> u32 {
        let is_over = self.playback.replay().end.outcome().phase == Phase::Over;
        let has_effects = is_over && self.end.settings.prefs_in_force().is_on(&EFFECTS);
        self.playback.length() + if has_effects { END_EFFECT_TICKS } else { 0 }
    }

    /// The frame after so many ticks, with a progress bar.
    pub fn draw_at(&mut self, tick: u32, canvas: &mut Canvas) {
        self.playback.seek(tick.min(self.playback.length()));
        let settings = &self.end.settings;
        let keys = settings.keymap(self.playback.round().controls());
        let prefs = settings.prefs_in_force();
        let mut screen = Screen::new(canvas, settings.lang(), &prefs, &keys);
        screen.ticks_since_end = tick.saturating_sub(self.playback.length());
        viewer::draw_with_progress(&mut screen, &self.playback, &[]);
    }

    /// The last frame, as the player saw it.
    pub fn draw_end(&self, canvas: &mut Canvas) {
        self.end.draw(canvas);
    }
}
