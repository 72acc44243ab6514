//! Small programs, each with what Turbo C++ 3.0 printed for it or what its author expects.

use std::fs;

use crate::support::*;

/// Runs one of the cases in a folder of its own. Returns that, the text and the messages.
#[track_caller]
fn case(name: &str, code: i32) -> (Folder, String, String) {
    let folder = Folder::with(&[("SCORE.DAT", "old")]);
    let path = root("tests/data/turboc/cases").join(name);
    let (printed, messages) = folder.run(&[path.to_str().unwrap()], "", code);
    (folder, printed, messages)
}

#[test]
fn programs_print_what_turbo_c_printed() {
    let files = fs::read_dir(root("tests/data/turboc/language"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let programs: Vec<_> = files.filter(|path| path.extension() != Some("out".as_ref())).collect();
    assert_eq!(programs.len(), 30);
    for program in programs {
        let (printed, messages) =
            Folder::with(&[("empty", "")]).run(&[program.to_str().unwrap()], "", 0);
        assert_eq!(
            printed,
            fs::read_to_string(program.with_extension("out")).unwrap(),
            "{}: {messages}",
            program.display()
        );
    }
}

#[test]
fn cases_print_what_their_comments_say() {
    for (name, expected) in [
        ("arg_order.c", "7 6 5 | 6 6 5"),
        ("asm_sti.c", "ok"),
        ("bmp_header.c", "14 BMP 70"),
        ("case_declares.cpp", "one"),
        ("findfirst.c", "FOUND.TXT 3"),
        ("label_at_end.cpp", "done"),
        ("stat_header.c", "ok"),
        ("text_mode_file.c", "3 same"),
    ] {
        let (_, printed, messages) = case(name, 0);
        assert_eq!((&*printed, &*messages), (expected, ""), "{name}");
    }
}

#[test]
fn an_empty_loop_takes_some_twenty_seconds_of_the_programs_time() {
    let ticks: f64 = case("busy_wait.c", 0).1.trim_start_matches("ticks ").parse().unwrap();
    assert!((19.0..24.0).contains(&(ticks / 18.2)), "{ticks}");
}

#[test]
fn what_is_written_to_a_file_is_kept() {
    assert_eq!(fs::read(case("score.c", 0).0.path("SCORE.DAT")).unwrap(), b"best 99\r\n");
    assert_eq!(fs::read(case("stringify.c", 0).0.path("out.txt")).unwrap(), b"1.5 rand");
    let folder = Folder::with(&[(
        "a.c",
        "main() { fputs(\"half\", fopen(\"a.txt\", \"w\")); delay(9000); }",
    )]);
    folder.draw(&["a.c"], "", 0);
    assert_eq!(fs::read(folder.path("a.txt")).unwrap(), b"half");
}

#[test]
fn video_memory_shows() {
    let columns = case("mode13.c", 0).0.picture();
    assert_eq!(
        (columns.size, [4, 15, 32, 40, 300].map(|x| columns.at(x, 199))),
        ((320, 200), [RED, WHITE, 0x0000FF, 0xFF0000, BLACK])
    );
    let letter = case("text_memory.c", 0).0.picture();
    assert_eq!((letter.at(0, 0), letter.count(BLUE) + letter.count(0xFFFF55)), (BLUE, 8 * 16));
}

#[test]
fn programs_for_other_setups_draw() {
    for (name, x, y) in [
        ("libgraph-vgamax.c", 150, 100),
        ("capital-header.c", 150, 100),
        ("mci_sound.cpp", 200, 100),
        ("include_folder", 40, 40),
        ("include_folder/source/MAIN.C", 40, 40),
    ] {
        assert_eq!(case(name, 0).0.picture().at(x, y), WHITE, "{name}");
    }
}

#[test]
fn winbgims_text_stays_whole_and_in_its_box() {
    let picture = case("winbgim_font_size.cpp", 0).0.picture();
    let lit = |rows: std::ops::Range<usize>, columns: std::ops::Range<usize>| {
        rows.flat_map(|y| columns.clone().map(move |x| (x, y)))
            .filter(|&(x, y)| picture.at(x, y) == WHITE)
            .count()
    };
    let frame = 2 * (321 + 79);
    assert_eq!(picture.count(WHITE), frame + lit(20..47, 20..330) + lit(47..75, 20..330));
    assert!(lit(20..47, 280..330) > 0 && lit(47..75, 20..330) > 0);
}

#[test]
fn another_library_is_named() {
    assert_has(&case("ege-initgraph.cpp", 2).2, &["EasyX or EGE"]);
}

#[test]
fn a_file_with_two_encodings_has_both_texts_drawn() {
    let (folder, _, messages) = case("gbk_text.c", 0);
    let body = "initwindow(640, 480); outtextxy(50, 50, \"得分 GBK\");\n\
        outtextxy(50, 80, \"得分 Puntuación Счёт UTF-8\");";
    let in_utf_8 = picture_of("a.cpp", &format!("int main() {{ {body} }}"), "");
    assert!(messages.is_empty() && folder.picture() == in_utf_8, "{messages}");
}
