//! A round with its review and its questions.

use fangkuai_bgi::Canvas;
use fangkuai_gomoku_engine::{Rule, Verdict};
use fangkuai_kit::{Keymap, Lang, Prefs, Random};

use super::*;
use crate::modes::{ANALYSIS, CLASSIC};
use crate::opening::Swap2Decision;
use crate::record::Record;
use crate::setup::Players;

const UNDO: Action = Action::Press(controls::UNDO);

fn any(random: &mut Random) -> Action {
    let button = random.pick(CLASSIC.controls.bindings).unwrap().button;
    let [x, y, black_chance] = [6, 6, 101].map(|bound| random.below(bound) as u8);
    match random.below(16) {
        0 => Action::Press(button),
        1 => Action::Press(controls::PLACE),
        2 => Action::Release(button),
        3 => Answer::Hint((x, y)).to_action(),
        4 => Answer::Swap2(*random.pick(&Swap2Decision::ALL).unwrap()).to_action(),
        5..8 => Action::Point(x, y),
        8..12 => Answer::Move((x, y)).to_action(),
        _ => Answer::Verdict(Verdict { best: Some((x, y)), black_chance }).to_action(),
    }
}

fn send(game: &mut Gomoku, action: Action) {
    if game.status().over && !game.reopened_by(action) {
        game.review(&[action]);
    } else {
        game.tick(&[action], &mut Vec::new());
    }
}

#[test]
fn no_question_ever_gets_the_number_of_an_earlier_one() {
    let record = Record { size: 15, moves: (0..8).map(|n| ((n / 2, n % 2), 0)).collect() };
    let mut game =
        Gomoku::new(&GomokuSetup { record, ..Default::default() }, 0, [&CLASSIC, &ANALYSIS])
            .unwrap();
    let verdict = Answer::Verdict(Verdict { best: None, black_chance: 50 }).to_action();
    let (hint, review) = (Action::Press(controls::HINT), Action::Press(controls::REVIEW));
    let (quiet, winning) = (Action::Point(9, 9), Action::Point(4, 0));
    let mut numbers = Vec::new();
    for (action, asks) in [
        (quiet, true),
        (UNDO, false),
        (hint, true),
        (quiet, true),
        (UNDO, false),
        (winning, false),
        (review, true),
        (verdict, true),
        (verdict, true),
        (verdict, true),
        (UNDO, false),
        (quiet, true),
        (review, true),
        (verdict, true),
        (Action::Press(controls::PLACE), true),
    ] {
        send(&mut game, action);
        assert_eq!(game.question_number().is_some(), asks, "after {action:?}");
        numbers.extend(game.question_number());
    }
    assert!(numbers.is_sorted_by(|a, b| a < b), "{numbers:?}");
}

#[test]
fn a_review_in_play_holds_the_game_and_counts_as_help() {
    let mut game = Gomoku::new(&GomokuSetup::default(), 0, [&CLASSIC, &ANALYSIS]).unwrap();
    send(&mut game, Action::Point(7, 7));
    let before = game.state();
    let [review, left, place] =
        [controls::REVIEW, Button::LEFT, controls::PLACE].map(Action::Press);
    for action in [review, left, Answer::Move((0, 0)).to_action(), Action::Point(1, 1), place] {
        send(&mut game, action);
        assert_eq!(game.state(), before, "after {action:?}");
    }
    assert!(game.rules.helped && matches!(game.wanted(), Some(Wanted::Reply { .. })));
}

#[test]
fn any_actions_can_be_drawn_and_what_a_replay_leaves_out_changes_no_state() {
    let mut random = Random::new(2);
    let (keys, prefs) =
        (Keymap::new(CLASSIC.controls, &Default::default(), &Default::default()), Prefs::default());
    let (mut canvas, mut endings) = (Canvas::new(), 0);
    for round in 0..6 {
        let record = Record { size: 5, moves: Vec::new() };
        let mut setup =
            GomokuSetup { players: Players::ALL[round % 3], record, ..Default::default() };
        if round >= 3 {
            (setup.rule, setup.opening, setup.clock) =
                (Rule::Renju, Opening::Swap2, "1".parse().ok());
        }
        let [mut live, mut replayed] =
            [(); 2].map(|()| Gomoku::new(&setup, 0, [&CLASSIC, &ANALYSIS]).unwrap());
        for tick in 0..1500 {
            let actions: Vec<_> = (0..random.below(4)).map(|_| any(&mut random)).collect();
            if live.status().over && !actions.iter().any(|&action| live.reopened_by(action)) {
                live.review(&actions);
                endings += 1;
            } else {
                live.tick(&actions, &mut Vec::new());
                replayed.tick(&actions, &mut Vec::new());
            }
            assert_eq!((live.state(), live.status()), (replayed.state(), replayed.status()));
            assert_eq!(live.rules.record(), replayed.rules.record());
            if tick % 20 == 0 {
                let lang = [Lang::En, Lang::Zh][tick / 20 % 2];
                let mut screen = Screen::new(&mut canvas, lang, &prefs, &keys);
                assert_eq!(fangkuai_kit::audit::faults_in(|| live.draw(&mut screen)), [""; 0]);
            }
        }
    }
    assert!(endings > 100, "{endings}");
}

#[test]
fn the_saved_record_has_each_moves_time() {
    let mut game = Gomoku::new(&GomokuSetup::default(), 0, [&CLASSIC, &ANALYSIS]).unwrap();
    for _ in 0..90 {
        game.tick(&[], &mut Vec::new());
    }
    send(&mut game, Action::Point(7, 8));
    send(&mut game, Answer::Move((0, 14)).to_action());
    let text = "Piskvorky 15x15, 0:0, 0\r\n8,9,1500\r\n1,15,16\r\n-1\r\n";
    let saved = game.requests(controls::SAVE);
    assert!(
        matches!(&saved[..], [Request::Export { extension: "psq", bytes }] if bytes == text.as_bytes())
    );
}

#[test]
fn the_preview_plays_a_game_to_its_end_without_the_engine() {
    let mut game = Gomoku::new(&GomokuSetup::default(), 3, [&CLASSIC, &ANALYSIS]).unwrap();
    for _ in 0..225 * 24 {
        let actions = if game.status().over { break } else { game.demonstrate() };
        game.tick(&actions, &mut Vec::new());
    }
    assert!(game.status().over);
}
