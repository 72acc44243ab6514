//! What each stage of a round shows, and which keys it offers.

use fangkuai_kit::{
    Button, Catalog, Key, Lang, PAUSE, Pausing, Phrase, RESTART, Screen, phrases, words,
};

use super::state::{Play, Stage};
use crate::round::Phase;
use crate::shell::footer::{
    self, CHANGE, CHOOSE, Hint, LEAVE, LEFT_RIGHT, OPTIONS, SCORES, SETTINGS, SOUND, UP_DOWN, WATCH,
};
use crate::shell::pause::{self, Card, PAUSED};
use crate::shell::title::{OPEN_KEY, RESUME_KEY, Title};
use crate::shell::{notice, widgets};

pub(super) const TITLE_KEY: Key = Key::Char('t');
pub(super) const WATCH_KEY: Key = Key::Char('v');
/// On a title it changes the player, and after a round it gives that round to another.
pub(super) const PLAYER_KEY: Key = Key::Char('p');
pub(super) const GUESTS_KEY: Key = Key::Char('g');
pub(super) const EDIT_KEY: Key = Key::Char('e');
pub(super) const SETTINGS_KEY: Key = Key::F(4);
pub(super) const SCORES_KEY: Key = Key::F(8);

phrases! {
    width 96, size 1, lines 1 {
        NEXT = "Next round", "下一局";
        GO_ON = "Go on", "继续";
    }
    width 624, size 2, lines 1 {
        EARLIER = "F3 goes on with an unfinished round", "按 F3 继续之前未完成的一局";
    }
}

/// The hints whose condition holds.
fn shown<const N: usize>(hints: [(bool, Hint); N]) -> Vec<Hint> {
    hints.into_iter().filter_map(|(is_shown, hint)| is_shown.then_some(hint)).collect()
}

impl Play {
    pub(super) fn choice_count(&self) -> usize {
        self.plan.setup().choice_rows(Lang::En).len()
    }

    /// Whether the title has anything to change.
    pub(super) fn has_options(&self) -> bool {
        self.choice_count() > 0 || self.file_flag().is_some()
    }

    pub(super) fn enter_is_next(&self) -> bool {
        !self.mode().original_screen && self.keymap.button(Key::Enter).is_none()
    }

    pub(super) fn can_be_watched(&self) -> bool {
        self.round.is_over() && self.round.ticks() > 0
    }

    pub(super) fn title(&self, lang: Lang) -> Title {
        Title {
            choices: self.plan.setup().choice_rows(lang),
            takes_a_file: self.file_flag().is_some(),
            offers_earlier_round: self.offers_earlier_round,
        }
    }

    /// The hint for pausing or for starting again, by the player's own key.
    fn hint(&self, button: Button, usual: Key, label: Phrase) -> Hint {
        let mut keys = self.keymap.keys(button).iter().copied();
        let key = keys.find(|key| !self.takes_text() || key.character().is_none());
        Hint::new(key.unwrap_or(usual), label)
    }

    fn again(&self) -> Hint {
        self.hint(RESTART, Key::RESTART, words::AGAIN)
    }

    pub(super) fn card(&self) -> Card {
        let over = self.round.is_over();
        let rows = shown([
            (!over, Hint::new(Key::Enter, GO_ON)),
            (true, self.again()),
            (self.can_be_watched(), Hint::new(WATCH_KEY, WATCH)),
            (self.has_options(), Hint::new(TITLE_KEY, OPTIONS)),
            (true, Hint::new(SETTINGS_KEY, SETTINGS)),
            (true, Hint::new(Key::Esc, LEAVE)),
        ]);
        let heading = if over { words::GAME_OVER } else { PAUSED };
        Card { heading, rows, pausing: self.mode().pausing }
    }

    /// The keys that a card offers and the footer does not.
    pub fn card_hints(&self) -> Vec<Hint> {
        match self.stage {
            Stage::Title(_) => shown([
                (self.file_flag().is_some(), Hint::new(OPEN_KEY, footer::OPEN)),
                (self.offers_earlier_round, Hint::new(RESUME_KEY, GO_ON)),
            ]),
            Stage::Paused => self.card().rows,
            Stage::Countdown(_) | Stage::Running => Vec::new(),
        }
    }

    /// The footer's, where there is one.
    pub fn hints(&self) -> Vec<Hint> {
        let [leave, help] = [Hint::new(Key::Esc, LEAVE), Hint::new(Key::HELP, words::KEYS)];
        let sound = Hint::new(Key::MUTE, SOUND);
        let is_free = |key| self.keymap.button(key).is_none();
        match self.stage {
            _ if self.mode().original_screen => Vec::new(),
            Stage::Title(_) => {
                let choices = self.choice_count();
                shown([
                    (true, leave),
                    (choices > 1, Hint::pair(UP_DOWN, CHOOSE)),
                    (choices > 0, Hint::pair(LEFT_RIGHT, CHANGE)),
                    (true, help),
                    (true, Hint::new(SETTINGS_KEY, SETTINGS)),
                    (true, Hint::new(SCORES_KEY, SCORES)),
                    (true, sound),
                ])
            }
            Stage::Paused => vec![leave, help, sound],
            Stage::Running if self.phase() == Phase::Over => shown([
                (
                    true,
                    if self.enter_is_next() { Hint::new(Key::Enter, NEXT) } else { self.again() },
                ),
                (self.can_be_watched() && is_free(WATCH_KEY), Hint::new(WATCH_KEY, WATCH)),
                (self.has_options() && is_free(TITLE_KEY), Hint::new(TITLE_KEY, OPTIONS)),
                (true, leave),
                (true, help),
                (is_free(SCORES_KEY), Hint::new(SCORES_KEY, SCORES)),
            ]),
            Stage::Running | Stage::Countdown(_) => shown([
                (true, self.hint(PAUSE, Key::Esc, words::PAUSE)),
                (self.round.controls().quick_restart, self.again()),
                (true, help),
                (true, sound),
            ]),
        }
    }

    /// For the page of keys: all that works while paused or after the round too.
    pub fn all_hints(&self) -> Vec<Hint> {
        shown([
            (true, self.hint(PAUSE, Key::Esc, words::PAUSE)),
            (true, self.again()),
            (self.has_options(), Hint::new(TITLE_KEY, OPTIONS)),
            (true, Hint::new(WATCH_KEY, WATCH)),
            (true, Hint::new(SETTINGS_KEY, SETTINGS)),
            (true, Hint::new(SCORES_KEY, SCORES)),
            (true, Hint::new(Key::Esc, LEAVE)),
        ])
    }

    pub fn draw(&self, screen: &mut Screen, catalog: Catalog) {
        let mode = self.mode();
        screen.ticks_since_end = self.ticks_since_end;
        match self.stage {
            Stage::Title(row) if self.is_choosing() => {
                let title = self.title(screen.lang);
                widgets::heading(screen, &catalog.full_title(mode, screen.lang));
                title.draw(screen, self.round.game(), row);
                title.draw_words(screen, mode.blurb, &self.plan.setup().notes(screen.lang));
            }
            Stage::Paused if mode.pausing == Pausing::Hidden => {
                widgets::heading(screen, &catalog.full_title(mode, screen.lang));
            }
            _ => self.round.game().draw(screen),
        }
        screen.reset_viewport();
        match self.stage {
            Stage::Title(_) if mode.original_screen && self.offers_earlier_round => {
                notice::banner(screen, EARLIER.get(screen.lang));
            }
            Stage::Countdown(count) => {
                pause::draw_countdown(screen, count.number());
            }
            Stage::Paused => self.card().draw(screen),
            _ => {}
        }
        if !mode.original_screen {
            footer::draw(screen, &self.hints());
        }
    }
}
