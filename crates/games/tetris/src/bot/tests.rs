//! The bot against the game's own rules, and what it should know how to do.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde_json::json;

use super::board::{Board, FIELD_ROWS, Move};
use super::moves::find_moves;
use super::protocol::{self, Start};
use super::state::Outlook;
use super::*;
use crate::attack::{Spin, UPGRADING_TEST, is_difficult};
use crate::control::Control;
use crate::piece::{Kind, Piece, Turn};
use crate::route::keys;
use crate::well::{Cells, Well};

fn kinds(letters: &str) -> Vec<Kind> {
    letters.chars().filter_map(Kind::from_letter).collect()
}

/// A picture stands on the floor.
fn situation(picture: &[&str], queue: &str) -> Situation {
    let rows = Situation::rows_of(&Well::new(10, 40).with(picture));
    Situation { rows, queue: kinds(queue), may_hold: true, ..Situation::default() }
}

fn best(situation: &Situation) -> Placement {
    answer(&Question { situation: situation.clone(), level: 7, seed: 0 }).unwrap()
}

fn lines_cleared(situation: &Situation, placement: Placement) -> u32 {
    situation.well().settle(placement.piece.cells()).count_ones()
}

/// One key by the game's rules.
fn press(well: &Well, at: Placement, key: Control) -> Option<Placement> {
    let moved =
        |piece| Placement { piece, spin: if piece == at.piece { at.spin } else { Spin::None } };
    let turned = |turn| {
        let (piece, test) = at.piece.turned(well, turn)?;
        Some(Placement { piece, spin: Spin::of(well, piece, test == UPGRADING_TEST) })
    };
    match key {
        Control::Left => at.piece.step(well, -1, 0).map(moved),
        Control::Right => at.piece.step(well, 1, 0).map(moved),
        Control::SoftDrop => at.piece.step(well, 0, 1).map(moved),
        Control::HardDrop => Some(moved(at.piece.landed(well))),
        Control::Turn(turn @ (Turn::Clockwise | Turn::Anticlockwise)) => turned(turn),
        Control::Turn(Turn::Half) | Control::Hold => panic!("a route has no {key:?}"),
    }
}

/// Every place in the field with its best spin, found one key at a time.
fn places_by_keys(well: &Well, kind: Kind) -> BTreeMap<Cells, Spin> {
    let start = Piece::entering(kind, well).map(|piece| Placement { piece, spin: Spin::None });
    let (mut reached, mut places, mut index) = (Vec::from_iter(start), BTreeMap::new(), 0);
    while let Some(&at) = reached.get(index) {
        index += 1;
        if press(well, at, Control::SoftDrop).is_none()
            && at.piece.bottom() >= 40 - FIELD_ROWS as i32
        {
            let spin = places.entry(at.piece.sorted_cells()).or_insert(at.spin);
            *spin = at.spin.max(*spin);
        }
        for key in [
            Control::Left,
            Control::Right,
            Control::SoftDrop,
            Control::Turn(Turn::Clockwise),
            Control::Turn(Turn::Anticlockwise),
        ] {
            if let Some(next) = press(well, at, key)
                && !reached.contains(&next)
            {
                reached.push(next);
            }
        }
    }
    places
}

fn any_kind() -> impl Strategy<Value = Kind> {
    proptest::sample::select(&Kind::ALL[..])
}

/// Stacks with many caves, up to this height.
fn caves(rows: usize) -> impl Strategy<Value = Vec<u16>> {
    let row = (0..1024_u16, 0..1024_u16, any::<bool>());
    proptest::collection::vec(row.prop_map(|(a, b, thin)| if thin { a & b } else { a }), 0..=rows)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::with_cases(150)
    })]

    #[test]
    fn the_search_finds_just_the_places_that_keys_reach(rows in caves(22), kind in any_kind()) {
        let well = Situation { rows: rows.clone(), ..Situation::default() }.well();
        for kind in [kind, Kind::T] {
            let mut moves = Vec::new();
            find_moves(&Board::from_rows(&rows), kind, &mut moves);
            let found = moves.iter().map(|place| (place.piece().sorted_cells(), place.spin));
            prop_assert_eq!(BTreeMap::from_iter(found), places_by_keys(&well, kind));
        }
    }

    #[test]
    fn the_keys_lock_the_piece_as_planned(rows in caves(12), kind in any_kind()) {
        let well = Situation { rows: rows.clone(), ..Situation::default() }.well();
        let mut moves = Vec::new();
        find_moves(&Board::from_rows(&rows), kind, &mut moves);
        for to in moves.into_iter().map(Placement::from) {
            let from = Placement { piece: Piece::entering(kind, &well).unwrap(), spin: Spin::None };
            let mut route = keys(&well, from.piece, to).unwrap().into_iter();
            let end = route.try_fold(from, |at, key| press(&well, at, key)).unwrap();
            prop_assert_eq!((end.piece.sorted_cells(), end.spin), (to.piece.sorted_cells(), to.spin));
        }
    }

    #[test]
    fn the_search_and_the_game_clear_the_same_rows(
        holes in proptest::collection::vec(0..3_u16, 0..8),
        kind in any_kind(),
    ) {
        let rows: Vec<u16> = holes.iter().map(|width| 1023 << (width + 1) & 1023).collect();
        let mut moves = Vec::new();
        find_moves(&Board::from_rows(&rows), kind, &mut moves);
        for place in moves {
            let mut game = Situation { rows: rows.clone(), queue: vec![kind], ..Situation::default() };
            let mut board = Board::from_rows(&rows);
            board.lock(place);
            prop_assert!(game.play(place.into()));
            prop_assert_eq!(board, Board::from_rows(&game.rows));
            prop_assert_eq!(Move::of(place.piece(), place.spin), place);
        }
    }

    #[test]
    fn any_situation_gets_a_legal_move_or_none(
        rows in proptest::collection::vec(prop_oneof![Just(0), Just(1023), Just(513), any::<u16>()], 0..45),
        queue in proptest::collection::vec(any_kind(), 0..10),
        bag in proptest::collection::vec(any_kind(), 0..9),
        hold in proptest::option::of(any_kind()),
        (may_hold, back_to_back, combo, waiting) in any::<(bool, bool, u32, u32)>(),
        level in 0..8_u8,
    ) {
        let mut situation = Situation { rows, queue, hold, may_hold, bag, combo, back_to_back, waiting };
        if let Some(placement) = answer(&Question { situation: situation.clone(), level, seed: 1 }) {
            prop_assert!(may_hold || placement.piece.kind == situation.queue[0]);
            prop_assert!(situation.play(placement));
        }
    }
}

#[test]
fn the_hint_takes_a_t_spin_triple_without_hold() {
    let picture = ["##........", "#.........", "#.########", "#..#######", "#.########"];
    for queue in ["TIOLJS", "TIOZSL", "TSZOJL"] {
        let situation = Situation { may_hold: false, ..situation(&picture, queue) };
        let hint = hint(&situation).unwrap();
        assert_eq!((hint.spin, lines_cleared(&situation, hint)), (Spin::Full, 3), "{queue}");
    }
}

#[test]
fn on_a_high_stack_it_cancels_waiting_garbage_with_the_held_t() {
    let mut picture = vec!["####......", "###...####", "####.#####"];
    picture.extend([".#########"; 11]);
    let situation = Situation { hold: Some(Kind::T), waiting: 7, ..situation(&picture, "OSZLJI") };
    let placement = best(&situation);
    assert_eq!((placement.spin, lines_cleared(&situation, placement)), (Spin::Full, 2));
}

#[test]
fn it_sees_a_perfect_clear_in_the_previews() {
    let mut situation = situation(&["####......", "####......"], "OJJSZS");
    for _ in 0..3 {
        assert!(situation.play(best(&situation)));
    }
    assert!(situation.rows.is_empty(), "{:?}", situation.well().picture());
}

/// Plays ten bags. Returns the rows that are left, and the lines and spin of each clear.
fn play_alone(rows: Vec<u16>) -> (usize, Vec<(u32, Spin)>) {
    let (mut situation, mut random) = (Situation { rows, ..situation(&[], "") }, Random::new(5));
    let mut clears = Vec::new();
    for _ in 0..10 {
        let mut bag = Kind::ALL;
        random.shuffle(&mut bag);
        for kind in bag {
            situation.deal(kind);
        }
        while situation.queue.len() > 6 {
            let placement = best(&situation);
            clears.push((lines_cleared(&situation, placement), placement.spin));
            assert!(situation.play(placement));
        }
    }
    clears.retain(|&(lines, _)| lines > 0);
    (situation.rows.len(), clears)
}

#[test]
fn it_digs_through_a_high_stack_of_garbage() {
    let (rows, _) = play_alone((0..14).map(|row| 1023 ^ 1 << (row * 7 % 10)).collect());
    assert!(rows <= 10, "{rows} rows");
}

#[test]
fn it_spins_most_of_its_ts_and_keeps_back_to_back() {
    let (_, clears) = play_alone(Vec::new());
    let spins = clears.iter().filter(|&&(_, spin)| spin == Spin::Full).count();
    let difficult = clears.iter().filter(|&&(lines, spin)| is_difficult(lines, spin)).count();
    assert!(spins > 5 && difficult * 3 >= clears.len() * 2, "{clears:?}");
}

#[test]
fn the_same_seed_gives_the_same_slips_and_another_seed_others() {
    let moves = |first: u64| -> Vec<_> {
        let question = |seed| Question { situation: situation(&[], "TIOLJS"), level: 1, seed };
        (first..first + 20).map(|seed| answer(&question(seed))).collect()
    };
    assert_eq!(moves(0), moves(0));
    assert_ne!(moves(0), moves(20));
}

#[test]
fn the_low_levels_each_beat_the_one_below() {
    for pair in LEVELS[..5].windows(2) {
        let [weaker, stronger] = compare_levels([pair[0], pair[1]], 0..20);
        assert!(stronger.wins >= 14, "{pair:?}: {stronger:?} against {weaker:?}");
    }
}

#[test]
fn the_outlook_follows_the_bag() {
    let bag = |outlook: Outlook| outlook.bag().map(Kind::letter).collect::<String>();
    let outlook = Outlook::new(&kinds("ZTIO"), &kinds("JLSZ"));
    assert_eq!(bag(outlook.limited(2)), "IJLOSZ");
    assert_eq!(bag(outlook.limited(0)), "Z");
    assert_eq!(Outlook::new(&kinds("TI"), &kinds("S")).queue(), kinds("TIS"));
}

#[test]
fn the_protocols_centres_are_those_of_its_specification() {
    let cells = |kind: &str, orientation: &str| {
        let location = json!({"type": kind, "orientation": orientation, "x": 4, "y": 9});
        let text = json!({"location": location, "spin": "none"});
        let placement =
            Placement::from(serde_json::from_value::<protocol::Move>(text.clone()).unwrap());
        assert_eq!(json!(protocol::Move::from(placement)), text);
        placement.piece.sorted_cells().map(|(x, y)| (x - 4, 30 - y))
    };
    assert_eq!(cells("I", "north"), [(-1, 0), (0, 0), (1, 0), (2, 0)]);
    assert_eq!(cells("I", "east"), [(0, 1), (0, 0), (0, -1), (0, -2)]);
    assert_eq!(cells("O", "north"), [(0, 1), (0, 0), (1, 1), (1, 0)]);
    assert_eq!(cells("O", "south"), [(-1, 0), (-1, -1), (0, 0), (0, -1)]);
    assert_eq!(cells("S", "north"), [(-1, 0), (0, 1), (0, 0), (1, 1)]);
    assert_eq!(cells("Z", "north"), [(-1, 1), (0, 1), (0, 0), (1, 0)]);
    assert_eq!(cells("J", "north"), [(-1, 1), (-1, 0), (0, 0), (1, 0)]);
    assert_eq!(cells("L", "west"), [(-1, 1), (0, 1), (0, 0), (0, -1)]);
    assert_eq!(cells("T", "south"), [(-1, 0), (0, 0), (0, -1), (1, 0)]);
}

#[test]
fn a_situation_survives_the_protocol() {
    let stack = situation(&["#.........", "###.######"], "TIOLJS");
    let sent =
        Situation { hold: Some(Kind::Z), bag: kinds("Z"), combo: 2, back_to_back: true, ..stack };
    let received = Start::of(&sent).situation().unwrap();
    assert_eq!(Situation { rows: Situation::rows_of(&received.well()), ..received }, sent);
}
