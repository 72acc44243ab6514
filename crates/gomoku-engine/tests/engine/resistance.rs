//! The move that is played in a lost position.

use fangkuai_gomoku_engine::score::{is_loss, is_win};
use fangkuai_gomoku_engine::{Diagram, Effort, Engine, Finding, Limits, Position, Rule, Stone};

use crate::support::diagram;

const NODES: u64 = 20_000;

fn think(position: &Position, side: Stone, nodes: u64, resists: bool) -> Finding {
    let limits = Limits { nodes, resists, needs_score: true, ..Limits::until(&|| false) };
    Engine::for_nodes(nodes).think(position, side, limits).unwrap()
}

#[test]
fn a_four_that_only_puts_the_loss_off_is_not_spent() {
    let picture = "/..xxx/////..xxx/////xooo";
    let lost = diagram(Rule::Freestyle, picture, Stone::White);
    let longest = lost.analyse(NODES, &|| false).lines[0].moves[0];
    assert_eq!(longest.1, 11, "the longest line begins with the four");
    let hint = lost.assess(Effort::Hint, &|| false);
    assert_eq!(hint.black_chance, 100);
    for (_, row) in [hint.best.unwrap(), lost.choose(5, 1, &|| false).unwrap()] {
        assert!([1, 6].contains(&row), "a three is blocked");
    }
}

/// The first position of a game between two levels that a search proves lost, and its loser.
fn first_lost_position(seed: u64) -> Option<(Position, Stone)> {
    let (rule, mut moves) = (Rule::ALL[seed as usize % 3], Vec::new());
    while moves.len() < 40 {
        let (position, side) = (Position::after(15, rule, &moves), Stone::after(moves.len()));
        if is_loss(think(&position, side, 1_000, false).score()) {
            return Some((position, side));
        }
        let level = if side == Stone::Black { 5 } else { 4 };
        moves.push(Diagram::after(15, rule, &moves).choose(level, seed, &|| false)?);
    }
    None
}

#[test]
fn the_move_of_a_lost_position_outwits_a_weak_search_more_often_than_the_longest_line() {
    let mut unrefuted = [0, 0];
    for (position, side) in (0..40).filter_map(first_lost_position) {
        for resists in [false, true] {
            let finding = think(&position, side, NODES, resists);
            assert!(is_loss(finding.score()) && finding.nodes <= NODES);
            let mut after = position.clone();
            after.place(finding.best(), side);
            let is_four = !after.threats(side).fives.is_empty();
            if !is_four && !is_win(think(&after, side.other(), 40, false).score()) {
                unrefuted[usize::from(resists)] += 1;
            }
        }
    }
    assert!(unrefuted[1] > unrefuted[0], "{unrefuted:?}");
}
