//! The screens that a script cannot repeat, because they show the engine's moves and opinions.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use super::super::CLASSIC;
use super::super::answer::Answer;
use super::super::engine::{Point, Verdict};
use super::super::setup::{GomokuSetup, Side};
use crate::bgi::{Canvas, HEIGHT, WIDTH};
use crate::kit::{Action, Button, Game, Keymap, Lang, Prefs, Screen, Setup};

/// Black wins on a diagonal, after white leaves a three open.
#[rustfmt::skip]
const GAME: [Point; 19] = [
    (7, 7), (8, 6), (8, 8), (6, 6), (7, 6), (7, 5), (9, 7), (8, 4), (5, 7), (6, 7),
    (7, 9), (10, 6), (7, 8), (7, 10), (9, 9), (9, 6), (10, 10), (5, 9), (11, 11),
];
const CHANCES: [u8; 19] =
    [55, 58, 52, 60, 48, 55, 41, 46, 35, 38, 44, 50, 57, 55, 52, 50, 97, 99, 100];

/// The game's first moves, against the computer.
fn played(side: Side, moves: usize) -> Box<dyn Game> {
    let mut game = GomokuSetup { side, ..Default::default() }.open(0).unwrap();
    for &(x, y) in &GAME[..moves] {
        let action =
            game.question().map_or(Action::Point(x, y), |_| Answer::Move((x, y)).to_action());
        game.tick(&[action], &mut Vec::new());
    }
    game
}

/// Opens the review and gives it so many verdicts.
fn reviewing(verdicts: usize) -> Vec<Action> {
    let verdict = |&black_chance| Answer::Verdict(Verdict { best: Some((10, 10)), black_chance });
    let answers = CHANCES[..verdicts].iter().map(verdict).map(Answer::to_action);
    [Action::Press(Button::Review)].into_iter().chain(answers).collect()
}

fn assert_screen(name: &str, lang: Lang, game: &dyn Game) {
    let (mut canvas, keys) = (Canvas::new(), Keymap::new(CLASSIC.controls, &Default::default()));
    game.draw(&mut Screen::new(&mut canvas, lang, &Prefs::default(), &keys));
    let palette = canvas.palette();
    let actual: Vec<u8> =
        canvas.pixels().iter().flat_map(|&index| palette[usize::from(index)]).collect();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("screenshots/{name}.png"));
    if std::env::var_os("FANGKUAI_UPDATE_SCREENSHOTS").is_some() {
        let mut encoder =
            png::Encoder::new(File::create(&path).unwrap(), WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&actual).unwrap();
    }
    let mut expected = vec![0; actual.len()];
    let decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    decoder.read_info().unwrap().next_frame(&mut expected).unwrap();
    assert!(actual == expected, "the frame differs from screenshots/{name}.png");
}

#[test]
fn games_against_the_computer_match_their_references() {
    assert_screen("gomoku-thinking", Lang::En, &*played(Side::Black, 11));
    assert_screen("gomoku-win", Lang::En, &*played(Side::Black, GAME.len()));
    assert_screen("gomoku-loss-zh", Lang::Zh, &*played(Side::White, GAME.len()));
}

#[test]
fn the_review_matches_its_references() {
    let mut lost = played(Side::White, GAME.len());
    lost.review(&reviewing(CHANCES.len()));
    assert_screen("gomoku-review", Lang::En, &*lost);
    let mut unfinished = played(Side::Black, 16);
    unfinished.tick(&reviewing(11), &mut Vec::new());
    assert_screen("gomoku-analysing-zh", Lang::Zh, &*unfinished);
}
