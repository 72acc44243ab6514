//! Dig: its garbage, its end and its best times.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use super::*;
use crate::modern::dig::{Dig, DigSetup};

fn dig(rows: u32, seed: u64) -> Field<Dig> {
    let mut setup = DigSetup::default();
    setup.rows = rows;
    setup.start(seed).unwrap()
}

fn finished(rows: u32, ticks_a_piece: u32) -> Field<Dig> {
    let mut game = dig(rows, 1);
    while !game.is_over() {
        wait(&mut game, ticks_a_piece - 1);
        autoplay(&mut game);
    }
    game
}

#[test]
fn a_dig_ends_with_its_last_row_of_garbage_and_then_ranks() {
    for rows in [10, 18, 100] {
        let game = finished(rows, 1);
        assert!(game.status().ranked && game.lines() >= rows);
        assert_eq!(
            (&game.state()["garbage"], game.position.stack.rows_with_garbage()),
            (&json!(0), 0)
        );
    }
}

#[test]
fn each_length_keeps_its_best_time_and_a_top_out_none() {
    let (slow, quick, long) = (finished(10, 2), finished(10, 1), finished(18, 1));
    let mut lost = dig(100, 1);
    press(&mut lost, &[DROP; 20]);
    assert!(lost.status().over && !lost.status().ranked);
    let add = |stored, game: &Field<Dig>| game.progress(&stored).unwrap().unwrap();
    let stored = [&slow, &quick, &slow, &long, &lost].into_iter().fold(Value::Null, add);
    assert_eq!(stored, json!({"best": {"10": quick.ticks, "18": long.ticks}}));
}

#[test]
fn stored_best_times_are_kept_beside_a_new_one() {
    let sample = include_str!("../../../../../../tests/data/compat/progress-2/tetris-dig.json");
    let (file, game) = (serde_json::from_str::<Value>(sample).unwrap(), finished(18, 1));
    let best = json!({"best": {"10": 1412, "18": game.ticks, "100": 15630}});
    assert_eq!(game.progress(&file["progress"]).unwrap(), Some(best));
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn ten_rows_stand_while_more_are_to_come_and_no_cell_is_lost(
        rows in select(&[10_u32, 18, 100][..]),
        seed: u64,
    ) {
        let mut game = dig(rows, seed);
        let holes: Vec<_> = picture(&game.position).iter().map(|row| row.find('.')).collect();
        prop_assert!(holes.windows(2).all(|pair| pair[0] != pair[1]));
        while !game.is_over() {
            let (left, tally) = (game.state()["garbage"].as_u64().unwrap() as u32, &game.position.tally);
            let standing = game.position.stack.rows_with_garbage();
            prop_assert_eq!(standing, left.min(10));
            let risen = rows - left + standing;
            prop_assert_eq!(cells(&game.position) + 10 * tally.lines, 9 * risen + 4 * tally.pieces());
            autoplay(&mut game);
        }
    }
}
