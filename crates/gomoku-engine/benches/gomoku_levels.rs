//! Measures the Gomoku levels: each against the one below, their time, and whether a win repeats.
//!
//! `cargo bench -p fangkuai-gomoku-engine --bench gomoku_levels [-- GAMES]`: level 6 plays that
//! many games, and quicker ones more.

use std::time::{Duration, Instant};

use fangkuai_gomoku_engine::{Cell, Diagram, LEVELS, Point, Position, Rule, Stone};

const SIZE: u8 = 15;
const OTHER_SEEDS: u64 = 20;

/// Gives the next move, or none to resign.
type Player<'a> = &'a dyn Fn(&[Point]) -> Option<Point>;

/// The moves of a game from the empty board, and the side that won it.
fn play(players: [Player; 2]) -> (Vec<Point>, Option<Stone>) {
    let (mut moves, mut position) = (Vec::new(), Position::new(SIZE, Rule::Freestyle));
    while !position.empty().is_empty() {
        let side = Stone::after(moves.len());
        let Some(point) = players[side](&moves) else { return (moves, Some(side.other())) };
        moves.push(point);
        if position.threats(side).fives.contains(Cell::at(point)) {
            return (moves, Some(side));
        }
        position.place(Cell::at(point), side);
    }
    (moves, None)
}

fn level(level: u8, seed: u64) -> impl Fn(&[Point]) -> Option<Point> {
    move |moves| Diagram::after(SIZE, Rule::Freestyle, moves).choose(level, seed, &|| false)
}

/// A beginner: it wins, blocks fours and open threes, and otherwise lengthens its longest row.
fn beginner(seed: u64) -> impl Fn(&[Point]) -> Option<Point> {
    move |moves| {
        let (position, side) =
            (Position::after(SIZE, Rule::Freestyle, moves), Stone::after(moves.len()));
        let (own, other) = (position.threats(side), position.threats(side.other()));
        let urgent = [&own.fives, &other.fives, &own.double_fours, &other.double_fours];
        let row_length = |cell: &Cell| {
            let (x, y) = (cell.x() as i32, cell.y() as i32);
            let own = |x: i32, y: i32| {
                moves
                    .iter()
                    .skip(side as usize)
                    .step_by(2)
                    .any(|&(a, b)| (a.into(), b.into()) == (x, y))
            };
            let beyond = |dx, dy| (1..).take_while(|n| own(x + n * dx, y + n * dy)).count();
            let ways = [(1, 0), (0, 1), (1, 1), (1, -1)];
            let longest = ways.map(|(dx, dy)| beyond(dx, dy) + beyond(-dx, -dy)).into_iter().max();
            let off_centre = cell.distance(Cell::at((SIZE / 2, SIZE / 2))) as u64;
            let noise =
                (seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(cell.index() as u32);
            (longest, 20 + noise % 4 - off_centre)
        };
        let forced = urgent.into_iter().find_map(|cells| cells.first());
        forced.or_else(|| position.empty().iter().max_by_key(row_length)).map(Cell::point)
    }
}

/// The share of the points that `a` takes from `b`, with colours by turns.
fn score<A, B>(games: u64, a: impl Fn(u64) -> A, b: impl Fn(u64) -> B) -> f64
where
    A: Fn(&[Point]) -> Option<Point>,
    B: Fn(&[Point]) -> Option<Point>,
{
    let points = (0..games).map(|seed| {
        let (a, b, side) = (a(seed), b(seed), Stone::after(seed as usize));
        let (_, winner) = play(if side == Stone::Black { [&a, &b] } else { [&b, &a] });
        winner.map_or(0.5, |winner| f64::from(winner == side))
    });
    100.0 * points.sum::<f64>() / games as f64
}

/// For each of some games that black won, on how many other seeds its moves win again.
fn repeated_wins(opponent: u8, lines: usize) -> Vec<usize> {
    let games = (0..4 * lines as u64).map(|seed| {
        let (simple, strong) = (beginner(seed), level(opponent.max(5), seed + 1000));
        let black: Player = if opponent < 3 && seed % 2 == 0 { &simple } else { &strong };
        play([black, &level(opponent, 0)])
    });
    let repeats = |line: &[Point]| {
        let black = |moves: &[Point]| line.get(moves.len()).copied().filter(|p| !moves.contains(p));
        (1..=OTHER_SEEDS)
            .filter(|&seed| play([&black, &level(opponent, seed)]).1 == Some(Stone::Black))
            .count()
    };
    games
        .filter(|game| game.1 == Some(Stone::Black))
        .take(lines)
        .map(|game| repeats(&game.0))
        .collect()
}

fn main() {
    let games = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(40);
    for number in 1..=*LEVELS.end() {
        let slowest = &std::cell::Cell::new(Duration::ZERO);
        let timed = |seed| {
            move |moves: &[Point]| {
                let began = Instant::now();
                let point = level(number, seed)(moves);
                slowest.set(slowest.get().max(began.elapsed()));
                point
            }
        };
        let games = games * [10, 10, 10, 10, 5, 1][usize::from(number) - 1];
        let ladder = score(games, timed, |seed| level(number - 1, seed));
        let beginner = score(games / 4, beginner, |seed| level(number, seed));
        let repeats = repeated_wins(number, games as usize / 10);
        let (most, lines) = (repeats.iter().max().unwrap_or(&0), repeats.len());
        let mean = repeats.iter().sum::<usize>() as f64 / lines.max(1) as f64;
        let ms = slowest.get().as_secs_f64() * 1e3;
        println!(
            "level {number}: {ladder:.0}% of {games} games against the one below; \
             a beginner scores {beginner:.0}%; slowest move {ms:.1} ms; {lines} winning lines win \
             again on {mean:.2} of {OTHER_SEEDS} seeds, at most {most}"
        );
    }
}
