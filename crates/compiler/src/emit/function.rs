//! One function's registers, stack frame, labels and statements.

use fangkuai_cpu::{Function, NEVER_SET, Op, Reg, Scalar};

use crate::diagnostic::Place;
use crate::program::{Home, Program, Variable};
use crate::tree::{self, Body, GlobalId, Label, Statement};
use crate::types::{Type, Types};

/// Past this many variables in registers, the rest are in memory.
const MOST_IN_REGISTERS: u32 = 30_000;
/// Room above a function's arrays, where Turbo C kept the way back to its caller.
const FRAME_SLACK: u32 = 16;

pub struct Linked<'a> {
    pub types: &'a Types,
    pub functions: &'a [tree::Function],
    /// Each global's, if it is defined.
    pub addresses: Vec<Option<u32>>,
}

/// Where a value can be stored.
#[derive(Clone, Copy)]
pub enum Target {
    Register(Reg),
    /// A register with an address, an offset from it, and a bit-field's lowest bit and width.
    Memory(Reg, u32, Option<(u8, u8)>),
}

pub struct Emitted {
    pub function: Function,
    pub variables: Vec<Variable>,
    pub undefined: Option<(GlobalId, Place)>,
}

pub struct Emitter<'a> {
    pub linked: &'a Linked<'a>,
    pub types: &'a Types,
    program: &'a mut Program,
    body: &'a Body,
    pub homes: Vec<Home>,
    labels: Vec<u32>,
    /// The first free register, and the first that is not a variable's.
    pub free: u32,
    pub first_temporary: u32,
    function: Function,
    pub place: Place,
    starts_statement: bool,
    /// The targets of the updates that are under way, for `Node::Old`.
    pub updated: Vec<Target>,
    pub undefined: Option<(GlobalId, Place)>,
}

/// Lets an element of a global array be read or written in one instruction.
fn join_elements(ops: &mut [Op]) {
    for at in 1..ops.len() {
        let Op::Element { to, index, size, base, length } = ops[at - 1] else { continue };
        let fits = |kind: Scalar, at: Reg| at == to && kind.size() == size.into();
        ops[at - 1] = match ops[at] {
            Op::Load { kind, to: value, at, offset: 0 } if fits(kind, at) => {
                Op::LoadElement { kind, to, index, value, base, length }
            }
            Op::Store { kind, from: value, at, offset: 0 } if fits(kind, at) => {
                Op::StoreElement { kind, to, index, value, base, length }
            }
            _ => continue,
        };
    }
}

/// Lets a loop's step and test be one instruction.
fn join_loop_ends(ops: &mut [Op]) {
    for at in 1..ops.len() {
        let Op::JumpIfConst { when, a: tested, value: limit, target } = ops[at] else { continue };
        ops[at - 1] = match ops[at - 1] {
            Op::Add { kind, to, a, b } if (to, a) == (tested, tested) => {
                Op::AddAndJump { kind, when, to, b, limit, target }
            }
            Op::AddConst { kind, to, a, value: step @ -0x8000..0x8000 }
                if (to, a) == (tested, tested) =>
            {
                Op::CountAndJump { kind, when, to, step: step as i16, limit, target }
            }
            _ => continue,
        };
    }
}

impl<'a> Emitter<'a> {
    pub fn new(linked: &'a Linked, program: &'a mut Program, body: &'a Body) -> Emitter<'a> {
        Emitter {
            linked,
            types: linked.types,
            function: Function { start: program.code.ops.len() as u32, ..Function::default() },
            program,
            body,
            homes: Vec::new(),
            labels: vec![0; body.labels],
            free: body.parameters as u32,
            first_temporary: 0,
            place: Place::NOWHERE,
            starts_statement: false,
            updated: Vec::new(),
            undefined: None,
        }
    }

    pub fn op(&mut self, op: Op) {
        self.program.code.ops.push(op);
        self.program.places.push((self.place, std::mem::take(&mut self.starts_statement)));
    }

    fn here(&self) -> u32 {
        self.program.code.ops.len() as u32
    }

    pub fn temporary(&mut self) -> Reg {
        self.free += 1;
        self.function.registers = self.function.registers.max(self.free);
        (self.free - 1) as Reg
    }

    pub fn new_label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() - 1
    }

    pub fn put_label(&mut self, label: Label) {
        self.labels[label] = self.here();
    }

    pub fn jump(&mut self, label: Label) {
        self.op(Op::Jump { target: label as u32 });
    }

    /// Gives each variable its place. In memory, a later one lies lower, as under Turbo C.
    fn place_variables(&mut self) {
        self.homes = vec![Home::Register(0); self.body.locals.len()];
        let mut order: Vec<_> = self.body.locals.iter().enumerate().rev().collect();
        order.sort_by_key(|(_, local)| !local.name.is_empty());
        let mut size = 0u32;
        for (id, local) in order {
            self.homes[id] = if local.is_in_memory
                || (self.free > MOST_IN_REGISTERS && id >= self.body.parameters)
            {
                let offset = size.next_multiple_of(self.types.alignment(&local.ty).max(2));
                size = offset.saturating_add(self.types.size(&local.ty)).min(1 << 30);
                Home::Frame(offset)
            } else if id < self.body.parameters {
                Home::Register(id as Reg)
            } else {
                Home::Register(self.temporary())
            };
        }
        self.function.frame_bytes =
            if size == 0 { 0 } else { size.next_multiple_of(8) + FRAME_SLACK };
        self.function.registers = self.free + 1;
        self.first_temporary = self.free;
    }

    /// Moves parameters to memory where they need an address, and clears the other variables.
    fn start_variables(&mut self) {
        for (id, local) in self.body.locals.iter().enumerate() {
            self.free = self.first_temporary;
            let is_never_set =
                local.ty.pointee().is_some() && !local.name.is_empty() && self.types.is_turbo;
            let value = if is_never_set { NEVER_SET + (id as u32 % 32) * 0x400 } else { 0 };
            let from = match self.homes[id] {
                Home::Register(_) if id < self.body.parameters => continue,
                Home::Register(to) if local.ty.is_float() => {
                    self.op(Op::Real { to, value: 0.0 });
                    continue;
                }
                Home::Register(to) => {
                    self.op(Op::Const { to, value: value.into() });
                    continue;
                }
                _ if id < self.body.parameters => id as Reg,
                _ if is_never_set => self.constant(value.into()),
                _ => continue,
            };
            let target = self.local(id);
            self.store(target, &local.ty, from);
        }
    }

    pub fn constant(&mut self, value: i64) -> Reg {
        let to = self.temporary();
        self.op(Op::Const { to, value });
        to
    }

    pub fn local(&mut self, id: usize) -> Target {
        match self.homes[id] {
            Home::Register(register) => Target::Register(register),
            Home::Frame(offset) | Home::Address(offset) => {
                let to = self.temporary();
                self.op(Op::Frame { to, offset });
                Target::Memory(to, 0, None)
            }
        }
    }

    fn statement(&mut self, statement: &Statement) {
        self.free = self.first_temporary;
        match statement {
            Statement::Line(place) => {
                (self.place, self.starts_statement) = (*place, !place.is_in_library())
            }
            Statement::Do(value) => self.effect(value),
            Statement::Label(label) => self.put_label(*label),
            Statement::Jump(label) => self.jump(*label),
            Statement::JumpIf(condition, when, label) => self.branch(condition, *when, *label),
            Statement::Return(Some(value)) => {
                let from = self.value(value);
                self.op(Op::Return { from });
            }
            Statement::Return(None) => {
                let kind = self.types.scalar(self.body.result.as_ref().unwrap_or(&Type::void()));
                self.op(Op::Leave { kind });
            }
        }
    }

    pub fn run(mut self) -> Emitted {
        self.place_variables();
        self.start_variables();
        let mut starts = Vec::with_capacity(self.body.statements.len());
        for statement in self.body.statements.iter().chain([&Statement::Return(None)]) {
            starts.push(self.here());
            self.statement(statement);
        }
        for op in &mut self.program.code.ops[self.function.start as usize..] {
            if let Op::Jump { target }
            | Op::JumpIf { target, .. }
            | Op::JumpIfConst { target, .. } = op
            {
                *target = self.labels[*target as usize];
            }
        }
        join_loop_ends(&mut self.program.code.ops[self.function.start as usize..]);
        join_elements(&mut self.program.code.ops[self.function.start as usize..]);
        let start = |statement: usize| starts.get(statement).copied().unwrap_or(u32::MAX);
        let named =
            self.body.locals.iter().zip(&self.homes).filter(|(local, _)| !local.name.is_empty());
        let variables = named.map(|(local, &home)| Variable {
            name: local.name.clone(),
            ty: local.ty.clone(),
            home,
            scope: start(local.scope.start)..start(local.scope.end),
        });
        Emitted {
            function: self.function,
            variables: variables.collect(),
            undefined: self.undefined,
        }
    }
}
