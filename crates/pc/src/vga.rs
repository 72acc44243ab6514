//! The video card as a program reaches it past the library: its memory, registers and colours.

use fangkuai_bgi::Canvas;

use crate::frame::Frame;

const BANK: usize = 0x10000;

/// The registers of the graphics controller.
const SET_RESET: usize = 0;
const ENABLE_SET_RESET: usize = 1;
const ROTATE: usize = 3;
const READ_MAP: usize = 4;
const MODE: usize = 5;
const BIT_MASK: usize = 8;

/// How the memory at 0xA000 maps to pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Depth {
    /// Sixteen colours in four planes, with eight pixels to a byte.
    #[default]
    Planes,
    /// 256 colours.
    Byte,
    /// 32,768 or 65,536 colours, by the bits of green.
    Word(u8),
}

/// The size and depth of one of the BIOS's or VESA's graphics modes.
pub fn mode(number: i32) -> Option<((usize, usize), Depth)> {
    let (small, medium, large) = ((640, 480), (800, 600), (1024, 768));
    Some(match number {
        0x04 | 0x05 | 0x0D => ((320, 200), Depth::Planes),
        0x06 | 0x0E => ((640, 200), Depth::Planes),
        0x10 => ((640, 350), Depth::Planes),
        0x11 | 0x12 => (small, Depth::Planes),
        0x13 => ((320, 200), Depth::Byte),
        0x100 => ((640, 400), Depth::Byte),
        0x101 => (small, Depth::Byte),
        0x102 => (medium, Depth::Planes),
        0x103 => (medium, Depth::Byte),
        0x105 => (large, Depth::Byte),
        0x110 | 0x111 => (small, Depth::Word(5 + (number - 0x110) as u8)),
        0x113 | 0x114 => (medium, Depth::Word(5 + (number - 0x113) as u8)),
        0x116 | 0x117 => (large, Depth::Word(5 + (number - 0x116) as u8)),
        _ => return None,
    })
}

pub struct Vga {
    pub mode_number: i32,
    pub depth: Depth,
    pub bank: usize,
    /// The pixels of the modes with two bytes each. The others' are the canvas's.
    words: Vec<u8>,
    /// Red, green and blue of each colour, from 0 to 63, and where the ports read and write them.
    pub levels: [u8; 768],
    pub next_level: [usize; 2],
    controller: [u8; 16],
    controller_index: usize,
    sequencer_index: u8,
    plane_mask: u8,
    latches: [u8; 4],
}

/// The colours that mode 13h starts with: the usual sixteen, greys, and nine rings of 24 hues.
fn start_levels() -> [u8; 768] {
    const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];
    #[rustfmt::skip]
    const RINGS: [[u8; 5]; 9] = [
        [0, 16, 31, 47, 63], [31, 39, 47, 55, 63], [45, 49, 54, 58, 63],
        [0, 7, 14, 21, 28], [14, 17, 21, 24, 28], [20, 22, 24, 26, 28],
        [0, 4, 8, 12, 16], [8, 10, 12, 14, 16], [11, 12, 13, 15, 16],
    ];
    let mut levels = Canvas::with_size(1, 1)
        .palette()
        .as_flattened()
        .iter()
        .map(|level| level >> 2)
        .collect::<Vec<_>>();
    levels.extend(GREYS.iter().flat_map(|&grey| [grey; 3]));
    for ring in RINGS {
        let level = |hue: usize| ring[(hue % 24).min(16usize.saturating_sub(hue % 24)).min(4)];
        levels.extend((0..24).flat_map(|hue| [level(hue), level(hue + 16), level(hue + 8)]));
    }
    std::array::from_fn(|at| levels.get(at).copied().unwrap_or(0))
}

impl Vga {
    pub fn new(mode_number: i32) -> Vga {
        let ((width, height), depth) = mode(mode_number).unwrap_or_default();
        Vga {
            mode_number,
            depth,
            bank: 0,
            words: vec![0; if let Depth::Word(_) = depth { 2 * width * height } else { 0 }],
            levels: start_levels(),
            next_level: [0; 2],
            controller: std::array::from_fn(|index| if index == BIT_MASK { 0xFF } else { 0 }),
            controller_index: 0,
            sequencer_index: 0,
            plane_mask: 0x0F,
            latches: [0; 4],
        }
    }

    /// Returns false for a port that is not the card's.
    pub fn write_port(&mut self, port: i32, value: u8) -> bool {
        match port {
            0x3C4 => self.sequencer_index = value,
            0x3C5 if self.sequencer_index == 2 => self.plane_mask = value,
            0x3C7 | 0x3C8 => self.next_level[port as usize - 0x3C7] = 3 * usize::from(value),
            0x3C9 => {
                self.levels[self.next_level[1]] = value % 64;
                self.next_level[1] = (self.next_level[1] + 1) % 768;
            }
            0x3CE => self.controller_index = usize::from(value % 16),
            0x3CF => self.controller[self.controller_index] = value,
            _ => return (0x3C0..=0x3D9).contains(&port),
        }
        true
    }

    pub fn read_level(&mut self) -> u8 {
        let at = self.next_level[0];
        self.next_level[0] = (at + 1) % 768;
        self.levels[at]
    }

    pub fn read(&mut self, canvas: &Canvas, offset: usize) -> u8 {
        let at = self.bank * BANK + offset;
        let byte = match self.depth {
            Depth::Word(_) => self.words.get(at),
            Depth::Byte => canvas.pixels().get(at),
            Depth::Planes => {
                let pixels = canvas.pixels().get(8 * offset..8 * offset + 8).unwrap_or_default();
                self.latches = std::array::from_fn(|plane| {
                    pixels.iter().fold(0, |bits, ink| bits << 1 | ink >> plane & 1)
                });
                self.latches.get(usize::from(self.controller[READ_MAP] % 4))
            }
        };
        byte.copied().unwrap_or(0)
    }

    pub fn write(&mut self, canvas: &mut Canvas, offset: usize, value: u8) {
        let at = self.bank * BANK + offset;
        let byte = match self.depth {
            Depth::Word(_) => self.words.get_mut(at),
            Depth::Byte => canvas.pixels_mut().get_mut(at),
            Depth::Planes => return self.write_planes(canvas, offset, value),
        };
        if let Some(byte) = byte {
            *byte = value;
        }
    }

    fn write_planes(&self, canvas: &mut Canvas, offset: usize, value: u8) {
        let Some(pixels) = canvas.pixels_mut().get_mut(8 * offset..8 * offset + 8) else { return };
        let registers = &self.controller;
        let rotated = value.rotate_right((registers[ROTATE] % 8).into());
        for plane in (0..4).filter(|plane| self.plane_mask >> plane & 1 != 0) {
            let (latch, spread) =
                (self.latches[plane], |bits: u8| 0u8.wrapping_sub(bits >> plane & 1));
            let (new, mask) = match registers[MODE] % 4 {
                0 if spread(registers[ENABLE_SET_RESET]) == 0 => (rotated, registers[BIT_MASK]),
                0 => (spread(registers[SET_RESET]), registers[BIT_MASK]),
                1 => (0, 0),
                2 => (spread(value), registers[BIT_MASK]),
                _ => (spread(registers[SET_RESET]), registers[BIT_MASK] & rotated),
            };
            let new = [new, new & latch, new | latch, new ^ latch]
                [usize::from(registers[ROTATE] >> 3 & 3)];
            let bits = new & mask | latch & !mask;
            for (ink, bit) in pixels.iter_mut().zip((0..8).rev()) {
                *ink = *ink & !(1 << plane) | (bits >> bit & 1) << plane;
            }
        }
    }

    /// The screen, in the modes that Borland's library does not have.
    pub fn frame(&self, canvas: &Canvas) -> Option<Frame> {
        let widen = |level: u32, bits: u8| level << (8 - bits) | level >> (2 * bits - 8);
        let pixels = match self.depth {
            Depth::Planes => return None,
            Depth::Byte => {
                let rgb = |ink: usize| {
                    self.levels[3 * ink..][..3]
                        .iter()
                        .fold(0, |rgb, &level| rgb << 8 | widen(level.into(), 6))
                };
                let colors: [u32; 256] = std::array::from_fn(rgb);
                canvas.pixels().iter().map(|&ink| colors[usize::from(ink)]).collect()
            }
            Depth::Word(green) => {
                let rgb = |word: u32| {
                    widen(word >> (5 + green) & 31, 5) << 16
                        | widen(word >> 5 & ((1 << green) - 1), green) << 8
                        | widen(word & 31, 5)
                };
                self.words
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&bytes| rgb(u16::from_le_bytes(bytes).into()))
                    .collect()
            }
        };
        Some(Frame { width: canvas.width(), height: canvas.height(), pixels })
    }
}
