//! A checked program. C++ is gone from it: what is left are numbers, addresses, calls and jumps.

use fangkuai_cpu::Arithmetic;

use crate::diagnostic::Place;
use crate::token::Name;
use crate::types::{Kind, Type, Whole};

pub type LocalId = usize;
pub type GlobalId = usize;
pub type FunctionId = usize;
pub type Label = usize;

#[derive(Clone, Debug)]
pub struct Expr {
    pub node: Node,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub enum Callee {
    Function(FunctionId),
    Pointer(Box<Expr>),
    /// By its selector. The first argument is the address of the object's table number.
    Virtual(u32),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    /// Evaluated from the last to the first, as both Turbo C and gcc do.
    pub arguments: Vec<Expr>,
    pub place: Place,
}

/// The value of a node whose type is a class or an array is its address.
#[derive(Clone, Debug)]
pub enum Node {
    Whole(i64),
    Float(f64),
    Function(FunctionId),
    Local(LocalId),
    Global(GlobalId),
    /// A constant that also has a place in memory.
    Known(i64, Box<Expr>),
    Deref(Box<Expr>),
    Field(Box<Expr>, u32),
    /// The lowest bit and the width of a bit-field, within a whole number.
    Bits(Box<Expr>, u8, u8),
    Address(Box<Expr>),
    /// The address of an element: a pointer, an index, and the array's length.
    Index(Box<Expr>, Box<Expr>, u32),
    Convert(Box<Expr>),
    Binary(Arithmetic, Box<Expr>, Box<Expr>),
    Compare(u8, Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    Choose(Box<Expr>, Box<Expr>, Box<Expr>),
    /// Its value is the last one's.
    Sequence(Vec<Expr>),
    While(Box<Expr>, Box<Expr>),
    Assign(Box<Expr>, Box<Expr>),
    /// Like `Assign`, with a value in which `Old` is what the target held.
    Update(Box<Expr>, Box<Expr>, Step),
    Old,
    Zero(Box<Expr>),
    Call(Box<Call>),
    /// A temporary object, which the expression makes at the address in `slot`. That is `home`,
    /// unless the object is made straight in the variable that it initialises.
    Temporary {
        home: LocalId,
        slot: LocalId,
        make: Box<Expr>,
    },
    /// A list in braces, before it is known what it initialises.
    List(Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// `+=` and its kin.
    Compound,
    Prefix,
    Postfix,
}

impl Node {
    pub fn typed(self, ty: Type) -> Expr {
        Expr { node: self, ty }
    }
}

impl Expr {
    pub fn int(value: i64) -> Expr {
        Node::Whole(value).typed(Type::int())
    }

    pub fn long(value: i64) -> Expr {
        Node::Whole(value).typed(Whole::Long.into())
    }

    pub fn nothing() -> Expr {
        Expr::sequence(Vec::new())
    }

    pub fn sequence(parts: Vec<Expr>) -> Expr {
        let ty = parts.last().map_or_else(Type::void, |last| last.ty.clone());
        Node::Sequence(parts).typed(ty)
    }

    pub fn whole(&self) -> Option<i64> {
        if let Node::Whole(value) | Node::Known(value, _) = self.node { Some(value) } else { None }
    }

    pub fn retyped(self, ty: Type) -> Expr {
        if self.ty.is_like(&ty) || matches!(self.node, Node::Whole(_) | Node::Address(_)) {
            return self.node.typed(ty);
        }
        Node::Convert(self.into()).typed(ty)
    }

    pub fn assign(self, value: Expr) -> Expr {
        let ty = self.ty.clone();
        Node::Assign(self.into(), value.into()).typed(ty)
    }

    pub fn field(self, offset: u32, ty: Type) -> Expr {
        match self.node {
            Node::Field(object, first) => Node::Field(object, first.wrapping_add(offset)).typed(ty),
            _ => Node::Field(self.into(), offset).typed(ty),
        }
    }

    /// What a pointer or a reference leads to.
    pub fn deref(self) -> Expr {
        let ty = match &*self.ty.kind {
            Kind::Pointer(ty) | Kind::Reference(ty) => ty.clone(),
            _ => Type::void(),
        };
        Node::Deref(self.into()).typed(ty)
    }

    /// The object itself, if this is a reference.
    pub fn through_reference(self) -> Expr {
        if self.ty.referent().is_some() { self.deref() } else { self }
    }

    /// A pointer moved on by some bytes.
    pub fn plus_bytes(self, bytes: Expr) -> Expr {
        let ty = self.ty.clone();
        Node::Binary(Arithmetic::Add, self.into(), bytes.into()).typed(ty)
    }

    pub fn only_if(self, condition: Expr) -> Expr {
        Node::Choose(condition.into(), self.into(), Expr::nothing().into()).typed(Type::void())
    }

    pub fn is_lvalue(&self) -> bool {
        match &self.node {
            Node::Local(_) | Node::Global(_) | Node::Known(..) | Node::Deref(_) => true,
            Node::Field(..) | Node::Bits(..) | Node::Temporary { .. } | Node::Assign(..) => true,
            Node::Update(_, _, step) => *step != Step::Postfix,
            Node::Sequence(parts) => parts.last().is_some_and(Expr::is_lvalue),
            Node::Choose(_, a, b) => a.is_lvalue() && b.is_lvalue(),
            _ => false,
        }
    }

    /// Whether it is a number, a variable or a field of one, which the 8086 reads in one go.
    pub fn is_simple(&self) -> bool {
        match &self.node {
            Node::Whole(_) | Node::Float(_) | Node::Local(_) | Node::Global(_) | Node::Old => true,
            Node::Field(object, _) => object.is_simple(),
            _ => false,
        }
    }
}

#[derive(Debug)]
pub enum Statement {
    /// Starts a statement of the source, where a student can step to.
    Line(Place),
    Do(Expr),
    Label(Label),
    Jump(Label),
    /// Jumps if the condition's truth is as given.
    JumpIf(Expr, bool, Label),
    Return(Option<Expr>),
}

#[derive(Debug)]
pub struct Local {
    /// Empty for one that the compiler made.
    pub name: Name,
    pub ty: Type,
    pub is_in_memory: bool,
    /// The statements in which its name is known.
    pub scope: std::ops::Range<usize>,
}

#[derive(Debug, Default)]
pub struct Body {
    /// The parameters come first.
    pub locals: Vec<Local>,
    pub parameters: usize,
    pub statements: Vec<Statement>,
    pub labels: usize,
    pub result: Option<Type>,
}

#[derive(Debug, Default)]
pub struct Function {
    pub name: String,
    pub body: Option<Body>,
    pub is_library: bool,
    pub first_use: Option<Place>,
    /// The definition that a declaration in another file turned out to mean.
    pub same_as: Option<FunctionId>,
}

#[derive(Debug)]
pub struct Global {
    pub name: Name,
    pub ty: Type,
    /// Its first bytes. The rest are zero.
    pub data: Vec<u8>,
    pub is_defined: bool,
    pub is_initialized: bool,
    pub place: Place,
    /// The function that it is a static variable of.
    pub owner: Option<FunctionId>,
}
