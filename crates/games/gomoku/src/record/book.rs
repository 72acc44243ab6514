//! Finding the problems in a tree of variations.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use fangkuai_gomoku_engine::{Diagram, Point, Rule};

use super::tree::{NodeId, ROOT, Step, Tree};
use crate::advice::rows_of;
use crate::problem::{Book, Goal, Problem, after, is_playable, stone_at};

pub const MAX_PROBLEMS: usize = 50_000;
/// A position with fewer stones is an opening, whatever is written about it.
const FEWEST_STONES: usize = 5;

/// How many positions are set up, if each of a tree's lines begins with one, and otherwise 0.
pub fn set_up_starts(tree: &Tree) -> usize {
    let mut starts = 0;
    let mut open = vec![ROOT];
    while let Some(id) = open.pop() {
        if is_set_up(tree, id, tree.diagram(id, Rule::Freestyle).stones.len()) {
            starts += 1;
        } else if matches!(tree.step(id), Step::SetUp(_)) && tree.first_child(id).is_some() {
            open.extend(tree.children(id));
        } else {
            return 0;
        }
    }
    starts
}

fn is_set_up(tree: &Tree, id: NodeId, stones: usize) -> bool {
    let sets_up = |id| matches!(tree.step(id), Step::SetUp(_));
    let adds_stones = |id| matches!(tree.step(id), Step::SetUp(edits) if !edits.points.is_empty());
    stones >= FEWEST_STONES && sets_up(id) && !tree.first_child(id).is_some_and(adds_stones)
}

/// The problems in the order of the file. Each line has at most one: its first position that is set
/// up or has a comment, or else the one from which its closing threats begin.
///
/// With `own_rules`, a game's own rule counts before `rule`.
pub fn read(name: &str, tree: &Tree, rule: Rule, own_rules: bool) -> Result<Book> {
    let (mut problems, mut seen) = (Vec::new(), BTreeSet::new());
    let mut open = vec![(ROOT, rule)];
    while let Some((id, rule)) = open.pop() {
        let note = tree.note(id);
        let rule = note.and_then(|note| note.rule()).filter(|_| own_rules).unwrap_or(rule);
        let has_comment = note.is_some_and(|note| !note.comment.is_empty());
        let is_end = tree.first_child(id).is_none();
        let may_start = is_end || has_comment || matches!(tree.step(id), Step::SetUp(_));
        let stones = if may_start { tree.diagram(id, rule).stones.len() } else { 0 };
        let is_commented = has_comment
            && stones >= FEWEST_STONES
            && matches!(tree.step(id), Step::Place(..) | Step::Pass(_));
        if !is_end && !is_commented && !is_set_up(tree, id, stones) {
            let first = open.len();
            open.extend(tree.children(id).map(|child| (child, rule)));
            open[first..].reverse();
            continue;
        }
        let start = before_the_threats(tree, id, rule).unwrap_or(id);
        let diagram = tree.diagram(start, rule);
        let problem = Problem::new(&diagram, Goal::Unknown, &main_line(tree, start, &diagram));
        let is_open = diagram.stones.len() >= FEWEST_STONES && diagram.winner().is_none();
        // A diagram that a book prints twice keeps both its numbers, but its variations are one.
        if is_open && (seen.insert(problem.id()) || is_set_up(tree, id, stones)) {
            problems.push(problem);
        }
        ensure!(problems.len() <= MAX_PROBLEMS, "more than the limit of {MAX_PROBLEMS} problems");
    }
    ensure!(
        !problems.is_empty(),
        "no problem was found: each needs {FEWEST_STONES} stones, and no five"
    );
    Ok(Book { name: name.to_owned(), problems })
}

/// If a move has decided the game, the position before the winner's unbroken run of threats.
fn before_the_threats(tree: &Tree, id: NodeId, rule: Rule) -> Option<NodeId> {
    let &Step::Place(winner, _) = tree.step(id) else { return None };
    let end = tree.diagram(id, rule);
    let ways_on = rows_of(&end, winner)
        .iter()
        .filter(|row| row.stones.len() > 3)
        .map(|row| row.points.len())
        .sum::<usize>();
    if end.winner() != Some(winner) && ways_on < 2 {
        return None;
    }
    let is_threat = |&id: &NodeId| {
        matches!(tree.step(id), &Step::Place(stone, _) if stone == winner)
            && !rows_of(&tree.diagram(id, rule), winner).is_empty()
    };
    let mut start = tree.parent(id)?;
    while let Some(earlier) = tree.parent(start).filter(is_threat) {
        start = tree.parent(earlier)?;
    }
    Some(start)
}

/// The book's own solution, as far as the sides take turns on allowed points.
fn main_line(tree: &Tree, start: NodeId, diagram: &Diagram) -> Vec<Point> {
    let (mut line, mut now, mut id) = (Vec::new(), diagram.clone(), start);
    while let Some(child) = tree.first_child(id) {
        id = child;
        match *tree.step(child) {
            Step::Place(stone, point) if stone == now.turn && is_playable(&now, point) => {
                line.push(point);
                now = after(&now, &[point]);
            }
            Step::SetUp(ref edits)
                if edits.points.iter().all(|&(at, stone)| stone_at(&now, at) == stone) => {}
            _ => break,
        }
    }
    line
}
