//! The VGA's two stages of colour: each index selects one of 64 registers, which holds a colour.

use crate::color::{START_EGA, ega_rgb};
use crate::{Canvas, Color};

/// The register that each index selects, and the colour that each register holds.
pub struct Palette {
    /// The register of each index.
    pub selected: [u8; 16],
    registers: [[u8; 3]; 64],
}

const START_REGISTERS: [[u8; 3]; 64] = {
    let mut registers = [[0; 3]; 64];
    let mut ega = 0;
    while ega < registers.len() {
        registers[ega] = ega_rgb(ega as u8);
        ega += 1;
    }
    registers
};

impl Palette {
    /// The palette after `initgraph`.
    pub const START: Palette = Palette { selected: START_EGA, registers: START_REGISTERS };

    fn show(&self, canvas: &mut Canvas) {
        for (register, index) in self.selected.into_iter().zip(0..) {
            canvas.set_rgb_color(
                Color::from_index(index),
                self.registers[usize::from(register % 64)],
            );
        }
    }

    /// Restores which registers are selected. What they hold stays.
    pub(super) fn restore_defaults(&mut self, canvas: &mut Canvas) {
        self.selected = START_EGA;
        self.show(canvas);
    }

    /// Makes an index show a register. Numbers out of range are ignored.
    pub(super) fn select(&mut self, canvas: &mut Canvas, index: i32, register: i32) {
        if (0..16).contains(&index) && register >= 0 {
            self.selected[index as usize] = register as u8;
            let rgb = self.registers[register as usize % 64];
            canvas.set_rgb_color(Color::from_index(index as u8), rgb);
        }
    }

    /// Only the low six bits of each level count.
    pub(super) fn set_register(&mut self, canvas: &mut Canvas, register: i32, levels: [i32; 3]) {
        if (0..64).contains(&register) {
            let levels = levels.map(|level| level as u8 % 64);
            self.registers[register as usize] = levels.map(|level| level << 2 | level >> 4);
            self.show(canvas);
        }
    }
}
