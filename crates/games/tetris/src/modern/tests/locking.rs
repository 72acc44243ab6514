//! Gravity, the lock delay, hold and topping out.

use super::*;
use crate::modern::rules::falling::gravity;
use crate::piece::Kind;

#[test]
fn gravity_follows_the_guideline_formula_up_to_twenty_rows_a_tick() {
    for level in 1..=18 {
        let steps = f64::from(level - 1);
        let exact = 65536.0 / 60.0 / (0.8 - 0.007 * steps).powf(steps);
        assert!((f64::from(gravity(level)) - exact).abs() < 1.0, "level {level}");
    }
    assert_eq!([gravity(19), gravity(29)], [20 * 65536; 2]);
}

#[test]
fn at_level_one_a_piece_falls_a_row_a_second() {
    let mut game = practice(&[], "T");
    wait(&mut game, 59);
    assert_eq!(row(&game), 0);
    wait(&mut game, 1);
    assert_eq!((row(&game), game.status().score), (1, 0));
}

#[test]
fn a_piece_locks_thirty_ticks_after_it_landed_or_last_moved() {
    for last in [&[][..], &[LEFT], &[CLOCKWISE]] {
        let mut game = practice(&[], "T");
        press(&mut game, &[DOWN; 19]);
        if !last.is_empty() {
            wait(&mut game, 29);
            press(&mut game, last);
        }
        wait(&mut game, 29);
        assert_eq!(locked(&game), 0);
        assert_eq!(tick(&mut game, &[]), [Sound::Land]);
    }
}

#[test]
fn moves_count_from_touching_down_and_the_fifteenth_locks() {
    let mut game = practice(&[], "O");
    press(&mut game, &[LEFT, RIGHT].repeat(20));
    press(&mut game, &[DOWN; 19]);
    press(&mut game, &[LEFT, RIGHT].repeat(7));
    assert_eq!(locked(&game), 0);
    press(&mut game, &[LEFT]);
    assert_eq!(stack(&game), ["...OO....."; 2]);
}

#[test]
fn a_new_lowest_row_refills_the_resets() {
    let mut game = practice(&[".....#####"], "O");
    press(&mut game, &[DOWN; 18]);
    press(&mut game, &[RIGHT, LEFT].repeat(6));
    press(&mut game, &[LEFT, DOWN]);
    press(&mut game, &[LEFT, RIGHT].repeat(7));
    assert_eq!((row(&game), locked(&game)), (19, 0));
}

#[test]
fn sliding_to_and_fro_over_a_gap_spends_the_resets() {
    let mut game = practice(&[".....#####"], "O");
    press(&mut game, &[DOWN; 18]);
    let moves = [LEFT, RIGHT].into_iter().cycle().take(200).position(|button| {
        press(&mut game, &[button]);
        wait(&mut game, 5);
        locked(&game) == 1
    });
    assert_eq!(moves, Some(15));
}

#[test]
fn kicks_cannot_keep_a_piece_hovering() {
    let mut game = practice(&[], "I");
    press(&mut game, &[DOWN; 18]);
    let lifts = (0..100).take_while(|_| {
        press(&mut game, &[CLOCKWISE, ANTICLOCKWISE]);
        let lifted = row(&game) == 16;
        press(&mut game, &[DOWN, DOWN]);
        lifted
    });
    assert_eq!(lifts.count(), 8);
    assert_eq!(row(&game), 19);
}

#[test]
fn hold_works_once_a_piece_and_returns_it_as_new() {
    let mut game = practice(&[], "TIO");
    press(&mut game, &[CLOCKWISE, LEFT, DOWN, HOLD, HOLD]);
    assert_eq!((piece(&game).kind, game.field.position.held), (Kind::I, Some(Kind::T)));
    press(&mut game, &[DROP, HOLD]);
    assert_eq!(piece(&game), Piece::new(Kind::T).moved(0, 1));
    assert_eq!(game.state()["hold"], "O");
}

#[test]
fn a_piece_that_locks_wholly_above_the_field_ends_the_round() {
    for (height, over) in [(19, false), (20, true)] {
        let mut game = practice(&vec!["#........."; height], "O");
        arrange(
            &mut game.field.position,
            &vec!["#........."; height],
            Piece::new(Kind::O).moved(-4, 0),
        );
        press(&mut game, &[DROP]);
        assert_eq!(game.status().over, over);
    }
}

#[test]
fn a_piece_that_cannot_enter_ends_the_round() {
    let mut game = practice(&["....#....."; 19], "OO");
    assert_eq!(press(&mut game, &[DROP, DROP]), [Sound::Land, Sound::GameOver]);
    assert!(game.state()["piece"].is_null());
}
