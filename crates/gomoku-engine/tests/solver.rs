//! The solver against a plain exhaustive search, which tries every move of both sides.

use std::collections::{BTreeMap, HashMap};

use fangkuai_gomoku_engine::solver::{self, GaveUp, Means, RowKind, Solver};
use fangkuai_gomoku_engine::{Cell, Diagram, Point, Position, Rule, Stone, is_allowed};
use fangkuai_kit::Random;

const NODES: u64 = 50_000_000;

/// Of the engine it uses only renju's fouls and, for speed, whether a side can make five. Both
/// have tests of their own.
struct Plain {
    rule: Rule,
    size: u8,
    grid: Vec<Option<Stone>>,
    position: Position,
    attacker: Stone,
    known: HashMap<(u128, u8, bool), bool>,
}

impl Plain {
    fn new(diagram: &Diagram) -> Plain {
        let Diagram { rule, size, turn, .. } = *diagram;
        let mut grid = vec![None; usize::from(size).pow(2)];
        for &((x, y), stone) in &diagram.stones {
            grid[usize::from(y) * usize::from(size) + usize::from(x)] = Some(stone);
        }
        let position = solver::position_of(diagram);
        Plain { rule, size, grid, position, attacker: turn, known: HashMap::new() }
    }

    fn at(&self, x: i32, y: i32) -> Option<Stone> {
        let side = 0..i32::from(self.size);
        if side.contains(&x) && side.contains(&y) {
            self.grid[(y * side.end + x) as usize]
        } else {
            None
        }
    }

    fn empty(&self) -> Vec<Point> {
        self.position.empty().iter().map(Cell::point).collect()
    }

    fn moves(&self, side: Stone) -> Vec<Point> {
        let mut points = self.empty();
        points.retain(|&point| is_allowed(&self.position, Cell::at(point), side));
        points
    }

    fn makes_five(&self, (x, y): Point, side: Stone) -> bool {
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| {
            let own = |n: i32| self.at(i32::from(x) + n * dx, i32::from(y) + n * dy) == Some(side);
            let ahead = (1..).take_while(|&n| own(n)).count();
            self.rule.wins(side, 1 + ahead + (1..).take_while(|&n| own(-n)).count())
        })
    }

    fn fives(&self, side: Stone) -> Vec<Point> {
        self.empty().into_iter().filter(|&point| self.makes_five(point, side)).collect()
    }

    fn has_a_four(&self, side: Stone) -> bool {
        !self.position.threats(side).fives.is_empty()
    }

    fn after<T>(&mut self, (x, y): Point, side: Stone, then: impl FnOnce(&mut Plain) -> T) -> T {
        let index = usize::from(y) * usize::from(self.size) + usize::from(x);
        self.grid[index] = Some(side);
        self.position.place(Cell::at((x, y)), side);
        let result = then(self);
        self.position.remove(Cell::at((x, y)), side);
        self.grid[index] = None;
        result
    }

    fn wins(&mut self, moves: u8, only_fours: bool) -> bool {
        if moves < 2 || self.has_a_four(self.attacker) {
            return moves > 0 && self.has_a_four(self.attacker);
        }
        let digit = |stone: &Option<Stone>| stone.map_or(0, |stone| 1 + stone as u128);
        let key =
            (self.grid.iter().fold(0, |key, stone| 4 * key + digit(stone)), moves, only_fours);
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let tries = self.moves(self.attacker);
        let wins = tries.into_iter().any(|point| self.wins_by(point, moves, only_fours));
        self.known.insert(key, wins);
        wins
    }

    fn wins_by(&mut self, point: Point, moves: u8, only_fours: bool) -> bool {
        let (attacker, defender) = (self.attacker, self.attacker.other());
        self.position.threats(attacker).fives.contains(Cell::at(point))
            || self.after(point, attacker, |plain| {
                let threat = if only_fours { 1 } else { moves - 1 };
                if moves == 1 || !plain.wins(threat, true) || plain.has_a_four(defender) {
                    return false;
                }
                let replies = plain.moves(defender);
                let loses = |reply| plain.after(reply, defender, |p| p.wins(moves - 1, only_fours));
                !replies.is_empty() && replies.into_iter().all(loses)
            })
    }

    fn winning_moves(&mut self, moves: u8, only_fours: bool) -> Vec<Point> {
        let mut points = self.moves(self.attacker);
        points.retain(|&point| self.wins_by(point, moves, only_fours));
        points
    }
}

/// Stones at random, of which none makes five. One side has more, so that it has wins or fouls. Few
/// positions have a four or an open three, since those leave little to search.
fn scattered(random: &mut Random, rule: Rule) -> Diagram {
    let turn = Stone::BOTH[random.below(2)];
    let favoured = if rule == Rule::Renju && random.below(2) == 0 { Stone::Black } else { turn };
    let mut diagram = Diagram { size: 7, rule, stones: Vec::new(), turn };
    let (allows_fours, allows_threes) = (random.below(10) == 0, random.below(4) == 0);
    for _ in 0..12 + random.below(20) {
        let stone = if random.below(3) == 0 { favoured.other() } else { favoured };
        let mut plain = Plain::new(&diagram);
        let point = *random.pick(&plain.empty()).unwrap();
        let is_too_sharp = plain.after(point, stone, |plain| {
            let has_three = !plain.position.threats(stone).double_fours.is_empty();
            (plain.has_a_four(stone) && !allows_fours) || (has_three && !allows_threes)
        });
        if !plain.makes_five(point, stone) && !is_too_sharp {
            diagram.stones.push((point, stone));
        }
    }
    diagram
}

/// Returns the length of the shortest win by fours, and by threats.
fn compare(diagram: &Diagram, depth: u8) -> [Option<u8>; 2] {
    let (mut plain, mut solver) = (Plain::new(diagram), Solver::new(diagram, NODES, &|| false));
    let any = diagram.size.pow(2) / 2;
    let by_fours = plain.wins(any, true).then(|| (1..).find(|&n| plain.wins(n, true)).unwrap());
    assert_eq!(solver.shortest_win(Means::Fours), Ok(by_fours), "{diagram:?}");
    // With a four on the board already, the plain search would take any move for a four.
    if by_fours != Some(1) {
        let firsts = plain.winning_moves(any, true);
        assert_eq!(solver.winning_moves(Means::Fours), Ok(firsts), "{diagram:?}");
    }

    let by_threats = (1..=depth).find(|&moves| plain.wins(moves, false));
    assert_eq!(solver.shortest_win(Means::Threats(depth)), Ok(by_threats), "{diagram:?}");
    if let Some(length) = by_threats {
        let firsts = plain.winning_moves(length, false);
        assert_eq!(solver.winning_moves(Means::Threats(length)), Ok(firsts), "{diagram:?}");
        let solution = solver.find_win().unwrap();
        // Only the shortest win against the hardest defence has just this many moves.
        assert_eq!((solution.length, solution.line.len()), (length, 2 * usize::from(length) - 1));
        let mut end = diagram.clone();
        for point in solution.line {
            assert!(Plain::new(&end).moves(end.turn).contains(&point), "{diagram:?}");
            end.stones.push((point, end.turn));
            end.turn = end.turn.other();
        }
        assert_eq!(end.winner(), Some(diagram.turn), "{diagram:?}");
    }
    [by_fours, by_threats]
}

fn compare_many(seed: u64, positions: usize, depth: u8) {
    let mut random = Random::new(seed);
    for rule in Rule::ALL {
        let mut lengths = BTreeMap::new();
        for _ in 0..positions {
            *lengths.entry(compare(&scattered(&mut random, rule), depth)).or_insert(0) += 1;
        }
        let has = |kind: fn(&[Option<u8>; 2]) -> bool| lengths.keys().any(kind);
        assert!(has(|&[fours, _]| fours >= Some(4)), "{rule:?}: {lengths:?}");
        assert!(has(|&[fours, threats]| threats.is_some() && threats != fours), "{lengths:?}");
        assert!(has(|lengths| *lengths == [None; 2]), "{rule:?}: {lengths:?}");
    }
}

#[test]
fn the_solver_agrees_with_an_exhaustive_search() {
    compare_many(1, 40, 4);
}

#[test]
#[ignore = "takes half a minute"]
fn the_solver_agrees_with_an_exhaustive_search_on_many_more_positions() {
    compare_many(2, 200, 4);
}

#[test]
fn rows_are_the_points_that_make_five_or_an_open_four() {
    let mut random = Random::new(3);
    let mut threes = 0;
    for rule in Rule::ALL.repeat(400) {
        let diagram = scattered(&mut random, rule);
        let (mut plain, side) = (Plain::new(&diagram), diagram.turn);
        let rows = solver::rows(&solver::position_of(&diagram), side);
        let points = |kind| {
            let rows = rows.iter().filter(|row| row.kind == kind);
            let mut points: Vec<Point> = rows.flat_map(|row| row.points.clone()).collect();
            points.sort_by_key(|&(x, y)| (y, x));
            points.dedup();
            points
        };
        let fives = plain.fives(side);
        assert_eq!(points(RowKind::Four), fives, "{diagram:?}");
        if fives.is_empty() {
            let mut open_fours = plain.moves(side);
            open_fours
                .retain(|&point| plain.after(point, side, |plain| has_open_four(plain, side)));
            assert_eq!(points(RowKind::OpenThree), open_fours, "{diagram:?}");
            threes += open_fours.len();
        }
    }
    assert!(threes > 50, "{threes}");
}

fn has_open_four(plain: &Plain, side: Stone) -> bool {
    let fives: Vec<_> = plain.fives(side).into_iter().map(|(x, y)| (x as i32, y as i32)).collect();
    fives.iter().any(|&(x, y)| {
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| {
            fives.contains(&(x + 5 * dx, y + 5 * dy))
                && (1..5).all(|n| plain.at(x + n * dx, y + n * dy) == Some(side))
        })
    })
}

#[test]
fn a_solver_without_nodes_or_one_that_is_stopped_gives_up() {
    let moves = [(5, 7), (0, 0), (6, 7), (2, 0), (7, 7), (4, 0)];
    let diagram = Diagram::after(15, Rule::Freestyle, &moves);
    assert_eq!(Solver::new(&diagram, 0, &|| false).shortest_win(Means::Fours), Err(GaveUp));
    assert_eq!(Solver::new(&diagram, NODES, &|| true).find_win(), None);
}
