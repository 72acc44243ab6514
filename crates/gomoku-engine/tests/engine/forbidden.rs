//! Renju's forbidden points, against recorded positions and against the rule written out slowly.

use std::collections::{BTreeSet, HashMap};

use fangkuai_gomoku_engine::{Diagram, Foul, Point, Rule, Stone};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{diagram, points};

#[test]
fn all_recorded_positions_have_the_recorded_forbidden_points() {
    let lines: Vec<_> = include_str!("data/forbidden.txt").lines().collect();
    assert_eq!(lines.len(), 300);
    for line in lines {
        let (game, expected) = line.split_once(' ').unwrap();
        let found = Diagram::after(15, Rule::Renju, &points(game)).forbidden();
        let found: BTreeSet<_> = found.into_iter().map(|(point, _)| point).collect();
        assert_eq!(found, points(expected).into_iter().collect(), "{game}");
    }
}

#[test]
fn each_foul_is_named_and_a_five_outweighs_them_all() {
    let foul = |picture: &str, point| diagram(Rule::Renju, picture, Stone::Black).foul(point);
    assert_eq!(foul("xxx.xx", (3, 0)), Some(Foul::Overline));
    assert_eq!(foul("x.x.x.x", (3, 0)), Some(Foul::DoubleFour));
    assert_eq!(foul("xxx./...x/...x/...x", (3, 0)), Some(Foul::DoubleFour));
    assert_eq!(foul("//..xx./....x/....x", (4, 2)), Some(Foul::DoubleThree));
    assert_eq!(foul("//.oxx./....x/....x", (4, 2)), None);
    assert_eq!(foul("xxx.xx/...x/...x/...x/...x", (3, 0)), None);
    assert_eq!([(0, 0), (15, 0), (255, 255)].map(|point| foul("xxx.xx", point)), [None; 3]);
    assert_eq!(diagram(Rule::Standard, "xxx.xx", Stone::Black).forbidden(), []);
}

type Place = (i32, i32);
const DIRECTIONS: [Place; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The rule in the rule book's words, by trying stones.
#[derive(Clone)]
struct RuleBook {
    size: i32,
    stones: HashMap<Place, Stone>,
}

fn along((x, y): Place, (dx, dy): Place, steps: i32) -> Place {
    (x + steps * dx, y + steps * dy)
}

impl RuleBook {
    fn with(&self, place: Place) -> RuleBook {
        let mut next = self.clone();
        next.stones.insert(place, Stone::Black);
        next
    }

    /// The unbroken black row through a place, taking the place itself for black.
    fn row(&self, place: Place, direction: Place) -> BTreeSet<Place> {
        let is_black = |place: &Place| self.stones.get(place) == Some(&Stone::Black);
        let arm = |sign: i32| (1..).map(move |n| along(place, direction, sign * n));
        arm(1).take_while(is_black).chain(arm(-1).take_while(is_black)).chain([place]).collect()
    }

    fn empty_near(&self, place: Place, direction: Place) -> impl Iterator<Item = Place> {
        (-4..=4).map(move |steps| along(place, direction, steps)).filter(|&(x, y)| {
            x.min(y) >= 0 && x.max(y) < self.size && !self.stones.contains_key(&(x, y))
        })
    }

    /// For each way to make five with the stone at `place`, the four stones that are there already.
    fn fours(&self, place: Place, direction: Place) -> Vec<BTreeSet<Place>> {
        let four = |gap| {
            let mut row = self.row(gap, direction);
            (row.len() == 5 && row.contains(&place) && row.remove(&gap)).then_some(row)
        };
        self.empty_near(place, direction).filter_map(four).collect()
    }

    fn makes_five(&self, place: Place) -> bool {
        DIRECTIONS.iter().any(|&direction| self.row(place, direction).len() == 5)
    }

    fn has_three(&self, place: Place, direction: Place) -> bool {
        self.empty_near(place, direction).any(|next| {
            let fours = self.with(next).fours(place, direction);
            let is_open = |pair: &[BTreeSet<_>]| pair[0] == pair[1] && pair[0].contains(&next);
            fours.windows(2).any(is_open) && !self.makes_five(next) && self.foul(next).is_none()
        })
    }

    fn foul(&self, place: Place) -> Option<Foul> {
        let after = self.with(place);
        let fours: BTreeSet<_> =
            DIRECTIONS.iter().flat_map(|&way| after.fours(place, way)).collect();
        if self.makes_five(place) {
            None
        } else if DIRECTIONS.iter().any(|&way| self.row(place, way).len() > 5) {
            Some(Foul::Overline)
        } else if fours.len() > 1 {
            Some(Foul::DoubleFour)
        } else {
            let threes = DIRECTIONS.iter().filter(|&&way| after.has_three(place, way));
            (threes.count() > 1).then_some(Foul::DoubleThree)
        }
    }
}

/// Mostly black stones in a patch at any corner, with or without a five among them.
fn crowded_diagram() -> impl Strategy<Value = Diagram> {
    let stone = (0..9u8, 0..9u8, prop::bool::weighted(0.85));
    let size = prop::sample::select(vec![9u8, 15, 22]);
    (size, any::<[bool; 2]>(), prop::collection::vec(stone, 10..32)).prop_map(
        |(size, far, stones)| {
            let place = |n: u8, far: bool| if far { size - 1 - n } else { n };
            let stone = |(x, y, is_black): (u8, u8, bool)| {
                ((place(x, far[0]), place(y, far[1])), Stone::BOTH[usize::from(!is_black)])
            };
            let stones = stones.into_iter().map(stone).collect();
            Diagram { size, rule: Rule::Renju, stones, turn: Stone::White }
        },
    )
}

#[test]
fn random_positions_have_the_fouls_that_the_rule_book_gives() {
    let (mut runner, mut seen) = (TestRunner::deterministic(), HashMap::new());
    let place = |(x, y): Point| (i32::from(x), i32::from(y));
    for _ in 0..300 {
        let diagram = crowded_diagram().new_tree(&mut runner).unwrap().current();
        // Of two stones on one point, the first counts.
        let stones = diagram.stones.iter().rev().map(|&(point, stone)| (place(point), stone));
        let book = RuleBook { size: diagram.size.into(), stones: stones.collect() };
        let expected: Vec<_> = (0..diagram.size)
            .flat_map(|y| (0..diagram.size).map(move |x| (x, y)))
            .filter(|&point| !book.stones.contains_key(&place(point)))
            .filter_map(|point| Some((point, book.foul(place(point))?)))
            .collect();
        assert_eq!(diagram.forbidden(), expected, "{diagram:?}");
        for (_, foul) in expected {
            *seen.entry(foul).or_insert(0) += 1;
        }
    }
    assert!(seen.len() == 3 && seen.values().all(|&count| count > 10), "{seen:?}");
}
