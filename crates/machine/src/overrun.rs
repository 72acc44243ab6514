//! Indices outside their arrays.

use fangkuai_compiler::{Home, Variable, text};
use fangkuai_cpu::{ANY_LENGTH, Bound, Reg, UNKNOWN_LENGTH};

use crate::machine::Machine;

/// An `int` index that has overflowed lies further below its pointer than this.
const LOWEST_OFFSET: i64 = -4096;
/// How many calls up an array is looked for.
const DEEPEST: usize = 50;

impl Machine {
    /// `to` holds the address of the element.
    pub(crate) fn overrun(&mut self, to: Reg, index: i64, size: u32, mut length: u32) {
        let offset = index.wrapping_mul(size.into());
        // The 8086 keeps an offset within its segment, so `screen[y * 320 + x]` works with an `int`.
        if self.is_turbo()
            && (-0x8000..LOWEST_OFFSET).contains(&offset)
            && length > 0x7FFF / size.max(1)
        {
            self.cpu.registers_from(to)[0].0 += 0x1_0000;
            return;
        }
        if length == UNKNOWN_LENGTH && index >= 0 {
            let base = self.cpu.registers_from(to)[0].0.wrapping_sub(offset) as u32;
            // The library reads texts up to their ends, and has checks of its own.
            let is_library = self.program.functions[self.cpu.at.function as usize].is_library;
            length = if is_library { None } else { self.room_from(base) }
                .map_or(ANY_LENGTH, |room| room.div_ceil(size.max(1)));
            let bound = &mut self.cpu.bounds[self.cpu.at.next as usize];
            *bound = Bound { base, length, lookups_left: bound.lookups_left.saturating_sub(1) };
        }
        if length < ANY_LENGTH && index as u64 >= length.into() {
            self.warn(|| text!(
                "the index {index} is outside its array; the program goes on, with whatever lies there",
                "下标 {index} 超出了数组的范围；程序会继续运行，使用的是那个位置上原有的内容"
            ));
        }
    }

    /// The bytes from an address to the end of the variable or the block that it is in.
    fn room_from(&self, address: u32) -> Option<u32> {
        if let Some((start, size)) = self.heap.around(address) {
            return (start + size).checked_sub(address);
        }
        let room = |variable: &Variable, frame: u32| {
            let start = match variable.home {
                Home::Frame(offset) => frame + offset,
                Home::Address(start) => start,
                Home::Register(_) => return None,
            };
            self.program
                .types
                .size(&variable.ty)
                .checked_sub(address.checked_sub(start)?)
                .filter(|&room| room > 0)
        };
        let frames =
            [&self.cpu.at].into_iter().chain(self.cpu.callers.iter().skip(1).rev()).take(DEEPEST);
        let mut own = frames.flat_map(|frame| {
            self.program.functions[frame.function as usize]
                .variables
                .iter()
                .filter_map(|variable| room(variable, frame.address))
        });
        own.next().or_else(|| self.program.globals.iter().find_map(|variable| room(variable, 0)))
    }
}
