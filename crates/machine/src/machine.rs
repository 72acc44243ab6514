//! The machine's state.

use std::collections::HashSet;
use std::time::Duration;

use fangkuai_bgi::borland::Fonts;
use fangkuai_compiler::{Program, Text};
use fangkuai_cpu::{Bound, Cpu, Frame, Memory, Scalar, Value};
use fangkuai_pc::{ChineseFont, Files, MemoryFiles, Pc, Wait, WideFont, unifont};

use crate::build::Executable;
use crate::disk::Disk;
use crate::encoding::{Encoding, printed_text};
use crate::heap::Heap;
use crate::message::{Message, Texts};
use crate::pace::Cost;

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
    /// The files and lines that have had their warning.
    pub(crate) warned_at: HashSet<(u16, u32)>,
    pub(crate) has_named_encoding: bool,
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
