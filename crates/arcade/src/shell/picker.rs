//! A screen that lists things, such as players or rounds, each with what can be done to it.

use fangkuai_bgi::Color;
use fangkuai_kit::{ArcadeGame, Event, Frame, Key, LINE, PADDING, Pen, Phrase, Rect, Screen};

use super::command::Command;
use super::footer::{CHOOSE, Hint, LEAVE, UP_DOWN};
use super::list::List;
use super::page::Page;
use super::settings::Settings;
use super::widgets::{self, BODY, GAP};

const LIST_WIDTH: i32 = 300;
const PICTURE_HEIGHT: i32 = 224;
const BUTTON_HEIGHT: i32 = 28;

/// Something that can be done, and its key.
#[derive(Clone)]
pub struct Offer {
    pub key: Key,
    pub label: Phrase,
    pub command: Command,
}

impl Offer {
    pub fn new(key: Key, label: Phrase, command: Command) -> Offer {
        Offer { key, label, command }
    }
}

#[derive(Default)]
pub struct Row {
    pub label: String,
    /// A few words at the row's right.
    pub detail: String,
    /// What is said beside the list while the row is chosen, in place of the screen's note.
    pub note: Option<String>,
    /// A round whose picture is shown beside the list.
    pub picture: Option<Box<dyn ArcadeGame>>,
    /// A click on the row does the first, if that is on Enter.
    pub offers: Vec<Offer>,
}

pub struct Picker {
    name: &'static str,
    heading: String,
    note: String,
    rows: Vec<Row>,
    /// What can be done whichever row is chosen.
    offers: Vec<Offer>,
    list: List,
}

struct Layout {
    list: Rect,
    /// For the note, the picture and, on a computer, the buttons. A phone's pads offer those.
    side: Rect,
}

impl Layout {
    fn of(frame: Frame, has_pictures: bool) -> Layout {
        let mut body = widgets::body(frame);
        let side = match frame {
            Frame::Desk => body.take_right(BODY.w - LIST_WIDTH - GAP),
            Frame::Upright if has_pictures => body.take_bottom(PICTURE_HEIGHT),
            Frame::Upright => body.take_bottom(6 * LINE + 2 * PADDING),
            Frame::Sideways => body.take_right(176),
        };
        if frame == Frame::Upright {
            body.h -= GAP;
        } else {
            body.w -= GAP;
        }
        Layout { list: body, side }
    }

    /// The places of so many buttons, which stand at the foot of the side.
    fn buttons(&self, count: usize) -> impl Iterator<Item = Rect> + use<> {
        let mut room = self.side.inset(PADDING);
        room.take_top(room.h - count as i32 * (BUTTON_HEIGHT + 4) + 4);
        (0..count).map(move |_| Rect { h: BUTTON_HEIGHT, ..room.take_top(BUTTON_HEIGHT + 4) })
    }
}

impl Picker {
    /// `name` is the `mode` of the `state` line.
    pub fn new(name: &'static str, heading: String, note: String, rows: Vec<Row>) -> Picker {
        let list = List::new(rows.len());
        Picker { name, heading, note, rows, offers: Vec::new(), list }
    }

    pub fn offering(mut self, offer: Offer) -> Picker {
        self.offers.push(offer);
        self
    }

    pub fn opening_on(mut self, row: usize) -> Picker {
        self.list.choose(row);
        self
    }

    fn layout(&self, frame: Frame) -> Layout {
        Layout::of(frame, self.rows.iter().any(|row| row.picture.is_some()))
    }

    fn row(&self) -> Option<&Row> {
        self.rows.get(self.list.chosen())
    }

    fn offers(&self) -> Vec<&Offer> {
        self.row().into_iter().flat_map(|row| &row.offers).chain(&self.offers).collect()
    }

    fn command_for(&self, key: Key) -> Option<Command> {
        let offer = self.offers().into_iter().find(|offer| offer.key == key)?;
        Some(offer.command.clone())
    }

    fn draw_side(&self, screen: &mut Screen, layout: &Layout) {
        let picture = self.row().and_then(|row| row.picture.as_ref());
        let picture = picture.filter(|_| screen.frame != Frame::Sideways);
        let ground = if picture.is_some() { Color::Black } else { Color::DarkGray };
        let mut room = screen.plate(layout.side, ground);
        if !screen.frame.is_phone() {
            let offers = self.offers();
            for (offer, area) in offers.iter().zip(layout.buttons(offers.len())) {
                widgets::button(screen, area, Pen::WHITE, offer.label.get(screen.lang));
                room.h -= BUTTON_HEIGHT + 4;
            }
        }
        if let Some(game) = picture {
            let area = Rect { h: PICTURE_HEIGHT, ..layout.side };
            game.draw_preview(screen, area.centred(300, 220));
            screen.reset_viewport();
            room.take_top(PICTURE_HEIGHT.min(room.h));
        }
        let note = self.row().and_then(|row| row.note.as_ref()).unwrap_or(&self.note);
        screen.paragraph(room, Pen::WHITE, note);
    }
}

impl Page for Picker {
    fn name(&self) -> &'static str {
        self.name
    }

    fn fit(&mut self, settings: &Settings) {
        let frame = settings.overrides.frame;
        self.list.place(frame, self.layout(frame).list.inset(4), 25);
    }

    fn choice(&self) -> (usize, usize) {
        (0, self.list.chosen())
    }

    fn handle(&mut self, event: Event, settings: &mut Settings) -> Option<Command> {
        let frame = settings.overrides.frame;
        let layout = self.layout(frame);
        match event {
            Event::Down(Key::Esc) => Some(Command::Leave),
            Event::Down(key) if self.command_for(key).is_some() => self.command_for(key),
            Event::Click(x, y) if !frame.is_phone() && layout.side.contains((x, y)) => {
                let offers = self.offers();
                let index = layout.buttons(offers.len()).position(|area| area.contains((x, y)))?;
                Some(offers[index].command.clone())
            }
            // The choice does not follow the mouse, which crosses other rows on its way to a button.
            Event::Pointer(..) => None,
            _ => {
                let before = self.list.chosen();
                self.list.handle(event)?;
                // Where there is more to do or to read, a first click only chooses the row.
                let row = self.row()?;
                let is_plain = row.offers.len() == 1 && row.note.is_none();
                if is_plain || before == self.list.chosen() {
                    self.command_for(Key::Enter)
                } else {
                    None
                }
            }
        }
    }

    fn draw(&self, screen: &mut Screen, _: &Settings) {
        let layout = self.layout(screen.frame);
        widgets::heading(screen, &self.heading);
        screen.panel(layout.list);
        self.list.draw_bar(screen);
        for (index, area) in self.list.rows() {
            let room = widgets::row(screen, area, index == self.list.chosen());
            widgets::name_and_detail(
                screen,
                room,
                &self.rows[index].label,
                &self.rows[index].detail,
            );
        }
        self.draw_side(screen, &layout);
    }

    fn hints(&self) -> Vec<Hint> {
        let offers = self.offers().into_iter().map(|offer| Hint::new(offer.key, offer.label));
        let mut hints: Vec<Hint> = offers.collect();
        hints.insert(hints.len().min(1), Hint::new(Key::Esc, LEAVE));
        hints.push(Hint::pair(UP_DOWN, CHOOSE));
        hints
    }
}
