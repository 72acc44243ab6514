//! The screen that shows a teacher every player's progress.

use fangkuai_bgi::Color;
use fangkuai_kit::{Catalog, Event, Frame, Key, LINE, PADDING, Pen, Rect, Screen, phrases};

use super::command::Command;
use super::footer::{CHOOSE, CLASS, Hint, LEAVE, UP_DOWN};
use super::list::List;
use super::page::Page;
use super::report::PlayerReport;
use super::settings::Settings;
use super::widgets::{self, GAP};

const HEADER_HEIGHT: i32 = 22;
/// The widths of the name, the last day and the minutes.
const WIDTHS: [i32; 3] = [112, 84, 44];

const SAVE_KEY: Key = Key::Char('s');

phrases! {
    width 160, size 1, lines 1 {
        SAVE = "Save for Excel", "保存为表格";
    }
    width WIDTHS[1], size 1, lines 1 {
        PLAYER = "Player", "玩家";
        LAST_PLAYED = "Last day", "最近一次";
    }
    width WIDTHS[2], size 1, lines 1 {
        MINUTES = "Min.", "分钟";
    }
    width 168, size 1, lines 1 {
        DAY_AND_MINUTES = "{}, {} min.", "{}，{} 分钟";
    }
}

struct Layout {
    table: Rect,
    rows: Rect,
    /// For all that is known of the chosen player. A phone's table has no room for the games' columns.
    details: Rect,
}

impl Layout {
    fn of(frame: Frame, catalog: Catalog) -> Layout {
        let mut table = widgets::body(frame);
        let lines = PlayerReport::columns(catalog).count() as i32 + 1;
        let details = match frame {
            Frame::Desk => table.take_bottom(132),
            Frame::Upright => table.take_bottom((lines * LINE + 2 * PADDING + 2).min(280)),
            Frame::Sideways => table.take_right(232),
        };
        if frame == Frame::Sideways {
            table.w -= GAP;
        } else {
            table.h -= GAP;
        }
        let mut rows = table.inset(4);
        if !frame.is_phone() {
            rows.take_top(HEADER_HEIGHT + 2);
        }
        Layout { table, rows, details }
    }
}

pub struct ClassScreen {
    players: Vec<PlayerReport>,
    list: List,
}

impl ClassScreen {
    pub fn new(players: Vec<PlayerReport>) -> ClassScreen {
        ClassScreen { list: List::new(players.len()), players }
    }

    fn draw_details(&self, screen: &mut Screen, area: Rect, catalog: Catalog) {
        let mut room = screen.panel(area);
        let Some(player) = self.players.get(self.list.chosen()) else { return };
        screen.name(room.take_top(LINE + 2), Pen::YELLOW.size(2), &player.name);
        let count = if screen.frame.is_phone() { 1 } else { 2 };
        let mut parts = Vec::from_iter(widgets::side_by_side(room, count, 4 * PADDING));
        let in_each = player.cells.len().div_ceil(count);
        for (nth, (column, cell)) in PlayerReport::columns(catalog).zip(&player.cells).enumerate() {
            screen.entry(&mut parts[nth / in_each], column.title, PlayerReport::show(cell));
        }
    }

    fn draw_names(&self, screen: &mut Screen) {
        for (row, area) in self.list.rows() {
            let player = &self.players[row];
            let detail = DAY_AND_MINUTES.fill(screen.lang, &[&player.last_day(), &player.minutes]);
            let room = widgets::row(screen, area, row == self.list.chosen());
            widgets::name_and_detail(screen, room, &player.name, &detail);
        }
    }

    fn draw_table(&self, screen: &mut Screen, rows: Rect, catalog: Catalog) {
        let lang = screen.lang;
        let header = Rect { y: rows.y - HEADER_HEIGHT, h: HEADER_HEIGHT, ..rows };
        let in_table = || PlayerReport::columns(catalog).map(|column| column.in_table);
        let own = [PLAYER, LAST_PLAYED, MINUTES].into_iter().zip(WIDTHS);
        let columns: Vec<_> = own.chain(in_table().flatten()).collect();
        let (room, pen) = (widgets::row(screen, header, false), Pen::new(Color::LightCyan));
        widgets::cells(
            screen,
            room,
            2,
            columns.iter().map(|(title, w)| (*w, pen, title.get(lang))),
        );
        for (row, area) in self.list.rows() {
            let player = &self.players[row];
            let own = [player.name.clone(), player.last_day().into(), player.minutes.to_string()];
            let games = in_table().zip(&player.cells).filter(|(column, _)| column.is_some());
            let texts =
                Vec::from_iter(own.into_iter().chain(games.map(|c| PlayerReport::show(c.1))));
            let room = widgets::row(screen, area, row == self.list.chosen());
            let cells = columns.iter().zip(&texts).map(|((_, w), text)| (*w, Pen::WHITE, &**text));
            widgets::cells(screen, room, 2, cells);
        }
    }
}

impl Page for ClassScreen {
    fn name(&self) -> &'static str {
        "class"
    }

    fn fit(&mut self, settings: &Settings) {
        let frame = settings.overrides.frame;
        self.list.place(frame, Layout::of(frame, settings.catalog).rows, 22);
    }

    fn choice(&self) -> (usize, usize) {
        (0, self.list.chosen())
    }

    fn handle(&mut self, event: Event, settings: &mut Settings) -> Option<Command> {
        self.list.handle(event);
        match event {
            Event::Down(Key::Esc) => Some(Command::Leave),
            Event::Down(SAVE_KEY) => {
                let bytes = PlayerReport::to_csv(&self.players, settings.catalog).ok()?;
                Some(Command::Export { extension: "csv", bytes })
            }
            _ => None,
        }
    }

    fn draw(&self, screen: &mut Screen, settings: &Settings) {
        let layout = Layout::of(screen.frame, settings.catalog);
        widgets::heading(screen, CLASS.get(screen.lang));
        screen.plate(layout.table, Color::DarkGray);
        self.list.draw_bar(screen);
        if screen.frame.is_phone() {
            self.draw_names(screen);
        } else {
            self.draw_table(screen, layout.rows, settings.catalog);
        }
        self.draw_details(screen, layout.details, settings.catalog);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::pair(UP_DOWN, CHOOSE), Hint::new(SAVE_KEY, SAVE), Hint::new(Key::Esc, LEAVE)]
    }
}
