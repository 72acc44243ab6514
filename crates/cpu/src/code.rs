//! The instructions, and the kinds of number that they work on.

/// A register, counted from the start of its function's window.
pub type Reg = u16;

/// A pointer to a function is this plus the function's number.
pub const FUNCTIONS: u32 = 0x0800_0000;
/// Pointers that were never set point a little above this, into memory that nothing else uses.
pub const NEVER_SET: u32 = 0x6000_0000;
/// The length of an array that is reached through a pointer, which the machine then looks up.
pub const UNKNOWN_LENGTH: u32 = u32::MAX;
/// The length for an index that is not checked.
pub const ANY_LENGTH: u32 = u32::MAX - 1;
/// The fuel that each instruction takes.
pub const OP_FUEL: i64 = 3;

/// The results of a comparison, as bits. A condition is a set of them.
pub const LESS: u8 = 1;
pub const EQUAL: u8 = 2;
pub const GREATER: u8 = 4;
pub const UNORDERED: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
    F80,
}

impl Scalar {
    #[inline(always)]
    pub fn size(self) -> u32 {
        [1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 10][self as usize]
    }

    pub fn is_float(self) -> bool {
        matches!(self, Scalar::F32 | Scalar::F64 | Scalar::F80)
    }

    pub fn is_signed(self) -> bool {
        !matches!(self, Scalar::U8 | Scalar::U16 | Scalar::U32 | Scalar::U64)
    }

    /// Cuts a whole number to this size. Registers always hold numbers in that form.
    #[inline(always)]
    pub fn wrap(self, value: i64) -> i64 {
        // The usual kind is tested for, which is quicker than waiting for the tables.
        if self == Scalar::I16 {
            return (value as i16).into();
        }
        const MASKS: [i64; 11] =
            [0xFF, 0xFF, 0xFFFF, 0xFFFF, 0xFFFF_FFFF, 0xFFFF_FFFF, -1, -1, -1, -1, -1];
        const SIGNS: [i64; 11] = [0x80, 0, 0x8000, 0, 0x8000_0000, 0, 0, 0, 0, 0, 0];
        let sign = SIGNS[self as usize];
        ((value & MASKS[self as usize]) ^ sign).wrapping_sub(sign)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

impl Arithmetic {
    /// The result for whole numbers, or `None` for a division by zero.
    #[inline]
    pub fn apply(self, kind: Scalar, a: i64, b: i64) -> Option<i64> {
        let is_u64 = kind == Scalar::U64;
        // The processor looks only at the low bits of a shift's count.
        let count = b as u32 & if is_u64 || kind == Scalar::I64 { 63 } else { 31 };
        Some(kind.wrap(match self {
            Arithmetic::Add => a.wrapping_add(b),
            Arithmetic::Subtract => a.wrapping_sub(b),
            Arithmetic::Multiply => a.wrapping_mul(b),
            Arithmetic::Divide | Arithmetic::Remainder if b == 0 => return None,
            Arithmetic::Divide if is_u64 => (a as u64 / b as u64) as i64,
            Arithmetic::Divide => a.wrapping_div(b),
            Arithmetic::Remainder if is_u64 => (a as u64 % b as u64) as i64,
            Arithmetic::Remainder => a.wrapping_rem(b),
            Arithmetic::And => a & b,
            Arithmetic::Or => a | b,
            Arithmetic::Xor => a ^ b,
            Arithmetic::ShiftLeft => a << count,
            Arithmetic::ShiftRight if is_u64 => (a as u64 >> count) as i64,
            Arithmetic::ShiftRight => a >> count,
        }))
    }
}

#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Op {
    Const { to: Reg, value: i64 },
    Real { to: Reg, value: f64 },
    Move { to: Reg, from: Reg },
    /// An address in the function's own part of the stack.
    Frame { to: Reg, offset: u32 },
    /// The address of an element. An index of `length` or more is reported.
    Index { to: Reg, base: Reg, index: Reg, size: u32, length: u32 },
    /// The same in an array at a fixed address.
    Element { to: Reg, index: Reg, size: u16, base: u32, length: u32 },
    /// An `Element` of numbers, which also does the `Load` or `Store` after it if nothing is amiss.
    LoadElement { kind: Scalar, to: Reg, index: Reg, value: Reg, base: u32, length: u32 },
    StoreElement { kind: Scalar, to: Reg, index: Reg, value: Reg, base: u32, length: u32 },
    Load { kind: Scalar, to: Reg, at: Reg, offset: u32 },
    Store { kind: Scalar, from: Reg, at: Reg, offset: u32 },
    Copy { to: Reg, from: Reg, size: u32 },
    Zero { at: Reg, size: u32 },

    Add { kind: Scalar, to: Reg, a: Reg, b: Reg },
    AddConst { kind: Scalar, to: Reg, a: Reg, value: i32 },
    Whole { op: Arithmetic, kind: Scalar, to: Reg, a: Reg, b: Reg },
    Float { op: Arithmetic, kind: Scalar, to: Reg, a: Reg, b: Reg },
    /// Converts between any two kinds of number.
    Convert { kind: Scalar, source: Scalar, to: Reg, from: Reg },
    /// Gives 1 if the comparison has one of the results in `when`, and otherwise 0.
    Compare { when: u8, kind: Scalar, to: Reg, a: Reg, b: Reg },

    Jump { target: u32 },
    JumpIf { when: u8, a: Reg, b: Reg, target: u32 },
    JumpIfConst { when: u8, a: Reg, value: i32, target: u32 },
    /// An `Add` or an `AddConst` to a register, which also does the `JumpIfConst` on its sum
    /// that ends a round of a loop.
    AddAndJump { kind: Scalar, when: u8, to: Reg, b: Reg, limit: i32, target: u32 },
    CountAndJump { kind: Scalar, when: u8, to: Reg, step: i16, limit: i32, target: u32 },
    /// The arguments are in the registers from `window` on, and the result comes to the first.
    Call { function: u32, window: Reg },
    CallPointer { pointer: Reg, window: Reg },
    /// `window` holds the address of an object's table number, which is a `kind`.
    CallVirtual { kind: Scalar, selector: u32, window: Reg },
    Return { from: Reg },
    /// Returns what the last call returned, as a function without `return` did on a PC.
    Leave { kind: Scalar },
    /// Takes more fuel, for what took the 8086 several instructions.
    Spend { fuel: u16 },
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Function {
    pub start: u32,
    pub registers: u32,
    pub frame_bytes: u32,
    /// The machine makes this call itself.
    pub is_native: bool,
}

/// One row of a table of virtual functions.
#[derive(Clone, Copy, Debug)]
pub struct Virtual {
    pub selector: u32,
    pub function: u32,
    /// From the address of the table's number to the function's `this`.
    pub offset: i32,
}

#[derive(Debug, Default)]
pub struct Code {
    pub ops: Vec<Op>,
    pub functions: Vec<Function>,
    /// An object holds the number of its table, counted from 1.
    pub tables: Vec<Vec<Virtual>>,
    /// Whether a float divided by zero ends the program, as under Turbo C.
    pub traps_floats: bool,
}
