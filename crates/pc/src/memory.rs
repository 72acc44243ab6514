//! The memory of the video card and the BIOS, which programs reach with far pointers.

use crate::pc::{Pc, Showing};
use crate::text_font;

/// Where the graphics' memory, the text's memory and the BIOS's 8×8 font are, as flat addresses.
const GRAPHICS_MEMORY: std::ops::Range<usize> = 0xA0000..0xB0000;
const TEXT_MEMORY: std::ops::Range<usize> = 0xB8000..0xC0000;
const FONT: std::ops::Range<usize> = 0xFFA6E..0xFFE6E;

/// The BIOS's variables.
const SHIFT_KEYS: usize = 0x417;
const VIDEO_MODE: usize = 0x449;
const COLUMNS: usize = 0x44A;
const TICKS: usize = 0x46C;
const TICKS_END: usize = TICKS + 4;
const LAST_ROW: usize = 0x484;
const TEXT_MODE: u8 = 3;

impl Pc {
    /// A byte of the video card's memory or the BIOS's, by its flat address.
    pub fn read_memory(&mut self, address: usize) -> Option<u8> {
        if GRAPHICS_MEMORY.contains(&address) {
            return Some(self.vga.read(&self.screen.canvas, address - GRAPHICS_MEMORY.start));
        }
        if FONT.contains(&address) {
            let offset = address - FONT.start;
            return Some(text_font::letter((offset / 8) as u8, 8)[offset % 8]);
        }
        match address {
            SHIFT_KEYS => Some(self.count_look(self.keyboard.shift_keys()) as u8),
            VIDEO_MODE => Some(if self.showing == Showing::Graphics {
                self.vga.mode_number as u8
            } else {
                TEXT_MODE
            }),
            COLUMNS => Some(self.console.columns as u8),
            TICKS..TICKS_END => {
                let ticks = self.clock.ticks();
                if address == TICKS {
                    self.count_look(ticks);
                }
                Some(ticks.to_le_bytes()[address - TICKS])
            }
            LAST_ROW => Some(self.console.rows as u8 - 1),
            _ if TEXT_MEMORY.contains(&address) => {
                self.console.bytes().get(address - TEXT_MEMORY.start).copied()
            }
            _ => None,
        }
    }

    pub fn write_memory(&mut self, address: usize, byte: u8) {
        if GRAPHICS_MEMORY.contains(&address) && self.showing == Showing::Graphics {
            self.vga.write(&mut self.screen.canvas, address - GRAPHICS_MEMORY.start, byte);
            self.count_drawing("");
        } else if TEXT_MEMORY.contains(&address) && self.showing != Showing::Graphics {
            self.change_text(|console, _| {
                if let Some(own) = console.bytes().get_mut(address - TEXT_MEMORY.start) {
                    *own = byte;
                }
            });
        }
    }
}
