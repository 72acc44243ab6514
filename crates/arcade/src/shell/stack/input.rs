//! Where each event and tick goes: to the footer, a dialog or the screen in view.

use fangkuai_class::card_code;
use fangkuai_kit::{Event, Key, Repeat, Sound, TICKS_PER_SECOND, phrases};

use super::state::{Dialog, ESC_RUNS_ON, REPEAT, Scene, Shell};
use crate::player::{PlayerChange, names_in_list, player_name};
use crate::round::Phase;
use crate::shell::command::{ClassCommand, Command, LineFor};
use crate::shell::help::FULL_SCREEN_KEY;
use crate::shell::notice::Notice;
use crate::shell::page::REPEATING;
use crate::shell::{footer, quit, today};

/// Within so many ticks and pixels, a click is the second half of a double click.
const DOUBLE_CLICK: (u32, i32) = (TICKS_PER_SECOND / 2, 4);

phrases! {
    width 288, size 1, lines 1 {
        BAD_NAME = "A name has 1 to 40 letters.", "名字要有 1 到 40 个字。";
    }
}

impl Shell {
    pub fn handle(&mut self, event: Event) {
        self.changed = true;
        if matches!(event, Event::Down(_) | Event::Click(..)) {
            self.notices.forget_refusal();
        }
        if let Event::Click(x, y) = event {
            if self.notices.shows_place() && self.banner.contains((x, y)) {
                return self.forget_news();
            }
            let (hints, lang) = (self.hints(), self.settings.lang());
            let key = footer::key_at(&hints, &self.keymap(), lang, (x, y));
            if let Some(key) = key.filter(|_| !self.frame().is_phone()) {
                if let Some((play, _)) = self.play_mut() {
                    play.stop_waiting_for_typist();
                }
                self.handle(Event::Down(key));
                return self.handle(Event::Up(key));
            }
            if self.is_double_click((x, y)) {
                return;
            }
        }
        self.follow_keys_and_mouse(event);
        match (event, &self.dialog) {
            (Event::Down(Key::MUTE), _) => {
                self.settings.overrides.mute = !self.settings.overrides.mute;
                self.notify(Notice::Muted(self.settings.overrides.mute));
            }
            (Event::Down(FULL_SCREEN_KEY), _) if !self.scene_takes(FULL_SCREEN_KEY) => {
                self.toggle_full_screen();
            }
            (Event::Up(_) | Event::FocusLost, _) => self.pass_on(event),
            (_, Some(_)) => self.handle_dialog(event),
            (Event::Down(Key::HELP), None) => {
                self.dialog = Some(Dialog::Help(self.pause()));
            }
            (Event::Down(Key::Esc), None) if self.asks_before_closing() => {
                self.dialog = Some(Dialog::Quit);
            }
            (_, None) => self.pass_on(event),
        }
    }

    /// Pauses the round in view. Returns whether there was play to pause.
    pub fn pause(&mut self) -> bool {
        match &mut self.scene {
            Scene::Play(play) => play.pause(&mut self.effects),
            _ => false,
        }
    }

    fn asks_before_closing(&self) -> bool {
        self.esc_runs_on > 0 && self.behind.is_empty() && !self.settings.overrides.stays_open
    }

    pub(super) fn scene_takes(&self, key: Key) -> bool {
        match &self.scene {
            Scene::Page(page) => {
                self.running_play().map_or(page.takes_raw_keys(), |play| play.binds(key))
            }
            Scene::Play(play) => play.binds(key) && self.dialog.is_none(),
            Scene::Nothing | Scene::Viewer(_) => false,
        }
    }

    fn is_double_click(&self, (x, y): (i32, i32)) -> bool {
        let is_near =
            |(at, _): ((i32, i32), u32)| (at.0 - x).abs().max((at.1 - y).abs()) <= DOUBLE_CLICK.1;
        self.opening_click.is_some_and(is_near)
    }

    fn repeats_keys(&self) -> bool {
        match (&self.dialog, &self.scene) {
            (Some(dialog), _) => matches!(dialog, Dialog::Line(_)),
            (None, Scene::Page(page)) => !page.takes_raw_keys(),
            (None, Scene::Play(play)) => play.is_choosing(),
            (None, Scene::Nothing | Scene::Viewer(_)) => true,
        }
    }

    fn follow_keys_and_mouse(&mut self, event: Event) {
        match event {
            Event::Down(key) => {
                self.pointer = None;
                self.key_taken = false;
                self.opening_click = None;
                if key != Key::Esc {
                    self.esc_runs_on = 0;
                }
                if REPEATING.contains(&key) && self.repeats_keys() {
                    self.repeat.press(key);
                }
            }
            Event::Up(key) => {
                self.key_taken = false;
                self.repeat.release(key);
            }
            Event::Click(x, y) | Event::Pointer(x, y) => self.pointer = Some((x, y)),
            Event::FocusLost => self.repeat = Repeat::new(REPEAT.0, REPEAT.1),
            Event::Char(_) | Event::ClickEnd(..) | Event::Wheel(_) => {}
        }
    }

    fn handle_dialog(&mut self, event: Event) {
        let frame = self.frame();
        match (&mut self.dialog, event) {
            (Some(Dialog::Help(true)), Event::Down(Key::HELP | Key::Enter)) => {
                self.dialog = None;
                self.pass_on(Event::Down(Key::Enter));
            }
            (Some(Dialog::Quit), Event::Down(Key::Enter)) => {
                self.effects.commands.push(Command::Leave)
            }
            (Some(Dialog::Quit), Event::Click(x, y)) if quit::is_confirmed_at(frame, (x, y)) => {
                self.effects.commands.push(Command::Leave);
            }
            (Some(Dialog::Quit), Event::Down(Key::Esc)) => {
                self.dialog = None;
                self.esc_runs_on = ESC_RUNS_ON;
            }
            (Some(Dialog::Line(_)), Event::Down(Key::Enter)) => self.take_line(),
            (Some(Dialog::Line(_)), Event::Char(_)) if std::mem::take(&mut self.key_taken) => {}
            (Some(Dialog::Line(line)), _) if event != Event::Down(Key::Esc) => {
                line.edit(event, frame)
            }
            (_, Event::Down(_) | Event::Click(..)) => self.dialog = None,
            _ => {}
        }
    }

    fn take_line(&mut self) {
        let Some(Dialog::Line(line)) = &mut self.dialog else { return };
        let name = player_name(&line.text).map_err(|_| BAD_NAME.get(self.settings.lang()).into());
        let commands = &mut self.effects.commands;
        let taken = match (line.purpose.clone(), &mut self.scene) {
            (LineFor::NewPlayer, _) if line.text.trim().contains(['\n', '\r']) => {
                let names = names_in_list(&line.text).map_err(|cause| format!("{cause:#}"));
                names.map(|names| commands.push(Command::ChangePlayers(PlayerChange::Add(names))))
            }
            (LineFor::NewPlayer, _) => name.map(|name| commands.push(Command::NewPlayer(name))),
            (LineFor::Rename(id), _) => name
                .map(|name| commands.push(Command::ChangePlayers(PlayerChange::Rename(id, name)))),
            (LineFor::CardCode, _)
                if !line.text.contains('/') && card_code(&line.text).is_none() =>
            {
                Err(today::WRONG_LENGTH.get(self.settings.lang()).into())
            }
            (LineFor::CardCode | LineFor::CardServer, _) => {
                commands.push(Command::Class(ClassCommand::Typed(line.text.clone())));
                Ok(())
            }
            (LineFor::Page, Scene::Page(page)) => {
                page.take_line(&line.text).map_err(|cause| format!("{cause:#}"))
            }
            (LineFor::Game(button), Scene::Play(play)) => {
                play.take_line(button, &line.text).map_err(|cause| format!("{cause:#}"))
            }
            (LineFor::Game(_) | LineFor::Page, _) => Ok(()),
        };
        match taken {
            Ok(()) => self.dialog = None,
            Err(refusal) => line.refusal = refusal,
        }
    }

    fn pass_on(&mut self, event: Event) {
        let (command, opens) = match &mut self.scene {
            Scene::Page(page) => {
                let before = page.choice();
                let command = page.handle(event, &mut self.settings);
                self.effects.sounds.extend(match command {
                    Some(Command::Leave) => Some(Sound::Back),
                    Some(Command::SaveSetting(_)) => Some(Sound::Select),
                    Some(_) => Some(Sound::Confirm),
                    None => (page.choice() != before).then_some(Sound::Select),
                });
                let opens = match command {
                    Some(Command::Open(mode)) => {
                        !mode.original_screen || self.settings.overrides.frame.is_phone()
                    }
                    Some(Command::SaveSetting(_)) | None => false,
                    Some(_) => true,
                };
                (command, opens)
            }
            Scene::Play(play) => {
                let stood = matches!(play.phase(), Phase::Title | Phase::Paused);
                play.handle(event, &self.settings, &mut self.effects);
                for setting in play.toggled.drain(..) {
                    let value = u32::from(!self.settings.prefs.is_on(setting));
                    let change = self.settings.set(setting, value);
                    self.effects.commands.push(Command::SaveSetting(change));
                }
                (None, stood && play.phase() == Phase::Playing)
            }
            Scene::Viewer(viewer) => (viewer.handle(event, self.settings.overrides.frame), false),
            Scene::Nothing => return,
        };
        if let (Event::Click(x, y), true) = (event, opens) {
            self.opening_click = Some(((x, y), DOUBLE_CLICK.0));
        }
        self.effects.commands.extend(command);
    }

    /// Ends a tick, after its events.
    pub fn tick(&mut self) {
        self.changed |= self.notices.tick();
        self.key_taken = false;
        self.esc_runs_on = self.esc_runs_on.saturating_sub(1);
        self.opening_click =
            self.opening_click.and_then(|(at, left)| Some((at, left.checked_sub(1)?)));
        if let Some(key) = self.repeat.tick().filter(|_| self.repeats_keys()) {
            self.changed = true;
            match self.dialog {
                Some(_) => self.handle_dialog(Event::Down(key)),
                None => self.pass_on(Event::Down(key)),
            }
        }
        if self.dialog.is_none() {
            self.changed |= match &mut self.scene {
                Scene::Nothing => false,
                Scene::Page(page) => page.tick(),
                Scene::Play(play) => play.tick(&mut self.effects),
                Scene::Viewer(viewer) => viewer.tick(&mut self.effects.sounds),
            };
        }
    }
}
