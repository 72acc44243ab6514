//! WinBGIm's dialect.

use crate::support::*;

fn in_window(body: &str) -> String {
    format!(
        "#include <graphics.h>\nint main() {{ initwindow(701, 203, \"A\");\n{body}\ngetch(); }}\n"
    )
}

#[test]
fn any_number_of_colours_is_exact_and_bounds_a_flood() {
    let body = "int x, edge = COLOR(9, 9, 9); setcolor(edge); rectangle(10, 110, 20, 120);\n\
        for (x = 0; x < 701; x++) { setcolor(COLOR(x % 256, x / 256, 7)); line(x, 0, x, 99); }\n\
        setfillstyle(SOLID_FILL, COLOR(1, 2, 3)); floodfill(15, 115, edge);\n\
        putpixel(0, 200, getpixel(300, 5)); putpixel(1, 200, COLOR(RED_VALUE(getpixel(0, 200)), 0, 0));";
    let picture = picture_of("colours.c", &in_window(body), "");
    assert_eq!((picture.size, picture.count(0x010203)), ((701, 203), 81));
    assert!((0..701).all(|x| picture.at(x, 50) as usize == (x % 256) << 16 | (x / 256) << 8 | 7));
    assert_eq!([picture.at(0, 200), picture.at(1, 200)], [0x2C0107, 0x2C0000]);
}

#[test]
fn black_shows_on_a_background_and_text_covers_what_was_there() {
    let body = "setbkcolor(WHITE); cleardevice(); setcolor(BLACK); line(0, 100, 9, 100);\n\
        outtextxy(0, 0, \"old\"); outtextxy(0, 0, \"   \");";
    let picture = picture_of("paper.c", &in_window(body), "");
    assert_eq!((picture.count(BLACK), picture.count(WHITE)), (10, 701 * 203 - 10));
}

#[test]
fn swapping_buffers_shows_what_was_drawn_before() {
    let body = "initwindow(50, 50, \"\", 0, 0, 1); putpixel(0, 0, RED); swapbuffers(); putpixel(1, 0, RED);";
    let picture = picture_of("buffers.c", &in_window(body), "");
    assert_eq!([picture.at(0, 0), picture.at(1, 0)], [RED, BLACK]);
}

#[test]
fn images_keep_their_colours_and_are_clipped() {
    let body = "void *image = malloc(imagesize(0, 0, 9, 9)); setfillstyle(SOLID_FILL, COLOR(1, 2, 3));\n\
        bar(0, 0, 9, 9); getimage(0, 0, 9, 9, image); putimage(696, 100, image, COPY_PUT);\n\
        putimage(0, 0, image, XOR_PUT); readimagefile(\"TWO.BMP\", 100, 0, 119, 9);";
    let header = [54 + 96, 0, 54, 40, 8, 4, 24 << 16 | 1, 0, 96, 0, 0, 0, 0].map(u32::to_le_bytes);
    let row = [[6, 5, 4].repeat(4), [9, 8, 7].repeat(4)].concat();
    let bitmap = [b"BM", header.as_flattened(), &row.repeat(4)].concat();
    let folder = Folder::with(&[("a.c", in_window(body).into_bytes()), ("two.bmp", bitmap)]);
    assert_eq!(folder.draw(&["a.c"], "", 0), "");
    assert_eq!(
        [0x010203, 0x040506, 0x070809].map(|color| folder.picture().count(color)),
        [50, 100, 100]
    );
}

#[test]
fn a_c_file_that_only_winbgim_compiles_is_taken_as_its_own() {
    let source = "#include <graphics.h>\nvoid dot(int x = 5) { putpixel(x, strlen(\"ab\"), RED); }\n\
        int main() { int gd = DETECT, gm; initgraph(&gd, &gm, NULL); dot(); }";
    assert_eq!(picture_of("newer.c", source, "").at(5, 2), RED);
}

#[test]
fn todays_streams_use_the_window_and_scroll_over_the_picture() {
    let source = "#include <iostream>\n#include <cstdio>\n#include <graphics.h>\nusing namespace std; int size = 20;\n\
        int main() { ios::sync_with_stdio(false); DWORD width = GetSystemMetrics(SM_CXSCREEN);\n\
        initwindow(width, 100, \"\", -3, -3); int x; cin >> x; putpixel(x, 50, RED);\n\
        for (int i = 0; i < size; i++) cout << \"\\xDB\" << endl; std::printf(\"\\xDB\"); getch(); }";
    let picture = picture_of("streams.cpp", source, "321\n");
    assert_eq!(
        (picture.size, picture.at(321, 50), picture.count(WHITE)),
        ((1366, 100), RED, 6 * 128)
    );
}
