//! Tests of the classic rules, and of its screen against Borland's frames.

use std::io::Cursor;

use fangkuai_bgi::{Canvas, WIDTH};
use fangkuai_kit::{Action, ArcadeGame, Button, Game, Keymap, Lang, Prefs, Rect, Screen, Sound};
use proptest::prelude::*;

use super::rules::{COLUMNS, Classic, ROWS};
use super::shapes::{Piece, SHAPES};
use super::view::PLATE;
use crate::buttons::{DROP, tap};
use crate::well::Well;

const UPRIGHT_BAR: usize = 0;
const SQUARE: usize = 2;

fn game(shape: usize, picture: &[&str]) -> Classic {
    let mut game = Classic::new(1);
    game.well = Well::new(COLUMNS, ROWS).with(picture);
    game.piece = Some(Piece::new(shape));
    game
}

fn press(game: &mut Classic, buttons: &[Button]) -> Vec<Sound> {
    let mut sounds = Vec::new();
    game.tick(&buttons.iter().copied().flat_map(tap).collect::<Vec<_>>(), &mut sounds);
    sounds
}

fn wait(game: &mut Classic, ticks: u32) {
    for _ in 0..ticks {
        game.tick(&[], &mut Vec::new());
    }
}

fn top_left(game: &Classic) -> (i32, i32) {
    game.piece.unwrap().cells()[0]
}

fn settled(game: &Classic) -> u32 {
    game.well.rows().iter().map(|row| row.count_ones()).sum()
}

#[test]
fn levels_begin_at_their_scores_and_fall_at_their_speeds() {
    let levels = [(0, 30), (30, 28), (70, 25), (120, 23), (180, 21), (250, 18)];
    for ((lines, ticks), level) in levels.into_iter().zip(0_u32..) {
        let mut game = game(UPRIGHT_BAR, &[]);
        game.lines = u32::saturating_sub(lines, 1);
        assert_eq!(game.level(), level.saturating_sub(1));
        game.lines = lines;
        assert_eq!(game.level(), level);
        wait(&mut game, ticks - 1);
        assert_eq!(top_left(&game), (5, 0));
        wait(&mut game, 1);
        assert_eq!(top_left(&game), (5, 1));
    }
}

#[test]
fn keys_do_not_hold_the_fall_up() {
    let mut game = game(SQUARE, &[]);
    for _ in 0..60 {
        press(&mut game, &[Button::LEFT, Button::RIGHT, Button::UP]);
    }
    assert_eq!(top_left(&game), (5, 4));
}

#[test]
fn a_piece_slides_on_the_floor_until_down_is_blocked() {
    let mut game = game(SQUARE, &[]);
    press(&mut game, &[Button::DOWN; 17]);
    press(&mut game, &[Button::LEFT]);
    assert_eq!((top_left(&game), settled(&game)), ((4, 19), 0));
    assert_eq!(press(&mut game, &[Button::DOWN]), [Sound::Land]);
    assert_eq!(game.well.picture()[20], "....##......");
}

#[test]
fn a_turn_that_does_not_fit_does_nothing() {
    let mut game = game(UPRIGHT_BAR, &[]);
    press(&mut game, &[Button::LEFT; 9]);
    assert_eq!(press(&mut game, &[Button::UP]), []);
    assert_eq!(game.piece.unwrap().cells(), [(0, 0), (0, 1), (0, 2), (0, 3)]);
    press(&mut game, &[Button::RIGHT, Button::UP]);
    assert_eq!(game.piece.unwrap().cells(), [(0, 3), (1, 3), (2, 3), (3, 3)]);
}

#[test]
fn every_full_row_scores_ten() {
    let mut game = game(UPRIGHT_BAR, &["#####.######", "#####.#####.", "#####.######"]);
    assert_eq!(press(&mut game, &[DROP]), [Sound::Clear]);
    assert_eq!(game.score(), 20);
    assert_eq!(game.well.picture()[18..], ["............", ".....#......", "###########."]);
}

#[test]
fn moves_repeat_while_held_but_turns_and_drops_do_not() {
    let mut game = game(UPRIGHT_BAR, &[]);
    game.tick(&[Button::UP, Button::RIGHT, Button::DOWN].map(Action::Press), &mut Vec::new());
    wait(&mut game, 24);
    assert_eq!(game.piece.unwrap().cells(), [(8, 9), (9, 9), (10, 9), (11, 9)]);
    game.tick(&[Action::Release(Button::DOWN), Action::Press(DROP)], &mut Vec::new());
    wait(&mut game, 100);
    assert_eq!(settled(&game), 4);
}

#[test]
fn the_game_is_over_when_a_new_piece_does_not_fit() {
    let mut game = game(UPRIGHT_BAR, &[".....#......"; 17]);
    assert_eq!(press(&mut game, &[DROP, DROP]), [Sound::GameOver]);
    assert!(game.status().over);
}

#[test]
fn all_shapes_are_equally_likely() {
    let mut game = Classic::new(7);
    let mut counts = [0; SHAPES];
    for _ in 0..SHAPES * 400 {
        game.well = Well::new(COLUMNS, ROWS);
        press(&mut game, &[DROP]);
        counts[(0..SHAPES).position(|shape| game.piece == Some(Piece::new(shape))).unwrap()] += 1;
    }
    assert!(counts.iter().all(|count| (330..470).contains(count)), "{counts:?}");
}

#[test]
fn the_preview_player_outlasts_the_originals_990_pieces() {
    let mut game = Classic::new(3);
    while game.lines < 340 {
        let actions = game.demonstrate();
        game.tick(&actions, &mut Vec::new());
        assert!(!game.status().over, "lost after {} lines", game.lines);
    }
}

fn any_action() -> impl Strategy<Value = Action> {
    let button =
        prop::sample::select(&[Button::LEFT, Button::RIGHT, Button::UP, Button::DOWN, DROP][..]);
    (button, any::<bool>()).prop_map(|(button, down)| {
        if down { Action::Press(button) } else { Action::Release(button) }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_keys_never_overlap_or_lose_cells_and_always_repeat(
        seed: u64,
        actions in prop::collection::vec(prop::option::of(any_action()), 0..600),
    ) {
        let mut game = Classic::new(seed);
        game.well = game.well.with(&["####....####"; 6]);
        let (mut twin, mut cells) = (game.clone(), settled(&game));
        for action in actions {
            let mut sounds = Vec::new();
            game.tick(action.as_slice(), &mut sounds);
            twin.tick(action.as_slice(), &mut Vec::new());
            cells += 4 * sounds.iter().filter(|s| ![Sound::Move, Sound::Turn].contains(s)).count() as u32;
            prop_assert_eq!(settled(&game) + game.lines * COLUMNS as u32, cells);
            prop_assert!(game.piece.is_none_or(|piece| game.well.fits(piece.cells())));
            prop_assert!(game.well.rows().iter().all(|&row| row < game.well.full_row()));
        }
        prop_assert_eq!(game, twin);
    }
}

fn frame(game: &Classic, lang: Lang) -> Vec<[u8; 3]> {
    let mut canvas = Canvas::new();
    let (prefs, keys) = (&Prefs::default(), &Keymap::default());
    let frame = fangkuai_kit::Frame::Desk;
    game.draw(&mut Screen {
        canvas: &mut canvas,
        lang,
        prefs,
        keys,
        pointer: None,
        frame,
        ticks_since_end: u32::MAX,
        names: &[],
    });
    let palette = canvas.palette();
    canvas.pixels().iter().map(|&index| palette[usize::from(index)]).collect()
}

fn borland(name: &str) -> Vec<[u8; 3]> {
    let path =
        format!("{}/../../../screenshots/borland-tetris-{name}.png", env!("CARGO_MANIFEST_DIR"));
    let mut decoder = png::Decoder::new(Cursor::new(std::fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let samples = reader.next_frame(&mut bytes).unwrap().color_type.samples();
    bytes.chunks(samples).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect()
}

/// Where two frames differ.
fn differences(a: &[[u8; 3]], b: &[[u8; 3]]) -> Vec<(i32, i32)> {
    assert_eq!(a.len(), b.len());
    (0..a.len())
        .filter(|&i| a[i] != b[i])
        .map(|i| ((i % WIDTH) as i32, (i / WIDTH) as i32))
        .collect()
}

#[test]
fn the_title_is_borlands_frame() {
    assert_eq!(differences(&frame(&Classic::new(1), Lang::En), &borland("title")), []);
}

#[test]
fn play_is_borlands_frame_in_every_language() {
    let mut game = game(9, &["#...........", "##.....##..#", "####.#######", "#####.######"]);
    game.piece = game.piece.map(|piece| piece.moved(0, 6));
    (game.ticks, game.lines) = (83 * 60, 4);
    for lang in [Lang::En, Lang::Zh] {
        assert_eq!(differences(&frame(&game, lang), &borland("playing")), []);
    }
}

#[test]
fn game_over_is_borlands_frame_outside_the_plate_and_has_its_words() {
    let mut picture = [".....#......", ".....##.....", ".....#......"].repeat(7);
    picture[19..].copy_from_slice(&["....###.....", "....##......"]);
    let mut game = game(SQUARE, &picture);
    (game.ticks, game.piece) = (9 * 60, None);
    let (ours, theirs) = (frame(&game, Lang::En), borland("over"));
    assert!(differences(&ours, &theirs).into_iter().all(|pixel| PLATE.contains(pixel)));
    let red = |frame: &[[u8; 3]]| frame.iter().map(|&rgb| rgb == [0xAA, 0, 0]).collect::<Vec<_>>();
    assert!(red(&ours) == red(&theirs));
}

#[test]
fn long_times_and_scores_stay_inside_the_panel_and_off_its_words() {
    let mut game = game(SQUARE, &[]);
    game.ticks = 1;
    let early = frame(&game, Lang::En);
    (game.ticks, game.lines) = (24 * 60 * 60 * 60 - 1, u32::MAX);
    let changed = differences(&early, &frame(&game, Lang::En));
    assert!(changed.len() > 300);
    for (x, y) in changed {
        assert!(Rect::new(361, 171, 98, 208).contains((x, y)));
        assert_ne!(early[y as usize * WIDTH + x as usize], [0xFF; 3]);
    }
}
