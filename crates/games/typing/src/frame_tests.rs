//! Every mode, drawn at several moments in every frame and language.

use fangkuai_bgi::Canvas;
use fangkuai_kit::{Action, ArcadeGame, Frame, Keymap, Lang, Mode, Prefs, Screen, audit};
use serde_json::json;

use crate::GAME;

pub fn picture(round: &dyn ArcadeGame, frame: Frame, lang: Lang, since_end: u32) -> Canvas {
    let (mut canvas, prefs, keys) = (frame.canvas(), Prefs::default(), Keymap::default());
    let mut screen = Screen::new(&mut canvas, lang, &prefs, &keys);
    screen.ticks_since_end = since_end;
    round.draw(&mut screen);
    canvas
}

/// A round at its start, in play, after one miss and after many, and at its end.
fn moments(mode: &Mode, kind_of_list: Option<&str>) -> Vec<Box<dyn ArcadeGame>> {
    let mut setup = (mode.setup)(None).unwrap().to_json();
    if let Some(kind) = kind_of_list {
        let list = [("a phrase of the longest kind", "释义".repeat(40)), ("Bär", "a bear".into())];
        setup["words"] = json!({ kind: list });
    }
    let mut round = (mode.setup)(Some(setup)).unwrap().open(1).unwrap();
    let mut moments = vec![round.snapshot()];
    for tick in 0..20_000 {
        let actions = match tick {
            600..604 => vec![Action::Char('#')],
            _ if tick > 600 && ["classic", "words"].contains(&mode.name) => Vec::new(),
            _ => round.demonstrate(),
        };
        round.tick(&actions, &mut Vec::new());
        if round.status().over || [545, 600, 603].contains(&tick) {
            moments.push(round.snapshot());
        }
        if round.status().over {
            return moments;
        }
    }
    panic!("{} does not end", mode.name);
}

#[test]
fn nothing_is_drawn_badly() {
    for mode in GAME.modes {
        let mut rounds = moments(mode, None);
        if mode.flags.iter().any(|flag| flag.name == "words") {
            rounds.extend(
                ["vocabulary", "pinyin"].iter().flat_map(|&kind| moments(mode, Some(kind))),
            );
        }
        for (round, frame) in rounds.iter().flat_map(|round| Frame::ALL.map(|frame| (round, frame)))
        {
            let faults = audit::faults_in(|| {
                picture(round.as_ref(), frame, Lang::En, 20);
                picture(round.as_ref(), frame, Lang::Zh, u32::MAX);
            });
            assert_eq!(faults, [""; 0], "{} {frame:?}", mode.name);
        }
    }
}

fn pixels(canvas: &Canvas, rows: i32) -> Vec<Option<fangkuai_bgi::Color>> {
    let points = (0..rows).flat_map(|y| (0..canvas.width() as i32).map(move |x| (x, y)));
    points.map(|(x, y)| canvas.pixel(x, y)).collect()
}

#[test]
fn results_count_up_and_then_stand_still() {
    for mode in GAME.modes {
        let over = moments(mode, None).pop().unwrap();
        let [early, late, last] = [10, 120, u32::MAX]
            .map(|ticks| pixels(&picture(over.as_ref(), Frame::Desk, Lang::En, ticks), 480));
        assert!(early != late && late == last, "{}", mode.name);
    }
}

#[test]
fn letters_and_words_glide_between_their_rows() {
    for mode in GAME.modes.iter().filter(|mode| ["classic", "words"].contains(&mode.name)) {
        let mut round = (mode.setup)(None).unwrap().open(1).unwrap();
        let before =
            (round.state(), pixels(&picture(round.as_ref(), Frame::Desk, Lang::En, 0), 99));
        for _ in 0..40 {
            round.tick(&[], &mut Vec::new());
        }
        assert_eq!(round.state(), before.0);
        assert!(pixels(&picture(round.as_ref(), Frame::Desk, Lang::En, 0), 99) != before.1);
    }
}
