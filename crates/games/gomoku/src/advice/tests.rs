//! What the review and the hints say is checked on the referee's board, which shares no search with
//! the solver.

use std::collections::BTreeMap;

use fangkuai_gomoku_engine::Rule;
use fangkuai_gomoku_engine::solver::Means;
use fangkuai_kit::Random;

use super::*;
use crate::board::{Board, Outcome, winning_lines};
use crate::problem::is_playable;

/// Far fewer than a review's. That makes the solver give up more often, which tests more.
const NODES: u64 = 1500;

/// The points at which a side would make five.
fn fives(board: &Board, side: Stone) -> Vec<Point> {
    let wins = |&point: &Point| {
        let stone_at = |at| if at == point { Some(side) } else { board.stone(at) };
        let is_near = || board.stones_in_runs(point).any(|stones| stones[side] == 4);
        board.stone(point).is_none()
            && is_near()
            && !winning_lines(board.rule(), point, stone_at).is_empty()
    };
    board.points().filter(wins).collect()
}

fn with(board: &Board, point: Point) -> Option<Board> {
    let mut next = board.clone();
    next.place(point).ok().map(|()| next)
}

/// Plays a line that must be legal and win for the side to move in at most so many moves. Returns
/// whether the loser never had a choice, so that the line alone is a whole proof.
fn check_line(board: &Board, line: &[Point], length: u8) -> bool {
    let (winner, mut board, mut is_forced) = (board.turn(), board.clone(), true);
    for &point in line {
        if board.turn() != winner {
            assert_eq!(fives(&board, winner.other()), [], "the loser could have won");
            let blocks = fives(&board, winner);
            is_forced &= !blocks.is_empty();
            if let [block] = blocks[..] {
                assert!(point == block || with(&board, block).is_none(), "a four was not blocked");
            }
        }
        board.place(point).unwrap();
    }
    assert_eq!(board.outcome(), Some(Outcome::Won(winner)));
    assert!(line.len().div_ceil(2) <= usize::from(length));
    is_forced
}

/// Where the loser had a choice, every reply on the board must lose in time.
fn check_every_reply(board: &Board, first: Point, length: u8) {
    let next = with(board, first).unwrap().diagram();
    for reply in board.points().filter(|&reply| is_playable(&next, reply)) {
        let mut solver = Solver::new(&after(&next, &[reply]), 5_000_000, &|| false);
        let is_won = solver.shortest_win(Means::Threats(length - 1)).unwrap().is_some();
        assert!(is_won && after(&next, &[reply]).winner().is_none(), "{reply:?} holds in {next:?}");
    }
}

fn check(before: &Board, now: &Board, Reason { remark, line }: &Reason, random: &mut Random) {
    let (board, length) = match *remark {
        Remark::MissedWin(length) => (before, length),
        Remark::LeftFour(point) => {
            assert!(fives(before, now.turn()).contains(&point) && line == &[point]);
            (now, 1)
        }
        Remark::LeftThree(point) => {
            let ends = fives(&with(now, line[0]).unwrap(), now.turn());
            let has_row = |&end: &Point| {
                let stone_at = |at| {
                    if [end, line[0]].contains(&at) { Some(now.turn()) } else { now.stone(at) }
                };
                !winning_lines(now.rule(), point, stone_at).is_empty()
            };
            assert_eq!(now.stone(point), Some(now.turn()));
            assert!(
                ends.iter().filter(|end| has_row(end)).count() >= 2,
                "no open three at {point:?}"
            );
            (now, 2)
        }
        Remark::LosesToFours(fours) => {
            assert!(check_line(now, line, fours + 1) && line.len() / 2 == usize::from(fours));
            (now, fours + 1)
        }
        Remark::Loses(length) => (now, length),
    };
    if !check_line(board, line, length) && length <= 5 && random.below(20) == 0 {
        check_every_reply(board, line[0], length);
    }
}

fn check_games(seed: u64, games: usize) {
    let (mut random, mut kinds) = (Random::new(seed), BTreeMap::new());
    for game in 0..games {
        let mut board = Board::new(15, Rule::ALL[game % 3]);
        let levels = [1 + random.below(3) as u8, 1 + random.below(3) as u8];
        while board.outcome().is_none() && board.moves().len() < 60 {
            let earlier = board.clone();
            let point = board.diagram().choose(levels[board.turn()], random.next_u64(), &|| false);
            board.place(point.unwrap()).unwrap();
            if let Some(reason) = explain(&board.diagram(), NODES, &|| false) {
                check(&earlier, &board, &reason, &mut random);
                assert_eq!(Remark::from_action(reason.remark.to_action()), Some(reason.remark));
                let kind = format!("{:?}", reason.remark).split('(').next().unwrap().to_owned();
                *kinds.entry(kind).or_insert(0) += 1;
            }
        }
    }
    println!("{kinds:?}");
    assert_eq!(kinds.len(), 5, "{kinds:?}");
}

#[test]
fn the_reviews_sentences_are_true() {
    check_games(1, 60);
}

#[test]
#[ignore = "takes half a minute"]
fn the_reviews_sentences_are_true_over_two_thousand_games() {
    check_games(2, 2000);
}

#[test]
fn a_hint_says_what_its_move_does() {
    for (moves, expected) in [
        ("e8a1f8c1g8e1h8d8", Purpose::Five),
        ("a1e8c1f8e1g8d8h8", Purpose::BlocksFour),
        ("f8a1g8c1h8e1", Purpose::Wins(2)),
        ("f8a1g8c1h8", Purpose::StopsThree),
        ("h8", Purpose::Quiet),
        // No stone blocks an open four, or two open threes.
        ("a1e8c1f8e1g8a15h8", Purpose::TooLate(1)),
        ("a1g8a15h8o1i9o15i10a8i8", Purpose::TooLate(2)),
    ] {
        let record = crate::record::position::read(moves, Rule::Freestyle).unwrap();
        let (_, purpose) =
            hint(&record.board(Rule::Freestyle).unwrap().diagram(), &|| false).unwrap();
        assert_eq!(purpose, expected, "{moves}");
        assert_eq!(Purpose::from_action(purpose.to_action()), Some(purpose));
    }
}

#[test]
fn a_move_that_makes_no_row_may_still_threaten_a_win_or_stop_one() {
    let purpose_of = |moves: &str| {
        let record = crate::record::position::read(moves, Rule::Freestyle).unwrap();
        let (diagram, point) = before(&record.board(Rule::Freestyle).unwrap().diagram()).unwrap();
        purpose(&diagram, point, &|| false)
    };
    // With a stone on i10, Black has a four-three at i8.
    assert_eq!(purpose_of("f8e8g8a1h8o1i9o15i10"), Purpose::Threatens(3));
    assert_eq!(purpose_of("f8e8g8a1h8o1i9o15i10a15a8c1"), Purpose::TooLate(3));
    assert_eq!(purpose_of("f8e8g8g9h8h9i9i11i10i8"), Purpose::StopsWin(4));
}
