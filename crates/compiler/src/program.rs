//! A compiled program, with what a debugger needs to know of it.

use std::ops::Range;

use fangkuai_cpu::{Code, Reg};

use crate::diagnostic::Place;
use crate::token::Name;
use crate::types::{Type, Types};

#[derive(Clone, Copy, Debug)]
pub enum Home {
    Register(Reg),
    /// An offset in its function's part of the stack.
    Frame(u32),
    Address(u32),
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Type,
    pub home: Home,
    /// The instructions in which its name is known.
    pub scope: Range<u32>,
}

#[derive(Debug, Default)]
pub struct FunctionInfo {
    pub name: String,
    pub is_library: bool,
    pub variables: Vec<Variable>,
}

#[derive(Debug, Default)]
pub struct Program {
    pub code: Code,
    /// The function that runs the whole program.
    pub start: u32,
    /// The bytes that the globals start with, by address, and the size of them all.
    pub data: Vec<(u32, Vec<u8>)>,
    pub data_size: u32,
    /// For each instruction, its place in the source, and whether a statement starts with it.
    pub places: Vec<(Place, bool)>,
    pub functions: Vec<FunctionInfo>,
    pub globals: Vec<Variable>,
    pub types: Types,
}
