//! Every mode's picture, in every frame and language.

use fangkuai_kit::{
    Action, ArcadeGame, EFFECTS, Frame, KeyChanges, Keymap, Lang, Mode, Prefs, Screen, audit,
};
use serde_json::{Value, json};

use crate::controls::PILOT;
use crate::party::setup::MODE as PARTY;
use crate::tests::{open, tick};
use crate::{classic, levels, versus};

/// How a picture is asked for.
#[derive(Clone, Copy)]
struct Shot {
    frame: Frame,
    lang: Lang,
    since_end: u32,
    has_effects: bool,
}

const DESK: Shot = Shot { frame: Frame::Desk, lang: Lang::En, since_end: 0, has_effects: true };

fn picture(mode: &Mode, game: &dyn ArcadeGame, shot: Shot, names: &[&str]) -> Vec<u8> {
    let (mut canvas, mut prefs) = (shot.frame.canvas(), Prefs::default());
    prefs.set(&EFFECTS, shot.has_effects.into());
    let keys = Keymap::new(mode.controls, &KeyChanges::new(), &KeyChanges::new());
    let names: Vec<String> = names.iter().map(|&name| name.into()).collect();
    let mut screen = Screen::new(&mut canvas, shot.lang, &prefs, &keys);
    screen.ticks_since_end = shot.since_end;
    screen.names = &names;
    game.draw(&mut screen);
    canvas.pixels().to_vec()
}

fn assert_faultless(mode: &Mode, game: &dyn ArcadeGame, since_end: u32) {
    let names = ["Alexandria Featherstonehaugh", "玩家", "", "Jo"];
    for frame in Frame::ALL {
        for lang in [Lang::En, Lang::Zh] {
            let shot = Shot { frame, lang, since_end, has_effects: true };
            let faults = audit::faults_in(|| drop(picture(mode, game, shot, &names)));
            assert!(faults.is_empty(), "{} in {frame:?}: {faults:?}", mode.name);
        }
    }
}

fn party(seats: &[&str], size: &str) -> Value {
    json!({
        "seats": seats, "difficulty": "easy", "size": size,
        "wrap": size == "small", "portals": true, "bonus": true,
    })
}

#[test]
fn every_mode_is_drawn_without_a_fault_from_its_start_to_its_results() {
    let row = " ".repeat(70);
    let wide = format!("d>D *{row}\nd>D{row}");
    let nest = include_str!("../levels/14-nest.snk");
    let meadow = include_str!("../levels/01-meadow.snk");
    let usual = crate::best_of_five::BOARD;
    for (mode, setup) in [
        (&classic::MODE, json!({ "board": null, "delay": 4 })),
        (&classic::MODE, json!({ "board": "dD*#", "delay": 4 })),
        (&classic::MODE, json!({ "board": wide, "delay": 4 })),
        (&levels::MODE, json!({ "level": 1, "board": meadow, "goal": 2, "delay": 12 })),
        (&levels::MODE, json!({ "level": 14, "board": nest, "goal": 2, "delay": 4 })),
        (&versus::MODE, json!({ "board": usual, "opponent": "hard", "delay": 4 })),
        (&versus::MODE, json!({ "board": wide, "opponent": "friend", "delay": 4 })),
        (&PARTY, party(&["person"], "small")),
        (&PARTY, party(&["person"; 4], "large")),
        (&PARTY, party(&["person", "computer", "computer"], "medium")),
    ] {
        let mut game = open(mode, setup, 1);
        let mut ticks = 0_u32;
        while !game.status().over {
            if ticks.is_multiple_of(if ticks < 600 { 67 } else { 1111 }) {
                assert_faultless(mode, game.as_ref(), 0);
            }
            // The player gives up after a while, so that every round ends.
            let keys = if ticks < 500 { game.demonstrate() } else { Vec::new() };
            tick(game.as_mut(), keys);
            ticks += 1;
        }
        for since_end in [0, 12, 64, u32::MAX] {
            assert_faultless(mode, game.as_ref(), since_end);
        }
    }
    let mut game = open(&classic::MODE, json!({ "board": null, "delay": 4 }), 1);
    tick(game.as_mut(), vec![Action::Press(PILOT)]);
    assert_faultless(&classic::MODE, game.as_ref(), 0);
}

#[test]
fn a_snake_moves_in_every_tick_with_effects_and_once_a_step_without() {
    for (has_effects, expected) in [(true, 12), (false, 1)] {
        let mut game = open(&classic::MODE, json!({ "board": null, "delay": 12 }), 0);
        let mut pictures = Vec::new();
        for ticks in 1..24 {
            tick(game.as_mut(), Vec::new());
            if ticks >= 12 {
                let shot = Shot { has_effects, ..DESK };
                pictures.push(picture(&classic::MODE, game.as_ref(), shot, &[]));
            }
        }
        pictures.dedup();
        assert_eq!(pictures.len(), expected);
    }
}

#[test]
fn both_people_of_a_match_are_named() {
    let game = (versus::MODE.setup)(None).unwrap().open(0).unwrap();
    let with = |names: &[&str]| picture(&versus::MODE, game.as_ref(), DESK, names);
    assert!(with(&["Ann", "Bob"]) != with(&["Ann", "Cy"]));
    assert!(with(&["Ann", "Bob"]) != with(&["Cy", "Bob"]));
}
