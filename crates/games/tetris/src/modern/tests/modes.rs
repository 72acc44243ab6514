//! How each ranked mode ends, and what sprint adds.

use fangkuai_kit::{ChoiceRows, Flags, Mode, Prefs, Setup};
use serde_json::Value;

use super::*;
use crate::modern::marathon::{self, MarathonSetup};
use crate::modern::rules::field::Field;
use crate::modern::rules::handling::Tenths;
use crate::modern::settings::{self, SETTINGS};
use crate::modern::solo::Goal;
use crate::modern::sprint::{self, Sprint, SprintSetup};
use crate::modern::ultra::UltraSetup;
use crate::modern::{dig, practice, versus};
use crate::piece::Kind;

/// Clears four lines, and leaves a cell.
fn clear_four(game: &mut Field<impl Goal>) -> Vec<Sound> {
    let board = ["#.........", "#########.", "#########.", "#########.", "#########."];
    arrange(&mut game.position, &board, Piece { kind: Kind::I, facing: 1, x: 7, y: 36 });
    press(game, &[DROP])
}

#[test]
fn a_marathon_scores_by_the_level_before_the_clear_and_ends_at_150_lines() {
    let mut game = MarathonSetup::default().start(1).unwrap();
    game.position.tally.lines = 18;
    assert_eq!(clear_four(&mut game), [Sound::LevelUp]);
    assert_eq!((game.status().score, game.level()), (1600, 3));
    game.position.tally.lines = 146;
    assert_eq!(clear_four(&mut game), [Sound::BigClear, Sound::Combo(1), Sound::Win]);
    let status = game.status();
    assert_eq!((status.over, status.ranked, status.level), (true, true, 15));
}

#[test]
fn the_first_level_of_a_marathon_goes_round_and_sets_the_speed() {
    let mut setup = MarathonSetup::default();
    setup.choose(0, -1);
    let mut game = setup.start(1).unwrap();
    wait(&mut game, 3);
    assert_eq!((game.level(), game.position.piece().unwrap().bottom() - HIDDEN_ROWS), (15, 7));
}

#[test]
fn an_ultra_stays_at_level_one_and_ends_after_two_minutes() {
    let mut game = UltraSetup::default().start(1).unwrap();
    for _ in 0..5 {
        clear_four(&mut game);
    }
    game.ticks = 7199;
    assert_eq!((game.level(), game.status().over), (1, false));
    assert_eq!(tick(&mut game, &[]), [Sound::Win]);
    assert!(game.status().over && game.status().ranked);
}

/// A sprint of ten fours, each taking so many ticks.
fn sprint(ticks: u32, progress: &Value) -> Field<Sprint> {
    let mut setup = SprintSetup::default();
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
    assert_eq!((&stored, first.rules.behind(0)), (&json!({"best": [60, 100, 160, 200]}), None));
    let (slower, faster) = (sprint(21, &stored), sprint(10, &stored));
    assert_eq!([slower.rules.behind(0), faster.rules.behind(3)], [Some(3), Some(-100)]);
    assert_eq!(slower.progress(&stored).unwrap().unwrap(), stored);
    assert_eq!(faster.progress(&stored).unwrap().unwrap(), json!({"best": [30, 50, 80, 100]}));
}

#[test]
fn a_sprint_that_tops_out_sets_no_record() {
    let mut game = SprintSetup::default().start(1).unwrap();
    for _ in 0..3 {
        clear_four(&mut game);
    }
    press(&mut game, &[DROP; 30]);
    assert!(game.status().over && !game.status().ranked);
    assert_eq!(game.progress(&Value::Null).unwrap().unwrap(), json!({"best": null}));
}

#[test]
fn only_practice_has_undo_and_hints() {
    let mut game = SprintSetup::default().start(1).unwrap();
    press(&mut game, &[DROP, UNDO, HINT]);
    assert_eq!(
        (game.position.tally.pieces(), game.position.keys, game.asker().is_none()),
        (1, 1, true)
    );
}

#[test]
fn the_preview_player_finishes_a_marathon() {
    let mut game = MarathonSetup::default().start(1).unwrap();
    while !game.is_over() {
        autoplay(&mut game);
    }
    assert!(game.lines() >= 150);
}

#[test]
fn the_preview_player_finishes_a_sprint_key_by_key() {
    let mut game = SprintSetup::default().start(1).unwrap();
    while !game.is_over() {
        let keys = game.demonstrate();
        tick(&mut game, &keys);
    }
    assert!(game.status().ranked && game.ticks < 60 * 60, "{} ticks", game.ticks);
}

#[test]
fn flags_go_before_the_settings_and_the_replay_carries_the_result() {
    let mut setup = UltraSetup::default();
    setup.take_flags(&Flags::default().with(&settings::ARR, "0.5")).unwrap();
    let mut prefs = Prefs::default();
    SETTINGS.iter().zip([70, 50, 0, 40]).for_each(|(setting, value)| prefs.set(setting, value));
    setup.prepare(&prefs, &Value::Null).unwrap();
    assert_eq!(
        json!(setup),
        json!({"handling": {"das": 7, "arr": 0.5, "soft_drop": 40}, "level": 1})
    );
    assert_eq!(setup.start(1).unwrap().handling.arr, Tenths(5));
}

#[test]
fn a_damaged_setup_is_refused() {
    let open = |mode: &Mode, field: &str, value: Value| {
        let mut setup = (mode.setup)(None).unwrap().to_json();
        setup[field] = value;
        (mode.setup)(Some(setup)).and_then(|setup| setup.open(1)).is_ok()
    };
    assert!(
        open(&marathon::MODE, "level", json!(15)) && open(&practice::MODE, "queue", json!("T"))
    );
    for (mode, field, value) in [
        (&marathon::MODE, "level", json!(0)),
        (&marathon::MODE, "level", json!(16)),
        (&sprint::MODE, "level", json!(2)),
        (&sprint::MODE, "queue", json!("IIII")),
        (&sprint::MODE, "board", json!(["#########."])),
        (&sprint::MODE, "best", json!([1, 2])),
        (&sprint::MODE, "handling", json!({"das": 0, "arr": 0, "soft_drop": 0})),
        (&sprint::MODE, "handling", json!({"das": 1.25, "arr": 0, "soft_drop": 0})),
        (&sprint::MODE, "handling", json!({"das": 1, "arr": 0, "das_cut": 1e30, "soft_drop": 0})),
        (&sprint::MODE, "handling", json!({"das": 1, "arr": 0, "soft_drop": u32::MAX})),
        (&practice::MODE, "queue", json!("X")),
        (&practice::MODE, "board", json!(vec!["#........."; 41])),
        (&practice::MODE, "board", json!(["#"])),
        (&dig::MODE, "rows", json!(11)),
        (&versus::MODE, "level", json!(0)),
        (&versus::MODE, "players", json!(3)),
        (&versus::MODE, "opponent", json!("a command")),
    ] {
        assert!(!open(mode, field, value.clone()), "{} {field} {value}", mode.name);
    }
}
