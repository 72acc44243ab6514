//! The calls of `conio.h`, and standard input and output.

use fangkuai_bgi::Color;

use super::call::Form::{Asks, Inner, Tells};
use super::call::{Call, Numbers, does, gives};
use crate::console::{Area, GREY_ON_BLACK};
use crate::pc::{Pc, Showing, TEXT_SCREEN, Wait};

const HEADER: &str = "conio";
pub const COLOR_80_COLUMNS: u8 = 3;

#[rustfmt::skip]
pub const CALLS: &[Call] = &[
    does(Inner, "write", |m, _| {
        let text = std::mem::take(&mut m.data);
        m.print(&text, Color::White);
    }),
    does(Inner, "write_in_color", write_in_color),
    does(Inner, "read_key", |m, _| m.wait = Some(Wait::Key)),
    does(Inner, "read_line", |m, n| m.wait = Some(Wait::Line(n[0].max(0) as usize))),
    gives(Inner, "next_key", |m, _| m.count_input(m.keyboard.next().map_or(0, i32::from))),
    gives(Inner, "shift_keys", |m, _| m.count_look(m.keyboard.shift_keys())),

    does(Tells(HEADER), "gotoxy X Y", |m, n| m.console.move_cursor(n[0], n[1])),
    gives(Asks(HEADER), "wherex", |m, _| place_in_window(m).0),
    gives(Asks(HEADER), "wherey", |m, _| place_in_window(m).1),
    does(Tells(HEADER), "window LEFT TOP RIGHT BOTTOM", |m, n| {
        if let Some(area) = m.console.area(n) {
            m.console.window = area;
            m.console.cursor = (area.left, area.top);
        }
    }),
    does(Tells(HEADER), "clrscr", |m, _| m.change_text(|console, picture| {
        console.clear(console.window, console.attribute, picture);
        console.move_cursor(1, 1);
    })),
    does(Tells(HEADER), "clreol", |m, _| m.change_text(|console, picture| {
        let (left, row) = console.cursor;
        let area = Area { left, top: row, right: console.window.right.max(left), bottom: row };
        console.clear(area, console.attribute, picture);
    })),
    does(Tells(HEADER), "delline", |m, _| scroll_from_cursor(m, true)),
    does(Tells(HEADER), "insline", |m, _| scroll_from_cursor(m, false)),

    does(Tells(HEADER), "textcolor COLOR", |m, n| set_attribute(m, 0x8F, n[0])),
    does(Tells(HEADER), "textbackground COLOR", |m, n| set_attribute(m, 0x70, n[0] << 4)),
    does(Tells(HEADER), "textattr ATTRIBUTE", |m, n| set_attribute(m, 0xFF, n[0])),
    does(Tells(HEADER), "highvideo", |m, _| set_attribute(m, 0x08, 0x08)),
    does(Tells(HEADER), "lowvideo", |m, _| set_attribute(m, 0x08, 0)),
    does(Tells(HEADER), "normvideo", |m, _| m.console.attribute = GREY_ON_BLACK),
    does(Tells(HEADER), "_setcursortype SHAPE", |m, n| m.console.shows_cursor = n[0] != 0),
    does(Tells(HEADER), "textmode MODE", |m, n| set_text_mode(m, n[0])),

    does(Inner, "gettextinfo", text_info),
    gives(Inner, "gettext", |m, n| {
        let Some(cells) = read_cells(m, n) else { return 0 };
        m.reply = cells;
        1
    }),
    gives(Inner, "puttext", |m, n| {
        let cells = std::mem::take(&mut m.data);
        write_cells(m, n, &cells)
    }),
    gives(Inner, "movetext", |m, n| {
        let Some(cells) = read_cells(m, n) else { return 0 };
        let to = [n[4], n[5], n[4].saturating_add(n[2] - n[0]), n[5].saturating_add(n[3] - n[1])];
        write_cells(m, &to, &cells)
    }),
];

/// `cprintf` and its kin. With `directvideo`, Borland's library writes to the text mode's memory,
/// so the text does not show in a graphics mode.
fn write_in_color(pc: &mut Pc, n: &Numbers) {
    let (is_direct, scrolls) = (n[0] != 0, n[1] != 0);
    let text = std::mem::take(&mut pc.data);
    pc.text_bytes += text.len() as u64;
    // The third number marks the echo of a key, which the program did not print.
    pc.printed.extend(text.iter().filter(|&&byte| byte != b'\r' && n[2] == 0));
    pc.change_text(|console, picture| {
        let picture = &mut picture.as_deref_mut().filter(|_| !is_direct);
        for &byte in text.iter() {
            console.write_in_window(byte, scrolls, picture);
        }
    });
}

fn place_in_window(pc: &Pc) -> (i32, i32) {
    let (x, y) = pc.console.cursor;
    let window = pc.console.window;
    (x as i32 - window.left as i32 + 1, y as i32 - window.top as i32 + 1)
}

fn scroll_from_cursor(pc: &mut Pc, up: bool) {
    pc.change_text(|console, picture| {
        let area = Area { top: console.cursor.1.min(console.window.bottom), ..console.window };
        console.scroll(area, up, console.attribute, picture);
    });
}

fn set_attribute(pc: &mut Pc, mask: u8, bits: i32) {
    pc.console.attribute = pc.console.attribute & !mask | bits as u8 & mask;
}

pub fn set_text_mode(pc: &mut Pc, mode: i32) {
    match mode {
        0 | 1 => pc.replace_console((TEXT_SCREEN.0 / 2, TEXT_SCREEN.1), 16),
        64 => pc.replace_console(TEXT_SCREEN, 8),
        _ => pc.replace_console(TEXT_SCREEN, 16),
    };
    pc.console.attribute = GREY_ON_BLACK;
    pc.showing = Showing::Text;
    pc.changes += 1;
}

fn text_info(pc: &mut Pc, _: &Numbers) {
    let console = &pc.console;
    let (x, y) = place_in_window(pc);
    let Area { left, top, right, bottom } = console.window;
    let rows = if pc.showing == Showing::Graphics { bottom + 1 } else { console.rows };
    pc.reply.extend([left, top, right, bottom].map(|edge| (edge + 1) as u8));
    pc.reply.extend([console.attribute, GREY_ON_BLACK, COLOR_80_COLUMNS]);
    pc.reply.extend([rows as u8, console.columns as u8, x as u8, y as u8]);
}

fn read_cells(pc: &mut Pc, edges: &[i32]) -> Option<Vec<u8>> {
    Some(pc.console.area(edges)?.cells().flat_map(|at| *pc.console.cell(at)).collect())
}

fn write_cells(pc: &mut Pc, edges: &[i32], cells: &[u8]) -> i32 {
    let Some(area) = pc.console.area(edges) else { return 0 };
    pc.change_text(|console, _| {
        for (at, &cell) in area.cells().zip(cells.as_chunks().0) {
            *console.cell(at) = cell;
        }
    });
    1
}
