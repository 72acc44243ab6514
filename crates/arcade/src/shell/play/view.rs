//! What each stage of a round shows, and which keys it offers.

use fangkuai_kit::{
    Button, Catalog, Keeps, Key, Lang, PADDING, PAUSE, Pausing, Pen, Phrase, RESTART, Rect, Screen,
    TICKS_PER_SECOND, phrases, words,
};

use super::state::{Play, Stage};
use crate::player::is_unnamed;
use crate::round::Phase;
use crate::shell::footer::{
    self, CHANGE, CHOOSE, FOOTER, GO_ON, Hint, LEAVE, LEFT_RIGHT, OPTIONS, SCORES, SETTINGS, SOUND,
    START, UP_DOWN, WATCH,
};
use crate::shell::pause::{self, Card, PAUSED};
use crate::shell::title::{Extra, PLAYER_KEY, RESUME_KEY, Title};
use crate::shell::widgets;

pub(super) const TITLE_KEY: Key = Key::Char('t');
pub(super) const WATCH_KEY: Key = Key::Char('v');
pub(super) const SETTINGS_KEY: Key = Key::F(4);
pub(super) const SCORES_KEY: Key = Key::F(8);
/// The first of these that is not the game's own leads to the next round.
const NEXT_KEYS: [Key; 3] = [Key::Enter, Key::Char('c'), Key::F(9)];
/// For so many ticks of play the footer offers to take a restart back.
const TAKE_BACK_HINT_TICKS: u32 = 5 * TICKS_PER_SECOND;

phrases! {
    width 96, size 1, lines 1 {
        NEXT = "Next round", "下一局";
        NOT_YOU = "Not you?", "不是你？";
        TAKE_BACK = "Undo restart", "撤销重开";
    }
}

/// The items whose condition holds.
fn shown<T, const N: usize>(items: [(bool, T); N]) -> Vec<T> {
    items.into_iter().filter_map(|(is_shown, item)| is_shown.then_some(item)).collect()
}

impl Play {
    pub(super) fn choice_count(&self) -> usize {
        self.plan.setup().choice_rows(Lang::En).len()
    }

    /// Whether the title has anything to change.
    pub(super) fn has_options(&self) -> bool {
        self.choice_count() > 0 || self.plan.mode().file_flag().is_some()
    }

    fn is_free(&self, key: Key) -> bool {
        self.keymap.button(key).is_none()
    }

    /// The key that leads from a result to the next round. The original has only its R.
    pub(super) fn next_key(&self) -> Option<Key> {
        let is_unused = |&key: &Key| self.is_free(key) && !self.keymap.presses(key, RESTART);
        NEXT_KEYS.into_iter().find(is_unused).filter(|_| !self.is_original())
    }

    /// Whether the title says who plays. The original's stays as it was for a player without a name.
    pub(super) fn shows_player(&self) -> bool {
        !self.is_original() || !is_unnamed(&self.player.name)
    }

    fn earlier(&self) -> Extra {
        if self.mode().keeps == Keeps::Documents { Extra::BOARDS } else { Extra::ROUNDS }
    }

    fn offers_take_back(&self) -> bool {
        self.can_take_back && self.is_free(RESUME_KEY) && !self.round.is_over()
    }

    pub(super) fn can_be_watched(&self) -> bool {
        self.round.is_over() && self.round.ticks() > 0
    }

    pub(super) fn title(&self, lang: Lang) -> Title {
        let extras = shown([
            (self.offers_earlier_round, self.earlier()),
            (self.plan.mode().file_flag().is_some(), Extra::FILE),
            (self.can_review_file(), Extra::CHECK),
        ]);
        let choices = self.plan.setup().choice_rows(lang);
        Title { frame: self.frame, lang, names: self.names(&self.player), choices, extras }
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
        let (over, is_phone) = (self.round.is_over(), self.frame.is_phone());
        // A finger may slip, so on a phone starting again lies furthest from going on.
        let rows = shown([
            (!over, Hint::new(Key::Enter, GO_ON)),
            (over || !is_phone, self.again()),
            (self.offers_take_back(), Hint::new(RESUME_KEY, TAKE_BACK)),
            (self.can_be_watched(), Hint::new(WATCH_KEY, WATCH)),
            (self.has_options(), Hint::new(TITLE_KEY, OPTIONS)),
            (true, Hint::new(SETTINGS_KEY, SETTINGS)),
            (true, Hint::new(Key::Esc, LEAVE)),
            (self.can_be_watched(), Hint::new(PLAYER_KEY, NOT_YOU)),
            (!over && is_phone, self.again()),
        ]);
        let heading = if over { words::GAME_OVER } else { PAUSED };
        Card { heading, rows, pausing: self.mode().pausing }
    }

    /// The keys of the buttons on a title or the pause's card.
    pub fn card_hints(&self) -> Vec<Hint> {
        match self.stage {
            Stage::Title(_) if self.is_choosing() => self.title(Lang::En).hints(),
            Stage::Paused => self.card().rows,
            Stage::Title(_) | Stage::Countdown(_) | Stage::Running => Vec::new(),
        }
    }

    /// The footer's or a phone's pads'. The likely next step comes first.
    pub fn hints(&self) -> Vec<Hint> {
        let [leave, help] = [Hint::new(Key::Esc, LEAVE), Hint::new(Key::HELP, words::KEYS)];
        let (sound, is_phone) = (Hint::new(Key::MUTE, SOUND), self.frame.is_phone());
        match self.stage {
            Stage::Title(_) if self.is_original() => shown([
                (self.shows_player(), Hint::new(PLAYER_KEY, NOT_YOU)),
                (self.offers_earlier_round, Hint::new(RESUME_KEY, self.earlier().label)),
            ]),
            _ if self.is_original() => Vec::new(),
            Stage::Title(_) => {
                let choices = self.choice_count();
                shown([
                    (is_phone, Hint::new(Key::Enter, START)),
                    (true, leave),
                    (choices > 1, Hint::pair(UP_DOWN, CHOOSE)),
                    (choices > 0, Hint::pair(LEFT_RIGHT, CHANGE)),
                    (true, help),
                    (true, Hint::new(SETTINGS_KEY, SETTINGS)),
                    (true, Hint::new(SCORES_KEY, SCORES)),
                    (true, sound),
                ])
            }
            Stage::Paused => shown([
                (is_phone && !self.round.is_over(), Hint::new(Key::Enter, GO_ON)),
                (true, leave),
                (true, help),
                (true, sound),
            ]),
            Stage::Running if self.phase() == Phase::Over => shown([
                (true, self.next_key().map_or(self.again(), |key| Hint::new(key, NEXT))),
                (self.can_be_watched() && self.is_free(WATCH_KEY), Hint::new(WATCH_KEY, WATCH)),
                (self.has_options() && self.is_free(TITLE_KEY), Hint::new(TITLE_KEY, OPTIONS)),
                (true, leave),
                (self.can_be_watched() && self.is_free(PLAYER_KEY), Hint::new(PLAYER_KEY, NOT_YOU)),
                (true, help),
                (self.is_free(SCORES_KEY), Hint::new(SCORES_KEY, SCORES)),
            ]),
            Stage::Running | Stage::Countdown(_) => {
                let has_just_begun = self.round.ticks() < TAKE_BACK_HINT_TICKS;
                shown([
                    (true, self.hint(PAUSE, Key::Esc, words::PAUSE)),
                    (self.round.controls().quick_restart && !is_phone, self.again()),
                    (true, help),
                    (true, sound),
                    (self.offers_take_back() && has_just_begun, Hint::new(RESUME_KEY, TAKE_BACK)),
                ])
            }
        }
    }

    /// For the page of keys: all that works while paused or after the round too.
    pub fn all_hints(&self) -> Vec<Hint> {
        shown([
            (true, self.hint(PAUSE, Key::Esc, words::PAUSE)),
            (true, self.again()),
            (self.next_key().is_some(), Hint::new(self.next_key().unwrap_or(Key::Enter), NEXT)),
            (self.has_options(), Hint::new(TITLE_KEY, OPTIONS)),
            (true, Hint::new(WATCH_KEY, WATCH)),
            (true, Hint::new(PLAYER_KEY, NOT_YOU)),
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
                widgets::heading(screen, &catalog.full_title(mode, screen.lang));
                let notes = self.plan.setup().notes(screen.lang);
                self.title(screen.lang).draw(screen, self.round.game(), row, mode.blurb, &notes);
            }
            Stage::Paused if mode.pausing == Pausing::Hidden || self.frame.is_phone() => {
                widgets::heading(screen, &catalog.full_title(mode, screen.lang));
            }
            _ => self.round.game().draw(screen),
        }
        screen.reset_viewport();
        let hints = self.hints();
        if !hints.is_empty() {
            footer::draw(screen, &hints);
        }
        match self.stage {
            Stage::Title(_) if self.is_original() && self.shows_player() => {
                let area = Rect { x: FOOTER.w - 240 - PADDING, w: 240, ..FOOTER };
                screen.name(area, Pen::WHITE.right(), &self.player.name);
            }
            Stage::Countdown(count) => pause::draw_countdown(screen, count.number()),
            Stage::Paused => self.card().draw(screen),
            _ => {}
        }
    }
}
