//! The best ten of each mode, and their screen.

use std::cmp::Reverse;
use std::path::PathBuf;

use super::chrome::{self, CHOOSE, Hint, LEAVE};
use super::{Command, Event};
use crate::bgi::Color;
use crate::games;
use crate::kit::{
    Key, LINE, Mode, Pen, Phrase, Ranking, Rect, Screen, clock, cycle, phrases, words,
};
use crate::round::{Outcome, Replay};

/// How many scores a mode shows.
pub const BEST: usize = 10;

const MODE: Rect = Rect::new(12, 56, 616, 36);
const TABLE: Rect = Rect::new(12, 100, 616, 354);
const ROW: i32 = 31;
/// The widths of place, player, score, level, time and date.
const COLUMNS: [i32; 6] = [44, 144, 144, 64, 96, 100];

phrases! {
    width 200, size 3, lines 1 {
        pub SCORES = "Scores", "排行榜";
    }
    width 96, size 1, lines 1 {
        PLAYER = "Player", "玩家";
        DATE = "Date", "日期";
        MODES = "Mode", "模式";
        WATCH = "Watch", "观看回放";
    }
    width TABLE.w, size 2, lines 1 {
        EMPTY = "No scores yet", "还没有成绩";
    }
}

pub const HINTS: [Hint; 4] = [("←→", MODES), ("↑↓", CHOOSE), ("Enter", WATCH), ("Esc", LEAVE)];

/// A finished, ranked round.
pub struct Score {
    pub outcome: Outcome,
    pub player: String,
    pub date: String,
    /// Its file's name says when it was played.
    pub replay: PathBuf,
}

impl Score {
    pub fn of(replay: &Replay, file: PathBuf) -> Score {
        let (player, date) = (replay.end.player.clone(), replay.end.date.clone());
        Score { outcome: replay.end.outcome(), player, date, replay: file }
    }

    /// Better scores sort first, and the earlier of two equal ones.
    pub fn rank(&self, ranking: Ranking) -> impl Ord + use<> {
        let ticks = if ranking == Ranking::ShortestTime { self.outcome.tick } else { 0 };
        (ticks, Reverse(self.outcome.score), self.replay.clone())
    }
}

pub struct ScoreScreen {
    tables: Vec<(&'static Mode, Vec<Score>)>,
    table: usize,
    row: usize,
}

fn row_area(index: usize) -> Rect {
    Rect::new(TABLE.x + 8, TABLE.y + 32 + index as i32 * ROW, TABLE.w - 16, ROW)
}

impl ScoreScreen {
    /// Opens on the first mode that has a score.
    pub fn new(tables: Vec<(&'static Mode, Vec<Score>)>) -> ScoreScreen {
        let table = tables.iter().position(|(_, scores)| !scores.is_empty()).unwrap_or(0);
        ScoreScreen { tables, table, row: 0 }
    }

    fn scores(&self) -> &[Score] {
        &self.tables[self.table].1
    }

    fn turn(&mut self, step: i32) {
        (self.table, self.row) = (cycle(self.table, step, self.tables.len()), 0);
    }

    pub fn handle(&mut self, event: Event) -> Option<Command> {
        let count = self.scores().len();
        match event {
            Event::Down(Key::Up) => self.row = cycle(self.row, -1, count),
            Event::Down(Key::Down) => self.row = cycle(self.row, 1, count),
            Event::Down(Key::Left) => self.turn(-1),
            Event::Down(Key::Right) => self.turn(1),
            Event::Down(Key::Esc) => return Some(Command::Leave),
            Event::Click(x, y) if MODE.contains((x, y)) => {
                self.turn(if x < MODE.x + MODE.w / 2 { -1 } else { 1 });
            }
            Event::Click(x, y) | Event::Pointer(x, y) => {
                self.row = (0..count).find(|&row| row_area(row).contains((x, y)))?;
            }
            _ => {}
        }
        let opens = matches!(event, Event::Down(Key::Enter))
            || matches!(event, Event::Click(x, y) if TABLE.contains((x, y)));
        self.scores()
            .get(self.row)
            .filter(|_| opens)
            .map(|score| Command::Watch(score.replay.clone()))
    }

    pub fn draw(&self, screen: &mut Screen) {
        let mode = self.tables[self.table].0;
        chrome::heading(screen, SCORES);
        let room = screen.panel(MODE);
        screen.text(room, Pen::WHITE.size(2), "◄");
        screen.text(room, Pen::WHITE.size(2).centred(), games::full_title(mode, screen.lang));
        screen.text(room, Pen::WHITE.size(2).right(), "►");

        screen.plate(TABLE, Color::DarkGray);
        let header = chrome::row(screen, Rect { y: TABLE.y + 8, h: LINE, ..row_area(0) }, false);
        let titles = [PLAYER, words::SCORE, words::LEVEL, words::TIME, DATE];
        let [player, score, level, time, date] = titles.map(|title: Phrase| title.get(screen.lang));
        draw_cells(
            screen,
            header,
            ["", player, score, level, time, date],
            [Pen::new(Color::LightCyan); 6],
        );
        for (index, score) in self.scores().iter().enumerate() {
            let room = chrome::row(screen, row_area(index), index == self.row);
            draw_score(screen, room, index + 1, score, mode.ranking);
        }
        if self.scores().is_empty() {
            screen.text(TABLE, Pen::WHITE.size(2).centred(), EMPTY);
        }
        chrome::footer(screen, &HINTS);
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

/// The place and the player stand to the left of their columns, the figures to the right.
fn draw_cells(screen: &mut Screen, mut room: Rect, cells: [&str; 6], pens: [Pen; 6]) {
    for (index, (cell, pen)) in cells.into_iter().zip(pens).enumerate() {
        screen.text(
            room.take_left(COLUMNS[index]),
            if index < 2 { pen } else { pen.right() },
            cell,
        );
    }
}
