//! The sets are proved here, and the rating and books are checked against what they promise.

use std::collections::BTreeSet;

use fangkuai_gomoku_engine::solver::{Means, Solver};
use fangkuai_gomoku_engine::{Diagram, Stone};

use super::*;
use crate::judge::{Ruling, judge};
use crate::problem::{Goal, after, is_playable};
use crate::record::read_book;

const NODES: u64 = 2_000_000;

fn shortest(diagram: &Diagram, most: u8) -> Option<u8> {
    Solver::new(diagram, NODES, &|| false).shortest_win(Means::Threats(most)).unwrap()
}

fn prove(Puzzle { problem, .. }: &Puzzle) {
    let (start, line) = (problem.diagram().unwrap(), problem.solution().unwrap());
    Attempt::new(problem, false).unwrap();
    if let Goal::Win(length) = problem.goal {
        assert_eq!(shortest(&start, length), Some(length), "{problem:?}");
        assert_eq!(line.len(), 2 * usize::from(length) - 1, "{problem:?}");
        assert_eq!(after(&start, &line).winner(), Some(start.turn), "{problem:?}");
        if length > 1 {
            let rulings = judge(&after(&start, &line[..1]), problem.goal, &|| false);
            assert!(
                matches!(rulings[..], [Ruling::Reply(_, left)] if left == length - 1),
                "{problem:?}"
            );
        }
        return;
    }
    for point in (0..start.size).flat_map(|y| (0..start.size).map(move |x| (x, y))) {
        let next = after(&start, &[point]);
        if point == line[0] {
            assert_eq!(judge(&next, Goal::Defend, &|| false), [Ruling::Right], "{problem:?}");
        } else if is_playable(&start, point) {
            assert!(shortest(&next, 7).is_some(), "{point:?} holds too in {problem:?}");
        }
    }
}

#[test]
fn every_sixteenth_puzzle_is_proved() {
    Rule::ALL.into_iter().flat_map(set).step_by(16).for_each(|puzzle| prove(&puzzle));
}

#[test]
#[ignore = "takes half a minute"]
fn every_puzzle_is_proved() {
    Rule::ALL.into_iter().flat_map(set).for_each(|puzzle| prove(&puzzle));
}

#[test]
fn the_sets_have_every_length_and_repeat_no_shape() {
    let mut ids = BTreeSet::new();
    for (rule, least) in [(Rule::Freestyle, 300), (Rule::Standard, 50), (Rule::Renju, 300)] {
        let (puzzles, mut shapes) = (set(rule), BTreeSet::new());
        assert!(puzzles.len() >= least, "{rule:?}");
        for goal in (1..=10).map(Goal::Win).chain([Goal::Defend]) {
            assert!(puzzles.iter().any(|puzzle| puzzle.problem.goal == goal), "{rule:?} {goal:?}");
        }
        for Puzzle { problem, id, .. } in puzzles {
            assert!(shapes.insert(problem.id_of_shape().unwrap()) && ids.insert(id), "{problem:?}");
            // A game reaches it: the colours take turns, on allowed points.
            let mut game = Diagram::after(problem.size, rule, &[]);
            for (point, stone) in problem.diagram().unwrap().stones {
                assert!(stone == game.turn && is_playable(&game, point), "{problem:?}");
                game = after(&game, &[point]);
            }
        }
    }
}

#[test]
fn a_turned_and_shifted_position_has_the_same_shape() {
    let shape = |moves| {
        Problem::new(&Diagram::after(15, Rule::Renju, moves), Goal::Defend, &[])
            .id_of_shape()
            .unwrap()
    };
    let one = shape(&[(7, 7), (8, 7), (9, 9)]);
    assert_eq!(one, shape(&[(1, 3), (1, 2), (3, 1)]));
    assert_ne!(one, shape(&[(8, 7), (7, 7), (9, 9)]));
}

/// Plays so many puzzles as someone who solves just those up to a rating.
fn played(skill: u16, count: usize) -> (Progress, Vec<u32>) {
    let (mut progress, mut ids) = (Progress::default(), Vec::new());
    for _ in 0..count {
        let puzzle = progress.pick(Rule::Renju, &[]);
        let is_solved = puzzle.rating().unwrap() <= skill || ids.contains(&puzzle.id);
        progress.add(&puzzle, if is_solved { Mark::Clean } else { Mark::Missed });
        ids.push(puzzle.id);
    }
    (progress, ids)
}

#[test]
fn the_rating_finds_the_players_strength_and_a_missed_puzzle_returns_once() {
    assert_eq!(Progress::default().pick(Rule::Freestyle, &[]).problem.goal, Goal::Win(1));
    for skill in [600, 1000, 1400] {
        let (progress, ids) = played(skill, 40);
        let points = progress.rating(Rule::Renju).points;
        assert!(points.abs_diff(skill) < 150, "{points} for {skill}");
        assert_eq!(progress.rating(Rule::Freestyle), Rating::default());
        let puzzles = set(Rule::Renju);
        for &id in &ids[..20] {
            let rating = puzzles.iter().find(|puzzle| puzzle.id == id).unwrap().rating().unwrap();
            let times = ids.iter().filter(|&&other| other == id).count();
            assert_eq!(times, if rating <= skill { 1 } else { 2 }, "{ids:?}");
        }
    }
}

#[test]
fn only_the_first_sight_of_a_puzzle_is_rated() {
    let (mut progress, puzzles) = (Progress::default(), set(Rule::Renju));
    progress.add(&puzzles[0], Mark::Missed);
    progress.add(&puzzles[1], Mark::Helped);
    let rating = progress.rating(Rule::Renju);
    assert!(rating.points < Rating::default().points);
    for index in [1, 0] {
        progress.add(&puzzles[index], Mark::Clean);
    }
    assert_eq!(progress.rating(Rule::Renju), rating);
}

fn problems(name: &str, bytes: &[u8]) -> Vec<(usize, Stone, usize)> {
    let sizes = |problem: Problem| (problem.stones.len() / 2, problem.turn, problem.line.len() / 2);
    read_book(name, bytes).unwrap().problems.into_iter().map(sizes).collect()
}

#[test]
fn a_books_problems_begin_at_a_set_up_a_comment_or_the_closing_threats() {
    let set_up = "(;AB[gh][hh][ih]AW[aa][ca][ea](;B[jh];W[kh];B[fh])(;B[fh]))(;AB[aa][ca][ea]AW[gh][hh][ih]PL[W])";
    assert_eq!(problems("a.sgf", set_up.as_bytes()), [(6, Stone::Black, 3), (6, Stone::White, 0)]);
    let commented = "(;B[gh];W[aa];B[hh];W[ca];B[ih];W[ea]C[Black to win];B[jh])";
    assert_eq!(problems("a.sgf", commented.as_bytes()), [(6, Stone::Black, 1)]);

    // RenLib: six quiet stones, and then an open three, an open four and the five.
    let codes = [0x77, 0x01, 0x78, 0x03, 0xe1, 0x05, 0x79, 0x07, 0x7a, 0x7b, 0x76];
    let mut library = b"\xffRenLib\xff\x03\x00".to_vec();
    library.resize(20, 0xff);
    library.extend(codes.into_iter().flat_map(|code| [code, 0]));
    assert_eq!(problems("a.lib", &library), [(6, Stone::Black, 5)]);
    assert!(read_book("a.sgf", b"(;B[hh])").is_err());
}

#[test]
fn a_damaged_puzzle_is_refused() {
    let good = set(Rule::Renju).remove(0);
    let five = "aabacadaea".to_owned();
    for problem in [
        Problem { size: 4, ..good.problem.clone() },
        Problem { stones: "hhHH".into(), ..good.problem.clone() },
        Problem { stones: "hz".into(), ..good.problem.clone() },
        Problem { stones: "h五".into(), ..good.problem.clone() },
        Problem { stones: five, ..good.problem.clone() },
        Problem { line: "aaaa".into(), ..good.problem.clone() },
    ] {
        let puzzle = Some(Puzzle { problem, ..good.clone() });
        assert!(PuzzleSetup { puzzle, ..PuzzleSetup::default() }.open(0).is_err());
    }
}
