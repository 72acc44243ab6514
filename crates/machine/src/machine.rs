//! The machine's state, and its memory as the library sees it.

use std::collections::HashSet;
use std::time::Duration;

use fangkuai_bgi::borland::Fonts;
use fangkuai_compiler::{Place, Program, Severity, Text, text};
use fangkuai_cpu::{BASE, Bound, Cpu, Frame, Memory, NEVER_SET, Scalar, Value, decode, encode};
use fangkuai_pc::{ChineseFont, Dialect, Files, MemoryFiles, Note, Pc, Wait, WideFont, unifont};

use crate::build::Executable;
use crate::disk::Disk;
use crate::encoding::{Encoding, printed_text};
use crate::heap::Heap;
use crate::message::{CallSite, Location, Message, Texts};
use crate::pace::Cost;

const MOST_WARNINGS: usize = 20;
const MOST_CALL_SITES: usize = 20;
/// The first megabyte, with what the last segment reaches beyond it.
const LOW_MEMORY: usize = 0x11_0000;
/// Below this, an address can only be a null pointer or a plain number.
const NULL_PAGE: u32 = 0x400;
const LONGEST_TEXT: usize = 1 << 20;

/// What a host gives a program.
pub struct Setup {
    pub files: Box<dyn Files>,
    /// Borland's own stroked fonts, if the user has them.
    pub fonts: Fonts,
    /// The pictures of Chinese characters.
    pub wide_font: WideFont,
    /// A live program keeps its author's pace, by the time that [`Machine::pass_time`] gives it.
    /// Otherwise it runs flat out, and its delays take no real time.
    pub is_live: bool,
    /// The local date and time at its start, as the time since 1970.
    pub local_time: Duration,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup {
            files: Box::new(MemoryFiles::default()),
            fonts: Fonts::default(),
            wide_font: unifont,
            is_live: false,
            local_time: Duration::ZERO,
        }
    }
}

/// Why a call of the library gives no result yet.
pub enum Halt {
    Wait(Wait),
    Crash(Text),
    Exit,
}

pub type Outcome<T = Value> = Result<T, Halt>;
pub type Arguments = [Value; 16];

#[derive(Clone, Copy)]
pub enum Native {
    Own(fn(&mut Machine, &Arguments) -> Outcome),
    /// One of the PC's calls, by its number.
    Pc(u8, Cost),
}

/// What a program has asked to be called for.
#[derive(Default)]
pub struct Handlers {
    /// The library's function that calls them.
    pub function: Option<u32>,
    pub are_off: bool,
    pub are_running: bool,
    /// The ticks and inputs that they have been told of.
    pub seen: (i32, i32),
}

pub struct Machine {
    pub pc: Pc,
    /// How many times as fast as its author's PC a live program runs, with its delays.
    pub speed: f64,
    pub(crate) program: Program,
    pub(crate) texts: Texts,
    pub(crate) encoding: Encoding,
    pub(crate) cpu: Cpu,
    pub(crate) natives: Vec<Option<Native>>,
    pub(crate) low_memory: Vec<u8>,
    pub(crate) heap: Heap,
    pub(crate) disk: Disk,
    pub(crate) handlers: Handlers,
    /// Where each `setjmp` was called, with the depth of calls there.
    pub(crate) jumps: Vec<(usize, Frame)>,
    pub(crate) local_time: Duration,
    /// How far a live program's clock may go.
    pub(crate) allowed: Option<Duration>,
    pub(crate) is_waiting: bool,
    pub(crate) has_ended: bool,
    pub(crate) crash: Option<Message>,
    pub(crate) warnings: Vec<Message>,
    warned_at: HashSet<(u16, u32)>,
    has_named_encoding: bool,
}

impl Machine {
    pub fn new(executable: Executable, setup: Setup) -> Machine {
        let Executable { mut program, texts, dialect, encoding } = executable;
        let mut cpu = Cpu::new(Memory::new(&std::mem::take(&mut program.data), program.data_size));
        cpu.bounds =
            vec![Bound { lookups_left: u8::MAX, ..Bound::default() }; program.code.ops.len() + 1];
        cpu.interrupt(&program.code, program.start);
        let mut pc = Pc::new(dialect, setup.fonts, setup.files);
        if encoding == Encoding::Gbk {
            pc.chinese = Some(ChineseFont::new(setup.wide_font));
        }
        if setup.is_live {
            pc.clock.look = Duration::from_micros(30);
        }
        Machine {
            pc,
            speed: 1.0,
            natives: vec![None; program.functions.len()],
            program,
            texts,
            encoding,
            cpu,
            low_memory: Vec::new(),
            heap: Heap::default(),
            disk: Disk::default(),
            handlers: Handlers::default(),
            jumps: Vec::new(),
            local_time: setup.local_time,
            allowed: setup.is_live.then_some(Duration::ZERO),
            is_waiting: false,
            has_ended: false,
            crash: None,
            warnings: Vec::new(),
            warned_at: HashSet::new(),
            has_named_encoding: false,
        }
    }

    pub(crate) fn is_turbo(&self) -> bool {
        self.program.types.is_turbo
    }

    pub(crate) fn int(&self) -> Scalar {
        if self.is_turbo() { Scalar::I16 } else { Scalar::I32 }
    }

    /// The calls of the program's own functions, the innermost first, each with its place.
    pub(crate) fn own_frames(&self, is_before: bool) -> impl Iterator<Item = (Frame, Place)> {
        let frames =
            [self.cpu.at].into_iter().chain(self.cpu.callers.iter().skip(1).rev().copied());
        frames.enumerate().filter_map(move |(depth, frame)| {
            let at = frame.next.saturating_sub(u32::from(depth > 0 || !is_before));
            let (place, _) = *self.program.places.get(at as usize)?;
            (!place.is_in_library() && !self.program.functions[frame.function as usize].is_library)
                .then_some((Frame { next: at, ..frame }, place))
        })
    }

    pub(crate) fn call_sites(&self, is_before: bool) -> Vec<CallSite> {
        let mut sites: Vec<(u32, Place, usize)> = Vec::new();
        for (frame, place) in self.own_frames(is_before) {
            match sites.last_mut() {
                Some((_, last, repeats)) if *last == place => *repeats += 1,
                _ => sites.push((frame.function, place, 1)),
            }
        }
        // Of a long recursion, the two ends tell enough.
        if sites.len() > MOST_CALL_SITES {
            sites.drain(MOST_CALL_SITES / 2..sites.len() - MOST_CALL_SITES / 2);
        }
        let site = |(function, place, repeats): (u32, Place, usize)| {
            let name = &self.program.functions[function as usize].name;
            let function = if name.is_empty() { "(start)".into() } else { name.clone() };
            Some(CallSite { function, location: self.texts.locate(place)?, repeats })
        };
        sites.into_iter().filter_map(site).collect()
    }

    /// A message about the instruction that has just run.
    pub(crate) fn message(&self, severity: Severity, text: Text) -> Message {
        let calls = self.call_sites(false);
        let location: Option<Location> = calls.first().map(|site| site.location.clone());
        Message { severity, location, text, calls }
    }

    /// Warns once for each line.
    pub(crate) fn warn(&mut self, text: impl FnOnce() -> Text) {
        let place = self.own_frames(false).next().map_or(Place::NOWHERE, |(_, place)| place);
        if self.warned_at.len() < MOST_WARNINGS && self.warned_at.insert((place.file, place.line)) {
            let mut message = self.message(Severity::Warning, text());
            if message.calls.len() == 1 {
                message.calls.clear();
            }
            self.warnings.push(message);
        }
    }

    /// Says once why a text that goes to the screen will not show as it was written.
    pub(crate) fn warn_of_encoding(&mut self, bytes: &[u8]) {
        if self.encoding == Encoding::Gbk
            && !bytes.is_ascii()
            && !self.pc.shows_chinese()
            && !std::mem::replace(&mut self.has_named_encoding, true)
        {
            let shown: String =
                printed_text(bytes, Encoding::Gbk).trim().chars().take(40).collect();
            self.warn(|| text!(
                "\"{shown}\" is in GBK, the Chinese encoding, but this mode of Turbo C's screen has only code page 437, so it shows there as other signs",
                "“{shown}”是 GBK 编码的文字，而 Turbo C 的这种屏幕模式只有 437 代码页，所以在屏幕上会显示成别的符号"
            ));
        }
    }

    /// Turns the PC's notes into warnings at the current line.
    pub(crate) fn warn_of_notes(&mut self) {
        for Note { english, chinese } in self.pc.notes.take() {
            self.warn(|| Text { english, chinese });
        }
    }

    /// The warnings since the last time.
    pub fn take_warnings(&mut self) -> Vec<Message> {
        for path in std::mem::take(&mut self.disk.failures).into_iter().take(1) {
            self.warn(|| text!(
                "`{path}` could not be written; a program may make 1,000 files of 64 MiB each, and 256 MiB in all",
                "无法写入 `{path}`；一个程序最多可以创建 1000 个文件，每个 64 MiB，总共 256 MiB"
            ));
        }
        std::mem::take(&mut self.warnings)
    }

    /// What the program has printed since the last time.
    pub fn take_printed(&mut self) -> String {
        let printed = &mut self.pc.printed;
        // Half of a Chinese character waits for the other half.
        let is_cut = self.encoding == Encoding::Gbk
            && printed.iter().rev().take_while(|byte| !byte.is_ascii()).count() % 2 == 1;
        let bytes: Vec<_> = printed.drain(..printed.len() - usize::from(is_cut)).collect();
        printed_text(&bytes, self.encoding)
    }

    /// What happened, once the program has crashed.
    pub fn crash(&self) -> Option<&Message> {
        self.crash.as_ref()
    }

    /// Gives the host what the program has written to files that are still open.
    pub fn save_files(&mut self) {
        self.disk.save(&mut *self.pc.files);
    }

    /// The flat address of a segment and offset, for what is outside the program's own memory.
    fn low_address(&mut self, address: u32, is_write: bool) -> Outcome<usize> {
        // An offset that ran below zero stays in the segment of the video memory.
        let address = if (0x9FFF_0000..0xA000_0000).contains(&address) {
            address + 0x1_0000
        } else {
            address
        };
        let flat = (address >> 16) as usize * 16 + (address & 0xFFFF) as usize;
        let is_dos = self.pc.dialect != Dialect::WinBgim;
        if address < NULL_PAGE || (!is_dos && address < 0x1_0000) {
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
        } else if (NEVER_SET..NEVER_SET + 0x1_0000).contains(&address) {
            self.warn(|| text!(
                "this uses a pointer that was never set; DOS let that pass, but give it memory with an array or `malloc`",
                "这里使用了没有赋值的指针；DOS 对此不会报错，但应该用数组或 `malloc` 给它分配内存"
            ));
        } else if !is_dos || (!self.is_turbo() && (0x500..0xA0000).contains(&flat)) {
            return Err(Halt::Crash(text!(
                "it used memory that is not its own; look for an index far outside its array, or a pointer that was never set",
                "使用了不属于它的内存；请检查远远越界的下标，或者没有赋值的指针"
            )));
        } else if (0x500..0xA0000).contains(&flat) {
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

/// A table of the library's functions that are written in Rust.
pub type Natives = &'static [(&'static str, fn(&mut Machine, &Arguments) -> Outcome)];

/// A whole number as a function's result.
pub fn whole(number: impl Into<i64>) -> Outcome {
    Ok(Value(number.into()))
}

pub const NOTHING: Outcome = Ok(Value(0));

/// An argument that is an address.
pub fn at(value: Value) -> u32 {
    value.0 as u32
}
