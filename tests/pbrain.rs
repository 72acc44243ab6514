//! The Gomocup protocol, odd corners included.

use std::time::Duration;

use assert_cmd::Command;
use proptest::prelude::*;

fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-fangkuai"));
    command.timeout(Duration::from_secs(60));
    command
}

fn lines_for(input: &[u8]) -> Vec<String> {
    let run = program().write_stdin(input).assert().success().stderr("");
    String::from_utf8_lossy(&run.get_output().stdout).lines().map(String::from).collect()
}

fn replies_to_bytes(input: &[u8]) -> Vec<String> {
    lines_for(input).into_iter().filter(|line| !line.starts_with("MESSAGE ")).collect()
}

/// The words of the `MESSAGE` before the last move, and that move, with ten minutes to think.
fn message(commands: &str) -> (Vec<String>, String) {
    let input = format!("INFO timeout_turn 600000;INFO max_memory 9000000;START 15;{commands}");
    let [.., message, reply] = &lines_for(input.replace(';', "\n").as_bytes())[..] else {
        panic!()
    };
    (message.split(' ').map(String::from).collect(), reply.clone())
}

/// The replies to commands that are separated by `;`, with no time to think.
fn replies(commands: &str) -> Vec<String> {
    replies_to_bytes(format!("INFO timeout_turn 0;{commands};").replace(';', "\r\n").as_bytes())
}

/// The first word of each reply, with `MOVE` for any move.
fn kinds(commands: &str) -> String {
    let kind = |reply: &String| match reply.starts_with(|c: char| c.is_ascii_digit()) {
        true => "MOVE".to_owned(),
        false => reply.split([' ', '=']).next().unwrap().to_owned(),
    };
    replies(commands).iter().map(kind).collect::<Vec<_>>().join(" ")
}

/// A `BOARD` command for a picture, where `x` is the engine and `/` ends a row.
fn board(picture: &str) -> String {
    let mut command = "BOARD;".to_owned();
    for (y, row) in picture.split('/').enumerate() {
        for (x, mark) in row.chars().enumerate().filter(|&(_, mark)| mark != '.') {
            command += &format!("{x},{y},{};", if mark == 'x' { 1 } else { 2 });
        }
    }
    command + "DONE"
}

#[test]
fn boards_from_5_to_22_are_played_and_others_refused() {
    assert_eq!(replies("START 5;BEGIN;START 22;BEGIN"), ["OK", "2,2", "OK", "11,11"]);
    assert_eq!(kinds("START 20;TURN 19,19;RECTSTART 22,22;TURN 21,0"), "OK MOVE OK MOVE");
    for start in ["START 4", "START 23", "START 271", "START -1", "START", "RECTSTART 15,20"] {
        assert_eq!(kinds(&format!("{start};BEGIN")), "ERROR ERROR");
    }
}

#[test]
fn a_board_may_list_any_numbers_of_stones_in_any_order() {
    let five = "START 15;BOARD;3,0,1;9,9,2;0,0,1;4,0,1;1,0,1;DONE";
    assert_eq!(replies(five), ["OK", "2,0"]);
    assert_eq!(replies(&format!("START 15;{}", board("oo.oo"))), ["OK", "2,0"]);
    assert_eq!(replies("START 15;TURN 7,7;BOARD;DONE")[2], "7,7");
}

#[test]
fn six_in_a_row_win_only_in_freestyle() {
    let position = board("xxx.xx///oooo");
    assert_eq!(replies(&format!("START 15;{position}"))[1], "3,0");
    assert_eq!(replies(&format!("INFO rule 1;START 15;{position}"))[1], "4,3");
}

#[test]
fn under_renju_the_numbers_of_stones_tell_who_may_make_six() {
    let reply = |picture| replies(&format!("INFO rule 4;START 15;{}", board(picture))).remove(1);
    assert_eq!(reply("xxx.xx///oooo///o.o"), "3,0");
    assert_eq!(reply("o///xxx.xx///oooo"), "4,6");
    assert_eq!(reply("oooo///xxx.xx"), "3,3", "after a pass, the first stone is black");
}

#[test]
fn a_message_gives_depth_value_and_line_within_max_depth_and_max_node() {
    let (words, reply) = message("INFO max_depth 3;TURN 7,7");
    assert_eq!(words[..4], ["MESSAGE", "depth", "3", "value"]);
    assert!(words[4].parse::<i32>().is_ok() && words[7] == "line" && words[8] == reply);
    for nodes in ["1", "3000"] {
        assert_eq!(message(&format!("INFO max_node {nodes};TURN 7,7")).0[5..7], ["nodes", nodes]);
    }
    let lifted = "INFO max_node 1;INFO max_node 0;INFO max_depth 5;TURN 7,7";
    assert_eq!(message(lifted).0[2], "5");
    assert_eq!(message(&board("/..xxx")).0[4], "+M2");
    assert_eq!(message(&board(".oooo")).0[4], "-M1");
}

#[test]
fn a_forced_move_is_searched_for_its_value() {
    let (words, reply) = message(&format!("INFO max_node 5000;{}", board("xoooo//////..xx")));
    assert_eq!(reply, "5,0");
    assert!(words[2].parse::<u32>().unwrap() > 1, "{words:?}");
    // The opponent's double three comes only after the block, too deep for one step to see.
    let lost = board("xoooo/////.....oo/.......o/.......o");
    let (words, reply) = message(&format!("INFO max_node 5000;{lost}"));
    assert!(reply == "5,0" && words[4].starts_with("-M"), "{words:?}");
}

#[test]
fn several_threads_keep_to_the_limits_and_one_thread_repeats() {
    for threads in ["2", "0", "99999999999"] {
        let (words, reply) =
            message(&format!("INFO thread_num {threads};INFO max_node 4000;TURN 7,7"));
        assert!(words[6].parse::<u32>().unwrap() <= 4000 && words[8] == reply, "{words:?}");
        let (words, _) = message(&format!("INFO thread_num {threads};INFO max_depth 6;TURN 7,7"));
        assert_eq!(words[2], "6");
        assert_eq!(kinds(&format!("INFO thread_num {threads};START 15;TURN 7,7")), "OK MOVE");
    }
    let alone = message("INFO max_node 4000;TURN 7,7");
    for threads in ["1", "-1", "many", "4;INFO thread_num 1"] {
        assert_eq!(
            message(&format!("INFO thread_num {threads};INFO max_node 4000;TURN 7,7")),
            alone
        );
    }
}

#[test]
fn swap2_is_opened_and_the_better_colour_is_taken() {
    let answers = |stones: &str| {
        let limits = "INFO timeout_turn 60000;INFO max_memory 9000000;INFO max_node 6000";
        replies(&format!("{limits};START 15;SWAP2BOARD;{stones};DONE")).remove(1)
    };
    let opening = answers("");
    assert_eq!(opening.split(' ').count(), 3);
    assert!(!answers(&opening.replace(' ', ";")).starts_with("ERROR"), "{opening}");
    assert_eq!(answers("7,7;0,0;8,8"), "SWAP");
    assert_eq!(answers("7,7;0,0;8,8;14,0;7,8"), "SWAP");
    for white_is_better in ["0,0;7,7;14,14", "0,0;7,7;14,14;8,8;0,14"] {
        assert_eq!(answers(white_is_better).matches(',').count(), 1);
    }
    for bad in ["7,7", "7,7;7,7;8,8", "7,7,1;1,1,2;8,8,1", "7,7;15,0;8,8"] {
        assert!(answers(bad).starts_with("ERROR "), "{bad}");
    }
}

#[test]
fn terms_that_cannot_be_met_are_refused_at_the_next_command() {
    for info in ["rule 2", "rule 6", "rule 8", "rule 9", "rule renju", "max_memory 1000"] {
        let mended = "INFO rule 0;INFO max_memory 0;BEGIN";
        assert_eq!(kinds(&format!("START 15;INFO {info}")), "OK");
        assert_eq!(kinds(&format!("START 15;INFO {info};BEGIN;{mended}")), "OK ERROR MOVE");
        assert_eq!(kinds(&format!("INFO {info};START 15;{mended}")), "ERROR MOVE");
    }
}

#[test]
fn a_refused_command_leaves_the_board_as_it_was() {
    let bad = ["TURN 7,7", "TURN 15,0", "TURN -1,0", "TURN 263,1", "TURN 1", "TURN a,b"];
    let boards = ["BOARD;1,1,1;1,1,2;DONE", "BOARD;1,1,3;DONE", "BOARD;x;1,1,1;DONE"];
    for command in bad.into_iter().chain(boards).chain(["TAKEBACK 0,0"]) {
        let replies = replies(&format!("START 15;BEGIN;{command};TAKEBACK 7,7;BEGIN"));
        assert!(replies[2].starts_with("ERROR "), "{command}: {replies:?}");
        assert_eq!(replies[3..], ["OK", "7,7"]);
    }
}

#[test]
fn moves_need_a_start_and_a_restart_clears_the_board() {
    assert_eq!(kinds("BEGIN;TURN 1,1;BOARD;1,1,1;DONE;RESTART"), "ERROR ERROR ERROR ERROR");
    assert_eq!(replies("START 15;TURN 7,7;RESTART;BEGIN")[2..], ["OK", "7,7"]);
}

#[test]
fn other_commands_are_unknown_and_nothing_follows_the_end() {
    let commands = "ABOUT;YXBOARD;DONE;INFO folder C:\\a b;INFO;START 15;END;ABOUT";
    assert_eq!(kinds(commands), "name UNKNOWN UNKNOWN OK");
    assert_eq!(kinds("START 15;BOARD;1,1,1;END;DONE"), "OK");
}

#[test]
fn line_ends_case_spaces_and_a_byte_order_mark_change_nothing() {
    let input = "\u{feff}start\t15 \r\n\r\n Board\r0 , 0 , 1\n1,0,1\n\n2,0,1\n3,0,1\ndone";
    assert_eq!(replies_to_bytes(input.as_bytes()), ["OK", "4,0"]);
}

#[test]
fn a_huge_line_gets_one_reply() {
    assert_eq!(kinds(&format!("START 15{}0;START 15", " ".repeat(1 << 20))), "ERROR OK");
}

#[test]
fn a_crowded_board_gets_a_free_point_and_a_full_one_an_error() {
    let dead = board("xxoox/ooxxo/xxoox/ooxxo/x.o.x");
    let replies = replies(&format!("INFO timeout_turn 600000;START 5;{dead};BEGIN;BEGIN"));
    assert!(replies[1..3] == ["1,4", "3,4"] || replies[1..3] == ["3,4", "1,4"], "{replies:?}");
    assert_eq!(replies[3], "ERROR the board is full");
    let lost = self::replies(&format!("START 6;{}", board(".oooo./xxoxxo/ooxoox/xxoxxo/ooxoox")));
    assert!(["0,0", "5,0"].contains(&&*lost[1]));
}

#[test]
fn a_clock_that_has_run_out_overrules_a_long_turn() {
    let turn = "INFO timeout_turn 99999999999999999999;INFO time_left -5";
    assert_eq!(kinds(&format!("START 15;{turn};TURN 0,0")), "OK MOVE");
}

#[test]
fn a_wrong_argument_is_a_usage_error() {
    program().arg("--frobnicate").assert().code(1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn it_lives_through_any_lines(lines in prop::collection::vec(any_line(), 0..60)) {
        let input = [b"INFO timeout_turn 0\nSTART 6\n", &*lines.join(&b'\n'), b"\nDONE\nABOUT"];
        prop_assert!(replies_to_bytes(&input.concat()).last().unwrap().starts_with("name="));
    }
}

fn any_line() -> impl Strategy<Value = Vec<u8>> {
    let command =
        "(START|TURN|TAKEBACK|BOARD|SWAP2BOARD|DONE|BEGIN|INFO rule|) ?-?[0-7]?(,[0-6]){0,2}";
    prop_oneof![
        4 => command.prop_map(String::into_bytes),
        1 => prop::collection::vec(any::<u8>(), 0..20),
    ]
}
