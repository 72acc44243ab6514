//! Held keys, and the order of keys within a tick.

use fangkuai_kit::Action::{Held, Press, Release};

use super::*;
use crate::modern::rules::handling::Tenths;

fn with(das: u32, arr: u32, soft_drop: u32) -> Practice {
    practice_with(Handling::whole(das, arr, soft_drop), &[], "OOOO")
}

/// The piece's column after a tick with these actions, and after each of the following.
fn columns(game: &mut Practice, actions: &[Action], ticks: usize) -> String {
    let column = |index| {
        tick(game, if index == 0 { actions } else { &[] });
        column(game).to_string()
    };
    (0..ticks).map(column).collect()
}

#[test]
fn a_press_moves_once_and_repeats_after_das_every_arr_ticks() {
    assert_eq!(columns(&mut practice(&[], "O"), &[Press(RIGHT)], 16), "5555555555667788");
    assert_eq!(columns(&mut with(3, 1, 20), &[Press(LEFT)], 7), "3332100");
    assert_eq!(columns(&mut with(1, 3, 20), &[Press(LEFT)], 7), "3222111");
}

#[test]
fn arr_zero_slides_to_the_obstacle_within_the_tick() {
    assert_eq!(columns(&mut with(3, 0, 20), &[Press(LEFT)], 5), "33300");
}

#[test]
fn the_later_direction_wins_and_the_other_resumes_with_its_charge() {
    let mut game = with(4, 2, 20);
    assert_eq!(columns(&mut game, &[Press(RIGHT)], 9), "555566778");
    assert_eq!(columns(&mut game, &[Press(LEFT)], 7), "7777665");
    assert_eq!(columns(&mut game, &[Release(LEFT)], 7), "5566778");
}

#[test]
fn a_tap_back_from_the_wall_can_be_dropped_with_arr_zero() {
    let mut game = with(1, 0, 20);
    assert_eq!(columns(&mut game, &[Press(RIGHT)], 2), "58");
    press(&mut game, &[LEFT, DROP]);
    assert_eq!(stack(&game), [".......OO."; 2]);
    assert_eq!(columns(&mut game, &[], 1), "8");
}

#[test]
fn the_charge_survives_a_new_piece_and_builds_in_the_countdown() {
    let mut game = with(10, 0, 20);
    assert_eq!(columns(&mut game, &[Held(LEFT, 10)], 1), "0");
    press(&mut game, &[DROP, DROP]);
    assert_eq!((stack(&game), column(&game)), (vec!["OO........".to_owned(); 4], 0));
    assert_eq!(columns(&mut with(10, 0, 20), &[Held(LEFT, 7)], 4), "3330");
    assert_eq!(columns(&mut with(10, 2, 20), &[Held(LEFT, 60)], 4), "3322");
}

#[test]
fn a_drop_held_through_the_countdown_drops_nothing() {
    let mut game = practice(&[], "TI");
    tick(&mut game, &[Held(DROP, 5), Held(HOLD, 5), Held(CLOCKWISE, 5)]);
    assert_eq!(
        (locked(&game), game.state()["hold"].as_str(), piece(&game).facing),
        (0, Some("T"), 1)
    );
}

#[test]
fn drop_turn_and_hold_never_repeat() {
    let mut game = practice(&[], "OIT");
    tick(&mut game, &[Press(DROP), Press(HOLD), Press(CLOCKWISE)]);
    wait(&mut game, 300);
    assert_eq!(
        (locked(&game), game.state()["hold"].as_str(), piece(&game).facing),
        (1, Some("I"), 1)
    );
}

#[test]
fn soft_drop_multiplies_gravity_and_scores_one_a_row() {
    let mut game = with(10, 2, 20);
    tick(&mut game, &[Press(DOWN)]);
    wait(&mut game, 29);
    assert_eq!((row(&game), game.status().score), (11, 11));
    tick(&mut game, &[Release(DOWN)]);
    wait(&mut game, 30);
    press(&mut game, &[DROP]);
    assert_eq!(game.status().score, 11 + 2 * 8);
}

#[test]
fn instant_soft_drop_does_not_lock_and_follows_a_slide_down() {
    let mut game =
        practice_with(Handling { soft_drop: 0, ..Default::default() }, &[".....#...."], "O");
    tick(&mut game, &[Press(DOWN)]);
    assert_eq!((row(&game), locked(&game)), (18, 0));
    press(&mut game, &[LEFT, RIGHT]);
    assert_eq!((row(&game), column(&game), game.status().score), (19, 3, 19));
}

#[test]
fn keys_and_needless_keys_are_counted() {
    let mut game = with(1, 0, 20);
    press(&mut game, &[LEFT, LEFT, LEFT, LEFT, DROP]);
    assert_eq!((game.field.position.keys, game.field.position.faults), (5, 3));
    press(&mut game, &[LEFT, RIGHT, HOLD]);
    tick(&mut game, &[Press(RIGHT)]);
    press(&mut game, &[DROP]);
    assert_eq!(stack(&game), ["OO......OO"; 2]);
    assert_eq!((game.field.position.keys, game.field.position.faults), (10, 3));
}

fn in_tenths(das: u32, arr: u32, das_cut: u32) -> Practice {
    let [das, arr, das_cut] = [das, arr, das_cut].map(Tenths);
    practice_with(Handling { das, arr, das_cut, soft_drop: 20 }, &[], "OOOO")
}

#[test]
fn a_repeat_that_falls_between_two_ticks_acts_in_the_later_and_the_fraction_carries() {
    assert_eq!(columns(&mut in_tenths(20, 15, 0), &[Press(RIGHT)], 6), "556678");
    assert_eq!(columns(&mut in_tenths(15, 15, 0), &[Press(RIGHT)], 6), "556778");
    assert_eq!(columns(&mut in_tenths(21, 0, 0), &[Press(RIGHT)], 4), "5558");
}

#[test]
fn an_arr_below_one_tick_moves_several_columns_in_a_tick() {
    assert_eq!(columns(&mut in_tenths(20, 5, 0), &[Press(RIGHT)], 4), "5568");
    assert_eq!(columns(&mut in_tenths(15, 5, 0), &[Press(RIGHT)], 4), "5578");
    assert_eq!(columns(&mut in_tenths(10, 1, 0), &[Press(LEFT)], 3), "320");
}

#[test]
fn the_das_cut_rests_a_charged_key_for_a_new_piece_a_held_one_and_a_turn() {
    let mut game = in_tenths(10, 0, 30);
    assert_eq!(columns(&mut game, &[Press(LEFT)], 2), "30");
    assert_eq!(columns(&mut game, &[Press(DROP)], 4), "4440");
    assert_eq!(columns(&mut game, &[Press(HOLD)], 4), "4440");
    let mut game = in_tenths(10, 10, 30);
    assert_eq!(columns(&mut game, &[Press(RIGHT)], 2), "56");
    assert_eq!(columns(&mut game, &[Press(CLOCKWISE)], 5), "66678");
}

#[test]
fn the_das_cut_holds_back_no_tap() {
    let mut game = in_tenths(100, 20, 300);
    press(&mut game, &[DROP, LEFT]);
    assert_eq!(column(&game), 3);
}
