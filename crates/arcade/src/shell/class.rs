//! The screen that shows a teacher every player's progress.

use fangkuai_bgi::Color;
use fangkuai_kit::{Catalog, Event, Key, LINE, PADDING, Pen, Rect, Screen, phrases};

use super::command::Command;
use super::footer::{CHOOSE, CLASS, Hint, LEAVE, UP_DOWN};
use super::list::List;
use super::page::Page;
use super::report::PlayerReport;
use super::settings::Settings;
use super::widgets::{self, BODY, GAP};

const TABLE: Rect = Rect { h: 276, ..BODY };
const DETAILS: Rect = Rect { y: TABLE.bottom() + GAP, h: BODY.h - TABLE.h - GAP, ..BODY };
const HEADER: Rect = Rect::new(TABLE.x + 4, TABLE.y + 6, TABLE.w - 8, 22);
const ROWS: Rect = Rect { y: HEADER.bottom(), h: TABLE.h - 32, ..HEADER };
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
}

pub struct ClassScreen {
    players: Vec<PlayerReport>,
    list: List,
}

impl ClassScreen {
    pub fn new(players: Vec<PlayerReport>) -> ClassScreen {
        ClassScreen { list: List::new(ROWS, 22, players.len()), players }
    }

    fn draw_details(&self, screen: &mut Screen, catalog: Catalog) {
        let mut room = screen.panel(DETAILS);
        let Some(player) = self.players.get(self.list.chosen()) else { return };
        screen.text(room.take_top(LINE + 2), Pen::YELLOW.size(2), &player.name);
        let width = room.w / 2 - 2 * PADDING;
        let mut halves = [room.x, room.right() - width].map(|x| Rect { x, w: width, ..room });
        let in_first = player.cells.len().div_ceil(2);
        for (nth, (column, cell)) in PlayerReport::columns(catalog).zip(&player.cells).enumerate() {
            screen.entry(&mut halves[nth / in_first], column.title, PlayerReport::show(cell));
        }
    }
}

impl Page for ClassScreen {
    fn name(&self) -> &'static str {
        "class"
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
        let lang = screen.lang;
        widgets::heading(screen, CLASS.get(lang));
        screen.plate(TABLE, Color::DarkGray);
        self.list.draw_bar(screen);
        let in_table = || PlayerReport::columns(settings.catalog).map(|column| column.in_table);
        let own = [PLAYER, LAST_PLAYED, MINUTES].into_iter().zip(WIDTHS);
        let columns: Vec<_> = own.chain(in_table().flatten()).collect();
        let (room, pen) = (widgets::row(screen, HEADER, false), Pen::new(Color::LightCyan));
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
        self.draw_details(screen, settings.catalog);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::pair(UP_DOWN, CHOOSE), Hint::new(SAVE_KEY, SAVE), Hint::new(Key::Esc, LEAVE)]
    }
}
