//! The hardware's ports: the speaker, the keyboard and the video card.

use super::call::Numbers;
use super::video_bios::show_levels;
use crate::notes;
use crate::pc::Pc;

const INTERRUPT_MASK: i32 = 0x21;
const TIMER_COUNT: i32 = 0x40;
const SPEAKER_DIVISOR: i32 = 0x42;
const KEYBOARD: i32 = 0x60;
const SPEAKER_GATE: i32 = 0x61;
const KEYBOARD_STATUS: i32 = 0x64;
const FIRST_VIDEO_PORT: i32 = 0x3C0;
const COLOR_LEVEL: i32 = 0x3C9;
const VIDEO_STATUS: i32 = 0x3DA;
/// The interrupt controllers, the timer's mode, the keyboard's lights and the clock's register.
const WITHOUT_EFFECT: [i32; 7] =
    [0x20, INTERRUPT_MASK, 0xA0, 0x43, KEYBOARD, KEYBOARD_STATUS, 0x70];

/// The bits of the speaker's gate, and those of the video card's status.
const SPEAKER_ON: u8 = 0x03;
const RETRACE: i32 = 0x09;
/// The timer chip's pulses in a second, which the speaker's pitch is a fraction of.
const TIMER_HERTZ: u32 = 1_193_182;

pub fn write_port(pc: &mut Pc, n: &Numbers) {
    let (port, value) = (n[0] & 0xFFFF, n[1] as u8);
    match port {
        // The divisor comes low byte first.
        SPEAKER_DIVISOR => pc.speaker_divisor = pc.speaker_divisor >> 8 | u16::from(value) << 8,
        SPEAKER_GATE => pc.speaker_gate = value,
        _ if WITHOUT_EFFECT.contains(&port) => return,
        _ if pc.vga.write_port(port, value) => {
            if port == COLOR_LEVEL && pc.vga.next_level[1].is_multiple_of(3) {
                show_levels(pc, (pc.vga.next_level[1] / 3 + 255) % 256);
            }
            return;
        }
        _ => return pc.notes.add(notes::PORT_WRITTEN, &[&format!("{port:#X}")]),
    }
    if pc.speaker_divisor != 0 {
        pc.tone = if pc.speaker_gate & SPEAKER_ON == SPEAKER_ON {
            TIMER_HERTZ / u32::from(pc.speaker_divisor)
        } else {
            0
        };
    }
}

pub fn read_port(pc: &mut Pc, n: &Numbers) -> i32 {
    let value = match n[0] {
        KEYBOARD => {
            // A handler is given each code in turn. Without one, only the last can be seen.
            while n[1] == 0 && pc.keyboard.next_scan_code() {}
            pc.keyboard.port().into()
        }
        // The vertical retrace lasts 2 ms in every 14, as on a screen of 70 Hz.
        VIDEO_STATUS => RETRACE * i32::from(pc.clock.now().as_millis() % 14 < 2),
        COLOR_LEVEL => return pc.vga.read_level().into(),
        SPEAKER_GATE => return pc.speaker_gate.into(),
        TIMER_COUNT => pc.clock.now().subsec_micros() as i32 & 0xFF,
        INTERRUPT_MASK | KEYBOARD_STATUS | FIRST_VIDEO_PORT..VIDEO_STATUS => return 0,
        port => {
            pc.notes.add(notes::PORT_READ, &[&format!("{port:#X}")]);
            0
        }
    };
    pc.count_look(value)
}
