//! Choosing among overloaded functions, by what it costs to convert the arguments.

use std::rc::Rc;

use fangkuai_cpu::Scalar;

use super::state::{CONSTRUCTOR, Checker, Routine};
use crate::diagnostic::{Place, Result, error, unsupported};
use crate::tree::{Expr, Node};
use crate::types::{Kind, Signature, Type, Whole};

/// How much a conversion counts against an overloaded function.
pub const PROMOTION: u32 = 10;
const CONVERSION: u32 = 100;
const ZERO_TO_POINTER: u32 = CONVERSION + 5;
/// These two are worse than the way to any base class, which adds one for each step.
const POINTER_TO_VOID: u32 = CONVERSION + 80;
const POINTER_TO_BOOL: u32 = CONVERSION + 90;
const USER_CONVERSION: u32 = 1000;
const ELLIPSIS: u32 = 10_000;
/// What old compilers let pass with a warning.
pub const DOUBTFUL: u32 = 100_000;
/// These only decide between functions whose arguments fit equally.
const TEMPLATE: u32 = 3;
const LIBRARY: u32 = 4;

/// Whether a function can be called with this many arguments.
pub fn takes(signature: &Signature, count: usize) -> bool {
    let has_rest = signature.parameters.get(count).is_none_or(|next| next.default.is_some());
    !signature.is_prototype
        || (has_rest && (count <= signature.parameters.len() || signature.is_variadic))
}

impl Checker<'_> {
    /// The cost of a conversion that needs no function of a class.
    pub fn standard_cost(&self, value: &Expr, to: &Type) -> Option<u32> {
        let from = value.ty.decayed();
        let steps =
            |a: &Type, b: &Type| Some(self.types.path(a.class()?, b.class()?)?.len() as u32);
        Some(match (&*from.kind, &*to.kind) {
            (Kind::Pointer(a), Kind::Pointer(b)) if a.is_like(b) => {
                let is_const = a.is_const || self.literal(value).is_some();
                2 * u32::from(is_const != b.is_const)
            }
            _ if from.is_like(to) => 0,
            (Kind::Class(_), _) => CONVERSION + steps(&from, to)?,
            (Kind::Whole(_) | Kind::Enum(_), Kind::Whole(_))
                if self.promoted(&from).is_like(to) =>
            {
                PROMOTION
            }
            (Kind::Float(Scalar::F32), Kind::Float(Scalar::F64)) => PROMOTION,
            (_, Kind::Enum(_)) if from.is_number() => DOUBTFUL,
            // Of two conversions, the one that keeps a number whole or a fraction is the better.
            _ if from.is_number() && to.is_number() => {
                CONVERSION
                    + 2 * u32::from(from.is_float() != to.is_float())
                    + u32::from(self.types.size(to) < self.types.size(&from))
            }
            (Kind::Pointer(_), Kind::Whole(Whole::Bool)) => POINTER_TO_BOOL,
            (Kind::Pointer(_), Kind::Pointer(b)) if b.is_void() => POINTER_TO_VOID,
            (Kind::Pointer(_), Kind::Pointer(_)) if value.whole() == Some(0) => CONVERSION,
            (Kind::Pointer(a), Kind::Pointer(b)) if a.is_character() && b.is_character() => {
                CONVERSION
            }
            (Kind::Pointer(a), Kind::Pointer(b)) => {
                steps(a, b).map_or(DOUBTFUL, |steps| CONVERSION + steps)
            }
            (_, Kind::Pointer(_) | Kind::Member(_)) if value.whole() == Some(0) => ZERO_TO_POINTER,
            (Kind::Pointer(_), Kind::Whole(_))
            | (Kind::Whole(_) | Kind::Enum(_), Kind::Pointer(_)) => DOUBTFUL,
            _ => return None,
        })
    }

    /// What it costs to pass a value as a parameter of this type, if that can be done.
    pub fn cost(&mut self, value: &Expr, to: &Type, allows_user: bool) -> Result<Option<u32>> {
        let target = to.without_reference();
        if let Node::List(_) = value.node {
            return Ok(Some(if target.class().is_some() { USER_CONVERSION } else { DOUBTFUL }));
        }
        if to.referent().is_some() && value.ty.is_like(target) {
            return Ok(Some(u32::from(value.ty.is_const != target.is_const)));
        }
        let needs_copy = to.referent().is_some() && !target.is_const && target.class().is_none();
        let standard = self
            .standard_cost(value, target)
            .map(|cost| if needs_copy { cost + ELLIPSIS } else { cost });
        if standard.is_some() || !allows_user {
            return Ok(standard);
        }
        if let Some(converter) = self.converter(value, target) {
            return Ok(Some(
                USER_CONVERSION + u32::from(!converter.signature.result.is_like(target)),
            ));
        }
        let Some(class) = target.class() else { return Ok(None) };
        let mut constructors = self.methods(class, CONSTRUCTOR);
        constructors.retain(|own| !own.is_explicit);
        let chosen = self.choose(&constructors, None, std::slice::from_ref(value), &[], false)?;
        Ok(chosen.filter(|&(_, cost)| cost < DOUBTFUL).map(|_| USER_CONVERSION))
    }

    /// Where a function's name is given to a pointer, the overload that has the pointer's type.
    pub fn overload_for(&mut self, value: Expr, to: &Type, place: Place) -> Result<Expr> {
        let function = if let Node::Address(inner) = &value.node { inner } else { &value };
        let wanted = to.pointee().and_then(Type::signature).filter(|_| self.is_cpp);
        let (&Node::Function(id), Some(wanted)) = (&function.node, wanted) else {
            return Ok(value);
        };
        let all = self.free_functions(&self.functions[id].name.clone())?;
        let fits =
            |own: &&Rc<Routine>| own.template.is_none() && own.signature.takes_the_same(wanted);
        match all.iter().find(fits) {
            Some(routine) if all.iter().any(|own| own.id == id) => {
                self.mark_used(routine.id, place);
                Ok(Node::Function(routine.id)
                    .typed(Kind::Function(routine.signature.clone()).into()))
            }
            _ => Ok(value),
        }
    }

    /// The function that fits best, and its cost. Of equals, the program's own comes first.
    pub fn choose(
        &mut self,
        routines: &[Rc<Routine>],
        object: Option<&Expr>,
        arguments: &[Expr],
        given: &[Type],
        allows_user: bool,
    ) -> Result<Option<(Rc<Routine>, u32)>> {
        let mut best: Option<(Rc<Routine>, u32)> = None;
        'routines: for routine in
            routines.iter().filter(|own| takes(&own.signature, arguments.len()))
        {
            let routine = match routine.template {
                Some(template) => {
                    match self.instantiate_function(routine, template, given, arguments)? {
                        Some(instance) => instance,
                        None => continue,
                    }
                }
                None => routine.clone(),
            };
            let is_other_const =
                object.is_some_and(|object| object.ty.is_const != routine.signature.is_const);
            let mut total = u32::from(is_other_const)
                + TEMPLATE * u32::from(routine.template.is_some())
                + LIBRARY * u32::from(routine.is_library);
            for (index, argument) in arguments.iter().enumerate() {
                total += match routine.signature.parameters.get(index) {
                    Some(parameter) => match self.cost(argument, &parameter.ty, allows_user)? {
                        Some(cost) => cost,
                        None => continue 'routines,
                    },
                    None => ELLIPSIS,
                };
            }
            if best.as_ref().is_none_or(|(_, least)| total < *least) {
                best = Some((routine, total));
            }
        }
        Ok(best)
    }

    pub fn resolve(
        &mut self,
        routines: &[Rc<Routine>],
        object: Option<&Expr>,
        arguments: &[Expr],
        given: &[Type],
        place: Place,
    ) -> Result<Rc<Routine>> {
        // Today's templates and classes have more forms than our library gives them.
        let is_turbo = self.types.is_turbo;
        let may_lack_forms = |routine: &Routine| {
            routine.is_library
                && !is_turbo
                && (routine.template.is_some() || routine.class.is_some())
        };
        // With only one function, the argument that does not fit gives the clearer message.
        if let [only] = routines
            && only.template.is_none()
            && &*only.name != CONSTRUCTOR
            && (takes(&only.signature, arguments.len()) || !may_lack_forms(only))
        {
            return Ok(only.clone());
        }
        if let Some((routine, _)) = self.choose(routines, object, arguments, given, true)? {
            return Ok(routine);
        }
        let Some(first) = routines.first() else {
            return self.unexpected(text!("a function", "一个函数"));
        };
        let name = self.functions[first.id].name.clone();
        let type_name = |argument: &Expr| match argument.node {
            Node::List(_) => "{...}".to_owned(),
            _ => self.types.name(&argument.ty),
        };
        let types = arguments.iter().map(type_name).collect::<Vec<_>>().join(", ");
        if may_lack_forms(first) {
            return unsupported(place, &format!("{name}({types})"));
        }
        error(
            place,
            text!(
                "there is no `{name}` that takes ({types})",
                "没有接受参数 ({types}) 的 `{name}`"
            ),
        )
    }
}
