//! A ranked round for one player. A mode gives it a `Goal`, and gets all the rest.

use anyhow::Result;
use fangkuai_kit::{
    Action, ArcadeGame, Button, Countdown, Game, Keeps, Lang, Mode, Pausing, Phrase, Ranking, Rect,
    Screen, Seat, Sound, Status, Study, StudyCounts,
};
use serde_json::Value;

use super::controls::{ONE_PLAYER, PAD, steer};
use super::rules::field::{Field, ModeRules};
use super::settings::{ARR, DAS, DAS_CUT, SOFT_DROP};
use super::view::layout::Layout;
use super::view::news::{Headline, Verdict};
use super::view::panels::Figures;
use super::view::{self, news, panels};
use super::{demo, practice, state};

/// What these modes have in common, for each to fill in with its names and its setup.
pub const MODE: Mode = Mode {
    game: "tetris",
    name: "",
    rules: 1,
    earlier: &[],
    title: Phrase::same(""),
    blurb: Phrase::same(""),
    help: "",
    controls: &ONE_PLAYER,
    flags: &[&DAS, &ARR, &DAS_CUT, &SOFT_DROP],
    remembered: &[],
    ranking: Ranking::HighestScore,
    countdown: Countdown::Charging,
    pausing: Pausing::Hidden,
    keeps: Keeps::Rounds,
    original_screen: false,
    setup: |_| unreachable!("every mode has its own setup"),
};

/// What a round is played for, and how that shows.
pub trait Goal: ModeRules + Clone + Send + 'static {
    const TITLE: Phrase;
    /// Whether a round counts only if it is finished.
    const IS_RACE: bool = false;

    /// How much of the goal is done, out of how much.
    fn done(field: &Field<Self>) -> (u32, u32);

    fn is_finished(field: &Field<Self>) -> bool {
        let (done, goal) = Self::done(field);
        done >= goal
    }

    /// Called at the end of every tick after which play goes on.
    fn after_tick(_field: &mut Field<Self>, _sounds: &mut Vec<Sound>) {}

    /// Adds the mode's own fields to the `state` line.
    fn add_state(_field: &Field<Self>, _state: &mut Value) {}

    /// The player's stored progress with this round added, as in `ArcadeGame::progress`.
    fn progress(_field: &Field<Self>, _stored: &Value) -> Result<Option<Value>> {
        Ok(None)
    }

    fn figures(field: &Field<Self>) -> Figures;

    /// What is announced, in place of its points, for a clear that completes ten more lines.
    fn lap_headline(_field: &Field<Self>, _lang: Lang) -> Option<Headline> {
        None
    }

    /// Fills the narrow panel beside the coming pieces.
    fn draw_record(field: &Field<Self>, screen: &mut Screen, room: Rect) {
        panels::clears(&field.position.tally, screen, room);
    }

    /// What the card says once the round is over.
    fn verdict(field: &Field<Self>) -> Verdict;
}

impl<G: Goal> Game for Field<G> {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        for &action in actions {
            steer(self, Seat::FIRST, action, sounds);
        }
        self.end_tick(sounds);
        if !self.is_over() {
            G::after_tick(self, sounds);
        }
        if self.is_over() {
            sounds.push(if G::is_finished(self) { Sound::Win } else { Sound::GameOver });
        }
    }

    fn status(&self) -> Status {
        let score = self.position.tally.points;
        let ranked = !G::IS_RACE || G::is_finished(self);
        Status { score, level: self.level(), over: self.is_over(), ranked }
    }

    fn state(&self) -> Value {
        let mut state = state::of(&self.position);
        G::add_state(self, &mut state);
        state
    }

    fn draw(&self, screen: &mut Screen) {
        let figures = Figures { meter: Some(G::done(self)), ..G::figures(self) };
        let lap = G::lap_headline(self, screen.lang);
        let layout = Layout::of(screen.frame);
        view::draw(
            self,
            screen,
            layout,
            view::Extras { title: G::TITLE, figures, lap, hint: None },
        );
        if let Some(area) = layout.record {
            let room = screen.panel(area);
            G::draw_record(self, screen, room);
        }
        if self.is_over() {
            news::verdict(G::verdict(self), screen, layout.well);
        }
    }
}

impl<G: Goal> ArcadeGame for Field<G> {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(self, screen, area);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        demo::keys(self, Seat::FIRST)
    }

    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        G::progress(self, stored)
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        Some(if self.is_over() { Vec::new() } else { PAD.to_vec() })
    }

    fn study(&self) -> Option<&dyn Study> {
        Some(self)
    }
}

impl<G: Goal> Study for Field<G> {
    fn counts(&self) -> StudyCounts {
        StudyCounts { steps: self.position.tally.pieces(), faults: self.position.faults }
    }

    fn practice(&self) -> Option<(&'static Mode, Value)> {
        practice::going_on_from(&self.position)
    }
}
