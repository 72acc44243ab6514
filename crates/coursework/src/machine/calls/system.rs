//! The calls of DOS and the hardware: time, sound, files, interrupts and ports.

use std::path::{Path, PathBuf};
use std::time::Duration;

use fangkuai_bgi::Color;

use super::call::Form::{Inner, Tells};
use super::call::{Call, Numbers, does, gives, reply_with};
use super::console::set_text_mode;
use crate::dialect::Dialect;
use crate::dos_path;
use crate::machine::{Machine, NO_VIDEO_MEMORY, Showing, TEXT_SCREEN, Wait};

const VIDEO: i32 = 0x10;
const DOS: i32 = 0x21;
const MOUSE: i32 = 0x33;

#[rustfmt::skip]
pub const CALLS: &[Call] = &[
    does(Inner, "delay", delay),
    does(Tells("dos"), "sound HERTZ", |m, n| m.tone = (n[0] as u16).into()),
    does(Tells("dos"), "nosound", |m, _| m.tone = 0),
    does(Inner, "find_file", |m, n| m.reply = find_file(m, n[0] != 0).into_os_string().into_encoded_bytes()),
    does(Inner, "note", |m, _| m.note(String::from_utf8_lossy(&m.data).into_owned())),
    does(Inner, "video_memory", |m, _| {
        m.used_video_memory = true;
        m.note(NO_VIDEO_MEMORY.into());
    }),
    does(Inner, "interrupt", interrupt),
    gives(Inner, "next_scan_code", |m, _| m.keyboard.next_scan_code().into()),
    gives(Inner, "read_port", read_port),
    does(Tells("ports"), "fangkuai_write_port PORT VALUE", |m, n| match n[0] {
        // Handlers acknowledge the interrupt controller and the keyboard here, which needs no effect.
        0x20 | 0x61 => {}
        port => m.note(format!("writing to the hardware port {port:#X} cannot work here")),
    }),
];

fn delay(machine: &mut Machine, n: &Numbers) {
    let end = *machine.delay_end.get_or_insert_with(|| {
        let length = Duration::from_millis(n[0].max(0) as u64);
        machine.delays += length;
        machine.clock.now() + length
    });
    machine.wait = Some(Wait::Until(end));
}

/// The file that the call's DOS path means. One that is only read may also be beside the program.
pub fn find_file(machine: &Machine, is_only_read: bool) -> PathBuf {
    let path = String::from_utf8_lossy(&machine.data);
    let here = Path::new("");
    dos_path::find(here, &path)
        .or_else(|| dos_path::find(&machine.folder, &path).filter(|_| is_only_read))
        .unwrap_or_else(|| {
            dos_path::folder(here, &path).unwrap_or_default().join(dos_path::file_name(&path))
        })
}

fn interrupt(machine: &mut Machine, n: &Numbers) {
    let registers = [n[1], n[2], n[3], n[4]].map(|register| register & 0xFFFF);
    let result = match n[0] {
        MOUSE => {
            let size = if machine.showing == Showing::Graphics {
                machine.screen.size()
            } else {
                TEXT_SCREEN
            };
            call_mouse(machine, registers, size)
        }
        VIDEO => call_video(machine, registers),
        DOS if registers[0] >> 8 == 2 => {
            machine.write(&[registers[3] as u8], Color::White);
            Some(registers)
        }
        _ => None,
    };
    if result.is_none() {
        let (number, ax) = (n[0], registers[0]);
        machine.note(format!("interrupt {number:#04X} with AX = {ax:#06X} cannot work here"));
    }
    reply_with(machine, &result.unwrap_or(registers));
}

/// The driver's screen is always 640 wide, and 200 high in text mode.
fn call_mouse(
    machine: &mut Machine,
    registers: [i32; 4],
    size: (usize, usize),
) -> Option<[i32; 4]> {
    let mut result = machine.mouse.call_driver(registers, size)?;
    // These functions report the buttons and a position.
    if matches!(registers[0], 3 | 5 | 6) {
        machine.count_input(result[1]);
        if machine.showing != Showing::Graphics {
            result[2] = result[2] / 8 * 8;
            result[3] = result[3] / 16 * 8;
        } else if size.0 == 320 && machine.dialect == Dialect::TurboC {
            result[2] *= 2;
        }
    }
    Some(result)
}

fn call_video(machine: &mut Machine, registers: [i32; 4]) -> Option<[i32; 4]> {
    let [ax, bx, cx, dx] = registers;
    let (function, value) = (ax >> 8, ax & 0xFF);
    match function {
        0x00 if value <= 3 => {
            machine.close_graphics();
            if machine.showing == Showing::Text {
                set_text_mode(machine, value);
            }
        }
        0x01 => machine.console.shows_cursor = cx & 0x2000 == 0,
        0x02 => {
            let (x, y) = (dx as usize & 0xFF, dx as usize >> 8);
            machine.console.cursor =
                (x.min(machine.console.columns - 1), y.min(machine.console.rows - 1));
        }
        0x03 => {
            let (x, y) = machine.console.cursor;
            return Some([ax, bx, cx, (y << 8 | x) as i32]);
        }
        0x0C => machine.put_pixel(cx, dx, value),
        0x0E => machine.write(&[value as u8], Color::from_index(bx as u8)),
        _ => return None,
    }
    Some(registers)
}

fn read_port(machine: &mut Machine, n: &Numbers) -> i32 {
    const KEYBOARD: i32 = 0x60;
    const VIDEO_STATUS: i32 = 0x3DA;
    const RETRACE: i32 = 0x09;
    let value = match n[0] {
        KEYBOARD => {
            // A handler is given each code in turn. Without one, only the last can be seen.
            while n[1] == 0 && machine.keyboard.next_scan_code() {}
            machine.keyboard.port().into()
        }
        // The vertical retrace lasts 4 ms in every 16.
        VIDEO_STATUS => RETRACE * i32::from(machine.clock.now().as_millis() % 16 < 4),
        0x61 => 0,
        port => {
            machine.note(format!("reading the hardware port {port:#X} cannot work here"));
            0
        }
    };
    machine.count_look(value)
}
