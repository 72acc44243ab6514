//! Entering, kicks and T-spins.

use super::*;
use crate::attack::Spin;
use crate::modern::rules::stack::{COLUMNS, ROWS};
use crate::piece::{Kind, Turn};
use crate::well::Well;

/// Pieces, turns, and the tests after the first.
const KICKS: &str = "\
JLSTZ | 0R 2R | -1,0 -1,-1 0,2 -1,2
JLSTZ | R0 R2 | 1,0 1,1 0,-2 1,-2
JLSTZ | 0L 2L | 1,0 1,-1 0,2 1,2
JLSTZ | L0 L2 | -1,0 -1,1 0,-2 -1,-2
I | 0R L2 | -2,0 1,0 -2,1 1,-2
I | R0 2L | 2,0 -1,0 2,-1 -1,2
I | R2 0L | -1,0 2,0 -1,-2 2,1
I | 2R L0 | 1,0 -2,0 1,2 -2,-1
JLSTZ | 02 | 0,-1 1,-1 -1,-1 1,0 -1,0
JLSTZ | 20 | 0,1 -1,1 1,1 -1,0 1,0
JLSTZ | RL | 1,0 1,-2 1,-1 0,-2 0,-1
JLSTZ | LR | -1,0 -1,-2 -1,-1 0,-2 0,-1
I | 02 | 0,-1
I | 20 | 0,1
I | RL | 1,0
I | LR | -1,0";

/// A well that is full but for the cells of one piece.
fn mould(piece: Piece) -> Well {
    let mut well = Well::new(COLUMNS, ROWS);
    let cells = (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| (x, y)));
    for cell in cells.filter(|cell| !piece.cells().contains(cell)) {
        well.fill(cell);
    }
    well
}

/// Each shift nearby must be taken, as its test, exactly if the table has it.
fn assert_kicks(kind: Kind, from: usize, to: usize, tests: &[&str]) {
    let turn = [Turn::Clockwise, Turn::Half, Turn::Anticlockwise][(to + 3 - from) % 4];
    let start = Piece { facing: from, ..Piece::new(kind) };
    for (dx, dy) in (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| (dx, dy))) {
        let end = Piece { facing: to, ..start }.moved(dx, dy);
        let test = tests.iter().position(|test| *test == format!("{dx},{dy}"));
        let expected = test.map(|index| (end, index as u32 + 1));
        assert_eq!(start.turned(&mould(end), turn), expected, "{start:?} {turn:?}");
    }
}

#[test]
fn every_kick_in_the_table_is_tried_in_its_place_and_no_other() {
    let mut turns_checked = 0;
    for line in KICKS.lines() {
        let parts: Vec<&str> = line.split(" | ").collect();
        let tests: Vec<&str> = ["0,0"].into_iter().chain(parts[2].split(' ')).collect();
        for kind in parts[0].chars().filter_map(Kind::from_letter) {
            for turn in parts[1].split(' ') {
                let [from, to] = [0, 1].map(|at| "0R2L".find(&turn[at..=at]).unwrap());
                assert_kicks(kind, from, to, &tests);
                turns_checked += 1;
            }
        }
    }
    assert_eq!(turns_checked, 6 * 12);
}

#[test]
fn pieces_enter_flat_side_down_and_one_row_into_the_field() {
    let expected = [
        ("I", [[3, 0], [4, 0], [5, 0], [6, 0]]),
        ("J", [[3, -1], [3, 0], [4, 0], [5, 0]]),
        ("L", [[3, 0], [4, 0], [5, -1], [5, 0]]),
        ("O", [[4, -1], [4, 0], [5, -1], [5, 0]]),
        ("S", [[3, 0], [4, -1], [4, 0], [5, -1]]),
        ("T", [[3, 0], [4, -1], [4, 0], [5, 0]]),
        ("Z", [[3, -1], [4, -1], [4, 0], [5, 0]]),
    ];
    for (letter, cells) in expected {
        assert_eq!(practice(&[], letter).state()["piece"], serde_json::json!(cells));
    }
    assert_eq!(row(&practice(&["....#....."; 20], "T")), -1);
}

#[test]
fn the_square_stays_put() {
    let mut game = practice(&[], "O");
    let cells = piece(&game).sorted_cells();
    for button in [CLOCKWISE, HALF_TURN, ANTICLOCKWISE, ANTICLOCKWISE] {
        press(&mut game, &[button]);
        assert_eq!(piece(&game).sorted_cells(), cells);
    }
}

/// A round with a piece whose box begins in this column, so many rows above the floor.
fn placed(board: &[&str], kind: Kind, facing: usize, x: i32, height: i32) -> Practice {
    let mut game = practice(&[], "OO");
    arrange(&mut game.field.position, board, Piece { kind, facing, x, y: ROWS - height });
    game
}

fn spin_of(mut game: Practice, buttons: &[Button]) -> Spin {
    press(&mut game, buttons);
    game.field.news.map_or(Spin::None, |news| news.clear.spin)
}

#[test]
fn the_triple_takes_test_five_and_keeps_its_spin_through_a_hard_drop() {
    let board = ["##........", "#.........", "#.########", "#..#######", "#.########"];
    let mut game = placed(&board, Kind::T, 0, 1, 5);
    press(&mut game, &[CLOCKWISE]);
    assert_eq!(piece(&game).sorted_cells(), [(1, 37), (1, 38), (1, 39), (2, 38)]);
    assert_eq!(press(&mut game, &[DROP]), [Sound::BigClear, Sound::Spin]);
    assert_eq!((game.field.lines(), game.status().score), (3, 1600));
    assert_eq!(stack(&game), ["##........", "#........."]);
}

#[test]
fn the_mini_single_takes_test_two() {
    let mut game = placed(&[".#########"], Kind::T, 0, 0, 3);
    press(&mut game, &[CLOCKWISE, DROP]);
    assert_eq!((game.field.lines(), game.status().score), (1, 200));
    assert_eq!(stack(&game), ["T.........", "TT........"]);
}

#[test]
fn the_bar_kicks_off_the_wall_and_ends_higher_from_the_other_facing() {
    for (facing, x, y) in [(1, -2, 38), (3, -1, 37)] {
        let mut game = placed(&[], Kind::I, facing, x, 4);
        press(&mut game, &[CLOCKWISE]);
        assert_eq!(piece(&game).sorted_cells(), [(0, y), (1, y), (2, y), (3, y)]);
    }
}

#[test]
fn a_turn_that_fits_nowhere_leaves_place_facing_and_timer_alone() {
    for (facing, x) in [(1, 2), (3, 3)] {
        let mut game = placed(&["####.#####"; 4], Kind::I, facing, x, 4);
        wait(&mut game, 10);
        let mut untouched = game.clone();
        assert_eq!(press(&mut game, &[CLOCKWISE, ANTICLOCKWISE]), []);
        wait(&mut untouched, 1);
        assert_eq!(game.field.position.falling, untouched.field.position.falling);
    }
}

#[test]
fn a_spin_needs_three_corners_and_a_turn_as_the_last_success() {
    let slot = ["##........", "#...######", "##.#######"];
    let in_slot = || placed(&slot, Kind::T, 1, 1, 3);
    assert_eq!(spin_of(in_slot(), &[CLOCKWISE, DROP]), Spin::Full);
    assert_eq!(spin_of(in_slot(), &[CLOCKWISE, LEFT, RIGHT, DOWN, DROP]), Spin::Full);
    assert_eq!(spin_of(in_slot(), &[DROP]), Spin::None);
    let open = placed(&slot[1..], Kind::T, 1, 1, 3);
    assert_eq!(spin_of(open, &[CLOCKWISE, DROP]), Spin::None);
    let falls = placed(&[".#########"], Kind::T, 0, 0, 9);
    assert_eq!(spin_of(falls, &[CLOCKWISE, LEFT, HALF_TURN, HALF_TURN, DROP]), Spin::None);
    let slides = placed(&["#.........", "..........", "#.#......."], Kind::T, 2, 2, 3);
    assert_eq!(spin_of(slides, &[HALF_TURN, LEFT, LEFT, DROP]), Spin::None);
}

#[test]
fn test_five_upgrades_a_mini_in_a_quarter_turn_only() {
    let quarter = ["##........", "#.........", "#.########", "#..#######", "#..#######"];
    assert_eq!(spin_of(placed(&quarter, Kind::T, 0, 1, 5), &[CLOCKWISE, DROP]), Spin::Full);
    let half = ["....#.....", "..........", ".##.#.....", "..#.......", ".........."];
    let game = placed(&half, Kind::T, 1, 2, 3);
    assert_eq!(piece(&game).turned(game.field.position.stack.well(), Turn::Half).unwrap().1, 5);
    assert_eq!(spin_of(game, &[HALF_TURN, DROP]), Spin::Mini);
}
