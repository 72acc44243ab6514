//! `fangkuai snake step`: the course's boards, the model, and files that go wrong.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use assert_cmd::assert::Assert;

use super::{BoardFile, course_board};
use crate::support::{fangkuai, program, reference, root};

fn step(args: &[&str]) -> Assert {
    fangkuai(&["snake", "step"]).args(args).assert()
}

fn piped(board: &str, args: &[&str]) -> Assert {
    fangkuai(&["snake", "step", "--stdin"]).args(args).write_stdin(board).assert()
}

fn stdout(run: Assert) -> String {
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

fn stderr(run: Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

#[test]
fn without_input_the_default_board_is_stepped() {
    let row = |args| stdout(step(args)).lines().nth(2).unwrap().to_owned();
    assert_eq!(row(&["--steps", "0"]), "# d>D    *         #");
    assert_eq!(row(&[]), "#  d>D   *         #");
    assert_eq!(row(&["--steps", "99999999999"]).replace('*', " "), "#              d>>x#");
}

#[test]
fn the_output_may_be_the_input_and_is_valid_input() {
    let file = BoardFile::new("\u{FEFF}\r/dD #\r/\r/");
    for expected in [" dD#\n", " dx#\n", " dx#\n"] {
        step(&["-i", &file.path, "-o", &file.path]).success().stdout("").stderr("");
        assert_eq!(file.text(), expected);
    }
}

#[test]
fn a_bad_board_exits_2_with_its_place_and_leaves_the_output_alone() {
    let (bad, old) = (BoardFile::new("###/#?#"), BoardFile::new("precious"));
    let message = stderr(step(&["-i", &bad.path, "-o", &old.path]).code(2));
    assert!(message.contains("board.snk: line 2, column 2: unknown character '?'"), "{message}");
    assert_eq!(old.text(), "precious");
    assert!(stderr(piped("", &[]).code(2)).contains("the board is empty"));
}

#[test]
fn stray_pieces_are_warned_of_and_stay_put() {
    let run = piped("dD  >D ", &[]).success().stdout(" dD >D \n");
    assert!(stderr(run).starts_with("warning: standard input: 2 snake piece(s)"));
}

#[test]
fn spaces_that_trail_a_walled_board_are_kept_with_a_warning() {
    for board in ["#dx# \n####\n", "#dx#\n####\n  \n"] {
        let run = piped(board, &[]).success().stdout(board);
        assert!(stderr(run).contains("spaces at the end of a line are empty cells"));
    }
    piped("#dx \n#   \n####\n", &[]).success().stderr("");
    piped("  \n", &[]).success().stderr("");
}

#[test]
fn a_file_that_cannot_be_read_or_written_exits_255() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("no/such.snk");
    for path in [&missing, folder.path()].map(|path| path.to_str().unwrap()) {
        assert!(stderr(step(&["-i", path]).code(255)).contains("cannot read"));
        assert!(stderr(step(&["-o", path]).code(255)).contains("cannot write"));
    }
}

#[test]
fn wrong_arguments_exit_1() {
    for args in
        [&["-i", "a", "--stdin"][..], &["--steps", "-1"], &["--steps", "x"], &["-i"], &["a"]]
    {
        step(args).code(1).stdout("");
    }
}

#[test]
fn a_board_past_the_limit_is_refused() {
    let file = BoardFile::new("");
    File::create(&file.path).unwrap().set_len((512 << 20) + 1).unwrap();
    assert!(stderr(step(&["-i", &file.path]).code(2)).contains("limit of 512 MiB"));
}

#[test]
fn a_board_whose_empty_cells_the_draws_never_hit_is_refused_and_nothing_is_written() {
    let board = BoardFile::new(&format!("{} /", "dD*".repeat(105)).repeat(316));
    let old = BoardFile::new("precious");
    let message = stderr(step(&["-i", &board.path, "-o", &old.path]).code(2));
    assert!(message.contains("board.snk: placing the fruit passes the limit of"), "{message}");
    assert_eq!(old.text(), "precious");
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    let file = BoardFile::new(&"#".repeat(1 << 20));
    let mut command = program(&["snake", "step", "-i", &file.path]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[ignore = "needs FANGKUAI_REFERENCES, for the boards of CS61C"]
fn the_course_boards_give_their_expected_bytes() {
    let entries = fs::read_dir(reference("snake/course")).unwrap();
    let files: Vec<_> = entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    let names: Vec<_> = files.iter().filter_map(|file| Some(file.split_once("-in.")?.0)).collect();
    assert_eq!(names.len(), 21);
    for name in names {
        let [board, expected] = ["in", "ref"].map(|end| course_board(&format!("{name}-{end}")));
        assert!(stdout(piped(&board, &[])) == expected, "{name} through a pipe");
        let (input, output) = (BoardFile::new(&board), BoardFile::new(""));
        step(&["-i", &input.path, "-o", &output.path]).success();
        assert!(output.text() == expected, "{name} through a file");
    }
}

/// Prints a JSON line for each generated board: its text, some steps and the model's result.
const ASK_THE_MODEL: &str = "
import json, gen, model
for seed in range(2000):
    board, steps = gen.board(seed, 24), 1 + seed % 50
    game = model.Game(board)
    for _ in range(steps):
        game.step()
    print(json.dumps([board.decode(), str(steps), game.text().decode()]))
";

#[test]
#[ignore = "needs Python 3"]
fn generated_boards_agree_with_the_model() {
    let mut python = Command::new("python3");
    python.args(["-B", "-c", ASK_THE_MODEL]).current_dir(root("tools/snake"));
    let cases = stdout(Assert::new(python.output().unwrap()));
    assert_eq!(cases.lines().count(), 2000);
    for (seed, case) in cases.lines().enumerate() {
        let [board, steps, expected]: [String; 3] = serde_json::from_str(case).unwrap();
        assert_eq!(stdout(piped(&board, &["--steps", &steps])), expected, "seed {seed}");
    }
}
