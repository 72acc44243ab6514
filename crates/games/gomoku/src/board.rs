//! The stones on the board, and when they make a win or a draw.

use fangkuai_gomoku_engine::{Diagram, Foul, Point, Rule, Stone};
use serde_json::{Value, json};

pub(crate) const CLASSIC_SIZE: u8 = 15;
pub(crate) const FIVE: usize = 5;

const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Stone),
    Draw,
}

/// Why a stone cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    OffBoard,
    Taken,
    AlreadyWon,
    Forbidden(Foul),
}

/// A position and the moves that led to it. A *run* is five neighbouring points in a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: u8,
    rule: Rule,
    cells: Vec<Option<Stone>>,
    moves: Vec<Point>,
    /// The black and the white stones in each run, by its first point and its direction.
    runs: Vec<[u8; 2]>,
    /// For each side, how many runs hold 0 to 5 of its stones and none of the other's.
    open_runs: [[u16; FIVE + 1]; 2],
    /// The numbers of the moves that made a winning row.
    fives: Vec<usize>,
}

impl Board {
    /// An empty board, from 5×5 to 22×22.
    pub fn new(size: u8, rule: Rule) -> Board {
        let points = usize::from(size).pow(2);
        let side = u16::from(size);
        // A run can start at this many places along a row.
        let starts = side + 1 - FIVE as u16;
        let all_runs = 2 * side * starts + 2 * starts * starts;
        Board {
            size,
            rule,
            cells: vec![None; points],
            moves: Vec::with_capacity(points),
            runs: vec![[0; 2]; points * DIRECTIONS.len()],
            open_runs: [[all_runs, 0, 0, 0, 0, 0]; 2],
            fives: Vec::new(),
        }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn diagram(&self) -> Diagram {
        Diagram::after(self.size, self.rule, &self.moves)
    }

    pub(crate) fn moves(&self) -> &[Point] {
        &self.moves
    }

    pub fn turn(&self) -> Stone {
        Stone::after(self.moves.len())
    }

    /// Every point, row by row.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size).flat_map(move |y| (0..size).map(move |x| (x, y)))
    }

    pub(crate) fn contains(&self, (x, y): Point) -> bool {
        x < self.size && y < self.size
    }

    pub fn stone(&self, point: Point) -> Option<Stone> {
        if self.contains(point) { self.cells[self.index(point)] } else { None }
    }

    /// Plays for the side to move. A drawn game can be played on, as tournaments do.
    pub fn place(&mut self, point: Point) -> Result<(), Refusal> {
        if self.winner().is_some() {
            return Err(Refusal::AlreadyWon);
        }
        let is_free = self.contains(point) && self.stone(point).is_none();
        let may_foul = is_free && self.rule == Rule::Renju && self.turn() == Stone::Black;
        if may_foul && let Some(foul) = self.diagram().foul(point) {
            return Err(Refusal::Forbidden(foul));
        }
        self.put(point)
    }

    /// Plays a record's move. That may be a forbidden one, or follow a row which its tournament
    /// did not count: six or more, or one that is shut at both ends in Caro.
    pub(crate) fn place_recorded(&mut self, point: Point) -> Result<(), Refusal> {
        let wins_everywhere = |&line: &[Point; 2]| length(line) == FIVE && !self.is_shut(line);
        let is_won = self.winning_lines().iter().any(wins_everywhere);
        if is_won { Err(Refusal::AlreadyWon) } else { self.put(point) }
    }

    /// Whether play went on after a winning row, which the engine's rules do not allow.
    pub(crate) fn has_other_rules(&self) -> bool {
        self.fives.first().is_some_and(|&number| number < self.moves.len())
    }

    fn put(&mut self, point: Point) -> Result<(), Refusal> {
        if !self.contains(point) {
            return Err(Refusal::OffBoard);
        } else if self.stone(point).is_some() {
            return Err(Refusal::Taken);
        }
        let index = self.index(point);
        let stone = self.turn();
        let full_runs = self.open_runs[stone as usize][FIVE];
        self.cells[index] = Some(stone);
        self.count(point, stone, 1);
        self.moves.push(point);
        if self.open_runs[stone as usize][FIVE] > full_runs && !self.winning_lines().is_empty() {
            self.fives.push(self.moves.len());
        }
        Ok(())
    }

    /// Takes the last move back, if there is one.
    pub(crate) fn take_back(&mut self) {
        self.fives.pop_if(|number| *number == self.moves.len());
        if let Some(point) = self.moves.pop() {
            let index = self.index(point);
            self.cells[index] = None;
            self.count(point, self.turn(), -1);
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(winner) = self.winner() {
            return Some(Outcome::Won(winner));
        }
        if self.last_foul().is_some() {
            return Some(Outcome::Won(Stone::White));
        }
        if !self.can_make_five(Stone::Black) && !self.can_make_five(Stone::White) {
            return Some(Outcome::Draw);
        }
        let has_no_legal_move =
            self.turn() == Stone::Black && self.forbidden().len() == self.empty();
        has_no_legal_move.then_some(Outcome::Draw)
    }

    /// The points where black may not play, with the reason.
    pub(crate) fn forbidden(&self) -> Vec<(Point, Foul)> {
        if self.rule == Rule::Renju { self.diagram().forbidden() } else { Vec::new() }
    }

    /// Why the last move was forbidden. Only a record can end so, and black has then lost.
    pub(crate) fn last_foul(&self) -> Option<Foul> {
        let (&last, earlier) = self.moves.split_last()?;
        let may_foul = self.rule == Rule::Renju && self.turn() == Stone::White;
        if may_foul { Diagram::after(self.size, self.rule, earlier).foul(last) } else { None }
    }

    /// The two ends of each winning row that the last move made.
    pub(crate) fn winning_lines(&self) -> Vec<[Point; 2]> {
        let lines = |&last| winning_lines(self.rule, last, |point| self.stone(point));
        self.moves.last().map(lines).unwrap_or_default()
    }

    /// The black and the white stones in each run through a point.
    pub(crate) fn stones_in_runs(&self, point: Point) -> impl Iterator<Item = [u8; 2]> {
        runs_through(self.size, point).map(|run| self.runs[run])
    }

    fn empty(&self) -> usize {
        self.cells.len() - self.moves.len()
    }

    fn winner(&self) -> Option<Stone> {
        (self.fives.last() == Some(&self.moves.len())).then(|| self.turn().other())
    }

    /// Whether a stone stands just beyond each end of a row.
    fn is_shut(&self, [a, b]: [Point; 2]) -> bool {
        [(a, b), (b, a)].into_iter().all(|((x, y), (other_x, other_y))| {
            let sign = |end: u8, other: u8| (i32::from(end) - i32::from(other)).signum();
            let outward = (sign(x, other_x), sign(y, other_y));
            offset((x, y), outward).is_some_and(|beyond| self.stone(beyond).is_some())
        })
    }

    /// Whether some run is free of the other side's stones and can be filled in the turns left.
    fn can_make_five(&self, stone: Stone) -> bool {
        let turns = (self.empty() + usize::from(stone == self.turn())) / 2;
        let in_reach = &self.open_runs[stone as usize][FIVE.saturating_sub(turns)..FIVE];
        in_reach.iter().any(|&runs| runs > 0)
    }

    /// Adds a stone to the runs through a point (`change` is 1), or takes it out (-1).
    fn count(&mut self, point: Point, stone: Stone, change: i8) {
        let (own, other) = (stone as usize, stone.other() as usize);
        for run in runs_through(self.size, point) {
            let before = self.runs[run];
            self.runs[run][own] = before[own].wrapping_add_signed(change);
            let after = self.runs[run];
            for (side, rival) in [(own, other), (other, own)] {
                self.open_runs[side][usize::from(before[side])] -= u16::from(before[rival] == 0);
                self.open_runs[side][usize::from(after[side])] += u16::from(after[rival] == 0);
            }
        }
    }

    fn index(&self, (x, y): Point) -> usize {
        usize::from(y) * usize::from(self.size) + usize::from(x)
    }
}

/// The point that lies this far from another, unless it is left of or above every board.
fn offset((x, y): Point, (dx, dy): (i32, i32)) -> Option<Point> {
    Some((u8::try_from(i32::from(x) + dx).ok()?, u8::try_from(i32::from(y) + dy).ok()?))
}

/// The two ends of each winning row through the stone on a point.
pub(crate) fn winning_lines(
    rule: Rule,
    through: Point,
    stone_at: impl Fn(Point) -> Option<Stone>,
) -> Vec<[Point; 2]> {
    let Some(stone) = stone_at(through) else { return Vec::new() };
    let reach = |(dx, dy): (i32, i32)| {
        let onward = (0..).map_while(|steps| offset(through, (dx * steps, dy * steps)));
        onward.take_while(|&point| stone_at(point) == Some(stone)).last().unwrap_or(through)
    };
    let lines = DIRECTIONS.into_iter().map(|(dx, dy)| [reach((-dx, -dy)), reach((dx, dy))]);
    lines.filter(|&line| rule.wins(stone, length(line))).collect()
}

/// What a script's `state` says of a position.
pub(crate) fn position_state(diagram: &Diagram, outcome: Option<Outcome>, cursor: Point) -> Value {
    let winner = outcome.map(|outcome| match outcome {
        Outcome::Won(stone) => stone.name(),
        Outcome::Draw => "draw",
    });
    let turn = diagram.turn.name();
    let mut state =
        json!({ "board": rows(diagram), "turn": turn, "winner": winner, "cursor": cursor });
    if diagram.rule == Rule::Renju {
        state["forbidden"] =
            diagram.forbidden().into_iter().map(|(point, _)| json!(point)).collect();
    }
    state
}

/// A position's rows as text: `.`, `X` for black and `O` for white.
fn rows(diagram: &Diagram) -> Vec<String> {
    let mut rows = vec![vec!['.'; diagram.size.into()]; diagram.size.into()];
    for &((x, y), stone) in &diagram.stones {
        rows[usize::from(y)][usize::from(x)] = match stone {
            Stone::Black => 'X',
            Stone::White => 'O',
        };
    }
    rows.into_iter().map(String::from_iter).collect()
}

/// The number of points in a line, counting both ends.
fn length([(x1, y1), (x2, y2)]: [Point; 2]) -> usize {
    usize::from(x1.abs_diff(x2).max(y1.abs_diff(y2))) + 1
}

/// The indices in `Board::runs` of the runs through a point.
fn runs_through(size: u8, (x, y): Point) -> impl Iterator<Item = usize> {
    let size = i32::from(size);
    let (x, y) = (i32::from(x), i32::from(y));
    let span = FIVE as i32 - 1;
    // The steps that can be taken from `at` before the edge, going by `step`.
    let room = move |at: i32, step: i32| match step {
        0 => span,
        1 => size - 1 - at,
        _ => at,
    };
    DIRECTIONS.into_iter().enumerate().flat_map(move |(direction, (dx, dy))| {
        let behind = room(x, -dx).min(room(y, -dy)).min(span);
        let ahead = room(x, dx).min(room(y, dy)).min(span);
        (span - ahead..behind + 1).map(move |back| {
            ((y - dy * back) * size + x - dx * back) as usize * DIRECTIONS.len() + direction
        })
    })
}

#[cfg(test)]
mod tests {
    use fangkuai_kit::Random;

    use super::*;
    use crate::notation::point_from_numbers;

    /// The outcome by looking at every run of the board.
    fn brute_force(board: &Board) -> Option<Outcome> {
        let (rows, size) = (rows(&board.diagram()), i32::from(board.size()));
        let at = |x: i32, y: i32| rows.get(y as usize)?.as_bytes().get(x as usize).copied();
        let empty = rows.concat().matches('.').count();
        let turns = Stone::BOTH
            .map(|stone| (0..empty).filter(|n| (n % 2 == 0) == (board.turn() == stone)).count());
        let mut outcome = Some(Outcome::Draw);
        for (x, y) in (0..size * size).map(|index| (index % size, index / size)) {
            for (dx, dy) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
                let run = [0, 1, 2, 3, 4].map(|step| at(x + dx * step, y + dy * step));
                let count = |mark: u8| run.iter().filter(|&&cell| cell == Some(mark)).count();
                for (stone, mark) in [(Stone::Black, b'X'), (Stone::White, b'O')] {
                    if count(mark) == 5 {
                        return Some(Outcome::Won(stone));
                    } else if count(mark) + count(b'.') == 5 && count(b'.') <= turns[stone as usize]
                    {
                        outcome = None;
                    }
                }
            }
        }
        outcome
    }

    fn played(size: u8, moves: &[Point]) -> Board {
        let mut board = Board::new(size, Rule::Freestyle);
        for &point in moves {
            board.place(point).unwrap();
        }
        board
    }

    #[test]
    fn wins_and_draws_agree_with_brute_force_through_random_moves_and_undos() {
        let mut random = Random::new(4);
        let mut outcomes = Vec::new();
        for size in [5, 6, 7, 8].repeat(8).into_iter().chain([15, 22]) {
            let mut board = Board::new(size, Rule::Freestyle);
            while board.outcome().is_none() {
                let empty: Vec<_> = board.points().filter(|&p| board.stone(p).is_none()).collect();
                match random.below(8) {
                    0 => board.take_back(),
                    _ => board.place(*random.pick(&empty).unwrap()).unwrap(),
                }
                assert_eq!(board.outcome(), brute_force(&board), "{:#?}", rows(&board.diagram()));
                assert_eq!(board.winning_lines().is_empty(), board.winner().is_none());
            }
            assert_eq!(board, played(size, board.moves()));
            outcomes.extend(board.outcome());
        }
        for outcome in [Outcome::Draw, Outcome::Won(Stone::Black), Outcome::Won(Stone::White)] {
            assert!(outcomes.contains(&outcome), "no game ended in {outcome:?}");
        }
    }

    #[test]
    fn six_in_a_row_win_and_the_line_covers_them_all() {
        let black = [0, 1, 2, 4, 5, 3].map(|x| (x, 14));
        let moves: Vec<_> = (0..).zip(black).flat_map(|(n, point)| [point, (2 * n, 0)]).collect();
        let board = played(15, &moves[..11]);
        assert_eq!(board.outcome(), Some(Outcome::Won(Stone::Black)));
        assert_eq!(board.winning_lines(), [[(0, 14), (5, 14)]]);
    }

    #[test]
    fn what_six_in_a_row_do_depends_on_the_rule_and_the_colour() {
        let row = [0, 1, 2, 4, 5].map(|x| (x, 14));
        for (rule, stone, placed, winner) in [
            (Rule::Standard, Stone::Black, Ok(()), None),
            (Rule::Standard, Stone::White, Ok(()), None),
            (Rule::Renju, Stone::Black, Err(Refusal::Forbidden(Foul::Overline)), None),
            (Rule::Renju, Stone::White, Ok(()), Some(Stone::White)),
        ] {
            let mut board = Board::new(15, rule);
            let idle = (0..).map(|n| (2 * n, 0));
            let opening = (stone == Stone::White).then_some((9, 9));
            let moves = row.into_iter().zip(idle).flat_map(<[Point; 2]>::from);
            for point in opening.into_iter().chain(moves) {
                board.place(point).unwrap();
            }
            assert_eq!(board.place((3, 14)), placed, "{rule:?} {stone:?}");
            assert_eq!(board.outcome(), winner.map(Outcome::Won), "{rule:?} {stone:?}");
            if placed.is_err() {
                board.place_recorded((3, 14)).unwrap();
                assert_eq!(board.outcome(), Some(Outcome::Won(Stone::White)));
            }
        }
    }

    #[test]
    fn a_refused_stone_changes_nothing() {
        let mut board = played(15, &[(7, 7)]);
        assert_eq!(board.place((7, 7)), Err(Refusal::Taken));
        assert_eq!(board.place((15, 0)), Err(Refusal::OffBoard));
        assert_eq!(board.place(point_from_numbers(257, 1)), Err(Refusal::OffBoard));
        assert_eq!(board.place(point_from_numbers(1, i64::MIN)), Err(Refusal::OffBoard));
        assert_eq!(board, played(15, &[(7, 7)]));
    }
}
