//! The engine's tactics against rules that are written out the slow way.

use fangkuai_kit::Random;

use super::*;
use crate::forbidden::allowed_cells;
use crate::rules::Stone::{Black, White};
use crate::score::{WIN, is_loss, is_win};
use crate::threats::{candidates, short_win_by_fours, short_win_by_fours_until, win_by_fours};

/// Whether a stone on this cell would win, by counting along its lines.
fn makes_five(stones: &CellSet, cell: Cell, rule: Rule, side: Stone) -> bool {
    let holds = |x: i32, y: i32| {
        (0..22).contains(&x)
            && (0..22).contains(&y)
            && stones.contains(Cell::at((x as u8, y as u8)))
    };
    let (x, y) = (cell.x() as i32, cell.y() as i32);
    let beyond = |dx: i32, dy: i32| (1..).take_while(|n| holds(x + n * dx, y + n * dy)).count();
    [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| {
        let length = 1 + beyond(dx, dy) + beyond(-dx, -dy);
        let may_exceed = rule == Rule::Freestyle || (rule, side) == (Rule::Renju, White);
        length == 5 || length > 5 && may_exceed
    })
}

/// Random stones in a patch of the board, none of them in a five.
pub fn scattered(size: u8, rule: Rule, stones: usize, random: &mut Random) -> Position {
    let mut position = Position::new(size, rule);
    let width = usize::from(size.min(8));
    let corner = [0, 1].map(|_| random.below(usize::from(size) - width + 1));
    for side in (0..stones).map(Stone::after) {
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
    std::iter::repeat_with(move || scattered(size, rule, stones, &mut random)).filter(|position| {
        Stone::BOTH.into_iter().all(|side| position.threats(side).fives.is_empty())
    })
}

/// Puts a stone on a random cell, or takes the one there away.
pub fn toggle_at_random(position: &mut Position, random: &mut Random) {
    let [x, y] = [0, 1].map(|_| random.below(position.size().into()) as u8);
    let cell = Cell::at((x, y));
    match Stone::BOTH.into_iter().find(|&side| position.stones(side).contains(cell)) {
        Some(side) => position.remove(cell, side),
        None => position.place(cell, Stone::after(random.below(2))),
    }
}

#[test]
fn after_random_moves_and_undos_the_position_equals_a_fresh_one() {
    let mut random = Random::new(1);
    for (size, rule) in
        [5, 9, 15, 22].into_iter().flat_map(|size| Rule::ALL.map(|rule| (size, rule)))
    {
        let mut position = Position::new(size, rule);
        for _ in 0..20 {
            for _ in 0..40 {
                toggle_at_random(&mut position, &mut random);
            }
            let mut fresh = Position::new(size, rule);
            for side in Stone::BOTH {
                for cell in position.stones(side).iter() {
                    fresh.place(cell, side);
                }
            }
            assert!(position == fresh);
        }
    }
}

#[test]
fn the_cells_in_line_are_up_to_four_steps_away_in_eight_directions() {
    let board = Position::new(22, Rule::Freestyle);
    for cell in board.empty().iter() {
        let is_in_line = |other: &Cell| {
            let (dx, dy) = (cell.x().abs_diff(other.x()), cell.y().abs_diff(other.y()));
            dx.max(dy) <= 4 && (dx == 0 || dy == 0 || dx == dy)
        };
        assert_eq!(*cell.in_line(), board.empty().iter().filter(is_in_line).collect());
    }
}

#[test]
fn fives_and_fours_are_those_that_counting_finds() {
    let mut random = Random::new(2);
    let mut seen = [0; 3];
    for (size, rule) in
        [5, 8, 22].repeat(8).into_iter().flat_map(|size| Rule::ALL.map(|rule| (size, rule)))
    {
        let position = scattered(size, rule, 60, &mut random);
        let side = Stone::after(random.below(2));
        let (own, threats) = (position.stones(side), position.threats(side));
        for cell in position.empty().iter() {
            assert_eq!(threats.fives.contains(cell), makes_five(own, cell, rule, side));
            let mut more = own.clone();
            more.insert(cell);
            let fives = (position.empty().iter())
                .filter(|&next| {
                    next != cell
                        && cell.in_line().contains(next)
                        && makes_five(&more, next, rule, side)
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

/// Whether the engine, to move, makes five within `plies` against every defence.
fn beats_every_defence(
    engine: &mut Engine,
    position: &mut Position,
    side: Stone,
    plies: i32,
) -> bool {
    let (rule, defender) = (position.rule(), side.other());
    let limits = Limits { nodes: 2_000, ..Limits::until(&|| false) };
    let Some(best) = engine.think(position, side, limits).map(|found| found.best()) else {
        return false;
    };
    assert!(is_allowed(position, best, side));
    if makes_five(position.stones(side), best, rule, side) {
        return true;
    }
    position.place(best, side);
    let holds = plies > 1
        && !position.empty().is_empty()
        && allowed_cells(position, defender).iter().all(|defence| {
            let survives = !makes_five(position.stones(defender), defence, rule, defender);
            position.place(defence, defender);
            let wins = survives && beats_every_defence(engine, position, side, plies - 2);
            position.remove(defence, defender);
            wins
        });
    position.remove(best, side);
    holds
}

/// Every way in which a rule treats a side.
const ROLES: [(Rule, Stone); 4] =
    [(Rule::Freestyle, Black), (Rule::Standard, Black), (Rule::Renju, Black), (Rule::Renju, White)];

#[test]
fn claimed_wins_hold_against_every_defence() {
    for (rule, side) in ROLES {
        let mut engine = Engine::for_nodes(10_000);
        let (mut by_fours, mut by_threes) = (0, 0);
        for mut position in quiet_positions(7, rule, 22).take(120) {
            let limits = Limits { nodes: 40, ..Limits::until(&|| false) };
            let score = engine.think(&position, side, limits).unwrap().score();
            if is_win(score) && (5..=9).contains(&(WIN - score)) {
                let fours = win_by_fours(&mut position, side).is_some();
                *if fours { &mut by_fours } else { &mut by_threes } += 1;
                assert!(beats_every_defence(&mut engine, &mut position, side, 21));
            }
        }
        assert!(by_fours > 0 && by_threes > 0, "{by_fours} and {by_threes} wins were checked");
    }
}

/// Whether `side`, to move, wins with at most this many fours, trying every order of them.
fn fours_can_win(position: &mut Position, side: Stone, fours: u32) -> bool {
    let wins_with = |position: &mut Position, cell: Cell| {
        if !is_allowed(position, cell, side) {
            return false;
        }
        position.place(cell, side);
        let block = position.threats(side).fives.first().unwrap();
        let forcing = position.threats(side.other()).fives.is_empty();
        let can_block = is_allowed(position, block, side.other());
        position.place(block, side.other());
        let wins = forcing && (!can_block || fours_can_win(position, side, fours - 1));
        position.remove(block, side.other());
        position.remove(cell, side);
        wins
    };
    let own = position.threats(side).clone();
    !own.fives.is_empty() || fours > 0 && own.fours.iter().any(|cell| wins_with(position, cell))
}

#[test]
fn every_win_by_fours_is_found_at_its_shortest() {
    const MOST_FOURS: u32 = 5;
    for (rule, side) in ROLES {
        let mut missed_by_the_quick_search = 0;
        for mut position in quiet_positions(9, rule, 28).take(1500) {
            let fewest = (1..=MOST_FOURS).find(|&fours| fours_can_win(&mut position, side, fours));
            let found = short_win_by_fours(&mut position, side).map(|win| win.plies as u32 / 2);
            assert_eq!(found.filter(|&fours| fours <= MOST_FOURS), fewest, "{position:?}");
            if found.is_some() && win_by_fours(&mut position, side).is_none() {
                missed_by_the_quick_search += 1;
                assert!(beats_every_defence(&mut Engine::new(1 << 16), &mut position, side, 41));
            }
        }
        assert!(missed_by_the_quick_search > 0);
    }
}

#[test]
fn the_first_step_already_knows_if_its_move_leaves_a_win_by_fours() {
    for (rule, side) in ROLES {
        let mut hidden_threats = 0;
        for mut position in quiet_positions(9, rule, 28).take(1500) {
            let opponent = side.other();
            let is_hidden = win_by_fours(&mut position, opponent).is_none()
                && short_win_by_fours(&mut position, opponent).is_some();
            if !is_hidden {
                continue;
            }
            hidden_threats += 1;
            let limits = Limits { depth: 1, ..Limits::until(&|| false) };
            let finding = Engine::new(1 << 16).think(&position, side, limits).unwrap();
            position.place(finding.best(), side);
            let is_four = !position.threats(side).fives.is_empty();
            let loses = !is_four && short_win_by_fours(&mut position, opponent).is_some();
            assert!(!loses || is_loss(finding.score()), "{position:?}");
        }
        assert!(hidden_threats > 0);
    }
}

#[test]
fn a_move_that_is_no_candidate_loses_to_fours() {
    for (rule, side) in ROLES {
        let mut left_out = 0;
        for mut position in quiet_positions(9, rule, 28).take(600) {
            let moves = candidates(&mut position, side);
            for cell in allowed_cells(&position, side).iter().filter(|&cell| !moves.contains(cell))
            {
                position.place(cell, side);
                assert!((1..12).any(|fours| fours_can_win(&mut position, side.other(), fours)));
                position.remove(cell, side);
                left_out += 1;
            }
        }
        assert!(left_out > 1_000);
    }
}

#[test]
fn the_search_for_a_win_among_many_useless_fours_can_be_stopped() {
    let mut position = Position::new(22, Rule::Freestyle);
    for (x, y) in [0, 8, 16].into_iter().flat_map(|x| [0, 5, 10, 15, 20].map(|y| (x, y))) {
        position.place(Cell::at((x, y)), White);
        for step in 1..4 {
            position.place(Cell::at((x + step, y)), Black);
        }
    }
    let asked = std::cell::Cell::new(0);
    let stop = || asked.replace(asked.get() + 1) == 2;
    assert!(short_win_by_fours_until(&mut position, Black, &stop).is_none());
    assert_eq!(asked.get(), 3);
}

#[test]
fn a_stopped_search_still_gives_an_empty_cell() {
    for position in quiet_positions(15, Rule::Freestyle, 14).take(5) {
        let finding = Engine::new(0).think(&position, Black, Limits::until(&|| true)).unwrap();
        assert!(position.empty().contains(finding.best()) && finding.nodes < 100);
    }
}
