//! Practice: undo, the hint, gravity, and edits by mouse and by typing.

use fangkuai_kit::{AfterEnd, Asker, Editor, Mouse, Request, Study};

use super::*;
use crate::modern::practice::history::UNDOS;
use crate::modern::view::layout::Layout;
use crate::modern::{fumen, practice};

/// What the bot's answer to the open question leads to.
fn advice(game: &mut Practice) -> Vec<Action> {
    game.take_answer(answer(&game.question(), &|| false))
}

/// Presses the mouse on the first of these cells, and drags it over the others, a tick each.
fn paint_in(frame: Frame, game: &mut Practice, cells: &[(i32, i32)]) {
    let well = Layout::with_tools(frame).well;
    let size = well.w / 10;
    for (index, (x, y)) in cells.iter().enumerate() {
        let mouse = if index == 0 { Mouse::Press } else { Mouse::Drag };
        let actions = game.mouse(mouse, well.x + x * size + 5, well.y + y * size + 5, frame);
        tick(game, &actions);
    }
    game.mouse(Mouse::Release, 0, 0, frame);
}

fn paint(game: &mut Practice, cells: &[(i32, i32)]) {
    paint_in(Frame::Desk, game, cells);
}

fn type_line(game: &mut Practice, line: &str) {
    let actions = game.take_line(TYPE_QUEUE, line).unwrap();
    tick(game, &actions);
}

#[test]
fn undo_brings_back_the_stack_the_score_the_hold_and_the_queue() {
    let mut game = practice(&["###....###"], "TI");
    let start = game.state();
    press(&mut game, &[HOLD, DROP]);
    assert_eq!(game.status().score, 2 * 19 + 100 + 800);
    let second = game.state();
    press(&mut game, &[LEFT, DROP, LEFT, UNDO]);
    assert_eq!(game.state(), second);
    press(&mut game, &[UNDO, UNDO]);
    assert_eq!((game.state(), game.status().score), (start, 0));
}

#[test]
fn undo_takes_up_a_lost_round_with_no_key_held() {
    let mut game = practice(&["....#....."; 19], "OO");
    assert!(!game.reopened_by(Action::Press(UNDO)));
    tick(&mut game, &[Action::Press(DROP), Action::Press(LEFT)]);
    assert!(game.status().over && game.reopened_by(Action::Press(UNDO)));
    press(&mut game, &[UNDO]);
    wait(&mut game, 20);
    assert_eq!((column(&game), game.status().ranked), (4, false));
}

#[test]
fn undo_reaches_back_a_thousand_pieces() {
    let mut game = practice(&[], &"O".repeat(UNDOS + 10));
    for index in 0..UNDOS + 5 {
        let slide = vec![RIGHT; index % 5 * 2];
        press(&mut game, &[&[LEFT; 4][..], &slide, &[DROP]].concat());
    }
    press(&mut game, &[UNDO; UNDOS + 5]);
    assert_eq!(locked(&game), 5);
}

#[test]
fn the_hint_finds_a_spin_and_shows_only_when_asked() {
    let mut game = practice(&["##........", "#...######", "##.#######"], "TO");
    let advice = advice(&mut game);
    tick(&mut game, &advice);
    assert_eq!((game.state()["hint"].is_null(), game.question_number()), (true, None));
    press(&mut game, &[HINT]);
    assert_eq!(game.state()["hint"], json!([[1, 18], [2, 18], [2, 19], [3, 18]]));
}

#[test]
fn advice_for_a_piece_that_has_gone_is_ignored() {
    let mut game = practice(&[], "TT");
    let advice = advice(&mut game);
    tick(&mut game, &[&[HINT, HOLD].map(Action::Press)[..], &advice].concat());
    assert!(game.state()["hint"].is_null());
}

#[test]
fn without_gravity_a_piece_neither_falls_nor_locks_but_the_drops_work() {
    let mut game = practice(&[], "OO");
    press(&mut game, &[GRAVITY]);
    wait(&mut game, 600);
    assert_eq!(row(&game), 0);
    tick(&mut game, &[Action::Press(DOWN)]);
    wait(&mut game, 600);
    press(&mut game, &[LEFT, RIGHT].repeat(20));
    assert_eq!((row(&game), locked(&game)), (19, 0));
    press(&mut game, &[DROP]);
    assert_eq!(locked(&game), 1);
}

#[test]
fn a_quick_drag_paints_every_cell_on_its_way_and_one_undo_takes_it_back() {
    let mut game = practice(&[".........T"], "O");
    paint(&mut game, &[(0, 19), (4, 19), (4, 18)]);
    assert_eq!(stack(&game), ["....#.....", "#####....T"]);
    paint(&mut game, &[(3, 19), (30, 19)]);
    assert_eq!(stack(&game), ["....#.....", "###......."]);
    press(&mut game, &[UNDO]);
    assert_eq!(stack(&game), ["....#.....", "#####....T"]);
    press(&mut game, &[UNDO]);
    assert_eq!(stack(&game), [".........T"]);
}

#[test]
fn an_undone_piece_leaves_what_was_painted_before_it() {
    let mut game = practice(&[], "OI");
    paint(&mut game, &[(0, 19)]);
    press(&mut game, &[DROP, UNDO]);
    assert_eq!((stack(&game), row(&game)), (vec!["#.........".to_owned()], 0));
}

#[test]
fn the_piece_in_play_is_not_painted_over() {
    let mut game = practice(&[], "O");
    paint(&mut game, &[(3, 0), (6, 0)]);
    assert_eq!(stack(&game)[0], "...#..#...");
}

#[test]
fn a_typed_queue_begins_with_the_piece_in_play_and_can_be_undone() {
    let mut game = practice(&[], "OOOOOO");
    type_line(&mut game, "t, s z IIL");
    assert_eq!((piece(&game).kind.letter(), &game.state()["next"]), ('T', &json!("SZIIL")));
    press(&mut game, &[UNDO]);
    assert_eq!(game.state()["next"], "OOOOO");
    for (line, cause) in [("", "is empty"), ("TX", "piece 2 is 'X'"), ("v115@vh", "cut short")] {
        let error = game.take_line(TYPE_QUEUE, line).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_exported_fumen_can_be_typed_in_again_and_is_one_step() {
    let mut first = practice(&["##.####SSZ"], "TIOLJSZ");
    press(&mut first, &[HOLD]);
    let Request::Copy(text) = first.requests(EXPORT).remove(0) else { panic!("nothing is copied") };
    assert_eq!(fumen::Book::read(&text).unwrap().page(0).board, stack(&first));
    let mut second = practice(&[], "O");
    let before = second.state();
    type_line(&mut second, &text);
    for field in ["board", "piece", "hold", "next"] {
        assert_eq!(second.state()[field], first.state()[field], "{field}");
    }
    press(&mut second, &[UNDO]);
    assert_eq!(second.state(), before);
}

#[test]
fn wiping_the_board_takes_up_a_lost_round() {
    let mut game = practice(&["....#....."; 19], "OO");
    press(&mut game, &[DROP]);
    assert!(game.status().over && game.reopened_by(Action::Press(EMPTY_BOARD)));
    press(&mut game, &[EMPTY_BOARD]);
    assert_eq!((game.status().over, stack(&game)), (false, vec![]));
}

#[test]
fn going_on_from_a_round_keeps_its_board_its_pieces_and_its_back_to_back() {
    let mut watched = practice(&["#########."; 9], "ITI");
    press(&mut watched, &[CLOCKWISE, RIGHT, RIGHT, RIGHT, RIGHT, DROP, HOLD]);
    let (mode, setup) = watched.practice().unwrap();
    assert_eq!(mode.name, practice::MODE.name);
    let mut game = serde_json::from_value::<PracticeSetup>(setup).unwrap().start(99).unwrap();
    for game in [&mut watched, &mut game] {
        press(game, &[CLOCKWISE, RIGHT, RIGHT, RIGHT, RIGHT, DROP]);
    }
    assert_eq!(game.field.news.unwrap().clear, watched.field.news.unwrap().clear);
    assert_eq!((stack(&game), &game.state()["hold"]), (stack(&watched), &json!("T")));
    let coming = |game: &Practice| game.field.position.dealer.upcoming(30)[..150].to_vec();
    assert_eq!(coming(&game), coming(&watched));
}

const OPENER: &str = "v115@vhDTJYKATPdQEFbMLEuoBAAxvByxB1qB";

fn started_again(game: &Practice) -> Practice {
    serde_json::from_value::<PracticeSetup>(game.edited_setup().unwrap()).unwrap().start(5).unwrap()
}

fn page(game: &Practice) -> Option<usize> {
    game.book().map(|open| open.index + 1)
}

#[test]
fn a_fumens_pages_are_turned_and_an_undo_turns_back() {
    let mut game = practice(&["#........."], "S");
    type_line(&mut game, OPENER);
    press(&mut game, &[PREVIOUS_PAGE]);
    assert_eq!((page(&game), stack(&game)), (Some(1), vec![]));
    assert_eq!(game.book().unwrap().page.comment, "step one");
    for number in 2..=4 {
        let mut expected = game.field.position.stack.clone();
        expected.settle(game.place_on_page().unwrap());
        press(&mut game, &[NEXT_PAGE]);
        assert_eq!((page(&game), &game.field.position.stack), (Some(number), &expected));
    }
    press(&mut game, &[NEXT_PAGE, UNDO]);
    assert_eq!((page(&game), cells(&game.field.position)), (Some(3), 8));
    press(&mut game, &[UNDO; 3]);
    assert_eq!((page(&game), stack(&game)), (None, vec!["#.........".to_owned()]));
}

#[test]
fn starting_again_gives_what_was_last_set_up() {
    let mut game = practice(&[], "S");
    press(&mut game, &[DROP]);
    assert_eq!(game.edited_setup(), None);
    type_line(&mut game, OPENER);
    press(&mut game, &[NEXT_PAGE, GRAVITY]);
    paint(&mut game, &[(9, 10)]);
    type_line(&mut game, "TTIIOOLLJJ");
    let set_up = game.state();
    press(&mut game, &[HOLD, DROP, DROP]);
    let again = started_again(&game);
    for field in ["board", "piece", "hold", "next", "gravity"] {
        assert_eq!(again.state()[field], set_up[field], "{field}");
    }
    assert_eq!((page(&again), again.field.position.dealer.known().len()), (Some(2), 9));
}

#[test]
fn a_typed_queue_is_exported_whole() {
    let mut game = practice(&[], "S");
    type_line(&mut game, "TTIIOOLLJJ");
    for expected in [10, 9, 8, 7, 6, 6] {
        let Request::Copy(text) = game.requests(EXPORT).remove(0) else { panic!("no copy") };
        let queue = fumen::Book::read(&text).unwrap().page(0).queue;
        assert_eq!((queue.len(), queue[0]), (expected, piece(&game).kind));
        press(&mut game, &[DROP]);
    }
}

#[test]
fn a_finger_paints_strokes_and_taps_tools_in_every_frame() {
    for frame in Frame::ALL {
        let mut game = practice(&[], "O");
        type_line(&mut game, OPENER);
        assert_eq!(game.tap(100, 300, frame), None);
        paint_in(frame, &mut game, &[(0, 19), (8, 19)]);
        assert_eq!(stack(&game), ["#########."]);
        let places = practice::tools::places(&game, frame);
        assert_eq!(places.len(), 8);
        for (tool, area) in places {
            let actions = game.mouse(Mouse::Press, area.x, area.bottom() - 1, frame);
            assert_eq!(actions, [Action::Press(tool.button)]);
        }
    }
}
