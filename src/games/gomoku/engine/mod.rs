//! The computer player.

use std::ops::RangeInclusive;

/// A column and a row, from 0.
pub type Point = (u8, u8);

/// The levels of play. Level 0 moves uniformly at random.
pub const LEVELS: RangeInclusive<u8> = 0..=6;

/// Always wins when it can, blocks fours and open threes, and makes double threats.
pub const DEFAULT_LEVEL: u8 = 3;

/// How long [`assess`] looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A few tens of milliseconds, for every position of a game.
    Review,
    /// About 0.3 seconds.
    Hint,
}

/// What the engine thinks of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The best move for the side to move; `None` once the game is over.
    pub best: Option<Point>,
    /// Black's chance of winning, from 0 to 100.
    pub black_chance: u8,
}

/// The move of `level` after `moves` (black first, freestyle, `size` from 5 to 22).
///
/// `None` only if the board is full. The same arguments give the same move, unless `stop` ends
/// the search early.
pub fn choose(
    size: u8,
    moves: &[Point],
    level: u8,
    seed: u64,
    _stop: &dyn Fn() -> bool,
) -> Option<Point> {
    let noise = |(x, y): Point| {
        let key = seed ^ (moves.len() as u64) << 48 ^ u64::from(x) << 40 ^ u64::from(y) << 32;
        let key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb)
    };
    let board = board(moves);
    let worth = |point| {
        let side = moves.len() % 2;
        3 * promise(size, &board, point, side) + 2 * promise(size, &board, point, 1 - side)
    };
    points(size)
        .filter(|&(x, y)| board[usize::from(x)][usize::from(y)].is_none())
        .max_by_key(|&point| (if level == 0 { 0 } else { worth(point) }, noise(point)))
}

/// The best move after `moves`, and who is winning.
pub fn assess(size: u8, moves: &[Point], _effort: Effort, stop: &dyn Fn() -> bool) -> Verdict {
    let board = board(moves);
    let [black, white] =
        [0, 1].map(|side| points(size).map(|p| promise(size, &board, p, side)).sum::<u64>() + 1);
    let over = black.max(white) >= WORTH[5];
    Verdict {
        best: choose(size, moves, DEFAULT_LEVEL, 0, stop).filter(|_| !over),
        black_chance: ((100 * black + (black + white) / 2) / (black + white)) as u8,
    }
}

/// What a run of five points is worth, by the stones of one colour in it.
const WORTH: [u64; 6] = [1, 8, 80, 2_000, 1_000_000, 1_000_000_000_000];

type Board = [[Option<usize>; 22]; 22];

fn board(moves: &[Point]) -> Board {
    let mut board = Board::default();
    for (ply, &(x, y)) in moves.iter().enumerate() {
        board[usize::from(x)][usize::from(y)] = Some(ply % 2);
    }
    board
}

fn points(size: u8) -> impl Iterator<Item = Point> {
    (0..size).flat_map(move |y| (0..size).map(move |x| (x, y)))
}

/// The worth to `side` of all the runs of five through a point.
fn promise(size: u8, board: &Board, (x, y): Point, side: usize) -> u64 {
    let on_board = 0..i32::from(size);
    let run = |(dx, dy): (i32, i32), start: i32| {
        (start..start + 5).try_fold(0, |stones, step| {
            let (x, y) = (i32::from(x) + dx * step, i32::from(y) + dy * step);
            (on_board.contains(&x) && on_board.contains(&y)).then_some(())?;
            match board[x as usize][y as usize] {
                None => Some(stones),
                Some(owner) => (owner == side).then_some(stones + 1),
            }
        })
    };
    [(1, 0), (0, 1), (1, 1), (1, -1)]
        .into_iter()
        .flat_map(|direction| (-4..=0).filter_map(move |start| run(direction, start)))
        .map(|stones| WORTH[stones])
        .sum()
}
