//! The machine that runs coursework: a compiler, an interpreter, the C library and a PC. It has no
//! file, clock or thread of its own, so the desktop and the page host it alike.
//!
//! ```
//! use fangkuai_machine::{Machine, Options, Setup, SourceFile, Stop, compile};
//!
//! let text = "#include <conio.h>\nvoid main() {\n int n = 200;\n printf(\"%d\", n * n);\n getch();\n}";
//! let build = compile(&[SourceFile::new("square.c", text.as_bytes())], &Options::default());
//! let mut machine = Machine::new(build.program.expect("it has no errors"), Setup::default());
//!
//! assert_eq!(machine.run(100_000), Stop::WaitsForKey);
//! assert_eq!(machine.take_printed(), "-25536");
//! assert_eq!(machine.location().unwrap().line, 5);
//! assert_eq!(machine.variables()[0].value, "200");
//!
//! machine.pc.keyboard.type_character('x');
//! assert_eq!(machine.run(100_000), Stop::Ended);
//! assert_eq!(machine.pc.frame().width, 640);
//! ```
//!
//! | to | use |
//! |---|---|
//! | compile | [`compile`], on named [`SourceFile`]s. Each [`Message`] has both languages |
//! | run | [`Machine::run`] for a budget of steps, or [`Machine::step_line`]. Both say why they [`Stop`] |
//! | keep the pace | [`Setup::is_live`], then [`Machine::pass_time`] before each run, and [`Machine::speed`] |
//! | debug | [`Machine::location`], [`Machine::calls`] and [`Machine::variables`] |
//! | show | `machine.pc`: [`Pc::live_frame`], [`Pc::frame`] with [`Frame::to_png`], `changes`, `tone` and `title` |
//! | give input | `machine.pc.keyboard` (`press`, `release`, `type_character`) and `machine.pc.mouse` |
//! | hear from it | [`Machine::take_printed`], [`Machine::take_warnings`] and [`Machine::crash`] |
//! | give it files | [`Setup::files`], which is any [`Files`]. Call [`Machine::save_files`] before dropping it |
//!
//! The library is C++ text in `library/`, which the compiler reads on demand. What that text leaves
//! without a body is one of the `natives`, or one of the PC's calls.

mod build;
mod debug;
mod dialects;
mod disk;
mod encoding;
mod headers;
mod heap;
mod machine;
mod memory;
mod message;
mod names;
mod natives;
mod overrun;
mod pace;
mod run;
mod source;
mod warnings;

pub use build::{Build, Executable, Options, compile};
pub use debug::VariableView;
pub use dialects::detect;
pub use encoding::{Encoding, printed_text};
pub use fangkuai_compiler::{Severity, Text};
pub use fangkuai_pc::{
    Dialect, Entry, FileError, Files, Frame, MemoryFiles, MouseButton, Pc, WideFont, unifont,
};
pub use headers::{is_library_header, is_library_name};
pub use machine::{Machine, Setup};
pub use message::{CallSite, Location, Message};
pub use names::Names;
pub use run::Stop;
pub use source::SourceFile;
