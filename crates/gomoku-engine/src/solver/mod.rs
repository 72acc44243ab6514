//! A solver that proves forced wins. It uses no network, and what it finds is certain.
//!
//! A win's *length* counts the winner's own moves, with the five and with any blocks that the
//! loser's fours force. In a win by *fours*, every move before the five makes a four. In a win by
//! *threats*, every move makes a four or leaves a win by fours to follow, as an open three does.
//!
//! ```
//! use fangkuai_gomoku_engine::solver::{Means, Solver};
//! use fangkuai_gomoku_engine::{Diagram, Rule};
//!
//! // Black has an open three, and is to move.
//! let moves = [(5, 7), (0, 0), (6, 7), (2, 0), (7, 7), (4, 0)];
//! let diagram = Diagram::after(15, Rule::Renju, &moves);
//! let mut solver = Solver::new(&diagram, 10_000, &|| false);
//! assert_eq!(solver.shortest_win(Means::Fours), Ok(Some(2)));
//! assert_eq!(solver.winning_moves(Means::Threats(2)), Ok(vec![(4, 7), (8, 7)]));
//! ```

mod fours;
mod prover;
mod rows;
mod threats;

pub use self::prover::GaveUp;
use self::prover::{Prover, Win};
pub use self::rows::{Row, RowKind, rows};
use self::threats::Reach;
use crate::cells::Cell;
use crate::diagram::Diagram;
use crate::forbidden::{allowed_cells, is_allowed};
use crate::position::Position;
use crate::rules::{Point, SIZES, Stone};

/// No win by fours is longer, since it would overfill the largest board.
const ANY_LENGTH: u8 = 243;
/// The longest win by threats that [`Solver::find_win`] looks for.
const LONGEST_BY_THREATS: u8 = 20;

/// The kind of win to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    /// By fours, of any length.
    Fours,
    /// By threats, of at most this length.
    Threats(u8),
}

/// A proven win, and how it goes against the hardest defence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The winner needs no more moves than this.
    pub length: u8,
    /// The moves of both sides from the side to move on. It ends with the five, unless the solver
    /// was stopped or ran out of nodes on the way.
    pub line: Vec<Point>,
    /// Whether the line is whole, and each of the winner's moves before the five makes a four.
    pub is_by_fours: bool,
}

/// Answers questions about one position, in which nobody has won yet.
pub struct Solver<'a> {
    prover: Prover<'a>,
    turn: Stone,
    nodes: u64,
}

/// A diagram's stones on a board for searching.
pub fn position_of(diagram: &Diagram) -> Position {
    let size = diagram.size.clamp(*SIZES.start(), *SIZES.end());
    let mut position = Position::new(size, diagram.rule);
    for &(point, stone) in &diagram.stones {
        if let Some(cell) = position.empty_cell(point) {
            position.place(cell, stone);
        }
    }
    position
}

impl<'a> Solver<'a> {
    /// Each question may take so many nodes, and as many again for each move of its line.
    pub fn new(diagram: &Diagram, nodes: u64, stop: &'a dyn Fn() -> bool) -> Solver<'a> {
        Solver { prover: Prover::new(position_of(diagram), stop), turn: diagram.turn, nodes }
    }

    /// The length of the shortest win of the side to move, or `None` if it has no such win.
    pub fn shortest_win(&mut self, means: Means) -> Result<Option<u8>, GaveUp> {
        let (prover, side) = (&mut self.prover, self.turn);
        prover.allow(self.nodes);
        let Means::Threats(most) = means else {
            return Ok(prover.shortest_by_fours(side, ANY_LENGTH)?.map(|win| win.length));
        };
        for moves in 1..=most {
            if prover.attack(side, Reach::whole(moves))?.is_some() {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// Every move that begins such a win, row by row.
    pub fn winning_moves(&mut self, means: Means) -> Result<Vec<Point>, GaveUp> {
        let (prover, side) = (&mut self.prover, self.turn);
        prover.allow(self.nodes);
        let mut winning = Vec::new();
        for cell in allowed_cells(&prover.position, side).iter() {
            let wins = match means {
                Means::Threats(0) => false,
                _ if prover.position.threats(side).fives.contains(cell) => true,
                Means::Fours => prover.four_wins(side, cell, ANY_LENGTH)?,
                Means::Threats(most) => prover
                    .after(cell, side, |prover| prover.defend(side, Reach::whole(most - 1)))?
                    .is_some(),
            };
            if wins {
                winning.push(cell.point());
            }
        }
        Ok(winning)
    }

    /// The shortest win of the side to move that the nodes are enough to find.
    pub fn find_win(&mut self) -> Option<Solution> {
        let side = self.turn;
        let length = self
            .deepen(|prover, reach| Ok(prover.attack(side, reach)?.map(|win: Win| win.length)))?;
        self.solution(side, length)
    }

    /// The same for the other side, whose last move must be a threat. The line begins with the
    /// hardest defence.
    pub fn find_loss(&mut self) -> Option<Solution> {
        let attacker = self.turn.other();
        let length = self.deepen(|prover, reach| prover.defend(attacker, reach))?;
        self.solution(attacker, length)
    }

    /// Runs a search with ever more reach, and returns the least length that it gave.
    fn deepen(
        &mut self,
        search: impl Fn(&mut Prover, Reach) -> Result<Option<u8>, GaveUp>,
    ) -> Option<u8> {
        let prover = &mut self.prover;
        // Short wins come first, since one that is found this way is the shortest.
        prover.allow(self.nodes / 3);
        for moves in 1..=LONGEST_BY_THREATS {
            match search(prover, Reach::whole(moves)) {
                Ok(None) => {}
                Ok(length) => return length,
                Err(GaveUp) => break,
            }
        }
        // A long win is mostly fours, so it is found sooner by allowing few other threats.
        prover.allow(self.nodes / 2);
        let mut reach = Reach { moves: ANY_LENGTH, threats: 0 };
        let mut length = loop {
            match search(prover, reach).ok()? {
                Some(length) => break length,
                None if reach.threats == LONGEST_BY_THREATS / 2 => return None,
                None => reach.threats += 1,
            }
            reach.moves = LONGEST_BY_THREATS.min(8 + 2 * reach.threats);
        };
        prover.allow(self.nodes / 6);
        for threats in [reach.threats, LONGEST_BY_THREATS] {
            while let Ok(Some(shorter)) = search(prover, Reach { moves: length - 1, threats }) {
                length = shorter;
            }
        }
        Some(length)
    }

    /// Plays a proven win out, and takes its moves back again.
    fn solution(&mut self, attacker: Stone, length: u8) -> Option<Solution> {
        let mut played: Vec<(Cell, Stone)> = Vec::new();
        let (mut side, mut left, mut are_all_fours) = (self.turn, length, true);
        while left > 0 {
            let cell = if side == attacker {
                let Some(win) = self.next_attack(attacker, left) else { break };
                left = win.length - 1;
                win.first
            } else {
                are_all_fours &= !self.prover.position.threats(attacker).fives.is_empty();
                let Some(cell) = self.hardest_defence(attacker, left) else { break };
                cell
            };
            self.prover.position.place(cell, side);
            played.push((cell, side));
            side = side.other();
        }
        for &(cell, side) in &played {
            self.prover.position.remove(cell, side);
        }
        let is_by_fours = are_all_fours && left == 0;
        let own_moves = played.iter().filter(|&&(_, side)| side == attacker).count() as u8;
        let line: Vec<Point> = played.iter().map(|(cell, _)| cell.point()).collect();
        let length = if is_by_fours { own_moves } else { length };
        (!line.is_empty()).then_some(Solution { length, line, is_by_fours })
    }

    fn next_attack(&mut self, side: Stone, most: u8) -> Option<Win> {
        self.prover.allow(self.nodes);
        let mut win = self.prover.attack(side, Reach::whole(most)).ok()??;
        self.prover.allow(self.nodes / 8);
        while let Ok(Some(shorter)) = self.prover.attack(side, Reach::whole(win.length - 1)) {
            win = shorter;
        }
        Some(win)
    }

    /// The reply after which the attacker needs most moves. A plain block goes before a four that
    /// holds out no longer.
    fn hardest_defence(&mut self, attacker: Stone, most: u8) -> Option<Cell> {
        let (prover, defender) = (&mut self.prover, attacker.other());
        let position = &prover.position;
        let fives = &position.threats(attacker).fives;
        if let Some(five) = fives.first() {
            let block = fives.iter().find(|&cell| is_allowed(position, cell, defender));
            let allowed = allowed_cells(position, defender);
            return block.or(allowed.iter().min_by_key(|cell| cell.distance(five)));
        }
        prover.allow(self.nodes);
        let (_, mut replies) = prover.defences(attacker, most).ok()??;
        replies.sort_by_key(|&cell| prover.position.threats(defender).fours.contains(cell));
        for moves in (1..most).rev() {
            for &cell in &replies {
                let reach = Reach::whole(moves);
                let win = prover.after(cell, defender, |prover| prover.attack(attacker, reach));
                if !matches!(win, Ok(Some(_))) {
                    return Some(cell);
                }
            }
        }
        allowed_cells(&prover.position, defender).first()
    }
}
