//! Frames from the middle of the modern modes' effects.

use super::START;
use super::modern_screens::assert_practice;
use crate::golden::assert_screen;

#[test]
fn four_rows_flash_and_the_rest_fall() {
    for (name, ticks) in [("tetris-effect-flash", 3), ("tetris-effect-fall", 10)] {
        let script = format!("press up right right right right space; wait {ticks}");
        assert_practice(name, "fours", &["--queue", "IT"], &script);
    }
}

#[test]
fn a_drop_leaves_a_trail_in_danger_and_the_result_counts_up() {
    let args = ["tetris", "--mode", "marathon", "--seed", "2"];
    let drops = |count| format!("{START}{}", "; wait 9; press space".repeat(count));
    assert_screen("tetris-effect-trail", &args, &format!("{}; wait 1", drops(2)));
    assert_screen("tetris-effect-danger", &args, &format!("{}; wait 20", drops(11)));
    assert_screen("tetris-effect-count-up", &args, &format!("{}; wait 18", drops(13)));
}
