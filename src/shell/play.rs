//! A mode being played: its title, countdown and pause, and keys turned into the round's actions.

use anyhow::Result;

use super::chrome::{self, AGAIN, CHANGE, CHOOSE, Hint, LEAVE, PAUSE, SOUND, START};
use super::overlays::{self, OPTIONS};
use super::{Again, Command, Effects, Event, notice};
use crate::kit::{
    Action, Button, Countdown, Key, Keymap, Lang, Mode, Screen, Setup, Sound, cycle, phrases, words,
};
use crate::round::{Phase, Round};

const COUNT_FROM: u32 = 3;
const TICKS_PER_COUNT: u32 = 24;
const TO_TITLE: Key = Key::Char('t');
const RESUME: Key = Key::F(3);

phrases! {
    width 96, size 1, lines 1 {
        NEXT = "Next round", "下一局";
    }
    width 624, size 2, lines 1 {
        EARLIER = "F3 goes on with an unfinished round", "按 F3 继续之前未完成的一局";
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// With the choice that the arrows change.
    Title(usize),
    /// With the ticks left.
    Countdown(u32),
    /// In play, or over.
    Running,
    Paused,
}

/// A key that presses a button, and the ticks of countdown for which it has done so.
struct Held {
    key: Key,
    button: Button,
    ticks: u16,
}

pub struct Play {
    /// What the next round starts from.
    pub setup: Box<dyn Setup>,
    /// Whether the title offers a round that was left before the last one.
    pub offers_earlier_round: bool,
    round: Round,
    keymap: Keymap,
    stage: Stage,
    held: Vec<Held>,
    /// For the round's next tick.
    actions: Vec<Action>,
    /// Whether the last key was the shell's, so that its character is not typed.
    key_taken: bool,
}

impl Play {
    /// Opens on the round's title.
    pub fn new(setup: Box<dyn Setup>, round: Round, keymap: Keymap) -> Play {
        let stage = Stage::Title(0);
        Play {
            setup,
            offers_earlier_round: false,
            round,
            keymap,
            stage,
            held: Vec::new(),
            actions: Vec::new(),
            key_taken: false,
        }
    }

    /// Opens on a round that has been played before.
    pub fn resumed(setup: Box<dyn Setup>, round: Round, keymap: Keymap, phase: Phase) -> Play {
        let stage = if phase == Phase::Paused { Stage::Paused } else { Stage::Running };
        Play { stage, actions: round.releases(), ..Play::new(setup, round, keymap) }
    }

    /// Leaves the title for an unfinished round, paused.
    pub fn take_up(&mut self, round: Round) {
        (self.actions, self.stage, self.round) = (round.releases(), Stage::Paused, round);
        self.offers_earlier_round = false;
    }

    /// Drops the round for a new one from `setup`.
    pub fn restart(&mut self, seed: u64, from_title: bool) -> Result<()> {
        self.round = Round::new(self.mode(), self.setup.as_ref(), seed)?;
        self.held.clear();
        self.actions.clear();
        self.stage = if from_title { Stage::Title(0) } else { self.going_on() };
        Ok(())
    }

    pub fn mode(&self) -> &'static Mode {
        self.round.start().mode
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn phase(&self) -> Phase {
        match self.stage {
            Stage::Title(_) => Phase::Title,
            Stage::Countdown(_) if self.round.ticks() == 0 => Phase::Title,
            Stage::Countdown(_) | Stage::Paused => Phase::Paused,
            Stage::Running if self.round.is_over() => Phase::Over,
            Stage::Running => Phase::Playing,
        }
    }

    /// Whether the arrows change a title's choices.
    pub fn is_choosing(&self) -> bool {
        matches!(self.stage, Stage::Title(_)) && !self.mode().original_screen
    }

    pub fn takes_text(&self) -> bool {
        self.mode().controls.text && self.phase() == Phase::Playing
    }

    /// The slow thinking that the game waits for now.
    pub fn question(&self) -> Option<u64> {
        self.round.game().question().filter(|_| self.stage == Stage::Running)
    }

    /// Takes the answer to `question`. It must come before the tick's events.
    pub fn answer(&mut self, actions: Vec<Action>) {
        self.actions.extend(actions);
    }

    fn has_choices(&self) -> bool {
        !self.setup.choices(Lang::En).is_empty()
    }

    fn going_on(&self) -> Stage {
        let counts = self.mode().countdown != Countdown::None && !self.round.is_over();
        if counts { Stage::Countdown(COUNT_FROM * TICKS_PER_COUNT) } else { Stage::Running }
    }

    /// Pauses, and releases every button. Returns whether there was play to pause.
    pub fn pause(&mut self, effects: &mut Effects) -> bool {
        if self.phase() == Phase::Playing && !self.actions.is_empty() {
            self.play_tick(effects);
        }
        let in_play = self.phase() == Phase::Playing || matches!(self.stage, Stage::Countdown(_));
        if in_play {
            self.stage = Stage::Paused;
            self.actions = self.round.releases();
            effects.commands.push(Command::Paused);
        } else if self.phase() == Phase::Over {
            self.actions.extend(self.held.iter().map(|held| Action::Release(held.button)));
        }
        self.held.clear();
        in_play
    }

    pub fn handle(&mut self, event: Event, effects: &mut Effects) -> Option<Command> {
        match event {
            Event::Down(key) => {
                self.key_taken = true;
                return self.key_down(key, effects);
            }
            Event::Up(key) => self.key_up(key),
            Event::Char(c) => {
                if !std::mem::take(&mut self.key_taken) && self.takes_text() {
                    self.actions.push(Action::Char(c));
                }
            }
            Event::Click(x, y) if self.mode().controls.mouse => return self.click(x, y),
            Event::FocusLost => _ = self.pause(effects),
            Event::Click(..) | Event::ClickEnd(..) | Event::Pointer(..) | Event::Wheel(_) => {}
        }
        None
    }

    fn key_down(&mut self, key: Key, effects: &mut Effects) -> Option<Command> {
        let button = self.keymap.button(key);
        let over = self.phase() == Phase::Over;
        let stopped = self.stage == Stage::Paused || (over && button.is_none());
        let quick_restart = self.mode().controls.quick_restart && button.is_none();
        match (self.stage, key) {
            (Stage::Title(_), Key::Esc) => return Some(Command::Leave),
            (Stage::Title(_), RESUME) if self.offers_earlier_round => return Some(Command::Resume),
            (Stage::Title(row), _) => self.title_key(row, key),
            (_, Key::Esc) if stopped => return Some(Command::Leave),
            (_, Key::Esc) => _ = self.pause(effects),
            (_, Key::RESTART) if stopped || quick_restart => {
                return Some(Command::NewRound(Again::Same));
            }
            (_, TO_TITLE) if stopped && self.has_choices() => {
                return Some(Command::NewRound(Again::FromTitle));
            }
            (Stage::Paused, Key::Enter) => self.stage = self.going_on(),
            (Stage::Paused, _) => {}
            (_, Key::Enter) if over && self.enter_is_next() => {
                return Some(Command::NewRound(Again::Next));
            }
            _ => {
                self.key_taken = false;
                return self.press(key, button?);
            }
        }
        None
    }

    fn enter_is_next(&self) -> bool {
        !self.mode().original_screen && self.keymap.button(Key::Enter).is_none()
    }

    fn takes_buttons(&self) -> bool {
        self.stage == Stage::Running || self.mode().countdown == Countdown::Queueing
    }

    fn press(&mut self, key: Key, button: Button) -> Option<Command> {
        if button == Button::Save {
            return Some(Command::Export);
        }
        self.held.push(Held { key, button, ticks: 0 });
        if self.takes_buttons() {
            self.actions.push(Action::Press(button));
        }
        None
    }

    fn key_up(&mut self, key: Key) {
        self.key_taken = false;
        let Some(index) = self.held.iter().position(|held| held.key == key) else { return };
        let button = self.held.remove(index).button;
        if self.takes_buttons() && self.held.iter().all(|held| held.button != button) {
            self.actions.push(Action::Release(button));
        }
    }

    fn title_key(&mut self, row: usize, key: Key) {
        let rows = self.setup.choices(Lang::En).len();
        match key {
            _ if key == Key::Enter || self.mode().original_screen => self.stage = self.going_on(),
            Key::Up => self.stage = Stage::Title(cycle(row, -1, rows)),
            Key::Down => self.stage = Stage::Title(cycle(row, 1, rows)),
            Key::Left if rows > 0 => self.choose(row, -1),
            Key::Right if rows > 0 => self.choose(row, 1),
            _ => {}
        }
    }

    fn choose(&mut self, row: usize, step: i32) {
        self.setup.choose(row, step);
        self.restart(self.round.start().seed, true).expect("every choice on a title can be played");
        self.stage = Stage::Title(row);
    }

    fn click(&mut self, x: i32, y: i32) -> Option<Command> {
        let rows = if self.is_choosing() { self.setup.choices(Lang::En).len() } else { 0 };
        if let Some(row) = (0..rows).find(|&row| overlays::choice_area(row).contains((x, y))) {
            self.choose(row, chrome::step_of_click(overlays::choice_area(row), x).unwrap_or(1));
        } else if self.stage == Stage::Running {
            match self.round.game().click(x, y)? {
                Action::Press(Button::Save) => return Some(Command::Export),
                action => self.actions.push(action),
            }
        } else if !matches!(self.stage, Stage::Countdown(_)) {
            self.stage = self.going_on();
        }
        None
    }

    /// Ends a tick. Returns whether the picture may have changed.
    pub fn tick(&mut self, effects: &mut Effects) -> bool {
        self.key_taken = false;
        match self.stage {
            Stage::Title(_) | Stage::Paused => return false,
            Stage::Running => self.play_tick(effects),
            Stage::Countdown(0) => {
                if !self.takes_buttons() {
                    self.actions.extend(self.held.iter().map(|h| Action::Held(h.button, h.ticks)));
                }
                self.stage = Stage::Running;
                self.play_tick(effects);
            }
            Stage::Countdown(left) => {
                if left.is_multiple_of(TICKS_PER_COUNT) {
                    effects.sounds.push(Sound::Countdown);
                }
                self.held.iter_mut().for_each(|held| held.ticks += 1);
                self.stage = Stage::Countdown(left - 1);
            }
        }
        true
    }

    fn play_tick(&mut self, effects: &mut Effects) {
        let ticks = self.round.ticks();
        self.round.tick(std::mem::take(&mut self.actions), &mut effects.sounds);
        if self.round.ticks() > ticks && self.round.is_over() {
            effects.commands.push(Command::Finished);
        }
    }

    /// Without `cards`, leaves out the title's and the pause's.
    pub fn draw(&self, screen: &mut Screen, cards: bool) {
        self.round.game().draw(screen);
        screen.reset_viewport();
        if !self.mode().original_screen {
            chrome::footer(screen, &self.hints());
        }
        if matches!(self.stage, Stage::Title(_)) && self.offers_earlier_round {
            notice::banner(screen, EARLIER.get(screen.lang));
        }
        match self.stage {
            Stage::Title(row) if cards && self.is_choosing() => {
                overlays::title(screen, self.mode(), &self.setup.choices(screen.lang), row);
            }
            Stage::Countdown(left) => {
                overlays::countdown(screen, left.div_ceil(TICKS_PER_COUNT).max(1))
            }
            Stage::Paused if cards => overlays::pause(screen, self.mode(), self.has_choices()),
            _ => {}
        }
    }

    pub fn hints(&self) -> Vec<Hint> {
        let (choosing, over) = (self.is_choosing(), self.phase() == Phase::Over);
        let choices = if choosing || over { self.setup.choices(Lang::En).len() } else { 0 };
        let restarts = over || (self.mode().controls.quick_restart && !choosing);
        let stopped = choosing || over || self.stage == Stage::Paused;
        let hints = [
            (choosing && choices > 1, ("↑↓", CHOOSE)),
            (choosing && choices > 0, ("←→", CHANGE)),
            (choosing, ("Enter", START)),
            (over && self.enter_is_next(), ("Enter", NEXT)),
            (restarts, ("R", AGAIN)),
            (over && choices > 0, ("T", OPTIONS)),
            (true, ("Esc", if stopped { LEAVE } else { PAUSE })),
            (true, ("F1", words::KEYS)),
            (!over, ("F2", SOUND)),
        ];
        hints.into_iter().filter_map(|(shown, hint)| shown.then_some(hint)).collect()
    }
}
