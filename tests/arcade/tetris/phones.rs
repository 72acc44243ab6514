//! The layouts of a phone, and classic's zoom.

use super::START;
use crate::golden::assert_screen;
use crate::support::{arg, play, root};

const DROPS: &str = "press c left left left space right right right space space; wait 40";

#[test]
fn each_layout_upright_and_sideways() {
    let opener = root("tests/data/tetris/pages-opener.fumen");
    for frame in ["upright", "sideways"] {
        for (name, flags, keys) in [
            ("classic", &["--mode", "classic"][..], DROPS),
            ("sprint", &["--mode", "sprint"], DROPS),
            ("practice", &["--board", arg(&opener), "--lang", "zh"], "press . ."),
            ("versus", &["--players", "2"], "press c a a a w d d d w left up up; wait 40"),
        ] {
            let args = [&["tetris", "--seed", "2"], flags].concat();
            let script = format!("frame {frame}; {START}; {keys}");
            assert_screen(&format!("tetris-{name}-{frame}"), &args, &script);
        }
    }
}

#[test]
fn a_key_zooms_classic_and_changes_nothing_else() {
    let args = ["tetris", "--seed", "1"];
    let script = |key| format!("press enter; press {key}; {DROPS}; state");
    assert_screen("tetris-classic-zoomed", &args, &script("z"));
    assert_eq!(play(&args, &script("z")), play(&args, &script("x")));
}
