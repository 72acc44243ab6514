//! What the checker knows.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Place};
use crate::library::Library;
use crate::token::{Name, Token};
use crate::tree::{Body, Expr, Function, FunctionId, Global, GlobalId, Label, LocalId};
use crate::types::{Access, ClassId, Field, ScopeId, Signature, Type, Types};

pub const CONSTRUCTOR: &str = "<constructor>";
pub const DESTRUCTOR: &str = "<destructor>";
/// What a pointer to a virtual member leads to.
pub const FORWARDER: &str = "<forwarder>";
pub const LIBRARY_SCOPE: ScopeId = 0;

/// A function as one declaration gives it.
#[derive(Clone, Debug)]
pub struct Routine {
    pub name: Name,
    pub id: FunctionId,
    pub signature: Rc<Signature>,
    pub class: Option<ClassId>,
    pub has_this: bool,
    /// Its row in the tables of virtual functions.
    pub selector: Option<u32>,
    pub is_pure: bool,
    pub is_explicit: bool,
    pub is_library: bool,
    pub access: Access,
    pub template: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Entity {
    Value(Expr),
    Type(Type),
    Functions(Vec<Rc<Routine>>),
    Field(Field),
    Template(usize),
    Namespace,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub entity: Entity,
    /// The class that it is a member of.
    pub owner: Option<ClassId>,
    pub access: Access,
}

#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub names: HashMap<Name, (Entity, Access)>,
    /// The names after `struct`, `union` and `enum`.
    pub tags: HashMap<Name, Type>,
    pub class: Option<ClassId>,
    /// Whether it holds a template's arguments.
    pub is_template: bool,
}

/// What the checker knows of a class besides its layout.
#[derive(Default)]
pub struct ClassInfo {
    /// Its name without a template's arguments.
    pub name: Name,
    pub scope: ScopeId,
    pub friends: Vec<Name>,
    pub routines: Vec<Rc<Routine>>,
    /// The bases' functions that `using` has named, until the class is complete.
    pub borrowed: Vec<Rc<Routine>>,
    pub instance_of: Option<(usize, Vec<Type>)>,
    /// The offset and value of each table number in a whole object, and whether a virtual base has it.
    pub tables: Vec<(u32, u32, bool)>,
    /// A pure virtual function that nothing overrides.
    pub missing: Option<Name>,
    pub has_copy_constructor: bool,
    /// Whether its definition has begun.
    pub is_started: bool,
    pub has_own_constructor: bool,
    /// How many bases it has in all.
    pub ancestors: usize,
    /// How many classes lie one within the other in it.
    pub depth: usize,
}

#[derive(Clone)]
pub struct TemplateParameter {
    pub name: Name,
    pub default: Option<usize>,
}

pub struct Template {
    pub parameters: Vec<TemplateParameter>,
    /// The first token after `template <...>`.
    pub start: usize,
    pub scope: ScopeId,
    pub classes: Vec<(Vec<Type>, ClassId)>,
    pub functions: Vec<(Vec<Type>, Rc<Routine>)>,
    /// Members that are defined outside the class, and for how many of `classes` each is done.
    pub members: Vec<(Vec<TemplateParameter>, usize, usize)>,
}

/// A function's body that is checked later: a member's when its class is complete, and a
/// template's or the library's only if it is used.
#[derive(Clone)]
pub enum Deferred {
    Written {
        routine: Rc<Routine>,
        start: usize,
        scope: ScopeId,
    },
    Instance {
        routine: Rc<Routine>,
        template: usize,
        arguments: Vec<Type>,
    },
    /// A constructor, destructor or assignment that the class did not declare.
    Implicit(Rc<Routine>),
}

/// Where `break` or `continue` goes, and how many cleanups stay pending there.
pub type Exit = (Label, usize);

pub struct Switch {
    pub ty: Type,
    pub cases: Vec<(i64, Label)>,
    pub default: Option<Label>,
}

pub struct NamedLabel {
    pub label: Label,
    pub place: Place,
    /// The number of pending cleanups where it stands, once that is known.
    pub cleanups: Option<usize>,
}

/// The function that is being checked.
#[derive(Default)]
pub struct Context {
    pub body: Body,
    pub routine: Option<Rc<Routine>>,
    pub this: Option<Expr>,
    /// Where a function that returns a class makes its result.
    pub result_object: Option<Expr>,
    /// The destructors of the variables in scope, and those of this expression's temporaries.
    pub cleanups: Vec<Expr>,
    pub temporaries: Vec<(LocalId, Expr)>,
    pub breaks: Vec<Exit>,
    pub continues: Vec<Exit>,
    pub switches: Vec<Switch>,
    pub labels: HashMap<Name, NamedLabel>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cursor {
    pub at: usize,
    /// Whether the first `>` of a `>>` has closed a template's arguments.
    pub is_halfway: bool,
}

pub struct Checker<'a> {
    pub tokens: Vec<Token>,
    pub cursor: Cursor,
    pub is_cpp: bool,
    pub library: Library<'a>,
    pub encode: &'a dyn Fn(&str) -> Vec<u8>,
    /// The functions and structures that the program defines somewhere.
    pub own_functions: HashSet<Name>,
    pub own_tags: HashSet<Name>,

    pub scopes: Vec<Scope>,
    pub scope: ScopeId,
    /// The namespace that is being read, and that of each variable and constant outside functions.
    pub namespace: Name,
    pub namespace_of: HashMap<Name, Name>,
    pub types: Types,
    pub classes: Vec<ClassInfo>,
    pub templates: Vec<Template>,
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    /// What files share, by a key of its name and, in C++, its parameters.
    pub shared_functions: HashMap<String, FunctionId>,
    pub shared_globals: HashMap<String, GlobalId>,
    pub selectors: HashMap<String, u32>,
    pub tables: Vec<Vec<fangkuai_cpu::Virtual>>,
    pub deferred: HashMap<FunctionId, Deferred>,
    pub queue: Vec<FunctionId>,
    pub defined_at: HashMap<FunctionId, Place>,
    /// What runs before `main`: first the library's and C's, then C++'s constructors.
    pub starters: [Vec<FunctionId>; 2],
    pub main: Option<Rc<Routine>>,

    pub context: Context,
    pub diagnostics: Vec<Diagnostic>,
    pub depth: u32,
    /// The variables of `for` loops that live on in their block.
    pub loop_variables: HashSet<(ScopeId, Name)>,
    /// The first token of each length of the array just declared, and whether it is a constant.
    pub lengths: Vec<(usize, bool)>,
    /// The operators of the expression so far, which bound the depth of its tree.
    pub operators: u32,
    /// Templates can ask for any amount of work, so it is counted.
    pub work_left: i64,
}
