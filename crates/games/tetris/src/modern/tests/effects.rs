//! The effects and their sounds: they show, they pass, and they seldom flash.

use fangkuai_bgi::Color;
use fangkuai_kit::{EFFECTS, Rect};

use super::*;
use crate::modern::versus::contest::Contest;
use crate::modern::versus::side;
use crate::modern::view::layout::Layout;
use crate::modern::view::well::WellView;

const FOUR: [Button; 6] = [CLOCKWISE, RIGHT, RIGHT, RIGHT, RIGHT, DROP];

fn frame(game: &Practice, has_effects: bool) -> Canvas {
    let mut prefs = Prefs::default();
    prefs.set(&EFFECTS, has_effects.into());
    drawn((Frame::Desk, Lang::En), &prefs, &WITH_TOOLS, |screen| game.draw(screen))
}

fn shows_an_effect(game: &Practice) -> bool {
    frame(game, true).pixels() != frame(game, false).pixels()
}

#[test]
fn a_drop_and_a_clear_show_and_are_over_within_half_a_second() {
    for keys in [&[DROP][..], &FOUR] {
        let mut game = practice(&["#########."; 6], "IO");
        assert!(!shows_an_effect(&game));
        press(&mut game, keys);
        wait(&mut game, 6);
        assert!(shows_an_effect(&game));
        wait(&mut game, 24);
        assert!(!shows_an_effect(&game));
    }
}

#[test]
fn rows_wait_where_they_were_and_then_fall_by_the_cleared_rows_below_them() {
    let board = ["S.........", "#########.", "Z.#######.", "#########.", "J.#######."];
    let mut game = practice(&board, "IO");
    press(&mut game, &FOUR);
    let well = Layout::of(Frame::Desk).well;
    let first_column = |game: &Practice| {
        let canvas = frame(game, true);
        [15, 16, 17, 18, 19].map(|row| canvas.pixel(well.x + 3, well.y + row * 20 + 3).unwrap())
    };
    let (s, z, j) = (Color::LightGreen, Color::LightRed, Color::LightBlue);
    assert_eq!(first_column(&game), [s, Color::White, z, Color::White, j]);
    wait(&mut game, 12);
    assert_eq!(first_column(&game)[2..], [s, z, j]);
}

#[test]
fn an_undo_ends_the_effect_of_its_piece() {
    let mut game = practice(&["#########."; 6], "IO");
    press(&mut game, &FOUR);
    press(&mut game, &[UNDO]);
    assert!(!shows_an_effect(&game));
}

#[test]
fn however_fast_rows_are_cleared_they_flash_three_times_a_second() {
    let mut game = practice(&["####..####"; 16], &"O".repeat(8));
    let mut flashes = Vec::new();
    for _ in 0..8 {
        press(&mut game, &[DROP]);
        flashes.extend(game.field.flashed_at);
        wait(&mut game, 6);
    }
    flashes.dedup();
    assert_eq!(flashes, [1, 22, 43]);
}

#[test]
fn a_combo_rises_and_danger_and_garbage_are_heard() {
    let mut game = practice(&["####..####"; 8], "OOO");
    let heard = [(); 3].map(|()| press(&mut game, &[DROP]).pop().unwrap());
    assert_eq!(heard, [Sound::Clear, Sound::Combo(1), Sound::Combo(2)]);
    let mut game = practice(&["....#....."; 15], "OOO");
    assert_eq!(press(&mut game, &[DROP]), [Sound::Land, Sound::Danger]);
    assert_eq!(press(&mut game, &[DROP]), [Sound::Land]);
    let mut contest = Contest::new([Handling::DEFAULT; 2], 1);
    contest.fields[0].rules.receive(2);
    let mut sounds = Vec::new();
    contest.act(Action::Press(DROP), &mut sounds);
    assert_eq!(sounds, [Sound::Land, Sound::Thud]);
}

#[test]
fn a_side_stays_inside_any_rectangle_while_garbage_rises() {
    let [mut field, _] = Contest::new([Handling::DEFAULT; 2], 1).fields;
    field.rules.receive(12);
    steer(&mut field, Seat::FIRST, Action::Press(DROP), &mut Vec::new());
    for (w, h) in [(30, 50), (70, 120), (100, 400), (300, 150), (260, 470)] {
        field.end_tick(&mut Vec::new());
        let area = Rect::new(7, 5, w, h);
        let view = WellView { rows_above: 2, ..WellView::default() };
        let well = side::well_in(area, view.rows_above);
        let canvas = drawn((Frame::Upright, Lang::En), &Prefs::default(), &ONE_PLAYER, |screen| {
            side::draw(&field, view, screen, well);
        });
        for pixel @ (x, y) in (0..480).flat_map(|y| (0..320).map(move |x| (x, y))) {
            assert!(area.contains(pixel) || canvas.pixel(x, y) == Some(Color::Blue), "{area:?}");
        }
        assert!(
            well.w + 30 > w || (well.h / 20 + 1) * 22 + 4 > h,
            "{well:?} is small for {area:?}"
        );
    }
}
