//! Memory as the library sees it: the program's own, and DOS's first megabyte around it.

use fangkuai_compiler::text;
use fangkuai_cpu::{BASE, NEVER_SET, Scalar, Value, decode, encode};
use fangkuai_pc::Dialect;

use crate::machine::{Halt, Machine, Outcome};

/// The first megabyte, with what the last segment reaches beyond it.
const LOW_MEMORY: usize = 0x11_0000;
/// Below this, an address can only be a null pointer or a plain number.
const NULL_PAGE: u32 = 0x400;
const LONGEST_TEXT: usize = 1 << 20;
const SEGMENT: u32 = 0x1_0000;
/// Where other programs would be: above the BIOS's data, and below the video card's memory.
const OTHERS_MEMORY: std::ops::Range<usize> = 0x500..0xA_0000;
/// The segment and offset at which the graphics' memory starts.
const GRAPHICS: u32 = 0xA000_0000;

impl Machine {
    /// The flat address of a segment and offset, for what is outside the program's own memory.
    fn low_address(&mut self, address: u32, is_write: bool) -> Outcome<usize> {
        // An offset that ran below zero stays in the segment of the video memory.
        let address = if (GRAPHICS - SEGMENT..GRAPHICS).contains(&address) {
            address + SEGMENT
        } else {
            address
        };
        let flat = (address >> 16) as usize * 16 + (address & 0xFFFF) as usize;
        let is_dos = self.pc.dialect != Dialect::WinBgim;
        if address < NULL_PAGE || (!is_dos && address < SEGMENT) {
            if !self.is_turbo() || is_write {
                return Err(Halt::Crash(text!(
                    "it used memory that is not its own, through a pointer that is null; look for a pointer that was never set, or a missing `&` in `scanf`",
                    "通过空指针使用了不属于它的内存；请检查没有赋值的指针，或者 `scanf` 里漏掉的 `&`"
                )));
            }
            self.warn(|| {
                text!(
                    "this uses a null pointer; DOS let that pass",
                    "这里使用了空指针；DOS 对此不会报错"
                )
            });
        } else if (NEVER_SET..NEVER_SET + SEGMENT).contains(&address) {
            self.warn(|| text!(
                "this uses a pointer that was never set; DOS let that pass, but give it memory with an array or `malloc`",
                "这里使用了没有赋值的指针；DOS 对此不会报错，但应该用数组或 `malloc` 给它分配内存"
            ));
        } else if !is_dos || (!self.is_turbo() && OTHERS_MEMORY.contains(&flat)) {
            return Err(Halt::Crash(text!(
                "it used memory that is not its own; look for an index far outside its array, or a pointer that was never set",
                "使用了不属于它的内存；请检查远远越界的下标，或者没有赋值的指针"
            )));
        } else if OTHERS_MEMORY.contains(&flat) {
            self.warn(|| {
                text!(
                    "this uses memory that is not the program's own; DOS let that pass",
                    "这里使用了不属于本程序的内存；DOS 对此不会报错"
                )
            });
        }
        self.low_memory.resize(LOW_MEMORY, 0);
        Ok(flat)
    }

    pub(crate) fn read_byte(&mut self, address: u32) -> Outcome<u8> {
        if let Some(&byte) = self.cpu.memory.from(address).first() {
            return Ok(byte);
        }
        let flat = self.low_address(address, false)?;
        Ok(self.pc.read_memory(flat).unwrap_or(self.low_memory[flat]))
    }

    pub(crate) fn read(&mut self, address: u32, length: usize) -> Outcome<Vec<u8>> {
        self.cpu.fuel -= length as i64 / 4;
        match self.cpu.memory.from(address).get(..length) {
            Some(bytes) => Ok(bytes.to_vec()),
            None => (0..length.min(LOW_MEMORY) as u32)
                .map(|offset| self.read_byte(address.wrapping_add(offset)))
                .collect(),
        }
    }

    /// The bytes up to a zero.
    pub(crate) fn read_text(&mut self, address: u32) -> Outcome<Vec<u8>> {
        let own = self.cpu.memory.from(address);
        if let Some(length) = own.iter().position(|&byte| byte == 0) {
            return self.read(address, length);
        }
        let mut bytes = Vec::new();
        while bytes.len() < LONGEST_TEXT
            && let byte @ 1.. = self.read_byte(address.wrapping_add(bytes.len() as u32))?
        {
            bytes.push(byte);
        }
        Ok(bytes)
    }

    pub(crate) fn write(&mut self, address: u32, bytes: &[u8]) -> Outcome<()> {
        let is_in_library = self.program.functions[self.cpu.at.function as usize].is_library;
        self.write_bytes(address, bytes, is_in_library && bytes.len() == 1)
    }

    /// A text that the library writes through a null pointer did no harm in the small model.
    pub(crate) fn write_bytes(&mut self, address: u32, bytes: &[u8], is_text: bool) -> Outcome<()> {
        self.cpu.fuel -= bytes.len() as i64 / 4;
        if let Some(own) = self.cpu.memory.from_mut(address).get_mut(..bytes.len()) {
            own.copy_from_slice(bytes);
            if let Some((_, size)) = self.heap.around(address).filter(|&(start, size)| {
                (address - start) as usize + bytes.len() > size as usize && !bytes.is_empty()
            }) {
                self.warn(|| text!(
                    "this writes past the end of a block of {size} bytes from `malloc` or `new`",
                    "这里写到了 `malloc` 或 `new` 分配的 {size} 字节内存块之外"
                ));
            }
            return Ok(());
        }
        for (&byte, offset) in bytes.iter().zip(0..LOW_MEMORY as u32) {
            let address = address.wrapping_add(offset);
            if let Some(own) = self.cpu.memory.bytes.get_mut(address.wrapping_sub(BASE) as usize) {
                *own = byte;
                continue;
            }
            let flat = self.low_address(address, !is_text)?;
            self.low_memory[flat] = byte;
            self.pc.write_memory(flat, byte);
        }
        Ok(())
    }

    pub(crate) fn load(&mut self, kind: Scalar, address: u32) -> Outcome {
        let mut bytes = [0; 10];
        for offset in 0..kind.size() {
            bytes[offset as usize] = self.read_byte(address.wrapping_add(offset))?;
        }
        Ok(decode(kind, &bytes).unwrap_or_default())
    }

    pub(crate) fn store(&mut self, kind: Scalar, address: u32, value: Value) -> Outcome<()> {
        let mut bytes = [0; 10];
        encode(kind, value, &mut bytes);
        self.write(address, &bytes[..kind.size() as usize])
    }
}
