//! The best ten of each mode, and their screen.

use std::cmp::Reverse;

use fangkuai_bgi::Color;
use fangkuai_kit::{
    Catalog, Event, Frame, Key, LINE, Lang, Mode, Pen, Ranking, Rect, Screen, Setup, clock, cycle,
    phrases, text_width, words,
};

use super::command::{Command, ScoreWish, TableName};
use super::footer::{CHOOSE, Hint, LEAVE, LEFT_RIGHT, SCORES, UP_DOWN, WATCH};
use super::list::List;
use super::page::Page;
use super::settings::Settings;
use super::widgets::{self, GAP};
use crate::round::{Outcome, Replay};

/// How many scores a table shows.
pub const BEST: usize = 10;

const HEADER_HEIGHT: i32 = 26;
/// The widths of place, player, score, level, time and date.
const COLUMNS: [i32; 6] = [40, 160, 104, 52, 144, 96];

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
    width 304, size 2, lines 1 {
        EMPTY = "No scores yet", "还没有成绩";
    }
}

struct Layout {
    /// The table's name, between the arrows that lead to the others.
    name: Rect,
    table: Rect,
    rows: Rect,
}

impl Layout {
    fn of(frame: Frame) -> Layout {
        let mut table = widgets::body(frame);
        let name = table.take_top(if frame.is_phone() { 40 } else { 36 });
        table.take_top(GAP);
        let mut rows = table.inset(4);
        if !frame.is_phone() {
            rows.take_top(HEADER_HEIGHT + 4);
        }
        Layout { name, table, rows }
    }
}

/// A finished, ranked round.
pub struct Score {
    pub outcome: Outcome,
    pub player: String,
    pub date: String,
    /// Its name in the store, which ends in an id that rises with time. A classmate's has none.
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
        let mut screen = ScoreScreen { tables, best_of_each, table, list: List::new(0) };
        screen.turn(0);
        screen
    }

    fn scores(&self) -> &[Score] {
        self.tables.get(self.table).map_or(&[], |table| &table.scores)
    }

    fn turn(&mut self, step: i32) {
        self.table = cycle(self.table, step, self.tables.len());
        self.list.refill(self.scores().len());
    }
}

impl Page for ScoreScreen {
    fn name(&self) -> &'static str {
        "scores"
    }

    fn fit(&mut self, settings: &Settings) {
        let frame = settings.overrides.frame;
        self.list.place(frame, Layout::of(frame).rows, 33);
    }

    fn choice(&self) -> (usize, usize) {
        (self.table, self.list.chosen())
    }

    fn handle(&mut self, event: Event, settings: &mut Settings) -> Option<Command> {
        let name = Layout::of(settings.overrides.frame).name;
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
            Event::Click(x, y) if name.contains((x, y)) => {
                self.turn(widgets::step_of_click(name, x))
            }
            _ if clicked || event == Event::Down(Key::Enter) => {
                let replay = self.scores().get(self.list.chosen())?.replay.clone();
                return (!replay.is_empty()).then_some(Command::Watch(replay));
            }
            _ => {}
        }
        None
    }

    fn draw(&self, screen: &mut Screen, settings: &Settings) {
        let lang = screen.lang;
        widgets::heading(screen, if self.best_of_each { BEST_OF_EACH } else { SCORES }.get(lang));
        let Some(table) = self.tables.get(self.table) else { return };
        let layout = Layout::of(screen.frame);
        draw_name(screen, layout.name, &table.title(settings.catalog, lang));
        screen.plate(layout.table, Color::DarkGray);
        self.list.draw_bar(screen);
        if !screen.frame.is_phone() {
            let [player, score, level, time, date] =
                [PLAYER, words::SCORE, words::LEVEL, words::TIME, DATE]
                    .map(|title| title.get(lang));
            let header = Rect { y: layout.rows.y - HEADER_HEIGHT, h: HEADER_HEIGHT, ..layout.rows };
            let (room, pens) =
                (widgets::row(screen, header, false), [Pen::new(Color::LightCyan); 6]);
            draw_cells(screen, room, ["", player, score, level, time, date], pens);
        }
        for (row, area) in self.list.rows() {
            let room = widgets::row(screen, area, row == self.list.chosen());
            draw_score(screen, room, row + 1, &table.scores[row], table.mode.ranking);
        }
        if table.scores.is_empty() {
            screen.text(layout.table, Pen::WHITE.size(2).centred(), EMPTY);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = vec![Hint::pair(LEFT_RIGHT, MODES)];
        if self.scores().first().is_some_and(|score| !score.replay.is_empty()) {
            hints.extend([Hint::pair(UP_DOWN, CHOOSE), Hint::new(Key::Enter, WATCH)]);
        }
        hints.push(Hint::new(Key::Esc, LEAVE));
        hints.push(Hint::new(Key::Tab, if self.best_of_each { BEST_TEN } else { BEST_OF_EACH }));
        hints
    }
}

fn draw_name(screen: &mut Screen, area: Rect, name: &str) {
    screen.target(area);
    let room = screen.panel(area);
    screen.text(room, Pen::WHITE.size(2), "◄");
    screen.text(room, Pen::WHITE.size(2).right(), "►");
    let between = room.centred(room.w - 40, 2 * LINE);
    if text_width(name, 1) <= between.w {
        screen.text(between, Pen::WHITE.size(2).centred(), name);
    } else {
        screen.paragraph(between, Pen::WHITE.centred(), name);
    }
}

fn draw_score(screen: &mut Screen, mut room: Rect, place: usize, score: &Score, ranking: Ranking) {
    let by_time = ranking == Ranking::ShortestTime;
    let Outcome { tick, score: points, level, .. } = score.outcome;
    let day = score.date.split('T').next().unwrap_or_default();
    let (place, points, level) = (place.to_string(), points.to_string(), level.to_string());
    let time = clock(tick, by_time);
    if screen.frame.is_phone() {
        let (result, other) = if by_time { (&time, &points) } else { (&points, &time) };
        screen.text(room.take_left(36), Pen::WHITE.size(2), &place);
        let [mut upper, mut lower] = widgets::two_lines(room);
        let width = (text_width(result, 2) + GAP).min(upper.w / 2);
        screen.text(upper.take_right(width), Pen::YELLOW.size(2).right(), result);
        screen.name(upper, Pen::WHITE, &score.player);
        let light = Pen::new(Color::LightCyan);
        screen.text(lower.take_left(88), light, day);
        let label = if by_time { words::SCORE } else { words::TIME }.get(screen.lang);
        return screen.text(lower, light.right(), format!("{label} {other}"));
    }
    let mut pens = [Pen::WHITE; 6];
    pens[0] = Pen::WHITE.size(2);
    pens[if by_time { 4 } else { 2 }] = Pen::YELLOW.size(2);
    draw_cells(screen, room, [&place, &score.player, &points, &level, &time, day], pens);
}

fn draw_cells(screen: &mut Screen, room: Rect, texts: [&str; 6], pens: [Pen; 6]) {
    widgets::cells(screen, room, 2, (0..6).map(|nth| (COLUMNS[nth], pens[nth], texts[nth])));
}
