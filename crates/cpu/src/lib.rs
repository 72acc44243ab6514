//! The bytecode that coursework is compiled to, and the loop that runs it.
//!
//! [`Code`] is a list of [`Op`]s, which work on registers and on one flat [`Memory`]. A [`Cpu`]
//! runs them until its fuel is spent, or until an [`Event`] needs the rest of the machine: a call
//! of the library, an address outside the memory, or a fault.
//!
//! The crate is small because it alone is optimised fully in everyday builds.
//!
//! ```
//! use fangkuai_cpu::{Code, Cpu, Event, Function, Memory, Op};
//!
//! let ops = vec![Op::Const { to: 0, value: 7 }, Op::Return { from: 0 }];
//! let code = Code { ops, functions: vec![Function::default()], ..Code::default() };
//! let mut cpu = Cpu::new(Memory::new(&[], 0));
//! cpu.interrupt(&code, 0);
//! cpu.fuel = 100;
//! assert_eq!(cpu.run(&code), Event::Resumed);
//! ```

mod code;
mod cpu;
mod memory;
mod value;

pub use code::{
    ANY_LENGTH, Arithmetic, Code, EQUAL, FUNCTIONS, Function, GREATER, LESS, NEVER_SET, OP_FUEL,
    Op, Reg, Scalar, UNKNOWN_LENGTH, UNORDERED, Virtual,
};
pub use cpu::{Bound, Cpu, Event, Frame};
pub use memory::{BASE, GUARD, Memory, STACK_BYTES};
pub use value::{Value, decode, encode};
