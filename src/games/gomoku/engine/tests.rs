//! The engine's tactics against rules that are written out the slow way.

use super::cells::CellSet;
use super::score::{WIN, is_win};
use super::threats::{candidates, win_by_fours};
use super::*;
use crate::kit::Random;

const RULES: [Rule; 2] = [Rule::Freestyle, Rule::ExactlyFive];

/// Whether a stone on this cell would win, by counting along its lines.
fn makes_five(stones: &CellSet, cell: Cell, rule: Rule) -> bool {
    let holds = |x: i32, y: i32| {
        (0..22).contains(&x)
            && (0..22).contains(&y)
            && stones.contains(Cell::at((x as u8, y as u8)))
    };
    let (x, y) = (cell.x() as i32, cell.y() as i32);
    let beyond = |dx: i32, dy: i32| (1..).take_while(|n| holds(x + n * dx, y + n * dy)).count();
    [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| {
        let length = 1 + beyond(dx, dy) + beyond(-dx, -dy);
        length == 5 || length > 5 && rule == Rule::Freestyle
    })
}

/// Random stones in a patch of the board, none of them in a five.
pub fn scattered(size: u8, rule: Rule, stones: usize, random: &mut Random) -> Position {
    let mut position = Position::new(size, rule);
    let width = usize::from(size.min(8));
    let corner = [0, 1].map(|_| random.below(usize::from(size) - width + 1));
    for side in (0..stones).map(|ply| ply % 2) {
        let [x, y] = corner.map(|start| (start + random.below(width)) as u8);
        let cell = Cell::at((x, y));
        if position.empty().contains(cell) && !position.threats(side).fives.contains(cell) {
            position.place(cell, side);
        }
    }
    position
}

/// Positions in which neither side can make five at once.
fn quiet_positions(size: u8, rule: Rule, stones: usize) -> impl Iterator<Item = Position> {
    let mut random = Random::new(size.into());
    std::iter::repeat_with(move || scattered(size, rule, stones, &mut random))
        .filter(|position| (0..2).all(|side| position.threats(side).fives.is_empty()))
}

/// Puts a stone on a random cell, or takes the one there away.
pub fn toggle_at_random(position: &mut Position, random: &mut Random) {
    let [x, y] = [0, 1].map(|_| random.below(position.size().into()) as u8);
    let cell = Cell::at((x, y));
    match (0..2).find(|&side| position.stones(side).contains(cell)) {
        Some(side) => position.remove(cell, side),
        None => position.place(cell, random.below(2)),
    }
}

#[test]
fn after_random_moves_and_undos_the_position_equals_a_fresh_one() {
    let mut random = Random::new(1);
    for (size, rule) in [5, 9, 15, 22].into_iter().flat_map(|size| RULES.map(|rule| (size, rule))) {
        let mut position = Position::new(size, rule);
        for _ in 0..20 {
            (0..40).for_each(|_| toggle_at_random(&mut position, &mut random));
            let mut fresh = Position::new(size, rule);
            for side in 0..2 {
                position.stones(side).iter().for_each(|cell| fresh.place(cell, side));
            }
            assert!(position == fresh);
        }
    }
}

#[test]
fn fives_and_fours_are_those_that_counting_finds() {
    let mut random = Random::new(2);
    let mut seen = [0; 3];
    for (size, rule) in
        [5, 8, 22].repeat(8).into_iter().flat_map(|size| RULES.map(|rule| (size, rule)))
    {
        let position = scattered(size, rule, 60, &mut random);
        let (own, threats) = (position.stones(0), position.threats(0));
        for cell in position.empty().iter() {
            assert_eq!(threats.fives.contains(cell), makes_five(own, cell, rule));
            let mut more = own.clone();
            more.insert(cell);
            let fives = (position.empty().iter())
                .filter(|&next| {
                    next != cell && next.in_line_with(cell) && makes_five(&more, next, rule)
                })
                .count();
            if threats.fives.is_empty() {
                assert_eq!(threats.fours.contains(cell), fives > 0);
                assert_eq!(threats.double_fours.contains(cell), fives > 1);
                seen[fives.min(2)] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

/// Whether the engine, to move as black, makes five within `plies` against every defence.
fn beats_every_defence(
    engine: &mut Engine,
    position: &mut Position,
    rule: Rule,
    plies: i32,
) -> bool {
    let limits = Limits { nodes: 2_000, ..Limits::until(&|| false) };
    let Some(Finding { best, .. }) = engine.think(position, 0, limits) else { return false };
    if makes_five(position.stones(0), best, rule) {
        return true;
    }
    position.place(best, 0);
    let holds = plies > 1
        && !position.empty().is_empty()
        && position.empty().clone().iter().all(|defence| {
            let survives = !makes_five(position.stones(1), defence, rule);
            position.place(defence, 1);
            let wins = survives && beats_every_defence(engine, position, rule, plies - 2);
            position.remove(defence, 1);
            wins
        });
    position.remove(best, 0);
    holds
}

#[test]
fn claimed_wins_hold_against_every_defence() {
    for rule in RULES {
        let mut engine = Engine::for_nodes(10_000);
        let (mut by_fours, mut by_threes) = (0, 0);
        for mut position in quiet_positions(7, rule, 22).take(60) {
            let limits = Limits { nodes: 40, ..Limits::until(&|| false) };
            let score = engine.think(&position, 0, limits).unwrap().score;
            if is_win(score) && (5..=9).contains(&(WIN - score)) {
                let fours = win_by_fours(&mut position, 0).is_some();
                *if fours { &mut by_fours } else { &mut by_threes } += 1;
                assert!(beats_every_defence(&mut engine, &mut position, rule, 21));
            }
        }
        assert!(by_fours > 0 && by_threes > 0, "{by_fours} and {by_threes} wins were checked");
    }
}

/// Whether white, to move, wins with at most this many fours, trying every order of them.
fn fours_can_win(position: &mut Position, fours: u32) -> bool {
    let wins_with = |position: &mut Position, cell: Cell| {
        position.place(cell, 1);
        let block = position.threats(1).fives.first().unwrap();
        let forcing = position.threats(0).fives.is_empty();
        position.place(block, 0);
        let wins = forcing && fours_can_win(position, fours - 1);
        position.remove(block, 0);
        position.remove(cell, 1);
        wins
    };
    let own = position.threats(1).clone();
    !own.fives.is_empty() || fours > 0 && own.fours.iter().any(|cell| wins_with(position, cell))
}

#[test]
fn a_move_that_is_no_candidate_loses_to_fours() {
    let mut left_out = 0;
    for rule in RULES {
        for mut position in quiet_positions(9, rule, 28).take(150) {
            for cell in candidates(&mut position, 0).differences(position.empty()).iter() {
                position.place(cell, 0);
                assert!((1..12).any(|fours| fours_can_win(&mut position, fours)));
                position.remove(cell, 0);
                left_out += 1;
            }
        }
    }
    assert!(left_out > 1_000);
}

#[test]
fn a_stopped_search_still_gives_an_empty_cell() {
    for position in quiet_positions(15, Rule::Freestyle, 14).take(5) {
        let finding = Engine::new(0).think(&position, 0, Limits::until(&|| true)).unwrap();
        assert!(position.empty().contains(finding.best) && finding.nodes < 100);
    }
}
