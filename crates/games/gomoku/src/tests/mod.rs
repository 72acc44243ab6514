//! Every mode through the arcade's own interface: phones, fingers, pads and the ways between modes.

mod teaching;

use fangkuai_kit::{
    Action, ArcadeGame, Button, Flags, Frame, GivenFile, Keymap, Lang, Mode, Mouse, Prefs, Request,
    Screen, Setup, audit,
};
use serde_json::{Value, json};

use crate::GAME;
use crate::controls::{self, OPTIONS};
use crate::modes::{ANALYSIS, CLASSIC, CLUB};
use crate::question::{Answer, answer};

struct Round {
    mode: &'static Mode,
    setup: Box<dyn Setup>,
    game: Box<dyn ArcadeGame>,
}

impl Round {
    fn of(setup: Box<dyn Setup>) -> Round {
        let mode = GAME.mode_of.unwrap()(&setup.to_json());
        Round { mode, game: setup.open(1).unwrap(), setup }
    }

    /// With flags such as `side=both`. The value of `file` is an SGF's text.
    fn new(mode: &'static Mode, given: &[&str]) -> Round {
        let mut all = Flags::default();
        for (name, value) in given.iter().map(|flag| flag.split_once('=').unwrap()) {
            let flag = mode.flags.iter().find(|flag| flag.name == name).unwrap();
            all = match name {
                "file" => all.with_file(flag, GivenFile::new("a.sgf", value.into())),
                _ => all.with(flag, value),
            };
        }
        let mut setup = (mode.setup)(None).unwrap();
        setup.take_flags(&all).unwrap();
        Round::of(setup)
    }

    fn send(&mut self, actions: &[Action]) {
        if self.game.status().over {
            self.game.after_end().unwrap().review(actions);
        } else {
            self.game.tick(actions, &mut Vec::new());
        }
    }

    fn press(&mut self, buttons: &[Button]) {
        for &button in buttons {
            match self.game.editor().unwrap().requests(button).pop() {
                Some(Request::GoTo { mode, setup }) => {
                    *self = Round::of((mode.setup)(Some(setup)).unwrap());
                }
                _ => self.send(&[Action::Press(button), Action::Release(button)]),
            }
        }
    }

    /// Taps a point of a phone's 15×15 board, which lies `top` pixels down.
    fn tap(&mut self, (x, y): (i32, i32), frame: Frame, top: i32) {
        let actions = self.game.editor().unwrap().tap(12 + 21 * x, top + 12 + 21 * y, frame);
        self.send(&actions.unwrap());
    }

    fn think(&mut self) {
        let asker = self.game.asker().unwrap();
        let actions = asker.take_answer(answer(&asker.question(), &|| false));
        self.send(&actions);
    }

    /// Black makes five in the top row, or else the computer does in the second.
    fn finish(&mut self, wins: bool) {
        for x in 0..5 {
            let own = Action::Point(if wins { x } else { 2 * x }, 0);
            self.send(&[own, Answer::Move((x, 1)).to_action()]);
        }
    }

    fn row(&self, y: usize) -> String {
        self.game.state()["board"][y].as_str().unwrap().trim_end_matches('.').to_owned()
    }

    fn pad(&self) -> Vec<&'static str> {
        self.game.pad().unwrap().iter().map(|(_, label)| label.en).collect()
    }

    fn sgf(&mut self) -> String {
        let saved = self.game.editor().unwrap().requests(controls::SAVE).pop();
        let Some(Request::Export { bytes, .. }) = saved else { panic!("nothing was saved") };
        String::from_utf8(bytes).unwrap().split_once("RU[freestyle]").unwrap().1.replace('\n', "")
    }

    #[track_caller]
    fn assert_is_drawn_well(&self) {
        let keys = Keymap::new(self.mode.controls, &Default::default(), &Default::default());
        let (prefs, names) = (Prefs::default(), ["Alexandria Smith".to_owned(), "李明".to_owned()]);
        for frame in Frame::ALL {
            for (lang, since_end) in [(Lang::En, 0), (Lang::En, 20), (Lang::Zh, u32::MAX)] {
                let mut canvas = frame.canvas();
                let mut screen = Screen::new(&mut canvas, lang, &prefs, &keys);
                (screen.ticks_since_end, screen.names) = (since_end, &names);
                let faults = audit::faults_in(|| self.game.draw(&mut screen));
                assert_eq!(faults, [""; 0], "{frame:?} {lang:?}");
            }
        }
        let mut labels = self.pad();
        labels.sort();
        assert!(labels.windows(2).all(|pair| pair[0] != pair[1]), "{labels:?}");
    }
}

#[test]
fn a_game_is_drawn_well_in_every_frame() {
    let mut round = Round::new(&CLASSIC, &["level=1"]);
    round.assert_is_drawn_well();
    round.finish(true);
    round.assert_is_drawn_well();
    round.press(&[controls::REVIEW]);
    for _ in 0..9 {
        round.assert_is_drawn_well();
        round.think();
    }
    round.assert_is_drawn_well();

    let mut round = Round::new(&CLUB, &["side=both", "rule=renju", "opening=swap2", "clock=180"]);
    for x in 0..3 {
        round.send(&[Action::Point(x, 0)]);
        round.assert_is_drawn_well();
    }
    assert_eq!(round.pad()[..4], ["Take black", "Take white", "Add 2 stones", "Undo"]);
    for size in ["position=5x5 a1", "position=22x22 a1v22"] {
        Round::new(&CLASSIC, &[size]).assert_is_drawn_well();
    }
}

#[test]
fn the_analysis_board_is_drawn_well_in_every_frame() {
    let file =
        format!("file=(;SZ[15];B[hh](;W[ig]C[{}])(;W[hg]))", "A long comment, 和中文。".repeat(40));
    let mut round = Round::new(&ANALYSIS, &[&file]);
    round.think();
    for button in [controls::READ, controls::BACK, controls::DELETE, controls::SET_UP, OPTIONS[1]] {
        round.assert_is_drawn_well();
        round.press(&[button]);
    }
    round.assert_is_drawn_well();
}

#[test]
fn a_finger_aims_the_one_cursor_and_then_confirms() {
    for (mode, upright_top) in [(&CLASSIC, 54), (&ANALYSIS, 40)] {
        for (frame, top) in [(Frame::Upright, upright_top), (Frame::Sideways, 0)] {
            let mut round = Round::new(mode, &["side=both"]);
            round.tap((7, 7), frame, top);
            round.tap((2, 2), frame, top);
            assert_eq!([round.row(2), round.row(7)], ["", ""]);
            round.press(&[Button::RIGHT, controls::PLACE]);
            assert_eq!(round.row(2), "...X");
            round.tap((0, 2), frame, top);
            round.tap((0, 2), frame, top);
            assert_eq!(round.row(2), "O..X");
        }
    }
}

#[test]
fn a_phones_own_buttons_can_be_tapped() {
    let mut round = Round::new(&CLUB, &["side=both", "opening=swap2", "position=h8i9j7"]);
    let editor = round.game.editor().unwrap();
    assert_eq!(editor.tap(160, 460, Frame::Upright), None);
    assert_eq!(editor.mouse(Mouse::Press, 160, 460, Frame::Upright), [Action::Press(OPTIONS[1])]);
}

#[test]
fn the_pad_offers_only_what_applies() {
    let mut round = Round::new(&CLASSIC, &[]);
    assert_eq!(round.pad(), ["Place", "Hint", "Numbers", "Save", "Open"]);
    round.finish(true);
    assert_eq!(round.pad()[..4], ["Next level", "Review", "Variations", "Undo"]);
}

#[test]
fn only_a_win_leads_to_the_next_level() {
    for (level, wins, next) in [(1, true, 2), (1, false, 1), (6, true, 6)] {
        let mut round = Round::new(&CLASSIC, &[&format!("level={level}")]);
        round.finish(wins);
        let progress = round.game.progress(&json!({"beaten": level})).unwrap().unwrap();
        round.setup.prepare(&Prefs::default(), &progress).unwrap();
        round.setup.advance();
        assert_eq!(round.setup.to_json()["level"], next);
        round.press(&[controls::PLACE]);
        let status = round.game.status();
        assert_eq!((status.level, status.over), (next, next == level));
    }
}

#[test]
fn playing_on_and_coming_back_gives_the_same_tree_with_the_new_moves() {
    use controls::{BRANCH_DOWN, PLAY_ON, UNDO, VARIATIONS};
    let mut round = Round::new(&ANALYSIS, &["file=(;SZ[15];B[hh]C[kept](;W[ig];B[jf])(;W[hg]))"]);
    round.press(&[BRANCH_DOWN, PLAY_ON]);
    round.send(&[Action::Point(0, 0), Answer::Move((1, 0)).to_action()]);
    round.press(&[VARIATIONS]);
    assert_eq!(round.sgf(), ";B[hh]C[kept](;W[ig];B[jf])(;W[hg];B[aa];W[ba]))");
    assert_eq!((round.row(0), &round.game.state()["depth"]), ("XO".to_owned(), &json!(4)));

    round.press(&[PLAY_ON, UNDO]);
    round.send(&[Action::Point(2, 0)]);
    round.press(&[VARIATIONS]);
    assert_eq!(round.sgf(), ";B[hh]C[kept](;W[ig];B[jf])(;W[hg](;B[aa];W[ba])(;B[ca])))");
}

#[test]
fn a_game_that_is_undone_beyond_a_set_up_start_becomes_a_variation_too() {
    let mut round = Round::new(&ANALYSIS, &["file=(;AB[hh]AW[ii])"]);
    round.press(&[controls::PLAY_ON, controls::UNDO]);
    round.send(&[Action::Point(0, 0)]);
    round.press(&[controls::VARIATIONS]);
    assert_eq!(round.sgf(), "AB[hh]AW[ii];AE[hh][ii]PL[B];B[aa])");
}

#[test]
fn each_game_of_a_collection_has_its_own_rule_unless_a_flag_names_one() {
    let file = "file=(;RU[renju];B[hh])(;RU[freestyle];B[ii])(;B[aa])";
    let rules = |given: &[&str]| {
        let mut round = Round::new(&CLASSIC, given);
        let mut rules = vec![round.game.state()["rule"].clone()];
        for buttons in [
            &[controls::BRANCH_DOWN][..],
            &[controls::PLAY_ON, controls::VARIATIONS, controls::VARIATIONS],
            &[controls::BRANCH_DOWN],
            &[controls::START],
        ] {
            round.press(buttons);
            rules.push(round.game.state()["rule"].clone());
        }
        Value::from(rules)
    };
    assert_eq!(rules(&[file]), json!(["renju", "freestyle", "freestyle", "freestyle", "renju"]));
    assert_eq!(rules(&[file, "rule=standard"]), Value::from(["standard"; 5].to_vec()));
}

#[test]
fn two_people_are_two_only_in_a_game() {
    let people = |mode, given| Round::new(mode, &[given]).setup.people();
    assert_eq!(people(&CLASSIC, "side=both"), 2);
    assert_eq!([people(&CLASSIC, "side=white"), people(&ANALYSIS, "side=both")], [1, 1]);
}
