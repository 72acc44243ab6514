//! The calls of DOS and the hardware: time, sound, files, interrupts and ports.

use std::time::Duration;

use fangkuai_bgi::Color;

use super::call::Form::{Inner, Tells};
use super::call::{Call, Numbers, does, gives, reply_with};
use super::ports::{read_port, write_port};
use super::video_bios::call_video;
use crate::dialect::Dialect;
use crate::notes;
use crate::pc::{Pc, Showing, TEXT_SCREEN, Wait};

const VIDEO: i32 = 0x10;
const DOS: i32 = 0x21;
const MOUSE: i32 = 0x33;

#[rustfmt::skip]
pub const CALLS: &[Call] = &[
    does(Inner, "delay", delay),
    does(Tells("dos"), "sound HERTZ", |m, n| m.tone = (n[0] as u16).into()),
    does(Tells("dos"), "nosound", |m, _| m.tone = 0),
    does(Inner, "find_file", |m, n| m.reply = m.files.locate(&String::from_utf8_lossy(&m.data), n[0] != 0).into()),
    does(Inner, "skipped", |m, _| m.notes.add(notes::SKIPPED, &[&String::from_utf8_lossy(&m.data)])),
    does(Inner, "interrupt", interrupt),
    gives(Inner, "next_scan_code", |m, _| m.keyboard.next_scan_code().into()),
    gives(Inner, "read_port", read_port),
    does(Inner, "write_port", write_port),
];

fn delay(pc: &mut Pc, n: &Numbers) {
    let end = *pc.delay_end.get_or_insert_with(|| {
        let length = Duration::from_millis(n[0].max(0) as u64);
        pc.delays += length;
        pc.clock.now() + length
    });
    pc.wait = Some(Wait::Until(end));
}

fn interrupt(pc: &mut Pc, n: &Numbers) {
    let registers = [n[1], n[2], n[3], n[4]].map(|register| register & 0xFFFF);
    let result = match n[0] {
        MOUSE => {
            let size = if pc.showing == Showing::Graphics { pc.screen.size() } else { TEXT_SCREEN };
            call_mouse(pc, registers, size)
        }
        VIDEO => call_video(pc, registers),
        DOS if registers[0] >> 8 == 2 => {
            pc.print(&[registers[3] as u8], Color::White);
            Some(registers)
        }
        _ => None,
    };
    if result.is_none() {
        let (number, ax) = (format!("{:#04X}", n[0]), format!("{:#06X}", registers[0]));
        pc.notes.add(notes::INTERRUPT, &[&number, &ax]);
    }
    reply_with(pc, &result.unwrap_or(registers));
}

/// The driver's screen is always 640 wide, and 200 high in text mode.
fn call_mouse(pc: &mut Pc, registers: [i32; 4], size: (usize, usize)) -> Option<[i32; 4]> {
    let mut result = pc.mouse.call_driver(registers, size)?;
    // These functions report the buttons and a position.
    if matches!(registers[0], 3 | 5 | 6) {
        pc.count_input(result[1]);
        if pc.showing != Showing::Graphics {
            result[2] = result[2] / 8 * 8;
            result[3] = result[3] / 16 * 8;
        } else if size.0 == 320 && pc.dialect != Dialect::WinBgim {
            result[2] *= 2;
        }
    }
    Some(result)
}
