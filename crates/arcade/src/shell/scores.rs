//! The best ten of each mode, and their screen.

use std::cmp::Reverse;

use fangkuai_bgi::Color;
use fangkuai_kit::{
    Catalog, Event, Key, Lang, Mode, Pen, Ranking, Rect, Screen, Setup, clock, cycle, phrases,
    words,
};

use super::command::{Command, ScoreWish, TableName};
use super::footer::{CHOOSE, Hint, LEAVE, LEFT_RIGHT, SCORES, UP_DOWN, WATCH};
use super::list::List;
use super::page::Page;
use super::settings::Settings;
use super::widgets::{self, BODY, GAP};
use crate::round::{Outcome, Replay};

/// How many scores a table shows.
pub const BEST: usize = 10;

const MODE: Rect = Rect { h: 36, ..BODY };
const TABLE: Rect = Rect { y: MODE.bottom() + GAP, h: BODY.h - MODE.h - GAP, ..BODY };
const HEADER: Rect = Rect::new(TABLE.x + 4, TABLE.y + 8, TABLE.w - 8, 26);
const ROWS: Rect = Rect { y: HEADER.bottom(), h: 33 * BEST as i32, ..HEADER };
/// The widths of place, player, score, level, time and date.
const COLUMNS: [i32; 6] = [44, 140, 128, 56, 116, 96];

phrases! {
    width 96, size 1, lines 1 {
        PLAYER = "Player", "玩家";
        DATE = "Date", "日期";
        MODES = "Mode", "模式";
    }
    width 160, size 1, lines 1 {
        BEST_OF_EACH = "Each player's best", "每人的最好成绩";
        BEST_TEN = "The best ten", "前十名";
    }
    width TABLE.w, size 2, lines 1 {
        EMPTY = "No scores yet", "还没有成绩";
    }
}

/// A finished, ranked round.
pub struct Score {
    pub outcome: Outcome,
    pub player: String,
    pub date: String,
    /// Its name in the store, which ends in an id that rises with time.
    pub replay: String,
}

impl Score {
    pub fn of(replay: &Replay, name: String) -> Score {
        let (player, date) = (replay.end.player.clone(), replay.end.date.clone());
        Score { outcome: replay.end.outcome(), player, date, replay: name }
    }

    /// Better scores sort first, and the earlier of two equal ones.
    pub fn rank(&self, ranking: Ranking) -> impl Ord + use<> {
        let ticks = if ranking == Ranking::ShortestTime { self.outcome.tick } else { 0 };
        (ticks, Reverse(self.outcome.score), self.replay.rsplit('/').next().map(str::to_owned))
    }
}

/// Scores that are ranked against each other, the best first.
pub struct ScoreTable {
    pub mode: &'static Mode,
    pub name: TableName,
    pub scores: Vec<Score>,
}

pub fn table_name(setup: &dyn Setup) -> TableName {
    Some([setup.table(Lang::En)?, setup.table(Lang::Zh)?])
}

impl ScoreTable {
    fn title(&self, catalog: Catalog, lang: Lang) -> String {
        let name = self.name.as_ref().map(|names| format!(", {}", names[lang as usize]));
        catalog.full_title(self.mode, lang) + &name.unwrap_or_default()
    }
}

pub struct ScoreScreen {
    tables: Vec<ScoreTable>,
    best_of_each: bool,
    table: usize,
    list: List,
}

impl ScoreScreen {
    /// Opens on the table that is wished for, or else on the first that has a score.
    pub fn new(mut tables: Vec<ScoreTable>, wish: ScoreWish) -> ScoreScreen {
        let ScoreWish { best_of_each, first } = wish;
        let table = match first.filter(|(mode, _)| mode.ranking != Ranking::Unranked) {
            Some((mode, name)) => {
                let is_of_mode = |table: &ScoreTable| table.mode.id() == mode.id();
                let found = tables.iter().position(|table| is_of_mode(table) && table.name == name);
                found.unwrap_or_else(|| {
                    let place = tables.iter().rposition(is_of_mode).map_or(0, |last| last + 1);
                    tables.insert(place, ScoreTable { mode, name, scores: Vec::new() });
                    place
                })
            }
            None => tables.iter().position(|table| !table.scores.is_empty()).unwrap_or(0),
        };
        let mut screen = ScoreScreen { tables, best_of_each, table, list: List::new(ROWS, 33, 0) };
        screen.turn(0);
        screen
    }

    fn scores(&self) -> &[Score] {
        self.tables.get(self.table).map_or(&[], |table| &table.scores)
    }

    fn turn(&mut self, step: i32) {
        self.table = cycle(self.table, step, self.tables.len());
        self.list = List::new(ROWS, 33, self.scores().len());
    }
}

impl Page for ScoreScreen {
    fn name(&self) -> &'static str {
        "scores"
    }

    fn handle(&mut self, event: Event, _: &mut Settings) -> Option<Command> {
        let clicked = self.list.handle(event).is_some();
        match event {
            Event::Down(Key::Left) => self.turn(-1),
            Event::Down(Key::Right) => self.turn(1),
            Event::Down(Key::Esc) => return Some(Command::Leave),
            Event::Down(Key::Tab) => {
                let first =
                    self.tables.get(self.table).map(|table| (table.mode, table.name.clone()));
                return Some(Command::ShowScores(ScoreWish {
                    best_of_each: !self.best_of_each,
                    first,
                }));
            }
            Event::Click(x, y) if MODE.contains((x, y)) => {
                self.turn(widgets::step_of_click(MODE, x))
            }
            _ if clicked || event == Event::Down(Key::Enter) => {
                return Some(Command::Watch(self.scores().get(self.list.chosen())?.replay.clone()));
            }
            _ => {}
        }
        None
    }

    fn draw(&self, screen: &mut Screen, settings: &Settings) {
        let lang = screen.lang;
        widgets::heading(screen, if self.best_of_each { BEST_OF_EACH } else { SCORES }.get(lang));
        let Some(table) = self.tables.get(self.table) else { return };
        let room = screen.panel(MODE);
        screen.text(room, Pen::WHITE.size(2), "◄");
        screen.text(
            room.centred(room.w - 40, room.h),
            Pen::WHITE.size(2).centred(),
            table.title(settings.catalog, lang),
        );
        screen.text(room, Pen::WHITE.size(2).right(), "►");

        screen.plate(TABLE, Color::DarkGray);
        self.list.draw_bar(screen);
        let [player, score, level, time, date] =
            [PLAYER, words::SCORE, words::LEVEL, words::TIME, DATE].map(|title| title.get(lang));
        let (room, pens) = (widgets::row(screen, HEADER, false), [Pen::new(Color::LightCyan); 6]);
        draw_cells(screen, room, ["", player, score, level, time, date], pens);
        for (row, area) in self.list.rows() {
            let room = widgets::row(screen, area, row == self.list.chosen());
            draw_score(screen, room, row + 1, &table.scores[row], table.mode.ranking);
        }
        if table.scores.is_empty() {
            screen.text(TABLE, Pen::WHITE.size(2).centred(), EMPTY);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::pair(LEFT_RIGHT, MODES),
            Hint::pair(UP_DOWN, CHOOSE),
            Hint::new(Key::Enter, WATCH),
            Hint::new(Key::Esc, LEAVE),
            Hint::new(Key::Tab, if self.best_of_each { BEST_TEN } else { BEST_OF_EACH }),
        ]
    }
}

fn draw_score(screen: &mut Screen, room: Rect, place: usize, score: &Score, ranking: Ranking) {
    let by_time = ranking == Ranking::ShortestTime;
    let Outcome { tick, score: points, level, .. } = score.outcome;
    let day = score.date.split('T').next().unwrap_or_default();
    let (place, points, level) = (place.to_string(), points.to_string(), level.to_string());
    let mut pens = [Pen::WHITE; 6];
    pens[0] = Pen::WHITE.size(2);
    pens[if by_time { 4 } else { 2 }] = Pen::YELLOW.size(2);
    draw_cells(
        screen,
        room,
        [&place, &score.player, &points, &level, &clock(tick, by_time), day],
        pens,
    );
}

fn draw_cells(screen: &mut Screen, room: Rect, texts: [&str; 6], pens: [Pen; 6]) {
    widgets::cells(screen, room, 2, (0..6).map(|nth| (COLUMNS[nth], pens[nth], texts[nth])));
}
