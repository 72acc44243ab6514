//! Turbo C's order for `++` and `--` on a variable that a statement uses twice.
//!
//! It does every prefix step before the statement, and every postfix step after it. So
//! `i++ + i++ + i++` from 3 is 9, and `++i + ++i + ++i` is 18. Within a call's arguments, a
//! condition or an initialiser it does each at once.

use crate::tree::{Expr, Node, Step};

fn variable(value: &Expr) -> Option<(bool, usize)> {
    match value.node {
        Node::Local(id) => Some((false, id)),
        Node::Global(id) => Some((true, id)),
        _ => None,
    }
}

/// The operands that are always evaluated, and are no arguments.
fn operands(value: &mut Expr) -> Vec<&mut Expr> {
    match &mut value.node {
        Node::Deref(a) | Node::Field(a, _) | Node::Convert(a) | Node::Bits(a, ..) => vec![a],
        Node::Index(a, b, _) | Node::Binary(_, a, b) | Node::Compare(_, a, b) => vec![a, b],
        Node::Assign(a, b) | Node::Update(a, b, _) => vec![a, b],
        _ => Vec::new(),
    }
}

fn list_variables(value: &mut Expr, all: &mut Vec<(bool, usize)>) {
    all.extend(variable(value));
    for operand in operands(value) {
        list_variables(operand, all);
    }
}

fn lift(value: &mut Expr, all: &[(bool, usize)], steps: &mut [Vec<Expr>; 2]) {
    if let Node::Update(target, _, step @ (Step::Prefix | Step::Postfix)) = &value.node
        && all.iter().filter(|&&own| Some(own) == variable(target)).count() > 1
    {
        let (is_after, target) = (*step == Step::Postfix, (**target).clone());
        return steps[usize::from(is_after)].push(std::mem::replace(value, target));
    }
    for operand in operands(value) {
        lift(operand, all, steps);
    }
}

/// Rearranges an expression whose value is not used.
pub fn as_turbo_c(mut value: Expr) -> Expr {
    if let Node::Sequence(parts) = value.node {
        return Expr::sequence(parts.into_iter().map(as_turbo_c).collect());
    }
    let (mut all, mut steps) = (Vec::new(), [Vec::new(), Vec::new()]);
    list_variables(&mut value, &mut all);
    lift(&mut value, &all, &mut steps);
    match steps {
        [before, after] if before.is_empty() && after.is_empty() => value,
        [before, after] => Expr::sequence(before.into_iter().chain([value]).chain(after).collect()),
    }
}
