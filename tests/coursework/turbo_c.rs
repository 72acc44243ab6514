//! Turbo C's dialect, and the pictures that it drew.

use std::fs;

use crate::support::*;

/// Compares each program of a folder that has this extension with the PNG beside it.
fn assert_exact(folder: &str, extension: &str, flags: &[&str], count: usize) {
    let keys = fs::read(root("tests/data/turboc/numbers.txt")).unwrap();
    let files = fs::read_dir(root(folder)).unwrap().map(|entry| entry.unwrap().path());
    let programs: Vec<_> =
        files.filter(|path| path.extension() == Some(extension.as_ref())).collect();
    assert_eq!(programs.len(), count);
    for program in programs {
        let folder = Folder::with(&[("empty", "")]);
        let messages = folder.draw(&[&[program.to_str().unwrap()], flags].concat(), &keys, 0);
        assert!(messages.lines().all(|line| line.contains("the picture is cut")), "{messages}");
        let borlands = Picture::read(&program.with_extension("png"));
        assert!(folder.picture() == borlands, "{}", program.display());
    }
}

#[test]
fn c_programs_draw_borlands_pictures() {
    assert_exact("tests/data/turboc", "c", &[], 7);
}

#[test]
fn cpp_programs_draw_borlands_pictures() {
    assert_exact("tests/data/turboc", "cpp", &[], 2);
}

#[test]
#[ignore = "needs FANGKUAI_REFERENCES, for Borland's stroked fonts"]
fn stroked_text_is_exact_with_borlands_fonts() {
    let fonts = reference("turboc/fonts");
    assert_exact("tests/data/turboc/stroked", "c", &["--fonts", fonts.to_str().unwrap()], 3);
}

#[test]
fn the_built_in_fonts_take_the_room_of_borlands() {
    let folder = Folder::with(&[("empty", "")]);
    folder.draw(&[root("tests/data/turboc/stroked/fonts.c").to_str().unwrap()], "", 0);
    let ours = folder.picture();
    let borlands = Picture::read(&root("tests/data/turboc/stroked/fonts.png"));
    // Each font has its own colour, and a rectangle of its text's width and height.
    let edges = |picture: &Picture, color: u32| {
        let places = || (0..picture.pixels.len()).filter(|&at| picture.pixels[at] == color);
        (places().next(), places().map(|at| at % 640).max())
    };
    for color in [0xAA00AA, 0xAA5500, 0xAAAAAA, 0x555555, 0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555] {
        assert_eq!(edges(&ours, color), edges(&borlands, color), "{color:06X}");
        assert!(ours.count(color) > borlands.count(color) * 2 / 3, "{color:06X}");
    }
}

#[test]
fn a_programs_own_names_win_over_todays_library() {
    let own = "int y1 = 3, index = 4, time; char *read = \"r\";\n\
        int round(float x) { return x; }\nvoid write(int n) { printf(\"%d \", n); }\n\
        int sleep = 9; void (*hook)();";
    let body = "write(y1 + index); write(round(2.9)); read[0] = 'w'; printf(read); write(sleep);";
    assert_prints("own.c", &in_graphics(own, body), "", "7 2 w9 ");
}

#[test]
fn several_files_and_their_headers_are_found_in_any_case() {
    let folder = Folder::with(&[
        ("MAIN.C", &*in_graphics("#include \"Shape.h\"\n#include <MATH.H>", "square(SIDE);")),
        ("SHAPE.H", "#define SIDE 9\nvoid far square(int side);\x1A"),
        (
            "shape.c",
            "#include \"C:\\TC\\INCLUDE\\GRAPHICS.H\"\nvoid far square(int n) { bar(0, 0, n, n); }",
        ),
        ("GRAPHICS.H", "#error Borland's own header"),
    ]);
    folder.draw(&["MAIN.C", "shape.c"], "", 0);
    assert_eq!(folder.picture().count(WHITE), 100);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 5, "only the picture is new");
}

#[test]
fn files_are_opened_by_their_dos_names() {
    let body = r#"char word[9]; FILE *file = fopen("C:\\TC\\BIN\\SCORE.DAT", "r");
        fscanf(file, "%s", word); printf(word); fclose(fopen("missing", "r"));"#;
    let folder = Folder::with(&[("a.c", &*in_graphics("", body)), ("Score.dat", "best\r\n")]);
    folder.draw(&["a.c"], "", 0);
    assert!(folder.picture() == picture_of("b.c", &in_graphics("", "printf(\"best\");"), ""));
}

#[test]
fn the_timer_ticks_in_a_delay_and_in_a_loop_that_calls_nothing() {
    let handler = "int ticks; void interrupt (*old)(); void interrupt count() { ticks++; old(); }";
    let body = "old = getvect(0x1C); setvect(0x1C, count); delay(2000);\n\
        if (ticks >= 36) putpixel(0, 0, RED);\n\
        ticks = 0; while (ticks < 3); setvect(0x1C, old); putpixel(1, 0, GREEN);";
    let picture = picture_of("timer.c", &in_graphics(handler, body), "");
    assert_eq!([picture.at(0, 0), picture.at(1, 0)], [RED, GREEN]);
}

#[test]
fn the_visual_page_of_an_ega_mode_is_the_picture() {
    let body = "setgraphmode(VGAMED); putpixel(0, 0, RED); setactivepage(1); circle(320, 175, 100);\n\
        setvisualpage(1); setactivepage(0); putpixel(1, 0, RED);";
    let picture = picture_of("pages.c", &in_graphics("", body), "");
    assert_eq!((picture.size, picture.count(RED)), ((640, 350), 0));
    assert_eq!([picture.at(420, 175), picture.at(320, 175 - 77)], [WHITE, WHITE]);
}

#[test]
fn the_mouse_driver_answers_and_keeps_its_limits() {
    let body = "union REGS r; r.x.ax = 0; int86(0x33, &r, &r); printf(\"%u\", r.x.ax);\n\
        r.x.ax = 7; r.x.cx = 0; r.x.dx = 99; int86(0x33, &r, &r);\n\
        r.x.ax = 4; r.x.cx = 300; r.x.dx = 200; int86(0x33, &r, &r);\n\
        _AX = 3; geninterrupt(0x33); printf(\" %d %d %d\", _BX, _CX, _DX);";
    assert_prints("mouse.c", &in_graphics("", body), "", "65535 0 99 200");
}

#[test]
fn text_mode_has_colours_and_windows() {
    let source = "#include <conio.h>\nmain() { window(11, 2, 20, 3); textbackground(BLUE); clrscr();\n\
        textcolor(RED); cprintf(\"%10s\\xDB\", \"\"); getch(); }";
    let picture = picture_of("text.c", source, "");
    assert_eq!(
        (picture.size, picture.count(RED), picture.count(BLUE)),
        ((640, 400), 128, 19 * 128)
    );
    assert_eq!(picture.at(80, 32), RED);
}

#[test]
fn a_definition_that_the_preprocessor_skips_does_not_hide_the_librarys() {
    let before = "#if 0\nvoid circle() {}\n#endif\n#ifndef __TURBOC__\nvoid gotoxy() {}\n#endif\n\
        #ifdef __TURBOC__\nvoid arc(int color) { putpixel(0, 0, color); }\n#endif";
    let with_skipped = in_graphics(before, "gotoxy(2, 2); circle(99, 99, 9); arc(RED);");
    let plain = in_graphics("", "circle(99, 99, 9); putpixel(0, 0, RED);");
    assert!(picture_of("if.c", &with_skipped, "") == picture_of("plain.c", &plain, ""));
}

#[test]
fn single_pixels_of_any_place_and_colour_keep_their_order() {
    let body = "putpixel(639, 479, RED); putpixel(639, 479, 16 + GREEN); putpixel(1, 1, 16 + RED);\n\
        putpixel(1, 1, BLUE); putpixel(1024, 0, RED); putpixel(0, 1024, RED); putpixel(1023, 9, RED);\n\
        setviewport(10, 10, 20, 20, 0); putpixel(-1, -1, WHITE); putpixel(0, 0, getpixel(-9, -9));";
    let picture = picture_of("pixels.c", &in_graphics("", body), "");
    let places = [(639, 479), (1, 1), (9, 9), (10, 10)];
    assert_eq!(places.map(|(x, y)| picture.at(x, y)), [GREEN, BLUE, WHITE, BLUE]);
    assert_eq!(picture.count(BLACK), 640 * 480 - 4);
}

#[test]
fn a_recursive_fill_covers_the_whole_screen() {
    let fill = "fill(x, y) { if (x < 0 || y < 0 || x > 639 || y > 479 || getpixel(x, y)) return;\n\
        putpixel(x, y, RED); fill(x + 1, y); fill(x - 1, y); fill(x, y + 1); fill(x, y - 1); }";
    assert_eq!(picture_of("fill.c", &in_graphics(fill, "fill(5, 5);"), "").count(RED), 640 * 480);
}

#[test]
fn old_file_streams_keep_records() {
    let before = "#include <fstream.h>\nenum bool { false, true };\n\
        class Score { public: int points; void read() { points++; } } score;";
    let body = "ofstream out(\"S.DAT\", ios::binary | ios::app);\n\
        for (int i = 0; i < 3; i++) { score.read(); out.write((char *)&score, sizeof score); }\n\
        out.close(); fstream both(\"s.dat\", ios::in | ios::out | ios::binary); bool seen = true;\n\
        while (both.read((char *)&score, sizeof score)) cout << score.points;\n\
        ifstream none(\"none\", ios::nocreate); cout << ' ' << i << seen << !none;";
    // Turbo C++'s `!` gives the bits of a stream's failure.
    assert_prints("records.cpp", &in_graphics(before, body), "", "123 314");
}

#[test]
fn the_example_game_shows_its_player_and_a_cell_to_take() {
    let folder = Folder::with(&[("cells.c", fs::read(root("examples/cells.c")).unwrap())]);
    assert_eq!(folder.draw(&["cells.c"], "", 0).lines().count(), 1, "only the cut is said");
    let picture = folder.picture();
    assert_eq!((picture.count(0x55FF55), picture.at(330, 270)), (18 * 18, 0x55FF55));
    let field = &picture.pixels[58 * 640..];
    assert_eq!(field.iter().filter(|&&pixel| pixel == 0xFFFF55).count() % (18 * 18), 0);
    assert!(field.contains(&0xFFFF55));
}

#[test]
fn an_image_of_the_whole_screen_can_be_kept() {
    let body = "void *all = malloc(imagesize(0, 0, 639, 479)); bar(600, 470, 609, 479);\n\
        getimage(0, 0, 639, 479, all); cleardevice(); putimage(0, 0, all, COPY_PUT);";
    assert_eq!(picture_of("large.c", &in_graphics("", body), "").count(WHITE), 100);
}
