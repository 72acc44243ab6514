//! Effects, phones, and the ways on from a game.

use serde_json::json;

use super::{BOTH, GAME, Psq, clicks, stones};
use crate::golden::assert_screen;
use crate::support::{play, root};

#[test]
fn a_stone_lands_and_the_winning_line_is_drawn() {
    assert_screen("gomoku-landing", BOTH, &format!("press enter;{}wait 1", clicks(&GAME[..5])));
    assert_screen("gomoku-winning-line", BOTH, &format!("press enter;{}wait 22", clicks(&GAME)));
}

#[test]
fn phones_match_their_references() {
    let study = root("tests/data/gomoku/study.sgf").display().to_string();
    let swap2 = [BOTH, &["--opening", "swap2", "--clock", "5+3", "--position", "h8i9j7"]].concat();
    let playing = format!("press enter;{}wait 20;frame upright", clicks(&GAME[..12]));
    assert_screen("gomoku-upright", BOTH, &playing);
    assert_screen("gomoku-sideways", &swap2, "press enter;frame sideways");
    let script = "press enter h;press home x x;wait 20;frame upright";
    assert_screen("gomoku-analysis-upright", &["gomoku", &study], script);
}

#[test]
fn an_empty_board_is_a_key_away_from_a_finished_record_and_from_playing_on() {
    let psq = Psq::new(15, &GAME);
    for before in ["", "press b;press home x x;press g;"] {
        let states = play(&["gomoku", &psq.path], &format!("{before}state;press e;state"));
        assert!(stones(&states[0]) > 0);
        assert_eq!((stones(&states[1]), &states[1]["phase"]), (0, &json!("playing")));
    }
}

#[test]
fn a_player_who_runs_out_of_time_without_a_colour_is_named() {
    let args = [BOTH, &["--opening", "swap2", "--clock", "1", "--position", "h8i9j7"]].concat();
    assert_screen("gomoku-out-of-time", &args, "press enter;wait 3700");
}
