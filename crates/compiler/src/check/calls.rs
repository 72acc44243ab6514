//! Calls: choosing among overloaded functions, and passing the arguments.

use std::rc::Rc;

use fangkuai_cpu::Scalar;

use super::overloads::takes;
use super::state::{CONSTRUCTOR, Checker, DESTRUCTOR, Entity, Routine};
use crate::diagnostic::{Place, Result, error, unsupported};
use crate::tree::{Call, Callee, Expr, Node};
use crate::types::{Kind, Signature, Type, Whole};

const MOST_ARGUMENTS: usize = 500;

impl Checker<'_> {
    pub fn arguments(&mut self) -> Result<Vec<Expr>> {
        self.expect("(")?;
        let mut arguments = Vec::new();
        while !self.is(")") || !arguments.is_empty() {
            if arguments.len() == MOST_ARGUMENTS {
                return self.too_complex();
            }
            arguments.push(self.nested(Self::value_or_list)?);
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")")?;
        Ok(arguments)
    }

    pub fn call_one_of(
        &mut self,
        routines: &[Rc<Routine>],
        object: Option<Expr>,
        arguments: Vec<Expr>,
        place: Place,
    ) -> Result<Expr> {
        let routine = self.resolve(routines, object.as_ref(), &arguments, &[], place)?;
        self.call_chosen(&routine, object, arguments, true, place)
    }

    pub fn call_chosen(
        &mut self,
        routine: &Routine,
        object: Option<Expr>,
        arguments: Vec<Expr>,
        is_virtual: bool,
        place: Place,
    ) -> Result<Expr> {
        match object {
            Some(object) if routine.has_this => {
                self.call_method(routine, object, arguments, is_virtual, place)
            }
            None if routine.has_this => {
                let name = &self.functions[routine.id].name;
                error(
                    place,
                    text!(
                        "`{name}` needs an object to be called on",
                        "`{name}` 需要通过对象来调用"
                    ),
                )
            }
            _ => self.call_routine(routine, Vec::new(), arguments, place),
        }
    }

    pub fn call_library(&mut self, name: &str, arguments: Vec<Expr>, place: Place) -> Result<Expr> {
        match self.in_library(name)?.map(|found| found.entity) {
            Some(Entity::Functions(routines)) => {
                self.call_one_of(&routines, None, arguments, place)
            }
            _ => unsupported(place, name),
        }
    }

    pub fn call_method(
        &mut self,
        routine: &Routine,
        object: Expr,
        arguments: Vec<Expr>,
        is_virtual: bool,
        place: Place,
    ) -> Result<Expr> {
        let class = routine.class.unwrap_or_default();
        let mut object = self.base_of(object, class, place)?;
        let row =
            routine.selector.zip(self.types.layouts[class].table_offset).filter(|_| is_virtual);
        if let Some((_, offset)) = row {
            object = object.field(offset, Type::int());
        }
        let mut hidden = vec![self.address(object, place)?];
        if [CONSTRUCTOR, DESTRUCTOR].contains(&&*routine.name) {
            hidden.push(Expr::int(1));
        }
        let Some((selector, _)) = row else {
            return self.call_routine(routine, hidden, arguments, place);
        };
        self.check_access(routine.class, routine.access, &routine.name, place)?;
        // A virtual function that is never defined is an error only once it is called.
        let first_use = &mut self.functions[routine.id].first_use;
        if !routine.is_pure && *first_use == Some(Place::NOWHERE) {
            *first_use = Some(place);
        }
        self.call(
            Callee::Virtual(selector),
            &routine.name,
            &routine.signature,
            hidden,
            arguments,
            place,
        )
    }

    pub fn call_routine(
        &mut self,
        routine: &Routine,
        hidden: Vec<Expr>,
        mut arguments: Vec<Expr>,
        place: Place,
    ) -> Result<Expr> {
        self.check_access(routine.class, routine.access, &routine.name, place)?;
        self.mark_used(routine.id, place);
        let mut checks = Vec::new();
        if routine.is_library && !place.is_in_library() {
            // Without its header, C knows nothing of a function's parameters.
            if !self.is_cpp && routine.signature.parameters.is_empty() && !arguments.is_empty() {
                let name = &routine.name;
                self.warn(place, text!("`{name}` takes no arguments", "`{name}` 不需要参数"));
                arguments.clear();
            }
            checks = self.check_library_call(routine, &mut arguments, place)?;
        }
        let name = self.functions[routine.id].name.clone();
        let call = self.call(
            Callee::Function(routine.id),
            &name,
            &routine.signature,
            hidden,
            arguments,
            place,
        )?;
        if checks.is_empty() {
            return Ok(call);
        }
        let is_object = call.ty.class().is_some();
        let call = if is_object { self.address(call, place)? } else { call };
        let (first, result) = self.hold(call);
        let result = Expr::sequence([first].into_iter().chain(checks).chain([result]).collect());
        Ok(if is_object { result.deref() } else { result })
    }

    /// A call of whatever stands before `(`, other than a function's name.
    pub fn call_value(&mut self, callee: Expr, arguments: Vec<Expr>, place: Place) -> Result<Expr> {
        if let Some(class) = callee.ty.class()
            && self.member(class, "operator()").is_some()
        {
            return self.call_one_of(
                &self.methods(class, "operator()"),
                Some(callee),
                arguments,
                place,
            );
        }
        let (mut hidden, ty) = (Vec::new(), callee.ty.decayed());
        let Some(signature) = ty.pointee().and_then(Type::signature) else {
            let shown = self.types.name(&callee.ty);
            return error(
                place,
                text!(
                    "this is `{shown}`, not a function; is an operator such as `*` missing before the `(`?",
                    "这是 `{shown}`，不是函数；`(` 前面是不是少了 `*` 之类的运算符？"
                ),
            );
        };
        let pointer = match callee.node {
            // `object.*member` is the object's address and the function's.
            Node::List(parts) => {
                hidden = parts;
                hidden.pop().unwrap_or_else(Expr::nothing)
            }
            _ => self.value(callee)?,
        };
        self.call(Callee::Pointer(pointer.into()), "(*)", signature, hidden, arguments, place)
    }

    fn call(
        &mut self,
        callee: Callee,
        name: &str,
        signature: &Signature,
        mut passed: Vec<Expr>,
        mut arguments: Vec<Expr>,
        place: Place,
    ) -> Result<Expr> {
        let (given, wanted) = (arguments.len(), signature.parameters.len());
        if !takes(signature, given) {
            if name == "initgraph" && arguments.first().is_some_and(|first| first.ty.is_whole()) {
                return error(
                    place,
                    text!(
                        "`initgraph(width, height)` belongs to EasyX or EGE, which are other libraries; only Borland's and WinBGIm's graphics.h run here",
                        "`initgraph(宽, 高)` 属于 EasyX 或 EGE 图形库；这里只能运行 Borland 和 WinBGIm 的 graphics.h"
                    ),
                );
            }
            let noun = if wanted == 1 { "argument" } else { "arguments" };
            return error(
                place,
                text!(
                    "`{name}` takes {wanted} {noun}, not {given}",
                    "`{name}` 需要 {wanted} 个参数，而不是 {given} 个"
                ),
            );
        }
        for (start, scope) in
            signature.parameters.iter().skip(given).map_while(|parameter| parameter.default)
        {
            arguments.push(self.elsewhere(start, scope, Self::value_or_list)?);
        }
        let hidden = passed.len();
        let rest = arguments.split_off(wanted.min(arguments.len()));
        for (argument, parameter) in arguments.into_iter().zip(&signature.parameters) {
            passed.push(self.pass(argument, &parameter.ty, place)?);
        }
        let rest = rest
            .into_iter()
            .map(|argument| self.promote_argument(argument, place))
            .collect::<Result<Vec<_>>>()?;
        if signature.is_variadic {
            passed.push(self.pack(rest, place)?);
        } else {
            for argument in rest {
                let ty = argument.ty.clone();
                passed.push(self.pass(argument, &ty, place)?);
            }
        }
        let result = &signature.result;
        if result.class().is_none() {
            return Ok(Node::Call(Call { callee, arguments: passed, place }.into())
                .typed(result.clone())
                .through_reference());
        }
        self.temporary(result, place, |own, object| {
            passed.insert(hidden, own.address(object, place)?);
            Ok(Node::Call(Call { callee, arguments: passed, place }.into()).typed(Type::void()))
        })
    }

    /// A class is passed as the address of a copy, which the function destroys.
    fn pass(&mut self, argument: Expr, ty: &Type, place: Place) -> Result<Expr> {
        if ty.class().is_none() {
            return self.convert(argument, ty, place);
        }
        self.check_storable(ty, &self.types.name(ty), place)?;
        let (copy, mut steps) = (self.temporary_variable(ty), Vec::new());
        self.nested(|own| own.initialize(copy.clone(), Some(vec![argument]), place, &mut steps))?;
        steps.push(self.address(copy, place)?);
        Ok(Expr::sequence(steps))
    }

    fn promote_argument(&mut self, argument: Expr, place: Place) -> Result<Expr> {
        let argument = self.value(argument)?;
        match *argument.ty.kind {
            Kind::Void => self.cannot_convert(&argument.ty, &Type::int(), place),
            Kind::Class(_) => Ok(argument),
            Kind::Float(Scalar::F32) => Ok(self.coerce(argument, &Kind::Float(Scalar::F64).into())),
            _ => {
                let ty = self.promoted(&argument.ty);
                Ok(self.coerce(argument, &ty))
            }
        }
    }

    /// The arguments for `...` lie side by side in memory, as on the 8086's stack, so a wrong format
    /// prints what it printed there.
    fn pack(&mut self, arguments: Vec<Expr>, place: Place) -> Result<Expr> {
        let size = arguments
            .iter()
            .fold(8u32, |size, argument| size.saturating_add(self.types.size(&argument.ty)));
        let block = self.temporary_variable(&Kind::Array(Whole::Char.into(), Some(size)).into());
        let (mut steps, mut offset) = (Vec::new(), 0u32);
        for argument in arguments {
            let ty = argument.ty.clone();
            steps.push(block.clone().field(offset, ty.clone()).assign(argument));
            offset = offset.saturating_add(self.types.size(&ty));
        }
        steps.reverse();
        steps.push(self.address(block, place)?);
        Ok(Expr::sequence(steps))
    }
}
