//! The BIOS's video calls, and the hardware's ports.

use fangkuai_bgi::{Color, borland};

use super::call::Numbers;
use super::console::set_text_mode;
use crate::modes::{Mode, VGA_HIGH};
use crate::notes;
use crate::pc::{Pc, Showing};
use crate::vga::{self, Depth, Vga};

/// The timer chip's pulses in a second, which the speaker's pitch is a fraction of.
const TIMER_HERTZ: u32 = 1_193_182;
const VESA_DONE: i32 = 0x004F;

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
fn show_levels(pc: &mut Pc, register: usize) {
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
    let [ax, bx, cx, dx] = registers;
    let (function, value) = (ax >> 8, ax & 0xFF);
    let (x, y) = pc.console.cursor;
    let pixel = pc.screen.canvas.offset_unless_clipped(cx, dx);
    match (function, value) {
        (0x00, _) => set_mode(pc, value & 0x7F)?,
        (0x01, _) => pc.console.shows_cursor = cx & 0x2000 == 0,
        (0x02, _) => {
            pc.console.cursor = (
                (dx as usize & 0xFF).min(pc.console.columns - 1),
                (dx as usize >> 8).min(pc.console.rows - 1),
            )
        }
        (0x03, _) => return Some([ax, bx, 0x0607, (y << 8 | x) as i32]),
        (0x06 | 0x07, _) => pc.change_text(|console, picture| {
            let (right, bottom) = (
                (dx & 0xFF).min(console.columns as i32 - 1),
                (dx >> 8).min(console.rows as i32 - 1),
            );
            let Some(area) =
                console.area(&[cx & 0xFF, cx >> 8, right, bottom].map(|edge| edge + 1))
            else {
                return;
            };
            for _ in 0..if value == 0 { console.rows as i32 } else { value } {
                console.scroll(area, function == 0x06, (bx >> 8) as u8, picture);
            }
        }),
        (0x08, _) => {
            return Some([u16::from_le_bytes(*pc.console.cell((x, y))).into(), bx, cx, dx]);
        }
        (0x09 | 0x0A, _) => pc.change_text(|console, picture| {
            for at in (y * console.columns + x..console.columns * console.rows).take(cx as usize) {
                console.cursor = (at % console.columns, at / console.columns);
                let attribute = if function == 0x09 || picture.is_some() {
                    bx as u8
                } else {
                    console.cell(console.cursor)[1]
                };
                console.put(value as u8, attribute, picture);
            }
            console.cursor = (x, y);
        }),
        (0x0C, _) if pc.vga.depth == Depth::Byte => {
            pc.count_drawing("int86");
            pc.screen.canvas.put_ink(cx, dx, value as u8);
        }
        (0x0C, _) => pc.put_pixel(cx, dx, value),
        (0x0D, _) => {
            return Some([0x0D00 | pixel.map_or(0, |at| pc.screen.color_at(at)), bx, cx, dx]);
        }
        (0x0E, _) => pc.print(&[value as u8], Color::from_index(bx as u8)),
        (0x0F, _) => {
            let mode = if pc.showing == Showing::Graphics { pc.vga.mode_number & 0x7F } else { 3 };
            return Some([(pc.console.columns as i32 & 0xFF) << 8 | mode, bx & 0xFF, cx, dx]);
        }
        (0x10, 0x10) => {
            pc.vga.levels[3 * (bx as usize % 256)..][..3]
                .copy_from_slice(&[dx >> 8, cx >> 8, cx].map(|level| level as u8 % 64));
            show_levels(pc, bx as usize % 256);
        }
        (0x10, 0x15) => {
            let level = |index: usize| i32::from(pc.vga.levels[3 * (bx as usize % 256) + index]);
            return Some([ax, bx, level(1) << 8 | level(2), level(0) << 8]);
        }
        // The page, the border and the choice between blinking and bright backgrounds stay as they are.
        (0x05 | 0x0B, _) | (0x10, 0x01 | 0x03) => {}
        (0x1A, 0) => return Some([0x1A, 8, cx, dx]),
        (0x4F, 0x02) => {
            return Some([set_mode(pc, bx & 0x1FF).map_or(0x014F, |()| VESA_DONE), bx, cx, dx]);
        }
        (0x4F, 0x03) => return Some([VESA_DONE, pc.vga.mode_number, cx, dx]),
        (0x4F, 0x05) => {
            if bx >> 8 == 0 {
                pc.vga.bank = dx as usize % 256;
            }
            return Some([VESA_DONE, bx, cx, pc.vga.bank as i32]);
        }
        (0x4F, 0x00 | 0x01 | 0x06 | 0x07) => return Some([VESA_DONE, bx, cx, dx]),
        _ => return None,
    }
    Some(registers)
}

pub fn write_port(pc: &mut Pc, n: &Numbers) {
    let (port, value) = (n[0] & 0xFFFF, n[1] as u8);
    match port {
        // The divisor comes low byte first.
        0x42 => pc.speaker_divisor = pc.speaker_divisor >> 8 | u16::from(value) << 8,
        0x61 => pc.speaker_gate = value,
        // The interrupt controller, the timer's mode and the keyboard's lights need no effect.
        0x20 | 0x21 | 0x43 | 0x60 | 0x64 | 0x70 | 0xA0 => return,
        _ if pc.vga.write_port(port, value) => {
            if port == 0x3C9 && pc.vga.next_level[1].is_multiple_of(3) {
                show_levels(pc, (pc.vga.next_level[1] / 3 + 255) % 256);
            }
            return;
        }
        _ => return pc.notes.add(notes::PORT_WRITTEN, &[&format!("{port:#X}")]),
    }
    if pc.speaker_divisor != 0 {
        pc.tone =
            if pc.speaker_gate & 3 == 3 { TIMER_HERTZ / u32::from(pc.speaker_divisor) } else { 0 };
    }
}

pub fn read_port(pc: &mut Pc, n: &Numbers) -> i32 {
    const KEYBOARD: i32 = 0x60;
    const VIDEO_STATUS: i32 = 0x3DA;
    const RETRACE: i32 = 0x09;
    let value = match n[0] {
        KEYBOARD => {
            // A handler is given each code in turn. Without one, only the last can be seen.
            while n[1] == 0 && pc.keyboard.next_scan_code() {}
            pc.keyboard.port().into()
        }
        // The vertical retrace lasts 2 ms in every 14, as on a screen of 70 Hz.
        VIDEO_STATUS => RETRACE * i32::from(pc.clock.now().as_millis() % 14 < 2),
        0x3C9 => return pc.vga.read_level().into(),
        0x61 => return pc.speaker_gate.into(),
        0x40 => pc.clock.now().subsec_micros() as i32 & 0xFF,
        0x21 | 0x64 | 0x3C0..=0x3D9 => return 0,
        port => {
            pc.notes.add(notes::PORT_READ, &[&format!("{port:#X}")]);
            0
        }
    };
    pc.count_look(value)
}
