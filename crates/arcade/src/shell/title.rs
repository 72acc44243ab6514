//! A mode's title: what to do, who plays, its choices, a picture of the round to come, and its keys.

use fangkuai_bgi::Color;
use fangkuai_kit::{
    ArcadeGame, ChoiceRow, Frame, Key, LINE, Lang, PADDING, Pen, Phrase, Rect, Screen, phrases,
    shorten, text_width, wrap,
};

use super::chooser::OPEN_A_FILE;
use super::footer::{self, Hint};
use super::widgets::{self, GAP};

const PICTURE_HEIGHT: i32 = 222;

pub const OPEN_KEY: Key = Key::Char('o');
pub const EDIT_KEY: Key = Key::Char('e');
pub const RESUME_KEY: Key = Key::F(3);
/// On a title it changes the player, and after a round it gives that round to another.
pub const PLAYER_KEY: Key = Key::Char('p');
pub const GUESTS_KEY: Key = Key::Char('g');

phrases! {
    width 276, size 2, lines 1 {
        START = "Enter to start", "按 Enter 开始";
    }
    width 244, size 1, lines 1 {
        EARLIER_ROUND = "Go on with an unfinished round", "继续之前未完成的一局";
        EARLIER_BOARD = "Open one of your boards", "打开保存的棋盘";
        CHECK_THE_FILE = "Check the file again", "再检查一遍文件";
    }
    width 96, size 1, lines 1 {
        PLAYING_AS = "Player: {}", "玩家：{}";
        PLAYING_WITH = "With: {}", "同玩：{}";
        GUEST = "a guest", "访客";
        PLAYER = "Player", "玩家";
        GUESTS = "Others", "同玩的人";
    }
    width 66, size 1, lines 1 {
        RESUME = "Resume", "继续";
        BOARDS = "Boards", "棋盘";
        FILE = "File", "文件";
        CHECK = "Check", "检查";
    }
}

/// Something that only some titles offer.
#[derive(Clone, Copy)]
pub struct Extra {
    key: Key,
    pub label: Phrase,
    /// For a phone's narrow buttons.
    short: Phrase,
}

impl Extra {
    pub const ROUNDS: Extra = Extra { key: RESUME_KEY, label: EARLIER_ROUND, short: RESUME };
    pub const BOARDS: Extra = Extra { key: RESUME_KEY, label: EARLIER_BOARD, short: BOARDS };
    pub const FILE: Extra = Extra { key: OPEN_KEY, label: OPEN_A_FILE, short: FILE };
    pub const CHECK: Extra = Extra { key: EDIT_KEY, label: CHECK_THE_FILE, short: CHECK };
}

pub struct Title {
    pub frame: Frame,
    pub lang: Lang,
    /// The names of the people who play, by their seats. A guest's is empty.
    pub names: Vec<String>,
    pub choices: Vec<ChoiceRow>,
    pub extras: Vec<Extra>,
}

pub enum Clicked {
    /// A choice, and which way it moves.
    Choice(usize, i32),
    Key(Key),
}

struct Layout {
    panels: Vec<Rect>,
    /// For the blurb and the notes and, on an upright phone, the picture if they leave room.
    words: Rect,
    choices: Vec<Rect>,
    /// The large button, which starts, is among them with Enter.
    buttons: Vec<(Key, Rect)>,
    /// On a computer, for the picture and the keys.
    side: Option<Rect>,
}

/// Cuts a button off the foot of `room`, with a gap above it.
fn take_button(room: &mut Rect, frame: Frame, desk_height: i32) -> Rect {
    let area = room.take_bottom(widgets::height(frame, desk_height));
    room.take_bottom(if frame.is_phone() { 3 } else { GAP });
    area
}

impl Title {
    fn has_guests(&self) -> bool {
        self.names.len() > 1
    }

    /// Everything is stacked from the foot of its panel, and the words get what is left.
    fn layout(&self) -> Layout {
        let (frame, mut body) = (self.frame, widgets::body(self.frame));
        let (panels, mut side) = match frame {
            Frame::Desk => {
                let panel = body.take_left(300);
                body.take_left(GAP);
                (vec![panel], Some(body))
            }
            Frame::Upright => (vec![body], None),
            Frame::Sideways => {
                let left = body.take_left(200);
                body.take_left(4);
                (vec![body, left], None)
            }
        };
        let margin = if frame.is_phone() { 4 } else { PADDING };
        let mut room = panels[0].inset(margin);
        let mut buttons = vec![(Key::Enter, take_button(&mut room, frame, 36))];
        let choice_height = widgets::height(frame, 2 * LINE + 6);
        let choices_height = self.choices.len() as i32 * choice_height;

        // Sideways, the small buttons go under the words if the choices leave them no room.
        let mut second = panels.get(1).map(|panel| panel.inset(margin));
        let lines = 1 + i32::from(self.has_guests()) + i32::from(!self.extras.is_empty());
        let is_crowded = choices_height + lines * (Frame::TARGET + 3) > room.h;
        let shelf = second.as_mut().filter(|_| is_crowded).unwrap_or(&mut room);
        let extras = self.extras.iter().map(|extra| extra.key);
        if !frame.is_phone() {
            buttons.extend(extras.map(|key| (key, take_button(shelf, frame, 24))));
        } else if !self.extras.is_empty() {
            let line = take_button(shelf, frame, 24);
            buttons.extend(extras.zip(widgets::side_by_side(line, self.extras.len(), 3)));
        }
        if self.has_guests() {
            buttons.push((GUESTS_KEY, take_button(shelf, frame, 24)));
        }
        let player = match &mut side {
            Some(side) => {
                let area = side.take_bottom(22);
                side.take_bottom(4);
                area
            }
            None => take_button(shelf, frame, 24),
        };
        buttons.push((PLAYER_KEY, player));

        let mut column = room.take_bottom(choices_height);
        let choices = self.choices.iter().map(|_| column.take_top(choice_height)).collect();
        Layout { words: second.unwrap_or(room), panels, choices, buttons, side }
    }

    /// On a computer a click on nothing starts too. A finger may only have missed its button.
    pub fn clicked(&self, point: (i32, i32)) -> Option<Clicked> {
        let layout = self.layout();
        if let Some(row) = layout.choices.iter().position(|area| area.contains(point)) {
            let step = widgets::step_of_click(layout.choices[row], point.0);
            return Some(Clicked::Choice(row, step));
        }
        match layout.buttons.iter().find(|(_, area)| area.contains(point)) {
            Some(&(key, _)) => Some(Clicked::Key(key)),
            None if self.frame.is_phone() => None,
            None => Some(Clicked::Key(Key::Enter)),
        }
    }

    /// What the small buttons do.
    pub fn hints(&self) -> Vec<Hint> {
        let mut hints = Vec::from_iter(self.extras.iter().map(|e| Hint::new(e.key, e.short)));
        hints.push(Hint::new(PLAYER_KEY, PLAYER));
        if self.has_guests() {
            hints.push(Hint::new(GUESTS_KEY, GUESTS));
        }
        hints
    }

    /// A phrase filled with names, each shortened to its share of the width.
    fn with_names(&self, phrase: Phrase, names: &[String], width: i32) -> String {
        let spare = width - text_width(&phrase.fill(self.lang, &[&""]), 1);
        let share = (spare + 2 * PADDING) / names.len() as i32 - 2 * PADDING;
        let short = |name: &String| {
            shorten(if name.is_empty() { GUEST.get(self.lang) } else { name }, share)
        };
        phrase.fill(self.lang, &[&Vec::from_iter(names.iter().map(short)).join(", ")])
    }

    fn draw_button(&self, screen: &mut Screen, key: Key, area: Rect) {
        let is_phone = self.frame.is_phone();
        if key == Key::Enter {
            let label = if is_phone { footer::START } else { START };
            return widgets::button(screen, area, Pen::YELLOW.size(2), label.get(self.lang));
        }
        let mark = if is_phone { String::new() } else { screen.keys.key_label(key) + "  " };
        let width = area.w - 4 - text_width(&mark, 1);
        let label = match self.extras.iter().find(|extra| extra.key == key) {
            Some(extra) => {
                let fits = text_width(extra.label.get(self.lang), 1) <= width;
                if fits { extra.label } else { extra.short }.get(self.lang).to_owned()
            }
            None if key == GUESTS_KEY => self.with_names(PLAYING_WITH, &self.names[1..], width),
            None => self.with_names(PLAYING_AS, &self.names[..1], width),
        };
        widgets::button(screen, area, Pen::WHITE, &(mark + &label));
    }

    pub fn draw(
        &self,
        screen: &mut Screen,
        game: &dyn ArcadeGame,
        chosen: usize,
        blurb: Phrase,
        notes: &[String],
    ) {
        let layout = self.layout();
        for &panel in &layout.panels {
            screen.panel(panel);
        }
        let words = if self.frame.is_phone() { layout.words.inset(4) } else { layout.words };
        let mut spare = draw_words(screen, words, blurb.get(self.lang), notes);
        if let Some(side) = layout.side {
            draw_side(screen, side, game);
        } else if self.frame == Frame::Upright && spare.h >= PICTURE_HEIGHT {
            spare = Rect { x: layout.words.x, w: layout.words.w, ..spare };
            draw_picture(screen, spare, game);
        }
        for (index, (choice, &area)) in self.choices.iter().zip(&layout.choices).enumerate() {
            screen.target(area);
            let room = widgets::row(screen, area, index == chosen);
            widgets::choice(screen, room, choice.label.get(self.lang), &choice.value);
        }
        for (key, area) in layout.buttons {
            self.draw_button(screen, key, area);
        }
    }
}

fn draw_picture(screen: &mut Screen, area: Rect, game: &dyn ArcadeGame) {
    screen.plate(area, Color::Black);
    game.draw_preview(screen, area.centred(300, 220));
    screen.reset_viewport();
}

fn draw_side(screen: &mut Screen, mut side: Rect, game: &dyn ArcadeGame) {
    let lines = screen.keys.lines();
    if !lines.is_empty() {
        let room = screen.panel(side.take_bottom(side.h - PICTURE_HEIGHT - 4));
        widgets::key_columns(screen, room, &lines);
        side.take_bottom(4);
    }
    draw_picture(screen, side, game);
}

/// The blurb and the setup's notes. The notes go first if there is no room for both. Returns the
/// room that is left.
fn draw_words(screen: &mut Screen, mut room: Rect, blurb: &str, notes: &[String]) -> Rect {
    let width = room.w;
    let height = |text: &str| wrap(text, width, 1).len() as i32 * LINE;
    let notes_height: i32 = notes.iter().map(|note| height(note)).sum();
    if notes.is_empty() || height(blurb) + PADDING + notes_height <= room.h {
        screen.paragraph(Rect { h: room.h.max(0), ..room }, Pen::WHITE, blurb);
        room.take_top(height(blurb) + PADDING);
    }
    for note in notes {
        screen.paragraph(Rect { h: room.h.max(0), ..room }, Pen::new(Color::LightCyan), note);
        room.take_top(height(note));
    }
    room
}

#[test]
fn the_fullest_title_has_room_for_every_button_and_keeps_like_names_apart() {
    for frame in Frame::ALL {
        let choice = |_| ChoiceRow { label: PLAYER, value: String::new() };
        let names = ["Alexandria Smith", "Alexandria Smith", "Alexandria Smyth", ""];
        let title = Title {
            frame,
            lang: Lang::En,
            names: names.map(String::from).into(),
            choices: (0..5).map(choice).collect(),
            extras: vec![Extra::BOARDS, Extra::FILE, Extra::CHECK],
        };
        let layout = title.layout();
        assert!(layout.choices[0].y >= widgets::body(frame).y && layout.words.h >= 0, "{frame:?}");
        assert_eq!(layout.buttons.len(), 6);
        for (key, area) in layout.buttons {
            assert!(!frame.is_phone() || area.w.min(area.h) >= Frame::TARGET);
            for corner in [(area.x, area.y), (area.right() - 1, area.bottom() - 1)] {
                assert!(matches!(title.clicked(corner), Some(Clicked::Key(hit)) if hit == key));
            }
        }
        let with = title.with_names(PLAYING_WITH, &title.names[1..], 252);
        assert_eq!(with, "With: Al..ith, Al..yth, a guest");
    }
}
