//! How each mode ends, and what sprint and practice add.

use serde_json::{Value, json};

use super::*;
use crate::games::tetris::modern::piece::Kind;
use crate::games::tetris::modern::practice::UNDOS;
use crate::games::tetris::modern::setup::HandlingFlags;
use crate::games::tetris::modern::{MARATHON, PRACTICE, SPRINT};

use crate::kit::{ArcadeGame, Mode, Prefs, Setup};

fn round(goal: Goal) -> Modern {
    ModernSetup::new(goal).start(1).unwrap()
}

/// Clears four lines, and leaves a cell.
fn clear_four(game: &mut Modern) -> Vec<Sound> {
    let board = ["#.........", "#########.", "#########.", "#########.", "#########."];
    arrange(game, &board, Piece { kind: Kind::I, facing: 1, x: 7, y: 36 });
    press(game, &[crate::games::tetris::buttons::DROP])
}

#[test]
fn a_marathon_scores_by_the_level_before_the_clear_and_ends_at_150_lines() {
    let mut game = round(Goal::Marathon);
    game.position.tally.lines = 18;
    assert_eq!(clear_four(&mut game), [Sound::LevelUp]);
    assert_eq!((game.status().score, game.level()), (1600, 3));
    game.position.tally.lines = 146;
    assert_eq!(clear_four(&mut game), [Sound::BigClear, Sound::Win]);
    let status = game.status();
    assert_eq!((status.over, status.ranked, status.level), (true, true, 15));
}

#[test]
fn the_first_level_of_a_marathon_goes_round_and_sets_the_speed() {
    let mut setup = ModernSetup::new(Goal::Marathon);
    setup.choose(0, -1);
    let mut game = setup.start(1).unwrap();
    wait(&mut game, 3);
    assert_eq!((game.level(), row(&game)), (15, 7));
}

#[test]
fn an_ultra_stays_at_level_one_and_ends_after_two_minutes() {
    let mut game = round(Goal::Ultra);
    (0..5).for_each(|_| _ = clear_four(&mut game));
    game.ticks = 7199;
    assert_eq!((game.level(), game.status().over), (1, false));
    assert_eq!(tick(&mut game, &[]), [Sound::Win]);
    assert!(game.status().over && game.status().ranked);
}

/// A sprint of ten fours, each taking so many ticks.
fn sprint(ticks: u32, progress: &Value) -> Modern {
    let mut setup = ModernSetup::new(Goal::Sprint);
    setup.prepare(&Prefs::default(), progress).unwrap();
    let mut game = setup.start(1).unwrap();
    for _ in 0..10 {
        assert!(!game.status().over);
        wait(&mut game, ticks - 1);
        clear_four(&mut game);
    }
    game
}

#[test]
fn a_sprint_keeps_the_splits_of_the_fastest_and_compares_with_them() {
    let first = sprint(20, &Value::Null);
    assert!(first.status().over && first.status().ranked);
    let stored = first.progress(&Value::Null).unwrap().unwrap();
    assert_eq!((&stored, first.behind(0)), (&json!({"best": [60, 100, 160, 200]}), None));
    let (slower, faster) = (sprint(21, &stored), sprint(10, &stored));
    assert_eq!([slower.behind(0), faster.behind(3)], [Some(3), Some(-100)]);
    assert_eq!(slower.progress(&stored).unwrap().unwrap(), stored);
    assert_eq!(faster.progress(&stored).unwrap().unwrap(), json!({"best": [30, 50, 80, 100]}));
}

#[test]
fn a_sprint_that_tops_out_sets_no_record() {
    let mut game = round(Goal::Sprint);
    (0..3).for_each(|_| _ = clear_four(&mut game));
    press(&mut game, &[crate::games::tetris::buttons::DROP; 30]);
    assert!(game.status().over && !game.status().ranked);
    assert_eq!(game.progress(&Value::Null).unwrap().unwrap(), json!({"best": null}));
}

#[test]
fn undo_brings_back_the_stack_the_score_the_hold_and_the_queue() {
    let mut game = practice(&["###....###"], "TI");
    let start = game.state();
    press(&mut game, &[crate::games::tetris::buttons::HOLD, crate::games::tetris::buttons::DROP]);
    assert_eq!(game.status().score, 2 * 19 + 100 + 800);
    let second = game.state();
    press(
        &mut game,
        &[
            crate::kit::Button::LEFT,
            crate::games::tetris::buttons::DROP,
            crate::kit::Button::LEFT,
            crate::games::tetris::buttons::UNDO,
        ],
    );
    assert_eq!(game.state(), second);
    press(&mut game, &[crate::games::tetris::buttons::UNDO, crate::games::tetris::buttons::UNDO]);
    assert_eq!((game.state(), game.status().score), (start, 0));
}

#[test]
fn undo_takes_up_a_lost_round_with_no_key_held() {
    let mut game = practice(&["....#....."; 19], "OO");
    assert!(!game.reopened_by(Action::Press(crate::games::tetris::buttons::UNDO)));
    tick(
        &mut game,
        &[
            Action::Press(crate::games::tetris::buttons::DROP),
            Action::Press(crate::kit::Button::LEFT),
        ],
    );
    assert!(
        game.status().over && game.reopened_by(Action::Press(crate::games::tetris::buttons::UNDO))
    );
    press(&mut game, &[crate::games::tetris::buttons::UNDO]);
    wait(&mut game, 20);
    assert_eq!((column(&game), game.status().ranked), (4, false));
}

#[test]
fn undo_reaches_back_a_thousand_pieces() {
    let mut game = practice(&[], &"O".repeat(UNDOS + 10));
    for index in 0..UNDOS + 5 {
        let slide = vec![Button::RIGHT; index % 5 * 2];
        press(
            &mut game,
            &[&[crate::kit::Button::LEFT; 4][..], &slide, &[crate::games::tetris::buttons::DROP]]
                .concat(),
        );
    }
    press(&mut game, &[crate::games::tetris::buttons::UNDO; UNDOS + 5]);
    assert_eq!(locked(&game), 5);
}

#[test]
fn only_practice_has_undo_and_hints() {
    let mut game = round(Goal::Sprint);
    press(
        &mut game,
        &[
            crate::games::tetris::buttons::DROP,
            crate::games::tetris::buttons::UNDO,
            crate::games::tetris::buttons::HINT,
        ],
    );
    assert_eq!((locked(&game), game.computer_moves(), game.position.keys), (1, vec![], 1));
}

#[test]
fn the_hint_finds_a_spin_and_shows_only_when_asked() {
    let mut game = practice(&["##........", "#...######", "##.#######"], "TO");
    let advice = game.computer_moves();
    tick(&mut game, &advice);
    assert_eq!((game.state()["hint"].is_null(), game.computer_moves()), (true, vec![]));
    press(&mut game, &[crate::games::tetris::buttons::HINT]);
    assert_eq!(game.state()["hint"], json!([[1, 18], [2, 18], [2, 19], [3, 18]]));
}

#[test]
fn advice_for_a_piece_that_has_gone_is_ignored() {
    let mut game = practice(&[], "TT");
    let advice = game.computer_moves();
    tick(
        &mut game,
        &[
            &[crate::games::tetris::buttons::HINT, crate::games::tetris::buttons::HOLD]
                .map(Action::Press)[..],
            &advice,
        ]
        .concat(),
    );
    assert!(game.state()["hint"].is_null());
}

#[test]
fn the_computer_finishes_a_marathon() {
    let mut game = round(Goal::Marathon);
    while !game.is_over() {
        autoplay(&mut game);
    }
    assert!(game.is_finished());
}

#[test]
fn the_preview_player_finishes_a_sprint_key_by_key() {
    let mut game = round(Goal::Sprint);
    while !game.is_over() {
        let keys = game.demonstrate();
        tick(&mut game, &keys);
    }
    assert!(game.is_finished() && game.ticks < 60 * 60, "{} ticks", game.ticks);
}

#[test]
fn flags_go_before_the_settings_and_the_replay_carries_the_result() {
    let mut setup = ModernSetup::new(Goal::Ultra);
    setup.flags = HandlingFlags { arr: Some(0), ..Default::default() };
    let handling = Handling { das: 7, arr: 5, soft_drop: 40 };
    let mut prefs = Prefs::default();
    prefs.set(&super::super::options::DAS, handling.das);
    prefs.set(&super::super::options::ARR, handling.arr);
    prefs.set(&super::super::options::SOFT_DROP, handling.soft_drop);
    setup.prepare(&prefs, &Value::Null).unwrap();
    assert_eq!(
        json!(setup),
        json!({"handling": {"das": 7, "arr": 0, "soft_drop": 40}, "level": 1})
    );
}

#[test]
fn a_damaged_setup_is_refused() {
    let open = |mode: &Mode, field: &str, value: Value| {
        let mut setup = json!(ModernSetup::new(Goal::Practice));
        setup[field] = value;
        (mode.setup)(Some(setup)).and_then(|setup| setup.open(1)).is_ok()
    };
    assert!(open(&MARATHON, "level", json!(15)) && open(&PRACTICE, "queue", json!("T")));
    for (mode, field, value) in [
        (&MARATHON, "level", json!(0)),
        (&MARATHON, "level", json!(16)),
        (&SPRINT, "level", json!(2)),
        (&SPRINT, "queue", json!("IIII")),
        (&SPRINT, "board", json!(["#########."])),
        (&SPRINT, "best", json!([1, 2])),
        (&SPRINT, "handling", json!({"das": 0, "arr": 0, "soft_drop": 0})),
        (&SPRINT, "handling", json!({"das": 1, "arr": 0, "soft_drop": u32::MAX})),
        (&PRACTICE, "queue", json!("X")),
        (&PRACTICE, "board", json!(vec!["#........."; 41])),
    ] {
        assert!(!open(mode, field, value.clone()), "{} {field} {value}", mode.name);
    }
}
