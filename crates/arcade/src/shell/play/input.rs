//! What keys and clicks do at each stage of a round.

use fangkuai_kit::{
    Action, Button, Event, Frame, Key, Mouse, PAUSE, RESTART, Request, Sound, cycle,
};

use super::state::{Held, Play, Stage, TYPING_RUNS_ON};
use super::view::{SCORES_KEY, SETTINGS_KEY, TITLE_KEY, WATCH_KEY};
use crate::round::Phase;
use crate::shell::command::{Again, Command, Effects, LineFor, PickFor, ScoreWish};
use crate::shell::scores::table_name;
use crate::shell::settings::Settings;
use crate::shell::title::{Clicked, EDIT_KEY, GUESTS_KEY, OPEN_KEY, PLAYER_KEY, RESUME_KEY};

impl Play {
    pub fn handle(&mut self, event: Event, settings: &Settings, effects: &mut Effects) {
        let stage = self.stage;
        let is_menu = self.is_choosing() || stage == Stage::Paused;
        let command = match event {
            Event::Down(Key::Char(_)) if self.is_typing_on() => None,
            Event::Down(key) => {
                self.key_taken = true;
                self.key_down(key, settings, effects)
            }
            Event::Click(x, y) => self.click((x, y), settings, effects),
            Event::Up(key) => return self.key_up(key),
            Event::Char(c) => return self.type_character(c),
            Event::Pointer(x, y) if self.is_dragging => {
                return self.mouse(Mouse::Drag, x, y, effects);
            }
            Event::ClickEnd(x, y) if self.is_dragging => {
                return self.mouse(Mouse::Release, x, y, effects);
            }
            Event::FocusLost => {
                self.pause(effects);
                None
            }
            Event::Pointer(..) | Event::ClickEnd(..) | Event::Wheel(_) => None,
        };
        let sound = match (&command, self.stage) {
            _ if !is_menu => None,
            (Some(Command::Leave), _) => Some(Sound::Back),
            (Some(Command::Remember(..)), _) => None,
            (Some(_), _) => Some(Sound::Confirm),
            (None, now) if now == stage => None,
            (None, Stage::Title(_)) => Some(Sound::Select),
            (None, _) => Some(Sound::Confirm),
        };
        effects.sounds.extend(sound);
        effects.commands.extend(command);
    }

    fn is_typing_on(&self) -> bool {
        self.typing_runs_on > 0 && self.phase() == Phase::Over
    }

    /// Lets a key that was clicked in the footer count, however lately a round of typing ended.
    pub fn stop_waiting_for_typist(&mut self) {
        self.typing_runs_on = 0;
    }

    fn type_character(&mut self, c: char) {
        if self.is_typing_on() && !self.keymap.presses(Key::Char(c), RESTART) {
            self.typing_runs_on = TYPING_RUNS_ON;
        }
        if !std::mem::take(&mut self.key_taken) && self.takes_text() {
            self.actions.push(Action::Char(c));
        }
    }

    /// Whether this key is the game's now, or the player's own for pausing or starting again.
    pub fn binds(&self, key: Key) -> bool {
        let is_arcades = [PAUSE, RESTART].iter().any(|&button| self.keymap.presses(key, button));
        !matches!(self.stage, Stage::Title(_)) && (is_arcades || self.keymap.button(key).is_some())
    }

    fn key_down(
        &mut self,
        key: Key,
        settings: &Settings,
        effects: &mut Effects,
    ) -> Option<Command> {
        if let Stage::Title(row) = self.stage {
            return self.title_key(row, key, settings, effects);
        }
        if key == RESUME_KEY && self.can_take_back && self.keymap.button(key).is_none() {
            return Some(Command::TakeBack);
        }
        let (button, over) = (self.keymap.button(key), self.phase() == Phase::Over);
        let is_typed = self.takes_text() && key.character().is_some();
        let [pauses, restarts] = [PAUSE, RESTART].map(|b| self.keymap.presses(key, b) && !is_typed);
        if self.stage == Stage::Paused || (over && button.is_none()) {
            return self.stopped_key(key, pauses, restarts);
        }
        if key == Key::Esc || pauses {
            self.pause(effects);
        } else if restarts && self.round.controls().quick_restart {
            return Some(Command::NewRound(Again::Same));
        } else {
            self.key_taken = false;
            self.press(key, button?, effects);
        }
        None
    }

    /// A key while paused, or after the round.
    fn stopped_key(&mut self, key: Key, pauses: bool, restarts: bool) -> Option<Command> {
        let paused = self.stage == Stage::Paused;
        match key {
            Key::Esc => Some(Command::Leave),
            _ if restarts => Some(Command::NewRound(Again::Same)),
            _ if paused && (pauses || key == Key::Enter) => {
                self.go_on();
                None
            }
            _ if !paused && Some(key) == self.next_key() => Some(Command::NewRound(Again::Next)),
            Key::RESTART => Some(Command::NewRound(Again::Same)),
            TITLE_KEY if self.has_options() => Some(Command::NewRound(Again::FromTitle)),
            PLAYER_KEY if self.can_be_watched() => Some(Command::ShowPlayers(PickFor::MovingLast)),
            WATCH_KEY if self.can_be_watched() => Some(Command::WatchRound),
            _ => self.page_key(key),
        }
    }

    fn page_key(&self, key: Key) -> Option<Command> {
        match key {
            SETTINGS_KEY => Some(Command::ShowSettings),
            SCORES_KEY if self.phase() != Phase::Paused => {
                let table =
                    self.round.start().load_setup().ok().and_then(|s| table_name(s.as_ref()));
                Some(Command::ShowScores(ScoreWish {
                    best_of_each: false,
                    first: Some((self.mode(), table)),
                }))
            }
            _ => None,
        }
    }

    fn press(&mut self, key: Key, button: Button, effects: &mut Effects) {
        if !self.passes_on_requests(button, effects) {
            self.held.push(Held { key, button, ticks: 0 });
            if self.takes_buttons() {
                self.actions.push(Action::Press(button));
            }
        }
    }

    /// Returns whether the game has any requests for this button.
    fn passes_on_requests(&mut self, button: Button, effects: &mut Effects) -> bool {
        let Some(editor) = self.round.game_mut().editor() else { return false };
        let requests = editor.requests(button);
        let has_any = !requests.is_empty();
        for request in requests {
            let command = match request {
                Request::Export { extension, bytes } => Command::Export { extension, bytes },
                Request::Toggle(setting) => {
                    self.toggled.push(setting);
                    continue;
                }
                Request::Copy(text) => Command::Copy(text),
                Request::OpenFile => {
                    self.pause(effects);
                    Command::Browse(None)
                }
                Request::TypeLine { label, text } => {
                    self.actions
                        .extend(self.held.drain(..).map(|held| Action::Release(held.button)));
                    Command::TypeLine(LineFor::Game(button), label, text)
                }
                Request::GoTo { mode, setup } => {
                    self.pause(effects);
                    Command::GoTo(mode, setup)
                }
            };
            effects.commands.push(command);
        }
        has_any
    }

    fn key_up(&mut self, key: Key) {
        self.key_taken = false;
        let Some(index) = self.held.iter().position(|held| held.key == key) else { return };
        let button = self.held.remove(index).button;
        if self.takes_buttons() && self.held.iter().all(|held| held.button != button) {
            self.actions.push(Action::Release(button));
        }
    }

    fn title_key(
        &mut self,
        row: usize,
        key: Key,
        settings: &Settings,
        effects: &mut Effects,
    ) -> Option<Command> {
        let rows = self.choice_count();
        match key {
            Key::Esc => return Some(Command::Leave),
            RESUME_KEY if self.offers_earlier_round => return Some(Command::Resume),
            PLAYER_KEY if self.shows_player() => {
                return Some(Command::ShowPlayers(PickFor::Playing));
            }
            _ if key == Key::Enter || self.is_original() => self.go_on(),
            Key::Up => self.stage = Stage::Title(cycle(row, -1, rows)),
            Key::Down => self.stage = Stage::Title(cycle(row, 1, rows)),
            Key::Left if rows > 0 => return self.choose(row, -1, settings, effects),
            Key::Right if rows > 0 => return self.choose(row, 1, settings, effects),
            GUESTS_KEY if self.round.people() > 1 => {
                return Some(Command::ShowPlayers(PickFor::Seat(1)));
            }
            EDIT_KEY if self.can_review_file() => return Some(Command::ReviewFile),
            OPEN_KEY if self.plan.mode().file_flag().is_some() => {
                return Some(Command::Browse(None));
            }
            _ => return self.page_key(key),
        }
        None
    }

    fn choose(
        &mut self,
        row: usize,
        step: i32,
        settings: &Settings,
        effects: &mut Effects,
    ) -> Option<Command> {
        effects.sounds.push(Sound::Select);
        let before = self.round.start().clone();
        self.plan.choose(row, step);
        if self.restart(before.seed, Again::FromTitle, settings).is_err() {
            // A file that was opened may not be playable with every choice.
            self.plan.choose(row, -step);
        }
        self.stage = Stage::Title(row.min(self.choice_count().saturating_sub(1)));
        let changed = self.plan.changes_since(&before);
        if changed.is_empty() { None } else { Some(Command::Remember(before.mode, changed)) }
    }

    fn click(
        &mut self,
        point: (i32, i32),
        settings: &Settings,
        effects: &mut Effects,
    ) -> Option<Command> {
        let is_original = self.is_original();
        let key = match self.stage {
            Stage::Title(_) if is_original => Key::Enter,
            Stage::Title(_) => match self.title(settings.lang()).clicked(point)? {
                Clicked::Choice(row, step) => return self.choose(row, step, settings, effects),
                Clicked::Key(key) => key,
            },
            Stage::Paused => self.card().key_at(self.frame, point).unwrap_or(Key::Enter),
            Stage::Countdown(_) => return None,
            // The original's screen has no footer, so a click brings up the card.
            Stage::Running if is_original => {
                if self.round.is_over() {
                    self.stage = Stage::Paused;
                } else if self.started_by_click {
                    self.pause(effects);
                }
                return None;
            }
            Stage::Running => {
                if self.round.controls().mouse {
                    self.mouse(Mouse::Press, point.0, point.1, effects);
                }
                return None;
            }
        };
        self.started_by_click = true;
        self.key_down(key, settings, effects)
    }

    fn mouse(&mut self, mouse: Mouse, x: i32, y: i32, effects: &mut Effects) {
        self.is_dragging = mouse != Mouse::Release;
        let Some(editor) = self.round.game_mut().editor() else { return };
        let actions = editor.mouse(mouse, x, y, self.frame);
        self.take_pointed(actions, effects);
    }

    /// Returns whether the game has taken a finger's tap as its own.
    pub fn tap(&mut self, x: i32, y: i32, frame: Frame, effects: &mut Effects) -> bool {
        let editor = self.round.game_mut().editor().filter(|_| self.stage == Stage::Running);
        let Some(actions) = editor.and_then(|editor| editor.tap(x, y, frame)) else { return false };
        self.take_pointed(actions, effects);
        true
    }

    /// Takes the actions of the mouse or a finger. A button is released again at once.
    fn take_pointed(&mut self, actions: Vec<Action>, effects: &mut Effects) {
        for action in actions {
            match action {
                Action::Press(button) if self.passes_on_requests(button, effects) => {}
                Action::Press(button) => self.actions.extend([action, Action::Release(button)]),
                _ => self.actions.push(action),
            }
        }
    }
}
