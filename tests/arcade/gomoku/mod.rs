//! Gomoku in the window, from records and in the console.

mod analysis;
mod answers;
mod club;
mod feel;
mod teaching;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::golden::assert_screen;
use crate::support::{Bot, fangkuai, play, play_at};

type Point = (i32, i32);

const BOTH: &[&str] = &["gomoku", "--side", "both", "--seed", "1"];
const RANDOM: &[&str] = &["gomoku", "--level", "0", "--seed", "1"];
/// Black wins on a diagonal, after white leaves a three open.
#[rustfmt::skip]
const GAME: [Point; 19] = [
    (7, 7), (8, 6), (8, 8), (6, 6), (7, 6), (7, 5), (9, 7), (8, 4), (5, 7), (6, 7),
    (7, 9), (10, 6), (7, 8), (7, 10), (9, 9), (9, 6), (10, 10), (5, 9), (11, 11),
];

/// Script lines that click these points of the 15×15 board.
fn clicks(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("click {} {};", 47 + 27 * x, 47 + 27 * y)).collect()
}

/// Black's moves, with white's scattered along the bottom row between them.
fn with_idle_white(black: &[Point]) -> Vec<Point> {
    let pairs = (0..).zip(black).flat_map(|(n, &point)| [point, (2 * n, 14)]);
    pairs.take(2 * black.len() - 1).collect()
}

fn at(state: &Value, (x, y): Point) -> char {
    state["board"][y as usize].as_str().unwrap().chars().nth(x as usize).unwrap()
}

fn stones(state: &Value) -> usize {
    state["board"].to_string().matches(['X', 'O']).count()
}

/// A `.psq` file in a folder of its own.
struct Psq {
    _folder: TempDir,
    path: String,
}

impl Psq {
    fn new(size: i32, moves: &[Point]) -> Psq {
        let moves: String =
            moves.iter().map(|(x, y)| format!("{},{},0\r\n", x + 1, y + 1)).collect();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.psq").display().to_string();
        let text =
            format!("\u{feff}Piskvorky {size}x{size}, 11:11, 0\r\n{moves}a.zip\r\nb.zip\r\n-1\r\n");
        fs::write(&path, text).unwrap();
        Psq { _folder: folder, path }
    }
}

/// Fills the 15×15 board in a pattern without a five.
fn drawn_game() -> Vec<Point> {
    let points = (0..15).flat_map(|y| (0..15).map(move |x| (x, y)));
    let (black, white): (Vec<_>, Vec<_>) = points.partition(|(x, y)| (x + 2 * y) % 4 < 2);
    black.into_iter().zip(white).flat_map(<[Point; 2]>::from).collect()
}

fn saved_records(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| saved_records(&entry.unwrap().path())).collect(),
        Err(_) => {
            path.extension().filter(|&end| end == "psq").map(|_| path.into()).into_iter().collect()
        }
    }
}

fn console(args: &[&str], input: impl Into<Vec<u8>>) -> String {
    let run = fangkuai(args).arg("--console").write_stdin(input).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn typed(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{},{}\n", x + 1, y + 1)).collect()
}

#[test]
fn arrows_with_enter_or_space_place_stones_in_turn() {
    let states =
        play(BOTH, "press enter;press left up up enter;state;press enter right space;state");
    assert_eq!((at(&states[0], (6, 5)), &states[0]["turn"]), ('X', &json!("white")));
    assert_eq!((at(&states[1], (7, 5)), stones(&states[1])), ('O', 2));
}

#[test]
fn joining_three_and_two_wins_in_every_direction_and_at_an_edge() {
    for ((x, y), (dx, dy)) in
        [((4, 7), (1, 0)), ((7, 4), (0, 1)), ((0, 0), (1, 1)), ((14, 0), (-1, 1)), ((9, 0), (1, 0))]
    {
        let moves = with_idle_white(&[0, 1, 2, 4, 5, 3].map(|n| (x + n * dx, y + n * dy)));
        let (before, gap) = (clicks(&moves[..10]), clicks(&moves[10..]));
        let states = play(BOTH, &format!("press enter;{before}state;{gap}state"));
        assert_eq!(states[0]["winner"], Value::Null);
        assert_eq!((&states[1]["winner"], &states[1]["phase"]), (&json!("black"), &json!("over")));
    }
}

#[test]
fn an_undone_stone_does_not_count_towards_five() {
    let four = clicks(&with_idle_white(&[(3, 7), (4, 7), (5, 7), (6, 7)]));
    let state = &play(BOTH, &format!("press enter;{four}press u;{}state", clicks(&[(7, 7)])))[0];
    assert_eq!((&state["board"][7], &state["winner"]), (&json!("...XXX.X......."), &Value::Null));
}

#[test]
fn the_undo_button_takes_a_finished_game_back_into_play_even_from_the_review() {
    let script = format!("press enter;{}press left right;state;click 540 360;state", clicks(&GAME));
    let states = play(BOTH, &script);
    assert_eq!((&states[0]["phase"], stones(&states[0])), (&json!("over"), GAME.len()));
    assert_eq!((&states[1]["phase"], stones(&states[1])), (&json!("playing"), GAME.len() - 1));
}

#[test]
fn the_title_chooses_side_and_level_and_the_computer_opens_as_black() {
    let state = &play(&["gomoku", "--level", "1"], "press right down left;press enter;state")[0];
    assert_eq!((&state["level"], &state["turn"], stones(state)), (&json!(0), &json!("white"), 1));
}

#[test]
fn the_computer_blocks_a_four_and_wins_when_it_can() {
    let moves = [(0, 0), (0, 5), (1, 0), (1, 5), (2, 0), (2, 5), (3, 0), (3, 5), (9, 9)];
    for (count, reply, winner) in [(7, (4, 0), Value::Null), (9, (4, 5), json!("white"))] {
        let psq = Psq::new(15, &moves[..count]);
        let state = &play(&["gomoku", &psq.path], "press enter;wait 1;state")[0];
        assert_eq!((at(state, reply), &state["winner"]), ('O', &winner));
    }
}

#[test]
fn the_hint_finds_a_winning_move() {
    let moves = clicks(&GAME[..GAME.len() - 1]);
    let state = &play(BOTH, &format!("press enter;{moves}press h;press enter;state"))[0];
    assert_eq!(state["winner"], "black");
}

#[test]
fn a_win_against_the_computer_enters_the_best_ten_and_its_replay_verifies() {
    let home = tempfile::tempdir().unwrap();
    let mut bot = Bot::start(RANDOM, Some(home.path()));
    let mut state = bot.send("press enter");
    while state["winner"].is_null() {
        let is_open = |y: &i32| (0..5).all(|x| at(&state, (x, *y)) != 'O');
        let y = (0..15).find(is_open).unwrap();
        let x = (0..5).find(|&x| at(&state, (x, y)) == '.').unwrap();
        state = bot.send(&clicks(&[(x, y)]));
    }
    drop(bot);
    assert_eq!(state["score"], 1000 - 10 * (stones(&state).div_ceil(2) - 5));
    let scores = fangkuai(&["scores", "--json"]).env("FANGKUAI_HOME", home.path()).unwrap();
    let best = &serde_json::from_slice::<Value>(&scores.stdout).unwrap()[0];
    assert_eq!((&best["game"], &best["score"]), (&json!("gomoku"), &state["score"]));
    fangkuai(&["replay", best["replay"].as_str().unwrap(), "--verify"]).assert().success();
}

#[test]
fn a_record_with_only_dead_points_left_is_a_draw() {
    let psq = Psq::new(15, &drawn_game()[..223]);
    let state = &play(&["gomoku", &psq.path], "press enter;state")[0];
    assert_eq!((&state["winner"], &state["phase"]), (&json!("draw"), &json!("over")));
}

#[test]
fn a_finished_record_opens_on_its_review() {
    let psq = Psq::new(15, &GAME);
    let states = play(&["gomoku", &psq.path], "state;press up;press b;state");
    assert_eq!((&states[0]["phase"], &states[0]["winner"]), (&json!("over"), &json!("black")));
    assert_eq!(stones(&states[1]), 0);
}

#[test]
fn records_open_at_the_smallest_and_the_largest_size() {
    for size in [5, 22] {
        let psq = Psq::new(size, &[(size - 1, 0)]);
        let state = &play(&["gomoku", &psq.path, "--level", "0"], "press enter;wait 1;state")[0];
        assert_eq!(state["board"].as_array().unwrap().len(), size as usize);
        assert_eq!((at(state, (size - 1, 0)), stones(state)), ('X', 2));
    }
}

#[test]
fn the_save_key_and_its_button_write_a_record_that_opens_on_the_same_board() {
    for save in ["press s", "click 540 436"] {
        let home = tempfile::tempdir().unwrap();
        let script = format!("press enter;{}{save};state", clicks(&GAME[..7]));
        let played = &play_at(home.path(), BOTH, &script)[0];
        let saved = saved_records(home.path());
        assert_eq!(saved.len(), 1, "{save}");
        let opened = &play(&[BOTH, &[saved[0].to_str().unwrap()]].concat(), "press enter;state")[0];
        assert_eq!((&opened["board"], &opened["turn"]), (&played["board"], &played["turn"]));
    }
}

#[test]
fn a_review_in_play_takes_the_arrows_until_enter_goes_back() {
    let script =
        "press enter;press enter;press a;press left;wait 5;press enter;press right enter;state";
    assert_eq!(play(BOTH, script)[0]["board"][7], ".......XO......");
}

#[test]
fn a_bad_record_names_its_file_and_line() {
    let psq = Psq::new(15, &[(1, 1), (2, 2), (1, 1), (3, 3)]);
    let message = format!("error: {}: line 4: move 2,2: the point is already taken\n", psq.path);
    fangkuai(&["gomoku", &psq.path, "--script", "-"]).assert().code(2).stderr(message);
}

#[test]
fn wrong_flags_are_usage_errors() {
    for flags in ["--level 7", "--side red", "--console --script -", "--console --record x"] {
        fangkuai(&["gomoku"]).args(flags.split(' ')).assert().code(1);
    }
}

#[test]
fn the_console_takes_x_as_the_column_and_prints_the_board_after_every_move() {
    let output = console(RANDOM, "（3，1）\r\n");
    let top_rows: Vec<_> = output.lines().filter(|line| line.starts_with(" 1 ")).collect();
    assert_eq!(top_rows.len(), 3);
    assert!(top_rows[1].starts_with(" 1 十 十 ●  十"), "{output}");
    assert_eq!([output.matches('●').count(), output.matches('○').count()], [2, 1]);
    assert_eq!(output, console(RANDOM, "3 1"));
}

#[test]
fn the_console_says_what_is_wrong_with_a_point_and_asks_the_same_player_again() {
    let input = [b"8,8\n8,8\n16,1\n\xff\n", "9".repeat(5000).as_bytes(), b"\n"].concat();
    let output = console(BOTH, input);
    let count = |text| output.matches(text).count();
    let messages = ["8,8 is already taken", "off the board", "not a point", "White to move"];
    assert_eq!(messages.map(count), [1, 1, 2, 5]);
}

#[test]
fn y_plays_again_in_the_console_and_anything_else_exits() {
    let game = typed(&GAME);
    let output = console(BOTH, format!("{game} Y\n{game}n\n{game}"));
    assert_eq!(output.matches("Black wins!").count(), 2);
}

#[test]
fn the_console_speaks_chinese_and_knows_a_draw() {
    let output = console(&["gomoku", "--side", "both", "--lang", "zh"], typed(&drawn_game()));
    assert!(output.ends_with("平局：双方都已无法连成五子。\n再来一局吗？(y/n)\n"), "{output}");
}

#[test]
fn screens_match_their_references() {
    let (opening, whole) = (clicks(&GAME[..12]), clicks(&GAME));
    let chinese = [BOTH, &["--lang", "zh"]].concat();
    assert_screen("gomoku-title", &["gomoku", "--seed", "1"], "");
    assert_screen("gomoku-playing", BOTH, &format!("press enter;{opening}press down down;wait 20"));
    assert_screen("gomoku-over", BOTH, &format!("press enter;{whole}wait 60"));
    let must_block = clicks(&GAME[..13]);
    assert_screen("gomoku-hint-zh", &chinese, &format!("press enter;{must_block}press h;wait 20"));
}

#[test]
fn screens_of_records_match_their_references() {
    let large = Psq::new(22, &GAME[..16].iter().map(|(x, y)| (x + 3, y + 3)).collect::<Vec<_>>());
    assert_screen("gomoku-22", &["gomoku", &large.path], "press enter;press n");
    let drawn = Psq::new(15, &drawn_game()[..223]);
    assert_screen("gomoku-draw-zh", &["gomoku", &drawn.path, "--lang", "zh"], "");
}
