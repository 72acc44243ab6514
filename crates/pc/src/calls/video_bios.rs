//! The BIOS's video calls.

use fangkuai_bgi::{Color, borland};

use super::console::{COLOR_80_COLUMNS, set_text_mode};
use crate::console::Console;
use crate::modes::{Mode, VGA_HIGH};
use crate::pc::{Pc, Showing};
use crate::vga::{self, Depth, Vga};

/// The functions, by the number in AH.
const SET_MODE: i32 = 0x00;
const SET_CURSOR_SHAPE: i32 = 0x01;
const MOVE_CURSOR: i32 = 0x02;
const GET_CURSOR: i32 = 0x03;
const SET_PAGE: i32 = 0x05;
const SCROLL_UP: i32 = 0x06;
const SCROLL_DOWN: i32 = 0x07;
const READ_CELL: i32 = 0x08;
const WRITE_CELLS: i32 = 0x09;
const WRITE_LETTERS: i32 = 0x0A;
const SET_BORDER: i32 = 0x0B;
const WRITE_PIXEL: i32 = 0x0C;
const READ_PIXEL: i32 = 0x0D;
const PRINT: i32 = 0x0E;
const GET_MODE: i32 = 0x0F;
const PALETTE: i32 = 0x10;
const GET_ADAPTER: i32 = 0x1A;
const VESA: i32 = 0x4F;

/// Those of `PALETTE`, by the number in AL.
const SET_OVERSCAN: i32 = 0x01;
const SET_BLINKING: i32 = 0x03;
const SET_COLOR: i32 = 0x10;
const GET_COLOR: i32 = 0x15;

/// In a mode's number, the bit that asks to keep the screen is left out.
const MODE_BITS: i32 = 0x7F;
const CURSOR_HIDDEN: i32 = 0x2000;
/// Its first row and its last.
const CURSOR_SHAPE: i32 = 0x0607;
const COLOR_VGA: i32 = 8;

fn set_mode(pc: &mut Pc, number: i32) -> Option<()> {
    if matches!(number, 0..=3 | 7) {
        pc.close_graphics();
        if pc.showing == Showing::Text {
            set_text_mode(pc, number);
        }
        return Some(());
    }
    let (size, _) = vga::mode(number)?;
    pc.start_graphics(Mode { size, ..VGA_HIGH });
    pc.vga = Vga::new(number);
    Some(())
}

/// Shows a colour that was set past the library, in the modes that the library draws.
pub fn show_levels(pc: &mut Pc, register: usize) {
    pc.changes += 1;
    if pc.vga.depth == Depth::Planes
        && let Some(call) = borland::CALLS.iter().find(|call| call.name() == "setrgbpalette")
    {
        let levels = pc.vga.levels[3 * register..][..3].iter().map(|&level| level.into());
        let numbers: Vec<i32> = [register as i32].into_iter().chain(levels).collect();
        call.run(&mut pc.screen.library, &mut pc.screen.canvas, &numbers, "");
    }
}

/// Interrupt 0x10, on the registers AX to DX. `None` for a function that is not there.
pub fn call_video(pc: &mut Pc, registers: [i32; 4]) -> Option<[i32; 4]> {
    let [mut ax, mut bx, mut cx, mut dx] = registers;
    let (function, value) = (ax >> 8, ax & 0xFF);
    let (x, y) = pc.console.cursor;
    match (function, value) {
        (SET_MODE, _) => set_mode(pc, value & MODE_BITS)?,
        (SET_CURSOR_SHAPE, _) => pc.console.shows_cursor = cx & CURSOR_HIDDEN == 0,
        (MOVE_CURSOR, _) => pc.console.cursor = cell_at(&pc.console, dx),
        (GET_CURSOR, _) => (cx, dx) = (CURSOR_SHAPE, (y << 8 | x) as i32),
        (SCROLL_UP | SCROLL_DOWN, _) => scroll(pc, registers),
        (READ_CELL, _) => ax = u16::from_le_bytes(*pc.console.cell((x, y))).into(),
        (WRITE_CELLS | WRITE_LETTERS, _) => write_cells(pc, registers),
        (WRITE_PIXEL, _) if pc.vga.depth == Depth::Byte => {
            pc.count_drawing("int86");
            pc.screen.canvas.put_ink(cx, dx, value as u8);
        }
        (WRITE_PIXEL, _) => pc.put_pixel(cx, dx, value),
        (READ_PIXEL, _) => {
            let pixel = pc.screen.canvas.offset_unless_clipped(cx, dx);
            ax = READ_PIXEL << 8 | pixel.map_or(0, |at| pc.screen.color_at(at));
        }
        (PRINT, _) => pc.print(&[value as u8], Color::from_index(bx as u8)),
        (GET_MODE, _) => {
            let is_graphics = pc.showing == Showing::Graphics;
            let mode =
                if is_graphics { pc.vga.mode_number & MODE_BITS } else { COLOR_80_COLUMNS.into() };
            (ax, bx) = ((pc.console.columns as i32 & 0xFF) << 8 | mode, bx & 0xFF);
        }
        (PALETTE, SET_COLOR) => {
            let register = bx as usize % 256;
            let levels = [dx >> 8, cx >> 8, cx].map(|level| level as u8 % 64);
            pc.vga.levels[3 * register..][..3].copy_from_slice(&levels);
            show_levels(pc, register);
        }
        (PALETTE, GET_COLOR) => {
            let level = |index: usize| i32::from(pc.vga.levels[3 * (bx as usize % 256) + index]);
            (cx, dx) = (level(1) << 8 | level(2), level(0) << 8);
        }
        (SET_PAGE | SET_BORDER, _) | (PALETTE, SET_OVERSCAN | SET_BLINKING) => {}
        (GET_ADAPTER, 0) => (ax, bx) = (GET_ADAPTER, COLOR_VGA),
        (VESA, _) => return call_vesa(pc, registers),
        _ => return None,
    }
    Some([ax, bx, cx, dx])
}

/// The cell that a register names, with its row in the high byte, or the nearest on the screen.
fn cell_at(console: &Console, register: i32) -> (usize, usize) {
    let (column, row) = (register as usize & 0xFF, register as usize >> 8);
    (column.min(console.columns - 1), row.min(console.rows - 1))
}

/// Scrolling by 0 rows clears the area.
fn scroll(pc: &mut Pc, [ax, bx, cx, dx]: [i32; 4]) {
    pc.change_text(|console, picture| {
        let (right, bottom) = cell_at(console, dx);
        let edges = [cx & 0xFF, cx >> 8, right as i32, bottom as i32];
        let Some(area) = console.area(&edges.map(|edge| edge + 1)) else { return };
        let rows = if ax & 0xFF == 0 { console.rows } else { ax as usize & 0xFF };
        for _ in 0..rows {
            console.scroll(area, ax >> 8 == SCROLL_UP, (bx >> 8) as u8, picture);
        }
    });
}

/// Writes one letter CX times, and leaves the cursor where it is.
fn write_cells(pc: &mut Pc, [ax, bx, cx, _]: [i32; 4]) {
    pc.change_text(|console, picture| {
        let (x, y) = console.cursor;
        let has_attribute = ax >> 8 == WRITE_CELLS || picture.is_some();
        for at in (y * console.columns + x..console.columns * console.rows).take(cx as usize) {
            console.cursor = (at % console.columns, at / console.columns);
            let attribute = if has_attribute { bx as u8 } else { console.cell(console.cursor)[1] };
            console.put(ax as u8, attribute, picture);
        }
        console.cursor = (x, y);
    });
}

fn call_vesa(pc: &mut Pc, [ax, mut bx, cx, mut dx]: [i32; 4]) -> Option<[i32; 4]> {
    const CARD_INFO: i32 = 0;
    const MODE_INFO: i32 = 1;
    const CHOOSE_MODE: i32 = 2;
    const CURRENT_MODE: i32 = 3;
    const BANK: i32 = 5;
    const ROW_LENGTH: i32 = 6;
    const DISPLAY_START: i32 = 7;
    const NUMBER_BITS: i32 = 0x1FF;
    const DONE: i32 = 0x004F;
    const FAILED: i32 = 0x014F;
    let mut status = DONE;
    match ax & 0xFF {
        CHOOSE_MODE => status = set_mode(pc, bx & NUMBER_BITS).map_or(FAILED, |()| DONE),
        CURRENT_MODE => bx = pc.vga.mode_number,
        BANK => {
            // BH is 0 to choose the bank, and 1 only to ask for it.
            if bx >> 8 == 0 {
                pc.vga.bank = dx as usize % 256;
            }
            dx = pc.vga.bank as i32;
        }
        CARD_INFO | MODE_INFO | ROW_LENGTH | DISPLAY_START => {}
        _ => return None,
    }
    Some([status, bx, cx, dx])
}
