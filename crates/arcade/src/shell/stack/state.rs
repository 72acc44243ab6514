//! The screen in view, those behind it, and the dialogs over it.

use std::any::Any;

use fangkuai_bgi::Canvas;
use fangkuai_kit::{
    ARCADE_CONTROLS, Frame, GivenFile, Key, KeyMarks, Keymap, Phrase, Rect, Repeat, Screen,
    TICKS_PER_SECOND, phrases,
};
use serde_json::{Value, json};

use crate::shell::command::{Command, Effects, LineFor};
use crate::shell::footer::{self, Hint};
use crate::shell::help::{self, CLOSE};
use crate::shell::line::LineDialog;
use crate::shell::notice::{Notice, Notices};
use crate::shell::online::RoomScreen;
use crate::shell::page::Page;
use crate::shell::play::Play;
use crate::shell::settings::Settings;
use crate::shell::settings::general::FULL_SCREEN;
use crate::shell::viewer::Viewer;
use crate::shell::{players, quit, record};

/// Ticks before a held arrow repeats outside play, and between repeats.
pub(super) const REPEAT: (u32, u32) = (20, 4);
/// For so long after Esc has left a game, a further Esc asks before it ends the program.
pub(super) const ESC_RUNS_ON: u32 = 2 * TICKS_PER_SECOND;

phrases! {
    width 400, size 1, lines 1 {
        WINDOW_TITLE = "{} - F1 shows the keys", "{} - 按 F1 查看按键";
        ARCADE = "fangkuai", "方块 fangkuai";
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

pub(super) enum Dialog {
    /// With whether opening it paused a round, which then goes on when it closes.
    Help(bool),
    Line(LineDialog),
    Quit,
}

pub struct Shell {
    pub(super) scene: Scene,
    /// The screens that leaving returns to, the last first.
    pub(super) behind: Vec<Scene>,
    pub settings: Settings,
    pub effects: Effects,
    /// What a menu's `state` line says of a signed-in pupil.
    pub class_state: Value,
    pub(super) dialog: Option<Dialog>,
    pub(super) notices: Notices,
    pub(super) pointer: Option<(i32, i32)>,
    pub(super) repeat: Repeat<Key>,
    /// Where a click has just opened something, and for how many ticks another is dropped there.
    pub(super) opening_click: Option<((i32, i32), u32)>,
    /// For how many more ticks Esc asks before it ends the program.
    pub(super) esc_runs_on: u32,
    /// Whether the last key opened a dialog, so that its character is not typed there.
    pub(super) key_taken: bool,
    /// Where a place among the best ten is shown.
    pub(super) banner: Rect,
    pub(super) changed: bool,
}

impl Shell {
    pub fn new(scene: Scene, settings: Settings) -> Shell {
        let mut shell = Shell {
            scene,
            behind: Vec::new(),
            settings,
            effects: Effects::default(),
            class_state: Value::Null,
            dialog: None,
            notices: Notices::default(),
            pointer: None,
            repeat: Repeat::new(REPEAT.0, REPEAT.1),
            opening_click: None,
            esc_runs_on: 0,
            key_taken: false,
            banner: record::IN_FOOTER,
            changed: true,
        };
        shell.fit();
        shell
    }

    /// Lets the screen in view follow the settings and the frame.
    fn fit(&mut self) {
        match &mut self.scene {
            Scene::Page(page) => page.fit(&self.settings),
            Scene::Play(play) => play.follow(&self.settings),
            Scene::Nothing | Scene::Viewer(_) => {}
        }
    }

    /// Finds the banner a place where it covers nothing of the round's last picture.
    fn place_banner(&mut self) {
        self.banner = record::IN_FOOTER;
        if let Some(play) = self.play().filter(|_| self.frame().is_phone()) {
            let (mut canvas, settings) = (self.frame().canvas(), &self.settings);
            let names = play.names(&settings.player);
            let mut screen =
                Screen::new(&mut canvas, settings.lang(), &settings.prefs, play.keymap());
            screen.names = &names;
            play.round().game().draw(&mut screen);
            screen.reset_viewport();
            self.banner = record::emptiest_area(&canvas);
        }
    }

    pub fn enter(&mut self, scene: Scene) {
        let before = self.replace(scene);
        self.behind.push(before);
    }

    /// Puts a screen in the place of the one in view, and returns that.
    pub fn replace(&mut self, scene: Scene) -> Scene {
        let before = std::mem::replace(&mut self.scene, scene);
        self.fit();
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

    /// The chosen row of the page in view.
    pub fn chosen_row(&self) -> usize {
        match &self.scene {
            Scene::Page(page) => page.choice().1,
            _ => 0,
        }
    }

    /// Puts a newer picture of the page in view in its place. Dialogs and messages stay.
    pub fn renew(&mut self, scene: Scene) {
        self.scene = scene;
        self.fit();
        self.changed = true;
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

    /// The page of this type, in view or behind the screen.
    pub fn page<P: Page>(&self) -> Option<&P> {
        self.behind.iter().chain([&self.scene]).find_map(|scene| match scene {
            Scene::Page(page) => (page.as_ref() as &dyn Any).downcast_ref(),
            _ => None,
        })
    }

    pub fn page_mut<P: Page>(&mut self) -> Option<(&mut P, &Settings, &mut Effects)> {
        let page =
            self.behind.iter_mut().chain([&mut self.scene]).find_map(|scene| match scene {
                Scene::Page(page) => (page.as_mut() as &mut dyn Any).downcast_mut(),
                _ => None,
            })?;
        Some((page, &self.settings, &mut self.effects))
    }

    /// The online room, if it is in view.
    pub fn room(&self) -> Option<&RoomScreen> {
        self.page().filter(|_| self.shows("room"))
    }

    pub fn mark_changed(&mut self) {
        self.changed = true;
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
        self.fit();
        if self.notices.has_place() {
            self.place_banner();
        }
        self.changed = true;
    }

    pub fn set_key_marks(&mut self, marks: KeyMarks) {
        self.settings.overrides.key_marks = marks;
        self.changed = true;
    }

    pub fn notify(&mut self, notice: Notice) {
        if matches!(notice, Notice::Place(_)) {
            self.place_banner();
        }
        self.notices.push(notice);
        self.changed = true;
    }

    pub fn ask_for_line(&mut self, purpose: LineFor, label: Phrase, text: String) {
        self.dialog = Some(Dialog::Line(LineDialog::new(purpose, label, text)));
        self.key_taken = true;
    }

    /// For a line that no key has asked for, so that its first character is not dropped.
    pub fn take_next_character(&mut self) {
        self.key_taken = false;
    }

    /// Whether a line of text is being typed.
    pub fn takes_a_line(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Line(_)))
    }

    /// Whether there is a line for pasted text, a title that opens it as a file, or a list of
    /// players to which it adds.
    pub fn takes_paste(&self) -> bool {
        let opens_it = self
            .play()
            .is_some_and(|play| play.is_choosing() && play.plan.mode().file_flag().is_some());
        self.takes_a_line() || (self.dialog.is_none() && (opens_it || self.shows("players")))
    }

    pub fn paste(&mut self, text: &str) {
        if !self.takes_paste() || text.trim().is_empty() {
            return;
        }
        self.notices.forget_refusal();
        if self.dialog.is_none() && self.shows("players") {
            self.ask_for_line(LineFor::NewPlayer, players::NAME, String::new());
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
            Scene::Page(page) if self.dialog.is_none() => (page.as_mut() as &mut dyn Any)
                .downcast_mut()
                .and_then(RoomScreen::running_play_mut)
                .is_some_and(|play| play.tap(x, y, frame, &mut self.effects)),
            _ => false,
        };
        self.changed |= is_taken;
        is_taken
    }

    pub(super) fn keymap(&self) -> Keymap {
        if let Some(play) = self.room().and_then(RoomScreen::play) {
            return self.settings.keymap(play.round().controls());
        }
        self.settings.keymap(match &self.scene {
            Scene::Nothing | Scene::Page(_) => &ARCADE_CONTROLS,
            Scene::Play(play) => play.round().controls(),
            Scene::Viewer(viewer) => viewer.round().controls(),
        })
    }

    /// What the footer offers, or a phone's pads. On a phone the likely next step comes first.
    pub fn hints(&self) -> Vec<Hint> {
        let mut hints = match (&self.dialog, &self.scene) {
            (Some(Dialog::Help(_)), _) => vec![Hint::new(Key::HELP, CLOSE)],
            (Some(Dialog::Line(_)), _) => LineDialog::hints(),
            (Some(Dialog::Quit), _) => quit::hints(),
            (None, Scene::Nothing) => Vec::new(),
            (None, Scene::Page(page)) => page.hints(),
            (None, Scene::Play(play)) => play.hints(),
            (None, Scene::Viewer(viewer)) => viewer.hints(self.frame()),
        };
        if self.frame().is_phone() && self.dialog.is_none() {
            hints.retain(|hint| hint.keys != [Key::HELP]);
            hints.sort_by_key(|hint| hint.keys != [Key::Enter]);
        }
        hints
    }

    /// Whether the picture may have changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (keys, settings) = (self.keymap(), &self.settings);
        let names = self.play().map(|play| play.names(&settings.player)).unwrap_or_default();
        let prefs = settings.prefs_in_force();
        let screen = &mut Screen::new(canvas, settings.lang(), &prefs, &keys);
        screen.pointer = self.pointer;
        screen.names = &names;
        match (&self.dialog, &self.scene) {
            (_, Scene::Nothing) => {}
            (Some(Dialog::Help(_)), Scene::Play(play)) => {
                help::draw(screen, Some(play.mode()), play.all_hints());
            }
            (Some(Dialog::Help(_)), Scene::Page(page)) => {
                help::draw(
                    screen,
                    self.room().and_then(RoomScreen::play).map(Play::mode),
                    page.hints(),
                );
            }
            (Some(Dialog::Help(_)), Scene::Viewer(viewer)) => {
                help::draw(screen, None, viewer.all_hints())
            }
            (Some(Dialog::Line(line)), _) => line.draw(screen),
            (Some(Dialog::Quit), _) => quit::draw(screen),
            (None, Scene::Page(page)) => page.draw(screen, settings),
            (None, Scene::Play(play)) => play.draw(screen, settings.catalog),
            (None, Scene::Viewer(viewer)) => viewer.draw(screen),
        }
        if self.notices.shows_place() && !self.hints().is_empty() {
            footer::draw_before(screen, &self.hints(), self.banner.x);
        } else if self.dialog.is_some() || matches!(self.scene, Scene::Page(_)) {
            footer::draw(screen, &self.hints());
        }
        self.notices.draw(screen, self.banner);
    }

    /// The script's `state` line.
    pub fn state(&self) -> Value {
        if let Some(room) = self.room() {
            return room.state();
        }
        let mode = match &self.scene {
            Scene::Play(play) => return play.round().state(play.phase()),
            Scene::Viewer(viewer) => return viewer.state(),
            Scene::Page(page) => page.name(),
            Scene::Nothing => "menu",
        };
        let player = self.settings.player();
        let mut state = json!({
            "game": "menu", "mode": mode, "phase": "title", "tick": 0, "score": 0, "level": 0,
            "player": player,
        });
        if !self.class_state.is_null() {
            state["class"] = self.class_state.clone();
        }
        state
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
        let play = self.play().or_else(|| self.room()?.running_play());
        play.filter(|play| play.is_running() && self.dialog.is_none())
    }

    /// The refusal on screen.
    pub fn refusal(&self) -> Option<&str> {
        self.notices.refusal()
    }
}
