//! What goes wrong for a beginner or a teacher, and what they are told.

use std::fs;

use crate::support::*;

/// The messages of a program that draws a red pixel and then does `body`, and keeps that pixel.
#[track_caller]
fn messages_after(body: &str, code: i32) -> String {
    let folder =
        Folder::with(&[("a.c", in_graphics("", &format!("putpixel(639, 479, RED);\n{body}")))]);
    let messages = folder.draw(&["a.c"], "", code);
    assert_eq!(folder.picture().at(639, 479), RED);
    messages
}

#[test]
fn an_error_names_the_students_file_and_line() {
    let folder = Folder::with(&[
        ("my house.c", &*in_graphics("#include \"roof.h\"", "puts(door);")),
        ("roof.h", "\r\n\r\nint tiles = slates;\r\n"),
        ("typo.c", &in_graphics("", "\ncircel(1, 2, 3);")),
    ]);
    let message = folder.draw(&["my house.c"], "", 2);
    assert_has(&message, &["roof.h:3:13: ", "my house.c:8:6: ", "door", "\n    puts(door);"]);
    assert!(!message.contains("fangkuai"), "{message}");
    assert_has(&folder.draw(&["typo.c"], "", 2), &["typo.c:9:1: ", "circel"]);
    assert_has(&folder.draw(&["typo.c", "--lang", "zh"], "", 2), &["错误：`circel` 没有声明"]);
    assert!(!folder.path("out.png").exists());
}

#[test]
fn a_crash_keeps_the_picture_and_says_what_happened() {
    assert_has(
        &messages_after("*(int *)0 = 1;", 2),
        &["a.c:9:", "crashed", "memory that is not its own"],
    );
    assert_has(&messages_after("abort();", 2), &["crashed", "aborted"]);
}

#[test]
fn an_endless_loop_ends_at_a_stated_limit() {
    assert_has(&messages_after("for (;;);", 0), &["limit of 10 seconds"]);
}

#[test]
fn endless_output_ends_at_a_stated_limit() {
    let folder = Folder::with(&[("a.c", "main() { for (;;) printf(\"%999s\\xDB\", \"\"); }")]);
    assert_has(&folder.draw(&["a.c"], "", 0), &["limit of 1 MiB of text"]);
    assert!(folder.picture().count(0xAAAAAA) >= 128);
}

#[test]
fn what_cannot_work_is_named() {
    let folder = Folder::with(&[("a.c", in_graphics("", "asm rep stosb"))]);
    assert_has(&folder.draw(&["a.c"], "", 2), &["a.c:8:", "inline assembly, `rep`"]);
    let unused = "void copy() { asm { mov cx, 8; rep movsb } }";
    let body = "int ym; asm { mov dx, (4 * 10b + 1h); mov [ym], dx }\nprintf(\"%d\", ym);";
    let folder = Folder::with(&[("a.c", in_graphics(unused, body))]);
    assert_eq!(folder.run(&["a.c"], "", 0), ("9".into(), String::new()));
    assert_has(&messages_after("outportb(0x378, 0);", 0), &["a.c:9:", "port 0x378"]);
    assert_has(&messages_after("system(\"rm a.c\");", 0), &["a.c:9:", "`rm a.c` does nothing"]);
    let folder = Folder::with(&[("a.c", "#include <SDL2/SDL_bgi.h>")]);
    assert_has(&folder.draw(&["a.c"], "", 2), &["a.c:1:", "belongs to SDL_bgi"]);
}

#[test]
fn the_picture_is_taken_at_the_first_of_its_moments() {
    for moment in
        ["getch(); getch();", "closegraph();", "restorecrtmode();", "delay(2000); sleep(2);"]
    {
        let body = format!("delay(1000); if (!kbhit()) bar(0, 0, 9, 9); {moment} cleardevice();");
        let folder = Folder::with(&[("a.c", in_graphics("", &body))]);
        assert_eq!(folder.draw(&["a.c"], "k", 0).contains("--seconds"), moment.contains("sleep"));
        assert_eq!(folder.picture().count(WHITE), 100, "{moment}");
    }
}

#[test]
fn a_flag_moves_the_cut_of_a_slow_picture() {
    let body = "int x; for (x = 0; x < 200; x++) { putpixel(x, 9, RED); delay(100); }";
    let folder = Folder::with(&[("a.c", in_graphics("", body))]);
    assert_has(&folder.draw(&["a.c"], "", 0), &["cut", "3 seconds"]);
    assert_eq!(folder.picture().count(RED), 31);
    assert_eq!(folder.draw(&["a.c", "--seconds", "20"], "", 0), "");
    assert_eq!(folder.picture().count(RED), 200);
}

#[test]
fn standard_output_has_the_rows_that_scrolled_away() {
    let folder = Folder::with(&[(
        "a.c",
        in_graphics("", "int n; for (n = 0; n < 60; n++) printf(\"%d\\n\", n);"),
    )]);
    assert_eq!(
        folder.run(&["a.c"], "", 0).0,
        (0..60).map(|n| format!("{n}\n")).collect::<String>()
    );
}

#[test]
fn a_source_and_its_keys_give_the_same_however_they_were_saved() {
    let source = in_graphics(
        "",
        "int a, b; scanf(\"%d\", &a); b = getch();\nscanf(\"%d\", &a);\n\
        bar(100, 100, 100 + a, 100 + b); outtextxy(0, 300, \"\\x82\");",
    );
    let keys = "1\nk23\n";
    let clean = picture_of("a.c", &source, keys);
    assert_eq!([clean.at(123, 207), clean.at(124, 207)], [WHITE, BLACK]);
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{FEFF}{}", text.replace("\\x82", "é")).into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| {
            text.trim_end()
                .replace("\\x82", "\x01")
                .bytes()
                .map(|b| if b == 1 { 0x82 } else { b })
                .collect()
        },
    ];
    for (way, save) in ways.into_iter().enumerate() {
        let folder = Folder::with(&[("a.c", save(&source))]);
        folder.draw(&["a.c"], save(keys), 0);
        assert!(folder.picture() == clean, "way {way}");
    }
}

#[test]
fn the_picture_never_replaces_a_program() {
    let folder = Folder::with(&[("a.c", "main() {}"), ("b.c", "int b;")]);
    for output in ["a.c", "b.c"] {
        assert_eq!(
            folder.command(&["a.c", "--png", output]).output().unwrap().status.code(),
            Some(2)
        );
    }
    assert_eq!(fs::read_to_string(folder.path("b.c")).unwrap(), "int b;");
}

#[test]
fn a_damaged_font_or_a_folder_without_fonts_is_named() {
    let folder = Folder::with(&[("a.c", "main() {}"), ("trip.chr", "PK\x08\x08")]);
    assert_has(&folder.draw(&["a.c"], "", 2), &["trip.chr", "not a whole Borland stroked font"]);
    fs::create_dir(folder.path("empty")).unwrap();
    assert_has(
        &folder.draw(&["a.c", "--fonts", "empty"], "", 2),
        &["empty: none of Borland's fonts"],
    );
}
