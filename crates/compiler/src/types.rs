//! Types, and their sizes under each `int`.

use std::rc::Rc;

use fangkuai_cpu::Scalar;

use crate::diagnostic::Place;
use crate::token::Name;

pub type ClassId = usize;
pub type ScopeId = usize;

/// The kinds of whole number, from the lowest rank to the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Whole {
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    Unsigned,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
}

#[derive(Debug)]
pub enum Kind {
    Void,
    Whole(Whole),
    Float(Scalar),
    Enum(Name),
    Pointer(Type),
    Reference(Type),
    /// A pointer to a member: a field's offset, or a function's address.
    Member(Type),
    Array(Type, Option<u32>),
    Function(Rc<Signature>),
    Class(ClassId),
    Auto,
    /// A template's argument that is a number.
    Number(i64),
    /// These two stand in a function template's signature until its arguments are known.
    Parameter(usize),
    Instance(usize, Vec<Type>),
}

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: Rc<Kind>,
    pub is_const: bool,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub ty: Type,
    pub name: Option<Name>,
    pub place: Place,
    /// The first token of its default value, which is read again at each call, and its scope.
    pub default: Option<(usize, ScopeId)>,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub result: Type,
    pub parameters: Vec<Parameter>,
    pub is_variadic: bool,
    /// False for C's `int f()`, which takes anything.
    pub is_prototype: bool,
    pub is_const: bool,
}

impl Signature {
    pub fn new(result: Type, types: Vec<Type>) -> Signature {
        let parameter = |ty| Parameter { ty, name: None, place: Place::NOWHERE, default: None };
        let parameters = types.into_iter().map(parameter).collect();
        Signature { result, parameters, is_variadic: false, is_prototype: true, is_const: false }
    }

    pub fn takes_the_same(&self, other: &Signature) -> bool {
        self.parameters.len() == other.parameters.len()
            && self.parameters.iter().zip(&other.parameters).all(|(a, b)| a.ty.is_like(&b.ty))
    }
}

impl From<Kind> for Type {
    fn from(kind: Kind) -> Type {
        Type { kind: Rc::new(kind), is_const: false }
    }
}

impl From<Whole> for Type {
    fn from(whole: Whole) -> Type {
        Kind::Whole(whole).into()
    }
}

impl Type {
    pub fn void() -> Type {
        Kind::Void.into()
    }

    pub fn int() -> Type {
        Whole::Int.into()
    }

    pub fn pointer(&self) -> Type {
        Kind::Pointer(self.clone()).into()
    }

    pub fn with_const(&self, is_const: bool) -> Type {
        Type { kind: self.kind.clone(), is_const }
    }

    pub fn is_void(&self) -> bool {
        matches!(*self.kind, Kind::Void)
    }

    pub fn is_bool(&self) -> bool {
        matches!(*self.kind, Kind::Whole(Whole::Bool))
    }

    pub fn is_whole(&self) -> bool {
        matches!(*self.kind, Kind::Whole(_) | Kind::Enum(_))
    }

    pub fn is_character(&self) -> bool {
        matches!(*self.kind, Kind::Whole(Whole::Char | Whole::SignedChar | Whole::UnsignedChar))
    }

    pub fn is_float(&self) -> bool {
        matches!(*self.kind, Kind::Float(_))
    }

    pub fn is_number(&self) -> bool {
        self.is_whole() || self.is_float()
    }

    pub fn is_scalar(&self) -> bool {
        self.is_number() || matches!(*self.kind, Kind::Pointer(_) | Kind::Member(_))
    }

    pub fn pointee(&self) -> Option<&Type> {
        if let Kind::Pointer(ty) = &*self.kind { Some(ty) } else { None }
    }

    pub fn referent(&self) -> Option<&Type> {
        if let Kind::Reference(ty) = &*self.kind { Some(ty) } else { None }
    }

    pub fn without_reference(&self) -> &Type {
        self.referent().unwrap_or(self)
    }

    pub fn array(&self) -> Option<(&Type, Option<u32>)> {
        if let Kind::Array(ty, length) = &*self.kind { Some((ty, *length)) } else { None }
    }

    /// What an array of any number of dimensions holds.
    pub fn innermost(&self) -> &Type {
        self.array().map_or(self, |(element, _)| element.innermost())
    }

    pub fn class(&self) -> Option<ClassId> {
        if let Kind::Class(class) = *self.kind { Some(class) } else { None }
    }

    pub fn signature(&self) -> Option<&Rc<Signature>> {
        if let Kind::Function(signature) = &*self.kind { Some(signature) } else { None }
    }

    /// The type of a value: arrays and functions become pointers.
    pub fn decayed(&self) -> Type {
        match &*self.kind {
            Kind::Array(element, _) => element.pointer(),
            Kind::Function(_) => self.pointer(),
            _ => self.with_const(false),
        }
    }

    /// How many pointers, arrays and functions it is made of, one within the other.
    pub fn depth(&self) -> u32 {
        match &*self.kind {
            Kind::Pointer(ty) | Kind::Reference(ty) | Kind::Member(ty) | Kind::Array(ty, _) => {
                1 + ty.depth()
            }
            Kind::Function(signature) => {
                1 + signature.result.depth()
                    + signature.parameters.iter().map(|own| own.ty.depth()).sum::<u32>()
            }
            _ => 0,
        }
    }

    /// Whether the types are the same but for `const`.
    pub fn is_like(&self, other: &Type) -> bool {
        match (&*self.kind, &*other.kind) {
            (Kind::Void, Kind::Void) | (Kind::Auto, Kind::Auto) => true,
            (Kind::Whole(a), Kind::Whole(b)) => a == b,
            (Kind::Float(a), Kind::Float(b)) => a == b,
            (Kind::Enum(a), Kind::Enum(b)) => a == b,
            (Kind::Number(a), Kind::Number(b)) => a == b,
            (Kind::Class(a), Kind::Class(b)) | (Kind::Parameter(a), Kind::Parameter(b)) => a == b,
            (Kind::Pointer(a), Kind::Pointer(b))
            | (Kind::Reference(a), Kind::Reference(b))
            | (Kind::Member(a), Kind::Member(b))
            | (Kind::Array(a, _), Kind::Array(b, _)) => a.is_like(b),
            (Kind::Function(a), Kind::Function(b)) => a.takes_the_same(b),
            (Kind::Instance(a, _), Kind::Instance(b, _)) => a == b,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Public,
    Protected,
    Private,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
    pub offset: u32,
    /// A bit-field's lowest bit and width.
    pub bits: Option<(u8, u8)>,
    /// The first token of its own initialiser.
    pub initial: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Base {
    pub class: ClassId,
    pub is_virtual: bool,
    /// Where it lies or, for a virtual base, where the distance to it is kept.
    pub offset: u32,
}

/// How a structure, union or class lies in memory.
#[derive(Debug, Default)]
pub struct Layout {
    pub name: String,
    pub is_union: bool,
    pub is_complete: bool,
    pub fields: Vec<Field>,
    pub bases: Vec<Base>,
    /// Every virtual base, in the order of construction, with its offset in a whole object.
    pub virtual_bases: Vec<(ClassId, u32)>,
    /// Where the number of its table of virtual functions is.
    pub table_offset: Option<u32>,
    pub size: u32,
    pub size_as_base: u32,
    pub alignment: u32,
}

/// All the classes of a program, and the size of its `int`.
#[derive(Debug, Default)]
pub struct Types {
    pub layouts: Vec<Layout>,
    /// Turbo C's rules: an `int` of 16 bits, no padding, and floats calculated as doubles.
    pub is_turbo: bool,
}

impl Types {
    /// How a value lies in a register. What is no number is there as its address.
    pub fn scalar(&self, ty: &Type) -> Scalar {
        let whole = match *ty.kind {
            Kind::Float(kind) => return kind,
            Kind::Whole(whole) => whole,
            Kind::Enum(_) => Whole::Int,
            _ => return Scalar::U32,
        };
        match whole {
            Whole::Char | Whole::SignedChar => Scalar::I8,
            Whole::Bool | Whole::UnsignedChar => Scalar::U8,
            Whole::Short => Scalar::I16,
            Whole::UnsignedShort => Scalar::U16,
            Whole::Int if self.is_turbo => Scalar::I16,
            Whole::Unsigned if self.is_turbo => Scalar::U16,
            Whole::Int | Whole::Long => Scalar::I32,
            Whole::Unsigned | Whole::UnsignedLong => Scalar::U32,
            Whole::LongLong => Scalar::I64,
            Whole::UnsignedLongLong => Scalar::U64,
        }
    }

    /// The precision in which a float of this type is calculated.
    pub fn working_scalar(&self, ty: &Type) -> Scalar {
        if self.is_turbo && ty.is_float() { Scalar::F64 } else { self.scalar(ty) }
    }

    pub fn size(&self, ty: &Type) -> u32 {
        match &*ty.kind {
            Kind::Void | Kind::Function(_) => 1,
            Kind::Array(element, length) => self.size(element).saturating_mul(length.unwrap_or(0)),
            Kind::Class(class) => self.layouts[*class].size,
            _ => self.scalar(ty).size(),
        }
    }

    pub fn alignment(&self, ty: &Type) -> u32 {
        match *ty.innermost().kind {
            _ if self.is_turbo => 1,
            Kind::Class(class) => self.layouts[class].alignment.max(1),
            Kind::Float(Scalar::F80) => 2,
            _ => self.size(ty.innermost()),
        }
    }

    /// The bases that lead from a class to one of its ancestors. A class has none to itself.
    pub fn path(&self, from: ClassId, to: ClassId) -> Option<Vec<Base>> {
        if from == to {
            return Some(Vec::new());
        }
        self.layouts[from].bases.iter().find_map(|base| {
            let mut path = self.path(base.class, to)?;
            path.insert(0, *base);
            Some(path)
        })
    }

    /// A type as a student would write it.
    pub fn name(&self, ty: &Type) -> String {
        const WHOLES: [&str; 12] = [
            "bool",
            "char",
            "signed char",
            "unsigned char",
            "short",
            "unsigned short",
            "int",
            "unsigned",
            "long",
            "unsigned long",
            "long long",
            "unsigned long long",
        ];
        match &*ty.kind {
            Kind::Void => "void".into(),
            Kind::Whole(whole) => WHOLES[*whole as usize].into(),
            Kind::Float(Scalar::F32) => "float".into(),
            Kind::Float(Scalar::F64) => "double".into(),
            Kind::Float(_) => "long double".into(),
            Kind::Enum(name) => format!("enum {name}"),
            Kind::Pointer(ty) | Kind::Member(ty) => format!("{} *", self.name(ty)),
            Kind::Reference(ty) => format!("{} &", self.name(ty)),
            Kind::Array(..) => {
                let (mut lengths, mut rest) = (String::new(), ty);
                while let Some((element, length)) = rest.array() {
                    lengths += &length.map_or("[]".into(), |length| format!("[{length}]"));
                    rest = element;
                }
                self.name(rest) + &lengths
            }
            Kind::Function(signature) => {
                format!("{} ({})", self.name(&signature.result), self.parameter_names(signature))
            }
            Kind::Class(class) => self.layouts[*class].name.clone(),
            Kind::Number(number) => number.to_string(),
            Kind::Auto | Kind::Parameter(_) | Kind::Instance(..) => "auto".into(),
        }
    }

    pub fn parameter_names(&self, signature: &Signature) -> String {
        let names = signature.parameters.iter().map(|parameter| self.name(&parameter.ty));
        names.collect::<Vec<_>>().join(", ")
    }
}
