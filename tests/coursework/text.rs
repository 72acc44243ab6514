//! Text beyond ASCII, and messages in both languages.

use fangkuai_kit::hanzi;

use crate::support::*;

const GREY: u32 = 0xAAAAAA;

fn in_window(body: &str) -> String {
    format!("#include <graphics.h>\nint main() {{ initwindow(200, 100);\n{body} }}")
}

/// Asserts that a character stands at a place in Unifont's pixels, each `scale` wide.
#[track_caller]
fn assert_shows(picture: &Picture, c: char, (left, top): (usize, usize), scale: usize, ink: u32) {
    let tiles = hanzi::glyph(c).tiles;
    for (x, y) in (0..16).flat_map(|y| (0..16).map(move |x| (x, y))) {
        let is_set = tiles[y / 8 * 2 + x / 8][y % 8] << (x % 8) & 0x80 != 0;
        assert_eq!(picture.at(left + x * scale, top + y * scale) == ink, is_set, "{c} at {x}, {y}");
    }
}

#[test]
fn chinese_takes_two_cells_in_text_mode() {
    let source = "void main() { printf(\"a得分\"); gotoxy(3, 2); cprintf(\"■\"); }";
    let folder = Folder::with(&[("a.c", encoding_rs::GBK.encode(source).0)]);
    assert_eq!(folder.run(&["a.c"], "", 0), ("a得分■".into(), String::new()));
    for (c, place) in [('得', (8, 0)), ('分', (24, 0)), ('■', (16, 16))] {
        assert_shows(&folder.picture(), c, place, 1, GREY);
    }
}

#[test]
fn winbgim_draws_chinese_at_the_size_and_place_of_its_text() {
    let body = "moveto(10, 5); outtext(\"a得\"); outtext(\"分\"); settextstyle(0, 0, 4);\n\
        settextjustify(RIGHT_TEXT, BOTTOM_TEXT); setcolor(RED); outtextxy(200, 100, \"棋\");\n\
        printf(\"\\n\\n%d %d 好\", textwidth(\"五子棋\"), textheight(\"棋\"));";
    let folder = Folder::with(&[("a.cpp", in_window(body))]);
    assert_eq!(folder.run(&["a.cpp"], "", 0), ("\n\n96 32 好".into(), String::new()));
    let picture = folder.picture();
    assert_shows(&picture, '得', (18, 5), 1, WHITE);
    assert_shows(&picture, '分', (34, 5), 1, WHITE);
    assert_shows(&picture, '棋', (168, 68), 2, RED);
    assert_shows(&picture, '好', (48, 32), 1, WHITE);
}

#[test]
fn chinese_in_borlands_graphics_names_its_encoding() {
    let folder = Folder::with(&[("a.c", in_graphics("", "outtextxy(9, 9, \"得分\");"))]);
    assert_has(&folder.draw(&["a.c"], "", 0), &["a.c:8:", "\"得分\" is in GBK"]);
}

#[test]
fn spanish_is_the_same_in_each_encoding_and_a_lost_letter_is_named() {
    let source =
        |text: &str| in_window(&format!("outtextxy(0, 50, \"{text}\"); printf(\"{text}\");"));
    let expected = picture_of("a.cpp", &source(r"\250A\244o, t\243?"), "");
    let text = source("¿Año, tú?");
    for bytes in [text.as_bytes(), &encoding_rs::WINDOWS_1252.encode(&text).0] {
        let folder = Folder::with(&[("a.cpp", bytes)]);
        assert_eq!(folder.run(&["a.cpp"], "", 0), ("¿Año, tú?".into(), String::new()));
        assert!(folder.picture() == expected);
    }
    let folder = Folder::with(&[("a.cpp", source("ñ★"))]);
    let (printed, messages) = folder.run(&["a.cpp"], "", 0);
    assert_eq!(printed, "ñ?");
    assert_has(&messages, &["a.cpp:3:", "`★` becomes `?`"]);
}

#[test]
fn the_pcs_notes_and_the_limits_are_said_in_chinese_too() {
    let source =
        "void main() {\n putpixel(1, 1, 1);\n outportb(0x378, 0);\n for (;;) delay(900); }";
    let messages = Folder::with(&[("a.c", source)]).draw(&["a.c", "--lang", "zh"], "", 0);
    assert_has(
        &messages,
        &["a.c:2:2: 警告：putpixel 是在", "a.c:3:2: 警告：写硬件端口 0x378", "警告：程序的延时"],
    );
}
