//! The screen in view, those behind it, and the dialogs over it.

use fangkuai_bgi::Canvas;
use fangkuai_kit::{
    ARCADE_CONTROLS, Event, Frame, GivenFile, Key, KeyMarks, Keymap, Phrase, Repeat, Screen,
    TICKS_PER_SECOND, phrases,
};
use serde_json::{Value, json};

use super::command::{Command, Effects, LineFor};
use super::footer::{self, Hint};
use super::help::{self, CLOSE, FULL_SCREEN_KEY};
use super::line::LineDialog;
use super::notice::{Notice, Notices};
use super::page::{Page, REPEATING};
use super::play::Play;
use super::quit;
use super::settings::Settings;
use super::settings::general::FULL_SCREEN;
use super::viewer::Viewer;
use crate::player::{PlayerChange, names_in_list, player_name};
use crate::round::Phase;

/// Ticks before a held arrow repeats outside play, and between repeats.
const REPEAT: (u32, u32) = (20, 4);
/// Within so many ticks and pixels, a click is the second half of a double click.
const DOUBLE_CLICK: (u32, i32) = (TICKS_PER_SECOND / 2, 4);
/// For so long after Esc has left a game, a further Esc asks before it ends the program.
const ESC_RUNS_ON: u32 = 2 * TICKS_PER_SECOND;

phrases! {
    width 400, size 1, lines 1 {
        WINDOW_TITLE = "{} - F1 shows the keys", "{} - 按 F1 查看按键";
        ARCADE = "fangkuai", "方块 fangkuai";
        BAD_NAME = "A name has 1 to 40 letters.", "名字要有 1 到 40 个字。";
    }
}

pub enum Scene {
    /// Only until the first screen has been loaded.
    Nothing,
    Page(Box<dyn Page>),
    Play(Box<Play>),
    Viewer(Box<Viewer>),
}

impl Scene {
    pub fn page(page: impl Page + 'static) -> Scene {
        Scene::Page(Box::new(page))
    }
}

enum Dialog {
    /// With whether opening it paused a round, which then goes on when it closes.
    Help(bool),
    Line(LineDialog),
    Quit,
}

pub struct Shell {
    scene: Scene,
    /// The screens that leaving returns to, the last first.
    behind: Vec<Scene>,
    pub settings: Settings,
    pub effects: Effects,
    dialog: Option<Dialog>,
    notices: Notices,
    pointer: Option<(i32, i32)>,
    repeat: Repeat<Key>,
    /// Where a click has just opened something, and for how many ticks another is dropped there.
    opening_click: Option<((i32, i32), u32)>,
    /// For how many more ticks Esc asks before it ends the program.
    esc_runs_on: u32,
    /// Whether the last key opened a dialog, so that its character is not typed there.
    key_taken: bool,
    changed: bool,
}

impl Shell {
    pub fn new(scene: Scene, settings: Settings) -> Shell {
        Shell {
            scene,
            behind: Vec::new(),
            settings,
            effects: Effects::default(),
            dialog: None,
            notices: Notices::default(),
            pointer: None,
            repeat: Repeat::new(REPEAT.0, REPEAT.1),
            opening_click: None,
            esc_runs_on: 0,
            key_taken: false,
            changed: true,
        }
    }

    pub fn enter(&mut self, scene: Scene) {
        let before = self.replace(scene);
        self.behind.push(before);
    }

    /// Puts a screen in the place of the one in view, and returns that.
    pub fn replace(&mut self, scene: Scene) -> Scene {
        let before = std::mem::replace(&mut self.scene, scene);
        if let Scene::Play(play) = &mut self.scene {
            play.follow(&self.settings);
        }
        self.dialog = None;
        self.forget_news();
        before
    }

    /// Returns to the screen before, if there is one.
    pub fn leave(&mut self) -> bool {
        let Some(scene) = self.behind.pop() else { return false };
        if matches!(self.replace(scene), Scene::Play(_)) {
            self.esc_runs_on = ESC_RUNS_ON;
        }
        true
    }

    /// Takes away the messages that belong to a screen or a round that has gone.
    pub fn forget_news(&mut self) {
        self.notices.keep_warnings_alone();
        self.changed = true;
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn is_showing(&self) -> bool {
        !matches!(self.scene, Scene::Nothing)
    }

    /// Whether there is a screen to return to.
    pub fn can_leave(&self) -> bool {
        !self.behind.is_empty()
    }

    /// Whether the page of this name is in view.
    pub fn shows(&self, name: &str) -> bool {
        matches!(&self.scene, Scene::Page(page) if page.name() == name)
    }

    /// The round in view.
    pub fn play(&self) -> Option<&Play> {
        match &self.scene {
            Scene::Play(play) => Some(play),
            _ => None,
        }
    }

    /// The round in view or, if there is none, the nearest behind the screen.
    pub fn nearest_play(&self) -> Option<&Play> {
        let mut scenes = self.behind.iter().chain([&self.scene]).rev();
        scenes.find_map(|scene| if let Scene::Play(play) = scene { Some(&**play) } else { None })
    }

    /// The round in view, and the settings that it follows.
    pub fn play_mut(&mut self) -> Option<(&mut Play, &Settings)> {
        match &mut self.scene {
            Scene::Play(play) => Some((play, &self.settings)),
            _ => None,
        }
    }

    pub fn window_title(&self) -> String {
        let name = match self.settings.catalog.games {
            [only] => only.title,
            _ => ARCADE,
        };
        let lang = self.settings.lang();
        WINDOW_TITLE.fill(lang, &[&name.get(lang)])
    }

    pub fn toggle_full_screen(&mut self) {
        let is_on = self.settings.window_wish().full_screen;
        let change = self.settings.set(&FULL_SCREEN, u32::from(!is_on));
        self.effects.commands.push(Command::SaveSetting(change));
        self.changed = true;
    }

    /// Remembers the size that the player has dragged the window to.
    pub fn window_resized(&mut self, width: u32, height: u32) {
        let change = self.settings.set_window_size(width, height);
        self.effects.commands.push(Command::SaveSetting(change));
    }

    /// The shape of the canvas that `draw` needs.
    pub fn frame(&self) -> Frame {
        self.settings.overrides.frame
    }

    pub fn set_frame(&mut self, frame: Frame) {
        self.settings.overrides.frame = frame;
        self.changed = true;
    }

    pub fn set_key_marks(&mut self, marks: KeyMarks) {
        self.settings.overrides.key_marks = marks;
        self.changed = true;
    }

    pub fn notify(&mut self, notice: Notice) {
        self.notices.push(notice);
        self.changed = true;
    }

    pub fn ask_for_line(&mut self, purpose: LineFor, label: Phrase, text: String) {
        self.dialog = Some(Dialog::Line(LineDialog::new(purpose, label, text)));
        self.key_taken = true;
    }

    /// Whether a line of text is being typed.
    pub fn takes_a_line(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Line(_)))
    }

    /// Whether there is a line for pasted text, a title that opens it as a file, or a list of
    /// players to which it adds.
    pub fn takes_paste(&self) -> bool {
        let opens_it =
            self.play().is_some_and(|play| play.is_choosing() && play.file_flag().is_some());
        self.takes_a_line() || (self.dialog.is_none() && (opens_it || self.shows("players")))
    }

    pub fn paste(&mut self, text: &str) {
        if !self.takes_paste() || text.trim().is_empty() {
            return;
        }
        if self.dialog.is_none() && self.shows("players") {
            self.ask_for_line(LineFor::NewPlayer, super::players::NAME, String::new());
        }
        match &mut self.dialog {
            Some(Dialog::Line(line)) => line.insert(text),
            _ => {
                let file = GivenFile::new("pasted.txt", text.into());
                self.effects.commands.push(Command::UseFile(None, file));
            }
        }
        self.changed = true;
    }

    /// Lets a board take a finger's tap as its own. Returns whether it has, so that it is no click.
    pub fn tap(&mut self, x: i32, y: i32) -> bool {
        let frame = self.frame();
        let is_taken = match &mut self.scene {
            Scene::Play(play) if self.dialog.is_none() => play.tap(x, y, frame, &mut self.effects),
            _ => false,
        };
        self.changed |= is_taken;
        is_taken
    }

    fn keymap(&self) -> Keymap {
        self.settings.keymap(match &self.scene {
            Scene::Nothing | Scene::Page(_) => &ARCADE_CONTROLS,
            Scene::Play(play) => play.round().controls(),
            Scene::Viewer(viewer) => viewer.round().controls(),
        })
    }

    /// What the footer offers.
    pub fn hints(&self) -> Vec<Hint> {
        match (&self.dialog, &self.scene) {
            (Some(Dialog::Help(_)), _) => vec![Hint::new(Key::HELP, CLOSE)],
            (Some(Dialog::Line(_)), _) => LineDialog::hints(),
            (Some(Dialog::Quit), _) => quit::hints(),
            (None, Scene::Nothing) => Vec::new(),
            (None, Scene::Page(page)) => page.hints(),
            (None, Scene::Play(play)) => play.hints(),
            (None, Scene::Viewer(viewer)) => viewer.hints(),
        }
    }

    pub fn handle(&mut self, event: Event) {
        self.changed = true;
        if let Event::Click(x, y) = event
            && !self.frame().is_phone()
        {
            let (hints, lang) = (self.hints(), self.settings.lang());
            if let Some(key) = footer::key_at(&hints, &self.keymap(), lang, (x, y)) {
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
            (Event::Down(Key::Esc), None) if self.esc_runs_on > 0 && self.behind.is_empty() => {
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

    fn scene_takes(&self, key: Key) -> bool {
        match &self.scene {
            Scene::Page(page) => page.takes_raw_keys(),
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
        match (&mut self.dialog, event) {
            (Some(Dialog::Help(true)), Event::Down(Key::HELP | Key::Enter)) => {
                self.dialog = None;
                self.pass_on(Event::Down(Key::Enter));
            }
            (Some(Dialog::Quit), Event::Down(Key::Enter)) => {
                self.effects.commands.push(Command::Leave)
            }
            (Some(Dialog::Quit), Event::Click(x, y)) if quit::is_confirmed_at((x, y)) => {
                self.effects.commands.push(Command::Leave);
            }
            (Some(Dialog::Quit), Event::Down(Key::Esc)) => {
                self.dialog = None;
                self.esc_runs_on = ESC_RUNS_ON;
            }
            (Some(Dialog::Line(_)), Event::Down(Key::Enter)) => self.take_line(),
            (Some(Dialog::Line(_)), Event::Char(_)) if std::mem::take(&mut self.key_taken) => {}
            (Some(Dialog::Line(line)), _) if event != Event::Down(Key::Esc) => line.edit(event),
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
                let command = page.handle(event, &mut self.settings);
                let opens = match command {
                    Some(Command::Open(mode)) => !mode.original_screen,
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
            Scene::Viewer(viewer) => (viewer.handle(event), false),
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

    /// Whether the picture may have changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (keys, settings) = (self.keymap(), &self.settings);
        let names = self.play().map(|play| play.names(&settings.player)).unwrap_or_default();
        let screen = &mut Screen::new(canvas, settings.lang(), &settings.prefs, &keys);
        screen.pointer = self.pointer;
        screen.names = &names;
        match (&self.dialog, &self.scene) {
            (_, Scene::Nothing) => {}
            (Some(Dialog::Help(_)), Scene::Play(play)) => {
                help::draw(screen, Some(play.mode()), play.all_hints());
            }
            (Some(Dialog::Help(_)), Scene::Page(page)) => help::draw(screen, None, page.hints()),
            (Some(Dialog::Help(_)), Scene::Viewer(viewer)) => {
                help::draw(screen, None, viewer.all_hints())
            }
            (Some(Dialog::Line(line)), _) => line.draw(screen),
            (Some(Dialog::Quit), _) => quit::draw(screen),
            (None, Scene::Page(page)) => page.draw(screen, settings),
            (None, Scene::Play(play)) => play.draw(screen, settings.catalog),
            (None, Scene::Viewer(viewer)) => viewer.draw(screen),
        }
        if self.dialog.is_some() || matches!(self.scene, Scene::Page(_)) {
            footer::draw(screen, &self.hints());
        }
        self.notices.draw(screen);
    }

    /// The script's `state` line.
    pub fn state(&self) -> Value {
        let mode = match &self.scene {
            Scene::Play(play) => return play.round().state(play.phase()),
            Scene::Viewer(viewer) => return viewer.state(),
            Scene::Page(page) => page.name(),
            Scene::Nothing => "menu",
        };
        let player = self.settings.player();
        json!({
            "game": "menu", "mode": mode, "phase": "title", "tick": 0, "score": 0, "level": 0,
            "player": player,
        })
    }
}

/// What a page asks, to offer buttons and keys of its own.
impl Shell {
    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Whether the screen in view takes this key, where it would otherwise be the host's.
    pub fn wants(&self, key: Key) -> bool {
        self.scene_takes(key)
    }

    /// The round in view, if keys go to its game.
    pub fn running_play(&self) -> Option<&Play> {
        self.play().filter(|play| play.is_running() && self.dialog.is_none())
    }

    /// The refusal on screen.
    pub fn refusal(&self) -> Option<&str> {
        self.notices.refusal()
    }
}
