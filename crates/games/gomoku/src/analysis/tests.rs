//! The analysis board, action by action.

use fangkuai_bgi::Canvas;
use fangkuai_gomoku_engine::{Foul, Proof, Rule};
use fangkuai_kit::{Keymap, Lang, Prefs, Random};

use super::explorer::Objection;
use super::*;
use crate::controls::*;
use crate::modes::CLASSIC;
use crate::question::answer;
use crate::record::tree::Tree;

fn board(rule: Rule, sgf: &str) -> AnalysisBoard {
    let variations = Variations { sgf: sgf.to_owned(), ..Default::default() };
    AnalysisBoard::new(&GomokuSetup { rule, ..Default::default() }, &variations, 0, &CLASSIC)
        .unwrap()
}

fn send(board: &mut AnalysisBoard, actions: &[Action]) {
    board.tick(actions, &mut Vec::new());
}

fn press(board: &mut AnalysisBoard, buttons: &[Button]) {
    for &button in buttons {
        send(board, &[Action::Press(button), Action::Release(button)]);
    }
}

fn type_line(board: &mut AnalysisBoard, button: Button, line: &str) {
    let actions = board.take_line(button, line).unwrap();
    send(board, &actions);
}

fn moves(board: &AnalysisBoard) -> String {
    position::moves(&Record::reaching(&board.explorer.shown.diagram).unwrap())
}

/// The saved tree after its root's usual properties.
fn saved(board: &AnalysisBoard) -> String {
    board.to_sgf().split_once("RU[freestyle]").unwrap().1.replace('\n', "")
}

fn think(board: &mut AnalysisBoard) {
    board.question_number().unwrap();
    let answer = answer(&board.question(), &|| false);
    board.take_answer(answer);
}

#[test]
fn another_move_starts_a_variation_and_stepping_remembers_it() {
    let mut board = board(Rule::Freestyle, "(;SZ[15];B[hh];W[ig];B[jf])");
    press(&mut board, &[BACK, BACK]);
    send(&mut board, &[Action::Point(7, 6), Action::Point(0, 0)]);
    press(&mut board, &[START, END]);
    assert_eq!(moves(&board), "h8h9a15");
    press(&mut board, &[BRANCH_UP, FORWARD]);
    assert_eq!(moves(&board), "h8i9j10");
    press(&mut board, &[BRANCH_DOWN, MAIN_LINE]);
    assert_eq!(saved(&board), ";B[hh](;W[hg];B[aa])(;W[ig];B[jf]))");
}

#[test]
fn deleting_more_than_one_move_takes_a_second_press() {
    let mut board = board(Rule::Freestyle, "(;SZ[15];B[hh];W[ig];B[jf];W[aa])");
    press(&mut board, &[DELETE, BACK, DELETE, NUMBERS, DELETE]);
    assert_eq!(saved(&board), ";B[hh];W[ig];B[jf])");
    press(&mut board, &[DELETE]);
    assert_eq!(saved(&board), ";B[hh])");
}

#[test]
fn a_position_set_up_by_hand_is_played_on_and_saved() {
    let mut board = board(Rule::Freestyle, "(;)");
    press(&mut board, &[SET_UP]);
    send(
        &mut board,
        &[Action::Point(0, 0), Action::Point(1, 0), Action::Point(2, 0), Action::Point(2, 0)],
    );
    press(&mut board, &[OPTIONS[2], SET_UP]);
    send(&mut board, &[Action::Point(5, 5)]);
    assert_eq!(saved(&board), "AB[aa][ba]AE[ca]PL[W];W[ff])");
    assert!(board.requests(SAVE_PSQ).is_empty());
    press(&mut board, &[SAVE_PSQ]);
    assert_eq!(board.explorer.objection, Some(Objection::NotAGame));
}

#[test]
fn typed_moves_and_comments_enter_the_tree() {
    let mut board = board(Rule::Freestyle, "(;SZ[15];B[hh]C[old\nkept];W[ig])");
    type_line(&mut board, TYPE_MOVES, "h8 h9");
    press(&mut board, &[BACK]);
    type_line(&mut board, COMMENT, "a ] 五");
    assert_eq!(saved(&board), ";B[hh]C[a \\] 五kept](;W[ig])(;W[hg]))");
    assert!(board.take_line(TYPE_MOVES, "h8h8").is_err());
}

#[test]
fn a_forbidden_point_is_refused_until_the_rule_changes() {
    let mut board = board(Rule::Renju, "(;AB[fh][gh][hf][hg])");
    send(&mut board, &[Action::Point(7, 7)]);
    assert_eq!(board.explorer.objection, Some(Objection::Forbidden((7, 7), Foul::DoubleThree)));
    press(&mut board, &[RULE, PLACE]);
    assert_eq!(board.explorer.shown.stone((7, 7)), Some(Stone::Black));
}

#[test]
fn the_engine_proves_a_win_and_a_key_plays_its_move() {
    let mut board = board(Rule::Freestyle, "(;AB[fh][gh][hh]AW[aa][ca][ea])");
    think(&mut board);
    let best = board.thinking.analysis.as_ref().unwrap().lines[0].clone();
    assert_eq!(best.proof, Some(Proof::WinsIn(2)));
    press(&mut board, &[OPTIONS[0]]);
    assert_eq!(board.computer_moves(), [Action::Point(best.moves[0].0, best.moves[0].1)]);
}

#[test]
fn the_engine_keeps_thinking_at_its_own_pace_until_it_is_switched_off() {
    let mut board = board(Rule::Renju, "(;B[hh];W[ig])");
    think(&mut board);
    let first = board.thinking.analysis.clone().unwrap();
    assert_eq!((first.lines.len(), board.question_number()), (3, None));
    press(&mut board, &[NUMBERS, NUMBERS]);
    think(&mut board);
    assert!(board.thinking.analysis.as_ref().unwrap().nodes > first.nodes);
    press(&mut board, &[ENGINE]);
    assert_eq!((board.question_number(), &board.thinking.analysis), (None, &None));
}

#[test]
fn any_keys_and_clicks_leave_a_tree_that_can_be_drawn_and_read_back() {
    let mut random = Random::new(6);
    let (keys, prefs) =
        (Keymap::new(&IN_ANALYSIS, &Default::default(), &Default::default()), Prefs::default());
    let mut canvas = Canvas::new();
    let mut board = board(
        Rule::Renju,
        "(;SZ[7]PB[Ann]PW[Bo];B[dd]C[A comment of some length, 和中文]LB[aa:long])",
    );
    for tick in 0..4000 {
        let pixel = (random.below(640) as i32, random.below(460) as i32);
        match random.below(3) {
            0 => press(&mut board, &[random.pick(IN_ANALYSIS.bindings).unwrap().button]),
            _ => {
                let actions =
                    board.mouse(Mouse::Press, pixel.0, pixel.1, fangkuai_kit::Frame::Desk);
                send(&mut board, &actions);
            }
        }
        if tick % 20 == 0 {
            if tick % 400 == 0 && board.question_number().is_some() {
                think(&mut board);
            }
            let mut screen =
                Screen::new(&mut canvas, [Lang::En, Lang::Zh][tick / 20 % 2], &prefs, &keys);
            screen.pointer = Some(pixel);
            assert_eq!(fangkuai_kit::audit::faults_in(|| board.draw(&mut screen)), [""; 0]);
            let (tree, read) = (&board.explorer.tree, sgf::read_stored(&board.to_sgf()).unwrap());
            let end = |tree: &Tree| {
                position_state(&tree.diagram(tree.end_of_line(ROOT), Rule::Renju), None, (0, 0))
            };
            assert_eq!(end(&read), end(tree));
        }
    }
}
