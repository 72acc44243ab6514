//! What the game may count on from `choose` and `assess`.

use std::cell::Cell;
use std::collections::HashSet;

use fangkuai_gomoku_engine::{DEFAULT_LEVEL, Diagram, Effort, LEVELS, Point, Rule, Verdict};

/// Stones far from each other and from the middle.
const IDLE: [Point; 5] = [(0, 0), (14, 0), (0, 14), (14, 14), (7, 14)];

fn choose(
    size: u8,
    moves: &[Point],
    level: u8,
    seed: u64,
    stop: &dyn Fn() -> bool,
) -> Option<Point> {
    Diagram::after(size, Rule::Freestyle, moves).choose(level, seed, stop)
}

fn assess(moves: &[Point], effort: Effort) -> Verdict {
    Diagram::after(15, Rule::Freestyle, moves).assess(effort, &|| false)
}

fn by_turns(black: &[Point], white: &[Point]) -> Vec<Point> {
    (0..black.len() + white.len()).map(|ply| [black, white][ply % 2][ply / 2]).collect()
}

/// The moves that a level makes over many seeds.
fn choices(moves: &[Point], level: u8) -> HashSet<Point> {
    (0..20).map(|seed| choose(15, moves, level, seed, &|| false).unwrap()).collect()
}

fn assert_among(found: HashSet<Point>, allowed: &[Point]) {
    assert!(found.iter().all(|point| allowed.contains(point)), "{found:?}");
}

#[test]
fn level_0_picks_every_empty_point_equally_often() {
    let mut counts = [0; 25];
    for seed in 0..2_400 {
        let (x, y) = choose(5, &[(0, 0)], 0, seed, &|| false).unwrap();
        counts[usize::from(5 * y + x)] += 1;
    }
    assert!(counts[0] == 0 && counts[1..].iter().all(|n| (65..135).contains(n)), "{counts:?}");
}

#[test]
fn every_real_level_makes_five_rather_than_block() {
    let moves = by_turns(&[(3, 3), (4, 3), (6, 3), (7, 3)], &[(3, 9), (4, 9), (5, 9), (6, 9)]);
    for level in 1..=*LEVELS.end() {
        assert_among(choices(&moves, level), &[(5, 3)]);
    }
}

#[test]
fn the_default_level_blocks_fours_and_open_threes() {
    let four = by_turns(&[(3, 3), (4, 4), (6, 6), (7, 7)], &IDLE[1..4]);
    assert_among(choices(&four, DEFAULT_LEVEL), &[(5, 5)]);
    let three = by_turns(&[(6, 7), (7, 7), (8, 7)], &IDLE[..2]);
    assert_among(choices(&three, DEFAULT_LEVEL), &[(5, 7), (9, 7)]);
    let split = by_turns(&[(5, 9), (6, 8), (8, 6)], &IDLE[..2]);
    assert_among(choices(&split, DEFAULT_LEVEL), &[(4, 10), (7, 7), (9, 5)]);
}

#[test]
fn the_default_level_makes_double_threats() {
    let two_twos = by_turns(&[(5, 7), (6, 7), (7, 5), (7, 6)], &IDLE[..4]);
    let double_threes = [(7, 7), (4, 8), (8, 4), (5, 8), (8, 5)];
    assert_among(choices(&two_twos, DEFAULT_LEVEL), &double_threes);
    let white = [(3, 7), IDLE[0], IDLE[1], IDLE[2], IDLE[3]];
    let three_and_two = by_turns(&[(4, 7), (5, 7), (6, 7), (7, 9), (7, 10)], &white);
    assert_among(choices(&three_and_two, DEFAULT_LEVEL), &[(7, 7)]);
}

#[test]
fn level_1_overlooks_a_three_only_on_a_busy_board_and_plays_near_the_stones() {
    let three = by_turns(&[(6, 7), (7, 7), (8, 7)], &[(6, 5), (7, 4)]);
    assert_among(choices(&three, 1), &[(5, 7), (9, 7)]);
    let edges = [0, 14].into_iter().flat_map(|y| (0..8).map(move |x| (x, y)));
    let busy: Vec<Point> = edges.chain(three).collect();
    let found = choices(&busy, 1);
    assert!(found.contains(&(5, 7)) || found.contains(&(9, 7)));
    assert!(found.iter().any(|&(_, y)| y != 7));
    let near = |a: Point, b: &Point| a.0.abs_diff(b.0) <= 2 && a.1.abs_diff(b.1) <= 2;
    assert!(found.iter().all(|&point| busy.iter().any(|stone| near(point, stone))));
}

#[test]
fn a_seed_repeats_and_other_seeds_differ() {
    for level in 0..=DEFAULT_LEVEL {
        let found = choices(&[(7, 7)], level);
        assert!(found.len() > 2 && found == choices(&[(7, 7)], level));
    }
}

#[test]
fn the_top_level_stops_when_first_told_to() {
    let asked = Cell::new(0);
    let stop = || asked.replace(asked.get() + 1) == 1;
    assert!(choose(15, &[(7, 7), (6, 5)], *LEVELS.end(), 1, &stop).is_some());
    assert_eq!(asked.get(), 2);
}

#[test]
fn every_level_plays_a_small_board_to_its_last_point() {
    for level in LEVELS {
        let (mut moves, calls) = (Vec::new(), Cell::new(0));
        let stop = || calls.replace(calls.get() + 1) % 2 == 1;
        while let Some((x, y)) = choose(5, &moves, level, 7, &stop) {
            assert!(x < 5 && y < 5 && !moves.contains(&(x, y)));
            moves.push((x, y));
        }
        assert_eq!(moves.len(), 25);
    }
}

#[test]
fn a_verdict_follows_a_forced_win_to_the_end_of_the_game() {
    let moves = by_turns(&[(5, 7), (6, 7), (7, 7), (8, 7), (9, 7)], &IDLE[..4]);
    let verdict = |count: usize| assess(&moves[..count], Effort::Review);
    assert!((6..=9).all(|count| verdict(count).black_chance == 100));
    assert!(verdict(8).best.is_some_and(|best| [(4, 7), (9, 7)].contains(&best)));
    assert_eq!(verdict(9).best, None);
    let white_wins = by_turns(&IDLE[..4], &[(5, 7), (6, 7), (7, 7)]);
    assert_eq!(assess(&white_wins, Effort::Hint).black_chance, 0);
}
