//! Initialisers: values, arguments of constructors, and lists in braces.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::state::{CONSTRUCTOR, Checker, DESTRUCTOR};
use crate::diagnostic::{Place, Result, error, unsupported};
use crate::tree::{Expr, Node};
use crate::types::{Kind, Type};

type Items = Peekable<IntoIter<Expr>>;

impl Checker<'_> {
    /// What follows a declarator: one value, which may be a list, or a constructor's arguments.
    pub fn initializer(&mut self) -> Result<Option<Vec<Expr>>> {
        if self.is_cpp && self.is("(") {
            return self.arguments().map(Some);
        }
        if self.eat("=") || (self.is_cpp && self.is("{")) {
            self.operators = 0;
            return Ok(Some(vec![self.value_or_list()?]));
        }
        Ok(None)
    }

    pub fn value_or_list(&mut self) -> Result<Expr> {
        if !self.eat("{") {
            return self.assignment();
        }
        let (mut items, operators) = (Vec::new(), self.operators);
        while !self.is("}") {
            if self.is(".") || self.is("[") {
                return unsupported(self.place(), "{ .member = value }");
            }
            self.operators = operators;
            items.push(self.nested(Self::value_or_list)?);
            if !self.eat(",") {
                break;
            }
        }
        self.expect("}")?;
        Ok(Node::List(items).typed(Type::void()))
    }

    /// The bytes of a string literal, with its zero.
    pub fn literal(&self, value: &Expr) -> Option<&[u8]> {
        let Node::Global(id) = value.node else { return None };
        Some(&self.globals[id])
            .filter(|own| own.name.is_empty() && value.ty.array().is_some())
            .map(|own| &own.data[..])
    }

    /// Whether objects of this type need no constructor and no destructor.
    pub fn is_plain(&self, ty: &Type) -> bool {
        let has = |class, name| self.member(class, name).is_some();
        ty.innermost()
            .class()
            .is_none_or(|class| !has(class, CONSTRUCTOR) && !has(class, DESTRUCTOR))
    }

    /// Whether a list in braces gives values to its parts, and not arguments to a constructor.
    fn is_aggregate(&self, ty: &Type) -> bool {
        let is_record = |class: usize| {
            !self.classes[class].has_own_constructor
                && self.types.layouts[class].bases.is_empty()
                && self.types.layouts[class].table_offset.is_none()
        };
        ty.array().is_some() || ty.class().is_some_and(is_record)
    }

    /// The type with what its initialiser tells: an array's length, or what `auto` stands for.
    pub fn completed(&mut self, ty: &Type, initializer: &Option<Vec<Expr>>) -> Type {
        let Some([value]) = initializer.as_deref() else { return ty.clone() };
        match (&*ty.kind, &value.node) {
            (Kind::Auto, _) => value.ty.decayed().with_const(ty.is_const),
            (Kind::Pointer(inner), _) if matches!(*inner.kind, Kind::Auto) => value.ty.decayed(),
            (Kind::Reference(inner), _) if matches!(*inner.kind, Kind::Auto) => {
                Kind::Reference(value.ty.clone()).into()
            }
            (Kind::Array(element, None), node) => {
                let items = if let Node::List(items) = node {
                    &items[..]
                } else {
                    std::slice::from_ref(value)
                };
                let text = items
                    .first()
                    .and_then(|first| self.literal(first))
                    .filter(|_| element.is_character());
                let length = text.map(<[u8]>::len).unwrap_or_else(|| {
                    let (mut rest, mut count) = (items, 0);
                    while !rest.is_empty() {
                        rest = &rest[self.items_taken(element, rest).clamp(1, rest.len())..];
                        count += 1;
                    }
                    count
                });
                Kind::Array(element.clone(), Some(length as u32)).into()
            }
            _ => ty.clone(),
        }
    }

    /// Whether one item gives the whole of an object its value, and not only its first part.
    fn fills(&self, ty: &Type, item: &Expr) -> bool {
        let is_text = ty.array().is_some_and(|(element, _)| element.is_character())
            && self.literal(item).is_some();
        !self.is_aggregate(ty)
            || is_text
            || matches!(item.node, Node::List(_))
            || (ty.class().is_some() && item.ty.is_like(ty))
    }

    fn items_taken(&self, ty: &Type, items: &[Expr]) -> usize {
        if items.first().is_none_or(|first| self.fills(ty, first)) {
            return 1;
        }
        let (mut taken, mut index) = (0, 0);
        while taken < items.len()
            && let Some(part) = self.part(Expr::nothing().node.typed(ty.clone()), index)
        {
            taken += self.items_taken(&part.ty, &items[taken..]).max(1);
            index += 1;
        }
        taken
    }

    /// An array's element or a structure's field, by its number.
    fn part(&self, object: Expr, index: u32) -> Option<Expr> {
        if let Some((element, length)) = object.ty.array() {
            let (offset, element) = (index.wrapping_mul(self.types.size(element)), element.clone());
            return (index < length.unwrap_or(0)).then(|| object.field(offset, element));
        }
        let layout = &self.types.layouts[object.ty.class()?];
        let field = layout.fields.get(index as usize).filter(|_| index == 0 || !layout.is_union)?;
        Some(self.field_of(object, field))
    }

    pub fn initialize(
        &mut self,
        object: Expr,
        initializer: Option<Vec<Expr>>,
        place: Place,
        steps: &mut Vec<Expr>,
    ) -> Result<()> {
        let arguments = initializer.unwrap_or_default();
        let is_list = matches!(&arguments[..], [first] if matches!(first.node, Node::List(_)) || self.literal(first).is_some());
        if is_list && self.is_aggregate(&object.ty) {
            steps.push(Node::Zero(object.clone().into()).typed(Type::void()));
        }
        if is_list {
            return self.initialize_from(
                object,
                &mut arguments.into_iter().peekable(),
                place,
                steps,
            );
        }
        if object.ty.array().is_some() && !arguments.is_empty() {
            return error(
                place,
                text!(
                    "an array's values go between `{{` and `}}`",
                    "数组的初值要写在 `{{` 和 `}}` 之间"
                ),
            );
        }
        steps.extend(self.construct(object, arguments, true, place)?);
        Ok(())
    }

    /// Gives an object its value from as many items as it needs.
    fn initialize_from(
        &mut self,
        object: Expr,
        items: &mut Items,
        place: Place,
        steps: &mut Vec<Expr>,
    ) -> Result<()> {
        let Some(item) = items.next_if(|item| self.fills(&object.ty, item)) else {
            return self.nested(|own| own.initialize_parts(object, items, place, steps));
        };
        let (is_aggregate, ty) = (self.is_aggregate(&object.ty), object.ty.clone());
        match item.node {
            Node::List(inner) if is_aggregate || ty.class().is_none() => {
                let is_text = ty.array().is_some()
                    && inner.first().is_some_and(|first| {
                        self.literal(first).is_some() && self.fills(&ty, first)
                    });
                let is_copy =
                    matches!(&inner[..], [first] if ty.class().is_some() && first.ty.is_like(&ty));
                let is_empty = inner.is_empty();
                let inner = &mut inner.into_iter().peekable();
                if is_aggregate && !is_text && !is_copy {
                    self.nested(|own| own.initialize_parts(object, inner, place, steps))?;
                } else if is_empty {
                    steps.extend(self.construct(object, vec![Expr::int(0)], true, place)?);
                } else {
                    self.nested(|own| own.initialize_from(object, inner, place, steps))?;
                }
                if inner.peek().is_some() {
                    let shown = self.types.name(&ty);
                    self.warn(place, text!("there are more values than `{shown}` has room for; the rest are dropped", "初值个数超过了 `{shown}` 的容量；多余的被丢弃"));
                }
            }
            Node::List(inner) => self.construct_from_list(object, inner, place, steps)?,
            _ if ty.array().is_some() => {
                let (room, length) = (self.types.size(&ty), self.types.size(&item.ty));
                if length > room + 1 {
                    self.warn(
                        place,
                        text!(
                            "the text is longer than its array of {room}, and is cut",
                            "字符串比长度为 {room} 的数组长，被截断了"
                        ),
                    );
                }
                steps.push(
                    object
                        .field(
                            0,
                            Kind::Array(ty.innermost().clone(), Some(room.min(length))).into(),
                        )
                        .assign(item),
                );
            }
            _ => steps.extend(self.construct(object, vec![item], true, place)?),
        }
        Ok(())
    }

    fn initialize_parts(
        &mut self,
        object: Expr,
        items: &mut Items,
        place: Place,
        steps: &mut Vec<Expr>,
    ) -> Result<()> {
        let mut index = 0;
        while let Some(part) = self.part(object.clone(), index) {
            index += 1;
            let initial = object.ty.class().and_then(|class| {
                Some((class, self.types.layouts[class].fields[index as usize - 1].initial?))
            });
            if items.peek().is_some() {
                self.initialize_from(part, items, place, steps)?;
            } else if let Some((class, start)) = initial {
                let initializer =
                    self.elsewhere(start, self.classes[class].scope, Self::initializer)?;
                self.initialize(part, initializer, place, steps)?;
            } else if object.ty.array().is_none() {
                steps.extend(self.construct(part, Vec::new(), true, place)?);
            } else {
                let left = object
                    .ty
                    .array()
                    .and_then(|(_, length)| length)
                    .map(|length| length - index + 1);
                let rest = Kind::Array(part.ty.clone(), left).into();
                steps.extend(self.construct(part.field(0, rest), Vec::new(), true, place)?);
                break;
            }
        }
        Ok(())
    }

    /// A container of the library takes a list's items one by one. Any other class takes them as arguments.
    fn construct_from_list(
        &mut self,
        object: Expr,
        items: Vec<Expr>,
        place: Place,
        steps: &mut Vec<Expr>,
    ) -> Result<()> {
        let append =
            object.ty.class().map(|class| self.methods(class, "__append")).unwrap_or_default();
        if append.is_empty() {
            steps.extend(self.construct(object, items, true, place)?);
            return Ok(());
        }
        steps.extend(self.construct(object.clone(), Vec::new(), true, place)?);
        for item in items {
            steps.push(self.call_one_of(&append, Some(object.clone()), vec![item], place)?);
        }
        Ok(())
    }
}
