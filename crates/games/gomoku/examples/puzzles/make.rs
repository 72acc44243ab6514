//! Playing games between the engine's levels, and keeping one good position of each as a puzzle.

use std::collections::BTreeSet;

use fangkuai_gomoku::judge::{Ruling, judge};
use fangkuai_gomoku::problem::{Goal, Problem, after, is_playable, passed};
use fangkuai_gomoku_engine::solver::{Means, Solution, Solver, position_of};
use fangkuai_gomoku_engine::{Cell, Diagram, Point, Proof, Rule, Stone};
use fangkuai_kit::Random;
use indicatif::ProgressBar;

const SIZE: u8 = 15;
/// How many defences a set has, and then how many wins of each length.
const WANTED: [usize; 11] = [30, 20, 40, 60, 55, 45, 30, 25, 18, 12, 8];
/// Wins from this length on are too rare to wait for, and so many of a game's are tried.
const LONG: usize = 7;
const TRIES: usize = 4;
/// A side with fewer ways to make a four has no long win ahead.
const MANY_FOURS: usize = 4;
const STONES: std::ops::Range<usize> = 8..60;
/// The solver's nodes for a plain threat, for a first look at a position, and for a proof.
const THREAT: u64 = 600;
const GLANCE: u64 = 8_000;
const PROOF: u64 = 200_000;
const ENGINE_NODES: u64 = 10_000;
/// Every wrong answer to a defence loses within so many moves.
const LONGEST_THREAT: u8 = 7;
const NEVER: &dyn Fn() -> bool = &|| false;

struct Puzzle {
    problem: Problem,
    rating: usize,
}

/// The set as its file holds it: the wins from easy to hard, and then the defences.
pub fn set(rule: Rule, percent: usize, seed: u64) -> String {
    let mut wanted = WANTED.map(|count| (count * percent).div_ceil(100));
    let bar = ProgressBar::new(wanted.iter().sum::<usize>() as u64);
    let (mut random, mut shapes, mut puzzles) = (Random::new(seed), BTreeSet::new(), Vec::new());
    while wanted.iter().any(|&count| count > 0) {
        let wants_short = wanted[..LONG].iter().any(|&count| count > 0);
        // Level 2 leaves short wins on the board. Long ones need the full boards of better players.
        let level = if wants_short { [2, 3, 3, 4][random.below(4)] } else { 4 };
        let game = play(rule, level, &mut random);
        let mut puzzle = long_win(&game, &wanted);
        if wants_short && puzzle.is_none() {
            puzzle = best_of(&game, &wanted);
        }
        let Some(puzzle) = puzzle else { continue };
        if shapes.insert(puzzle.problem.id_of_shape().expect("a game's stones are on the board")) {
            wanted[kind(puzzle.problem.goal)] -= 1;
            puzzles.push(puzzle);
            bar.inc(1);
        }
    }
    puzzles.sort_by_key(|puzzle| (puzzle.problem.goal == Goal::Defend, puzzle.rating));
    let line = |Puzzle { problem, rating }: &Puzzle| {
        format!("{rating} {} {} {}\n", kind(problem.goal), problem.stones, problem.line)
    };
    puzzles.iter().map(line).collect()
}

/// The index into [`WANTED`].
fn kind(goal: Goal) -> usize {
    if let Goal::Win(length) = goal { length.into() } else { 0 }
}

/// The positions of a game. Its first moves are level 1's, so that games differ.
fn play(rule: Rule, level: u8, random: &mut Random) -> Vec<Diagram> {
    let mut game = vec![Diagram::after(SIZE, rule, &[(SIZE / 2, SIZE / 2)])];
    for stones in 1..STONES.end {
        let now = &game[stones - 1];
        let level = if stones < 4 { 1 } else { level };
        let Some(point) = now.choose(level, random.next_u64(), NEVER) else { break };
        let next = after(now, &[point]);
        if next.winner().is_some() {
            break;
        }
        game.push(next);
    }
    game.retain(|diagram| STONES.contains(&diagram.stones.len()));
    game
}

/// A long win that the game would have had, if one side had prepared it and the other had then
/// made an open three in place of a defence.
fn long_win(game: &[Diagram], wanted: &[usize]) -> Option<Puzzle> {
    let is_wanted = |&length: &u8| {
        usize::from(length) >= LONG
            && wanted.get(usize::from(length)).is_some_and(|&count| count > 0)
    };
    let by_fours = |diagram: &Diagram| {
        Solver::new(diagram, GLANCE, NEVER).shortest_win(Means::Fours).ok()?.filter(is_wanted)
    };
    let mut wins = Vec::new();
    for diagram in game.iter().filter(|diagram| fours(diagram, diagram.turn) >= MANY_FOURS) {
        for prepared in with_a_three(diagram, false) {
            if by_fours(&passed(&prepared)).is_some() {
                let mut answered = with_a_three(&prepared, true).into_iter();
                wins.extend(answered.find_map(|next| Some((by_fours(&next)?, next))));
            }
        }
    }
    wins.sort_by_key(|&(length, _)| length);
    wins.iter().rev().take(TRIES).find_map(|(length, diagram)| win(diagram, *length))
}

/// The positions after each move that makes an open three, or each that makes a closed one. There
/// are none if a side has to answer a threat first.
fn with_a_three(diagram: &Diagram, is_open: bool) -> Vec<Diagram> {
    let (mut position, side) = (position_of(diagram), diagram.turn);
    let is_forcing =
        |side| has_a_four(diagram, side) || !position.threats(side).double_fours.is_empty();
    if Stone::BOTH.into_iter().any(is_forcing) {
        return Vec::new();
    }
    let (fours_before, mut found) = (fours(diagram, side), Vec::new());
    for cell in position.empty().clone().iter() {
        position.place(cell, side);
        let threats = position.threats(side);
        let is_three = threats.fives.is_empty() && threats.fours.iter().count() > fours_before;
        let fits = is_three && threats.double_fours.is_empty() != is_open;
        position.remove(cell, side);
        if fits && is_playable(diagram, cell.point()) {
            found.push(after(diagram, &[cell.point()]));
        }
    }
    found
}

/// The game's longest win that is still wanted, or else a defence.
fn best_of(game: &[Diagram], wanted: &[usize]) -> Option<Puzzle> {
    let (mut wins, mut defences) = (Vec::new(), Vec::new());
    for diagram in game {
        // The other side must threaten to win too. A slow move then really loses, and the player is
        // not told that a move is wrong which merely wins later.
        let Some(threat) = Solver::new(&passed(diagram), THREAT, NEVER).find_win() else {
            continue;
        };
        match Solver::new(diagram, GLANCE, NEVER).find_win() {
            Some(win) => wins.push((usize::from(win.length), diagram)),
            None if threat.length > 1 && wanted[0] > 0 => defences.push((threat, diagram)),
            None => {}
        }
    }
    wins.retain(|&(length, _)| wanted.get(length).is_some_and(|&count| count > 0));
    wins.sort_by_key(|&(length, _)| length);
    let win = wins.iter().rev().find_map(|&(length, diagram)| win(diagram, length as u8));
    win.or_else(|| defences.iter().rev().find_map(|(threat, diagram)| defence(diagram, threat)))
}

fn fours(diagram: &Diagram, side: Stone) -> usize {
    position_of(diagram).threats(side).fours.iter().count()
}

fn has_a_four(diagram: &Diagram, side: Stone) -> bool {
    !position_of(diagram).threats(side).fives.is_empty()
}

fn win(diagram: &Diagram, length: u8) -> Option<Puzzle> {
    let (own, other) = (diagram.turn, diagram.turn.other());
    let mut solver = Solver::new(diagram, PROOF, NEVER);
    if (length > 1 && has_a_four(diagram, other))
        || solver.shortest_win(Means::Threats(length)) != Ok(Some(length))
        || solver.winning_moves(Means::Threats(length)).ok()?.len() > 2 + usize::from(length) / 5
    {
        return None;
    }
    let line = solver.find_win()?.line;
    let (mut threats, mut blocks) = (0, 0);
    for played in (0..line.len() - 1).step_by(2) {
        if has_a_four(&after(diagram, &line[..played]), other) {
            blocks += 1;
        } else if !has_a_four(&after(diagram, &line[..=played]), own) {
            threats += 1;
        }
    }
    // A win that is long only because the loser has fours to spend is dull.
    if line.len() != 2 * usize::from(length) - 1 || blocks > usize::from(length) / 5 {
        return None;
    }
    let best = diagram.analyse(ENGINE_NODES, NEVER).lines.into_iter().next()?;
    if matches!(best.proof, Some(Proof::WinsIn(moves)) if moves < length.into()) {
        return None;
    }
    let clutter = 3 * diagram.stones.len() + 8 * fours(diagram, own).min(15);
    let rating = 200 + 150 * (usize::from(length) - blocks) + 130 * threats + clutter;
    Some(Puzzle { problem: Problem::new(diagram, Goal::Win(length), &line), rating })
}

fn defence(diagram: &Diagram, threat: &Solution) -> Option<Puzzle> {
    let mut points = Vec::from_iter((0..SIZE).flat_map(|y| (0..SIZE).map(move |x| (x, y))));
    // Most positions have a second defence, and these points show that soonest.
    let fours = position_of(diagram).threats(diagram.turn).fours.clone();
    points.sort_by_key(|point| !threat.line.contains(point) && !fours.contains(Cell::at(*point)));
    let (mut holding, mut longest): (Vec<Point>, u8) = (Vec::new(), threat.length);
    for point in points.into_iter().filter(|&point| is_playable(diagram, point)) {
        let mut solver = Solver::new(&after(diagram, &[point]), GLANCE, NEVER);
        match solver.shortest_win(Means::Threats(LONGEST_THREAT)) {
            Ok(Some(length)) => longest = longest.max(length),
            _ if holding.is_empty() => holding.push(point),
            _ => return None,
        }
    }
    let defended = after(diagram, &[*holding.first()?]);
    let best = defended.analyse(4 * ENGINE_NODES, NEVER).lines.into_iter().next()?;
    let is_calm = (10..=85).contains(&best.chance) && !has_a_four(&defended, diagram.turn);
    if !is_calm || judge(&defended, Goal::Defend, NEVER) != [Ruling::Right] {
        return None;
    }
    let rating = 450 + 130 * usize::from(longest) + 3 * diagram.stones.len();
    Some(Puzzle { problem: Problem::new(diagram, Goal::Defend, &holding), rating })
}
