//! The interpreter's loop.

use std::cmp::Ordering;

use crate::code::{
    Arithmetic, Code, EQUAL, FUNCTIONS, GREATER, LESS, OP_FUEL, Op, Reg, Scalar, UNKNOWN_LENGTH,
    UNORDERED,
};
use crate::memory::{BASE, GUARD, Memory};
use crate::value::{Value, decode, encode};

/// Every window has all the registers that an instruction can name, so none needs a check.
const WINDOW: usize = 1 << Reg::BITS;
/// Students fill areas by recursion, with a call for each pixel of the screen.
const MOST_CALLS: usize = 1_100_000;
const MOST_REGISTERS: usize = 16 << 20;
/// Room above the first function's variables, for an array of its own that it overruns.
const STACK_SLACK: u32 = 4096;

/// Why [`Cpu::run`] returned. The instruction that caused it is the one before `at.next`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    OutOfFuel,
    /// A function that [`Cpu::interrupt`] started has returned.
    Resumed,
    Native {
        function: u32,
        window: Reg,
    },
    /// The machine must do these, which reach outside the memory or over a guard.
    Load {
        kind: Scalar,
        to: Reg,
        address: u32,
    },
    Store {
        kind: Scalar,
        from: Reg,
        address: u32,
    },
    Copy {
        to: u32,
        from: u32,
        size: u32,
    },
    Zero {
        address: u32,
        size: u32,
    },
    /// An index outside its array. The address is in `to` all the same.
    Overrun {
        to: Reg,
        index: i64,
        size: u32,
        length: u32,
    },
    DivisionByZero,
    FloatDivisionByZero,
    StackOverflow,
    NotAFunction,
}

/// A call that is under way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub function: u32,
    /// The next instruction.
    pub next: u32,
    /// Its first register, and the address of its variables.
    pub window: u32,
    pub address: u32,
    pub is_interrupt: bool,
}

/// What is known of the array that an `Index` last reached through a pointer.
#[derive(Clone, Copy, Default)]
pub struct Bound {
    pub base: u32,
    pub length: u32,
    /// How many more arrays are looked up for it. After that it is not checked.
    pub lookups_left: u8,
}

pub struct Cpu {
    pub memory: Memory,
    pub registers: Vec<Value>,
    pub at: Frame,
    /// The first of these is no call, but where the machine waits for the program's end.
    pub callers: Vec<Frame>,
    pub fuel: i64,
    /// By the number of the instruction after the `Index`.
    pub bounds: Vec<Bound>,
    last_result: Value,
}

#[inline(always)]
fn order(a: i64, b: i64) -> u8 {
    if a < b {
        LESS
    } else if a == b {
        EQUAL
    } else {
        GREATER
    }
}

fn compare(kind: Scalar, a: Value, b: Value) -> u8 {
    let ordering = match kind {
        Scalar::U64 => Some((a.0 as u64).cmp(&(b.0 as u64))),
        _ if kind.is_float() => a.float().partial_cmp(&b.float()),
        _ => Some(a.0.cmp(&b.0)),
    };
    match ordering {
        Some(Ordering::Less) => LESS,
        Some(Ordering::Equal) => EQUAL,
        Some(Ordering::Greater) => GREATER,
        None => UNORDERED,
    }
}

/// What ends a stretch of instructions within one function.
enum Exit {
    Event(Event),
    Call(u32, Reg),
    Return(Value),
}

impl Cpu {
    pub fn new(memory: Memory) -> Cpu {
        Cpu {
            at: Frame { address: memory.heap_start - STACK_SLACK, ..Frame::default() },
            memory,
            registers: vec![Value(0); WINDOW + 1024],
            callers: Vec::new(),
            fuel: 0,
            bounds: Vec::new(),
            last_result: Value(0),
        }
    }

    /// The registers of the running function, from one of them on.
    pub fn registers_from(&mut self, first: Reg) -> &mut [Value] {
        &mut self.registers[self.at.window as usize + usize::from(first)..]
    }

    /// Starts a function between two instructions. Returns false if the stack is full.
    pub fn interrupt(&mut self, code: &Code, function: u32) -> bool {
        let window = code.functions[self.at.function as usize].registers;
        let has_room = self.enter(code, function, window);
        self.at.is_interrupt |= has_room;
        has_room
    }

    #[inline]
    fn enter(&mut self, code: &Code, number: u32, window: u32) -> bool {
        let function = code.functions[number as usize];
        let window = self.at.window + window;
        let address = self.at.address.saturating_sub(function.frame_bytes);
        if address < self.memory.stack_end
            || self.callers.len() == MOST_CALLS
            || window as usize > MOST_REGISTERS
        {
            return false;
        }
        if self.registers.len() < window as usize + WINDOW + 32 {
            self.registers.resize(window as usize + 2 * WINDOW, Value(0));
        }
        if function.frame_bytes > 0 {
            self.memory.from_mut(address)[..function.frame_bytes as usize].fill(0);
            self.fuel -= i64::from(function.frame_bytes / 256);
        }
        self.callers.push(self.at);
        self.at =
            Frame { function: number, next: function.start, window, address, is_interrupt: false };
        true
    }

    /// Runs at least one instruction.
    pub fn run(&mut self, code: &Code) -> Event {
        loop {
            let exit = match self.fuel {
                ..=OP_FUEL => self.run_in_function::<true>(code),
                _ => self.run_in_function::<false>(code),
            };
            match exit {
                Exit::Event(event) => return event,
                Exit::Call(function, window) => match code.functions.get(function as usize) {
                    None => return Event::NotAFunction,
                    Some(called) if called.is_native => return Event::Native { function, window },
                    Some(_) if self.enter(code, function, window.into()) => {}
                    Some(_) => return Event::StackOverflow,
                },
                Exit::Return(value) => {
                    let ended = self.at;
                    self.at = self.callers.pop().unwrap_or_default();
                    if ended.is_interrupt {
                        return Event::Resumed;
                    }
                    self.registers[ended.window as usize] = value;
                    self.last_result = value;
                }
            }
            if self.fuel <= 0 {
                return Event::OutOfFuel;
            }
        }
    }

    /// The fuel is looked at only at a jump, unless a single instruction is asked for.
    #[inline(always)]
    fn run_in_function<const IS_SINGLE: bool>(&mut self, code: &Code) -> Exit {
        let registers: &mut [Value; WINDOW] =
            self.registers[self.at.window as usize..].first_chunk_mut().expect("`enter` made room");
        let (ops, bytes) = (&code.ops[..], &mut self.memory.bytes[..]);
        let (mut next, mut fuel) = (self.at.next as usize, self.fuel);
        macro_rules! r {
            ($register:expr) => {
                registers[usize::from($register)]
            };
        }
        let inside = |address: u32| address.wrapping_sub(BASE) as usize;
        let exit = loop {
            macro_rules! jump {
                ($target:expr) => {{
                    next = $target as usize;
                    if fuel <= 0 {
                        break Exit::Event(Event::OutOfFuel);
                    }
                }};
            }
            macro_rules! count {
                ($kind:expr, $when:expr, $to:expr, $step:expr, $limit:expr, $target:expr) => {{
                    let sum = $kind.wrap(r!($to).0.wrapping_add($step));
                    r!($to).0 = sum;
                    if !IS_SINGLE && order(sum, $limit.into()) & $when != 0 {
                        fuel -= OP_FUEL;
                        jump!($target);
                    }
                }};
            }
            let op = &ops[next];
            next += 1;
            fuel -= OP_FUEL;
            match *op {
                Op::Const { to, value } => r!(to).0 = value,
                Op::Real { to, value } => r!(to) = value.into(),
                Op::Move { to, from } => r!(to) = r!(from),
                Op::Frame { to, offset } => r!(to).0 = (self.at.address + offset).into(),
                Op::Index { to, base, index, size, length } => {
                    let (base, index) = (r!(base).0 as u32, r!(index).0);
                    r!(to).0 = base.wrapping_add((index as u32).wrapping_mul(size)).into();
                    let known = match self.bounds.get(next) {
                        Some(bound) if length == UNKNOWN_LENGTH && bound.lookups_left > 0 => {
                            if bound.base == base {
                                bound.length
                            } else {
                                0
                            }
                        }
                        _ => length,
                    };
                    if index as u64 >= known.into() {
                        break Exit::Event(Event::Overrun { to, index, size, length });
                    }
                }
                Op::Element { to, index, size, base, length } => {
                    let (index, size) = (r!(index).0, size.into());
                    r!(to).0 = base.wrapping_add((index as u32).wrapping_mul(size)).into();
                    if index as u64 >= length.into() {
                        break Exit::Event(Event::Overrun { to, index, size, length });
                    }
                }
                Op::LoadElement { kind, to, index, value, base, length } => {
                    let (index, size) = (r!(index).0, kind.size());
                    let address = base.wrapping_add((index as u32).wrapping_mul(size));
                    r!(to).0 = address.into();
                    if index as u64 >= length.into() {
                        break Exit::Event(Event::Overrun { to, index, size, length });
                    }
                    if let Some(read) =
                        bytes.get(inside(address)..).and_then(|rest| decode(kind, rest))
                    {
                        r!(value) = read;
                        (next, fuel) = (next + 1, fuel - OP_FUEL);
                    }
                }
                Op::StoreElement { kind, to, index, value, base, length } => {
                    let (index, size) = (r!(index).0, kind.size());
                    let address = base.wrapping_add((index as u32).wrapping_mul(size));
                    r!(to).0 = address.into();
                    if index as u64 >= length.into() {
                        break Exit::Event(Event::Overrun { to, index, size, length });
                    }
                    let rest = bytes.get_mut(inside(address)..).unwrap_or_default();
                    if encode(kind, r!(value), rest).is_some() {
                        (next, fuel) = (next + 1, fuel - OP_FUEL);
                    }
                }
                Op::Load { kind, to, at, offset } => {
                    let address = (r!(at).0 as u32).wrapping_add(offset);
                    match bytes.get(inside(address)..).and_then(|bytes| decode(kind, bytes)) {
                        Some(value) => r!(to) = value,
                        None => break Exit::Event(Event::Load { kind, to, address }),
                    }
                }
                Op::Store { kind, from, at, offset } => {
                    let address = (r!(at).0 as u32).wrapping_add(offset);
                    let stored = match bytes.get_mut(inside(address)..) {
                        None | Some([GUARD, ..]) => None,
                        Some(bytes) => encode(kind, r!(from), bytes),
                    };
                    if stored.is_none() {
                        break Exit::Event(Event::Store { kind, from, address });
                    }
                }
                Op::Copy { to, from, size } => {
                    let (to, from) = (r!(to).0 as u32, r!(from).0 as u32);
                    fuel -= i64::from(size / 2);
                    if inside(to).max(inside(from)).saturating_add(size as usize) > bytes.len() {
                        break Exit::Event(Event::Copy { to, from, size });
                    }
                    bytes.copy_within(inside(from)..inside(from) + size as usize, inside(to));
                }
                Op::Zero { at, size } => {
                    let address = r!(at).0 as u32;
                    fuel -= i64::from(size / 2);
                    break Exit::Event(Event::Zero { address, size });
                }
                Op::Add { kind, to, a, b } => r!(to).0 = kind.wrap(r!(a).0.wrapping_add(r!(b).0)),
                Op::AddConst { kind, to, a, value } => {
                    r!(to).0 = kind.wrap(r!(a).0.wrapping_add(value.into()))
                }
                Op::Whole { op, kind, to, a, b } => match op.apply(kind, r!(a).0, r!(b).0) {
                    Some(result) => r!(to).0 = result,
                    None => break Exit::Event(Event::DivisionByZero),
                },
                Op::Float { op, kind, to, a, b } => {
                    let (a, b) = (r!(a).float(), r!(b).float());
                    let result = match op {
                        Arithmetic::Add => a + b,
                        Arithmetic::Subtract => a - b,
                        Arithmetic::Multiply => a * b,
                        _ => a / b,
                    };
                    r!(to) = Value::from(result).convert(Scalar::F64, kind);
                    if op == Arithmetic::Divide && b == 0.0 && code.traps_floats {
                        break Exit::Event(Event::FloatDivisionByZero);
                    }
                }
                Op::Convert { kind, source, to, from } => r!(to) = r!(from).convert(source, kind),
                Op::Compare { when, kind, to, a, b } => {
                    r!(to).0 = (compare(kind, r!(a), r!(b)) & when != 0).into()
                }
                Op::Jump { target } => jump!(target),
                Op::JumpIf { when, a, b, target } => {
                    if order(r!(a).0, r!(b).0) & when != 0 {
                        jump!(target);
                    }
                }
                Op::JumpIfConst { when, a, value, target } => {
                    if order(r!(a).0, value.into()) & when != 0 {
                        jump!(target);
                    }
                }
                Op::AddAndJump { kind, when, to, b, limit, target } => {
                    count!(kind, when, to, r!(b).0, limit, target)
                }
                Op::CountAndJump { kind, when, to, step, limit, target } => {
                    count!(kind, when, to, step.into(), limit, target)
                }
                Op::Call { function, window } => break Exit::Call(function, window),
                Op::CallPointer { pointer, window } => {
                    break Exit::Call((r!(pointer).0 as u32).wrapping_sub(FUNCTIONS), window);
                }
                Op::CallVirtual { kind, selector, window } => {
                    let number = bytes
                        .get(inside(r!(window).0 as u32)..)
                        .and_then(|bytes| decode(kind, bytes));
                    let table = number
                        .and_then(|number| code.tables.get((number.0 as usize).wrapping_sub(1)));
                    let Some(row) =
                        table.and_then(|rows| rows.iter().find(|row| row.selector == selector))
                    else {
                        break Exit::Event(Event::NotAFunction);
                    };
                    r!(window).0 += i64::from(row.offset);
                    break Exit::Call(row.function, window);
                }
                Op::Return { from } => break Exit::Return(r!(from)),
                Op::Leave { kind } => break Exit::Return(Value(kind.wrap(self.last_result.0))),
                Op::Spend { fuel: more } => fuel -= i64::from(more),
            }
            if IS_SINGLE {
                break Exit::Event(Event::OutOfFuel);
            }
        };
        self.at.next = next as u32;
        self.fuel = fuel;
        exit
    }
}
