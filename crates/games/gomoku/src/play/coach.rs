//! What the solver has told a game in play, and the coach's marks and words. None of it is a rule.

use fangkuai_gomoku_engine::solver::{Row, RowKind};
use fangkuai_gomoku_engine::{Diagram, Point};
use fangkuai_kit::{Action, Lang, Phrase, Screen, phrases};

use super::rules::Rules;
use crate::advice::{Purpose, Remark, rows_of};
use crate::grid::Grid;
use crate::marks;
use crate::problem::{Goal, Problem};
use crate::question::Answer;
use crate::sentences;
use crate::setup::GomokuSetup;
use crate::widgets::{BAD, colour_name};

/// A beginner misses many wins in one game, and only the shortest become puzzles.
const MISSED_WINS_A_GAME: usize = 3;

phrases! {
    width 150, size 1, lines 4 {
        OWN_FOUR = "You have a four. Make five!", "你有四了，快连成五子！";
        THEIR_FOUR = "Careful! {} has a four. Block it.", "小心！{}有四，快挡住。";
        OWN_THREE = "You have an open three. Make it an open four!", "你有活三，把它变成活四！";
        THEIR_THREE = "Careful! {} has an open three.", "小心！{}有活三。";
        TRY_AGAIN = "You played {} here. Find a better move.", "上次你下在 {}。找一手更好的。";
        STILL_LOSES = "That loses too. Undo it, and try another.", "这手也会输。悔棋，再试一手。";
        AS_BEFORE = "That is the same move as before.", "这和上次下的一样。";
        HOLDS = "Good: no forced loss is in sight. Play on!", "好，看不到必败的变化。接着下！";
    }
}

#[derive(Clone)]
pub struct Coach {
    /// Whether threats are marked.
    is_on: bool,
    /// The move that this game tries to better, and how many stones the game began with.
    retried: Option<Point>,
    first_stones: usize,
    /// What the hint's move does.
    pub purpose: Option<Purpose>,
    /// What was wrong with the person's last move, and whether the computer has answered it.
    remark: Option<Remark>,
    is_answered: bool,
    /// The wins that the person has missed, each with the number of its move.
    missed: Vec<(usize, Problem)>,
}

impl Coach {
    pub fn new(setup: &GomokuSetup) -> Coach {
        let (is_on, retried, first_stones) = (setup.coach, setup.retry, setup.record.moves.len());
        Coach {
            is_on,
            retried,
            first_stones,
            purpose: None,
            remark: None,
            is_answered: false,
            missed: Vec::new(),
        }
    }

    /// Whether the last move is the person's own, and not one that the game began with.
    pub fn follows_own_move(&self, rules: &Rules) -> bool {
        rules.changes > 0 && !rules.board.moves().is_empty()
    }

    /// Whether the player should hear what is wrong with the last move.
    pub fn explains(&self, rules: &Rules) -> bool {
        self.is_on || (self.retried.is_some() && rules.board.moves().len() == self.first_stones + 1)
    }

    /// Takes an action before the rules do.
    pub fn act(&mut self, rules: &Rules, action: Action) {
        match Answer::from_action(action) {
            Some(Answer::Purpose(purpose)) => self.purpose = Some(purpose),
            Some(Answer::Remark(remark)) => self.remark = Some(remark),
            Some(Answer::Move(_)) => self.is_answered = true,
            Some(Answer::Missed(length)) if rules.computer_to_move() => {
                self.add_missed(rules, length)
            }
            _ => {}
        }
    }

    /// Forgets what was said of the last move, after an undo or the person's next one.
    pub fn forget(&mut self) {
        self.remark = None;
        self.is_answered = false;
        self.purpose = None;
    }

    fn add_missed(&mut self, rules: &Rules, length: u8) {
        let board = &rules.board;
        let Some((_, earlier)) = board.moves().split_last() else { return };
        let problem = Problem::new(
            &Diagram::after(board.size(), board.rule(), earlier),
            Goal::Win(length),
            &[],
        );
        self.missed.push((board.moves().len(), problem));
    }

    /// The shortest of the missed wins. One that stayed on the board for several moves counts once.
    pub fn missed_wins(&self) -> Vec<Problem> {
        let is_first = |number: usize| self.missed.iter().all(|&(other, _)| other + 2 != number);
        let firsts = self.missed.iter().filter(|&&(number, _)| is_first(number));
        let mut problems: Vec<Problem> = firsts.map(|(_, problem)| problem.clone()).collect();
        problems
            .sort_by_key(|problem| if let Goal::Win(length) = problem.goal { length } else { 0 });
        problems.truncate(MISSED_WINS_A_GAME);
        problems
    }

    /// The threats of the side to move, and of the other, if they are to be marked.
    fn threats(&self, rules: &Rules) -> [Vec<Row>; 2] {
        if !self.is_on || !rules.can_hint() {
            return Default::default();
        }
        let diagram = rules.board.diagram();
        [diagram.turn, diagram.turn.other()].map(|side| rows_of(&diagram, side))
    }

    pub fn draw(&self, screen: &mut Screen, grid: &Grid, rules: &Rules) {
        let [own, other] = self.threats(rules);
        marks::draw_rows(screen, grid, &own, marks::OWN);
        marks::draw_rows(screen, grid, &other, marks::DANGER);
        if let Some(point) = self.move_to_better(rules) {
            grid.draw_ring(screen, point, BAD);
        }
    }

    /// The earlier game's move, until the person has played another in its place.
    pub fn move_to_better(&self, rules: &Rules) -> Option<Point> {
        self.retried.filter(|_| rules.board.moves().len() == self.first_stones)
    }

    /// What there is to say on the person's turn.
    pub fn advice(
        &self,
        rules: &Rules,
        lang: Lang,
        name: impl Fn(Point) -> String,
    ) -> Option<String> {
        let (moves, turn) = (rules.board.moves(), rules.board.turn());
        if !rules.person_to_move() {
            return None;
        }
        let missed = self.remark.filter(|remark| matches!(remark, Remark::MissedWin(_)));
        let missed = missed.map(|remark| sentences::remark(remark, turn, true, lang, &name));
        let phrase = match self.retried {
            Some(point) if moves.len() == self.first_stones => {
                return Some(TRY_AGAIN.fill(lang, &[&name(point)]));
            }
            Some(point) if moves.len() == self.first_stones + 2 && self.is_answered => {
                match self.remark {
                    Some(Remark::MissedWin(_)) => return missed,
                    Some(_) => STILL_LOSES,
                    None if moves[self.first_stones] == point => AS_BEFORE,
                    None => HOLDS,
                }
            }
            _ => match self.warning(rules) {
                Some(phrase) => phrase,
                None => return missed,
            },
        };
        Some(phrase.fill(lang, &[&colour_name(turn.other()).get(lang)]))
    }

    /// The most urgent of the threats on the board.
    fn warning(&self, rules: &Rules) -> Option<Phrase> {
        let [own, other] = self.threats(rules).map(|rows| rows.first().map(|row| row.kind));
        match (own, other) {
            (Some(RowKind::Four), _) => Some(OWN_FOUR),
            (_, Some(RowKind::Four)) => Some(THEIR_FOUR),
            (Some(RowKind::OpenThree), _) => Some(OWN_THREE),
            (None, Some(RowKind::OpenThree)) => Some(THEIR_THREE),
            (None, None) => None,
        }
    }
}
