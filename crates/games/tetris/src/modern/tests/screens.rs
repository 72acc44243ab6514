//! Every mode, in every frame and language.

use std::sync::LazyLock;

use fangkuai_kit::audit::faults_in;
use serde_json::Value;

use super::*;
use crate::modern::versus;
use crate::modern::view::layout::Layout;
use crate::{GAME, classic};

static NAMES: LazyLock<[String; 2]> =
    LazyLock::new(|| ["Alexandria Smith-Wellington", "王小明"].map(String::from));

fn assert_well_drawn(game: &dyn ArcadeGame, controls: &'static Controls, what: &str) {
    let mut zoomed = Prefs::default();
    zoomed.set(&classic::zoomed::ZOOM, 1);
    for look in Frame::ALL.into_iter().flat_map(|frame| [(frame, Lang::En), (frame, Lang::Zh)]) {
        let faults = faults_in(|| {
            drawn(look, &zoomed, controls, |screen| {
                screen.names = &*NAMES;
                game.draw(screen);
            });
        });
        assert_eq!(faults, [""; 0], "{what} in {look:?}");
    }
}

/// Draws a round at its start, after a clear, at a game's end and at its own end.
fn play_through(name: &str, changes: Value) {
    let mode = GAME.modes.iter().find(|mode| mode.name == name).unwrap();
    let mut stored = (mode.setup)(None).unwrap().to_json();
    for (field, value) in changes.as_object().unwrap() {
        stored[field] = value.clone();
    }
    let setup = (mode.setup)(Some(stored)).unwrap();
    let controls = setup.controls().unwrap_or(mode.controls);
    let mut game = setup.open(2).unwrap();
    assert_well_drawn(&*game, controls, name);
    while game.state()["lines"] == 0 {
        let actions = game.demonstrate();
        game.tick(&actions, &mut Vec::new());
    }
    assert_well_drawn(&*game, controls, name);
    let bound: Vec<Button> = controls.bindings.iter().map(|binding| binding.button).collect();
    assert!(game.pad().unwrap().iter().all(|(button, _)| bound.contains(button)), "{name}");
    for _ in 0..2 {
        game.tick(&[Action::Press(DROP); 30], &mut Vec::new());
    }
    assert_well_drawn(&*game, controls, name);
    if !game.status().over {
        while !game.status().over {
            game.tick(&[Action::Press(DROP)], &mut Vec::new());
        }
        assert_well_drawn(&*game, controls, name);
    }
    assert!(game.pad().unwrap().iter().all(|&(button, _)| button != DROP), "{name}");
}

#[test]
fn no_mode_has_faint_text_or_small_targets() {
    for mode in GAME.modes {
        play_through(mode.name, json!({}));
    }
    play_through("versus", json!({"players": 2}));
    play_through("versus", json!({"outside_bot": true}));
    play_through("practice", json!({"fumen": ["v115@vhDTJYKATPdQEFbMLEuoBAAxvByxB1qB", 1]}));
}

#[test]
fn the_longest_news_fits() {
    let mut game = practice(&["#########."; 8], "II");
    for _ in 0..2 {
        press(&mut game, &[CLOCKWISE, RIGHT, RIGHT, RIGHT, RIGHT, DROP]);
    }
    assert!(game.field.news.unwrap().clear.perfect);
    assert_well_drawn(&game, &WITH_TOOLS, "a perfect clear");
}

#[test]
fn on_a_phone_the_players_well_is_large() {
    for (frame, least) in [(Frame::Upright, 350), (Frame::Sideways, 280)] {
        for well in [
            Layout::of(frame).well,
            Layout::with_tools(frame).well,
            versus::layout::of(frame, 0).well,
            classic::zoomed::Layout::of(frame).well,
        ] {
            let stage = frame.stage();
            assert!(well.h >= least, "{well:?}");
            assert!(well.right() <= stage.right() && well.bottom() <= stage.bottom(), "{well:?}");
        }
    }
}
